#include "stress.hpp"

#include <hailshot/profile/timers.hpp>

namespace stress {
namespace {

constexpr std::size_t capacity = 60'000;
constexpr int frames_a_trial = 20;
constexpr int tries =
    3;  // The system may slow any one trial down, so a count fails only this often in a row.
constexpr float longest_frame = 0.0204F;  // 49 a second, since the display's own rate wavers.

template <template <class> class F>
struct PackedBullet {
  F<hail::packed_vec2> position{}, velocity{};
};

template <template <class> class F>
struct FloatBullet {
  F<float> x{}, y{}, vx{}, vy{};
};

PlaydateAPI* playdate;
constinit hail::pool<PackedBullet, capacity, hail::aos> packed_bullets;
constinit hail::pool<FloatBullet, capacity, hail::aos> float_bullets;
constinit hail::random dice;
bool floats = false;

/// The device's clock is a float, so it is reset each frame to keep its microseconds.
int microseconds() { return static_cast<int>(playdate->system->getElapsedTime() * 1e6F); }
constinit hail::timers<int (*)(), 4, true> timers(microseconds, 1'000'000);

struct {
  std::size_t wanted = 0, held = 0;
  bool settled = false;
  int frames = 0, failures = 0;
  float seconds = 0;
  std::uint32_t rate = 0, hits = 0;
  hail::section_times sections[4];
} trial;

void restart() {
  packed_bullets.clear();
  float_bullets.clear();
  trial = {};
  trial.wanted = 100;
  trial.frames = -1;
}

/// Each trial times a few frames at one count. The first frame of each, which spawns the extra bullets, is
/// left out.
void record_frame(float frame_seconds) {
  if (frame_seconds > 0.25F) trial.frames = 0;  // The system menu was open.
  if (trial.frames++ <= 0) {
    trial.seconds = 0;
    return timers.reset();
  }
  trial.seconds += frame_seconds;
  if (trial.frames <= frames_a_trial) return;
  trial.frames = 0;
  trial.rate = static_cast<std::uint32_t>(hail::floor_to_int(frames_a_trial / trial.seconds + 0.5F));
  timers.each([section = trial.sections](const hail::section_times& times) mutable { *section++ = times; });
  if (trial.settled) return;

  const bool holds = trial.seconds <= frames_a_trial * longest_frame;
  trial.failures = holds ? 0 : trial.failures + 1;
  if (!holds && trial.failures < tries) return;
  if (holds) trial.held = trial.wanted;
  trial.settled = !holds || trial.held == capacity;
  trial.wanted = holds ? hail::lesser(trial.held + trial.held / 16 + 50, capacity) : trial.held;
  if (!holds) packed_bullets.clear(), float_bullets.clear();
}

template <class Pool>
void refill(Pool& bullets, typename Pool::value_type (*make)(shmup::point, shmup::point)) {
  const auto section = timers.time("SPAWN");
  bullets.spawn_many(trial.wanted - bullets.size(), [make](std::size_t) {
    const shmup::point at{dice.between(0, 400.0F), dice.between(0, 240.0F)};
    return make(at, {dice.between(-1, 1.0F), dice.between(-1, 1.0F)});
  });
}

template <class Pool, class Update, class Place>
void run(display& out, Pool& bullets, Update update, Place place) {
  {
    const auto section = timers.time("UPDATE");
    bullets.step(update);
  }
  const auto section = timers.time("DRAW");
  out.screen.draw(out.sprites[ball], hail::drawn(bullets, place));
}

void run_packed(display& out) {
  refill(packed_bullets, [](shmup::point at, shmup::point velocity) {
    return hail::value<PackedBullet>{hail::packed_vec2{at}, hail::packed_vec2{velocity}};
  });
  const hail::packed_box field({-4, -4}, {404, 244});
  const hail::packed_circle player({200, 200}, 5);
  std::uint32_t hits = 0;
  const auto update = [&](auto b) {
    b.position += b.velocity;
    hits += player.contains(b.position);
    return field.contains(b.position);
  };
  run(out, packed_bullets, update, [](auto b) { return b.position; });
  trial.hits = hits;
}

void run_floats(display& out) {
  refill(float_bullets,
         [](shmup::point at, shmup::point v) { return hail::value<FloatBullet>{at.x, at.y, v.x, v.y}; });
  std::uint32_t hits = 0;
  const auto update = [&](auto b) {
    hail::move(b);
    hits += hail::within(hail::position_of(b), {200, 200}, 5);
    return b.x >= -4 && b.x <= 404 && b.y >= -4 && b.y <= 244;
  };
  run(out, float_bullets, update, [](auto b) { return hail::position_of(b); });
  trial.hits = hits;
}

void draw_figures(display& out) {
  const auto section = timers.time("TEXT");
  constexpr int left = 8, top = 8;
  out.stamp(panel, 4, 4);
  const auto line = [](int row) { return top + row * display::line_height; };
  const auto whole = [](auto amount) { return static_cast<std::uint32_t>(amount); };
  out.write(out.write(left, line(0), whole(trial.wanted)), line(0),
            floats ? " FLOAT BULLETS" : " PACKED BULLETS");
  const int x = out.write(out.write(left, line(1), trial.rate), line(1),
                          trial.settled ? " FPS  LIMIT FOUND  " : " FPS  RISING  ");
  out.write(out.write(x, line(1), "HITS "), line(1), trial.hits);
  out.write(left, line(2), "MICROSECS  MEAN   P99 WORST");
  for (int row = 3; const hail::section_times& times : trial.sections) {
    if (times.count == 0) continue;
    out.write(left, line(row), times.name);
    for (int column = 10; const float milliseconds : {times.mean, times.p99, times.worst}) {
      out.write(left + column * display::glyph_width, line(row), whole(milliseconds * 1000), 5);
      column += 6;
    }
    ++row;
  }
  out.write(left, line(7), "A: AGAIN  B: OTHER FORM");
}

}  // namespace

void start(PlaydateAPI* api) {
  playdate = api;
  restart();
}

void update(display& out, PDButtons pushed) {
  if ((pushed & kButtonB) != 0) floats = !floats;
  if ((pushed & (kButtonA | kButtonB)) != 0) restart();
  const bool was_settled = trial.settled;
  record_frame(playdate->system->getElapsedTime());
  playdate->system->resetElapsedTime();
  if (trial.settled && !was_settled) {
    playdate->system->logToConsole("%u %s bullets at 50 frames a second", static_cast<unsigned>(trial.held),
                                   floats ? "float" : "packed");
  }
  floats ? run_floats(out) : run_packed(out);
  draw_figures(out);
}

}  // namespace stress
