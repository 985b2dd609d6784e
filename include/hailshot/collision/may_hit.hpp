// Cheap tests that rule most pairs out. They pass wherever the exact ones do, so they change no result.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/collision/contact.hpp"

namespace hail::detail {

HAILSHOT_ABSORBED constexpr vec2<float> in_floats(auto x, auto y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

/// A circle that holds a shape, apart from rounding.
template <class Shape>
HAILSHOT_ABSORBED circle<float> circle_around(const Shape& shape) {
  const auto spanning = [](vec2<float> a, vec2<float> b, float more) HAILSHOT_ABSORBED_LAMBDA {
    const float width = abs(b.x - a.x), height = abs(b.y - a.y);
    return circle<float>{0.5F * (a.x + b.x), 0.5F * (a.y + b.y),
                         0.21F * (width + height) + 0.29F * greater(width, height) + more};
  };
  if constexpr (is_circle<Shape>) {
    return {static_cast<float>(shape.x), static_cast<float>(shape.y), abs(static_cast<float>(shape.radius))};
  } else if constexpr (is_box<Shape>) {
    return spanning(in_floats(shape.left, shape.top), in_floats(shape.right, shape.bottom), 0);
  } else {
    return spanning(in_floats(shape.x0, shape.y0), in_floats(shape.x1, shape.y1),
                    abs(static_cast<float>(shape.radius)));
  }
}

/// What a circle covers as it goes by `way`. A still capsule is one too.
struct trail {
  circle<float> start;
  vec2<float> way;
};

template <class Shape>
HAILSHOT_ABSORBED trail trail_of(const Shape& shape) {
  if constexpr (is_moving<Shape>) {
    return {circle_around(shape.shape), in_floats(shape.vx, shape.vy)};
  } else {
    return {circle_around(first_end(shape)), in_floats(shape.x1, shape.y1) - in_floats(shape.x0, shape.y0)};
  }
}

/// Widened by far more than any rounding in the exact tests, which grows with the size of the numbers.
template <class T>
HAILSHOT_ABSORBED trail with_slack(trail t) {
  constexpr float least = std::is_same_v<T, float> ? 0x1p-18F : 0x1p-12F;
  t.start.radius +=
      (abs(t.start.x) + abs(t.start.y) + t.start.radius + abs(t.way.x) + abs(t.way.y)) * 0x1p-17F + least;
  return t;
}

/// False only if `other` is clear of a trail that has slack. What overflows, passes.
HAILSHOT_ABSORBED bool may_cross(trail t, circle<float> other) {
  const vec2<float> way{t.way.x + 0x1p-20F, t.way.y};  // Standing still would let everything pass.
  const vec2<float> to{other.x - t.start.x, other.y - t.start.y};
  const float reach = t.start.radius + other.radius;
  // Each distance is multiplied by the length of the way.
  const float squared = length_squared(way) + 0x1p-80F;
  const float aside = cross(to, way);
  const float outside = abs(dot(to, way) - 0.5F * squared) - 0.5F * squared;
  const float beyond = 0.5F * (outside + abs(outside));
  return !(aside * aside + beyond * beyond > (reach * reach + 0x1p-27F * squared) * (1.004F * squared));
}

/// Whether `may_hit` is the exact test.
template <class A, class B>
inline constexpr bool may_hit_is_exact =
    HAILSHOT_HAS_VECTORS&& is_still<A>&& is_still<B> && !is_capsule<A> && !is_capsule<B>;

/// For `overlaps`, or for `sweep` if either moves. Where there are vectors it has no branches, and it is
/// quickest in a loop over `b`.
template <class A, class B>
HAILSHOT_ABSORBED bool may_hit(const A& a, const B& b) {
  static_assert(std::is_same_v<number_of<A>, number_of<B>>, HAILSHOT_SAME_NUMBERS);
  if constexpr (!HAILSHOT_HAS_VECTORS && std::is_same_v<A, circle<fixed>> && std::is_same_v<A, B>) {
    // One axis rules most out, with no 64-bit products. A difference that wraps only gets shorter.
    const auto bits = [](fixed n) { return static_cast<std::uint32_t>(n.raw); };
    const auto gap = [&](fixed difference) {
      return difference.raw < 0 ? bits(-difference) : bits(difference);
    };
    const std::uint32_t reach = bits(size_of(a.radius)) + bits(size_of(b.radius));
    return gap(a.x - b.x) < reach && gap(a.y - b.y) < reach;
  } else if constexpr (is_still<A> && is_still<B> && !is_capsule<A> && !is_capsule<B>) {
    return overlaps(a, b);
  } else if constexpr (!HAILSHOT_HAS_VECTORS) {
    return meet(bounds_of(a), bounds_of(b));
  } else if constexpr (is_still<A> && is_moving<B>) {
    return may_hit(as_moving(a), b);
  } else if constexpr (is_still<A> && !is_capsule<A>) {
    return may_hit(b, a);
  } else {
    trail path = with_slack<number_of<A>>(trail_of(a));
    if constexpr (is_moving<B>) path.way -= in_floats(b.vx, b.vy);
    const bool close = may_cross(path, circle_around(at_start(b)));
    if constexpr (is_circle<decltype(at_start(b))> && (is_capsule<A> || is_circle<decltype(at_start(a))>)) {
      return close;
    } else {
      return all(close, meet(bounds_of(a), bounds_of(b)));
    }
  }
}

}  // namespace hail::detail
