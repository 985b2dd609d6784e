// The numbers that sweeps are worked out in: float for float, and 64 bits for fixed point. The geometry only
// ever multiplies by a ratio, which is at most 2 either way, so nothing overflows in either. What is marked
// HAILSHOT_WIDE_INLINE also takes wide floats, and gives each lane the bits of a plain one.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/math/roots.hpp"
#include "hailshot/math/shapes.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// 34.30 fixed point. The second factor of a product must be a ratio.
struct fine {
  static constexpr int fraction_bits = 30;
  static constexpr std::int64_t one = std::int64_t{1} << fraction_bits;
  std::int64_t raw = 0;

  constexpr fine() = default;
  constexpr fine(int whole) : raw(whole * one) {}
  static constexpr fine from_raw(std::int64_t steps) {
    fine result;
    result.raw = steps;
    return result;
  }

  friend constexpr bool operator==(fine a, fine b) { return a.raw == b.raw; }
  friend constexpr bool operator<(fine a, fine b) { return a.raw < b.raw; }
  friend constexpr bool operator>(fine a, fine b) { return a.raw > b.raw; }
  friend constexpr bool operator<=(fine a, fine b) { return a.raw <= b.raw; }
  friend constexpr bool operator>=(fine a, fine b) { return a.raw >= b.raw; }
  friend constexpr fine operator-(fine a) { return from_raw(-a.raw); }
  friend constexpr fine operator+(fine a, fine b) { return from_raw(a.raw + b.raw); }
  friend constexpr fine operator-(fine a, fine b) { return from_raw(a.raw - b.raw); }
  friend constexpr fine operator*(fine a, fine ratio) {
    return from_raw((a.raw >> fraction_bits) * ratio.raw +
                    (((a.raw & (one - 1)) * ratio.raw) >> fraction_bits));
  }
};

inline constexpr std::int64_t fine_steps_per_step = fine::one / fixed::one_raw;

HAILSHOT_WIDE_INLINE constexpr auto to_real(const floating auto& value) { return value; }
constexpr fine to_real(fixed value) { return fine::from_raw(value.raw * fine_steps_per_step); }

constexpr float from_real(float value) { return value; }
constexpr fixed from_real(fine value) {
  const std::int64_t half = value.raw < 0 ? -fine_steps_per_step / 2 : fine_steps_per_step / 2;
  return fixed::saturated((value.raw + half) / fine_steps_per_step);
}

template <class T>
using real = decltype(to_real(T{}));

template <class T>
HAILSHOT_WIDE_INLINE constexpr vec2<real<T>> to_real(const T& x, const T& y) {
  return {to_real(x), to_real(y)};
}
template <class R>
constexpr auto from_real(vec2<R> v) {
  return vec2{from_real(v.x), from_real(v.y)};
}

/// What comparing two `R` gives.
template <class R>
using truth_for = wide_of<bool, isa_of<R>>;

/// `select`, except that on plain values it is a `?:`, which the compiler may make a branch.
template <class Condition, class X, class Y = X>
HAILSHOT_WIDE_INLINE constexpr X either(const Condition& condition, const X& yes, const Y& no) {
  if constexpr (is_wide<X>) {
    return hail::select(condition, yes, X(no));
  } else {
    return condition ? yes : X(no);
  }
}

template <class R>
HAILSHOT_WIDE_INLINE constexpr R absolute(const R& value) {
  return hail::abs(value);
}
constexpr fine absolute(fine value) { return greater(value, -value); }

constexpr fine halved(fine value) { return fine::from_raw(value.raw / 2); }

/// a / b, for a `b` that is not zero. A result beyond 2 either way may be cut down to that.
template <class R>
HAILSHOT_WIDE_INLINE constexpr R ratio(const R& a, const R& b) {
  return a / b;
}
constexpr fine ratio(fine a, fine b) {
  const auto top = static_cast<std::uint64_t>(absolute(a).raw);
  const auto bottom = static_cast<std::uint64_t>(absolute(b).raw);
  const int excess = 32 - std::countl_zero(static_cast<std::uint32_t>(bottom >> 32));
  const std::int64_t size =
      top == 0 ? 0
      : top >= 2 * bottom
          ? 2 * fine::one
          : static_cast<std::int64_t>(((top >> excess) << fine::fraction_bits) / (bottom >> excess));
  return fine::from_raw((a.raw < 0) == (b.raw < 0) ? size : -size);
}

