// `hail::sweep` for the usual cases of two circles in floats, with the same bits. It has no branches, so a
// grid can work out a vector of contacts at once, which makes its sweeps over twice as fast.
#pragma once

#include "hailshot/collision/detail/bounds.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

template <class V>
struct circle_contacts {
  /// Unless `is_usual`, the rest means nothing, and `hail::sweep` must be asked.
  wide_of<bool, isa_of<V>> is_usual, hit;
  V time;
  vec2<V> point, normal;
  V depth;
};

/// The second may stand still.
template <class V, class Second>
HAILSHOT_WIDE_INLINE circle_contacts<V> sweep_circles(const moving<circle<V>>& first, const Second& second) {
  struct path {
    vec2<V> centre;
    V radius;
    vec2<V> velocity;
  };
  const auto path_of = []<class Shape>(const Shape& c) HAILSHOT_WIDE_LAMBDA {
    if constexpr (is_moving<Shape>) {
      return path{{c.shape.x, c.shape.y}, c.shape.radius, {c.vx, c.vy}};
    } else {
      return path{{c.x, c.y}, c.radius, {0.0F, 0.0F}};
    }
  };
  const path a = path_of(first), b = path_of(second);
  const vec2<V> apart = a.centre - b.centre;
  const V reach = a.radius + b.radius;
  const auto overlapping = hail::dot(apart, apart) < reach * reach;
  const auto either = [&](const auto& at_start, const auto& later)
                          HAILSHOT_WIDE_LAMBDA { return hail::select(overlapping, at_start, later); };
  // Circles that overlap part along the line between their centres. Otherwise one's centre is a ray, and the
  // other is grown by its radius.
  const vec2<V> way = either(apart, a.velocity - b.velocity), ahead = b.centre - a.centre;
  const V scale = detail::maximum(hail::abs(way.x), hail::abs(way.y));
  const vec2<V> slope = way / detail::maximum(scale, 0x1p-60F);
  const V squared = hail::dot(slope, slope), along = hail::dot(ahead, slope);
  const V part = either(b.radius, -hail::cross(ahead, slope)) / detail::maximum(reach, 0x1p-60F);
  const V inside = either(squared, squared - part * part);
  const V root = detail::plain_root(detail::maximum(inside, 0.0F));
  const V inverse = 1.0F / detail::maximum(either(root, squared), 0.5F);
  const V unclamped = (along - reach * root) * inverse / detail::maximum(scale, 0x1p-60F);
  const V time = either(V(0.0F), detail::maximum(V(0.0F), unclamped));
  const vec2<V> normal =
      either(slope * inverse, (slope * root + hail::perpendicular(slope) * part) * -inverse);

  const auto bounds = [](const path& c) HAILSHOT_WIDE_LAMBDA {
    const box<V> start = hail::box_around<V>(c.centre.x, c.centre.y, c.radius, c.radius);
    return box<V>{start.left - size_of(-c.velocity.x), start.top - size_of(-c.velocity.y),
                  start.right + size_of(c.velocity.x), start.bottom + size_of(c.velocity.y)};
  };
  const V size = hail::abs(apart.x) + hail::abs(apart.y) + reach + hail::abs(a.velocity.x - b.velocity.x) +
                 hail::abs(a.velocity.y - b.velocity.y);
  return {size < 0x1p60F && detail::minimum(scale, reach) > 0x1p-60F &&
              detail::minimum(a.radius, b.radius) >= 0.0F && inside != 0.0F,
          (overlapping || (along > 0.0F && inside > 0.0F && unclamped < 1.0F)) &&
              detail::meet(bounds(a), bounds(b)),
          time,
          either(b.centre + apart * part, a.centre + a.velocity * time - normal * a.radius),
          normal,
          either(detail::maximum(reach - scale * root, 0.0F), V(0.0F))};
}

}  // namespace hail::detail
