// Bounding boxes and circles in floats, which are all that a grid or a scan knows of an entity before its
// exact test. Each is of plain or wide numbers.
#pragma once

#include <type_traits>
#include <utility>

#include "hailshot/collision/contact.hpp"
#include "hailshot/collision/parts.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Slack for rounding, as a part of a size. It is some dozens of a float's last bits.
inline constexpr float relative_slack = 0x1p-18F;
/// Slack for a few steps of fixed point, or for the underflow of a float's square.
template <class T>
inline constexpr float least_slack = std::is_same_v<T, float> ? 0x1p-60F : 0x1p-12F;

template <class Number>
HAILSHOT_WIDE_INLINE constexpr auto in_floats(const Number& x, const Number& y) {
  return vec2{hail::convert<float>(x), hail::convert<float>(y)};
}

template <class Number>
HAILSHOT_WIDE_INLINE constexpr auto in_floats(const vec2<Number>& v) {
  return detail::in_floats(v.x, v.y);
}

/// Grows a size to allow for the rounding of exact tests at `at`, and of converting `T` to float. If either
/// is not finite the result is infinite, so that the shape is tested against everything.
template <class T, class V>
HAILSHOT_WIDE_INLINE V with_slack(const V& size, const vec2<V>& at) {
  const V slack = (hail::abs(at.x) + hail::abs(at.y)) * (relative_slack / 4) + least_slack<T>;
  return detail::minimum(V(largest_float), size + slack) * (1 + relative_slack);
}

template <class V>
struct bounding_circle {
  using number_type = V;
  vec2<V> centre;
  V radius;

  [[nodiscard]] HAILSHOT_WIDE_INLINE box<V> edges(float margin) const {
    return detail::widened<V>({centre.x, centre.y, centre.x, centre.y}, radius + margin, radius + margin);
  }
  /// A NaN or an overflow passes.
  template <class W>
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto may_hit(const bounding_circle<W>& other) const {
    const W reach = other.radius + radius;
    return !(hail::length_squared(other.centre - centre) > reach * reach);
  }
};

/// The half sizes are never NaN, and are negative for shapes that hit nothing.
template <class V>
struct bounding_box {
  using number_type = V;
  vec2<V> centre, half;

  [[nodiscard]] HAILSHOT_WIDE_INLINE auto exists() const { return half.x >= 0.0F; }
  [[nodiscard]] HAILSHOT_WIDE_INLINE V reach() const { return detail::maximum(half.x, half.y); }
  [[nodiscard]] HAILSHOT_WIDE_INLINE box<V> edges(float margin = 0) const {
    return detail::widened<V>({centre.x, centre.y, centre.x, centre.y}, half.x + margin, half.y + margin);
  }
  /// If the shape `is_round`, the circle inside the box holds it. Otherwise the radius is never less than the
  /// hypotenuse, and at most 8% more.
  [[nodiscard]] HAILSHOT_WIDE_INLINE bounding_circle<V> circle(bool is_round) const {
    return {centre, is_round ? half.x : reach() + 0.42F * detail::minimum(half.x, half.y)};
  }
};

/// The box around a shape or several: where they start, or with `WholePaths` all the way.
template <bool WholePaths, class G, class T = number_in<G>>
HAILSHOT_WIDE_INLINE box<T> joined_bounds(const G& shapes) {
  if constexpr (is_still<G>) {
    return hail::bounds_of(shapes);
  } else if constexpr (is_moving<G>) {
    // A NaN counts as standing still.
    const auto speed = [](T given) { return WholePaths && given == given ? given : T{}; };
    return hail::bounds_of(G{shapes.shape, speed(shapes.vx), speed(shapes.vy)});
  } else if constexpr (WholePaths && requires { shapes.bounds(); }) {
    return shapes.bounds();
  } else {
    box<T> all{1, 1, 0, 0};
    detail::any_part(shapes, [&all](const auto& part) {
      const box<T> one = detail::joined_bounds<WholePaths>(part), old = detail::exists(all) ? all : one;
      if (detail::exists(one))
        all = {hail::lesser(old.left, one.left), hail::lesser(old.top, one.top),
               hail::greater(old.right, one.right), hail::greater(old.bottom, one.bottom)};
      return false;
    });
    return all;
  }
}

