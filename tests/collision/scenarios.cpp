// Faults that collision code is known to have.
#include <array>
#include <cstdint>
#include <limits>

#include "collision/bodies.hpp"
#include "support/misuse.hpp"

namespace {

using hail::fixed;
using test::bodies;
using test::close_to;
using test::ids;

hail::grid<64> grid;

/// The targets' ids, in the order of their hits.
template <class Shots, class Targets>
ids hit_by(Shots& shots, Targets& targets) {
  ids found;
  grid.collide(shots, targets, [&](auto /*shot*/, auto& target) { found.push_back(target.id); });
  return found;
}

template <class T>
std::vector<hail::contact<T>> contacts(bodies<T>& shots, bodies<T>& targets) {
  std::vector<hail::contact<T>> found;
  grid.sweep(shots, targets,
             [&](auto /*shot*/, auto /*target*/, hail::contact<T> at) { found.push_back(at); });
  return found;
}

TEST_CASE_TEMPLATE("touching is not overlapping", T, float, fixed) {
  CHECK_FALSE(overlaps(hail::circle<T>{0, 0, 3}, hail::circle<T>{3, 4, 2}));
  CHECK(overlaps(hail::circle<T>{0, 0, 3}, hail::circle<T>{3, 3, 2}));
  CHECK_FALSE(overlaps(hail::box<T>{0, 0, 2, 2}, hail::box<T>{2, 0, 4, 2}));
  CHECK_FALSE(overlaps(hail::box<T>{0, 0, 2, 2}, hail::box<T>{2, 2, 4, 4}));
  CHECK(overlaps(hail::box<T>{0, 0, 3, 3}, hail::box<T>{2, 2, 4, 4}));
  CHECK_FALSE(overlaps(hail::box<T>{0, 0, 2, 2}, hail::circle<T>{5, 6, 5}));
  CHECK_FALSE(overlaps(hail::capsule<T>{0, 0, 90, 0, 3}, hail::circle<T>{50, 5, 2}));
  CHECK_FALSE(overlaps(hail::capsule<T>{0, 0, 90, 0, 3}, hail::box<T>{10, 3, 20, 9}));
  CHECK_FALSE(overlaps(hail::capsule<T>{0, 0, 90, 0, 3}, hail::capsule<T>{10, 5, 20, 5, 2}));
  CHECK(overlaps(hail::box<T>{0, 0, 2, 2}, hail::circle<T>{1, 1, 0}));
}

TEST_CASE_TEMPLATE("a fast bullet does not tunnel", T, float, fixed) {
  bodies<T> shots, targets;
  shots.spawn({.radius = 1, .vx = 100});
  targets.spawn({.x = 50, .y = 5, .radius = 4});
  targets.spawn({.x = 50, .radius = 4});
  const auto found = contacts<T>(shots, targets);
  REQUIRE(found.size() == 1);
  CHECK(close_to(found[0].time, 0.45));
  CHECK(close_to(found[0].point, 46, 0));
  CHECK(close_to(found[0].normal, -1, 0));
}

TEST_CASE_TEMPLATE("both bodies move", T, float, fixed) {
  bodies<T> shots, targets;
  shots.spawn({.radius = 1, .vx = 20});
  targets.spawn({.x = 10, .radius = 1, .vx = 20});
  CHECK(contacts<T>(shots, targets).empty());
  targets.spawn({.x = 20, .radius = 1, .vx = -20});
  const auto found = contacts<T>(shots, targets);
  REQUIRE(found.size() == 1);
  CHECK(close_to(found[0].time, 0.45));
  CHECK(close_to(found[0].point, 10, 0));
}

TEST_CASE_TEMPLATE("the grid covers the sweep", T, float, fixed) {
  bodies<T> movers, resting;
  movers.spawn({.x = 8, .y = 8, .radius = 1, .vx = 192});
  resting.spawn({.x = 108, .y = 8, .radius = 3});
  for (const auto& found : {contacts<T>(movers, resting), contacts<T>(resting, movers)}) {
    REQUIRE(found.size() == 1);
    CHECK(close_to(found[0].time, 0.5));
  }
  int hits = 0;
  grid.build(movers).sweep(resting, [&](auto, auto, auto) { ++hits; });
  CHECK(hits == 1);
}

TEST_CASE_TEMPLATE("hits come in order along the path", T, float, fixed) {
  bodies<T> shots, targets;
  shots.spawn({.radius = 1, .vx = 100});
  for (const int x : {70, 30, 50}) targets.spawn({.x = T(x), .radius = 4, .id = x});
  const auto pierced = contacts<T>(shots, targets);
  REQUIRE(pierced.size() == 3);
  CHECK((close_to(pierced[0].time, 0.25) && close_to(pierced[1].time, 0.45) &&
         close_to(pierced[2].time, 0.65)));

  ids alone;
  hail::sweep(*shots.begin(), targets, [&](auto target, auto) { alone.push_back(target.id); });
  CHECK(alone == ids{30, 50, 70});

  ids plain;
  grid.sweep(shots, targets, [&](auto shot, auto target, auto) {
    plain.push_back(target.id);
    shots.kill(shot);
  });
  CHECK(plain == ids{30});
}

TEST_CASE_TEMPLATE("a target bigger than a cell is hit once", T, float, fixed) {
  bodies<T> shots, targets;
  for (int i = 0; i < 15; ++i) targets.spawn({.x = T(200 + 10 * i), .radius = 2});
  targets.spawn({.x = 64, .y = 64, .radius = 40, .id = 1});
  shots.spawn({.x = 100, .y = 64, .radius = 2});
  shots.spawn({.x = 100, .y = 100, .radius = 2});
  CHECK(hit_by(shots, targets) == ids{1});
  int bosses = 0;
  grid.build(targets).query(hail::box<T>{0, 0, 400, 400}, [&](auto target) { bosses += target.id; });
  CHECK(bosses == 1);
}

TEST_CASE_TEMPLATE("the grid has no outside", T, float, fixed) {
  bodies<T> shots, targets;
  shots.spawn({.x = -1, .y = -1, .radius = 2});
  shots.spawn({.x = 1000, .y = 1000, .radius = 2});
  targets.spawn({.x = 1, .y = 1, .radius = 2, .id = 1});
  targets.spawn({.x = 1001, .y = 1000, .radius = 2, .id = 2});
  CHECK(hit_by(shots, targets) == ids{1, 2});
}

TEST_CASE("wild values spoil nothing") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  bodies<float> shots, targets;
  for (const float x : {1e30F, -1e30F, infinity, nan}) {
    shots.spawn({.x = x, .y = 100, .radius = 2});
    targets.spawn({.x = x, .y = 200, .radius = 2});
  }
  shots.spawn({.x = nan, .y = 200, .radius = 2});
  shots.spawn({.x = 50, .radius = nan});
  targets.spawn({.x = 50, .radius = nan});
  shots.spawn({.x = 51, .radius = 2});
  targets.spawn({.x = 50, .radius = 2, .id = 7});
  CHECK(hit_by(shots, targets) == ids{7});
  CHECK(contacts<float>(shots, targets).size() == 1);

