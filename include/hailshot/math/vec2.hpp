// A point or direction in the plane.
//
// The maths leaves local vectors without `const`, because g++ 12 keeps a const struct in memory.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/fixed.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// A struct of just two numbers `x` and `y`: a `vec2`, or a game's own vector.
template <class P>
concept xy_pair =
    std::is_same_v<decltype(P::x), decltype(P::y)> && sizeof(P) == 2 * sizeof(P::x) &&
    (std::is_same_v<decltype(P::x), fixed> || (std::is_arithmetic_v<decltype(P::x)> && sizeof(P::x) <= 4));

/// An integer beside a fixed-point vector. It is used as it is, as it may be too big to convert.
template <class N, class T>
concept whole_factor = integer<N> && form_of<T, fixed>;

/// A number of another type beside a floating-point vector. Without an exact overload for it, a game's own
/// `operator*(Vec2, double)` would match as well as ours, because `vec2` converts to `Vec2`.
template <class N, class T>
concept other_factor = std::is_arithmetic_v<N> && std::is_floating_point_v<T> && !std::is_same_v<N, T>;

template <class N, class T>
concept wide_factor = is_wide<N> && !is_wide<T> && !whole_factor<N, T>;

}  // namespace detail

/// In a wide loop `T` is a wide number, and plain vectors and numbers mix with it.
template <class T>
struct vec2 {
  T x{}, y{};

  template <detail::is_wide Wide>
    requires(std::is_same_v<detail::element<Wide>, T>)
  HAILSHOT_WIDE_INLINE operator vec2<Wide>() const {
    return {x, y};
  }

  /// It converts to a game's own vector. One with constructors is left to them, as it may have one for this.
  template <detail::xy_pair P>
    requires(std::is_aggregate_v<P> && std::is_same_v<T, decltype(P::x)>)
  constexpr operator P() const {
    P own{};
    own.x = x, own.y = y;
    return own;
  }

  // clang-format off
  HAILSHOT_WIDE_INLINE friend constexpr detail::form_for<bool, T> operator==(const vec2& a, const vec2& b) { return a.x == b.x && a.y == b.y; }
  HAILSHOT_WIDE_INLINE friend constexpr auto operator!=(const vec2& a, const vec2& b) { return !(a == b); }
  HAILSHOT_WIDE_INLINE friend constexpr vec2 operator-(const vec2& a) { return {-a.x, -a.y}; }
  HAILSHOT_WIDE_INLINE friend constexpr vec2 operator+(const vec2& a, const vec2& b) { return {a.x + b.x, a.y + b.y}; }
  HAILSHOT_WIDE_INLINE friend constexpr vec2 operator-(const vec2& a, const vec2& b) { return {a.x - b.x, a.y - b.y}; }
  HAILSHOT_WIDE_INLINE friend constexpr vec2 operator*(const vec2& a, const T& factor) { return {a.x * factor, a.y * factor}; }
  HAILSHOT_WIDE_INLINE friend constexpr vec2 operator*(const T& factor, const vec2& a) { return a * factor; }
  HAILSHOT_WIDE_INLINE friend constexpr vec2 operator/(const vec2& a, const T& divisor) { return {a.x / divisor, a.y / divisor}; }

  HAILSHOT_WIDE_INLINE constexpr vec2& operator+=(const vec2& other) { return *this = *this + other; }
  HAILSHOT_WIDE_INLINE constexpr vec2& operator-=(const vec2& other) { return *this = *this - other; }
  HAILSHOT_WIDE_INLINE constexpr vec2& operator*=(const T& factor) { return *this = *this * factor; }
  HAILSHOT_WIDE_INLINE constexpr vec2& operator/=(const T& divisor) { return *this = *this / divisor; }
  template <detail::whole_factor<T> N> HAILSHOT_WIDE_INLINE constexpr vec2& operator*=(const N& n) { return *this = *this * n; }
  template <detail::whole_factor<T> N> HAILSHOT_WIDE_INLINE constexpr vec2& operator/=(const N& n) { return *this = *this / n; }
  // clang-format on
};

template <class X, class Y>
  requires(std::is_same_v<detail::element<X>, detail::element<Y>>)
vec2(X, Y) -> vec2<detail::form_for<detail::element<X>, X, Y>>;

