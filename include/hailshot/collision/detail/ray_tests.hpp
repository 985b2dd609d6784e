// Where a point that leaves the origin first enters a circle or a rounded box. Sweeps of circles, boxes and
// capsules come down to these, by growing one shape by the other (their Minkowski difference).
//
// The tests take plain or wide numbers. A step is skipped only if no lane needs it.
#pragma once

#include "hailshot/collision/detail/real.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

template <class R>
struct ray {
  vec2<R> motion;
  /// Whether running along an edge or through a corner is a hit. It is for a shape without thickness, which
  /// would otherwise slip along the seam between two others.
  bool grazes = false;
  /// A target without thickness counts as reached from this far, so that rounding cannot carry the point
  /// across it between two ticks.
  R rounding{};
};

template <class R>
struct ray_hit {
  truth_for<R> hit = false;
  R time{};
  vec2<R> normal{};
  /// The point came in at a corner, and not through a side.
  truth_for<R> at_corner = false;
};

/// The shortest move that takes the origin out of a shape. The depth is not above zero if it is outside.
template <class R>
struct penetration {
  R depth{};
  vec2<R> normal{};
};

template <class Condition, class R>
HAILSHOT_WIDE_INLINE constexpr ray_hit<R> either(const Condition& condition, const ray_hit<R>& yes,
                                                 const ray_hit<R>& no) {
  return {either(condition, yes.hit, no.hit), either(condition, yes.time, no.time),
          either(condition, yes.normal, no.normal), either(condition, yes.at_corner, no.at_corner)};
}
template <class Condition, class R>
HAILSHOT_WIDE_INLINE constexpr penetration<R> either(const Condition& condition, const penetration<R>& yes,
                                                     const penetration<R>& no) {
  return {either(condition, yes.depth, no.depth), either(condition, yes.normal, no.normal)};
}

/// For an origin outside a circle whose radius is above zero.
template <class R>
HAILSHOT_WIDE_INLINE constexpr ray_hit<R> enter_circle(const vec2<R>& centre, const R& radius,
                                                       const ray<R>& path) {
  factored_vector<R> way(path.motion);
  const R along = dot(centre, way.slope), aside = ratio(-cross(centre, way.slope), radius);
  const R depth_squared = way.slope_squared - aside * aside;
  const auto crosses = way.scale != 0 && along > 0 && (path.grazes ? depth_squared >= 0 : depth_squared > 0);
  if (!hail::any(crosses)) return {};
  const R depth = root(depth_squared);
  const R inverse = ratio(R{1}, way.slope_squared);
  const R time = ratio((along - radius * depth) * inverse, way.scale);
  return {crosses && (time < 1 || (time == 1 && depth_squared == 0)), greater(R{}, time),
          (way.slope * depth + perpendicular(way.slope) * aside) * -inverse};
}

/// The same for a radius of zero, which only a ray that grazes can hit.
template <class R>
constexpr ray_hit<R> reach_point(vec2<R> point, const ray<R>& path) {
  const factored_vector<R> way(path.motion);
  const R along = dot(point, way.slope);
  if (way.scale == 0 || !(along > 0)) return {};
  const R time = ratio(along * ratio(R{1}, way.slope_squared), way.scale);
  return {path.grazes && absolute(cross(point, way.slope)) <= path.rounding && time <= 1, time,
          -way.direction()};
}

/// Everything within `radius` of the box from `low` to `high`.
template <class R>
struct rounded_box {
  vec2<R> low, high;
  R radius;

  /// The point of the box proper that is nearest to `point`.
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<R> nearest(const vec2<R>& point) const {
    return {clamp(point.x, low.x, high.x), clamp(point.y, low.y, high.y)};
  }

  /// The ways out to the left, right, top and bottom are sides 0 to 3.
  [[nodiscard]] constexpr penetration<R> through_side(int side) const {
    const penetration<R> ways[] = {{-low.x, {-1, 0}}, {high.x, {1, 0}}, {-low.y, {0, -1}}, {high.y, {0, 1}}};
    return {ways[side].depth + radius, ways[side].normal};
  }
};

/// Of two ways out that are as short, it takes the one against `motion`.
template <class R>
HAILSHOT_WIDE_INLINE constexpr penetration<R> way_out(const rounded_box<R>& target,
                                                      const vec2<R>& motion = {}) {
  // Gives a depth and a sign.
  const auto along_axis = [&target](const R& low, const R& high, const R& speed) HAILSHOT_WIDE_LAMBDA {
    const R back = target.radius - low, on = high + target.radius;
    return either(on < back || (on == back && speed < 0), vec2<R>{on, 1}, {back, -1});
  };
  auto [across, sign_x] = along_axis(target.low.x, target.high.x, motion.x);
  auto [down, sign_y] = along_axis(target.low.y, target.high.y, motion.y);
  const auto vertical = down < across || (down == across && motion.y * sign_y < motion.x * sign_x);
  penetration<R> side =
      either(vertical, penetration<R>{down, {0, sign_y}}, penetration<R>{across, {sign_x, 0}});
  vec2<R> corner = target.nearest({});
  const auto by_corner = side.depth > 0 && corner.x != 0 && corner.y != 0;
  if (!hail::any(by_corner)) return side;
  factored_vector<R> away(-corner);
  return either(by_corner, penetration<R>{target.radius - away.length(), away.direction()}, side);
}

/// The times between which a point is between two parallel lines. `from > to` if it never is.
template <class R>
struct slab_interval {
  R from, to;
  /// Whether any of that is after the start. For two lines that coincide, the start itself counts.
  truth_for<R> lasts;

