// A small seeded generator whose whole state is eight plain bytes.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/roots.hpp"
#include "hailshot/simd/detail/bits.hpp"

namespace hail {

/// M. E. O'Neill's PCG32 (XSH RR), with a period of 2^64. It is not for secrets.
/// C++ leaves the order of a call's arguments open, so draw once in a statement, or inside braces.
struct random {
  std::uint64_t state = 0;

  /// The same as seed 0.
  constexpr random() = default;

  /// The seed is scrambled, so neighbouring seeds give unrelated numbers.
  constexpr explicit random(std::uint64_t seed) : state(seed) {
    state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9U;
    state = (state ^ (state >> 27)) * 0x94D049BB133111EBU;
    state ^= state >> 31;
  }

  /// 32 random bits.
  constexpr std::uint32_t next() {
    state = state * 6364136223846793005U + 1442695040888963407U;
    const auto folded = static_cast<std::uint32_t>((state ^ (state >> 18)) >> 27);
    return detail::rotate_right(folded, static_cast<int>(state >> 59));
  }

  /// From 0 to `count - 1`, or 0 if there is no such number. Counts are up to 2^32.
  template <std::integral Integer>
  constexpr Integer below(Integer count) {
    return static_cast<Integer>(scaled(count > 0 ? static_cast<std::uint64_t>(count) : 0));
  }

  /// From `low` to `high`, both included. The ends may come in either order.
  constexpr int between(int low, int high) {
    const std::int64_t least = lesser(low, high);
    const auto count = static_cast<std::uint64_t>(greater(low, high) - least + 1);
    return static_cast<int>(least + scaled(count));
  }

  /// Evenly from `low` to `high`. One end may be an integer, as in `between(0, width)`.
  template <class Low, class High, class T = std::conditional_t<std::is_integral_v<Low>, High, Low>>
    requires(number<T> || std::is_same_v<T, double>)
  constexpr T between(Low low, High high) {
    static_assert(number<T> && !std::is_same_v<High, double>,
                  "hailshot: between takes integers, floats or fixed, so write 0.5F or 0.5_fx");
    if constexpr (std::is_same_v<T, fixed>) {
      return fixed::from_raw(between(fixed{low}.raw, fixed{high}.raw));
    } else {
      // Only a span that overflows needs `lerp`'s care, and a test of the span can leave a loop.
      const auto from = static_cast<float>(low), to = static_cast<float>(high);
      const float span = to - from, t = fraction();
      return hail::abs(span) <= detail::largest_float ? from + span * t : hail::lerp(from, to, t);
    }
  }

  /// From `low`, the way that angles grow, to `high`.
  constexpr angle between(angle low, angle high) { return low + angle{below((high - low).raw)}; }

  /// The same, but the ends may be a whole turn apart or more.
  constexpr turn_amount between(turn_amount low, turn_amount high) {
    const turn_amount span = (high - low).steps() < 0 ? detail::as_arc(angle{high - low}) : high - low;
    const auto steps = static_cast<std::uint64_t>(span.steps());
    const std::uint64_t draw = next();
    return low + turn_amount::from_steps(draw * (steps >> 32) + ((draw * span.raw) >> 32));
  }

  /// From 0 to just under 1.
  template <number T = float>
  constexpr T fraction() {
    if constexpr (std::is_same_v<T, fixed>) {
      return fixed::from_raw(static_cast<std::int32_t>(next() >> 16));
    } else {
      return static_cast<float>(static_cast<std::int32_t>(next() >> 8)) * 0x1p-24F;
    }
  }

  /// True `times` in `out_of`.
  template <class Times, class OutOf>
  constexpr bool chance(Times times, OutOf out_of) {
    static_assert(std::is_integral_v<Times> && std::is_integral_v<OutOf>,
                  "hailshot: chance takes whole numbers, as in chance(1, 4)");
    return below(static_cast<std::int64_t>(out_of)) < static_cast<std::int64_t>(times);
  }

  /// Any direction.
  constexpr angle heading() { return {next()}; }

  /// A turn of up to `most` to either side. Half a turn or more gives any direction.
  template <detail::angle_like Turn = angle>
  constexpr angle stray(Turn most) {
    const std::uint32_t size = detail::turn_limit(most);
    // Where every direction is as likely, the offset from which they are counted does not matter.
    return {scaled(2 * std::uint64_t{size}) - (size == half_turn.raw ? detail::raw_of(most) : size)};
  }

  /// A point spread evenly over the disc around (0, 0).
  template <number T>
  constexpr vec2<T> in_circle(T radius) {
    const angle toward = heading();
    return polar(toward, radius * sqrt(fraction<T>()));
  }

  friend constexpr bool operator==(random a, random b) { return a.state == b.state; }

 private:
  /// Always one draw, so that changing a range leaves later numbers alone. The bias is count / 2^32.
  constexpr std::uint32_t scaled(std::uint64_t count) {
    return static_cast<std::uint32_t>((next() * lesser(count, std::uint64_t{1} << 32)) >> 32);
  }
};

}  // namespace hail