// clang-format off
template <class T, detail::whole_factor<T> N> HAILSHOT_WIDE_INLINE constexpr auto operator*(const vec2<T>& a, const N& n) { return vec2{a.x * n, a.y * n}; }
template <class T, detail::whole_factor<T> N> HAILSHOT_WIDE_INLINE constexpr auto operator*(const N& n, const vec2<T>& a) { return a * n; }
template <class T, detail::whole_factor<T> N> HAILSHOT_WIDE_INLINE constexpr auto operator/(const vec2<T>& a, const N& n) { return vec2{a.x / n, a.y / n}; }
template <class T, detail::other_factor<T> N> HAILSHOT_INLINE constexpr vec2<T> operator*(const vec2<T>& a, N n) { return a * static_cast<T>(n); }
template <class T, detail::other_factor<T> N> HAILSHOT_INLINE constexpr vec2<T> operator*(N n, const vec2<T>& a) { return a * n; }
template <class T, detail::other_factor<T> N> HAILSHOT_INLINE constexpr vec2<T> operator/(const vec2<T>& a, N n) { return a / static_cast<T>(n); }
template <class T, detail::wide_factor<T> N> HAILSHOT_WIDE_INLINE auto operator*(const vec2<T>& a, const N& n) { return vec2<detail::form_for<T, N>>{a.x, a.y} * n; }
template <class T, detail::wide_factor<T> N> HAILSHOT_WIDE_INLINE auto operator*(const N& n, const vec2<T>& a) { return a * n; }
template <class T, detail::wide_factor<T> N> HAILSHOT_WIDE_INLINE auto operator/(const vec2<T>& a, const N& n) { return vec2<detail::form_for<T, N>>{a.x, a.y} / n; }
// clang-format on

namespace detail {

template <class X>
concept is_vec2 = std::is_same_v<X, vec2<decltype(X::x)>>;

template <xy_pair P>
struct wide_struct<P> {
  template <class Isa, class T = decltype(P::x)>
  using type = std::conditional_t<is_vec2<P>, vec2<wide_of<T, Isa>>, wide<P, Isa>>;
  HAILSHOT_WIDE_INLINE static constexpr void zip(auto&& f, auto&... v) {
    f(v.x...);
    f(v.y...);
  }
};

/// Two vectors of one number type, of which only one is wide.
template <class A, class B>
concept mixed_forms = std::is_same_v<element<A>, element<B>> && !std::is_same_v<A, B>;

/// A power of two that brings a huge or tiny vector near length 1, and its inverse. They are 1 for any other
/// vector. Scaling by them is exact, and afterwards even a fourth power neither overflows nor underflows.
template <class F = float>
struct binary_scale {
  F size, inverse;

  HAILSHOT_WIDE_INLINE static constexpr binary_scale of(const F& x, const F& y) {
    // With its last two bits set to 01, an exponent is from 1 to 253, so both powers are normal numbers.
    constexpr std::int32_t first_six = 0x7E000000, last = 1 << 23, one = 127 * last, margin = 24 * last;
    const auto longer = detail::maximum(detail::bit_cast<std::int32_t>(x) & first_six,
                                        detail::bit_cast<std::int32_t>(y) & first_six);
    const auto extreme = detail::as_unsigned(longer - (one - margin)) > 2U * margin;
    const auto bits = detail::select_rare(extreme, longer + last, decltype(longer){one});
    return {detail::bit_cast<float>(bits), detail::bit_cast<float>(2 * one - bits)};
  }
};

/// `a * b + c * d` or, if `Sign` is negative, `a * b - c * d`. The products are halved so that their sum
/// fits.
template <int Sign, class T>
HAILSHOT_WIDE_INLINE constexpr T sum_of_products(const T& a, const T& b, const T& c, const T& d) {
  if constexpr (form_of<T, fixed>) {
    const auto sum =
        detail::plus_or_minus<Sign>(detail::shift_toward_zero<1>(detail::long_product(a.raw, b.raw)),
                                    detail::shift_toward_zero<1>(detail::long_product(c.raw, d.raw)));
    return fixed::from_raw(detail::saturate(detail::shift_toward_zero<15>(sum)));
  } else {
    return Sign < 0 ? a * b - c * d : a * b + c * d;
  }
}

/// |a - b| in steps, which always fits an unsigned integer.
template <class T>
HAILSHOT_WIDE_INLINE constexpr auto steps_between(const T& a, const T& b) {
  return detail::as_unsigned(detail::maximum(a.raw, b.raw)) -
         detail::as_unsigned(detail::minimum(a.raw, b.raw));
}

template <class T>
HAILSHOT_WIDE_INLINE constexpr vec2<form_for<float, T>> to_floats(const vec2<T>& v) {
  return {hail::convert<float>(v.x), hail::convert<float>(v.y)};
}

template <class T>
HAILSHOT_WIDE_INLINE constexpr auto is_zero(const vec2<T>& v) {
  const auto no_x = v.x == 0, no_y = v.y == 0;
  return no_x && no_y;
}

}  // namespace detail

