// A point is anything with `x` and `y`: a vector, a row or a game's own struct. A type that keeps its
// position in other fields says where:
//
//   static constexpr auto& hail_position(auto& b) { return b.pos; }
//   static constexpr auto hail_position(auto& b) { return hail::xy_fields{b.left, b.top}; }
//
// A `packed_vec2` is a point too, and so is a type that has one named `position`.
#pragma once

#include <type_traits>
#include <utility>

#include "hailshot/math/own_vectors.hpp"
#include "hailshot/math/packed.hpp"
#include "hailshot/math/roots.hpp"
#include "hailshot/math/trig.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// Refers to two fields as `x` and `y`.
template <class T>
struct xy_fields {
  T &x, &y;
};

template <class T>
xy_fields(T&, T&) -> xy_fields<T>;

namespace detail {

template <class P>
concept declares_position = requires(P& p) {
  p.hail_position(p);
};

template <class P>
concept has_xy = requires(P& p) {
  p.x;
  p.y;
};

template <class P>
concept point = declares_position<P> || has_xy<P> || packed_field<P> ||
    packed_field<decltype(std::declval<P&>().position)>;

/// Passes on what a `hail_position` or `hail_velocity` gives, which must not be a copy.
template <class Body, class Fields>
HAILSHOT_INLINE constexpr decltype(auto) checked_fields(Fields&& fields) {
  static_assert(
      std::is_reference_v<Fields> || requires { requires std::is_reference_v<decltype(fields.x)>; },
      "hailshot: hail_position and hail_velocity must return auto& to a field, or a hail::xy_fields");
  if constexpr (packed_field<Fields>) {
    return detail::unpacked<Body>(fields);
  } else {
    return static_cast<Fields>(fields);
  }
}

/// Something whose `x` and `y` are the point's own fields.
template <point P>
HAILSHOT_INLINE constexpr decltype(auto) position_fields(P& p) {
  if constexpr (declares_position<P>) {
    return detail::checked_fields<P>(p.hail_position(p));
  } else if constexpr (has_xy<P>) {
    return p;
  } else if constexpr (packed_field<P>) {
    return detail::unpacked<P>(p);
  } else {
    return detail::unpacked<P>(p.position);
  }
}

/// Assigns to what `position_fields` or `velocity_fields` gives.
template <class Fields, class Vector>
HAILSHOT_WIDE_INLINE constexpr void set_fields(Fields&& fields, const Vector& to) {
  if constexpr (is_unpacked<std::remove_cvref_t<Fields>>) {
    fields.packed.raw = detail::pack(to.x, to.y);
  } else {
    fields.x = to.x;
    fields.y = to.y;
  }
}

/// The type of a point's numbers, which is wide for a wide row.
template <class Point>
using coordinate = std::remove_cvref_t<decltype(detail::position_fields(std::declval<Point&>()).x)>;

/// A point's position in the number type `T`. It is wide if the point is.
template <number T, point P>
HAILSHOT_WIDE_INLINE constexpr vec2<form_for<T, coordinate<P>>> as_vec2(const P& p) {
  static_assert(!(std::is_same_v<T, fixed> && floating<coordinate<P>>), HAILSHOT_SAME_NUMBERS);
  const auto& fields = detail::position_fields(p);
  return {detail::as_number<T>(fields.x), detail::as_number<T>(fields.y)};
}

/// The number type in which two points meet: that of the first to have one.
template <class A, class B>
using shared_number = element<coordinate<std::conditional_t<numeric<coordinate<A>>, A, B>>>;

template <class A, class B>
using shared_vec2 = vec2<form_for<shared_number<A, B>, coordinate<A>, coordinate<B>>>;

/// Two points that the overloads for vectors do not take.
template <class A, class B>
concept other_points = point<A> && point<B> && number<shared_number<A, B>> &&
    !(std::is_same_v<A, vec2<coordinate<A>>> && std::is_same_v<A, B>);

}  // namespace detail

template <class Point>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<detail::coordinate<Point>> position_of(const Point& p) {
  const auto& fields = detail::position_fields(p);
  return {fields.x, fields.y};
}

template <class Point, detail::point To = vec2<detail::coordinate<Point>>>
HAILSHOT_WIDE_INLINE constexpr void set_position(Point&& p, const To& to) {
  using T = detail::element<detail::coordinate<Point>>;
  if constexpr (number<T>) {
    detail::set_fields(detail::position_fields(p), detail::as_vec2<T>(to));
  } else {
    detail::set_fields(detail::position_fields(p), hail::position_of(to));
  }
}

template <class A, class B = vec2<detail::coordinate<A>>, class Distance = detail::shared_number<A, B>>
requires(detail::other_points<A, B>) [[nodiscard]] HAILSHOT_WIDE_INLINE
    constexpr auto within(const A& a, const B& b, const Distance& distance) {
  using T = detail::shared_number<A, B>;
  using vector = detail::shared_vec2<A, B>;
  return hail::within(vector(detail::as_vec2<T>(a)), vector(detail::as_vec2<T>(b)), distance);
}

template <class A, class B = vec2<detail::coordinate<A>>>
requires(detail::other_points<A, B>) [[nodiscard]] HAILSHOT_WIDE_INLINE
    constexpr auto distance(const A& a, const B& b) {
  using T = detail::shared_number<A, B>;
  return hail::length(detail::as_vec2<T>(a) - detail::as_vec2<T>(b));
}

template <class A, class B = vec2<detail::coordinate<A>>>
requires(detail::other_points<A, B>) [[nodiscard]] HAILSHOT_WIDE_INLINE
    constexpr auto aim(const A& from, const B& to) {
  using T = detail::shared_number<A, B>;
  using vector = detail::shared_vec2<A, B>;
  return hail::aim(vector(detail::as_vec2<T>(from)), vector(detail::as_vec2<T>(to)));
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
