// How the movers read and write a body: a row or struct with `x`, `y`, and either `vx` and `vy`, or else
// an angle `heading` and a `speed`. A `heading` beside `vx` and `vy` is kept pointing along them.
#pragma once

#include <type_traits>
#include <utility>

#include "hailshot/config.hpp"
#include "hailshot/math/roots.hpp"
#include "hailshot/math/trig.hpp"

namespace hail {
namespace detail {

template <class Body>
using coordinate = std::remove_cvref_t<decltype(std::declval<Body&>().x)>;

template <class Body>
concept cartesian = requires(Body& b) {
  b.vx + b.vy;
};

template <class Body>
concept headed = std::is_same_v<std::remove_cvref_t<decltype(std::declval<Body&>().heading)>, angle>;

template <class Body>
concept self_moving = cartesian<Body> ||(headed<Body>&& requires(Body& b) { b.speed; });

template <class Body>
HAILSHOT_ABSORBED constexpr bool is_cartesian() {
  static_assert(self_moving<Body>,
                "hailshot: a moving body needs fields vx and vy, or a hail::angle heading and a speed");
  return cartesian<Body>;
}

template <class Body, class T>
HAILSHOT_ABSORBED constexpr void store_velocity(Body& b, vec2<T> v) {
  b.vx = v.x;
  b.vy = v.y;
}

template <class T>
HAILSHOT_ABSORBED constexpr bool is_zero(vec2<T> v) {
  return int{v.x == T{}} & int{v.y == T{}};
}

}  // namespace detail

template <class Body>
[[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<detail::coordinate<Body>> position_of(const Body& b) {
  return {b.x, b.y};
}

template <class Body>
[[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<detail::coordinate<Body>> velocity_of(const Body& b) {
  if constexpr (detail::is_cartesian<Body>()) {
    return {b.vx, b.vy};
  } else {
    return polar(b.heading, b.speed);
  }
}

template <class Body>
[[nodiscard]] HAILSHOT_ABSORBED constexpr detail::coordinate<Body> speed_of(const Body& b) {
  if constexpr (detail::is_cartesian<Body>()) {
    return length(velocity_of(b));
  } else {
    return b.speed;
  }
}

/// A body at rest faces its `heading`, or zero if it has none.
template <class Body>
[[nodiscard]] HAILSHOT_ABSORBED constexpr angle heading_of(const Body& b) {
  if constexpr (!detail::is_cartesian<Body>()) {
    return b.heading;
  } else if constexpr (detail::headed<Body>) {
    return select(detail::is_zero(velocity_of(b)), angle{b.heading}, angle_of(velocity_of(b)));
  } else {
    return angle_of(velocity_of(b));
  }
}

template <class Body>
HAILSHOT_ABSORBED constexpr void set_position(Body&& b, vec2<detail::coordinate<Body>> to) {
  b.x = to.x;
  b.y = to.y;
}

/// Stopping a body leaves its heading as it was.
template <class Body>
HAILSHOT_ABSORBED constexpr void set_velocity(Body&& b, vec2<detail::coordinate<Body>> v) {
  if constexpr (detail::headed<Body>) b.heading = select(detail::is_zero(v), angle{b.heading}, angle_of(v));
  if constexpr (detail::is_cartesian<Body>()) {
    detail::store_velocity(b, v);
  } else {
    b.speed = length(v);
  }
}

/// Sets a new course.
template <class Body>
HAILSHOT_ABSORBED constexpr void launch(Body&& b, angle heading, detail::coordinate<Body> speed) {
  if constexpr (detail::headed<Body>) b.heading = heading;
  if constexpr (detail::is_cartesian<Body>()) {
    detail::store_velocity(b, polar(heading, speed));
  } else {
    b.speed = speed;
  }
}

}  // namespace hail
