// Sine, cosine and arc tangent: polynomials without branches, which give the same bits everywhere.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/angle.hpp"
#include "hailshot/math/detail/polynomials.hpp"
#include "hailshot/math/fixed.hpp"
#include "hailshot/math/vec2.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// A fixed-point number from -1 to 1, such as a sine. A product with it cannot overflow, and with the sign
/// kept apart it takes half the work of the operator.
template <class Isa>
struct fixed_share {
  wide_of<std::uint32_t, Isa> size;
  wide_of<std::int32_t, Isa> sign;  // 0 or -1.
};

/// The cosine and the sine of a direction's steps, as floats or as `fixed_share`s.
template <number T, class U>
HAILSHOT_WIDE_INLINE constexpr auto cosine_and_sine(const U& steps) {
  // The cosine is a hump for each half turn, with the sign of the direction a quarter turn further on.
  const auto t = detail::as_signed(steps << 1), now = detail::as_signed(steps),
             later = detail::as_signed(steps + quarter_turn.raw);
  if constexpr (std::is_same_v<T, fixed>) {
    const U size = detail::as_unsigned(t ^ (t >> 31));
    return vec2<fixed_share<isa_of<U>>>{{detail::fixed_cosine_hump(size), later >> 31},
                                        {detail::fixed_cosine_hump<U>(size ^ 0x7FFF'FFFFU), now >> 31}};
  } else {
    const auto hump = [](const auto& at, const auto& sign) HAILSHOT_WIDE_LAMBDA {
      return detail::bit_cast<float>(detail::bit_cast<std::int32_t>(detail::float_cosine_hump(at)) ^
                                     (sign & INT32_MIN));
    };
    return vec2{hump(t, later), hump(t ^ INT32_MIN, now)};
  }
}

/// `value * share`, for a share from -1 to 1.
template <class Value, class Share>
HAILSHOT_WIDE_INLINE constexpr auto part_of(const Value& value, const Share& share) {
  if constexpr (!form_of<Value, fixed>) {
    return value * share;
  } else if constexpr (form_of<Share, fixed>) {
    return detail::part_of(value, fixed_share<isa_of<Share>>{detail::magnitude(share.raw), share.raw >> 31});
  } else {
    const auto size = detail::as_unsigned(hail::abs(value).raw);
    const auto sign = (value.raw >> 31) ^ share.sign;
    if constexpr (is_wide<decltype(share.size * size)>) {
      return fixed::from_raw(
          detail::with_sign(share.size * (size >> 16) + ((share.size * (size & 0xFFFF)) >> 16), sign));
    } else {
      return fixed::from_raw(detail::with_sign(std::uint64_t{share.size} * size >> 16, sign));
    }
  }
}

/// `length` along the unit vector `along`.
template <class T, class Length>
HAILSHOT_WIDE_INLINE constexpr auto stretched(const vec2<T>& along, const Length& length) {
  return vec2{detail::part_of(length, along.x), detail::part_of(length, along.y)};
}

template <numeric T>
HAILSHOT_WIDE_INLINE constexpr T halved(const T& v) {
  if constexpr (form_of<T, fixed>) {
    return fixed::from_raw(v.raw >> 1);
  } else {
    return v * 0.5F;
  }
}

/// `to - from`, halved if the two are further apart than a number can say.
template <numeric T>
HAILSHOT_WIDE_INLINE constexpr vec2<T> way_between(const vec2<T>& from, const vec2<T>& to) {
  T x = to.x - from.x, y = to.y - from.y;
  form_for<bool, T> far_apart{};
  if constexpr (form_of<T, fixed>) {
    far_apart =
        detail::as_signed(detail::steps_between(from.x, to.x) | detail::steps_between(from.y, to.y)) < 0;
  } else {
    far_apart = hail::greater(hail::abs(x), hail::abs(y)) > largest_float;
  }
  if (hail::any(far_apart)) [[unlikely]] {
    x = hail::select(far_apart, detail::halved(to.x) - detail::halved(from.x), x);
    y = hail::select(far_apart, detail::halved(to.y) - detail::halved(from.y), y);
  }
  return {x, y};
}

}  // namespace detail

/// The vector of length 1 that points along `a`. It is exact at every quarter turn. The error is under 3e-7
/// in float and two steps in fixed point.
template <number T = float, detail::angle_like Angle = angle>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<detail::form_for<T, Angle>> direction(const Angle& a) {
  auto along = detail::cosine_and_sine<T>(detail::raw_of(a));
  if constexpr (std::is_same_v<T, fixed>) {
    return {fixed::from_raw(detail::with_sign(along.x.size, along.x.sign)),
            fixed::from_raw(detail::with_sign(along.y.size, along.y.sign))};
  } else {
    return along;
  }
}

template <number T = float, detail::angle_like Angle = angle>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto cos(const Angle& a) {
  return hail::direction<T>(a).x;
}

template <number T = float, detail::angle_like Angle = angle>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto sin(const Angle& a) {
  return hail::direction<T>(a).y;
}

template <detail::numeric T, detail::angle_like Angle = angle>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto polar(const Angle& a, const T& length) {
  return detail::stretched(detail::cosine_and_sine<detail::element<T>>(detail::raw_of(a)), length);
}

template <detail::numeric T, detail::angle_like Angle = angle>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto rotated(const vec2<T>& v, const Angle& by) {
  auto along = detail::cosine_and_sine<detail::element<T>>(detail::raw_of(by));
  auto of_x = detail::stretched(along, v.x), of_y = detail::stretched(along, v.y);
  return vec2{of_x.x - of_y.y, of_x.y + of_y.x};
}

/// The direction of (x, y), or zero for (0, 0). Exact at every eighth of a turn. The error is under
/// 0.0002 degrees in float and 0.002 in fixed point.
template <detail::numeric T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto atan2(const T& y, const T& x) {
  const auto across = detail::size_order(x), down = detail::size_order(y);
  const auto octant = detail::as_unsigned(
      detail::octant_steps<detail::element<T>>(hail::lesser(across, down), hail::greater(across, down)));
  const auto quadrant = hail::select(down > across, quarter_turn.raw - octant, octant);
  const auto half = hail::select(x < 0, half_turn.raw - quadrant, quadrant);
  return detail::angle_from(hail::select(y < 0, 0U - half, half));
}
template <detail::numeric Y, detail::mixed_forms<Y> X>
[[nodiscard]] HAILSHOT_WIDE_INLINE auto atan2(const Y& y, const X& x) {
  vec2 v{x, y};
  return hail::atan2(v.y, v.x);
}

template <detail::numeric T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto angle_of(const vec2<T>& v) {
  return hail::atan2(v.y, v.x);
}

/// The direction in which `to` lies from `from`, or zero if they are the same.
template <detail::numeric T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto aim(const vec2<T>& from, const vec2<T>& to) {
  return hail::angle_of(detail::way_between(from, to));
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
