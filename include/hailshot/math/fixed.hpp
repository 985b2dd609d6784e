// A 16.16 fixed-point number, and the few functions that generic code needs for it and for float.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "hailshot/math/detail/fixed_steps.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

template <class Real>
constexpr void refuse_implicit_fixed() {
  static_assert(
      sizeof(Real) == 0,
      "hailshot: a float does not turn into a hail::fixed by itself; write 0.5_fx or hail::fixed{x}, or "
      "hail::convert<hail::fixed>(x) in a wide loop");
}

}  // namespace detail

/// From -32768 to just under 32768, in steps of 1/65536. Every operation is defined for every input:
/// a result out of range saturates. `*` and `/` round toward zero, so mirrored motion stays mirrored.
struct fixed {
  static constexpr int fraction_bits = 16;
  static constexpr std::int32_t one_raw = 1 << fraction_bits;

  std::int32_t raw = 0;

  constexpr fixed() = default;

  template <class Integer>
    requires(std::is_integral_v<Integer>)
  HAILSHOT_WIDE_INLINE constexpr fixed(Integer whole) : raw(detail::whole_steps(whole)) {}

  /// Chosen only where the explicit one below is not allowed, to name the mistake.
  template <class Real>
    requires(std::floating_point<Real>)
  fixed(Real /*value*/) {
    detail::refuse_implicit_fixed<Real>();
  }

  /// Rounds to the nearest step, halves away from zero. NaN gives 0.
  template <class Real>
    requires(std::floating_point<Real> && std::is_arithmetic_v<Real>)
  HAILSHOT_WIDE_INLINE constexpr explicit fixed(Real value) : raw(detail::nearest_steps(value)) {}

  /// Exists only to name the mistake.
  template <class T, class Isa>
  explicit fixed(const wide<T, Isa>& /*value*/) {
    static_assert(
        sizeof(T) == 0,
        "hailshot: a wide value holds several rows' numbers, so write hail::convert<hail::fixed>(x)");
  }

  [[nodiscard]] HAILSHOT_INLINE static constexpr fixed from_raw(std::int32_t raw_value) {
    fixed result;
    result.raw = raw_value;
    return result;
  }
  template <class Isa>
  [[nodiscard]] HAILSHOT_WIDE_INLINE static wide<fixed, Isa> from_raw(
      const wide<std::int32_t, Isa>& raw_value) {
    wide<fixed, Isa> result;
    result.raw = raw_value;
    return result;
  }
  [[nodiscard]] HAILSHOT_INLINE static constexpr fixed lowest() { return from_raw(INT32_MIN); }
  [[nodiscard]] HAILSHOT_INLINE static constexpr fixed highest() { return from_raw(INT32_MAX); }

  /// The number nearest to `steps` steps.
  [[nodiscard]] HAILSHOT_INLINE static constexpr fixed saturated(std::int64_t steps) {
    return from_raw(detail::saturate(static_cast<std::uint64_t>(steps)));
  }

  /// To an integer it rounds toward zero, as a float does.
  template <class To>
    requires(std::is_arithmetic_v<To>)
  HAILSHOT_WIDE_INLINE constexpr explicit operator To() const {
    return detail::steps_as<To>(raw);
  }

  HAILSHOT_INLINE friend constexpr fixed operator+(fixed a) { return a; }
  HAILSHOT_WIDE_INLINE friend constexpr fixed operator-(fixed a) {
    return from_raw(detail::negate_saturated(a.raw));
  }

  // These assign to `raw`, as clang takes a whole `fixed` to overlap anything, and would not vectorise a
  // `step`.
  // clang-format off
  template <class X = fixed> HAILSHOT_WIDE_INLINE constexpr fixed& operator+=(const X& x) { raw = (*this + x).raw; return *this; }
  template <class X = fixed> HAILSHOT_WIDE_INLINE constexpr fixed& operator-=(const X& x) { raw = (*this - x).raw; return *this; }
  template <class X = fixed> HAILSHOT_WIDE_INLINE constexpr fixed& operator*=(const X& x) { raw = (*this * x).raw; return *this; }
  template <class X = fixed> HAILSHOT_WIDE_INLINE constexpr fixed& operator/=(const X& x) { raw = (*this / x).raw; return *this; }
  // clang-format on
};

