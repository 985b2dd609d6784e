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

/// Tests of many rows work in float, which is several times quicker than fixed point. A fixed-point
/// coordinate then loses up to 2^-10, so this much slack keeps such a test from missing anything.
template <number T>
inline constexpr float float_slack = std::is_same_v<T, fixed> ? 0x1p-4F : 0;

/// The same as `within` in float. In fixed point it errs toward true.
template <class Row, class T, class Float>
HAILSHOT_WIDE_INLINE constexpr auto may_be_within(const Row& b, const vec2<T>& from, const Float& reach) {
  if constexpr (std::is_same_v<T, float>) {
    return hail::within(b, from, reach);
  } else {
    const Float loose = reach + float_slack<T>;
    return hail::length_squared(detail::to_floats(hail::position_of(b)) - detail::to_floats(from)) <
           loose * loose;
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