/// In fixed point `dot`, `cross` and `length_squared` saturate, which a length of 182 is enough for.
/// Compare distances with `within`.
template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr T dot(const vec2<T>& a, const vec2<T>& b) {
  return detail::sum_of_products<1>(a.x, b.x, a.y, b.y);
}
template <class A, detail::mixed_forms<A> B>
[[nodiscard]] HAILSHOT_WIDE_INLINE auto dot(const vec2<A>& a, const vec2<B>& b) {
  return detail::sum_of_products<1, detail::form_for<detail::element<A>, A, B>>(a.x, b.x, a.y, b.y);
}

/// Positive when `b` lies to the side of `a` that `perpendicular(a)` points to.
template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr T cross(const vec2<T>& a, const vec2<T>& b) {
  return detail::sum_of_products<-1>(a.x, b.y, a.y, b.x);
}
template <class A, detail::mixed_forms<A> B>
[[nodiscard]] HAILSHOT_WIDE_INLINE auto cross(const vec2<A>& a, const vec2<B>& b) {
  return detail::sum_of_products<-1, detail::form_for<detail::element<A>, A, B>>(a.x, b.y, a.y, b.x);
}

template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr T length_squared(const vec2<T>& a) {
  return hail::dot(a, a);
}

/// `a` turned a quarter turn, from +x toward +y.
template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<T> perpendicular(const vec2<T>& a) {
  return {-a.y, a.x};
}

/// `from` at t = 0, `to` at t = 1. It serves numbers, vectors and angles.
template <class From, class To = From, detail::numeric T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto lerp(const From& from, const To& to, const T& t) {
  if constexpr (std::is_same_v<detail::element<From>, vec2<detail::element<T>>>) {
    return vec2{hail::lerp(from.x, to.x, t), hail::lerp(from.y, to.y, t)};
  } else if constexpr (detail::form_of<T, fixed> && detail::fixed_operand<From>) {
    const auto start = detail::long_steps_of(from);
    if constexpr (detail::integer<From> || detail::integer<To>) {
      // The span may be so long that only its whole part and its fraction can be multiplied.
      const auto span = detail::long_steps_of(to) - start, whole = detail::shift_toward_zero<16>(span);
      const auto part = detail::shift_toward_zero<16>((span - whole * std::uint64_t{fixed::one_raw}) *
                                                      detail::to_long(t.raw));
      return fixed::from_raw(detail::saturate(start + whole * detail::to_long(t.raw) + part));
    } else {
      const auto way = detail::long_product(detail::steps_of(to), t.raw) -
                       detail::long_product(detail::steps_of(from), t.raw);
      return fixed::from_raw(detail::saturate(start + detail::shift_toward_zero<16>(way)));
    }
  } else if constexpr (detail::form_of<From, float> && detail::form_of<To, float>) {
    const auto direct = from + (to - from) * t;
    const auto overflowed = !(hail::abs(direct) <= detail::largest_float);
    if (!hail::any(overflowed)) return direct;
    return hail::select(overflowed, (from * 0.5F + (to * 0.5F - from * 0.5F) * t) * 2, direct);
  } else if constexpr (std::is_same_v<detail::element<From>, detail::element<To>>) {
    return hail::convert<detail::element<From>>(from + (to - from) * t);
  } else {
    return from + (to - from) * t;
  }
}

/// Whether `a` and `b` are less than `distance` apart. In fixed point it is exact for every input.
template <detail::numeric T, class Distance = detail::element<T>>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto within(const vec2<T>& a, const vec2<T>& b,
                                                         const Distance& distance) {
  detail::form_for<detail::element<T>, Distance> reach = detail::as_number<detail::element<T>>(distance);
  if constexpr (detail::form_of<T, fixed>) {
    // A gap cut down to the distance still misses, and then no square overflows.
    const auto most = detail::as_unsigned(detail::maximum(reach.raw, 0));
    const auto dx = hail::lesser(detail::steps_between(a.x, b.x), most);
    const auto dy = hail::lesser(detail::steps_between(a.y, b.y), most);
    return detail::is_negative(detail::long_product(dx, dx) + detail::long_product(dy, dy) -
                               detail::long_product(most, most));
  } else {
    // Squares keep all their digits only in the middle of a float's range.
    const auto huge = reach > 0x1p40F, tiny = reach < 0x1p-40F;
    if (!hail::any(huge || tiny)) [[likely]]
      return hail::length_squared(a - b) < reach * reach;
    const auto shrink = detail::binary_scale<decltype(reach)>::of(reach, reach).inverse;
    reach *= shrink;
    return hail::length_squared((a - b) * shrink) < reach * hail::abs(reach);
  }
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