/// Several rows' `fixed`. It converts as the plain type does.
template <class Isa>
struct wide<fixed, Isa> {
  wide<std::int32_t, Isa> raw;

  HAILSHOT_WIDE_INLINE wide() {}
  HAILSHOT_WIDE_INLINE wide(fixed plain) : raw(plain.raw) {}
  template <detail::integer N>
  HAILSHOT_WIDE_INLINE wide(const N& whole) : raw(detail::whole_steps(whole)) {}
  template <detail::floating Real>
  HAILSHOT_WIDE_INLINE explicit wide(const Real& value) : raw(detail::nearest_steps(value)) {}

  template <class To>
    requires(std::is_arithmetic_v<To>)
  HAILSHOT_WIDE_INLINE explicit operator wide<To, Isa>() const {
    return detail::steps_as<To>(raw);
  }

  HAILSHOT_WIDE_INLINE friend wide operator+(const wide& a) { return a; }
  HAILSHOT_WIDE_INLINE friend wide operator-(const wide& a) {
    return fixed::from_raw(detail::negate_saturated(a.raw));
  }
  HAILSHOT_WIDE_INLINE friend wide<bool, Isa> operator!(const wide& a) { return a.raw == 0; }
};

namespace detail {

template <>
struct wide_struct<fixed> : raw_struct<fixed> {};

/// What may stand beside a `fixed` in an operator. A float counts, so that it gets a clear error.
template <class X>
concept fixed_operand = form_of<X, fixed> || integer<X> || floating<X> || std::is_convertible_v<X, fixed>;

template <class A, class B>
concept fixed_operands = (form_of<A, fixed> && fixed_operand<B>) || (form_of<B, fixed> && fixed_operand<A>);

template <class X>
HAILSHOT_WIDE_INLINE constexpr auto steps_of(const X& x) {
  if constexpr (form_of<X, fixed>) {
    return x.raw;
  } else {
    if constexpr (floating<X>) detail::refuse_implicit_fixed<X>();
    return static_cast<form_for<fixed, X>>(x).raw;
  }
}

/// The steps as a long integer, which has room for a whole number beyond the range.
template <class X>
HAILSHOT_WIDE_INLINE constexpr auto long_steps_of(const X& x) {
  if constexpr (integer<X>) {
    return detail::join_words(detail::clamp_to_32(x) >> 16, detail::clamp_to_32(x) << 16);
  } else {
    return detail::to_long(detail::steps_of(x));
  }
}

/// Whether `x` is an integer that a `fixed` cannot hold.
template <class X>
HAILSHOT_WIDE_INLINE constexpr auto is_too_big([[maybe_unused]] const X& x) {
  if constexpr (integer<X>) {
    return detail::as_unsigned(detail::clamp_to_32(x)) + 0x8000 > 0xFFFFU;
  } else {
    return false;
  }
}

/// The steps by which `x` compares with `other`. An integer that is too big saturates, so beside it any
/// `fixed` counts as zero.
template <class X, class Other>
HAILSHOT_WIDE_INLINE constexpr auto steps_beside(const X& x, [[maybe_unused]] const Other& other) {
  if constexpr (integer<Other>) {
    return x.raw & (detail::is_too_big(other) - 1);
  } else {
    return detail::steps_of(x);
  }
}

/// `a + b` or, if `Sign` is negative, `a - b`.
template <int Sign, class I, class A, class B>
HAILSHOT_WIDE_INLINE constexpr auto fixed_sum(const A& a, const B& b) {
  if constexpr (integer<A> || integer<B>) {
    if (hail::any(detail::is_too_big(a) || detail::is_too_big(b))) [[unlikely]]
      return fixed::from_raw(
          detail::saturate(detail::plus_or_minus<Sign>(detail::long_steps_of(a), detail::long_steps_of(b))));
  }
  return fixed::from_raw(detail::add_saturated<Sign, I>(detail::steps_of(a), detail::steps_of(b)));
}

/// The steps of `whole / divisor`, for an integer of any size.
inline constexpr auto divide_whole = [](std::int32_t whole, fixed divisor)
                                         HAILSHOT_WIDE_LAMBDA -> std::int32_t {
  if (divisor.raw == 0) return whole == 0 ? 0 : (whole >> 31) ^ INT32_MAX;
  return fixed::saturated(detail::maximum(whole, -INT32_MAX) * (std::int64_t{1} << 32) / divisor.raw).raw;
};

}  // namespace detail

