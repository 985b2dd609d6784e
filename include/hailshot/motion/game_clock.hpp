// Slow motion, fast motion and freezes for everything that counts whole ticks.
#pragma once

#include <cstdint>

#include "hailshot/math/fixed.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// A tick has 2^24 subticks, which is as fine as a float just under 1.
inline constexpr int subtick_bits = 24;
inline constexpr std::int32_t subticks_per_tick = 1 << subtick_bits;

/// The longest `dt` that counts. It is the most whole ticks that a `fixed` holds.
inline constexpr float longest_dt = 32'767;

template <class Integer = std::int32_t>
struct duration {
  Integer ticks, subticks;
};

/// `dt` rounded down to a subtick, so that game time adds up without drift. A negative `dt` or NaN gives
/// zero.
template <class Time>
HAILSHOT_WIDE_INLINE constexpr duration<form_for<std::int32_t, Time>> duration_of(const Time& dt) {
  if constexpr (form_of<Time, fixed>) {
    const auto raw = hail::greater(dt.raw, 0);
    return {raw >> fixed::fraction_bits, (raw & (fixed::one_raw - 1))
                                             << (subtick_bits - fixed::fraction_bits)};
  } else {
    // The bits of floats from 0 to infinity sort as integers, and unlike a NaN test this survives fast-math.
    constexpr std::int32_t infinity = 0x7F80'0000, longest = detail::bit_cast<std::int32_t>(longest_dt);
    const auto bits = detail::bit_cast<std::int32_t>(hail::convert<float>(dt));
    const auto time =
        detail::bit_cast<float>(hail::select(bits > infinity, 0, hail::clamp(bits, 0, longest)));
    const auto ticks = detail::as_signed(time);
    return {ticks, detail::as_signed((time - hail::convert<float>(ticks)) * float{subticks_per_tick})};
  }
}

template <class Clock, class Time>
HAILSHOT_WIDE_INLINE constexpr auto advance_clock(Clock& clock, const Time& dt) {
  // Ten times 0.3F is a little over 3. This much slack keeps such rounding from starting a tick early.
  constexpr std::int32_t slack = subticks_per_tick / 1024;
  const auto passed = detail::duration_of(dt);
  clock.wait -= passed.subticks;
  const auto carry = detail::as_signed(clock.wait < -slack);
  clock.wait += carry << subtick_bits;
  clock.now += detail::as_unsigned(passed.ticks + carry);
  return passed.ticks + carry;
}

}  // namespace detail

/// Turns `dt`, the game time that passes in one update, into whole ticks for emitters, timelines, fuses,
/// lifetimes and hit timers. It is plain state, so a game can have one, and so can each entity.
struct game_clock {
  std::uint32_t now = 0;  ///< The ticks that have begun so far. Hit timers take it as their `now`.
  std::int32_t wait = 0;  ///< The time until the next tick begins, in 2^-24 of a tick.

  /// Lets `dt` ticks pass, and gives how many whole ticks begin in that time. At a `dt` of 0.25 the answers
  /// are 1, 0, 0, 0, 1 and so on. A negative `dt` or NaN counts as 0, and one over 32,767 as 32,767.
  template <class Time>
  HAILSHOT_WIDE_INLINE constexpr int advance(Time dt) {
    return detail::advance_clock(*this, dt);
  }
};

/// A `game_clock` field in a wide loop.
template <class Isa>
struct wide<game_clock, Isa> {
  wide<std::uint32_t, Isa> now;
  wide<std::int32_t, Isa> wait;

  HAILSHOT_WIDE_INLINE wide(game_clock plain = {}) : now(plain.now), wait(plain.wait) {}

  template <class Time>
  HAILSHOT_WIDE_INLINE auto advance(const Time& dt) {
    return detail::advance_clock(*this, dt);
  }
};

template <>
struct detail::wide_struct<game_clock> {
  template <class Isa>
  using type = wide<game_clock, Isa>;
  HAILSHOT_WIDE_INLINE static constexpr void zip(auto&& f, auto&... clock) {
    f(clock.now...);
    f(clock.wait...);
  }
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
