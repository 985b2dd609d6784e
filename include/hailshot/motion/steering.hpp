// Each term is a wish to move: a vector that is about 1 long when the wish is strong. A game weights the
// terms, adds them and any of its own, and gives the sum to `steer`.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/body.hpp"
#include "hailshot/math/random.hpp"
#include "hailshot/motion/sift.hpp"

namespace hail {
namespace detail {

/// `part / whole` kept from 0 to 1. A `whole` that is not positive gives 0 or 1.
template <number T>
HAILSHOT_ABSORBED constexpr T share(T part, T whole) {
  if constexpr (std::is_same_v<T, fixed>) {
    const std::int32_t divisor = greater(whole.raw, 1);
    return fixed::from_raw(proper_fraction(clamp(part.raw, 0, divisor), divisor));
  } else {
    return clamp(part / greater(whole, 1e-20F), 0.0F, 1.0F);
  }
}

/// True wherever `within` is. In fixed point it tests a box, which takes no wide products.
template <number T>
HAILSHOT_ABSORBED constexpr bool may_be_within(vec2<T> a, vec2<T> b, T distance) {
  if constexpr (std::is_same_v<T, fixed>) {
    const vec2<T> inside = a - b + vec2{distance, distance};
    return greater(static_cast<std::uint32_t>(inside.x.raw), static_cast<std::uint32_t>(inside.y.raw)) <
           2 * static_cast<std::uint32_t>(distance.raw);
  } else {
    return within(a, b, distance);
  }
}

template <class Body>
HAILSHOT_ABSORBED constexpr coordinate<Body> extent_of(const Body& b) {
  if constexpr (requires { b.radius; }) {
    return b.radius;
  } else {
    return {};
  }
}

}  // namespace detail

/// Toward `point`: 1 long, or less within `ease` of it.
template <number T>
[[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> lean_to(vec2<T> from, vec2<T> point,
                                                          std::type_identity_t<T> ease = {}) {
  return unit(point - from) * detail::share(distance(from, point), ease);
}

template <class From, class Point = vec2<detail::coordinate<From>>>
requires(detail::other_points<From, Point>) [[nodiscard]] HAILSHOT_ABSORBED
    constexpr auto lean_to(const From& from, const Point& point, detail::coordinate<From> ease = {}) {
  return lean_to(position_of(from), position_of(point), ease);
}

/// Along `heading`, 1 long.
template <number T = float>
[[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> lean(angle heading) {
  return direction<T>(heading);
}

/// Away from each entity of `pool` whose edge is within `range`: 1 long at the edge, fading with the square
/// of the gap. An entity exactly at `point` pushes toward +x.
template <class Pool, class T = detail::coordinate<typename Pool::value_type>, class Point = vec2<T>>
[[nodiscard]] vec2<T> avoid(const Point& point, const Pool& pool, std::type_identity_t<T> range) {
  const vec2<T> from = position_of(point);
  vec2<T> sum{};
  detail::sift(
      pool,
      [from, range](auto b) {
        return detail::may_be_within(from, position_of(b), range + detail::extent_of(b));
      },
      [&](auto b) {
        if (!within(from, position_of(b), range + detail::extent_of(b))) return;
        const vec2<T> away = from - position_of(b);
        const T closeness = T{1} - detail::share(length(away) - detail::extent_of(b), range);
        sum += select(detail::is_zero(away), vec2<T>{1, 0}, unit(away)) * (closeness * closeness);
      });
  return sum;
}

/// Inward from each side of the box from `low` to `high` that is within `range`: 1 at the side and beyond.
template <class Point = vec2<float>, class T = detail::coordinate<Point>>
[[nodiscard]] constexpr vec2<T> avoid_walls(const Point& from, vec2<T> low, vec2<T> high,
                                            std::type_identity_t<T> range) {
  const auto push = [range](T gap) { return T{1} - detail::share(gap, range); };
  return {push(from.x - low.x) - push(high.x - from.x), push(from.y - low.y) - push(high.y - from.y)};
}

/// Toward the nearest entity of `pool` within `range`, 1 long, or zero. The first in loop order wins a tie.
template <class Pool, class T = detail::coordinate<typename Pool::value_type>, class Point = vec2<T>>
[[nodiscard]] vec2<T> seek(const Point& point, const Pool& pool, std::type_identity_t<T> range) {
  const vec2<T> from = position_of(point);
  vec2<T> nearest = from;
  T least = range;
  detail::sift(
      pool, [from, &least](auto b) { return detail::may_be_within(from, position_of(b), least); },
      [&](auto b) {
        if (!within(from, position_of(b), least)) return;
        const T gap = distance(from, position_of(b));
        if (gap < least) nearest = position_of(b);
        least = lesser(least, gap);
      });
  return unit(nearest - from);
}

/// Turns `heading`, which the game keeps, at random by up to `stray` to either side, and leans along it.
template <number T = float>
[[nodiscard]] constexpr vec2<T> wander(angle& heading, random& source, angle stray) {
  heading += source.stray(stray);
  return lean<T>(heading);
}

/// Smooths: `current` moved the fraction `response` of the way to `wish`, which is first cut to length 1.
template <number T>
[[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> steer(vec2<T> current, vec2<T> wish,
                                                        std::type_identity_t<T> response) {
  return lerp(current, limited(wish, T{1}), response);
}

}  // namespace hail
