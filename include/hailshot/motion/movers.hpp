// One tick of motion each. A `step` that uses them vectorises.
#pragma once

#include "hailshot/math/body.hpp"
#include "hailshot/motion/course.hpp"

namespace hail {
namespace detail {

/// The unit vector that a body faces while it has no velocity.
template <class Body, class T = coordinate<Body>>
HAILSHOT_ABSORBED constexpr vec2<T> resting(const Body& b) {
  if constexpr (headed<Body>) {
    return direction<T>(read(b.heading));
  } else {
    return {1, 0};
  }
}

/// The unit vector that a body faces.
template <class Body, class T = coordinate<Body>>
HAILSHOT_ABSORBED constexpr vec2<T> facing(const Body& b) {
  if constexpr (is_cartesian<Body>()) {
    return measured<T>{velocity_of(b), resting(b)}.unit();
  } else {
    return resting(b);
  }
}

template <number T>
HAILSHOT_ABSORBED constexpr T signed_radians(angle a) {
  constexpr float two_pi = 6.2831853F;
  if constexpr (std::is_same_v<T, fixed>) {
    return fixed::from_raw(a.signed_raw() / 16) * fixed{two_pi} / 4096;
  } else {
    return static_cast<float>(a.signed_raw()) * (two_pi * 0x1p-32F);
  }
}

}  // namespace detail

/// Moves straight on. `accelerate`, `turn` and `home` change only the course, so call this after them.
template <class Body>
HAILSHOT_ABSORBED constexpr void move(Body&& b) {
  if constexpr (detail::is_cartesian<Body>()) {
    // Spelled out, as a debug build pays for every call.
    b.x += b.vx;
    b.y += b.vy;
  } else {
    set_position(b, position_of(b) + velocity_of(b));
  }
}

/// Adds `gain`, which may be negative, to the speed, and keeps that from `least` to `most`.
/// Only a body with a `speed` field in place of `vx` and `vy` can go below zero, and so reverse.
template <class Body>
HAILSHOT_ABSORBED constexpr void accelerate(Body&& b, const detail::coordinate<Body>& gain,
                                            const detail::coordinate<Body>& most,
                                            const detail::coordinate<Body>& least = {}) {
  using detail::read;
  if constexpr (detail::is_cartesian<Body>()) {
    detail::measured<detail::coordinate<Body>> now{velocity_of(b), detail::resting(b)};
    detail::store_velocity(b, now.faster(read(gain), read(least), read(most)));
  } else {
    detail::write(b.speed, clamp(read(b.speed) + read(gain), read(least), read(most)));
  }
}

/// Adds `pull`, such as gravity or wind, to the velocity, and keeps the speed to `most`.
template <class Body>
HAILSHOT_ABSORBED constexpr void accelerate(Body&& b, vec2<detail::coordinate<Body>> pull,
                                            const detail::coordinate<Body>& most) {
  using T = detail::coordinate<Body>;
  detail::measured<T> pulled{velocity_of(b) + pull, {}};
  set_velocity(b, pulled.limited(detail::read(most)));
}

template <class Body>
HAILSHOT_ABSORBED constexpr void turn(Body&& b, const angle& by) {
  if constexpr (detail::is_cartesian<Body>())
    detail::store_velocity(b, rotated(velocity_of(b), detail::read(by)));
  if constexpr (detail::headed<Body>) b.heading += by;
}

/// Swings the body up to `amplitude` to each side of its course, and advances its `phase` by `rate`.
/// The velocity is left alone, so call `move` too.
template <class Body>
HAILSHOT_ABSORBED constexpr void weave(Body&& b, angle& phase, const angle& rate,
                                       const detail::coordinate<Body>& amplitude) {
  using T = detail::coordinate<Body>;
  const vec2<T> side = detail::scaled(perpendicular(detail::facing(b)), detail::read(amplitude));
  // One tick takes away exactly what the last one added, so nothing drifts.
  const vec2<T> before = detail::scaled(side, sin<T>(detail::read(phase)));
  phase += rate;
  set_position(b, position_of(b) + (detail::scaled(side, sin<T>(detail::read(phase))) - before));
}

/// Advances `phase` by `rate` and puts the body there on a circle, in place of `move`. Its velocity, if it
/// has one, runs along the circle, so a body that stops orbiting flies off at a tangent.
template <class Body, class Point = vec2<detail::coordinate<Body>>>
HAILSHOT_ABSORBED constexpr void orbit(Body&& b, angle& phase, const angle& rate, const Point& centre,
                                       const detail::coordinate<Body>& radius) {
  using T = detail::coordinate<Body>;
  phase += rate;
  const vec2<T> arm = polar(detail::read(phase), detail::read(radius));
  set_position(b, position_of(centre) + arm);
  if constexpr (detail::self_moving<Body>)
    set_velocity(b, detail::scaled(perpendicular(arm), detail::signed_radians<T>(detail::read(rate))));
}

}  // namespace hail
