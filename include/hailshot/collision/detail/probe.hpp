// A probe stands in for one shape in tests against many bounding circles, a vector at a time. It may let a
// miss through, but never loses a hit, so a NaN or an overflow passes.
#pragma once

#include "hailshot/collision/detail/bounds.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A turned box with rounded corners, which fits a laser or a fast shot closely too.
struct box_probe {
  vec2<float> centre;
  vec2<float> axis;  // Its length is from 1 to the root of 2, which saves taking a root.
  vec2<float> half;  // Along the axis and across it, times that length.
  float radius;

  template <class T>
  static box_probe of_path(const bounding_circle<float>& start, vec2<float> way) {
    const float length = hail::greater(hail::greater(0x1p-60F, hail::abs(way.x)), hail::abs(way.y));
    const vec2<float> along = length > 0x1p-60F ? way / length : vec2<float>{1, 0},
                      middle = start.centre + way * 0.5F;
    const float thickness = hail::greater(start.radius, 0) + length * relative_slack;
    return {middle,
            along,
            {0.5F * length * hail::length_squared(along), 0},
            detail::with_slack<T>(thickness, middle)};
  }

  [[nodiscard]] HAILSHOT_INLINE box<float> edges(float margin) const {
    const vec2<float> part = vec2{hail::abs(axis.x), hail::abs(axis.y)} / hail::length_squared(axis);
    return bounding_box<float>{centre, {hail::dot(part, half), part.y * half.x + part.x * half.y}}.edges(
        radius + margin);
  }

  template <class V>
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto may_hit(const bounding_circle<V>& other) const {
    const V dx = other.centre.x - centre.x, dy = other.centre.y - centre.y, reach = other.radius + radius;
    const V along = detail::maximum(V(0.0F), hail::abs(dx * axis.x + dy * axis.y) - half.x);
    const V across = detail::maximum(V(0.0F), hail::abs(dx * axis.y - dy * axis.x) - half.y);
    return !(along * along + across * across > reach * reach * hail::length_squared(axis));
  }
};

/// A circle's probe is its bounding circle, which is quicker.
template <class G, class T = number_in<G>>
HAILSHOT_INLINE auto probe_for(const G& shapes) {
  if constexpr (is_circle<G>) {
    return detail::box_of(shapes).circle(true);
  } else if constexpr (is_moving<G>) {
    return box_probe::of_path<T>(detail::box_of(shapes.shape).circle(is_circle<decltype(G::shape)>),
                                 detail::in_floats(shapes.vx, shapes.vy));
  } else if constexpr (is_capsule<G>) {
    return box_probe::of_path<T>(
        detail::box_of(circle<T>{shapes.x0, shapes.y0, shapes.radius}).circle(true),
        detail::in_floats(shapes.x1, shapes.y1) - detail::in_floats(shapes.x0, shapes.y0));
  } else if constexpr (is_oriented_box<G>) {
    const vec2<float> at = detail::in_floats(shapes.x, shapes.y),
                      half = detail::in_floats(hail::abs(shapes.half_width), hail::abs(shapes.half_height));
    // The radius allows for the error of a sine in either number type.
    return box_probe{at, hail::direction(shapes.heading), half,
                     detail::with_slack<T>((half.x + half.y) * 0x1p-12F, at)};
  } else {
    const bounding_box<float> around = detail::box_of(shapes);
    return box_probe{around.centre, {1, 0}, around.half, 0};
  }
}

}  // namespace hail::detail