  shots.spawn({.x = 50, .radius = 2, .vx = nan});
  shots.spawn({.radius = 2, .vx = 1e30F});
  const auto found = contacts<float>(shots, targets);
  REQUIRE(found.size() == 2);
  CHECK(close_to(found[1].point, 48, 0));
}

TEST_CASE("among many shots, one of infinite speed or width hits what is near its start") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  bodies<float, 64> shots, targets;
  for (int i = 0; i < 40; ++i) {
    shots.spawn({.x = 90, .y = i == 7 ? 300.0F : -99.0F, .radius = 1, .vx = infinity});
    targets.spawn({.x = 100 * static_cast<float>(i), .y = 100 * static_cast<float>(i), .radius = 2, .id = i});
  }
  ids swept;
  grid.sweep(shots, targets, [&](auto, auto target, auto) { swept.push_back(target.id); });
  CHECK(swept == ids{3});
  const auto rails = hail::shaped(shots, [](auto s) { return hail::box{s.x, s.y - 1, s.vx, s.y + 1}; });
  CHECK(hit_by(rails, targets) == ids{3});
}

template <template <class> class F>
struct Pixel {
  F<std::int16_t> x{}, y{};
  F<std::uint8_t> radius = 4;
  F<int> id{};
};

TEST_CASE("distances do not overflow") {
  hail::pool<Pixel, 4> shots, targets;
  shots.spawn({});
  targets.spawn({.x = 256});
  targets.spawn({.x = 182});
  targets.spawn({.x = 7, .id = 1});
  CHECK(hit_by(shots, targets) == ids{1});

  using disc = hail::circle<fixed>;
  CHECK_FALSE(overlaps(disc{-32767, 0, 4}, disc{32767, 0, 4}));
  CHECK(overlaps(disc{-30000, 0, 30000}, disc{30000, 0, 30001}));
  CHECK_FALSE(overlaps(disc{-30000, -30000, 32767}, disc{30000, 30000, 32767}));
  const auto head_on =
      sweep(hail::moving{disc{-30000, 0, 4}, 32000, 0}, hail::moving{disc{30000, 0, 4}, -32000, 0});
  CHECK(close_to(head_on.time, 59992.0 / 64000));
}

