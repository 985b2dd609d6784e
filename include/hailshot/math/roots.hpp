// Square roots and lengths. They are `constexpr` and give the same bits everywhere, unlike a library's.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/fixed.hpp"
#include "hailshot/math/trig.hpp"
#include "hailshot/math/vec2.hpp"
#include "hailshot/simd/select.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// 1 / sqrt(x) within five parts in a million: a guess from the exponent, then two Newton steps.
/// It is finite for zero.
template <class F>
HAILSHOT_WIDE_INLINE constexpr F inverse_root(const F& x) {
  const F half = 0.5F * x;
  const F guess = detail::bit_cast<float>(0x5F375A86U - (detail::bit_cast<std::uint32_t>(x) >> 1));
  const F better = guess * (1.5F - half * guess * guess);
  return better * (1.5F - half * better * better);
}

/// The root of a finite `x` that is not negative.
template <class F>
HAILSHOT_WIDE_INLINE constexpr F plain_root(const F& x) {
  const F inverse = detail::inverse_root(x);
  const F root = x * inverse;
  return root + (x - root * root) * (0.5F * inverse);
}

/// The root of the long integer `square`, rounded down and saturated. `rough` is `square` as a float. It
/// gives only the estimate and the remainder makes that exact, so compiler flags cannot change the answer.
template <class Long, class F>
HAILSHOT_WIDE_INLINE constexpr auto whole_root(const Long& square, const F& rough) {
  F half_inverse{};
  if constexpr (is_wide<F>) {
    const F root = detail::hardware_sqrt(rough + 1);
    // A short root is within half a step, and its remainder fits 32 bits. That takes half the time.
    if (!hail::any(root > 0x1p20F)) {
      const auto nearest = detail::as_signed(root + 0.5F);
      return fixed::from_raw(nearest + ((detail::word_at<0>(square) - nearest * nearest) >> 31));
    }
    half_inverse = 0.5F / root;
  } else {
    half_inverse = 0.5F * detail::inverse_root(rough + 1);
  }
  // An estimate within 2^14, and one Newton step from what it exactly misses by.
  const auto first = detail::as_unsigned(detail::as_signed(rough * half_inverse)) * 2 + 1;
  const Long miss = square - detail::long_product(first, first);
  const F rough_miss = hail::convert<float>(detail::word_at<16>(miss)) * 0x1p16F +
                       hail::convert<float>(detail::word_at<0>(miss) & 0xFFFF);
  const auto nearest =
      first + detail::as_unsigned(detail::as_signed(rough_miss * half_inverse + 32768.5F)) - 32768;
  const auto too_high =
      detail::as_unsigned(detail::word_at<32>(square - detail::long_product(nearest, nearest))) >> 31;
  return fixed::from_raw(detail::clamp_to_32(nearest - too_high));
}

/// The length of a vector that `binary_scale` has brought near length 1. It is finite unless `v` has a NaN.
template <class F>
HAILSHOT_WIDE_INLINE constexpr F scaled_length(const vec2<F>& v) {
  return detail::plain_root(hail::lesser(hail::length_squared(v), 0x1p126F));
}

/// The square of the length in steps, as a long integer.
template <class T>
HAILSHOT_WIDE_INLINE constexpr auto squared_steps(const vec2<T>& v) {
  const auto x = detail::as_unsigned(hail::abs(v.x).raw), y = detail::as_unsigned(hail::abs(v.y).raw);
  return detail::long_product(x, x) + detail::long_product(y, y);
}

}  // namespace detail

/// In float it is within one unit in the last place, and in fixed point it is rounded down. Both are exact
/// for perfect squares. A negative number gives 0.
template <detail::number_like T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto sqrt(const T& x) {
  if constexpr (detail::form_of<T, fixed>) {
    const auto steps = hail::greater(x.raw, 0);
    return detail::whole_root(detail::join_words(steps >> 16, steps << 16),
                              hail::convert<float>(steps) * 0x1p16F);
  } else {
    const auto positive = hail::greater(hail::convert<float>(x) + 0.0F, 0.0F);  // The sum makes -0 positive.
    const auto tiny = positive < 0x1p-123F;  // The first guess needs a normal exponent.
    const auto root = detail::plain_root(detail::select_rare(tiny, positive * 0x1p48F, positive));
    return detail::select_rare(!(positive <= detail::largest_float), positive,
                               detail::select_rare(tiny, root * 0x1p-24F, root));
  }
}

/// In fixed point it is exact, rounded down. It saturates at the largest number.
template <detail::numeric T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr T length(const vec2<T>& v) {
  if constexpr (detail::form_of<T, fixed>) {
    vec2 rough{hail::convert<float>(v.x.raw), hail::convert<float>(v.y.raw)};
    return detail::whole_root(detail::squared_steps(v), hail::length_squared(rough));
  } else {
    auto scale = detail::binary_scale<T>::of(v.x, v.y);
    return hail::lesser(detail::scaled_length(v * scale.inverse) * scale.size, detail::largest_float);
  }
}

template <detail::numeric T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr T distance(const vec2<T>& a, const vec2<T>& b) {
  return hail::length(a - b);
}

/// `v` scaled to length 1. Zero stays zero.
template <detail::numeric T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<T> unit(const vec2<T>& v) {
  if constexpr (detail::form_of<T, fixed>) {
    return hail::select(detail::is_zero(v), v, hail::direction<fixed>(hail::angle_of(v)));
  } else {
    vec2<T> near_one = v * detail::binary_scale<T>::of(v.x, v.y).inverse;
    const T size = detail::scaled_length(near_one);
    return near_one / hail::select(size > 0, size, 1.0F);
  }
}

/// `v`, shortened to `limit` if it is longer.
template <detail::numeric T, class Limit = detail::element<T>>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto limited(const vec2<T>& v, const Limit& limit) {
  auto most = detail::as_number<detail::element<T>>(limit);
  detail::form_for<bool, T, Limit> longer{};
  if constexpr (detail::form_of<T, fixed>) {
    // This is `length(v) > most` without the root. A length is rounded down, and saturates.
    const auto next = detail::as_unsigned(hail::greater(most.raw, -1)) + 1;
    longer = !detail::is_negative(detail::squared_steps(v) - detail::long_product(next, next)) &&
             most.raw != INT32_MAX;
  } else {
    longer = hail::length(v) > most;
  }
  if (!hail::any(longer)) return vec2<detail::form_for<detail::element<T>, T, Limit>>{v.x, v.y};
  return hail::select(longer, detail::stretched(hail::unit(v), hail::greater(most, 0)), v);
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
