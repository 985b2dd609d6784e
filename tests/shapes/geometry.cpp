// Checks every pairing of shapes against the referee.
#include <hailshot/replay/hash.hpp>
#include <random>

#include "shapes/referee.hpp"
#include "support/misuse.hpp"

namespace {

using hail::fixed;
using test::at;
using test::close_to;
using test::exact;
using test::outline;

struct outcome {
  bool overlapping, hit;
  double time, depth;
  test::point where, normal;
};

struct tally {
  int at_start = 0, on_the_way = 0;
};

void judge(const outline& a, const outline& b, const outcome& found, double tolerance, tally& seen) {
  const double at_start = gap(a, b, 0);
  CHECK((found.overlapping ? at_start < tolerance : at_start > -tolerance));
  if (!found.hit) {
    CHECK_FALSE(found.overlapping);
    CHECK(least_gap(a, b, 1) > -tolerance);
    return;
  }
  CHECK(std::hypot(found.normal.x, found.normal.y) == doctest::Approx(1).epsilon(1e-3));
  // A fixed-point result beyond the range is cut down to it.
  if (std::max(std::abs(found.where.x), std::abs(found.where.y)) < 32767) {
    for (const outline* shape : {&a, &b}) CHECK(gap(outline{{found.where}}, *shape, found.time) < tolerance);
  }
  // The depth is the least that parts them, and it does so along the normal.
  CHECK(std::abs(found.depth + gap(a, b, found.time)) < tolerance);
  CHECK(found.depth + gap_along(found.normal, a, b, found.time) > -tolerance);
  if (found.overlapping) {
    CHECK(found.time == 0);
    ++seen.at_start;
  } else {
    CHECK(found.depth < tolerance);
    CHECK(least_gap(a, b, found.time) > -tolerance);
    ++seen.on_the_way;
  }
}

template <class A, class B>
void check_pairing() {
  test::maker<typename A::number_type> shapes;
  tally seen;
  for (int round = 0; round < 300; ++round) {
    INFO(doctest::toString<A>(), " at ", doctest::toString<B>(), " in round ", round);
    shapes.scale = round % 2 == 0 ? 1 : 700;
    shapes.spread = round % 3 == 0 ? 5 : 20;
    const auto a = shapes.template next<A>();
    const auto b = shapes.template next<B>();
    const auto found = sweep(a, b);
    judge(test::outline_of(a), test::outline_of(b),
          {overlaps(a.shape, b.shape), found.hit, exact(found.time), exact(found.depth),
           at(found.point.x, found.point.y), at(found.normal.x, found.normal.y)},
          0.003 * shapes.scale, seen);
  }
  CHECK(seen.at_start > 30);
  CHECK(seen.on_the_way > 8);
}

template <class... Shapes>
void check_pairings() {
  const auto with_each = []<class A>(const A& /*first*/) { (check_pairing<A, Shapes>(), ...); };
  (with_each(Shapes{}), ...);
}

TEST_CASE_TEMPLATE("overlaps, sweeps and depths agree with separating axes, in every pairing", T, float,
                   fixed) {
  check_pairings<hail::circle<T>, hail::box<T>, hail::capsule<T>, hail::oriented_box<T>, hail::polygon<T>>();
}

TEST_CASE_TEMPLATE("thin things cross, and things on one spot get a normal", T, float, fixed) {
  CHECK(overlaps(hail::capsule<T>{-5, 0, 5, 0, 0}, hail::capsule<T>{0, -5, 1, 5, 0}));
  CHECK(sweep(hail::moving{hail::circle<T>{0, 0, 0}, 10, 1}, hail::box<T>{5, -5, 5, 5}));
  CHECK(sweep(hail::circle<T>{1, 1, 1}, hail::circle<T>{1, 1, 1}).normal == hail::vec2<T>{1, 0});
}

TEST_CASE("the roots of fixed-point sweeps are exact, rounded down") {
  using hail::detail::fine;
  std::mt19937 random{3};
  for (int round = 0; round < 2000; ++round) {
    // Squares, and their neighbours, are where an estimate could round to the wrong side.
    const auto base = static_cast<std::int64_t>(random() >> 16);
    const std::int64_t steps = round % 2 == 0 ? base * base + round % 3 : static_cast<std::int64_t>(random());
    const std::int64_t found = root(fine::from_raw(steps)).raw;
    CHECK((found * found <= steps << 30 && (found + 1) * (found + 1) > steps << 30));
  }
}

TEST_CASE("whole numbers make shapes in floats, unless one beside them is in fixed point") {
  static_assert(std::is_same_v<decltype(hail::circle{1, 2, 3}), hail::circle<float>>);
  static_assert(std::is_same_v<decltype(hail::circle{1, 2, fixed{3}}), hail::circle<fixed>>);
  static_assert(std::is_same_v<decltype(hail::box_around(1, 2, fixed{3}, 4)), hail::box<fixed>>);
  CHECK(overlaps(hail::circle{1, 2, 3}, hail::box{3, 0, 9, 9}));
  CHECK_FALSE(overlaps(hail::capsule{0, 0, 9, 0, 1}, hail::box_around(5, 4, 1, 3)));
}

TEST_CASE("an empty box, or a NaN in any field, hits nothing") {
  const hail::box<float> everything{-99, -99, 99, 99};
  const auto hits_nothing = [&](auto shape) {
    const hail::moving mover{shape, 50, 50};
    return !sweep(mover, everything) && !sweep(mover, hail::circle{0.0F, 0, 99}) &&
           !sweep(hail::capsule{0.0F, 0, 1, 1, 99}, mover) && !overlaps(shape, everything) &&
           !overlaps(shape, hail::circle{0.0F, 0, 99}) && !overlaps(shape, hail::capsule{0.0F, 0, 1, 1, 99});
  };
  CHECK(hits_nothing(hail::box<float>{2, 0, 1, 5}));
  for (std::size_t field = 0; field < 5; ++field) {
    float v[5] = {0, 0, 1, 1, 1};
    v[field] = NAN;
    CHECK(hits_nothing(hail::capsule{v[0], v[1], v[2], v[3], v[4]}));
    CHECK(hits_nothing(hail::box{v[0], v[1], v[2], v[3]}) == (field < 4));
    CHECK(hits_nothing(hail::circle{v[0], v[1], v[2]}) == (field < 3));
  }
}

TEST_CASE_TEMPLATE("a polygon must be convex", T, float, fixed) {
  using corners = std::vector<hail::vec2<T>>;
  const auto is_refused = [](const char* cause, const corners& outline) {
    return test::reports(
        cause, [&] { CHECK_FALSE(overlaps(hail::polygon<T>(outline), hail::circle<T>{0, 0, 99})); });
  };
  CHECK(is_refused("convex", {{0, 0}, {9, 0}, {3, 3}, {0, 9}}));
  CHECK(is_refused("convex", {{0, 0}, {9, 9}, {9, 0}, {0, 9}}));
  CHECK(is_refused("convex", {{0, -10}, {6, 8}, {-10, -3}, {10, -3}, {-6, 8}}));
  CHECK(is_refused("convex", {{0, 0}, {1, 1}, {2, 2}}));
  CHECK(is_refused("convex", {{0, 0}, {9, 0}, {0, 9}, {0, 0}, {9, 0}, {0, 9}}));
  CHECK(is_refused("three to eight", {{0, 0}, {9, 0}}));
  CHECK(is_refused("three to eight", corners(9)));

  constexpr hail::polygon<T> with_a_straight_corner{{0, 0}, {5, 0}, {9, 0}, {0, 9}};
  CHECK(close_to(sweep(hail::circle<T>{5, 0, 1}, with_a_straight_corner).normal, 0, -1));
  CHECK(hail::hash(with_a_straight_corner) != hail::hash(with_a_straight_corner.at(1, 0)));
}

TEST_CASE("turned boxes and polygons that are not finite hit nothing") {
  const hail::polygon dart{{9, 0}, {-5, 5}, {-5, -5}};
  const auto hits = [&](const auto& shape) {
    const hail::moving mover{shape, 50, 50};
    return sweep(mover, dart) || sweep(mover, hail::circle{0, 0, 99}) ||
           sweep(hail::oriented_box{0, 0, 99, 99}, mover);
  };
  CHECK(hits(dart));
  for (const float wild : {NAN, INFINITY, -INFINITY}) {
    CHECK_FALSE(hits(dart.at(wild, 0)));
    CHECK_FALSE(hits(hail::polygon{{9, 0}, {-5, wild}, {-5, -5}}));
    CHECK_FALSE(hits(hail::oriented_box{0, wild, 5, 5, hail::degrees(30)}));
  }
  CHECK_FALSE(hits(hail::oriented_box{0, 0, NAN, 5}));
  CHECK_FALSE(hits(hail::polygon<float>(dart.corners(), NAN)));
}

TEST_CASE_TEMPLATE("a rect goes where a box goes", T, float, fixed) {
  const hail::rect view{10, 0, 20, 20};
  CHECK((overlaps(view, hail::circle<T>{31, 5, 2}) && !overlaps(hail::circle<T>{33, 5, 2}, view)));
  CHECK(sweep(hail::moving{hail::circle<T>{0, 5, 2}, 16, 0}, view).time == T{0.5F});
}

}  // namespace
