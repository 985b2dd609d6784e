// Whether two shapes overlap.
#pragma once

#include <type_traits>

#include "hailshot/collision/detail/overlap_tests.hpp"
#include "hailshot/math/rect.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// Touching is not overlapping, and a shape with a NaN overlaps nothing.
template <detail::is_still A, detail::is_still B>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr detail::form_for<bool, A> overlaps(const A& a, const B& b) {
  static_assert(std::is_same_v<detail::number_of<A>, detail::number_of<B>>, HAILSHOT_SAME_NUMBERS);
  if constexpr (detail::is_circle<A> || detail::rank_of_shape<A> < detail::rank_of_shape<B>) {
    return detail::intersect(b, a);
  } else {
    return detail::intersect(a, b);
  }
}

/// A `rect`, such as a camera's view, counts as a box in the other shape's numbers.
template <detail::is_still Shape>
[[nodiscard]] constexpr bool overlaps(const Shape& shape, const rect& area) {
  return hail::overlaps(shape, detail::rect_as_box<detail::number_of<Shape>>(area));
}
template <detail::is_still Shape>
[[nodiscard]] constexpr bool overlaps(const rect& area, const Shape& shape) {
  return hail::overlaps(shape, area);
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
