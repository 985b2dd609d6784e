// What may stand for a shape, a velocity or a point in a query.
#include <algorithm>
#include <array>
#include <hailshot/draw/camera.hpp>
#include <limits>
#include <memory>
#include <random>

#include "collision/bodies.hpp"

// A game's own functions, which the library must never call by argument-dependent lookup.
namespace game {
template <template <class> class F>
struct Rock {
  F<float> x{}, y{}, radius = 1, vx = 1, vy{};
};
#define NEVER_CALLED(name)  \
  template <class... Given> \
  void name(Given&&...) = delete;
NEVER_CALLED(shaped)
NEVER_CALLED(swept)
NEVER_CALLED(shape_of)
NEVER_CALLED(position_of)
NEVER_CALLED(velocity_of)
NEVER_CALLED(report)
NEVER_CALLED(still)
NEVER_CALLED(sweep)
#undef NEVER_CALLED
}  // namespace game

namespace {

using hail::fixed;
using test::bodies;
using test::close_to;
using test::ids;

hail::grid<64> grid;

/// A callback that notes the id of the last row that it is given.
struct note {
  ids& found;
  template <class Row>
  void operator()(const Row& target, hail::contact<hail::detail::coordinate<Row>> /*at*/ = {}) const {
    found.push_back(target.id);
  }
};

TEST_CASE("a row is read before the gaps of its pool close") {
  hail::ordered_pool<test::in<float>::Body, 16> mines;
  std::array<decltype(mines)::handle_type, 4> handles;
  const auto lay = [&] {
    mines.clear();
    for (int id = 0; id < 4; ++id) {
      handles[static_cast<std::size_t>(id)] = mines.spawn(
          {.x = 100 * static_cast<float>(id), .radius = 5, .vx = 1, .id = id, .hit_mask = 1 << id});
    }
    mines.kill(handles[0]);
  };
  ids found;
  lay();
  hail::collide(*mines.get(handles[1]), mines, note{found});
  lay();
  hail::sweep(*mines.get(handles[2]), mines, note{found});
  CHECK(found == ids{1, 2});
}

TEST_CASE("a const pool with more positions than its capacity fits its grid") {
  hail::ordered_pool<test::in<float>::Body, 64> rocks;
  std::vector<decltype(rocks)::handle_type> handles;
  for (int id = 0; id < 70; ++id) {
    if (rocks.room() == 0) rocks.kill(handles[static_cast<std::size_t>(id - 64)]);
    handles.push_back(rocks.spawn({.x = static_cast<float>(id), .radius = 0.25F, .id = id}));
  }
  REQUIRE(std::as_const(rocks).loop().extent() > 64);
  ids found;
  std::make_unique<hail::grid<64>>()
      ->build(std::as_const(rocks))
      .query(hail::box{67.5F, -1, 99, 1}, note{found});
  CHECK(found == ids{68, 69});
}

TEST_CASE("a ray of infinite length hits, nearest first") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  bodies<float, 64> targets;
  for (int id = 40; id > 0; --id) targets.spawn({.x = 1000 * static_cast<float>(id), .radius = 4, .id = id});
  const auto built = grid.build(targets);
  for (const hail::vec2<float> by :
       {hail::vec2{infinity, 0.0F}, hail::vec2{1.0F, 0.0F} * infinity, hail::vec2{3e38F, 0.0F}}) {
    int next = 1;
    built.ray({0, 0}, by, [&](auto target, auto at) {
      CHECK(target.id == next);
      CHECK(close_to(at.point, 1000.0 * next++ - 4, 0, 0.02));
    });
    CHECK(next == 41);
  }
}

template <template <class> class F>
struct Polar {
  F<float> x{}, y{}, radius = 1;
  F<hail::angle> heading{};
  F<float> speed{};
};

template <template <class> class F>
struct Crate {
  F<hail::vec2<fixed>> at{};
  F<fixed> half_width{}, half_height{}, vx{}, vy{};
  static constexpr auto& hail_position(auto& crate) { return crate.at; }
};

/// Whether a sweep reads a pool a vector at a time, which no result shows.
template <class Pool>
constexpr bool is_read_wide = hail::detail::bodies<decltype(hail::swept(std::declval<Pool&>()))>::is_wide;
static_assert(!hail::detail::has_simd ||
              (is_read_wide<bodies<float>> && is_read_wide<hail::pool<Polar, 16>> &&
               is_read_wide<hail::pool<Crate, 16>>));

TEST_CASE("a heading and a speed move a body in a sweep, for as long as it lasts") {
  hail::pool<Polar, 16> shots, targets;
  shots.spawn({.speed = 20});
  targets.spawn({.x = 20, .heading = hail::half_turn, .speed = 20});
  std::vector<float> times;
  const auto time = [&](auto /*shot*/, auto /*target*/, auto at) { times.push_back(at.time); };
  grid.sweep(shots, targets, time);
  grid.build(targets).sweep(shots, time);
  grid.sweep(hail::during(0.5F, shots), hail::during(0.5F, targets), time);
  grid.sweep(hail::during([](auto shot) { return shot.radius * 2; }, shots), hail::during(0, targets), time);
  grid.sweep(hail::during(0.25F, shots), hail::during(0.25F, targets), time);
  REQUIRE(times.size() == 4);
  CHECK((close_to(times[0], 0.45) && close_to(times[1], 0.45) && close_to(times[2], 0.9) &&
         close_to(times[3], 0.45)));
}

