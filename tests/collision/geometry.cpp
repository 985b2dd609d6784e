// Checks every pairing of shapes against distances between polygons, in doubles.
#include <algorithm>
#include <array>
#include <bit>
#include <complex>
#include <random>

#include "collision/bodies.hpp"

namespace {

using hail::fixed;
using test::exact;
using point = std::complex<double>;

/// A point, a line or a rectangle, and a radius.
struct outline {
  std::vector<point> corners;
  double radius = 0;
  point velocity{};
};

template <class T>
point at(T x, T y) {
  return {exact(x), exact(y)};
}
template <class T>
outline outline_of(const hail::circle<T>& c) {
  return {{at(c.x, c.y)}, exact(c.radius)};
}
template <class T>
outline outline_of(const hail::box<T>& b) {
  return {{at(b.left, b.top), at(b.right, b.top), at(b.right, b.bottom), at(b.left, b.bottom)}};
}
template <class T>
outline outline_of(const hail::capsule<T>& c) {
  return {{at(c.x0, c.y0), at(c.x1, c.y1)}, exact(c.radius)};
}
template <class Shape>
outline outline_of(const hail::moving<Shape>& m) {
  outline result = outline_of(m.shape);
  result.velocity = at(m.vx, m.vy);
  return result;
}

/// How far `a` lies beyond `b` in a direction.
double gap_along(point direction, const outline& a, const outline& b, double time) {
  double least = 1e300;
  const point shift = (a.velocity - b.velocity) * time;
  for (const point p : a.corners) {
    for (const point q : b.corners) least = std::min(least, ((p - q + shift) * std::conj(direction)).real());
  }
  return least / std::abs(direction) - a.radius - b.radius;
}

/// The distance between the shapes, or minus the depth of their overlap: the best of all separating axes.
double gap(const outline& a, const outline& b, double time) {
  double best = -1e300;
  const auto consider = [&](point direction) {
    if (direction != point{})
      best = std::max({best, gap_along(direction, a, b, time), gap_along(-direction, a, b, time)});
  };
  for (const point p : a.corners) {
    for (const point q : b.corners) consider(p - q + (a.velocity - b.velocity) * time);
  }
  for (const outline* shape : {&a, &b})
    consider((shape->corners.front() - shape->corners.back()) * point{0, 1});
  consider({1, 0});
  consider({0, 1});
  return best;
}

/// The gap is convex in time.
double least_gap(const outline& a, const outline& b, double until) {
  double from = 0;
  for (int step = 0; step < 20; ++step) {
    const double middle = (from + until) / 2;
    (gap(a, b, middle) < gap(a, b, middle + 1e-9) ? until : from) = middle;
  }
  return gap(a, b, from);
}

template <class T>
struct maker {
  std::mt19937 random{5};
  double scale = 1;

