// Seeded scenes, in which every search must give what testing all pairs gives, in the same order.
#include <algorithm>
#include <limits>
#include <memory>
#include <random>
#include <utility>

#include "collision/bodies.hpp"
#include "support/paths.hpp"

namespace {

using hail::fixed;
using test::ids;

constexpr std::size_t capacity = 700;
hail::grid<capacity> grid;

enum class scene {
  even,
  dense,
  giants,
  all_sizes,
  one_point,
  camps,
  line,
  big_shots,
  lattice,
  wild,
  vast,
  count
};

struct dice {
  std::mt19937 random;
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(random() >> 8) * 0x1p-24F;
  }
  bool one_in(unsigned n) { return random() % n == 0; }
};

template <class T, class Pool>
void fill(Pool& pool, scene kind, std::size_t count, bool are_shots, dice& roll) {
  for (std::size_t i = 0; i < count; ++i) {
    const float side = kind == scene::dense ? 60 : 400;
    float v[5] = {roll.between(-side, side), roll.between(-side, side),
                  are_shots ? roll.between(1, 4) : roll.between(4, 14), roll.between(-30, 30),
                  roll.between(-30, 30)};
    auto& [x, y, radius, vx, vy] = v;
    if (kind == scene::giants && roll.one_in(30)) radius = roll.one_in(2) ? roll.between(100, 600) : 30000;
    if (kind == scene::all_sizes) radius = std::exp2(roll.between(-6, 8));
    if (kind == scene::big_shots && are_shots && roll.one_in(5)) radius = roll.between(20, 400);
    if (kind == scene::one_point) x = y = 5;
    if (kind == scene::line) y = 0;
    if (kind == scene::lattice) {
      for (float& each : v) each = 8 * std::round(each / 8);
    }
    if (kind == scene::camps) {
      x = x / 8 + static_cast<float>(i % 7) * (std::is_same_v<T, float> ? 1e6F : 5000);
      y /= 8;
    }
    if (kind == scene::vast) {
      // In fixed point, shapes and paths reach beyond both ends of the range.
      for (float& each : v) each *= roll.one_in(4) ? 1000.0F : 82.0F;
    }
    if (kind == scene::wild && roll.one_in(3)) {
      const float wild[] = {NAN, INFINITY, -INFINITY, 1e30F, -1e30F, 3e38F, 0, -3, 1e-40F};
      const float chosen = wild[roll.random() % std::size(wild)];
      v[roll.random() % 5] = chosen;
    }
    pool.spawn({T{x}, T{y}, T{radius}, T{vx}, T{vy}, static_cast<int>(i)});
  }
  // An order-keeping pool is left with gaps.
  if (count > 3) pool.kill(pool.handle_of(*pool.begin()));
}

struct as_circle {
  auto operator()(const auto& body) const { return hail::shape_of(body); }
};
struct as_box {
  auto operator()(const auto& body) const {
    return hail::box_around(body.x, body.y, body.radius, body.radius / 2);
  }
};
struct as_capsule {
  auto operator()(const auto& body) const {
    return hail::capsule{body.x, body.y, body.x + body.vy, body.y + body.vx, body.radius};
  }
};

using pairs = std::vector<std::pair<int, int>>;

/// A copy of a pool's shapes, in loop order.
template <class Shape>
struct listed {
  int id;
  hail::moving<Shape> path;
};

template <class Pool, class Project>
auto list_of(const Pool& pool, Project project) {
  std::vector<listed<decltype(project(*pool.begin()))>> all;
  for (const auto body : pool) all.push_back({body.id, {project(body), body.vx, body.vy}});
  return all;
}

ids by_measure(std::vector<std::pair<double, int>> measured) {
  std::stable_sort(measured.begin(), measured.end(), [](auto a, auto b) { return a.first < b.first; });
  ids order;
  for (const auto& each : measured) order.push_back(each.second);
  return order;
}