// Either side may be plain or wide. An integer is used as it is, so it may be larger than a `fixed` can hold.
// `I` is the form of the steps that the operator works on.
// clang-format off
#define HAILSHOT_FIXED_OPERATOR(op)                                                                       \
  template <class A, class B, class I = detail::form_for<std::int32_t, A, B>>                             \
  requires detail::fixed_operands<A, B> HAILSHOT_WIDE_INLINE constexpr auto operator op(const A& a, const B& b)
#define HAILSHOT_FIXED_COMPARISON(op) \
  HAILSHOT_FIXED_OPERATOR(op) -> detail::form_for<bool, A, B> { return detail::steps_beside(a, b) op detail::steps_beside(b, a); }
HAILSHOT_FIXED_COMPARISON(==) HAILSHOT_FIXED_COMPARISON(!=) HAILSHOT_FIXED_COMPARISON(<)
HAILSHOT_FIXED_COMPARISON(>) HAILSHOT_FIXED_COMPARISON(<=) HAILSHOT_FIXED_COMPARISON(>=)
#undef HAILSHOT_FIXED_COMPARISON
    // clang-format on

    HAILSHOT_FIXED_OPERATOR(+) {
  return detail::fixed_sum<1, I>(a, b);
}
HAILSHOT_FIXED_OPERATOR(-) { return detail::fixed_sum<-1, I>(a, b); }

HAILSHOT_FIXED_OPERATOR(*) {
  if constexpr (detail::integer<A>) {
    return fixed::from_raw(detail::scale_saturated<I>(b.raw, a));
  } else if constexpr (detail::integer<B>) {
    return fixed::from_raw(detail::scale_saturated<I>(a.raw, b));
  } else {
    return fixed::from_raw(detail::multiply_saturated<I>(detail::steps_of(a), detail::steps_of(b)));
  }
}

/// Division by zero gives `highest()`, `lowest()` or, for 0 / 0, zero.
HAILSHOT_FIXED_OPERATOR(/) {
  if constexpr (detail::integer<B>) {
    return fixed::from_raw(detail::shrink_saturated<I>(a.raw, b));
  } else {
    if constexpr (detail::integer<A>) {
      if (hail::any(detail::is_too_big(a))) [[unlikely]]
        return fixed::from_raw(detail::lane_by_lane(detail::divide_whole, detail::clamp_to_32(a), b));
    }
    return fixed::from_raw(detail::divide_saturated<I>(detail::steps_of(a), detail::steps_of(b)));
  }
}
#undef HAILSHOT_FIXED_OPERATOR

// clang-format off
template <detail::form_of<fixed> A> HAILSHOT_WIDE_INLINE constexpr A& operator++(A& a) { return a += fixed{1}; }
template <detail::form_of<fixed> A> HAILSHOT_WIDE_INLINE constexpr A& operator--(A& a) { return a -= fixed{1}; }
template <detail::form_of<fixed> A> HAILSHOT_WIDE_INLINE constexpr A operator++(A& a, int) { A before = a; ++a; return before; }
template <detail::form_of<fixed> A> HAILSHOT_WIDE_INLINE constexpr A operator--(A& a, int) { A before = a; --a; return before; }
// clang-format on

