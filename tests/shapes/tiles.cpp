// A tile map's point test and rays, and whole pools among tiles, each against the plain way to do the same.
#include <array>
#include <hailshot/collision/walls.hpp>
#include <hailshot/pool.hpp>
#include <limits>

#include "shapes/referee.hpp"
#include "support/misuse.hpp"
#include "support/paths.hpp"

namespace {

using hail::at_wall;
using hail::fixed;
using test::close_to;

constexpr int columns = 13, rows = 9;

constexpr bool is_wall(int column, int row) { return (column * column + 3 * row) % 7 < 2; }

template <class T>
auto by_place() {
  const auto solid = [](int column, int row) {
    if (column < 0 || column >= columns || row < 0 || row >= rows) FAIL("asked about a tile off the map");
    return is_wall(column, row);
  };
  return hail::tile_map{columns, rows, T{10}, solid, hail::vec2<T>{-60, -45}};
}

template <class T>
auto by_index() {
  std::array<bool, std::size_t{columns} * rows> tiles{};
  for (std::size_t i = 0; i < tiles.size(); ++i) tiles[i] = is_wall(int(i) % columns, int(i) / columns);
  return hail::tile_map{columns, rows, T{10}, [tiles](std::size_t i) { return tiles.at(i); },
                        hail::vec2<T>{-60, -45}};
}

constexpr auto everywhere = [](auto zero) {
  return hail::box{zero - 999, zero - 999, zero + 999, zero + 999};
};

TEST_CASE_TEMPLATE("a ray finds what a sweep at every tile would", T, float, fixed) {
  const auto map = by_place<T>();
  test::maker<T> numbers;
  int hits = 0, misses = 0;
  for (int round = 0; round < 1500; ++round) {
    CAPTURE(round);
    const hail::vec2<T> from{numbers.between(-90, 90), numbers.between(-70, 70)};
    const int most = round % 2 == 0 ? 20 : 200;
    const hail::vec2<T> by{numbers.between(-most, most), numbers.between(-most, most)};
    if (by == hail::vec2<T>{}) continue;
    hail::contact<T> first;
    map.each_wall(everywhere(T{}), [&](const hail::box<T>& wall) {
      const auto at = sweep(hail::moving{hail::circle{from.x, from.y, T{}}, by.x, by.y}, wall);
      if (at && (!first || at.time < first.time)) first = at;
    });
    const auto found = map.ray(from, by);
    REQUIRE(found.hit == first.hit);
    ++(found ? hits : misses);
    if (!found) continue;
    CHECK(found.time == first.time);
    CHECK(close_to(found.point - first.point, 0, 0, 0.002));
    // Just beyond the way out, on one side of a seam or the other, is open.
    const auto out = found.point + found.normal * (found.depth + T{0.01F});
    const auto aside = perpendicular(found.normal) * T{0.002F};
    CHECK_FALSE((map.contains(out + aside) && map.contains(out - aside)));
  }
  CHECK(std::min(hits, misses) > 300);
}

TEST_CASE_TEMPLATE("rays at seams, from inside a wall and of no length", T, float, fixed) {
  const hail::tile_map wall{9, 9, T{16}, [](int column, int) { return column == 2 || column == 3; }};
  for (const int slope : {-32, 0, 32}) {
    const auto at = wall.ray({0, 64}, {64, T(slope)});
    CHECK((at.time == T{0.5F} && at.normal == hail::vec2<T>{-1, 0} && at.depth == 0));
    CHECK(wall.ray({32, 64}, {64, T(slope)}).normal == hail::vec2<T>{-1, 0});
    CHECK_FALSE(wall.ray({32, 64}, {-64, T(slope)}));
  }
  for (const int by : {0, 100}) {
    const auto inside = wall.ray({47, 65}, {T(by), 0});
    CHECK((inside.hit && inside.time == 0 && inside.normal == hail::vec2<T>{-1, 0} && inside.depth == 15));
  }
  CHECK_FALSE(wall.ray({8, 8}, {}));
  CHECK((wall.contains({32, 0}) && !wall.contains({64, 0}) && !wall.contains({40, -1}) &&
         !wall.contains({40, 144})));
}

TEST_CASE("wild rays and maps do no harm") {
  const hail::tile_map wall{9, 9, 16.0F, [](int column, int) { return column == 2; }};
  constexpr float infinity = std::numeric_limits<float>::infinity();
  for (const float length : {1e30F, std::numeric_limits<float>::max(), infinity}) {
    CHECK(close_to(wall.ray({-5000, 8}, hail::vec2<float>{1, 0} * length).point, 32, 8, 0.01));
    CHECK_FALSE(wall.ray({8, 8}, {-length, length}));
  }
  for (const float wild : {NAN, infinity, -1e30F}) {
    CHECK_FALSE((wall.ray({wild, 8}, {100, 0}) || wall.ray({8, wild}, {100, 9}) || wall.contains({wild, 8})));
  }
  CHECK_FALSE(wall.ray({8, 8}, {100, NAN}));
  CHECK_FALSE(hail::tile_map{0, 9, 16.0F, wall.solid}.ray({8, 8}, {100, 0}));
  CHECK(test::reports("tile_size",
                      [&] { CHECK_FALSE(hail::tile_map{9, 9, 0.0F, wall.solid}.contains({40, 8})); }));
}

template <template <class> class F>
struct Ball {
  F<float> x{}, y{}, radius{}, vx{}, vy{};
  F<int> hits{};
};

template <template <class> class F>
struct Crate {
  F<fixed> x{}, y{}, half_width{}, half_height{}, speed{};
  F<hail::angle> heading{};
  F<int> hits{};
};

template <class Pool>
void check_against_plain_loops(Pool& wide, const auto& map, auto response, auto dt) {
  Pool plain = wide;
  int kills = 0;
  for (int tick = 0; tick < 8; ++tick) {
    const auto third_hit_kills = [&](Pool& pool, auto b) { kills += ++b.hits == 3 && pool.kill(b); };
    hail::move_all_among(wide, map, response, dt, [&](auto b, auto at) {
      CHECK(at.hit);
      third_hit_kills(wide, b);
    });
    plain.each([&](auto b) {
      if (hail::move_among(b, map, response, dt)) third_hit_kills(plain, b);
    });
    REQUIRE(hail::hash(wide) == hail::hash(plain));
  }
  const std::size_t before = plain.size();
  wide.step_wide([&](auto b) { return !map.contains(hail::position_of(b) + hail::vec2{dt * 9, dt * 7}); });
  plain.step([&](auto b) {
    const auto at = hail::position_of(b) + hail::vec2{dt * 9, dt * 7};
    return map.is_open({at.x, at.y, at.x, at.y});
  });
  CHECK(hail::hash(wide) == hail::hash(plain));
  CHECK((kills > 0 && plain.size() < before && !plain.empty()));
}

TEST_CASE("a whole pool among tiles does what a plain loop does") {
  test::on_every_path([] {
    test::maker<float> floats;
    hail::pool<Ball, 300> balls;
    while (balls.size() < 299) {
      balls.spawn({floats.between(-70, 80), floats.between(-55, 55), floats.between(0, 3),
                   floats.between(-6, 6), floats.between(-6, 6)});
    }
    balls.spawn({.x = 1e30F, .radius = INFINITY});
    check_against_plain_loops(balls, by_index<float>(), hail::rebound{0.5F}, 1.0F);

    test::maker<fixed> numbers;
    hail::slot_pool<Crate, 200> crates;
    while (crates.size() < 200) {
      crates.spawn({numbers.between(-70, 80), numbers.between(-55, 55), numbers.between(0, 3),
                    numbers.between(0, 3), numbers.between(-12, 12), numbers.heading()});
    }
    check_against_plain_loops(crates, by_place<fixed>(), at_wall::bounce, fixed{0.5F});
  });
}

template <template <class> class F>
struct Block {
  F<float> x{}, y{}, half_width{}, half_height{}, vx{}, vy{};
};

TEST_CASE("so does a horde that is pushed into the walls in every tick") {
  const auto map = by_index<float>();
  test::maker<float> floats;
  const auto check = [&](auto& wide) {
    for (int tick = 0; tick < 24; ++tick) {
      CAPTURE(tick);
      for (auto b : wide) {
        b.x += floats.between(-1, 1);
        if (tick % 2 == 0) hail::set_velocity(b, {floats.between(-4, 4), floats.between(-4, 4)});
      }
      (*wide.begin()).vy = tick % 5 == 0 ? INFINITY : 1e20F;
      wide.loop()[std::size_t(tick) + 1].vx = NAN;
      const auto dt = tick % 7 == 0 ? 3.5F : 1.0F;
      auto plain = wide;
      hail::move_all_among(wide, map, static_cast<at_wall>(tick % 3), dt);
      for (auto b : plain) hail::move_among(b, map, static_cast<at_wall>(tick % 3), dt);
      REQUIRE(hail::hash(wide) == hail::hash(plain));
    }
  };
  test::on_every_path([&] {
    hail::pool<Ball, 300> balls;
    hail::pool<Block, 300> blocks;
    while (balls.size() < 299) {
      const int most = balls.size() % 8 == 0 ? 14 : 3;
      balls.spawn({floats.between(-60, 70), floats.between(-45, 45), floats.between(0, most)});
      blocks.spawn(
          {floats.between(-60, 70), floats.between(-45, 45), floats.between(0, most), floats.between(0, 3)});
    }
    check(balls);
    check(blocks);
  });
}

struct Vector3 {
  float x, y, z;
};

/// Its place and velocity have no wide form.
template <template <class> class F>
struct Drone {
  F<Vector3> place{}, pace{};
  F<float> radius = 2;

