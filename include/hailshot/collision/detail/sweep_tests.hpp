// The first contact for each pairing. Circles, boxes and capsules have closed forms, and the rest use the
// general routine.
#pragma once

#include <initializer_list>

#include "hailshot/collision/detail/overlap_tests.hpp"

namespace hail::detail {

template <class R>
constexpr touch<R> reversed(touch<R> found) {
  found.normal = -found.normal;
  return found;
}

template <class Shape>
constexpr auto motion_of(const moving<Shape>& m) {
  return to_real(m.vx, m.vy);
}

/// A circle's centre, or the middle of another shape's bounds.
template <class Shape>
constexpr auto centre_of(const Shape& shape) {
  if constexpr (is_circle<Shape>) {
    return to_real(shape.x, shape.y);
  } else {
    const auto [left, top, right, bottom] = bounds_of(shape);
    return vec2{halved(to_real(left)) + halved(to_real(right)),
                halved(to_real(top)) + halved(to_real(bottom))};
  }
}

/// Whether a shape's path has no width: it is a point, or a line that moves along itself. A line at rest is
/// left out, so that a body can slide along a floor without thickness.
template <class Shape>
constexpr bool traces_a_line(const moving<Shape>& m) {
  if constexpr (is_circle<Shape> || is_polygon<Shape>) {
    return is_circle<Shape> && !is_rounded(m.shape);
  } else {
    if constexpr (is_box<Shape>) {
      if (m.shape.left != m.shape.right && m.shape.top != m.shape.bottom) return false;
    }
    if (is_rounded(m.shape)) return false;
    const auto core = hull_of(m.shape);
    if (core.count != 2) return core.count == 1;
    const auto width = absolute(cross(core.corners[1] - core.corners[0], rescaled(motion_of(m))));
    return (m.vx != 0 || m.vy != 0) && width <= rounding_in(bounds_of(m.shape));
  }
}

/// The middle of what two boxes share, after each has moved for `time`.
template <class T, class R>
constexpr vec2<R> shared_point(const moving<box<T>>& a, const moving<box<T>>& b, R time) {
  const auto middle = [](R low_a, R high_a, R low_b, R high_b) {
    return halved(greater(low_a, low_b)) + halved(lesser(high_a, high_b));
  };
  const vec2<R> low_a = to_real(a.shape.left, a.shape.top) + motion_of(a) * time;
  const vec2<R> high_a = to_real(a.shape.right, a.shape.bottom) + motion_of(a) * time;
  const vec2<R> low_b = to_real(b.shape.left, b.shape.top) + motion_of(b) * time;
  const vec2<R> high_b = to_real(b.shape.right, b.shape.bottom) + motion_of(b) * time;
  return {middle(low_a.x, high_a.x, low_b.x, high_b.x), middle(low_a.y, high_a.y, low_b.y, high_b.y)};
}

template <class T>
constexpr vec2<real<T>> nearest_in(const box<T>& area, vec2<real<T>> point) {
  return rounded_box<real<T>>{to_real(area.left, area.top), to_real(area.right, area.bottom), {}}.nearest(
      point);
}

/// For shapes that overlap already: the shortest way apart, and a point in both.
template <class A, class B, class R = real<number_of<A>>>
constexpr touch<R> touch_at_start(const moving<A>& a, const moving<B>& b) {
  const vec2<R> motion = motion_of(a) - motion_of(b);
  if constexpr (is_circle<A> && is_circle<B>) {
    const vec2<R> apart = centre_of(a.shape) - centre_of(b.shape);
    const factored_vector<R> way(apart != vec2<R>{} ? apart : motion_of(b) - motion_of(a));
    const R radius_a = to_real(size_of(a.shape.radius)), radius_b = to_real(size_of(b.shape.radius));
    return {{true, {}, way.direction()},
            centre_of(b.shape) + apart * fraction(radius_b, radius_a + radius_b),
            reach_of(a.shape.radius, b.shape.radius) - (apart != vec2<R>{} ? way.length() : R{})};
  } else if constexpr (is_box<A> && is_circle<B>) {
    return reversed(touch_at_start(b, a));
  } else if constexpr (is_box<B> && (is_circle<A> || is_box<A>)) {
    const penetration<R> way = way_out(difference(a.shape, b.shape), motion);
    touch<R> found{{true, {}, way.normal}, nearest_in(b.shape, centre_of(a.shape)), way.depth};
    if constexpr (is_box<A>) found.point = shared_point(a, b, R{});
    return found;
  } else {
    return convex_difference(a.shape, b.shape).contact_at_start(motion);
  }
}

/// For circles, boxes and capsules that do not overlap yet. They first meet at an end or a corner of one.
template <class A, class B, class R = real<number_of<A>>>
constexpr touch<R> closed_form_touch(const moving<A>& a, const moving<B>& b, ray<R> path) {
  path.motion = motion_of(a) - motion_of(b);
  if constexpr (is_circle<A>) {
    const ray_hit<R> found = enter(a.shape, b.shape, path);
    const vec2<R> inward = stretched(found.normal, to_real(size_of(a.shape.radius)));
    return {found, centre_of(a.shape) + motion_of(a) * found.time - inward};
  } else if constexpr (is_box<A> && is_box<B>) {
    const ray_hit<R> found = enter(a.shape, b.shape, path);
    return {found, shared_point(a, b, found.time)};
  } else if constexpr (is_box<A> || is_circle<B>) {
    return reversed(closed_form_touch(b, a, path));
  } else {
    using corner = circle<number_of<A>>;
    touch<R> best;
    const auto consider = [&best](const touch<R>& found) {
      if (found.hit && (!best.hit || found.time < best.time)) best = found;
    };
    const auto consider_corners = [&](std::initializer_list<corner> corners) {
      for (const corner& each : corners)
        consider(reversed(closed_form_touch(moving{each, b.vx, b.vy}, a, path)));
    };
    for (const corner& end : {first_end(a.shape), second_end(a.shape)})
      consider(closed_form_touch(moving{end, a.vx, a.vy}, b, path));
    if constexpr (is_capsule<B>) {
      consider_corners({first_end(b.shape), second_end(b.shape)});
    } else {
      const auto [left, top, right, bottom] = b.shape;
      consider_corners({{left, top, {}}, {right, top, {}}, {left, bottom, {}}, {right, bottom, {}}});
    }
    return best;
  }
}

/// For shapes that do not overlap yet.
template <class A, class B, class R = real<number_of<A>>>
constexpr touch<R> first_touch(const moving<A>& a, const moving<B>& b) {
  const bool rounded = is_rounded(a.shape) || is_rounded(b.shape);
  const ray<R> path{motion_of(a) - motion_of(b), traces_a_line(a) || traces_a_line(b),
                    rounded ? R{} : rounding_between(a.shape, b.shape)};
  if constexpr (!is_general<A> && !is_general<B> && !is_capsule<A> && !is_capsule<B>) {
    return closed_form_touch(a, b, path);
  } else {
    // Only the general routine keeps the joints of slanting lines watertight.
    if constexpr (!is_general<A> && !is_general<B>) {
      if (rounded) return closed_form_touch(a, b, path);
    }
    touch<R> found = convex_difference(a.shape, b.shape).cast(path);
    found.point += motion_of(a) * found.time;
    return found;
  }
}

}  // namespace hail::detail
