#include <doctest/doctest.h>

#include <memory>

#include "tutorial/game.hpp"

namespace {

void play(tutorial::game& g, int ticks, hail::vec2<float> stick, bool trigger) {
  for (int tick = 0; tick < ticks; ++tick) tutorial::tick(g, stick, trigger);
}

}  // namespace

TEST_CASE("the tutorial's game") {
  const auto owner = std::make_unique<tutorial::game>();
  tutorial::game& g = *owner;

  SUBCASE("shots come ten a second and leave by the top") {
    play(g, 30, {}, true);
    CHECK(g.shots.size() == 5);
    play(g, 50, {1, 0}, false);
    CHECK(g.shots.empty());
    CHECK(g.ship.x == 440);
  }
  SUBCASE("a ship that sits still is shot") {
    play(g, 600, {}, false);
    CHECK(g.over);
    CHECK(g.score == 0);
  }
  SUBCASE("enemies die, and the stage repeats") {
    bool repeated = false;
    for (int tick = 0; tick < 1500; ++tick) {
      g.bullets.clear();
      play(g, 1, {}, true);
      repeated = repeated || g.stage.tick == 0;
    }
    CHECK(g.score > 0);
    CHECK(repeated);
  }
  SUBCASE("a copy is a snapshot") {
    play(g, 60, {}, true);
    const auto saved = std::make_unique<tutorial::game>(g);
    play(g, 100, {-1, 0}, true);
    const std::uint64_t first_time = hail::hash(g);
    g = *saved;
    play(g, 100, {-1, 0}, true);
    CHECK(hail::hash(g) == first_time);
    CHECK(hail::hash(*saved) != first_time);
  }
}