TEST_CASE_TEMPLATE("any point and a camera's view go into a query", T, float, fixed) {
  bodies<T> targets;
  targets.spawn({.x = 10, .y = 10, .radius = 1, .id = 1});
  const auto far = targets.spawn({.x = 700, .y = 10, .radius = 1, .id = 2});
  const auto built = grid.build(targets);
  const struct {
    int x, y;
  } mouse{600, 10}, leftward{-600, 0};
  ids found;
  built.query(hail::camera{640, 480}.view(), note{found});
  hail::collide(hail::camera{640, 480}.view(), targets, note{found});
  built.ray(mouse, leftward, note{found});
  CHECK(found == ids{1, 1, 1});
  CHECK(built.nearest(mouse) == far);
  CHECK(built.nearest(*targets.get(far), 99999) == far);
  CHECK(built.nearest({.x = 690, .y = 0}) == far);
}

TEST_CASE("an entity of several shapes takes one hit from each shot, at its earliest part") {
  bodies<float> shots, bosses;
  bosses.spawn({.x = 100, .vy = 10, .id = 1});
  const auto boss = hail::shaped(bosses, [](auto b) {
    return hail::parts{hail::box_around(b.x, b.y, 20, 5),
                       std::array{hail::circle{b.x - 30, b.y, 12}, hail::circle{b.x + 30, b.y, 12}}};
  });
  shots.spawn({.x = 81, .radius = 2, .id = 1});                         // In the hull and a turret.
  shots.spawn({.x = 100, .y = -9, .radius = 2, .id = 2});               // Within the bounds, but in no part.
  shots.spawn({.x = 200, .radius = 2, .vx = -200, .vy = 10, .id = 3});  // It passes through all three.
  ids found;
  grid.collide(shots, boss, [&](auto shot, auto /*boss*/) { found.push_back(shot.id); });
  grid.collide(boss, shots, [&](auto /*boss*/, auto shot) { found.push_back(shot.id); });
  hail::collide(boss.shape_of(*bosses.begin()), shots, note{found});
  CHECK(std::exchange(found, {}) == ids{1, 1, 1});

  const auto built = grid.build(boss);
  built.sweep(shots, [&](auto shot, auto /*boss*/, auto at) {
    found.push_back(shot.id);
    CHECK(close_to(at.time, shot.id == 1 ? 0 : 0.28));
  });
  built.ray({0, 0}, {500, 0},
            [&](auto /*boss*/, auto at) { found.push_back(static_cast<int>(std::lround(at.point.x))); });
  CHECK(found == ids{1, 3, 58});
  CHECK(built.nearest({100, 0}, 0.5F));
}

TEST_CASE("polygons and oriented boxes give the hits of testing every pair") {
  bodies<float, 64> shots, targets;
  std::mt19937 random{3};
  const auto within = [&](std::size_t most) {
    return static_cast<float>(random() % (2 * most)) - static_cast<float>(most);
  };
  for (int id = 0; id < 60; ++id) {
    shots.spawn({within(150), within(150), 9, within(40), within(40), id});
    targets.spawn({within(150), within(150), 9, within(5), within(5), id});
  }
  const auto blade = [](auto s) {
    return hail::oriented_box<float>{s.x, s.y, 14, 2, hail::degrees(s.vx * 9)};
  };
  const auto wedge = [outline = hail::polygon<float>{{{-9, -9}, {20, 0}, {-9, 9}}, 1}](auto t) {
    return outline.at(t.x, t.y, hail::degrees(t.vy * 40));
  };
  ids overlapping, meeting, found;
  shots.each([&](auto s) {
    targets.each([&](auto t) {
      if (hail::overlaps(blade(s), wedge(t))) overlapping.push_back(100 * s.id + t.id);
      if (hail::sweep(hail::moving{blade(s), s.vx, s.vy}, hail::moving{wedge(t), t.vx, t.vy}))
        meeting.push_back(100 * s.id + t.id);
    });
  });
  REQUIRE(overlapping.size() > 20);
  const auto note_pair = [&](auto s, auto t, auto... /*contact*/) { found.push_back(100 * s.id + t.id); };
  const auto built = grid.build(hail::shaped(targets, wedge));
  built.collide(hail::shaped(shots, blade), note_pair);
  CHECK(std::exchange(found, {}) == overlapping);
  built.sweep(hail::shaped(shots, blade), note_pair);
  std::sort(found.begin(), found.end());
  CHECK(found == meeting);
}

TEST_CASE("a game's own functions take no part in a query") {
  hail::pool<game::Rock, 16> rocks;
  const auto rock = rocks.spawn({});
  int hits = 0;
  const auto count = [&](auto... /*rows*/) { ++hits; };
  hail::collide(*rocks.get(rock), rocks, count);
  hail::sweep(*rocks.get(rock), hail::during(2, rocks), count);
  grid.sweep(rocks, rocks, count);
  CHECK(hits == 3);
  CHECK(grid.build(rocks).nearest(*rocks.get(rock)) == rock);
}

}  // namespace
