#include <doctest/doctest.h>

#include <hailshot/collision.hpp>
#include <memory>
#include <random>
#include <vector>

#include "parallel/threads.hpp"

namespace {

template <template <class> class F>
struct Body {
  F<float> x{}, y{}, radius{};
  F<int> id{}, hits{};
  F<std::uint8_t> hit_mask{};
};

struct world {
  hail::pool<Body, 40'000> shots;
  hail::ordered_pool<Body, 400> targets;
  hail::grid<400> grid;
  std::vector<std::pair<int, int>> log;

  explicit world(std::size_t shot_count) {
    std::mt19937 random(5);
    const auto body = [&](std::size_t i) {
      const auto any = [&](unsigned limit) { return static_cast<float>(random() % limit); };
      const float radius = i % 997 == 5 ? 900 : 1 + any(12);  // A few touch more than a batch of targets.
      return hail::value<Body>{any(1000),           any(1000), radius,
                               static_cast<int>(i), 0,         static_cast<std::uint8_t>(1 + i % 3)};
    };
    shots.spawn_many(shot_count, body);
    targets.spawn_many(400, body);
  }

  /// Kills on both sides, spawns, stops early, and takes the grid for something else.
  hail::search hit(hail::row<Body> shot, hail::row<Body> target) {
    log.emplace_back(shot.id, target.id);
    if (++target.hits > 40 + target.id) targets.kill(target);
    if (log.size() % 5 == 0) shots.kill(shot);
    if (log.size() % 50 == 0) shots.spawn(shots.value_of(shot));
    if (log.size() % 1000 == 0) grid.pairs(targets, [](auto, auto) {});
    return log.size() % 97 == 0 ? hail::search::stop : hail::search::go_on;
  }
};

}  // namespace

TEST_CASE_TEMPLATE("a parallel collide gives the same hits in the same order", Buffer, hail::hit_buffer<1>,
                   hail::hit_buffer<5000>, hail::hit_buffer<200'000>) {
  const auto buffer = std::make_unique<Buffer>();
  for (const std::size_t count : {0U, 70U, 513U, 35'000U}) {
    const auto plain = std::make_unique<world>(count), parallel = std::make_unique<world>(count);
    plain->grid.collide(plain->shots, plain->targets, [&](auto s, auto t) { return plain->hit(s, t); });
    parallel->grid.collide(test::on_threads{}, *buffer, parallel->shots, parallel->targets,
                           [&](auto s, auto t) { return parallel->hit(s, t); });
    CHECK(plain->log.empty() == (count == 0));
    CHECK(parallel->log == plain->log);
    CHECK(hail::hash(parallel->shots, parallel->targets) == hail::hash(plain->shots, plain->targets));
  }
}

TEST_CASE("a callback may start another parallel collide with the same buffer") {
  const auto buffer = std::make_unique<hail::hit_buffer<200'000>>();
  const auto outer = std::make_unique<world>(2000), inner = std::make_unique<world>(600);
  std::size_t expected = 0, found = 0, inner_hits = 0;
  const auto id_sum = [](auto s, auto t) {
    return static_cast<std::size_t>(s.id) + static_cast<std::size_t>(t.id);
  };
  outer->grid.collide(outer->shots, outer->targets, [&](auto s, auto t) { expected += id_sum(s, t); });
  outer->grid.collide(test::on_threads{}, *buffer, outer->shots, outer->targets, [&](auto s, auto t) {
    if (inner_hits == 0)
      inner->grid.collide(test::on_threads{}, *buffer, inner->targets, inner->targets,
                          [&](auto, auto) { ++inner_hits; });
    found += id_sum(s, t);
  });
  CHECK(inner_hits > 0);
  CHECK(found == expected);
}