/// `part / whole`, kept within 0 and 1. It is 0 if `whole` is.
template <class R>
constexpr R fraction(R part, R whole) {
  return whole == 0 ? R{} : clamp(ratio(part, whole), R{}, R{1});
}

/// The square root of a ratio. A negative one gives 0.
template <class R>
HAILSHOT_WIDE_INLINE constexpr R root(const R& value) {
  return plain_root(greater(value, 0.0F));
}
constexpr fine root(fine value) {
  const auto steps = static_cast<std::uint32_t>(greater(value.raw, 0));
  const std::uint64_t square = std::uint64_t{steps} << fine::fraction_bits;
  return fine::from_raw(whole_root(square, static_cast<float>(steps) * 0x1p30F).raw);
}

template <class R>
HAILSHOT_WIDE_INLINE constexpr R larger_component(const vec2<R>& v) {
  return greater(absolute(v.x), absolute(v.y));
}

/// A vector as seen from a frame whose +x is the unit vector `ahead`.
template <class R>
HAILSHOT_WIDE_INLINE constexpr vec2<R> seen_along(const vec2<R>& v, const vec2<R>& ahead) {
  return {dot(v, ahead), -cross(v, ahead)};
}

/// `v` times the power of two that brings its larger component to between 1/4 and 1/2. It is parallel to `v`
/// with no division, and no product with it overflows.
constexpr vec2<float> rescaled(vec2<float> v) {
  constexpr std::uint32_t exponent_bits = 0x7F800000, exponent_step = 0x00800000;
  const std::uint32_t exponent = std::bit_cast<std::uint32_t>(larger_component(v)) & exponent_bits;
  return v * std::bit_cast<float>(exponent_bits - greater(exponent, exponent_step)) * 0x1p-3F;
}
constexpr vec2<fine> rescaled(vec2<fine> v) {
  const int excess = 35 - std::countl_zero(static_cast<std::uint64_t>(larger_component(v).raw));
  const auto shifted = [excess](fine n) {
    return fine::from_raw(excess > 0 ? n.raw >> excess : n.raw << -excess);
  };
  return {shifted(v.x), shifted(v.y)};
}

/// A vector as `slope * scale`, where the larger component of `slope` is 1 or -1. Zero has the slope of +x.
template <class R>
struct factored_vector {
  R scale;
  vec2<R> slope;
  R slope_squared;

  HAILSHOT_WIDE_INLINE constexpr explicit factored_vector(const vec2<R>& v) : scale(larger_component(v)) {
    const auto is_zero = scale == 0;
    const R divisor = either(is_zero, R{1}, scale);
    slope = either(is_zero, vec2<R>{1, 0}, {ratio(v.x, divisor), ratio(v.y, divisor)});
    slope_squared = dot(slope, slope);
  }

  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<R> direction() const {
    return slope * ratio(R{1}, root(slope_squared));
  }
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr R length() const { return scale * root(slope_squared); }
};

template <class R>
HAILSHOT_WIDE_INLINE constexpr auto is_shorter(const vec2<R>& v, const R& length) {
  return dot(v, v) < length * length;
}
constexpr bool is_shorter(vec2<fine> v, fine length) {
  return larger_component(v) < length && factored_vector<fine>(v).length() < length;
}

/// A distance that exceeds the rounding of coordinates as large as those of `area`: four units in a float's
/// last place, or two steps of fixed point.
template <class R>
HAILSHOT_WIDE_INLINE constexpr R rounding_in(const box<R>& area) {
  return greater(greater(-area.left, area.right), greater(-area.top, area.bottom)) * 0x1p-21F;
}
constexpr fine rounding_in(const box<fixed>& /*area*/) { return to_real(fixed::from_raw(2)); }

}  // namespace hail::detail
