// Arithmetic and conversions on fixed point's steps of 1/65536. Each is defined for every input, and
// saturates. `I` is `std::int32_t` or its wide form.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/detail/integers.hpp"
#include "hailshot/simd/detail/cortex_m.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// `a + b` or, if `Sign` is negative, `a - b`.
template <int Sign, class I>
HAILSHOT_WIDE_INLINE constexpr I add_saturated(const I& a, const I& b) {
  if constexpr (has_thumb_dsp && !is_wide<I>) {
    if (!std::is_constant_evaluated())
      return Sign < 0 ? dsp_subtract_saturated(a, b) : dsp_add_saturated(a, b);
  }
  const I result =
      detail::as_signed(detail::plus_or_minus<Sign>(detail::as_unsigned(a), detail::as_unsigned(b)));
  const I overflow = (result ^ a) & (Sign < 0 ? a ^ b : result ^ b);
  return detail::select_rare(overflow < 0, (a >> 31) ^ INT32_MAX, result);
}

template <class I>
HAILSHOT_WIDE_INLINE constexpr I negate_saturated(const I& a) {
  return -detail::maximum(a, -INT32_MAX);
}

/// `a * b / 65536`, rounded toward zero, for which a negative product needs a bias.
template <class I>
HAILSHOT_WIDE_INLINE constexpr I multiply_saturated(const I& a, const I& b) {
  const auto product = detail::long_product(a, b);
  const I high = detail::word_at<32>(product), sign = high >> 31;
  const auto bias = detail::as_unsigned(sign) >> 16;
  I steps{};
  if constexpr (is_wide<I>) {
    steps = detail::word_at<16>(product) + (((product.low & 0xFFFF) + bias) >> 16);  // This saves a carry.
  } else {
    steps = detail::word_at<16>(product + bias);
  }
  return detail::select_rare(high >> 15 != sign, sign ^ INT32_MAX, steps);
}

/// `a * n`, for any integer.
template <class I, integer N>
HAILSHOT_WIDE_INLINE constexpr I scale_saturated(const I& a, const N& n) {
  const I product = detail::saturate(detail::long_product(a, detail::clamp_to_32(n)));
  if constexpr (sizeof(element<N>) > 4 || is_unsigned_32<element<N>>) {
    return hail::select(a < 0 && n > element<N>{INT32_MAX}, INT32_MIN, product);
  } else {
    return product;
  }
}

/// `a * 65536 / b`, rounded toward zero. Division by zero saturates, except that 0 / 0 is zero.
template <class I>
HAILSHOT_WIDE_INLINE constexpr I divide_saturated(const I& a, const I& b) {
  const I quotient = detail::divide_16_16(a, detail::select_rare(b == 0, 1, b));
  return detail::select_rare(detail::magnitude(a) >> 15 >= detail::magnitude(b) && a != 0,
                             ((a ^ b) >> 31) ^ INT32_MAX, quotient);
}

/// `a / n` for any integer, with the same rule for zero.
template <class I, integer N>
HAILSHOT_WIDE_INLINE constexpr I shrink_saturated(const I& a, const N& n) {
  const auto divisor = detail::clamp_to_32(n);
  const auto awkward = divisor == 0 || divisor == -1;
  const I by_zero = hail::select(a == 0, 0, (a >> 31) ^ INT32_MAX);
  const I quotient =
      detail::select_rare(awkward, hail::select(divisor == 0, by_zero, detail::negate_saturated(a)),
                          a / detail::select_rare(awkward, 1, divisor));
  return detail::select_rare(hail::convert<element<N>>(divisor) != n, 0, quotient);
}

/// `value` if its size is under `limit`, and otherwise, or for NaN, 0.
template <floating Real>
HAILSHOT_WIDE_INLINE constexpr Real zero_beyond(const Real& value, float limit) {
  using T = element<Real>;
  return detail::select_rare(!(detail::maximum(value, -value) < static_cast<T>(limit)), T{}, value);
}

/// `value` with its fraction cut off, or 0 for NaN and for what an integer cannot hold.
HAILSHOT_WIDE_INLINE constexpr auto whole_part(const floating auto& value) {
  return detail::as_signed(detail::zero_beyond(value, 0x1p31F));
}

/// The nearest number of steps, with halves rounded away from zero. NaN gives 0.
template <floating Real>
HAILSHOT_WIDE_INLINE constexpr auto nearest_steps(const Real& value) {
  const Real steps = detail::zero_beyond(value, 32768) * 65536;
  const auto whole = detail::as_signed(steps);
  const auto carry = detail::as_signed((steps - hail::convert<element<Real>>(whole)) * 2);
  // Only a double has a fraction so near the end of the range that the carry could overflow.
  const auto rounded = sizeof(element<Real>) > 4 ? detail::add_saturated<1>(whole, carry) : whole + carry;
  return detail::select_rare(detail::maximum(value, -value) >= 32768,
                             hail::select(value > 0, INT32_MAX, INT32_MIN), rounded);
}

/// The steps of a whole number.
HAILSHOT_WIDE_INLINE constexpr auto whole_steps(const integer auto& n) {
  const auto whole = detail::clamp_to_32(n);
  return hail::select(whole > INT16_MAX, INT32_MAX, detail::maximum(whole, INT16_MIN) << 16);
}

/// Converts steps as `static_cast` converts a float: to an integer, it rounds toward zero.
template <class To, class I>
HAILSHOT_WIDE_INLINE constexpr auto steps_as(const I& steps) {
  if constexpr (std::is_same_v<To, bool>) {
    return steps != 0;
  } else if constexpr (std::is_integral_v<To>) {
    return hail::convert<To>((steps + (steps >> 31 & 0xFFFF)) >> 16);
  } else {
    return hail::convert<To>(steps) * (To{1} / 65536);
  }
}

}  // namespace hail::detail
