// The shmup on a Playdate: one tick of the shared game logic for each of 50 frames a second.
#include <cstdint>

#include "../sdk.hpp"
#include "display.hpp"
#include "stress.hpp"

namespace {

// The device runs no constructors and has about 10 KB of stack, so all state is static and `constinit`.
PlaydateAPI* playdate;
constinit shmup::game game;
constinit display out;

enum class mode : std::uint8_t { attract, play, replay, replay_ended, stress };
mode now = mode::attract;
std::uint32_t seed = 0;
SDFile* replay = nullptr;
std::size_t most_bullets = 0;
int laser_frames = 0;

/// Turning the crank fires the laser, and it stays on over a short pause.
games::input read_controls(PDButtons held) {
  hail::count_down(laser_frames);
  if (hail::abs(playdate->system->getCrankChange()) > 1) laser_frames = 10;
  const auto is = [held](PDButtons button) { return (held & button) != 0 ? 1 : 0; };
  return {static_cast<std::int8_t>(127 * (is(kButtonRight) - is(kButtonLeft))),
          static_cast<std::int8_t>(127 * (is(kButtonDown) - is(kButtonUp))),
          static_cast<std::uint8_t>(is(kButtonA) * shmup::fire_button | is(kButtonB) * shmup::bomb_button |
                                    (laser_frames != 0 ? shmup::laser_button : 0))};
}

void start_playing() {
  now = mode::play;
  game.start(++seed);
}

/// replay.bin is a four-byte seed and then a `games::input` for each tick, where button 128 starts again.
void open_replay() {
  replay = playdate->file->open("replay.bin", static_cast<FileOptions>(kFileRead | kFileReadData));
  if (replay == nullptr) return;
  if (playdate->file->read(replay, &seed, sizeof seed) != sizeof seed)
    playdate->system->error("replay.bin has no seed");
  now = mode::replay;
}

void play_back() {
  games::input input;
  if (playdate->file->read(replay, &input, sizeof input) != sizeof input) {
    playdate->file->close(replay);
    now = mode::replay_ended;
  } else if ((input.buttons & 128) != 0) {
    game.start(++seed);
  } else {
    game.tick(input);
  }
}

void play(PDButtons held, PDButtons pushed) {
  // A press that ends within a frame is in `pushed` alone.
  const games::input controls = read_controls(static_cast<PDButtons>(held | pushed));
  if (pushed != 0 && (now == mode::attract || now == mode::replay_ended)) start_playing();
  if (now == mode::attract) game.tick(game.autopilot());
  if (now == mode::play) game.tick(controls);
  if (now == mode::replay) play_back();
  most_bullets = hail::greater(most_bullets, game.bullets.size());

  draw_game(out, game);
  if (now == mode::attract) out.write(156, 226, "A: FIRE  B: BOMB  CRANK: LASER");
  if (now == mode::replay_ended) out.write(292, 226, "END OF REPLAY");
}

int update(void* /*userdata*/) {
  PDButtons held{}, pushed{}, released{};
  playdate->system->getButtonState(&held, &pushed, &released);
  out.screen.begin(playdate->graphics->getFrame(), out.sky);
  now == mode::stress ? stress::update(out, pushed) : play(held, pushed);
  out.screen.end(playdate->graphics->markUpdatedRows);
  return 1;
}

void start() {
  out.paint();
  seed = playdate->system->getSecondsSinceEpoch(nullptr);
  open_replay();
  game.start(seed);
  const auto show_stress = [](void*) {
    now = mode::stress;
    stress::start(playdate);
  };
  playdate->system->addMenuItem("new game", [](void*) { start_playing(); }, nullptr);
  playdate->system->addMenuItem("stress", show_stress, nullptr);
  playdate->display->setRefreshRate(50);
  playdate->system->setUpdateCallback(update, nullptr);
}

}  // namespace

PLAYDATE_ENTRY int eventHandler(PlaydateAPI* api, PDSystemEvent event, std::uint32_t /*argument*/) {
  if (event == kEventInit) {
    playdate = api;
    start();
  } else if (event == kEventTerminate) {
    const std::uint64_t hash = game.hash();
    api->system->logToConsole("most bullets %u", static_cast<unsigned>(most_bullets));
    api->system->logToConsole("hash %08x%08x", static_cast<unsigned>(hash >> 32),
                              static_cast<unsigned>(hash));
  }
  return 0;
}
