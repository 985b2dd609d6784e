// The types of a look's members. They take a game's own number types with no casts, and with `Wide` they take
// wide values too.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "hailshot/math/angle.hpp"
#include "hailshot/math/points.hpp"
#include "hailshot/simd/detail/arithmetic.hpp"
#include "hailshot/simd/detail/memory.hpp"
#include "hailshot/simd/select.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A plain number, or a wide one of any back end. Once inlined, it is just the register that it came from.
template <class T>
class any_wide {
 public:
  template <class X>
  HAILSHOT_WIDE_INLINE any_wide(const X& x) : is_plain_(!is_wide<X>) {
    detail::store(lanes_, hail::convert<T>(x));
  }

  template <class Isa>
  [[nodiscard]] HAILSHOT_WIDE_INLINE wide_of<T, Isa> get() const {
    return is_plain_ ? detail::widen<T, Isa>(lanes_[0]) : detail::load<Isa>(lanes_);
  }

 private:
  T lanes_[max_lanes];
  bool is_plain_;
};

template <class T, bool Wide>
using look_number = std::conditional_t<Wide, any_wide<T>, T>;

template <bool Wide = false>
struct look_point {
  template <class X, class Y>
  HAILSHOT_WIDE_INLINE constexpr look_point(const X& any_x, const Y& any_y)
      : x(hail::convert<float>(any_x)), y(hail::convert<float>(any_y)) {}
  template <point Point>
  HAILSHOT_WIDE_INLINE constexpr look_point(const Point& p)
      : look_point(hail::position_of(p).x, hail::position_of(p).y) {}
  look_number<float, Wide> x, y;
};

template <bool Wide = false>
struct look_scale : look_point<Wide> {
  using look_point<Wide>::look_point;
  template <class T>
    requires(std::is_arithmetic_v<element<T>> || number<element<T>>)
  HAILSHOT_WIDE_INLINE constexpr look_scale(const T& both) : look_point<Wide>(both, both) {}
};

/// Marks a facing that is an angle. As a float it would be a NaN, but it is only compared as bits. It is
/// not all ones, which g++ 12 makes on AVX-512 with an instruction that waits for the loop's previous turn.
inline constexpr std::uint32_t facing_is_angle = 0xFFFFFFFE;

/// An angle and that mark, or the bits of a direction. Sines and roots are taken later, a vector at a time.
template <bool Wide = false>
struct look_facing {
  template <class T>
    requires(angular<element<T>>)
  HAILSHOT_WIDE_INLINE constexpr look_facing(const T& toward)
      : x(hail::convert<angle>(toward).raw), y(facing_is_angle) {}
  template <class X, class Y>
  HAILSHOT_WIDE_INLINE constexpr look_facing(const X& any_x, const Y& any_y)
      : x(detail::bit_cast<std::uint32_t>(hail::convert<float>(any_x))),
        y(detail::bit_cast<std::uint32_t>(hail::convert<float>(any_y))) {}
  template <point Vector>
    requires(!std::is_base_of_v<look_facing, Vector>)
  HAILSHOT_WIDE_INLINE constexpr look_facing(const Vector& along) : look_facing(along.x, along.y) {}
  look_number<std::uint32_t, Wide> x, y;
};

template <bool Wide = false>
struct look_age {
  /// An age beyond 32 bits keeps counting but stays large, so that a finished animation does not restart.
  template <std::integral T>
  HAILSHOT_WIDE_INLINE constexpr look_age(T age)
      : ticks(static_cast<std::uint32_t>(hail::greater(age, 0)) |
              (age > 0 && static_cast<std::uint64_t>(age) > UINT32_MAX ? 0x80000000U : 0)) {}
  template <std::integral T, class Isa>
  HAILSHOT_WIDE_INLINE look_age(const wide<T, Isa>& age) : ticks(detail::maximum(age, T{0})) {}
  look_number<std::uint32_t, Wide> ticks;
};

/// One byte of a tint, from 0 to 1.
template <class U>
HAILSHOT_WIDE_INLINE constexpr auto part_of_tint(const U& tint, int byte) {
  return hail::convert<float>(hail::convert<std::int32_t>(tint >> 8 * byte & 255U)) * (1.0F / 255);
}

}  // namespace hail::detail
