// Long integers, which have 64 bits, wrap, and are read as two's complement. The plain form is
// `std::uint64_t`. Lanes have only 32 bits, so the wide form is a pair of them.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/detail/forms.hpp"
#include "hailshot/simd/detail/arithmetic.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

template <class Isa>
struct wide_long {
  wide<std::uint32_t, Isa> high, low;

  HAILSHOT_WIDE_INLINE wide_long(const wide<std::uint32_t, Isa>& high_word,
                                 const wide<std::uint32_t, Isa>& low_word)
      : high(high_word), low(low_word) {}
  HAILSHOT_WIDE_INLINE wide_long(std::uint64_t plain)
      : high(static_cast<std::uint32_t>(plain >> 32)), low(static_cast<std::uint32_t>(plain)) {}

  HAILSHOT_WIDE_INLINE friend wide_long operator+(const wide_long& a, const wide_long& b) {
    return {a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
  }
  HAILSHOT_WIDE_INLINE friend wide_long operator-(const wide_long& a, const wide_long& b) {
    return {a.high - b.high - (a.low < b.low), a.low - b.low};
  }
  HAILSHOT_WIDE_INLINE friend wide_long operator*(const wide_long& a, const wide_long& b) {
    return {detail::multiply_high(a.low, b.low) + a.low * b.high + a.high * b.low, a.low * b.low};
  }
};

template <class High, class Low>
HAILSHOT_WIDE_INLINE constexpr auto join_words(const High& high, const Low& low) {
  if constexpr (is_wide<High> || is_wide<Low>) {
    return wide_long<isa_of<High, Low>>{detail::as_unsigned(high), detail::as_unsigned(low)};
  } else {
    return std::uint64_t{static_cast<std::uint32_t>(high)} << 32 | static_cast<std::uint32_t>(low);
  }
}

template <integer N>
HAILSHOT_WIDE_INLINE constexpr auto to_long(const N& n) {
  if constexpr (!is_wide<N>) {
    return static_cast<std::uint64_t>(n);
  } else if constexpr (std::is_signed_v<element<N>>) {
    return detail::join_words(n >> 31, n);
  } else {
    return detail::join_words(0, n);
  }
}

/// The whole product of two integers of 32 bits, which are both signed or both unsigned.
template <class A, class B>
HAILSHOT_WIDE_INLINE constexpr auto long_product(const A& a, const B& b) {
  static_assert(std::is_signed_v<element<A>> == std::is_signed_v<element<B>>);
  if constexpr (is_wide<A> || is_wide<B>) {
    return detail::join_words(detail::multiply_high<form_for<element<A>, A, B>>(a, b), a * b);
  } else {
    return static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b);
  }
}

/// The 32 bits that start at bit `Shift`, as a signed integer.
template <int Shift, class Long>
HAILSHOT_WIDE_INLINE constexpr auto word_at(const Long& n) {
  if constexpr (std::is_integral_v<Long>) {
    return static_cast<std::int32_t>(n >> Shift);
  } else if constexpr (Shift % 32 == 0) {
    return detail::as_signed(Shift == 0 ? n.low : n.high);
  } else {
    return detail::as_signed(n.high << (32 - Shift) | n.low >> Shift);
  }
}

HAILSHOT_WIDE_INLINE constexpr auto is_negative(const auto& n) { return detail::word_at<32>(n) < 0; }

/// `n / 2^Shift`, rounded toward zero.
template <int Shift, class Long>
HAILSHOT_WIDE_INLINE constexpr Long shift_toward_zero(const Long& n) {
  const Long biased = n + detail::to_long(detail::as_unsigned(detail::word_at<32>(n) >> 31) >> (32 - Shift));
  return detail::join_words(detail::word_at<32>(biased) >> Shift, detail::word_at<Shift>(biased));
}

/// The nearest `std::int32_t` to a long integer.
HAILSHOT_WIDE_INLINE constexpr auto saturate(const auto& n) {
  const auto high = detail::word_at<32>(n), low = detail::word_at<0>(n);
  return detail::select_rare(high != low >> 31, (high >> 31) ^ INT32_MAX, low);
}

/// The nearest `std::int32_t` to a built-in integer.
template <integer N>
HAILSHOT_WIDE_INLINE constexpr auto clamp_to_32(const N& n) {
  using T = element<N>;
  if constexpr (sizeof(T) < 4 || (sizeof(T) == 4 && std::is_signed_v<T>)) {
    return detail::as_signed(n);
  } else if constexpr (std::is_signed_v<T>) {
    return detail::as_signed(detail::maximum(detail::minimum(n, INT32_MAX), INT32_MIN));
  } else {
    return detail::as_signed(detail::minimum(n, T{INT32_MAX}));
  }
}

/// `n` if `sign` is 0, and `-n` if it is -1. It wraps.
HAILSHOT_WIDE_INLINE constexpr auto with_sign(const auto& n, const auto& sign) {
  return detail::as_signed(detail::as_unsigned(detail::as_signed(n) ^ sign) - detail::as_unsigned(sign));
}

/// |n|, which always fits an unsigned integer.
HAILSHOT_WIDE_INLINE constexpr auto magnitude(const auto& n) {
  return detail::as_unsigned(detail::with_sign(n, n >> 31));
}

}  // namespace hail::detail
