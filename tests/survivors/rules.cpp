#include <doctest/doctest.h>

#include <memory>
#include <type_traits>

#include "games/survivors/game.hpp"

namespace {

using namespace survivors;

static_assert(std::is_trivially_copyable_v<game>);

/// A game with no walls and no enemies on the screen, where the hero has `rank` of one weapon beside bolts.
std::unique_ptr<game> arena(upgrade weapon = bolt, int rank = 1) {
  auto g = std::make_unique<game>();
  g->start(1);
  g->enemies.clear();
  for (auto& row : g->solid) {
    for (bool& tile : row) tile = false;
  }
  g->player.rank[weapon] = rank;
  return g;
}

/// An enemy that stands still, however it is hit.
auto post(game& g, float right, float down) {
  return g.enemies.spawn({.x = g.player.x + right,
                          .y = g.player.y + down,
                          .radius = 5,
                          .health = 1000,
                          .age = 1,
                          .kind = breed::titan});
}

void play(game& g, int ticks, games::input input = {}) {
  while (ticks-- > 0) g.tick(input);
}

}  // namespace

TEST_CASE("bolts find the nearest enemy, and lances go through a line of them once each") {
  const auto g = arena(lance, 2);
  const auto behind = post(*g, -40, 0), first = post(*g, 100, 0), second = post(*g, 130, 0);
  play(*g, 100);
  CHECK(g->enemies.get(behind)->health == 1000 - 4 * 6);
  CHECK(g->enemies.get(first)->health == 1000 - 8);
  CHECK(g->enemies.get(second)->health == 1000 - 8);
}

TEST_CASE("the halo burns at its own pace, and blades cut only on their circle") {
  const auto g = arena(aura);
  g->player.rank[orbit] = 4;
  post(*g, 20, 0);  // Draws the bolts.
  const auto in_halo = post(*g, -40, 0), on_circle = post(*g, 0, 88), outside = post(*g, 0, -130);
  play(*g, 90);
  CHECK(g->enemies.get(in_halo)->health == 1000 - 4);
  CHECK(g->enemies.get(on_circle)->health == 1000 - 4 * 7);
  CHECK(g->enemies.get(outside)->health == 1000);
}

TEST_CASE("a wall stops a dash, and a dash passes through harm") {
  const auto g = arena();
  g->solid[tiles / 2][tiles / 2 + 2] = true;
  g->player.y += tile_size / 2;
  post(*g, 40, 0);
  play(*g, 20, {.x = 127, .buttons = games::input::a});
  CHECK(g->player.x == doctest::Approx(static_cast<double>(field_size / 2 + 2 * tile_size - 8)));
  CHECK(g->player.health == 100);
}

TEST_CASE("gems bring a level, which holds the game until a card is taken") {
  const auto g = arena();
  g->gems.spawn({.x = g->player.x + 60, .y = g->player.y, .worth = g->player.experience_needed()});
  play(*g, 25);
  REQUIRE(g->run.now == phase::choosing);
  const int held_at = g->run.ticks;
  g->tick({.buttons = games::input::a});
  play(*g, 30, {.x = 127});
  CHECK(g->run.ticks == held_at);
  const upgrade right = g->run.offers[2];
  const int rank = g->player.rank[right];
  g->tick({.buttons = games::input::a});
  CHECK(g->run.now == phase::playing);
  CHECK(g->player.rank[right] == rank + 1);
}

TEST_CASE("standing still loses, dawn wins, and a press starts a new game") {
  const auto g = std::make_unique<game>();
  g->start(1);
  while (g->run.now <= phase::choosing && g->run.ticks < 2 * minute)
    g->tick(g->run.now == phase::playing ? games::input{} : g->autopilot());
  CHECK(g->run.now == phase::lost);
  play(*g, 30);
  g->tick({.buttons = games::input::a});
  CHECK(g->player.health == 100);
  g->run.ticks = dawn - 1;
  g->tick({});
  CHECK(g->run.now == phase::won);
}

TEST_CASE("a wisp that is due joins even a full horde") {
  const auto g = std::make_unique<game>();
  g->start(1, 4);
  REQUIRE(g->enemies.size() == full_horde);
  g->run.ticks += 199;
  g->tick({});
  CHECK(g->enemies.peak() == full_horde + 1);
}

TEST_CASE("a copy is a snapshot, and a seed starts the same game whatever was played before") {
  const auto g = std::make_unique<game>(), fresh = std::make_unique<game>();
  const auto hash_after = [](game& played, int ticks) {
    while (ticks-- > 0) played.tick(played.autopilot());
    return played.hash();
  };
  g->start(2, 1);
  hash_after(*g, 200);
  const auto saved = std::make_unique<game>(*g);
  CHECK(hash_after(*g, 200) == hash_after(*saved, 200));
  g->start(3, 1);
  fresh->start(3, 1);
  CHECK(hash_after(*g, 300) == hash_after(*fresh, 300));
}
