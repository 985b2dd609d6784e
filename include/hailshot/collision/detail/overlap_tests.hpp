// The overlap test for each pairing. Circles and boxes have closed forms, and the rest use the general
// routine.
#pragma once

#include <cstdint>

#include "hailshot/collision/detail/convex.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// The shapes that only the general routine knows.
template <class Shape>
concept is_general = is_oriented_box<Shape> || is_polygon<Shape>;

/// Each pairing is written once, with the shape of higher rank first.
template <class Shape>
inline constexpr int rank_of_shape = is_circle<Shape>    ? 0
                                     : is_box<Shape>     ? 1
                                     : is_capsule<Shape> ? 3
                                                         : 2;

/// The pairings of float shapes whose test also takes wide ones.
template <class A, class B>
concept has_wide_overlap = floating<number_of<A>> && !is_polygon<A> && !is_polygon<B> &&
                           (is_circle<A> || is_circle<B> || (std::is_same_v<A, B> && !is_capsule<A>));

template <floating T>
HAILSHOT_WIDE_INLINE constexpr auto intersect(const circle<T>& a, const circle<T>& b) {
  const T dx = a.x - b.x, dy = a.y - b.y, reach = a.radius + b.radius;
  return dx * dx + dy * dy < reach * absolute(reach);
}

constexpr bool intersect(const circle<fixed>& a, const circle<fixed>& b) {
  // A gap cut down to the reach still misses, and then no square overflows.
  const auto reach = static_cast<std::uint32_t>(greater(std::int64_t{a.radius.raw} + b.radius.raw, 0));
  const std::uint32_t dx = steps_between(a.x, b.x);
  const std::uint32_t dy = lesser(steps_between(a.y, b.y), reach);
  return std::uint64_t{dx} * dx < std::uint64_t{reach} * reach - std::uint64_t{dy} * dy;
}

template <class T>
HAILSHOT_WIDE_INLINE constexpr auto intersect(const box<T>& a, const box<T>& b) {
  return all(exists(a), exists(b), a.left < b.right, b.left < a.right, a.top < b.bottom, b.top < a.bottom);
}

template <class T>
HAILSHOT_WIDE_INLINE constexpr auto intersect(const box<T>& a, const circle<T>& b) {
  circle<T> nearest{clamp(b.x, a.left, a.right), clamp(b.y, a.top, a.bottom), {}};
  const auto inside = all(a.left < b.x, b.x < a.right, a.top < b.y, b.y < a.bottom, b.radius == b.radius);
  return all(exists(a), any(inside, intersect(nearest, b)));
}

constexpr bool intersect(const is_general auto& a, const auto& b) {
  return meet(bounds_of(a), bounds_of(b)) && convex_difference(b, a).holds_origin();
}

template <class T>
HAILSHOT_FLATTEN HAILSHOT_WIDE_INLINE constexpr auto intersect(const oriented_box<T>& a, const circle<T>& b) {
  auto centre = seen_along(to_real(b.x, b.y) - to_real(a.x, a.y), ahead_of(a));
  auto outside = vec2{absolute(centre.x), absolute(centre.y)} - half_size_of(a);
  const auto inside = all(outside.x < 0, outside.y < 0);
  return all(any(inside, is_shorter(vec2{positive_part(outside.x), positive_part(outside.y)},
                                    to_real(size_of(b.radius)))),
             meet(bounds_of(a), bounds_of(b)));
}

/// The centre is inside every side, or near one that it is outside.
template <class T>
HAILSHOT_FLATTEN constexpr bool intersect(const polygon<T>& a, const circle<T>& b) {
  if (!meet(bounds_of(a), bounds_of(b))) return false;
  const auto centre = to_real(b.x, b.y);
  const real<T> reach = reach_of(a.radius(), b.radius);
  bool inside = true;
  auto start = to_real(a.corners().back().x, a.corners().back().y) - centre;
  for (const vec2<T> corner : a.corners()) {
    const auto end = to_real(corner.x, corner.y) - centre, edge = end - start;
    const auto along = std::is_same_v<T, float> ? edge : rescaled(edge);
    if (!(cross(start, along) > 0)) {
      if (is_shorter(start + edge * fraction(-dot(start, along), dot(edge, along)), reach)) return true;
      inside = inside && edge == vec2<real<T>>{};
    }
    start = end;
  }
  return inside && a.low() != a.high();
}

/// The separating-axis test, on the two axes of each box.
template <class T>
HAILSHOT_FLATTEN HAILSHOT_WIDE_INLINE constexpr auto intersect(const oriented_box<T>& a,
                                                               const oriented_box<T>& b) {
  using point = vec2<real<T>>;
  point apart = to_real(b.x, b.y) - to_real(a.x, a.y), turn = seen_along(ahead_of(b), ahead_of(a));
  const real<T> cosine = absolute(turn.x), sine = absolute(turn.y);
  const auto reaches = [&](const oriented_box<T>& one, const oriented_box<T>& other) HAILSHOT_WIDE_LAMBDA {
    point gap = seen_along(apart, ahead_of(one)), own = half_size_of(one), half = half_size_of(other);
    return all(absolute(gap.x) < own.x + half.x * cosine + half.y * sine,
               absolute(gap.y) < own.y + half.x * sine + half.y * cosine);
  };
  return all(reaches(a, b), reaches(b, a), meet(bounds_of(a), bounds_of(b)));
}

template <class T>
HAILSHOT_WIDE_INLINE constexpr auto intersect(const capsule<T>& a, const circle<T>& b) {
  truth_for<T> close = meet(bounds_of(a), bounds_of(b));
  if (!hail::any(close)) return close;
  factored_vector<real<T>> axis(axis_of(a));
  auto centre = to_real(b.x, b.y) - to_real(a.x0, a.y0);
  const auto along = dot(centre, axis.slope);
  const auto beside =
      along > 0 && along < axis.scale * axis.slope_squared &&
      absolute(cross(centre, axis.slope)) < reach_of(a.radius, b.radius) * root(axis.slope_squared);
  return close && (beside || intersect(first_end(a), b) || intersect(second_end(a), b));
}

template <class Shape>
constexpr bool is_rounded(const Shape& shape) {
  if constexpr (is_circle<Shape> || is_capsule<Shape>) {
    return shape.radius > 0;
  } else if constexpr (is_polygon<Shape>) {
    return shape.radius() > 0;
  } else {
    return false;
  }
}

/// A capsule is what its first end sweeps over. Without a radius it is a ray, and grazes as one does, except
/// that a bare point of any kind only touches it.
template <class T, class B>
  requires(!is_circle<B>)
constexpr bool intersect(const capsule<T>& a, const B& b) {
  const box<T> area = bounds_of(b);
  if (!meet(bounds_of(a), area)) return false;
  const ray<real<T>> path{axis_of(a), !is_rounded(a) && !is_rounded(b)};
  if (path.grazes && area.left == area.right && area.top == area.bottom) return false;
  if constexpr (!is_box<B>) {
    if (path.grazes) {
      const auto offsets = convex_difference(first_end(a), b);
      return offsets.holds_origin() || offsets.cast(path).hit;
    }
  }
  if constexpr (is_general<B>) {
    return convex_difference(a, b).holds_origin();
  } else {
    return intersect(b, first_end(a)) || intersect(b, second_end(a)) || enter(first_end(a), b, path).hit;
  }
}

}  // namespace hail::detail
