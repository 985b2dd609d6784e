// Operations that have an instruction but no operator. Each takes plain values too.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "hailshot/simd/detail/members.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// `std::bit_cast` between numbers of four bytes.
template <class To, class X, class Isa = isa_of<X>>
HAILSHOT_WIDE_INLINE constexpr wide_of<To, Isa> bit_cast(const X& x) {
  static_assert(sizeof(To) == 4 && sizeof(element<X>) == 4);
  if constexpr (Isa::lanes == 1) {
    return std::bit_cast<To>(x);
  } else {
    return {detail::from_words<To, Isa>(detail::to_words(x)), x.idle};
  }
}

/// `b < a ? b : a`, for two numbers of one type.
template <class X, class Isa = isa_of<X>>
HAILSHOT_WIDE_INLINE constexpr X minimum(const X& a, const std::type_identity_t<X>& b) {
  if constexpr (Isa::lanes == 1) {
    return b < a ? b : a;
  } else if constexpr (is_unsigned_32<element<X>>) {
    return {Isa::select((b < a).lanes, b.lanes, a.lanes), a.idle | b.idle};
  } else {
    return {Isa::lesser(a.lanes, b.lanes), a.idle | b.idle};
  }
}

/// `a < b ? b : a`, for two numbers of one type.
template <class X, class Isa = isa_of<X>>
HAILSHOT_WIDE_INLINE constexpr X maximum(const X& a, const std::type_identity_t<X>& b) {
  if constexpr (Isa::lanes == 1) {
    return a < b ? b : a;
  } else if constexpr (is_unsigned_32<element<X>>) {
    return {Isa::select((a < b).lanes, b.lanes, a.lanes), a.idle | b.idle};
  } else {
    return {Isa::greater(a.lanes, b.lanes), a.idle | b.idle};
  }
}

/// The upper half of the 64-bit product of two 32-bit integers, which are both signed or both unsigned.
template <class X, class Isa = isa_of<X>, class T = element<X>>
HAILSHOT_WIDE_INLINE constexpr X multiply_high(const X& a, const std::type_identity_t<X>& b) {
  if constexpr (Isa::lanes == 1) {
    return static_cast<T>(std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{a} * b >> 32);
  } else if constexpr (std::is_signed_v<T>) {
    return {Isa::multiply_high(a.lanes, b.lanes), a.idle | b.idle};
  } else {
    return {Isa::multiply_high_unsigned(a.lanes, b.lanes), a.idle | b.idle};
  }
}

/// `a * b >> 16`, for two integers from 0 to 65,535.
template <class X, class Isa = isa_of<X>>
HAILSHOT_WIDE_INLINE constexpr X multiply_high_16(const X& a, const std::type_identity_t<X>& b) {
  if constexpr (Isa::lanes == 1) {
    return static_cast<X>(static_cast<std::uint32_t>(a) * static_cast<std::uint32_t>(b) >> 16);
  } else {
    return {Isa::multiply_high_16(a.lanes, b.lanes), a.idle | b.idle};
  }
}

/// `a * 65536 / b` for signed integers, exact and rounded toward zero, if that fits 32 bits. A plain `b` must
/// not be zero.
template <class X, class Isa = isa_of<X>>
HAILSHOT_WIDE_INLINE constexpr X divide_16_16(const X& a, const std::type_identity_t<X>& b) {
  if constexpr (Isa::lanes == 1) {
    return static_cast<X>(std::int64_t{a} * 65536 / b);
  } else {
    return {Isa::divide(a.lanes, b.lanes, 65536 * quotient_bias), a.idle | b.idle};
  }
}

/// `std::countr_zero` of an unsigned integer from 1 to 2^31 - 1, which the exponent of a float gives.
template <class X, class Isa = isa_of<X>>
HAILSHOT_WIDE_INLINE constexpr X lowest_bit(const X& x) {
  const wide_of<float, Isa> power = detail::widen<float, Isa>(detail::bit_cast<std::int32_t>(x & (0U - x)));
  return (detail::bit_cast<std::uint32_t>(power) >> 23) - 127U;
}

/// The processor's square root. It is correctly rounded, unless the build has fast-math.
template <class Isa>
HAILSHOT_WIDE_INLINE wide<float, Isa> hardware_sqrt(const wide<float, Isa>& x) {
  return {Isa::sqrt(x.lanes), x.idle};
}

}  // namespace hail::detail
