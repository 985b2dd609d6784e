// Both coordinates in one 32-bit word, for processors whose only vector instructions work on two halves of
// a register, such as the Cortex-M7. Other processors compute the same bits.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "hailshot/math/fixed.hpp"
#include "hailshot/math/vec2.hpp"
#include "hailshot/simd/detail/cortex_m.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// A packed step is 1/64, which is 2^10 steps of a `fixed`.
inline constexpr int packed_shift = 10;

/// The nearest number of packed steps, with halves rounded away from zero. It may be one beyond the range.
template <class X>
HAILSHOT_WIDE_INLINE constexpr form_for<std::int32_t, X> packed_steps(const X& value) {
  if constexpr (form_of<X, fixed>) {
    const auto steps = hail::clamp(value, -512, 512).raw;
    return (steps + (1 << (packed_shift - 1)) + (steps >> 31)) >> packed_shift;
  } else {
    // This equals rounding to a `fixed` first, in a quarter of the instructions. It counts halves of that
    // type's step, so the first rounding adds one of them. A NaN has more bits set than infinity.
    const auto bits = detail::bit_cast<std::int32_t>(value);
    const auto sign = bits >> 31, size = bits & INT32_MAX;
    constexpr std::int32_t bits_of_512 = std::bit_cast<std::int32_t>(512.0F), bits_of_infinity = 0x7F80'0000;
    const auto kept = detail::minimum(size, bits_of_512) & (size - bits_of_infinity - 1) >> 31;
    const auto half_steps = hail::convert<std::int32_t>(detail::bit_cast<float>(kept) * 0x1p17F);
    return ((half_steps + 1 + (1 << packed_shift)) >> (packed_shift + 1) ^ sign) - sign;
  }
}

template <class X>
HAILSHOT_WIDE_INLINE constexpr auto pack(const X& x, const X& y) {
  return halves::saturated(detail::packed_steps(x), detail::packed_steps(y));
}

/// Converts one half of a packed word, exactly.
template <number T, class I>
HAILSHOT_WIDE_INLINE constexpr form_for<T, I> unpack(const I& half) {
  if constexpr (std::is_same_v<T, fixed>) {
    return fixed::from_raw(half << packed_shift);
  } else {
    return hail::convert<float>(half) * 0x1p-6F;
  }
}

}  // namespace detail

/// A point or velocity from -512 to just under 512, in steps of 1/64. Everything saturates, so a bullet
/// that leaves the range never comes back in from the other side.
struct packed_vec2 {
  static constexpr int fraction_bits = fixed::fraction_bits - detail::packed_shift;
  static constexpr bool is_packed = true;  // Tells `step` to unroll its loop.

  std::int32_t raw = 0;  ///< x in the low half, y in the high half

  constexpr packed_vec2() = default;
  constexpr packed_vec2(int x, int y) : raw(detail::pack<fixed>(x, y)) {}

  /// Rounds to the nearest step, halves away from zero. NaN gives 0.
  template <number T>
  constexpr packed_vec2(T x, T y) : raw(detail::pack(x, y)) {}
  template <number T>
  constexpr explicit packed_vec2(vec2<T> point) : packed_vec2(point.x, point.y) {}

  [[nodiscard]] static constexpr packed_vec2 from_raw(std::int32_t raw_value) {
    packed_vec2 result;
    result.raw = raw_value;
    return result;
  }

  [[nodiscard]] constexpr fixed x() const { return detail::unpack<fixed>(detail::halves::low(raw)); }
  [[nodiscard]] constexpr fixed y() const { return detail::unpack<fixed>(detail::halves::high(raw)); }
  template <number T>
  constexpr explicit operator vec2<T>() const {
    return {detail::unpack<T>(detail::halves::low(raw)), detail::unpack<T>(detail::halves::high(raw))};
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
};

/// Several rows' `packed_vec2`, so that a wide loop for a Playdate also compiles for its Simulator.
template <class Isa>
struct wide<packed_vec2, Isa> {
  wide<std::int32_t, Isa> raw;