template <class Shape, class Other>
ids overlapping(const Shape& shape, const std::vector<listed<Other>>& all, std::size_t from = 0) {
  ids found;
  for (std::size_t i = from; i < all.size(); ++i) {
    if (overlaps(shape, all[i].path.shape)) found.push_back(all[i].id);
  }
  return found;
}

template <class Shape, class Other>
ids met_by(const Shape& mover, const std::vector<listed<Other>>& all, bool they_move) {
  std::vector<std::pair<double, int>> found;
  for (const auto& other : all) {
    const auto at = sweep(mover, they_move ? other.path : hail::moving<Other>{other.path.shape});
    if (at) found.emplace_back(test::exact(at.time), other.id);
  }
  return by_measure(found);
}

template <class T>
bool same_bits(const hail::contact<T>& a, const hail::contact<T>& b) {
  const auto same = [](T x, T y) {
    return std::bit_cast<int>(x) == std::bit_cast<int>(y) || (x != x && y != y);
  };
  return a.hit == b.hit && same(a.time, b.time) && same(a.point.x, b.point.x) && same(a.point.y, b.point.y) &&
         same(a.normal.x, b.normal.x) && same(a.normal.y, b.normal.y) && same(a.depth, b.depth);
}

void append(pairs& to, int first, const ids& seconds) {
  for (const int second : seconds) to.emplace_back(first, second);
}

template <class T, class ShotPool, class TargetPool, class ShotShape, class TargetShape>
struct world {
  ShotPool shot_pool;
  TargetPool target_pool;

  auto shots() { return hail::shaped(shot_pool, ShotShape{}); }
  auto targets() { return hail::shaped(target_pool, TargetShape{}); }

  /// Gives the number of hits.
  std::size_t check_many() {
    const auto shot_list = list_of(shot_pool, ShotShape{});
    const auto target_list = list_of(target_pool, TargetShape{});
    pairs crossed, swept, within, found;
    for (const auto& shot : shot_list) {
      append(crossed, shot.id, overlapping(shot.path.shape, target_list));
      append(swept, shot.id, met_by(shot.path, target_list, true));
    }
    for (std::size_t i = 0; i < target_list.size(); ++i)
      append(within, target_list[i].id, overlapping(target_list[i].path.shape, target_list, i + 1));

    // Now and then a callback takes the grid for something else.
    const auto note = [&](auto a, auto b, auto... /*contact*/) {
      found.emplace_back(a.id, b.id);
      if (found.size() % 997 == 5) static_cast<void>(grid.build(shots()));
    };
    test::on_every_path([&] {
      grid.collide(shots(), targets(), note);
      CHECK(std::exchange(found, {}) == crossed);
      grid.sweep(shots(), targets(), [&](auto shot, auto target, auto at) {
        if (!same_bits(at, sweep(hail::moving{ShotShape{}(shot), shot.vx, shot.vy},
                                 hail::moving{TargetShape{}(target), target.vx, target.vy})))
          FAIL("a contact is not that of hail::sweep");
        note(shot, target);
      });
      CHECK(std::exchange(found, {}) == swept);
      grid.pairs(targets(), note);
      CHECK(std::exchange(found, {}) == within);
    });
    return crossed.size();
  }

  void check_queries() {
    const auto target_list = list_of(target_pool, TargetShape{});
    auto asked = list_of(shot_pool, ShotShape{});
    asked.resize(std::min<std::size_t>(asked.size(), 12));
    ids found;
    const auto note = [&](auto target, auto... /*contact*/) { found.push_back(target.id); };
    const auto built = grid.build(targets());
    for (auto& [id, path] : asked) {
      path.vx *= T(1 + id);
      const ids covered = overlapping(path.shape, target_list);
      const ids crossed = met_by(path, target_list, false);
      const ids met = met_by(path, target_list, true);
      test::on_every_path([&, mover = path] {
        built.query(mover.shape, note);
        CHECK(std::exchange(found, {}) == covered);
        hail::collide(mover.shape, targets(), note);
        CHECK(std::exchange(found, {}) == covered);
        built.cast(mover, [&](auto target, auto at) {
          const auto expected = sweep(mover, TargetShape{}(target));
          CHECK(same_bits(at, expected));
          note(target);
        });
        CHECK(std::exchange(found, {}) == crossed);
        hail::sweep(mover, targets(), note);
        CHECK(std::exchange(found, {}) == met);
      });
    }
  }

