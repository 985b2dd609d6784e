// How steering reads the entities around a point.
#pragma once

#include <type_traits>

#include "hailshot/math/body.hpp"
#include "hailshot/pool/detail/filter.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// False if the entities' `radius` is a field with no wide form, such as a double.
template <class Pool, class Value = typename Pool::value_type>
inline constexpr bool has_wide_radius = !requires {
  requires std::is_member_object_pointer_v<decltype(&Value::radius)> && sizeof(Value::radius) > 4;
};

/// An entity with no radius is a point.
template <class Row>
HAILSHOT_WIDE_INLINE constexpr coordinate<Row> radius_or_zero(const Row& b) {
  if constexpr (requires { b.radius; }) {
    return detail::as_number<body_number<Row>>(b.radius);
  } else {
    return {};
  }
}

/// An entity with no velocity stands still.
template <class Row>
HAILSHOT_WIDE_INLINE constexpr vec2<coordinate<Row>> velocity_or_zero(const Row& b) {
  if constexpr (self_moving<Row>) {
    return hail::velocity_of(b);
  } else {
    return {};
  }
}

/// Whether `point` is a view of the same entity as the row `b` of a `Pool`.
template <class Pool, class Point, class Row>
HAILSHOT_INLINE bool is_same_entity(const Point& point, const Row& b) {
  if constexpr (std::is_same_v<Point, typename Pool::row_type> ||
                std::is_same_v<Point, typename Pool::const_row_type>) {
    using fields = members<row_field_count<Point>>;
    return fields::apply(point, first_address{}) == fields::apply(b, first_address{});
  } else {
    return false;
  }
}

}  // namespace hail::detail
