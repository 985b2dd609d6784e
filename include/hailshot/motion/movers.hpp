// One tick of motion each, for a plain body or a wide row.
#pragma once

#include "hailshot/math/body.hpp"
#include "hailshot/motion/detail/course.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// The unit vector that a body faces while it has no velocity.
template <class Body>
HAILSHOT_WIDE_INLINE constexpr vec2<coordinate<Body>> facing_at_rest(const Body& b) {
  if constexpr (headed<Body>) {
    return hail::direction<body_number<Body>>(detail::heading_field(b));
  } else {
    return {1, 0};
  }
}

/// The unit vector that a body faces.
template <class Body>
HAILSHOT_WIDE_INLINE constexpr vec2<coordinate<Body>> facing(const Body& b) {
  if constexpr (detail::is_cartesian<Body>()) {
    return measured_velocity{hail::velocity_of(b), detail::facing_at_rest(b)}.unit();
  } else {
    return detail::facing_at_rest(b);
  }
}

/// `place + (to - from)`. In fixed point only the answer has to be in range.
template <numeric T>
HAILSHOT_WIDE_INLINE constexpr T shifted_by(const T& place, const T& from, const T& to) {
  if constexpr (form_of<T, fixed>) {
    return fixed::from_raw(
        detail::saturate(detail::to_long(place.raw) + detail::to_long(to.raw) - detail::to_long(from.raw)));
  } else {
    return place + (to - from);
  }
}

/// A direction counts as the shorter way round.
template <number T, angular Turn>
HAILSHOT_WIDE_INLINE constexpr auto signed_radians(const Turn& a) {
  constexpr float two_pi = 6.2831853F;
  if constexpr (std::is_same_v<T, fixed>) {
    // The steps are scaled by 2^-16 in two parts, so that the product neither overflows nor loses its digits.
    constexpr fixed whole_turn{two_pi}, before{0x1p-4F}, after{0x1p-12F};
    return fixed::from_raw(a.signed_raw()) * before * whole_turn * after + whole_turn * detail::turns_of(a);
  } else {
    return hail::convert<float>(a.signed_raw()) * (two_pi * 0x1p-32F) +
           two_pi * hail::convert<float>(detail::turns_of(a));
  }
}

}  // namespace detail

/// Moves straight on. `accelerate`, `turn` and `home` change only the course, so call this after them.
template <class Body>
HAILSHOT_WIDE_INLINE constexpr void move(Body&& b) {
  if constexpr (detail::is_cartesian<Body>()) {
    // Spelled out, as a debug build pays for every call.
    auto&& position = detail::position_fields(b);
    const auto& velocity = detail::velocity_fields(b);
    if constexpr (!detail::is_unpacked<std::remove_cvref_t<decltype(position)>>) {
      position.x += velocity.x;
      position.y += velocity.y;
    } else if constexpr (detail::is_unpacked<std::remove_cvref_t<decltype(velocity)>>) {
      position.packed += velocity.packed;
    } else {
      hail::set_position(b, hail::position_of(b) + hail::velocity_of(b));
    }
  } else {
    hail::set_position(b, hail::position_of(b) + hail::velocity_of(b));
  }
}

/// Moves straight on for `dt` ticks.
template <class Body, class Time>
HAILSHOT_WIDE_INLINE constexpr void move(Body&& b, const Time& dt) {
  hail::set_position(
      b, hail::position_of(b) + hail::velocity_of(b) * detail::as_number<detail::body_number<Body>>(dt));
}

/// Adds `gain`, which may be negative, to the speed, and keeps that from `least` to `most`.
/// Only a body with a `speed` field in place of `vx` and `vy` can go below zero, and so reverse.
template <class Body>
HAILSHOT_WIDE_INLINE constexpr void accelerate(Body&& b, const detail::coordinate<Body>& gain,
                                               const detail::coordinate<Body>& most,
                                               const detail::coordinate<Body>& least = {}) {
  if constexpr (detail::is_cartesian<Body>()) {
    detail::measured_velocity now{hail::velocity_of(b), detail::facing_at_rest(b)};
    detail::store_velocity(b, now.faster(gain, least, most));
  } else {
    detail::speed_field(b) = hail::clamp(detail::speed_field(b) + gain, least, most);
  }
}

/// Adds `pull`, such as gravity or wind, to the velocity, and keeps the speed to `most`.
template <class Body, detail::point Vector = vec2<detail::coordinate<Body>>>
HAILSHOT_WIDE_INLINE constexpr void accelerate(Body&& b, const Vector& pull,
                                               const detail::coordinate<Body>& most) {
  detail::measured_velocity pulled{hail::velocity_of(b) + detail::as_vec2<detail::body_number<Body>>(pull),
                                   {}};
  hail::set_velocity(b, pulled.limited(most));
}

template <class Body, detail::angle_like Turn = angle>
HAILSHOT_WIDE_INLINE constexpr void turn(Body&& b, const Turn& by) {
  if constexpr (detail::is_cartesian<Body>())
    detail::store_velocity(b, hail::rotated(hail::velocity_of(b), by));
  if constexpr (detail::headed<Body>) detail::heading_field(b) += by;
}

/// Swings the body up to `amplitude` to each side of its course, and advances its `phase` by `rate`.
/// The velocity is left alone, so call `move` too.
template <class Body, detail::angular Phase, detail::angle_like Turn = angle>
HAILSHOT_WIDE_INLINE constexpr void weave(Body&& b, Phase& phase, const Turn& rate,
                                          const detail::coordinate<Body>& amplitude) {
  using T = detail::body_number<Body>;
  auto side = hail::perpendicular(detail::stretched(detail::facing(b), amplitude));
  const auto sway = [&]() HAILSHOT_WIDE_LAMBDA {
    auto sine = detail::cosine_and_sine<T>(phase.raw).y;
    return vec2{detail::part_of(side.x, sine), detail::part_of(side.y, sine)};
  };
  // One tick takes away exactly what the last one added, so nothing drifts.
  auto before = sway();
  phase += rate;
  auto after = sway(), at = hail::position_of(b);
  hail::set_position(
      b, {detail::shifted_by(at.x, before.x, after.x), detail::shifted_by(at.y, before.y, after.y)});
}

/// Advances `phase` by `rate` for `dt` ticks and puts the body there on a circle, in place of `move`. Its
/// velocity, if it has one, runs along the circle, so a body that stops orbiting flies off at a tangent.
template <class Body, class Point = vec2<detail::coordinate<Body>>, detail::angular Phase,
          detail::angle_like Turn = angle, detail::factor Time = int>
HAILSHOT_WIDE_INLINE constexpr void orbit(Body&& b, Phase& phase, const Turn& rate, const Point& centre,
                                          const detail::coordinate<Body>& radius, const Time& dt = 1) {
  using T = detail::body_number<Body>;
  phase += detail::as_angular(rate) * dt;
  auto arm = hail::polar(phase, radius);
  hail::set_position(b, detail::as_vec2<T>(centre) + arm);
  if constexpr (detail::self_moving<Body>)
    hail::set_velocity(b, hail::perpendicular(arm) * detail::signed_radians<T>(detail::as_angular(rate)));
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