TEST_CASE_TEMPLATE("masks", T, float, fixed) {
  bodies<T> shots, targets;
  for (const int bits : {1, 2, 3, 0}) shots.spawn({.radius = 1, .id = bits, .hit_mask = bits});
  shots.spawn({.radius = 1, .id = 4});
  for (const int bits : {1, 2}) targets.spawn({.radius = 1, .hit_mask = bits});
  const ids expected{1, 2, 3, 3, 4, 4};

  ids collided, swept, scanned, queried;
  grid.collide(shots, targets, [&](auto shot, auto) { collided.push_back(shot.id); });
  grid.sweep(shots, targets, [&](auto shot, auto, auto) { swept.push_back(shot.id); });
  shots.each([&](auto shot) {
    hail::collide(shot, targets, [&](auto) { scanned.push_back(shot.id); });
    grid.build(targets).query(shot, [&](auto) { queried.push_back(shot.id); });
  });
  for (const ids& found : {collided, swept, scanned, queried}) CHECK(found == expected);
}

TEST_CASE_TEMPLATE("a sweep starts where the bullet is", T, float, fixed) {
  bodies<T> shots, targets;
  targets.spawn({.x = 50, .radius = 4});
  shots.kill(shots.spawn({.radius = 1}));
  const auto reused = shots.spawn({.x = 100, .radius = 1, .vx = 60});
  CHECK(contacts<T>(shots, targets).empty());
  shots.get(reused)->x = -100;
  CHECK(contacts<T>(shots, targets).empty());
}

TEST_CASE_TEMPLATE("nearest with a filter", T, float, fixed) {
  bodies<T> all;
  all.spawn({.radius = 1, .id = 1});
  const auto dead = all.spawn({.x = 1, .radius = 1});
  all.spawn({.x = 3, .y = 4, .radius = 1, .id = 1});
  const auto second = all.spawn({.y = 12, .radius = 1});
  const auto first = all.spawn({.x = 6, .y = 8, .radius = 1});
  const auto built = grid.build(all);
  all.kill(dead);
  const auto fresh = [](auto e) { return e.id == 0; };
  CHECK(built.nearest({0, 0}, 100, fresh) == first);
  CHECK_FALSE(built.nearest({0, 0}, 9, fresh));
  CHECK_FALSE(built.nearest({0, 0}, 10, fresh));
  std::array<typename bodies<T>::handle_type, 3> few;
  CHECK(built.nearest(few, {0, 0}, 100, fresh) == 2);
  CHECK((few[0] == first && few[1] == second));
}

