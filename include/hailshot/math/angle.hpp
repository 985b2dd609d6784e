// An angle that wraps by itself.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/config.hpp"
#include "hailshot/math/fixed.hpp"
#include "hailshot/math/select.hpp"

namespace hail {

/// A direction, or a turn, in 2^32 steps to the circle. Zero is +x and a quarter turn is +y, so angles
/// grow clockwise on a screen whose y points down.
struct angle {
  std::uint32_t raw = 0;

  /// The steps of the shorter way round from zero. Half a turn counts as negative.
  [[nodiscard]] HAILSHOT_ABSORBED constexpr std::int32_t signed_raw() const {
    return static_cast<std::int32_t>(raw);
  }

  friend constexpr bool operator==(angle a, angle b) { return a.raw == b.raw; }
  friend constexpr angle operator-(angle a) { return {0U - a.raw}; }
  friend constexpr angle operator+(angle a, angle b) { return {a.raw + b.raw}; }
  friend constexpr angle operator-(angle a, angle b) { return {a.raw - b.raw}; }
  HAILSHOT_ABSORBED constexpr angle& operator+=(const angle& other) {
    raw += other.raw;
    return *this;
  }
  HAILSHOT_ABSORBED constexpr angle& operator-=(const angle& other) {
    raw -= other.raw;
    return *this;
  }

  /// A product with an integer is exact. Other factors, and divisors, scale the shorter way round.
  template <class Factor>
  requires(std::is_integral_v<Factor> || number<Factor>) friend constexpr angle operator*(angle a, Factor n) {
    if constexpr (std::is_integral_v<Factor>) {
      return {a.raw * static_cast<std::uint32_t>(n)};
    } else {
      return {static_cast<std::uint32_t>(std::int64_t{a.signed_raw()} * fixed{n}.raw / fixed::one_raw)};
    }
  }
  template <class Factor>
  requires(std::is_integral_v<Factor> || number<Factor>) friend constexpr angle operator*(Factor n, angle a) {
    return a * n;
  }
  template <class Integer>
  friend constexpr angle operator/(angle a, Integer divisor) {
    static_assert(std::is_integral_v<Integer>,
                  "hailshot: an angle divides by an integer; multiply it by a fraction instead");
    return {static_cast<std::uint32_t>((fixed::from_raw(a.signed_raw()) / divisor).raw)};
  }
};

inline constexpr angle quarter_turn{1U << 30};
inline constexpr angle half_turn{1U << 31};

namespace detail {

/// `value` with its fraction cut off, or 0 for NaN and for what an integer cannot hold.
template <class Real>
HAILSHOT_ABSORBED constexpr std::int32_t whole_part(Real value) {
  const bool fits = int{value > static_cast<Real>(-0x1p31)} & int{value < static_cast<Real>(0x1p31)};
  if constexpr (std::is_same_v<Real, float>) {
    return static_cast<std::int32_t>(select(fits, value, 0.0F));
  } else {
    return fits ? static_cast<std::int32_t>(value) : 0;
  }
}

/// `n / 45`, rounded to the nearest.
HAILSHOT_ABSORBED constexpr std::uint32_t forty_fifth(std::int32_t n) {
  return static_cast<std::uint32_t>((n + (n < 0 ? -22 : 22)) / 45);
}

}  // namespace detail

/// The angle of an integer, floating or fixed number of degrees. NaN and infinity give zero.
template <class Amount>
requires(std::is_arithmetic_v<Amount> || std::is_same_v<Amount, fixed>) [[nodiscard]] constexpr angle
    degrees(Amount amount) {
  // A degree is 11,930,464 + 32/45 steps, and 1/65536 of one is 182 + 2/45.
  if constexpr (std::is_integral_v<Amount>) {
    const auto rest = static_cast<std::int32_t>(amount % 360);
    return {static_cast<std::uint32_t>(rest) * 11'930'464U + detail::forty_fifth(rest * 32)};
  } else if constexpr (std::is_same_v<Amount, fixed>) {
    const std::int32_t rest = amount.raw % (360 * fixed::one_raw);
    return {static_cast<std::uint32_t>(rest) * 182U + detail::forty_fifth(rest * 2)};
  } else {
    const std::int32_t whole = detail::whole_part(amount);
    const Amount steps = (amount - static_cast<Amount>(whole)) * static_cast<Amount>(0x1p32 / 360);
    return degrees(whole) + angle{static_cast<std::uint32_t>(detail::whole_part(steps))};
  }
}

[[nodiscard]] HAILSHOT_ABSORBED constexpr angle radians(float amount) {
  const float any_turns = amount * 0.1591549431F;
  const float turns = select(int{any_turns > -0x1p23F} & int{any_turns < 0x1p23F}, any_turns, 0.0F);
  const float rest = turns - static_cast<float>(static_cast<std::int32_t>(turns));
  return {static_cast<std::uint32_t>(static_cast<std::int32_t>(rest * 0x1p31F)) << 1};
}

/// One of `parts` equal parts of a circle, or zero for fewer than two.
[[nodiscard]] HAILSHOT_ABSORBED constexpr angle circle_over(int parts) {
  const auto divisor = static_cast<std::uint32_t>(greater(parts, 1));
  return {(0U - divisor) / divisor + 1};
}

/// From 0 to just under 360.
template <number T = float>
[[nodiscard]] HAILSHOT_ABSORBED constexpr T to_degrees(angle a) {
  // Rounded to 24 bits first, so that a hair under a whole turn gives 0 and not 360.
  const auto steps = static_cast<std::int32_t>((a.raw + 128) >> 8);
  if constexpr (std::is_same_v<T, fixed>) {
    return fixed::from_raw((steps * 45 + 16) >> 5);
  } else {
    return static_cast<float>(steps) * (360 * 0x1p-24F);
  }
}

/// From 0 to just under two pi.
[[nodiscard]] HAILSHOT_ABSORBED constexpr float to_radians(angle a) { return to_degrees(a) * 0.01745329252F; }

/// Which of `sectors` directions is nearest, counted from zero: the frame of a pre-rotated sprite.
[[nodiscard]] HAILSHOT_ABSORBED constexpr int sector(angle a, int sectors) {
  const auto count = static_cast<std::uint32_t>(greater(sectors, 1));
  const auto nearest = static_cast<std::uint32_t>((std::uint64_t{a.raw} * count + half_turn.raw) >> 32);
  return nearest == count ? 0 : static_cast<int>(nearest);
}

/// `from` turned the shorter way toward `to`, by no more than `rate`.
[[nodiscard]] HAILSHOT_ABSORBED constexpr angle turn_toward(angle from, angle to, angle rate) {
  const auto most = static_cast<std::int32_t>(lesser(rate.raw, half_turn.raw - 1));
  return from + angle{static_cast<std::uint32_t>(clamp((to - from).signed_raw(), -most, most))};
}

inline namespace literals {
HAILSHOT_CONSTEVAL angle operator""_deg(long double amount) { return degrees(static_cast<double>(amount)); }
HAILSHOT_CONSTEVAL angle operator""_deg(unsigned long long amount) { return degrees(amount); }
}  // namespace literals

}  // namespace hail
