// How the movers read and write a body: a point with either `vx` and `vy`, or else an angle `heading` and a
// `speed`. A `heading` beside `vx` and `vy` is kept pointing along them. A type whose fields have other names
// declares `hail_velocity`, `hail_heading` or `hail_speed`, in the way that points.hpp shows for its
// position.
#pragma once

#include <type_traits>
#include <utility>

#include "hailshot/math/points.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

// Each of these gives references to a body's fields, and exists only for a body that has them.
// clang-format off
template <class Body> requires(requires(Body& b) { b.hail_velocity(b); } || requires(Body& b) { b.vx + b.vy; } ||
                               packed_field<decltype(std::declval<Body&>().velocity)>)
HAILSHOT_INLINE constexpr decltype(auto) velocity_fields(Body& b) {
  if constexpr (requires { b.hail_velocity(b); }) return detail::checked_fields<Body>(b.hail_velocity(b));
  else if constexpr (requires { b.vx + b.vy; }) return xy_fields{b.vx, b.vy};
  else return detail::unpacked<Body>(b.velocity);
}

template <class Body> requires(requires(Body& b) { b.hail_heading(b); } || requires(Body& b) { b.heading.raw; })
HAILSHOT_INLINE constexpr auto& heading_field(Body& b) {
  if constexpr (requires { b.hail_heading(b); }) return b.hail_heading(b);
  else return b.heading;
}

template <class Body> requires(requires(Body& b) { b.hail_speed(b); } || requires(Body& b) { b.speed; })
HAILSHOT_INLINE constexpr auto& speed_field(Body& b) {
  if constexpr (requires { b.hail_speed(b); }) return b.hail_speed(b);
  else return b.speed;
}

template <class Body>
concept cartesian = requires(Body& b) { detail::velocity_fields(b); };

template <class Body>
concept headed = angular<std::remove_cvref_t<decltype(detail::heading_field(std::declval<Body&>()))>>;

template <class Body>
concept self_moving = cartesian<Body> || (headed<Body> && requires(Body& b) { detail::speed_field(b); });
// clang-format on

template <class Body>
constexpr bool is_cartesian() {
  static_assert(self_moving<Body>,
                "hailshot: a moving body needs fields vx and vy, or a hail::angle heading and a speed; "
                "for other names declare hail_velocity in the entity");
  return cartesian<Body>;
}

/// Sets the velocity of a body that has one, and leaves its heading alone.
template <class Body, class T>
HAILSHOT_WIDE_INLINE constexpr void store_velocity(Body& b, const vec2<T>& v) {
  detail::set_fields(detail::velocity_fields(b), v);
}

/// A body's plain number type.
template <class Body>
using body_number = element<coordinate<Body>>;

}  // namespace detail

template <class Body>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<detail::coordinate<Body>> velocity_of(const Body& b) {
  if constexpr (detail::is_cartesian<Body>()) {
    const auto& fields = detail::velocity_fields(b);
    return {fields.x, fields.y};
  } else {
    return hail::polar(detail::heading_field(b), detail::speed_field(b));
  }
}

template <class Body>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr detail::coordinate<Body> speed_of(const Body& b) {
  if constexpr (detail::is_cartesian<Body>()) {
    return hail::length(hail::velocity_of(b));
  } else {
    return detail::speed_field(b);
  }
}

/// A body at rest faces its `heading`, or zero if it has none.
template <class Body>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr detail::form_for<angle, detail::coordinate<Body>> heading_of(
    const Body& b) {
  if constexpr (!detail::is_cartesian<Body>()) {
    return detail::heading_field(b);
  } else if constexpr (detail::headed<Body>) {
    auto v = hail::velocity_of(b);
    return hail::select(detail::is_zero(v), detail::heading_field(b), hail::angle_of(v));
  } else {
    return hail::angle_of(hail::velocity_of(b));
  }
}

/// Stopping a body leaves its heading as it was.
template <class Body, class Vector = vec2<detail::coordinate<Body>>>
HAILSHOT_WIDE_INLINE constexpr void set_velocity(Body&& b, const Vector& velocity) {
  auto v = detail::as_vec2<detail::body_number<Body>>(velocity);
  if constexpr (detail::headed<Body>) {
    auto& heading = detail::heading_field(b);
    heading = hail::select(detail::is_zero(v), heading, hail::angle_of(v));
  }
  if constexpr (detail::is_cartesian<Body>()) {
    detail::store_velocity(b, v);
  } else {
    detail::speed_field(b) = hail::length(v);
  }
}

/// Sets a new course.
template <class Body, detail::angle_like Angle = angle>
HAILSHOT_WIDE_INLINE constexpr void launch(Body&& b, Angle heading, detail::coordinate<Body> speed) {
  if constexpr (detail::headed<Body>) detail::heading_field(b) = heading;
  if constexpr (detail::is_cartesian<Body>()) {
    detail::store_velocity(b, hail::polar(heading, speed));
  } else {
    detail::speed_field(b) = speed;
  }
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
