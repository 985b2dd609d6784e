// The polynomials behind the cosine and the arc tangent, in float and in integers.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/fixed.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

// With t in quarter turns and u = t * t, the cosine is (1 - u)(1 + u * p(u)). That form is exactly 1 and 0 at
// the ends, and never above 1. Both functions take t scaled by 2^31.

HAILSHOT_WIDE_INLINE constexpr auto float_cosine_hump(const auto& t) {
  const auto quarters = hail::convert<float>(t) * 0x1p-31F;
  const auto u = quarters * quarters;
  return (1 - u) * (1 + u * (-0.2336987028F + u * (0.0199532329F + u * -0.0008582007F)));
}

/// `size` is unsigned, and the answer is in steps.
template <class U>
HAILSHOT_WIDE_INLINE constexpr U fixed_cosine_hump(const U& size) {
  const U high = size >> 15;
  const U fine_u = high * high + ((high * (size & 0x7FFF)) >> 14);  // Scaled by 2^32.
  const U u = fine_u >> 16;
  const U minus_p =
      61263 - detail::multiply_high_16(u, 5231 - detail::multiply_high_16(u, 225));  // Scaled by 2^18.
  const U dip = ((u * (0xFFFF - u)) >> 14) * minus_p;                                // Scaled by 2^36.
  return (0x8000'3FFF - (fine_u >> 1) - (dip >> 5)) >> 15;                           // 1 - u - dip, rounded.
}

/// The size of a number as an integer that sorts the same way. NaN and infinity count as the largest float.
template <numeric T>
HAILSHOT_WIDE_INLINE constexpr auto size_order(const T& v) {
  if constexpr (form_of<T, fixed>) {
    return hail::abs(v).raw;
  } else {
    return hail::lesser(detail::bit_cast<std::int32_t>(v) & INT32_MAX, 0x7F7FFFFF);
  }
}

/// `part / whole` in steps of 1/65536, rounded down, for 0 <= part <= whole and 0 < whole. A float gives an
/// estimate that is a shade high, and the remainder makes it exact, whatever the compiler's flags.
template <class I>
HAILSHOT_WIDE_INLINE constexpr I proper_fraction(const I& part, const I& whole) {
  const I estimate = detail::as_signed(hail::convert<float>(part) * 65536.25F / hail::convert<float>(whole));
  const auto remainder =
      (detail::as_unsigned(part) << 16) - detail::as_unsigned(estimate) * detail::as_unsigned(whole);
  return estimate - detail::as_signed(remainder >> 31);
}

/// The steps of the angle whose tangent t is `low / high`, both from `size_order`. In eighths of a turn
/// it is t + t(1 - u)q(u), which is exact at both ends.
template <number T, class I>
HAILSHOT_WIDE_INLINE constexpr I octant_steps(const I& low, const I& high) {
  if constexpr (std::is_same_v<T, fixed>) {
    const I t = detail::proper_fraction(low, hail::greater(high, 1));
    const I fraction = t & 0xFFFF;  // For t = 1 this makes the second term zero, as it should be.
    const I twice_u = detail::multiply_high_16(fraction, fraction) & 0xFFFE;
    const I u = twice_u >> 1;  // Scaled by 2^15, and q by 2^17.
    // Products of 16 bits are the quickest, but unsigned. So a negative factor gains 1, and its product loses
    // u.
    const I cubic = detail::multiply_high_16(twice_u, 1907) + (0x8000 - 6758);
    const I square = detail::multiply_high_16(twice_u, cubic) + (12564 - u);
    const I linear = detail::multiply_high_16(twice_u, square) + (0x8000 - 19693);
    const I q = detail::multiply_high_16(twice_u, linear) + (35810 - u);
    return (t << 13) + ((((fraction * (0x8000 - u)) >> 15) * q) >> 4);
  } else {
    // The bits of a subnormal number are in proportion to it, and no processor flushes those to zero.
    const auto subnormal = high < 0x00800000;
    const auto part = detail::select_rare(subnormal, hail::convert<float>(low), detail::bit_cast<float>(low));
    const auto t = part / detail::select_rare(subnormal, hail::convert<float>(hail::greater(high, 1)),
                                              detail::bit_cast<float>(high));
    const auto u = t * t;
    const auto q =
        0.27320856F + u * (-0.15025210F + u * (0.09585741F + u * (-0.05156161F + u * 0.01455031F)));
    return detail::as_signed((t + t * (1 - u) * q) * 0x1p29F);
  }
}

}  // namespace hail::detail
