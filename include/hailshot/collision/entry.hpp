// Where a point that leaves the origin first enters a circle or a rounded box. Every sweep comes down to
// these.
#pragma once

#include "hailshot/collision/real.hpp"

namespace hail::detail {

template <class R>
struct entry {
  bool hit = false;
  R time{};
  vec2<R> normal{};
  /// The point came in at a box's corner, and not through a side.
  bool at_corner = false;
};

/// For an origin outside the circle. It has no branches.
template <class R>
HAILSHOT_ABSORBED constexpr entry<R> enter_circle(vec2<R> centre, R radius, vec2<R> motion) {
  const heading<R> way(motion);
  const R along = dot(centre, way.slope);
  const R aside = ratio(-cross(centre, way.slope), radius);
  const R depth_squared = way.slope_squared - aside * aside;
  const R depth = root(depth_squared);
  const R inverse = ratio(R{1}, way.slope_squared);
  const R time = ratio((along - radius * depth) * inverse, way.scale);
  return {all(depth_squared > 0, radius > 0, along > 0, time < 1), greater(R{}, time),
          (way.slope * depth + perpendicular(way.slope) * aside) * -inverse};
}

/// Everything within `radius` of the box from `low` to `high`.
template <class R>
struct rounded_box {
  vec2<R> low, high;
  R radius;

  /// The point of the box proper that is nearest to `point`.
  [[nodiscard]] constexpr vec2<R> nearest(vec2<R> point) const {
    return {clamp(point.x, low.x, high.x), clamp(point.y, low.y, high.y)};
  }
};

/// The times between which a point is strictly between two lines. `from > to` if it never is.
template <class R>
struct stay {
  R from, to;

  constexpr stay(R low, R high, R motion) : from(2), to(-2) {
    if (motion != 0) {
      from = ratio(motion > 0 ? low : high, motion);
      to = ratio(motion > 0 ? high : low, motion);
    } else if (low < 0 && high > 0) {
      from = -2;
      to = 2;
    }
  }
};

/// For an origin outside the box. A box of no thickness still stops a point that crosses it.
template <class R>
constexpr entry<R> enter_box(const rounded_box<R>& target, vec2<R> motion) {
  const stay<R> x(target.low.x - target.radius, target.high.x + target.radius, motion.x);
  const stay<R> y(target.low.y - target.radius, target.high.y + target.radius, motion.y);
  if (!all(x.from < y.to, y.from < x.to, x.from<1, y.from<1, x.to> 0, y.to> 0)) return {};

  const R time = greater(R{}, greater(x.from, y.from));
  const vec2<R> point = motion * time;
  const vec2<R> nearest = target.nearest(point);
  if (target.radius > 0 && nearest.x != point.x && nearest.y != point.y) {
    entry<R> found = enter_circle(nearest, target.radius, motion);
    found.at_corner = true;
    return found;
  }
  const auto against = [](R speed) { return speed > 0 ? R{-1} : R{1}; };
  const bool sideways = x.from > y.from || motion.y == 0;
  return {true, time, sideways ? vec2<R>{against(motion.x), 0} : vec2<R>{0, against(motion.y)},
          x.from == y.from};
}

/// Where `mover` overlaps `target`, as a range of offsets from where it is.
template <class T>
constexpr rounded_box<real<T>> obstacle(const box<T>& mover, const box<T>& target) {
  return {widen(target.left, target.top) - widen(mover.right, mover.bottom),
          widen(target.right, target.bottom) - widen(mover.left, mover.top),
          {}};
}
template <class T>
constexpr rounded_box<real<T>> obstacle(const circle<T>& mover, const box<T>& target) {
  auto result = obstacle(box<T>{mover.x, mover.y, mover.x, mover.y}, target);
  result.radius = widen(size_of(mover.radius));
  return result;
}

template <class T>
HAILSHOT_ABSORBED constexpr circle<T> first_end(const capsule<T>& c) {
  return {c.x0, c.y0, c.radius};
}
template <class T>
HAILSHOT_ABSORBED constexpr circle<T> second_end(const capsule<T>& c) {
  return {c.x1, c.y1, c.radius};
}
template <class T>
HAILSHOT_ABSORBED constexpr vec2<real<T>> axis_of(const capsule<T>& c) {
  return widen(c.x1, c.y1) - widen(c.x0, c.y0);
}

template <class T>
HAILSHOT_ABSORBED constexpr real<T> reach_of(T one_radius, T other_radius) {
  return size_of(widen(one_radius) + widen(other_radius));
}

/// Where `mover`, which does not overlap `target` yet, first does on its way by `motion`.
template <class T>
HAILSHOT_ABSORBED constexpr entry<real<T>> enter(const circle<T>& mover, vec2<real<T>> motion,
                                                 const circle<T>& target) {
  return enter_circle(widen(target.x, target.y) - widen(mover.x, mover.y),
                      reach_of(mover.radius, target.radius), motion);
}

template <class Mover, class T>
constexpr entry<real<T>> enter(const Mover& mover, vec2<real<T>> motion, const box<T>& target) {
  return enter_box(obstacle(mover, target), motion);
}

/// Seen along its own axis, a capsule is a rounded box of no height.
template <class T>
constexpr entry<real<T>> enter(const circle<T>& mover, vec2<real<T>> motion, const capsule<T>& target) {
  using point = vec2<real<T>>;
  const heading<real<T>> axis(axis_of(target));
  if (axis.scale == 0) return enter(mover, motion, first_end(target));
  const point ahead = axis.direction();
  const auto turned = [ahead](point v) { return point{dot(v, ahead), -cross(v, ahead)}; };
  const point start = turned(widen(target.x0, target.y0) - widen(mover.x, mover.y));
  auto found = enter_box<real<T>>(
      {start, start + point{axis.length(), 0}, reach_of(mover.radius, target.radius)}, turned(motion));
  found.normal = ahead * found.normal.x + perpendicular(ahead) * found.normal.y;
  return found;
}

}  // namespace hail::detail
