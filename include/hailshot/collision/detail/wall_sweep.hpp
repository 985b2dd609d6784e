// The steps of moving a body among walls, on plain or wide numbers. wall_solver.hpp takes them for one body
// of any shape, and tile_solver.hpp for a vector of bodies among tiles.
//
// A body meets walls less a thin skin, and is then backed out by that much. So it rests exactly on a wall,
// and rounding cannot make it catch on the seam between two.
#pragma once

#include "hailshot/collision/detail/sweep_tests.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// How deep a body may rest in a wall: 1/1024 of a unit, or more where a float's rounding is coarser.
template <class T>
HAILSHOT_WIDE_INLINE constexpr real<T> skin_for(const box<T>& bounds) {
  return greater(real<T>(to_real(element<T>{1} / 1024)), rounding_in(bounds));
}

/// A circle or a box, less its skin. It is never thinner than a skin, so that even a point cannot slip along
/// a seam.
template <class R>
struct skinned_body {
  vec2<R> low, high, inset;
  R radius;

  /// The further offsets from `offset` at which it overlaps a box.
  template <class T>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr rounded_box<R> blocked_by(const box<T>& wall,
                                                                         const vec2<R>& offset) const {
    return {to_real(wall.left, wall.top) - high + inset - offset,
            to_real(wall.right, wall.bottom) - low - inset - offset, radius};
  }
};

template <class T>
HAILSHOT_WIDE_INLINE constexpr skinned_body<real<T>> less_skin(const circle<T>& body, const real<T>& skin) {
  return {to_real(body.x, body.y),
          to_real(body.x, body.y),
          {},
          greater(to_real(size_of(body.radius)) - skin, skin)};
}
template <class T>
HAILSHOT_WIDE_INLINE constexpr skinned_body<real<T>> less_skin(const box<T>& body, const real<T>& skin) {
  auto low = to_real(body.left, body.top), high = to_real(body.right, body.bottom);
  vec2 inset{lesser(skin, halved(high.x - low.x) - skin), lesser(skin, halved(high.y - low.y) - skin)};
  return {low, high, inset, {}};
}

template <class R>
constexpr penetration<R> way_out(const minkowski_difference<R>& target) {
  return target.holds_origin() ? target.way_out() : penetration<R>{};
}
template <class R>
constexpr ray_hit<R> enter(const minkowski_difference<R>& target, const ray<R>& path) {
  return target.cast(path);
}

/// Finds the wall that a motion meets first, and the one that it starts deepest in.
template <class R>
class wall_probe {
 public:
  ray_hit<R> first;
  penetration<R> deepest;

  struct standing {
    truth_for<R> is_first, is_deepest;
  };

  HAILSHOT_WIDE_INLINE constexpr wall_probe(const vec2<R>& motion, const R& skin)
      : path_{motion}, handicap_(ratio(halved(skin), larger_component(motion) + skin)) {}

  /// Takes the offsets that a wall blocks, and says how that wall stands among those so far.
  template <class Blocked>
  HAILSHOT_WIDE_INLINE constexpr standing test(const Blocked& blocked, const truth_for<R>& exists = true) {
    penetration<R> way = way_out(blocked);
    const auto inside = way.depth > 0;
    ray_hit<R> found{dot(path_.motion, way.normal) < 0, {}, way.normal};
    if (hail::any(!inside)) found = either(inside, found, enter(blocked, path_));
    const R due = either(found.at_corner, found.time + handicap_, found.time);
    standing rank{exists && found.hit && (!first.hit || due < first_due_),
                  exists && way.depth > deepest.depth};
    first = either(rank.is_first, found, first);
    first_due_ = either(rank.is_first, due, first_due_);
    deepest = either(rank.is_deepest, way, deepest);
    return rank;
  }

 private:
  ray<R> path_;
  /// At a seam, the side of one wall must win over the corner of the next, whatever the rounding.
  R handicap_;
  R first_due_{};
};

/// A body's way through one frame, from wall to wall.
template <class R>
struct wall_path {
  /// `step` is `velocity` times the frame's length, and `motion` is the part of it that is still to go.
  vec2<R> step, velocity, motion = step, offset{};
  R time_left = 1;

  /// Goes up to `wall`, or all the way if there is no hit, and gives the part of `motion` that it went. At a
  /// wall the velocity becomes zero if the body `stops`. Otherwise it loses its part into the wall, and gets
  /// `restitution` of that back out of it.
  HAILSHOT_WIDE_INLINE constexpr R advance(const ray_hit<R>& wall, const R& skin, bool stops,
                                           element<R> restitution) {
    if (!hail::any(wall.hit)) {
      offset += motion;
      motion = {};
      return 1;
    }
    const R closing = -dot(motion, wall.normal);
    const R back = either(closing > 0, lesser(wall.time, ratio(skin, either(closing > 0, closing, 1))), 0);
    offset +=
        either(wall.hit, motion * (wall.time - back) + stretched(wall.normal, skin - closing * back), motion);
    time_left = time_left * (R{1} - wall.time + back);
    const auto deflected = [&](const vec2<R>& v) HAILSHOT_WIDE_LAMBDA {
      vec2<R> inward = stretched(wall.normal, dot(v, wall.normal));
      return stops ? vec2<R>{} : restitution == 0 ? v - inward : v - inward - inward * restitution;
    };
    step = deflected(step);
    velocity = either(wall.hit, deflected(velocity), velocity);
    motion = either(wall.hit, step * time_left, {});
    return wall.time - back;
  }
};

}  // namespace hail::detail
