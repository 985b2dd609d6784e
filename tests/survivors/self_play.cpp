#include <doctest/doctest.h>

#include <memory>

#include "games/survivors/game.hpp"
#include "support/allocations.hpp"

TEST_CASE("ten minutes of self-play reach the full horde, use every weapon and allocate nothing") {
  const test::allocation_counter allocations;
  const auto game = std::make_unique<survivors::game>();
  REQUIRE(allocations.count() == 1);

  int games_ended = 0, weapons_used = 0, breeds_seen = 0;
  game->start(1);
  for (int tick = 0; tick < 10 * survivors::minute; ++tick) {
    const int ticks_before = game->run.ticks;
    game->tick(game->autopilot());
    games_ended += game->run.ticks < ticks_before;
    for (int weapon = 0; weapon <= survivors::aura; ++weapon)
      weapons_used |= (game->player.rank[weapon] > 0) << weapon;
    if (tick % 120 == 0)
      game->enemies.each([&](auto enemy) { breeds_seen |= 1 << static_cast<int>(enemy.kind); });
  }
  CHECK(allocations.count() == 1);
  CHECK(games_ended > 0);
  CHECK(weapons_used == 0b1111);
  CHECK(breeds_seen == 0b11111);
  CHECK(game->enemies.peak() == survivors::most_enemies);
  CHECK(game->enemies.dropped() + game->shots.dropped() + game->spit.dropped() + game->gems.dropped() == 0);
}
