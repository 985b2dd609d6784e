#include <doctest/doctest.h>

#include <cstddef>
#include <memory>

#include "games/shmup.hpp"

#include "support/allocations.hpp"

namespace {

constexpr int minute = 60 * games::ticks_per_second;

shmup::game game;

/// The ticks until the game is over, up to `limit`.
int survival(std::uint32_t seed, int limit, auto player) {
  game.start(seed);
  int ticks = 0;
  for (; ticks < limit && game.over == 0; ++ticks) game.tick(player(ticks));
  return ticks;
}

}  // namespace

TEST_CASE("ten minutes of self-play meet everything, lose no bullet and allocate nothing") {
  const test::allocation_counter allocations;
  const auto probe = std::make_unique<int>();
  REQUIRE(allocations.count() == 1);

  int phases_seen = 0, bombs_used = 0, laser_ticks = 0, beam_ticks = 0, stages = 0;
  std::size_t most_bullets = 0;
  const std::uint64_t drops_before = game.bullets.dropped() + game.enemies.dropped();
  game.start(1);
  for (int tick = 0; tick < 10 * minute; ++tick) {
    const int bombs = game.ship.bombs;
    game.tick(game.autopilot());
    bombs_used += game.ship.bombs < bombs;
    laser_ticks += game.ship.laser > 0;
    beam_ticks += !game.lasers.empty();
    phases_seen |= (game.boss_health > 0) << game.boss_phase;
    stages = hail::greater(stages, game.stage);
    most_bullets = hail::greater(most_bullets, game.bullets.size());
  }
  CHECK(allocations.count() == 1);
  CHECK(phases_seen == (1 << shmup::boss_phases) - 1);
  CHECK(stages >= 3);
  CHECK(bombs_used > 0);
  CHECK(laser_ticks > 0);
  CHECK(beam_ticks > 0);
  CHECK(most_bullets >= 1000);
  CHECK(game.bullets.dropped() + game.enemies.dropped() == drops_before);
}

TEST_CASE("on each of 20 seeds the autopilot lives five times as long as random movement") {
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    hail::random dice(seed);
    games::input input{.buttons = shmup::fire_button};
    const int at_random = survival(seed, 10 * minute, [&](int tick) {
      for (std::int8_t* axis : {&input.x, &input.y}) {
        if (tick % 15 == 0) *axis = static_cast<std::int8_t>(127 * dice.between(-1, 1));
      }
      return input;
    });
    CAPTURE(seed);
    CHECK(survival(seed, 5 * at_random, [](int) { return game.autopilot(); }) == 5 * at_random);
  }
}

TEST_CASE("a used game starts like a new one, and a copy plays on like the original") {
  const auto play = [](shmup::game& g) {
    for (int tick = 0; tick < 700; ++tick) g.tick(g.autopilot());
    return g.hash();
  };
  const auto other = std::make_unique<shmup::game>();
  game.start(8);
  const std::uint64_t other_seed = play(game);
  game.start(9);
  other->start(9);
  CHECK(play(game) == play(*other));
  CHECK(game.hash() != other_seed);

  play(game);
  *other = game;
  CHECK(play(game) == play(*other));
}
