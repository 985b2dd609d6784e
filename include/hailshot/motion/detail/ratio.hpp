// Quotients of plain or wide numbers that are kept from 0 to 1, and that cannot overflow in fixed point.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/trig.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// `part / whole` kept from 0 to 1. A `whole` that is not positive gives 0 or 1.
template <numeric T>
HAILSHOT_WIDE_INLINE constexpr T clamped_ratio(const T& part, const std::type_identity_t<T>& whole) {
  if constexpr (form_of<T, fixed>) {
    const auto divisor = hail::greater(whole.raw, 1);
    return fixed::from_raw(detail::proper_fraction(hail::clamp(part.raw, 0, divisor), divisor));
  } else {
    return hail::clamp(part / hail::greater(whole, 1e-20F), 0.0F, 1.0F);
  }
}

/// Half of the dot product of two vectors' steps, which is `high * 2^31 + low`.
template <class T>
struct half_dot {
  form_for<std::int32_t, T> high;
  form_for<std::uint32_t, T> low;

  HAILSHOT_WIDE_INLINE constexpr half_dot(const vec2<T>& a, const vec2<T>& b) {
    const auto x = detail::long_product(a.x.raw, b.x.raw), y = detail::long_product(a.y.raw, b.y.raw);
    const auto lows =
        (detail::as_unsigned(detail::word_at<0>(x)) >> 1) + (detail::as_unsigned(detail::word_at<0>(y)) >> 1);
    high = detail::as_signed(detail::as_unsigned(detail::word_at<32>(x)) +
                             detail::as_unsigned(detail::word_at<32>(y)) + (lows >> 31));
    low = lows & 0x7FFF'FFFFU;
  }

  /// The number of bits in `high`, read from a float's exponent. With no two neighbouring bits set, rounding
  /// cannot reach the next power of two.
  HAILSHOT_WIDE_INLINE constexpr auto excess_bits() const {
    return hail::clamp(
        (detail::bit_cast<std::int32_t>(hail::convert<float>(high & ~(high >> 1))) >> 23) - 126, 0, 31);
  }

  HAILSHOT_WIDE_INLINE constexpr T shifted_down(const form_for<std::int32_t, T>& bits) const {
    return fixed::from_raw(detail::as_signed(detail::as_unsigned(high) << (31 - bits) | low >> bits));
  }
};

/// `dot(a, b) / dot(c, c)` kept from 0 to 1.
template <numeric T>
HAILSHOT_WIDE_INLINE constexpr T clamped_dot_ratio(const vec2<T>& a, const vec2<T>& b, const vec2<T>& c) {
  if constexpr (form_of<T, fixed>) {
    // Both lose as many low bits as it takes for the divisor to fit in 31.
    const half_dot<T> part(a, b), whole(c, c);
    const auto excess = whole.excess_bits();
    const T dividend = hail::select(part.high > whole.high, fixed::highest(), part.shifted_down(excess));
    return detail::clamped_ratio(hail::select(part.high < 0, T{}, dividend), whole.shifted_down(excess));
  } else {
    return detail::clamped_ratio(hail::dot(a, b), hail::dot(c, c));
  }
}

}  // namespace hail::detail
