// Whether two shapes overlap.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/collision/entry.hpp"

namespace hail {
namespace detail {

HAILSHOT_ABSORBED constexpr bool intersect(const circle<float>& a, const circle<float>& b) {
  const float dx = a.x - b.x;
  const float dy = a.y - b.y;
  const float reach = a.radius + b.radius;
  return dx * dx + dy * dy < reach * absolute(reach);
}

HAILSHOT_ABSORBED constexpr bool intersect(const circle<fixed>& a, const circle<fixed>& b) {
  // A gap cut down to the reach still misses, and then no square overflows.
  const auto reach = static_cast<std::uint32_t>(greater(std::int64_t{a.radius.raw} + b.radius.raw, 0));
  const std::uint32_t dx = steps_between(a.x, b.x);
  const std::uint32_t dy = lesser(steps_between(a.y, b.y), reach);
  return std::uint64_t{dx} * dx < std::uint64_t{reach} * reach - std::uint64_t{dy} * dy;
}

template <class T>
HAILSHOT_ABSORBED constexpr bool intersect(const box<T>& a, const box<T>& b) {
  return all(exists(a), exists(b), a.left < b.right, b.left < a.right, a.top < b.bottom, b.top < a.bottom);
}

template <class T>
HAILSHOT_ABSORBED constexpr bool intersect(const box<T>& a, const circle<T>& b) {
  const circle<T> nearest{clamp(b.x, a.left, a.right), clamp(b.y, a.top, a.bottom), {}};
  const bool inside = all(a.left < b.x, b.x < a.right, a.top < b.y, b.y < a.bottom, b.radius == b.radius);
  return all(exists(a), any(inside, intersect(nearest, b)));
}

template <class T>
HAILSHOT_ABSORBED constexpr bool intersect(const capsule<T>& a, const circle<T>& b) {
  const bool close = meet(bounds_of(a), bounds_of(b));
  // Floats go on without a branch, so as to vectorise.
  if (std::is_same_v<T, fixed> && !close) return false;
  const heading<real<T>> axis(axis_of(a));
  const auto centre = widen(b.x, b.y) - widen(a.x0, a.y0);
  const auto along = dot(centre, axis.slope);
  const bool beside =
      all(along > 0, along < axis.scale * axis.slope_squared,
          absolute(cross(centre, axis.slope)) < reach_of(a.radius, b.radius) * root(axis.slope_squared));
  return all(close, any(beside, intersect(first_end(a), b), intersect(second_end(a), b)));
}

/// A capsule is what its first end sweeps over.
template <class T, class Other>
requires(!is_circle<Other>) constexpr bool intersect(const capsule<T>& a, const Other& b) {
  return meet(bounds_of(a), bounds_of(b)) && (intersect(b, first_end(a)) || intersect(b, second_end(a)) ||
                                              enter(first_end(a), axis_of(a), b).hit);
}

/// Whether `overlaps` is free of branches for this pairing.
template <class A, class B>
inline constexpr bool overlap_vectorises = (!is_capsule<A> && !is_capsule<B>) ||
                                           (std::is_same_v<number_of<A>, float> &&
                                            (is_circle<A> || is_circle<B>));

}  // namespace detail

/// Touching is not overlapping, and a shape with a NaN overlaps nothing.
template <detail::is_still A, detail::is_still B>
[[nodiscard]] HAILSHOT_ABSORBED constexpr bool overlaps(const A& a, const B& b) {
  static_assert(std::is_same_v<detail::number_of<A>, detail::number_of<B>>, HAILSHOT_SAME_NUMBERS);
  if constexpr (detail::is_circle<A> || (detail::is_box<A> && detail::is_capsule<B>)) {
    return detail::intersect(b, a);
  } else {
    return detail::intersect(a, b);
  }
}

}  // namespace hail