/// The middle of a shape where it starts, or of the box around several.
template <class G, class T = number_in<G>>
HAILSHOT_INLINE vec2<T> middle_of(const G& shapes) {
  if constexpr (is_moving<G>) {
    return detail::middle_of(shapes.shape);
  } else if constexpr (is_circle<G>) {
    return {shapes.x, shapes.y};
  } else if constexpr (is_capsule<G>) {
    return detail::middle_of(box<T>{shapes.x0, shapes.y0, shapes.x1, shapes.y1});
  } else {
    return detail::from_real(detail::centre_of(detail::joined_bounds<false>(shapes)));
  }
}

/// Rays and `nearest` need a box's centre to be the `middle_of` its shapes. Other searches want the smallest
/// box.
enum class centring : bool { smallest, middle };

/// Holds a shape or several, and the whole path of those that move. Of wide shapes, it finds the `middle`
/// only of those that are `bounded_in_vectors`.
template <class G, class T = element<number_in<G>>, class V = form_for<float, number_in<G>>>
HAILSHOT_WIDE_INLINE bounding_box<V> box_of(const G& shapes, centring how = centring::smallest) {
  const auto unless = [](const auto& hits_nothing, const vec2<V>& at, const V& across, const V& down)
                          HAILSHOT_WIDE_LAMBDA {
                            return bounding_box<V>{at,
                                                   {detail::select_rare(hits_nothing, V(-1.0F), across),
                                                    detail::select_rare(hits_nothing, V(-1.0F), down)}};
                          };
  if constexpr (is_moving<G>) {
    const bounding_box<V> start = detail::box_of(shapes.shape, how);
    const vec2<V> way = detail::in_floats(shapes.vx, shapes.vy) * (how == centring::middle ? 1.0F : 0.5F);
    const vec2<V> at = how == centring::middle ? start.centre : start.centre + way;
    const auto longer = [&](const V& size, const V& by) HAILSHOT_WIDE_LAMBDA {
      return detail::with_slack<T>(size + detail::maximum(V(0.0F), hail::abs(by)), at);
    };
    return unless(!start.exists(), at, longer(start.half.x, way.x), longer(start.half.y, way.y));
  } else if constexpr (is_circle<G>) {
    const vec2<V> at = detail::in_floats(shapes.x, shapes.y);
    const V radius = detail::maximum(V(hail::convert<float>(shapes.radius)), 0.0F);
    // The test of two float circles rounds just as `may_hit` does, unless a compiler fuses one of them.
    const V size =
        std::is_same_v<T, float> ? radius * (1 + relative_slack) : detail::with_slack<T>(radius, at);
    return unless(!(hail::abs(at.x) + hail::abs(at.y) + radius >= 0.0F), at, size, size);
  } else {
    const auto b = detail::joined_bounds<true>(shapes);
    const vec2<V> low = detail::in_floats(b.left, b.top), high = detail::in_floats(b.right, b.bottom);
    vec2<V> at = low * 0.5F + high * 0.5F;
    if constexpr (!is_wide<V>) {
      if (how == centring::middle) at = detail::in_floats(detail::middle_of(shapes));
    }
    const auto half = [&](const V& from, const V& middle, const V& to) HAILSHOT_WIDE_LAMBDA {
      const V size = detail::with_slack<T>(detail::maximum(middle - from, to - middle), at);
      if constexpr (std::is_same_v<T, float>) return size;
      // An edge at the end of the range may have saturated. No shape reaches beyond four times the range.
      return V(hail::select(detail::maximum(-from, to) < 0x1p15F, size, 0x1p18F));
    };
    return unless(!detail::exists(b), at, half(low.x, at.x, high.x), half(low.y, at.y, high.y));
  }
}

template <class G, class Still = decltype(detail::at_start(std::declval<G>()))>
inline constexpr bool bounded_in_vectors =
    is_circle<Still> || (std::is_same_v<number_in<G>, float> && (is_box<Still> || is_oriented_box<Still>));

}  // namespace hail::detail