TEST_CASE_TEMPLATE("nearest across cells, and ties", T, float, fixed) {
  bodies<T> all;
  const auto earlier = all.spawn({.x = 1, .y = 8, .radius = 1});
  const auto later = all.spawn({.x = 17, .y = 8, .radius = 1});
  const auto built = grid.build(all);
  CHECK(built.nearest({15, 8}) == later);
  CHECK(built.nearest({9, 8}) == earlier);
  CHECK(built.nearest({-32000, -32000}) == earlier);
}

TEST_CASE("a callback may query, spawn, clear, stop and throw") {
  bodies<float> shots, targets;
  shots.spawn({.radius = 1});
  for (int i = 0; i < 4; ++i) targets.spawn({.x = static_cast<float>(i), .radius = 5, .id = i});

  ids direct;
  grid.collide(shots, targets, [&](auto, auto target) {
    direct.push_back(target.id);
    shots.spawn({.x = 1000, .radius = 1});
    targets.spawn({.radius = 5, .id = 9});
    grid.build(targets).query(hail::circle{target.x + 5.5F, 0, 0}, [&](auto splashed) {
      if (splashed.id == 1) targets.kill(splashed);
    });
  });
  CHECK(direct == ids{0, 2, 3});

  int calls = 0;
  grid.collide(shots, targets, [&](auto, auto) {
    ++calls;
    return hail::search::stop;
  });
  CHECK_THROWS(grid.collide(shots, targets, [&](auto, auto) { throw ++calls; }));
  grid.collide(shots, targets, [&](auto, auto) {
    ++calls;
    targets.clear();
  });
  CHECK(calls == 3);
  CHECK(targets.room() == targets.capacity());
}

TEST_CASE("projections give other shapes, masks and velocities") {
  bodies<float> shots, targets;
  shots.spawn({.radius = 1, .id = 2});
  for (const int id : {1, 2, 3}) targets.spawn({.x = 50, .radius = 4, .id = id});
  const auto flying = [](auto s) { return hail::moving{hail::box_around(s.x, s.y, 1, 1), 100, 0}; };
  const auto round = [](auto t) { return hail::shape_of(t); };
  const auto id_as_mask = [](auto e) { return e.id; };
  ids found;
  const auto built = grid.build(hail::swept(hail::shaped(targets, round, id_as_mask)));
  built.sweep(hail::shaped(shots, flying, id_as_mask), [&](auto, auto target, auto at) {
    found.push_back(target.id);
    CHECK(close_to(at.time, 0.45));
  });
  built.collide(hail::shaped(shots, flying), [&](auto, auto) { found.push_back(0); });
  built.query(hail::circle{50.0F, 0, 1}, [&](auto target) { found.push_back(-target.id); });
  CHECK(found == ids{2, 3, -1, -2, -3});
}

TEST_CASE("two builds of one grid both stay right") {
  bodies<float> left, right;
  const auto a = left.spawn({.x = -9, .radius = 1});
  right.spawn({.x = 90, .radius = 1});
  const auto b = right.spawn({.x = 9, .radius = 1});
  const auto first = grid.build(left);
  const auto second = grid.build(right);
  CHECK(first.nearest({}) == a);
  CHECK(second.nearest({}) == b);
}

TEST_CASE("a const pool can be searched, and removing from it meanwhile is caught") {
  bodies<float> shots, targets;
  shots.spawn({.radius = 1});
  for (int i = 0; i < 3; ++i) targets.spawn({.radius = 1, .id = i});
  const bodies<float>& seen = targets;
  CHECK(hit_by(shots, seen) == ids{0, 1, 2});
  CHECK(test::reports("const pool",
                      [&] { grid.collide(shots, seen, [&](auto, auto target) { targets.kill(target); }); }));
}

}  // namespace
