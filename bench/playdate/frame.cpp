// The shmup's frame on a Cortex-M7, through a whole stage and its boss, with the bullets topped up to 1,000
// before every frame. It links the very objects of the Playdate program.
#include <cstdint>
#include <cstdio>

#include "board.hpp"
#include "report.hpp"
#include "shmup/display.hpp"

namespace {

constexpr std::size_t population = 1000;
constexpr int most_frames = 20'000;

shmup::game game;
display out;
alignas(4) std::uint8_t pixels[sizeof out.sky];

/// Not during a shock wave, which is there to clear the screen.
void top_up(hail::random& random) {
  using shmup::sprite;
  constexpr sprite kinds[]{sprite::hail, sprite::sleet, sprite::ember, sprite::needle, sprite::orb};
  while (game.bullets.size() < population && game.shock.radius == 0) {
    const shmup::point at{random.between(0, 400.0F), random.between(0, 240.0F)},
        velocity = hail::direction(random.heading());
    if (!within(at, hail::position_of(game.ship), 30)) {
      game.bullets.spawn(
          {.x = at.x, .y = at.y, .vx = velocity.x, .vy = velocity.y, .kind = kinds[random.below(5)]});
    }
  }
}

struct part {
  std::uint64_t total = 0;
  std::uint32_t worst = 0;

  void add(std::uint32_t instructions) { total += instructions, worst = hail::greater(worst, instructions); }
};

}  // namespace

int main() {
  out.paint();
  game.start(1);
  hail::random random(1);
  part pilot, tick, draw, played, attracting;
  std::size_t stack = 0;
  int frames = 0;
  for (; game.stage == 1 && frames < most_frames; ++frames) {
    game.ship.lives = 3;
    game.enemies.each([](auto e) { e.health -= e.kind == shmup::sprite::boss ? 3 : 0; });  // A shorter fight.
    top_up(random);
    games::input input;
    const board::cost costs[]{board::measure([&] { input = game.autopilot(); }),
                              board::measure([&] { game.tick(input); }), board::measure([] {
                                out.screen.begin(pixels, out.sky);
                                draw_game(out, game);
                                out.screen.end([](int, int) {});
                              })};
    pilot.add(costs[0].instructions);
    tick.add(costs[1].instructions);
    draw.add(costs[2].instructions);
    played.add(costs[1].instructions + costs[2].instructions);
    attracting.add(costs[0].instructions + costs[1].instructions + costs[2].instructions);
    for (const board::cost& cost : costs) stack = hail::greater(stack, cost.stack_bytes);
  }

  report results;
  std::printf("Thousands of instructions in each of %d frames with 1,000 bullets\n", frames);
  const auto show = [&](const char* name, const part& cost, float limit = 0) {
    std::puts(name);
    results.line("  mean", static_cast<float>(cost.total) / static_cast<float>(frames) / 1000);
    results.line("  worst", static_cast<float>(cost.worst) / 1000, limit);
  };
  show("Tick", tick);
  show("Drawing", draw);
  show("Autopilot", pilot);
  show("A played frame", played, 500);
  show("A frame with the autopilot", attracting, 500);
  results.line("Bytes of stack", static_cast<float>(stack), 4096);
  results.agree(game.stage == 2, "The run, which should end with the boss,");
  return results.exit_status();
}
