// A point or direction in the plane.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/fixed.hpp"
#include "hailshot/math/lanes.hpp"

namespace hail {

template <class T>
struct vec2 {
  T x{}, y{};

  HAILSHOT_INLINE friend constexpr bool operator==(vec2 a, vec2 b) { return a.x == b.x && a.y == b.y; }
  HAILSHOT_INLINE friend constexpr vec2 operator-(vec2 a) { return {-a.x, -a.y}; }
  HAILSHOT_INLINE friend constexpr vec2 operator+(vec2 a, vec2 b) { return {a.x + b.x, a.y + b.y}; }
  HAILSHOT_INLINE friend constexpr vec2 operator-(vec2 a, vec2 b) { return {a.x - b.x, a.y - b.y}; }
  HAILSHOT_INLINE friend constexpr vec2 operator*(vec2 a, T factor) { return {a.x * factor, a.y * factor}; }
  HAILSHOT_INLINE friend constexpr vec2 operator*(T factor, vec2 a) { return a * factor; }
  HAILSHOT_INLINE friend constexpr vec2 operator/(vec2 a, T divisor) {
    return {a.x / divisor, a.y / divisor};
  }

  HAILSHOT_INLINE constexpr vec2& operator+=(vec2 other) { return *this = *this + other; }
  HAILSHOT_INLINE constexpr vec2& operator-=(vec2 other) { return *this = *this - other; }
  HAILSHOT_INLINE constexpr vec2& operator*=(T factor) { return *this = *this * factor; }
  HAILSHOT_INLINE constexpr vec2& operator/=(T divisor) { return *this = *this / divisor; }
};

template <class T>
vec2(T, T) -> vec2<T>;

namespace detail {

/// a * b + c * d, saturated. The products are halved first so that their sum fits 64 bits.
HAILSHOT_INLINE constexpr fixed sum_of_products(std::int64_t a, std::int64_t b, std::int64_t c,
                                                std::int64_t d) {
  return fixed::saturated((a * b / 2 + c * d / 2) / (fixed::one_raw / 2));
}

/// `v * factor`, for loops that are sure to vectorise. In fixed point it keeps to products of 32 bits, as
/// g++ would unpack each vector to 64 and pack it again.
template <number T>
HAILSHOT_ABSORBED constexpr vec2<T> scaled(vec2<T> v, T factor) {
  if constexpr (std::is_same_v<T, fixed>) {
    const auto product = [b = factor.raw](std::int32_t a) {
      const auto bits = [](std::int32_t n) { return static_cast<std::uint32_t>(n); };
      const std::uint32_t toward_zero = bits((a ^ b) >> 31) >> 16;
      const std::uint32_t whole = bits(a >> 16) * bits(b) + bits(a & 0xFFFF) * bits(b >> 16);
      const std::uint32_t rest = bits(a & 0xFFFF) * bits(b & 0xFFFF) + toward_zero;
      return fixed::from_raw(static_cast<std::int32_t>(whole + (rest >> 16)));
    };
    if (lanes_here() == lanes::many) return {product(v.x.raw), product(v.y.raw)};
  }
  return v * factor;
}

/// |a - b| in steps. It always fits.
HAILSHOT_INLINE constexpr std::uint32_t steps_between(fixed a, fixed b) {
  return static_cast<std::uint32_t>(greater(a.raw, b.raw)) - static_cast<std::uint32_t>(lesser(a.raw, b.raw));
}

}  // namespace detail

/// In fixed point `dot`, `cross` and `length_squared` saturate, which a length of 182 is enough for.
/// Compare distances with `within`.
template <class T>
[[nodiscard]] HAILSHOT_INLINE constexpr T dot(vec2<T> a, vec2<T> b) {
  if constexpr (std::is_same_v<T, fixed>) {
    return detail::sum_of_products(a.x.raw, b.x.raw, a.y.raw, b.y.raw);
  } else {
    return a.x * b.x + a.y * b.y;
  }
}

/// Positive when `b` lies to the side of `a` that `perpendicular(a)` points to.
template <class T>
[[nodiscard]] HAILSHOT_INLINE constexpr T cross(vec2<T> a, vec2<T> b) {
  if constexpr (std::is_same_v<T, fixed>) {
    return detail::sum_of_products(a.x.raw, b.y.raw, -std::int64_t{a.y.raw}, b.x.raw);
  } else {
    return a.x * b.y - a.y * b.x;
  }
}

template <class T>
[[nodiscard]] HAILSHOT_INLINE constexpr T length_squared(vec2<T> a) {
  return dot(a, a);
}

/// `a` turned a quarter turn, from +x toward +y.
template <class T>
[[nodiscard]] HAILSHOT_INLINE constexpr vec2<T> perpendicular(vec2<T> a) {
  return {-a.y, a.x};
}

/// `from` at t = 0, `to` at t = 1. It serves numbers and vectors.
template <class Value, number T>
[[nodiscard]] HAILSHOT_INLINE constexpr Value lerp(Value from, Value to, T t) {
  return from + (to - from) * t;
}

/// Whether `a` and `b` are less than `distance` apart. In fixed point it is exact for every input.
template <number T>
[[nodiscard]] HAILSHOT_INLINE constexpr bool within(vec2<T> a, vec2<T> b, std::type_identity_t<T> distance) {
  if constexpr (std::is_same_v<T, fixed>) {
    // A gap cut down to the distance still misses, and then no square overflows.
    const auto reach = static_cast<std::uint32_t>(greater(distance.raw, 0));
    const std::uint64_t dx = lesser(detail::steps_between(a.x, b.x), reach);
    const std::uint64_t dy = lesser(detail::steps_between(a.y, b.y), reach);
    return dx * dx + dy * dy < std::uint64_t{reach} * reach;
  } else {
    return length_squared(a - b) < distance * abs(distance);
  }
}

}  // namespace hail
