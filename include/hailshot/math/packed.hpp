// Both coordinates in one 32-bit word, for processors whose only vector instructions work on two halves of
// a register, such as the Cortex-M7. Other processors compute the same bits.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/fixed.hpp"
#include "hailshot/math/vec2.hpp"

// Returns a DSP instruction's result where there is one, and otherwise falls through to the portable code.
// It avoids <arm_acle.h>, whose functions g++ 12 takes to write memory, so that loops reload all they use.
#if HAILSHOT_HAS_DSP
#define HAILSHOT_TRY_DSP(instruction, a, b)                                   \
  if (!std::is_constant_evaluated()) {                                        \
    std::int32_t result = 0;                                                  \
    __asm__(instruction : "=r"(result) : "r"(a), "r"(b) : "apsrq", "apsrge"); \
    return result;                                                            \
  }
#else
#define HAILSHOT_TRY_DSP(instruction, a, b)
#endif

namespace hail {
namespace detail::halves {

constexpr std::int32_t low(std::int32_t word) { return static_cast<std::int16_t>(word); }
constexpr std::int32_t high(std::int32_t word) { return word >> 16; }
constexpr std::uint32_t bits(std::int32_t word) { return static_cast<std::uint32_t>(word); }

constexpr std::int32_t wrapped(std::int32_t low_half, std::int32_t high_half) {
  return static_cast<std::int32_t>((bits(low_half) & 0xFFFFU) | bits(high_half) << 16);
}
constexpr std::int32_t saturated(std::int32_t low_half, std::int32_t high_half) {
  return wrapped(clamp(low_half, INT16_MIN, INT16_MAX), clamp(high_half, INT16_MIN, INT16_MAX));
}

constexpr std::int32_t saturated_sum(std::int32_t a, std::int32_t b) {
  HAILSHOT_TRY_DSP("qadd16 %0, %1, %2", a, b);
  return saturated(low(a) + low(b), high(a) + high(b));
}
constexpr std::int32_t saturated_difference(std::int32_t a, std::int32_t b) {
  HAILSHOT_TRY_DSP("qsub16 %0, %1, %2", a, b);
  return saturated(low(a) - low(b), high(a) - high(b));
}
constexpr std::int32_t wrapped_difference(std::int32_t a, std::int32_t b) {
  HAILSHOT_TRY_DSP("ssub16 %0, %1, %2", a, b);
  return wrapped(low(a) - low(b), high(a) - high(b));
}

/// How far each half of `a` is above that of `limit`, all taken as unsigned.
constexpr std::int32_t excess(std::int32_t a, std::int32_t limit) {
  HAILSHOT_TRY_DSP("uqsub16 %0, %1, %2", a, limit);
  return wrapped(greater((a & 0xFFFF) - (limit & 0xFFFF), 0),
                 greater((high(a) & 0xFFFF) - (high(limit) & 0xFFFF), 0));
}

/// `start` plus the squares of both halves, wrapped.
constexpr std::int32_t add_squares(std::int32_t start, std::int32_t a) {
  HAILSHOT_TRY_DSP("smlad %0, %2, %2, %1", start, a);
  return static_cast<std::int32_t>(bits(start) + bits(low(a) * low(a)) + bits(high(a) * high(a)));
}

}  // namespace detail::halves

/// A point or velocity from -512 to just under 512, in steps of 1/64. Everything saturates, so a bullet
/// that leaves the range never comes back in from the other side.
struct packed_vec2 {
  static constexpr int fraction_bits = 6;
  static constexpr bool is_packed = true;  // Tells `step` to unroll its loop.

  std::int32_t raw = 0;  ///< x in the low half, y in the high half

  constexpr packed_vec2() = default;
  constexpr packed_vec2(int x, int y) : raw(detail::halves::saturated(steps(x), steps(y))) {}

  /// Rounds to the nearest step, halves away from zero. NaN gives 0.
  template <number T>
  constexpr packed_vec2(T x, T y) : raw(detail::halves::saturated(steps(fixed{x}), steps(fixed{y}))) {}
  template <number T>
  constexpr explicit packed_vec2(vec2<T> point) : packed_vec2(point.x, point.y) {}

  [[nodiscard]] static constexpr packed_vec2 from_raw(std::int32_t raw_value) {
    packed_vec2 result;
    result.raw = raw_value;
    return result;
  }

  [[nodiscard]] constexpr fixed x() const { return fixed::from_raw(detail::halves::low(raw) * step); }
  [[nodiscard]] constexpr fixed y() const { return fixed::from_raw(detail::halves::high(raw) * step); }
  template <number T>
  constexpr explicit operator vec2<T>() const {
    return {static_cast<T>(x()), static_cast<T>(y())};
  }

  friend constexpr bool operator==(packed_vec2 a, packed_vec2 b) { return a.raw == b.raw; }
  friend constexpr packed_vec2 operator+(packed_vec2 a, packed_vec2 b) {
    return from_raw(detail::halves::saturated_sum(a.raw, b.raw));
  }
  friend constexpr packed_vec2 operator-(packed_vec2 a, packed_vec2 b) {
    return from_raw(detail::halves::saturated_difference(a.raw, b.raw));
  }
  friend constexpr packed_vec2 operator-(packed_vec2 a) { return packed_vec2{} - a; }
  constexpr packed_vec2& operator+=(packed_vec2 other) { return *this = *this + other; }
  constexpr packed_vec2& operator-=(packed_vec2 other) { return *this = *this - other; }

 private:
  static constexpr std::int32_t step = fixed::one_raw >> fraction_bits;

  static constexpr std::int32_t steps(int whole) { return clamp(whole, -512, 512) * (1 << fraction_bits); }
  static constexpr std::int32_t steps(fixed value) {
    const std::int32_t inside = clamp(value.raw, -512 * fixed::one_raw, 512 * fixed::one_raw);
    return (inside + (inside < 0 ? -step : step) / 2) / step;
  }
};

/// The rectangle between two opposite corners, its edges included.
class packed_box {
 public:
  constexpr packed_box(packed_vec2 corner, packed_vec2 opposite) {
    using namespace detail::halves;
    const std::int32_t a = corner.raw, b = opposite.raw;
    low_ = wrapped(lesser(low(a), low(b)), lesser(high(a), high(b)));
    size_ = wrapped_difference(wrapped(greater(low(a), low(b)), greater(high(a), high(b))), low_);
  }

  [[nodiscard]] constexpr bool contains(packed_vec2 point) const {
    return detail::halves::excess(detail::halves::wrapped_difference(point.raw, low_), size_) == 0;
  }

 private:
  std::int32_t low_ = 0, size_ = 0;
};

/// The points less than `radius` from `centre`. For a hit test, add the bullet's radius to the player's.
class packed_circle {
 public:
  /// The radius is rounded and saturated like a coordinate.
  template <class T>
  constexpr packed_circle(packed_vec2 centre, T radius) {
    const std::int32_t steps = detail::halves::low(packed_vec2{radius, radius}.raw);
    if (steps <= 0) return;
    centre_ = centre;
    bias_ = -steps * steps;
  }

  [[nodiscard]] constexpr bool contains(packed_vec2 point) const {
    return detail::halves::add_squares(bias_, (point - centre_).raw) < 0;
  }

 private:
  // An empty circle sits at the lowest point, from where no sum of squares reaches the sign bit.
  packed_vec2 centre_{-512, -512};
  std::int32_t bias_ = 0;
};

}  // namespace hail

#undef HAILSHOT_TRY_DSP