  HAILSHOT_WIDE_INLINE constexpr slab_interval(const R& low, const R& high, const R& speed,
                                               const ray<R>& path) {
    const auto moves = speed != 0;
    if (!hail::any(!(moves && low < high))) [[likely]] {
      const R at_low = ratio(low, speed), at_high = ratio(high, speed);
      from = lesser(at_low, at_high);
      to = greater(at_low, at_high);
      lasts = to > 0;
      return;
    }
    const auto between = path.grazes ? low <= 0 && high >= 0 : low < 0 && high > 0;
    const R divisor = either(moves, speed, 1), always = either(between, R{2}, -2);
    from = either(moves, ratio(either(speed > 0, low, high), divisor), -always);
    to = either(moves, ratio(either(speed > 0, high, low), divisor), always);
    const auto flat = low == high,
               reached = flat && moves && from > 1 && absolute(low - speed) <= path.rounding;
    from = either(reached, R{1}, from);
    to = either(reached, R{1}, to);
    lasts = to > 0 || (flat && to == 0);
  }
};

/// The slab test, for an origin outside the box. Arriving on a surface at the end of the tick, or leaving one
/// at its start, is no hit, unless there is nothing behind the surface for another tick to find.
template <class R>
HAILSHOT_WIDE_INLINE constexpr ray_hit<R> enter(const rounded_box<R>& target, const ray<R>& path) {
  vec2<R> motion = path.motion;
  slab_interval<R> x(target.low.x - target.radius, target.high.x + target.radius, motion.x, path);
  slab_interval<R> y(target.low.y - target.radius, target.high.y + target.radius, motion.y, path);
  const R from = greater(x.from, y.from), to = lesser(x.to, y.to);
  const auto crosses = path.grazes ? from <= to : x.from < y.to && y.from < x.to;
  const auto hit = crosses && (from < 1 || to <= 1) && x.lasts && y.lasts && motion != vec2<R>{};
  if (!hail::any(hit)) return {};

  const auto against = [](const R& speed)
                           HAILSHOT_WIDE_LAMBDA { return hail::select(speed > 0, R{-1}, R{1}); };
  const auto sideways = either(motion.y == 0, truth_for<R>(true), x.from > y.from);
  ray_hit<R> found{hit, greater(R{}, from),
                   hail::select(sideways, vec2<R>{against(motion.x), 0}, vec2<R>{0, against(motion.y)}),
                   x.from == y.from};
  if (path.grazes && hail::any(from < 0))  // It starts on an edge.
    found = either(from < 0, ray_hit<R>{hit, {}, way_out(target, motion).normal}, found);

  vec2<R> point = motion * found.time, nearest = target.nearest(point);
  const auto by_corner = hit && target.radius > 0 && nearest.x != point.x && nearest.y != point.y;
  if (!hail::any(by_corner)) return found;
  ray_hit<R> on_arc = enter_circle(nearest, target.radius, path);
  on_arc.at_corner = true;
  return either(by_corner, on_arc, found);
}

/// The offsets by which `mover` would have to move to overlap `target`.
template <class T>
constexpr rounded_box<real<T>> difference(const box<T>& mover, const box<T>& target) {
  return {to_real(target.left, target.top) - to_real(mover.right, mover.bottom),
          to_real(target.right, target.bottom) - to_real(mover.left, mover.top),
          {}};
}
template <class T>
constexpr rounded_box<real<T>> difference(const circle<T>& mover, const box<T>& target) {
  auto result = difference(box<T>{mover.x, mover.y, mover.x, mover.y}, target);
  result.radius = to_real(size_of(mover.radius));
  return result;
}

template <class T>
HAILSHOT_WIDE_INLINE constexpr circle<T> first_end(const capsule<T>& c) {
  return {c.x0, c.y0, c.radius};
}
template <class T>
HAILSHOT_WIDE_INLINE constexpr circle<T> second_end(const capsule<T>& c) {
  return {c.x1, c.y1, c.radius};
}
template <class T>
HAILSHOT_WIDE_INLINE constexpr vec2<real<T>> axis_of(const capsule<T>& c) {
  return to_real(c.x1, c.y1) - to_real(c.x0, c.y0);
}

template <class T>
HAILSHOT_WIDE_INLINE constexpr real<T> reach_of(const T& one_radius, const T& other_radius) {
  return size_of(to_real(one_radius) + to_real(other_radius));
}

/// Where `mover`, which does not overlap `target` yet, first does on its path.
template <class T>
constexpr ray_hit<real<T>> enter(const circle<T>& mover, const circle<T>& target, const ray<real<T>>& path) {
  const auto centre = to_real(target.x, target.y) - to_real(mover.x, mover.y);
  const real<T> reach = reach_of(mover.radius, target.radius);
  return reach == 0 ? reach_point(centre, path) : enter_circle(centre, reach, path);
}

template <class Mover, class T>
HAILSHOT_FLATTEN constexpr ray_hit<real<T>> enter(const Mover& mover, const box<T>& target,
                                                  const ray<real<T>>& path) {
  return enter(difference(mover, target), path);
}

/// Seen along its own axis, a capsule is a rounded box of no height.
template <class T>
constexpr ray_hit<real<T>> enter(const circle<T>& mover, const capsule<T>& target, ray<real<T>> path) {
  using point = vec2<real<T>>;
  const factored_vector<real<T>> axis(axis_of(target));
  if (axis.scale == 0) return enter(mover, first_end(target), path);
  const point ahead = axis.direction();
  const point start = seen_along(to_real(target.x0, target.y0) - to_real(mover.x, mover.y), ahead);
  path.motion = seen_along(path.motion, ahead);
  auto found = enter(
      rounded_box<real<T>>{start, start + point{axis.length(), 0}, reach_of(mover.radius, target.radius)},
      path);
  found.normal = ahead * found.normal.x + perpendicular(ahead) * found.normal.y;
  return found;
}

}  // namespace hail::detail
