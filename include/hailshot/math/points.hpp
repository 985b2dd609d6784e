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
concept declares_position = requires(P& p) { p.hail_position(p); };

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

/// What anything else has for a position. Its name is what a compiler shows.
struct a_point_needs_x_and_y_or_a_hail_position {};
a_point_needs_x_and_y_or_a_hail_position position_fields(auto& /*no_point*/);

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
template <number T, class P>
HAILSHOT_WIDE_INLINE constexpr auto as_vec2(const P& p) {
  static_assert(!(std::is_same_v<T, fixed> && floating<coordinate<P>>), HAILSHOT_SAME_NUMBERS);
  const auto& fields = detail::position_fields(p);
  return vec2{detail::as_number<T>(fields.x), detail::as_number<T>(fields.y)};
}

/// The number type in which two points meet: that of the first to have one, or else float.
template <class A, class B, class X = element<coordinate<A>>, class Y = element<coordinate<B>>>
using shared_number = std::conditional_t<number<X>, X, std::conditional_t<number<Y>, Y, float>>;

/// One of two points as a vector, which is wide if either is.
template <class A, class B>
HAILSHOT_WIDE_INLINE constexpr auto shared_vec2(const auto& p) {
  using T = shared_number<A, B>;
  return vec2<form_for<T, coordinate<A>, coordinate<B>>>(detail::as_vec2<T>(p));
}

/// What the overloads for two vectors do not take. One point is enough, so that the other gets a clear error.
template <class A, class B>
concept other_points = (point<A> || point<B>) && std::is_class_v<A> && std::is_class_v<B> &&
                       !(is_vec2<A> && std::is_same_v<A, B>);

}  // namespace detail

template <class Point>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<detail::coordinate<Point>> position_of(const Point& p) {
  const auto& fields = detail::position_fields(p);
  return {fields.x, fields.y};
}

template <class Point, class To = vec2<detail::coordinate<Point>>>
HAILSHOT_WIDE_INLINE constexpr void set_position(Point&& p, const To& to) {
  using T = detail::element<detail::coordinate<Point>>;
  if constexpr (number<T>) {
    detail::set_fields(detail::position_fields(p), detail::as_vec2<T>(to));
  } else {
    detail::set_fields(detail::position_fields(p), hail::position_of(to));
  }
}

template <class A, class B = vec2<detail::coordinate<A>>, class Distance = detail::shared_number<A, B>>
  requires(detail::other_points<A, B>)
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto within(const A& a, const B& b, const Distance& distance) {
  return hail::within(detail::shared_vec2<A, B>(a), detail::shared_vec2<A, B>(b), distance);
}

template <class A, class B = vec2<detail::coordinate<A>>>
  requires(detail::other_points<A, B>)
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto distance(const A& a, const B& b) {
  return hail::length(detail::shared_vec2<A, B>(a) - detail::shared_vec2<A, B>(b));
}

template <class A, class B = vec2<detail::coordinate<A>>>
  requires(detail::other_points<A, B>)
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto aim(const A& from, const B& to) {
  return hail::aim(detail::shared_vec2<A, B>(from), detail::shared_vec2<A, B>(to));
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