  static constexpr auto& hail_position(auto& d) { return d.place; }
  static constexpr auto& hail_velocity(auto& d) { return d.pace; }
};

TEST_CASE("bodies with no wide form are moved one by one") {
  hail::pool<Drone, 32> drones;
  while (drones.size() < 32) drones.spawn({{20, 8, 5}, {30, 0, 0}});
  hail::move_all_among(drones, hail::tile_map{9, 9, 16.0F, [](int column, int) { return column == 2; }},
                       at_wall::stop);
  for (auto d : drones) CHECK((close_to(d.place.x, 30) && d.place.z == 5 && d.pace.x == 0));
}

TEST_CASE("a whole pool among slopes does what a plain loop does") {
  test::maker<float> floats;
  std::vector<hail::polygon<float>> slopes(4);
  floats.spread = 40;
  for (auto& slope : slopes) floats.make(slope);
  test::on_every_path([&] {
    hail::pool<Ball, 300> wide;
    for (const float wild : {NAN, INFINITY}) wide.spawn({.x = 900, .vx = wild});
    while (wide.size() < 150)
      wide.spawn({floats.place(), floats.place(), floats.between(0, 3), floats.between(-6, 6),
                  floats.between(-6, 6)});
    auto plain = wide;
    int hits = 0;
    hail::move_all_among(wide, slopes, at_wall::slide, 1, [&](auto, auto) { ++hits; });
    CHECK(hits > 10);
    plain.each([&](auto b) { hits -= hail::move_among(b, slopes, at_wall::slide).hit; });
    CHECK((hits == 0 && hail::hash(wide) == hail::hash(plain)));
  });
}

}  // namespace