inline namespace literals {
HAILSHOT_CONSTEVAL fixed operator""_fx(long double value) { return fixed{static_cast<double>(value)}; }
HAILSHOT_CONSTEVAL fixed operator""_fx(unsigned long long value) { return fixed{value}; }
}  // namespace literals

/// The two types that the library computes in.
template <class T>
concept number = std::is_same_v<T, float> || std::is_same_v<T, fixed>;

namespace detail {

/// A plain or wide `number`.
template <class X>
concept numeric = number<element<X>>;

/// A `numeric`, or something else that a function takes as a float.
template <class X>
concept number_like = numeric<X> || std::convertible_to<element<X>, float>;

/// Converts an argument as a parameter of type `T` would, and leaves it plain if it is plain.
template <number T, class X>
HAILSHOT_WIDE_INLINE constexpr form_for<T, X> as_number(const X& x) {
  if constexpr (std::is_same_v<T, fixed>) {
    return fixed::from_raw(detail::steps_of(x));
  } else {
    static_assert(!form_of<X, fixed>, HAILSHOT_SAME_NUMBERS);
    return hail::convert<float>(x);
  }
}

inline constexpr float largest_float = 0x1.FFFFFEp127F;

}  // namespace detail

// In these three, the first argument sets the type, and the others convert to it.

template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr T lesser(T a, const std::type_identity_t<T>& b) {
  if constexpr (detail::form_of<T, fixed>) {
    return fixed::from_raw(detail::minimum(a.raw, b.raw));
  } else {
    return detail::minimum(a, b);
  }
}

template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr T greater(T a, const std::type_identity_t<T>& b) {
  if constexpr (detail::form_of<T, fixed>) {
    return fixed::from_raw(detail::maximum(a.raw, b.raw));
  } else {
    return detail::maximum(a, b);
  }
}

/// NaN gives `low`.
template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr T clamp(T value, const std::type_identity_t<T>& low,
                                                     const std::type_identity_t<T>& high) {
  return hail::lesser<T>(hail::greater<T>(low, value), high);
}

// The same, where only a later argument is wide.
// clang-format off
template <class T, detail::is_wide B> requires(!detail::is_wide<T>)
[[nodiscard]] HAILSHOT_WIDE_INLINE auto lesser(T a, const B& b) { return hail::lesser<detail::form_for<T, B>>(a, b); }
template <class T, detail::is_wide B> requires(!detail::is_wide<T>)
[[nodiscard]] HAILSHOT_WIDE_INLINE auto greater(T a, const B& b) { return hail::greater<detail::form_for<T, B>>(a, b); }
template <class T, class Low, class High> requires(!detail::is_wide<T> && (detail::is_wide<Low> || detail::is_wide<High>))
[[nodiscard]] HAILSHOT_WIDE_INLINE auto clamp(T value, const Low& low, const High& high) {
  return hail::clamp<detail::form_for<T, Low, High>>(value, low, high);
}
// clang-format on

template <detail::numeric T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr T abs(const T& value) {
  if constexpr (detail::form_of<T, fixed>) {
    return hail::greater(-value, value);
  } else if constexpr (detail::is_wide<T>) {
    return detail::bit_cast<float>(detail::bit_cast<std::int32_t>(value) & INT32_MAX);
  } else {
    return HAILSHOT_FLOAT_ABS(value);
  }
}

/// The largest integer that is not above `value`. A float is first clamped to +-2^30, NaN to the low end, so
/// that there is room to add to the answer.
template <detail::number_like T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto floor_to_int(const T& value) {
  if constexpr (detail::form_of<T, fixed>) {
    return value.raw >> fixed::fraction_bits;
  } else {
    const auto inside = hail::clamp(hail::convert<float>(value), -0x1p30F, 0x1p30F);
    const auto whole = detail::as_signed(inside);
    return whole - (hail::convert<float>(whole) > inside);
  }
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