  HAILSHOT_WIDE_INLINE wide() {}
  HAILSHOT_WIDE_INLINE wide(packed_vec2 plain) : raw(plain.raw) {}
  HAILSHOT_WIDE_INLINE wide(const wide<std::int32_t, Isa>& word, decltype(nullptr) /*from_raw*/)
      : raw(word) {}

  // clang-format off
  [[nodiscard]] HAILSHOT_WIDE_INLINE wide<fixed, Isa> x() const { return detail::unpack<fixed>(detail::halves::low(raw)); }
  [[nodiscard]] HAILSHOT_WIDE_INLINE wide<fixed, Isa> y() const { return detail::unpack<fixed>(detail::halves::high(raw)); }

  HAILSHOT_WIDE_INLINE friend auto operator==(const wide& a, const wide& b) -> wide<bool, Isa> { return a.raw == b.raw; }
  HAILSHOT_WIDE_INLINE friend auto operator!=(const wide& a, const wide& b) -> wide<bool, Isa> { return a.raw != b.raw; }
  HAILSHOT_WIDE_INLINE friend wide operator+(const wide& a, const wide& b) { return {detail::halves::saturated_sum(a.raw, b.raw), nullptr}; }
  HAILSHOT_WIDE_INLINE friend wide operator-(const wide& a, const wide& b) { return {detail::halves::saturated_difference(a.raw, b.raw), nullptr}; }
  HAILSHOT_WIDE_INLINE friend wide operator-(const wide& a) { return wide{} - a; }
  // clang-format on
};

template <>
struct detail::wide_struct<packed_vec2> : raw_struct<packed_vec2> {};

/// The rectangle between two opposite corners, its edges included.
class packed_box {
 public:
  constexpr packed_box(packed_vec2 corner, packed_vec2 opposite) {
    const packed_vec2 first{hail::lesser(corner.x(), opposite.x()), hail::lesser(corner.y(), opposite.y())};
    const packed_vec2 last{hail::greater(corner.x(), opposite.x()), hail::greater(corner.y(), opposite.y())};
    low_ = first.raw;
    size_ = detail::halves::wrapped_difference(last.raw, first.raw);
  }

  /// Measured from the low corner as unsigned numbers, a point on the wrong side of it is too far away.
  template <detail::form_of<packed_vec2> Point = packed_vec2>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto contains(const Point& point) const {
    using I = decltype(Point::raw);
    return detail::halves::excess<I>(detail::halves::wrapped_difference<I>(point.raw, low_), size_) == 0;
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

  template <detail::form_of<packed_vec2> Point = packed_vec2>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto contains(const Point& point) const {
    return detail::halves::add_squares<decltype(Point::raw)>(bias_, (point - centre_).raw) < 0;
  }

 private:
  // An empty circle sits at the lowest point, from where no sum of squares reaches the sign bit.
  packed_vec2 centre_{-512, -512};
  std::int32_t bias_ = 0;
};

namespace detail {

template <class Field>
concept packed_field = form_of<std::remove_cvref_t<Field>, packed_vec2>;

/// A packed body computes in `fixed` if its size is a `fixed`, and otherwise in `float`.
template <class Body>
concept fixed_size = form_of<std::remove_cvref_t<decltype(Body::radius)>, fixed> ||
                     form_of<std::remove_cvref_t<decltype(Body::half_width)>, fixed>;

/// Stands in for a body's two fields where they are packed into one. `x` and `y` are copies.
template <class Number, class Packed>
struct unpacked_fields {
  const Number x, y;
  Packed& packed;
};

template <class Fields>
inline constexpr bool is_unpacked = false;
template <class Number, class Packed>
inline constexpr bool is_unpacked<unpacked_fields<Number, Packed>> = true;

template <class Body, class Packed>
HAILSHOT_WIDE_INLINE constexpr auto unpacked(Packed& field) {
  using T = std::conditional_t<fixed_size<Body>, fixed, float>;
  return unpacked_fields<form_for<T, decltype(Packed::raw)>, Packed>{
      detail::unpack<T>(halves::low(field.raw)), detail::unpack<T>(halves::high(field.raw)), field};
}

}  // namespace detail
}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