  /// A third of the values are round ones, which gives parallel, touching and zero-sized shapes.
  T between(int low, int high) {
    const double value = low + (high - low) * static_cast<double>(random()) / 0x1p32;
    return T(scale * (random() % 3 == 0 ? std::round(value / 5) * 5 : value));
  }
  void make(hail::circle<T>& c) { c = {between(-20, 20), between(-20, 20), between(0, 10)}; }
  void make(hail::box<T>& b) {
    b = hail::box_around(between(-20, 20), between(-20, 20), between(0, 10), between(0, 10));
  }
  void make(hail::capsule<T>& c) {
    c = {between(-20, 20), between(-20, 20), between(-20, 20), between(-20, 20), between(0, 5)};
  }
  template <class Shape>
  hail::moving<Shape> next() {
    hail::moving<Shape> made{{}, between(-40, 40), between(-40, 40)};
    make(made.shape);
    return made;
  }
};

struct outcome {
  bool overlapping, hit;
  double time;
  point where, normal;
};

/// Gives whether the shapes met on the way.
bool agrees(const outline& a, const outline& b, const outcome& found, double tolerance) {
  const double at_start = gap(a, b, 0);
  CHECK((found.overlapping ? at_start < tolerance : at_start > -tolerance));
  if (!found.hit) {
    CHECK(least_gap(a, b, 1) > -tolerance);
    return false;
  }
  CHECK(std::abs(found.normal) == doctest::Approx(1).epsilon(1e-3));
  if (found.overlapping) {
    CHECK(found.time == 0);
    return false;
  }
  CHECK(std::abs(gap(a, b, found.time)) < tolerance);
  CHECK(least_gap(a, b, found.time) > -tolerance);
  CHECK(gap_along(found.normal, a, b, found.time) > -tolerance);
  for (const outline* shape : {&a, &b}) CHECK(gap(outline{{found.where}}, *shape, found.time) < tolerance);
  return true;
}

template <class A, class B>
void check_pairing() {
  maker<typename A::number_type> shapes;
  int met = 0;
  for (int round = 0; round < 150; ++round) {
    CAPTURE(round);
    shapes.scale = round % 2 == 0 ? 1 : 700;
    const auto a = shapes.template next<A>();
    const auto b = shapes.template next<B>();
    const auto found = sweep(a, b);
    const outcome result{overlaps(a.shape, b.shape), found.hit, exact(found.time),
                         at(found.point.x, found.point.y), at(found.normal.x, found.normal.y)};
    // A fixed-point contact beyond the range is cut down to it.
    if (std::max(std::abs(result.where.real()), std::abs(result.where.imag())) > 32767) continue;
    met += agrees(outline_of(a), outline_of(b), result, 0.003 * shapes.scale);
  }
  CHECK(met > 8);
}

/// Moves `b` from a hit toward a miss until it only just hits, and asks the cheap test there.
template <class A, class B>
int check_grazes(const A& a, const B& b, const auto& moved) {
  const auto hits = [&](double by) {
    if constexpr (hail::detail::is_still<A>) return overlaps(a, moved(b, by));
    return static_cast<bool>(sweep(a, moved(b, by)));
  };
  if (!hits(0)) return 0;
  double inside = 0, outside = 30000;
  for (int step = 0; step < 45; ++step) {
    const double middle = (inside + outside) / 2;
    (hits(middle) ? inside : outside) = middle;
  }
  CHECK(hail::detail::may_hit(a, moved(b, inside)));
  return 1;
}

template <class A, class B, class T = typename A::number_type>
void check_cheap_test() {
  maker<T> shapes;
  const auto moved = []<class Shape>(Shape shape, double by) {
    auto fields = std::bit_cast<std::array<T, sizeof shape / sizeof(T)>>(shape);
    fields[0] = T(exact(fields[0]) + by);
    if constexpr (!std::is_same_v<B, hail::circle<T>>) fields[2] = T(exact(fields[2]) + by);
    return std::bit_cast<Shape>(fields);
  };
  int grazes = 0;
  for (int round = 0; round < 90; ++round) {
    CAPTURE(round);
    shapes.scale = round % 3 == 0 ? 1 : round % 3 == 1 ? 300 : 0.001;
    const auto a = shapes.template next<A>();
    const auto b = shapes.template next<B>();
    grazes += check_grazes(a, b, moved) + check_grazes(a.shape, b.shape, moved);
  }
  CHECK(grazes > 8);
}

template <class A, class T = typename A::number_type>
void check_pairings() {
  check_cheap_test<A, hail::circle<T>>();
  check_cheap_test<A, hail::box<T>>();
  check_cheap_test<A, hail::capsule<T>>();
  check_pairing<A, hail::circle<T>>();
  check_pairing<A, hail::box<T>>();
  check_pairing<A, hail::capsule<T>>();
}

TEST_CASE_TEMPLATE("overlaps and sweeps agree with separating axes, in every pairing", T, float, fixed) {
  check_pairings<hail::circle<T>>();
  check_pairings<hail::box<T>>();
  check_pairings<hail::capsule<T>>();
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

}  // namespace