  void check_nearest(dice& roll) {
    const auto built = grid.build(target_pool);
    const auto wanted = [](auto target) { return target.id % 3 != 0; };
    for (const std::size_t k : {1U, 1U, 2U, 5U, 70U, 200U}) {
      const hail::vec2<T> from{T{roll.between(-500, 500)}, T{roll.between(-500, 500)}};
      const T range = roll.one_in(2) ? T{roll.between(0, 200)} : T{30000};
      std::vector<std::pair<double, int>> measured;
      for (const auto target : std::as_const(target_pool)) {
        const double gap = std::hypot(test::exact(target.x) - test::exact(from.x),
                                      test::exact(target.y) - test::exact(from.y));
        if (wanted(target) && gap < test::exact(range) && target.radius == target.radius)
          measured.emplace_back(gap, target.id);
      }
      std::sort(measured.begin(), measured.end());
      test::on_every_path([&] {
        std::vector<typename TargetPool::handle_type> found(k);
        REQUIRE(built.nearest(found, from, range, wanted) == std::min(k, measured.size()));
        CHECK(built.nearest(from, range, wanted) == found[0]);
        for (std::size_t i = 0; i < std::min(k, measured.size()); ++i) {
          const auto match = std::find_if(measured.begin(), measured.end(),
                                          [&](auto m) { return m.second == target_pool.get(found[i])->id; });
          REQUIRE(match != measured.end());
          CHECK(match->first == doctest::Approx(measured[i].first).epsilon(1e-6));
          CHECK(std::count(found.begin(), found.end(), found[i]) == 1);
        }
      });
    }
  }
};

template <class T, class... Rest>
void check_scenes(unsigned rounds) {
  std::size_t hits = 0;
  for (unsigned seed = 0; seed < rounds * static_cast<unsigned>(scene::count); ++seed) {
    CAPTURE(seed);
    dice roll{std::mt19937{seed}};
    const auto kind = static_cast<scene>(seed % static_cast<unsigned>(scene::count));
    const auto size = [&] {
      return roll.random() % (roll.one_in(8) ? 4 : roll.one_in(3) ? 80 : capacity + 1);
    };
    const auto made = std::make_unique<world<T, Rest...>>();
    fill<T>(made->shot_pool, kind, (size() + 2) / 3, true, roll);
    fill<T>(made->target_pool, kind, size(), false, roll);
    hits += made->check_many();
    made->check_queries();
    made->check_nearest(roll);
  }
  CHECK(hits > 100);
}

constexpr unsigned rounds = HAILSHOT_WIDE_CALLBACKS ? 4 : 1;

TEST_CASE("circles in floats") {
  using pool = test::bodies<float, capacity>;
  check_scenes<float, pool, pool, as_circle, as_circle>(2 * rounds);
}

TEST_CASE("boxes against circles in fixed point, in order-keeping pools") {
  using shots = hail::slot_pool<test::in<fixed>::Body, capacity>;
  using targets = hail::ordered_pool<test::in<fixed>::Body, capacity, hail::hybrid<3>>;
  check_scenes<fixed, shots, targets, as_box, as_circle>(rounds);
}

