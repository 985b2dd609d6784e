// When and where two moving shapes first overlap.
#pragma once

#include <initializer_list>

#include "hailshot/collision/overlap.hpp"

namespace hail {

template <number T>
struct contact {
  bool hit = false;
  /// The fraction of this tick's movement, from 0 to 1. It is 0 if the shapes overlap from the start.
  T time{};
  /// Where the surfaces meet at that time.
  vec2<T> point{};
  /// Of length 1, pointing from the second shape toward the first.
  vec2<T> normal{};

  constexpr explicit operator bool() const { return hit; }
};

namespace detail {

/// Later than any contact.
template <class T>
inline constexpr T after_the_tick = 2;

template <class R>
struct touch : entry<R> {
  vec2<R> point{};
};

template <class R>
constexpr touch<R> reversed(touch<R> found) {
  found.normal = -found.normal;
  return found;
}

template <class Shape>
HAILSHOT_ABSORBED constexpr auto motion_of(const moving<Shape>& m) {
  return widen(m.vx, m.vy);
}

template <class Shape>
HAILSHOT_ABSORBED constexpr auto centre_of(const Shape& shape) {
  const auto middle = [](auto a, auto b)
                          HAILSHOT_ABSORBED_LAMBDA { return halved(widen(a)) + halved(widen(b)); };
  if constexpr (is_circle<Shape>) {
    return widen(shape.x, shape.y);
  } else if constexpr (is_box<Shape>) {
    return vec2{middle(shape.left, shape.right), middle(shape.top, shape.bottom)};
  } else {
    return vec2{middle(shape.x0, shape.x1), middle(shape.y0, shape.y1)};
  }
}

template <class Shape>
HAILSHOT_ABSORBED constexpr auto radius_of(const Shape& shape) {
  if constexpr (is_box<Shape>) {
    return real<number_of<Shape>>{};
  } else {
    return widen(size_of(shape.radius));
  }
}

/// The point nearest to `to` of a shape without its radius.
template <class Shape, class R>
HAILSHOT_ABSORBED constexpr vec2<R> core_point(const Shape& shape, vec2<R> to) {
  if constexpr (is_circle<Shape>) {
    return centre_of(shape);
  } else if constexpr (is_box<Shape>) {
    return rounded_box<R>{widen(shape.left, shape.top), widen(shape.right, shape.bottom), {}}.nearest(to);
  } else {
    const vec2<R> start = widen(shape.x0, shape.y0);
    const heading<R> axis(axis_of(shape));
    const R part = ratio(dot(to - start, axis.slope), axis.scale * axis.slope_squared);
    return start + axis_of(shape) * clamp(part, 0, 1);
  }
}

/// The middle of what two boxes share, after each has moved for `time`.
template <class T, class R>
constexpr vec2<R> shared_point(const moving<box<T>>& a, const moving<box<T>>& b, R time) {
  const auto middle = [](R low_a, R high_a, R low_b, R high_b) {
    return halved(greater(low_a, low_b)) + halved(lesser(high_a, high_b));
  };
  const vec2<R> low_a = widen(a.shape.left, a.shape.top) + motion_of(a) * time;
  const vec2<R> high_a = widen(a.shape.right, a.shape.bottom) + motion_of(a) * time;
  const vec2<R> low_b = widen(b.shape.left, b.shape.top) + motion_of(b) * time;
  const vec2<R> high_b = widen(b.shape.right, b.shape.bottom) + motion_of(b) * time;
  return {middle(low_a.x, high_a.x, low_b.x, high_b.x), middle(low_a.y, high_a.y, low_b.y, high_b.y)};
}

/// `first`, or `second` if that is zero.
template <class R>
HAILSHOT_ABSORBED constexpr vec2<R> or_else(vec2<R> first, vec2<R> second) {
  if constexpr (std::is_same_v<R, float>) {
    return select(all(first.x == 0, first.y == 0), second, first);
  } else {
    return first == vec2<R>{} ? second : first;
  }
}

/// For shapes that overlap already. The normal is a way apart, and the point lies in or beside both.
template <class A, class B, class R = real<number_of<A>>>
HAILSHOT_ABSORBED constexpr touch<R> touch_at_start(const moving<A>& a, const moving<B>& b) {
  const vec2<R> in_a = core_point(a.shape, core_point(b.shape, core_point(a.shape, centre_of(b.shape))));
  const vec2<R> in_b = core_point(b.shape, in_a);
  const R share = clamp(ratio(radius_of(b.shape), radius_of(a.shape) + radius_of(b.shape)), 0, 1);
  const vec2<R> apart = or_else(or_else(in_a - in_b, centre_of(a.shape) - centre_of(b.shape)),
                                or_else(motion_of(b) - motion_of(a), {1, 0}));
  return {{true, {}, heading<R>(apart).direction()}, in_b + (in_a - in_b) * share};
}

/// For shapes that do not overlap yet. Convex shapes first meet at an end or a corner of one of them.
template <class A, class B, class R = real<number_of<A>>>
HAILSHOT_ABSORBED constexpr touch<R> first_touch(const moving<A>& a, const moving<B>& b) {
  using dot_shape = circle<number_of<A>>;
  if constexpr (is_circle<A>) {
    const entry<R> found = enter(a.shape, motion_of(a) - motion_of(b), b.shape);
    const vec2<R> inward{radius_of(a.shape) * found.normal.x, radius_of(a.shape) * found.normal.y};
    return {found, centre_of(a.shape) + motion_of(a) * found.time - inward};
  } else if constexpr (is_box<A> && is_box<B>) {
    const entry<R> found = enter(a.shape, motion_of(a) - motion_of(b), b.shape);
    return {found, shared_point(a, b, found.time)};
  } else if constexpr (is_box<A> || is_circle<B>) {
    return reversed(first_touch(b, a));
  } else {
    touch<R> best;
    const auto consider = [&best](const touch<R>& found) {
      if (found.hit && (!best.hit || found.time < best.time)) best = found;
    };
    const auto consider_corners = [&](std::initializer_list<dot_shape> corners) {
      for (const dot_shape& corner : corners) consider(reversed(first_touch(moving{corner, b.vx, b.vy}, a)));
    };
    for (const dot_shape& end : {first_end(a.shape), second_end(a.shape)})
      consider(first_touch(moving{end, a.vx, a.vy}, b));
    if constexpr (is_capsule<B>) {
      consider_corners({first_end(b.shape), second_end(b.shape)});
    } else {
      const auto [left, top, right, bottom] = b.shape;
      consider_corners({{left, top, {}}, {right, top, {}}, {left, bottom, {}}, {right, bottom, {}}});
    }
    return best;
  }
}

template <class R>
HAILSHOT_ABSORBED constexpr auto as_contact(const touch<R>& found) {
  return contact<decltype(narrow(R{}))>{true, narrow(found.time), narrow(found.point), narrow(found.normal)};
}

template <class A, class B>
inline constexpr bool sweep_vectorises = std::is_same_v<decltype(at_start(A{})), circle<float>>&&
    std::is_same_v<decltype(at_start(B{})), circle<float>>;

/// `sweep` for circles in floats, with no branches. After a miss, the rest of the contact means nothing.
HAILSHOT_ABSORBED constexpr contact<float> sweep_circles(const moving<circle<float>>& a,
                                                         const moving<circle<float>>& b) {
  const bool already = overlaps(a.shape, b.shape);
  const touch<float> now = touch_at_start(a, b);
  const touch<float> later = first_touch(a, b);
  return {all(meet(bounds_of(a), bounds_of(b)), any(already, later.hit)), select(already, 0.0F, later.time),
          select(already, now.point, later.point), select(already, now.normal, later.normal)};
}

template <class A, class B>
HAILSHOT_ABSORBED constexpr contact<number_of<A>> first_contact(const moving<A>& a, const moving<B>& b) {
  if (!meet(bounds_of(a), bounds_of(b))) return {};
  if (overlaps(a.shape, b.shape)) return as_contact(touch_at_start(a, b));
  if (!exists(bounds_of(a.shape)) || !exists(bounds_of(b.shape))) return {};
  const auto found = first_touch(a, b);
  if (!found.hit) return {};
  return as_contact(found);
}

/// For a pairing whose code is small enough to be one function.
template <class A, class B>
HAILSHOT_FLATTEN constexpr auto first_contact_flat(const moving<A>& a, const moving<B>& b) {
  return first_contact(a, b);
}

}  // namespace detail

/// The first contact between two shapes during a tick. Either or both may be `moving`.
template <detail::is_shape A, detail::is_shape B>
[[nodiscard]] constexpr contact<detail::number_of<A>> sweep(const A& first, const B& second) {
  static_assert(std::is_same_v<detail::number_of<A>, detail::number_of<B>>, HAILSHOT_SAME_NUMBERS);
  const auto a = detail::as_moving(first);
  const auto b = detail::as_moving(second);
  if constexpr (HAILSHOT_HAS_VECTORS && !detail::is_capsule<decltype(a.shape)> &&
                !detail::is_capsule<decltype(b.shape)>) {
    return detail::first_contact_flat(a, b);
  } else {
    return detail::first_contact(a, b);
  }
}

}  // namespace hail
