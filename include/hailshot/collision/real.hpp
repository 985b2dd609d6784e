// The numbers that capsules and sweeps are worked out in: float for float, and 64 bits for fixed point.
// The geometry only ever multiplies by a ratio, which is at most 2 either way, so nothing overflows in
// either.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/math/roots.hpp"
#include "hailshot/math/shapes.hpp"

namespace hail::detail {

/// 34.30 fixed point.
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

HAILSHOT_ABSORBED constexpr fine size_of(fine size) { return fine::from_raw(greater(size.raw, 0)); }

inline constexpr std::int64_t fine_steps_per_step = fine::one / fixed::one_raw;

HAILSHOT_ABSORBED constexpr float widen(float value) { return value; }
HAILSHOT_ABSORBED constexpr fine widen(fixed value) {
  return fine::from_raw(value.raw * fine_steps_per_step);
}

HAILSHOT_ABSORBED constexpr float narrow(float value) { return value; }
HAILSHOT_ABSORBED constexpr fixed narrow(fine value) {
  const std::int64_t half = value.raw < 0 ? -fine_steps_per_step / 2 : fine_steps_per_step / 2;
  return fixed::saturated((value.raw + half) / fine_steps_per_step);
}

template <class T>
using real = decltype(widen(T{}));

template <class T>
HAILSHOT_ABSORBED constexpr vec2<real<T>> widen(T x, T y) {
  return {widen(x), widen(y)};
}
template <class R>
HAILSHOT_ABSORBED constexpr auto narrow(vec2<R> v) {
  return vec2{narrow(v.x), narrow(v.y)};
}

template <class R>
HAILSHOT_ABSORBED constexpr R absolute(R value) {
  if constexpr (std::is_same_v<R, float>) {
    return abs(value);
  } else {
    return greater(value, -value);
  }
}

HAILSHOT_ABSORBED constexpr float halved(float value) { return value * 0.5F; }
HAILSHOT_ABSORBED constexpr fine halved(fine value) { return fine::from_raw(value.raw / 2); }

/// a / b. A result beyond 2 either way may be cut down to that.
HAILSHOT_ABSORBED constexpr float ratio(float a, float b) { return a / b; }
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

/// The square root of a ratio. A negative one gives 0.
HAILSHOT_ABSORBED constexpr float root(float value) { return plain_root(size_of(value)); }
constexpr fine root(fine value) {
  const auto steps = static_cast<std::uint32_t>(greater(value.raw, 0));
  const std::uint64_t square = std::uint64_t{steps} << fine::fraction_bits;
#ifdef HAILSHOT_DOUBLE_ROOT
  if (!std::is_constant_evaluated()) {
    // The estimate is the root rounded down, or one more.
    const auto estimate =
        static_cast<std::int64_t>(HAILSHOT_DOUBLE_ROOT(static_cast<double>(steps)) * 0x1p15);
    return fine::from_raw(estimate - int{static_cast<std::uint64_t>(estimate * estimate) > square});
  }
#endif
  return fine::from_raw(whole_root(square, static_cast<float>(steps) * 0x1p30F).raw);
}

/// A vector as `slope * scale`, where the larger component of `slope` is 1 or -1.
template <class R>
struct heading {
  R scale;
  vec2<R> slope;
  R slope_squared;

  HAILSHOT_ABSORBED constexpr explicit heading(vec2<R> v)
      : scale(greater(absolute(v.x), absolute(v.y))),
        slope{ratio(v.x, scale), ratio(v.y, scale)},
        slope_squared(dot(slope, slope)) {}

  /// These two are for a vector that is not zero.
  [[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<R> direction() const {
    return slope * ratio(R{1}, root(slope_squared));
  }
  [[nodiscard]] constexpr R length() const { return scale * root(slope_squared); }
};

}  // namespace hail::detail