TEST_CASE("a wide shot hits each target once, even if its rows of cells share buckets") {
  const auto made = std::make_unique<
      world<float, test::bodies<float, capacity>, test::bodies<float, capacity>, as_circle, as_circle>>();
  for (unsigned seed = 0; seed < 6 * rounds; ++seed) {
    CAPTURE(seed);
    dice roll{std::mt19937{seed}};
    made->shot_pool.clear();
    made->target_pool.clear();
    for (int id = 0; id < 70; ++id)
      made->target_pool.spawn({roll.between(0, 900), roll.between(0, 900), 8, 0, 0, id});
    for (int id = 0; id < 110; ++id)
      made->shot_pool.spawn(
          {roll.between(0, 900), roll.between(0, 900), id % 11 == 0 ? roll.between(90, 150) : 3, 0, 0, id});
    CHECK(made->check_many() > 0);
  }
}

TEST_CASE("turned boxes hit as in testing every pair, also among more giants than a word has bits") {
  constexpr std::size_t many = 2500;
  static hail::grid<many> large_grid;
  static test::bodies<float, many> shots, targets;
  const auto turned = [](auto b) {
    return hail::oriented_box<float>{b.x, b.y, b.radius, b.radius / 3, hail::degrees(b.id * 7)};
  };
  for (const scene kind : {scene::even, scene::wild, scene::big_shots}) {
    dice roll{std::mt19937{1}};
    shots.clear();
    targets.clear();
    fill<float>(shots, kind, 70, true, roll);
    fill<float>(targets, kind, kind == scene::even ? many : 300, false, roll);
    targets.each([](auto b) { b.radius *= b.id % 60 == 0 ? 12.0F : 1.0F; });
    const auto target_list = list_of(targets, turned);
    pairs expected, found;
    shots.each([&](auto s) { append(expected, s.id, overlapping(hail::shape_of(s), target_list)); });
    test::on_every_path([&] {
      large_grid.collide(shots, hail::shaped(targets, turned),
                         [&](auto s, auto t) { found.emplace_back(s.id, t.id); });
      CHECK(std::exchange(found, {}) == expected);
    });
  }
}

template <template <class> class F>
struct Pellet {
  F<float> x{}, y{};
  static constexpr float radius = 2;
};

TEST_CASE("a radius may be a static member") {
  hail::pool<Pellet, 64> pellets;
  pellets.spawn_many(40, [](std::size_t i) { return hail::value<Pellet>{3 * static_cast<float>(i), 0}; });
  test::on_every_path([&] {
    int hits = 0;
    grid.pairs(pellets, [&](auto /*a*/, auto /*b*/) { ++hits; });
    CHECK(hits == 39);
  });
}

TEST_CASE("in fixed point, the far end of the range is not near") {
  test::bodies<fixed> pool;
  pool.spawn({32000, 0, 1});
  const auto middle = pool.spawn({0, 0, 1});
  const auto built = grid.build(pool);
  std::vector<decltype(pool)::handle_type> found(2);
  CHECK(built.nearest({-32000, 0}) == middle);
  CHECK(built.nearest(found, {-32000, 0}) == 2);
  CHECK(found[0] == middle);
}

TEST_CASE("thin casts and the nearest few, in fixed point") {
  using pool = test::bodies<fixed, capacity>;
  for (unsigned seed = 0; seed < 6 * rounds; ++seed) {
    CAPTURE(seed);
    dice roll{std::mt19937{seed}};
    const auto kind = seed % 2 == 0 ? scene::even : scene::lattice;
    const auto made = std::make_unique<world<fixed, pool, pool, as_circle, as_circle>>();
    fill<fixed>(made->shot_pool, kind, 13, true, roll);
    fill<fixed>(made->target_pool, kind, seed % 3 == 0 ? 40 : 400, false, roll);
    made->check_queries();
    made->check_nearest(roll);
  }
}

TEST_CASE("capsules against boxes in floats, stored as structs") {
  using pool = hail::pool<test::in<float>::Body, capacity, hail::aos>;
  check_scenes<float, pool, pool, as_capsule, as_box>(rounds);
}

}  // namespace
