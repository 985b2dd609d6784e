// Decides on which ticks to fire.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/points.hpp"
#include "hailshot/motion/detail/rarely_set.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// The numbers of the volleys due on one tick, for a range-for. It tests true if there are any.
struct volleys {
  struct iterator {
    std::uint32_t number;
    constexpr int operator*() const { return static_cast<int>(number & INT32_MAX); }
    constexpr iterator& operator++() {
      ++number;
      return *this;
    }
    friend constexpr bool operator==(iterator, iterator) = default;
  };

  std::uint32_t first = 0, count = 0;

  [[nodiscard]] constexpr iterator begin() const { return {first}; }
  [[nodiscard]] constexpr iterator end() const { return {first + count}; }
  constexpr explicit operator bool() const { return count != 0; }
};

/// Fires `rate` volleys in every `period` ticks, exactly, starting on its first tick. Make one with `every`
/// or `per_second`; a default one never fires.
struct emitter {
  std::int32_t rate = 0, period = 0;
  std::uint32_t burst = 0, cooldown = 0;  ///< See `bursts`. 0 is for no bursts.
  std::uint32_t limit = 0;                ///< See `times`. 0 is for no end.
  std::uint32_t fired = 0;                ///< The volleys so far.
  std::uint32_t rest = 0;                 ///< Whole ticks to sit out.
  std::int32_t wait = 0;                  ///< The time to the next volley, in `rate`ths of a tick.
  detail::rarely_set burst_start{};       ///< A value that `fired` had at the start of a burst.

  /// A copy that fires `count` volleys at its rate, then waits `ticks` from the last of them to the next.
  [[nodiscard]] constexpr emitter bursts(int count, int ticks) const {
    emitter copy = *this;
    if (HAILSHOT_CHECK(count > 0 && ticks > 0,
                       "a burst needs at least one volley and one tick of cooldown")) {
      copy.burst = static_cast<std::uint32_t>(count);
      copy.cooldown = static_cast<std::uint32_t>(ticks);
      copy.burst_start.value = fired;
    }
    return copy;
  }

  /// A copy that sits out `ticks` first.
  [[nodiscard]] constexpr emitter after(int ticks) const {
    emitter copy = *this;
    copy.rest = static_cast<std::uint32_t>(hail::greater(ticks, 0));
    return copy;
  }

  /// A copy that stops for good after `count` more volleys.
  [[nodiscard]] constexpr emitter times(int count) const {
    if (count <= 0) return {};
    emitter copy = *this;
    // A volley's number has 31 bits, so dropping the 32nd changes none and leaves room for the sum.
    copy.fired = fired % half_range;
    copy.burst_start.value -= fired - copy.fired;
    copy.limit = copy.fired + static_cast<std::uint32_t>(count);
    return copy;
  }

  [[nodiscard]] constexpr bool finished() const { return rate == 0 || (limit != 0 && fired >= limit); }

  /// Call once a tick. Without `trigger` it cools down but saves up no volleys.
  constexpr volleys tick(bool trigger = true) {
    const std::uint32_t first = fired;
    // One branch serves both ways of waiting, as no predictor can tell which a gun in a crowd is in.
    const std::int32_t awake = -std::int32_t{rest == 0};
    if (const std::int32_t later = wait - (rate & awake); later >= 0) {
      rest -= 1U + static_cast<std::uint32_t>(awake);
      wait = later;
      return {first, 0};
    }
    while (wait < rate && trigger && !finished()) {
      ++fired;
      wait += period;
      if (const std::uint32_t since = fired - burst_start.value; burst != 0 && since % burst == 0) {
        if (since >= half_range) burst_start.value = fired;  // Otherwise `since` would wrap in mid-burst.
        rest = cooldown - 1;
        wait = 0;
        break;
      }
    }
    wait = hail::greater(wait - rate, 0);
    return {first, fired - first};
  }

  /// Catches a `dt`, which would otherwise pass for a trigger.
  template <class Time>
    requires(std::is_floating_point_v<Time> || std::is_same_v<Time, fixed>)
  volleys tick(Time /*dt*/) {
    static_assert(
        sizeof(Time) == 0,
        "hailshot: an emitter takes no dt; tick it once for each tick that game_clock::advance gives");
    return {};
  }

 private:
  static constexpr std::uint32_t half_range = 1U << 31;
};

/// `count` volleys in each `ticks_per_second` ticks, evenly spread. Both are at most 2^30.
template <class Count, class Ticks = int>
[[nodiscard]] constexpr emitter per_second(Count count, Ticks ticks_per_second = 60) {
  static_assert(
      std::is_integral_v<Count> && std::is_integral_v<Ticks>,
      "hailshot: an emitter counts whole volleys and ticks; for 2.5 a second use per_second(5, 120)");
  constexpr std::uint64_t most = 1 << 30;
  if (!HAILSHOT_CHECK(static_cast<std::uint64_t>(count) <= most,
                      "an emitter's volleys must number from 0 to 2^30") ||
      !HAILSHOT_CHECK(static_cast<std::uint64_t>(ticks_per_second) - 1 < most,
                      "an emitter's period must be from 1 to 2^30 ticks")) {
    return {};
  }
  return {.rate = static_cast<std::int32_t>(count), .period = static_cast<std::int32_t>(ticks_per_second)};
}

/// One volley every `ticks` ticks.
template <class Ticks>
[[nodiscard]] constexpr emitter every(Ticks ticks) {
  return hail::per_second(1, ticks);
}

/// An emitter that rides on an entity of some pool. It can be a field of another pool's entities.
template <class Handle, number T = float>
struct turret {
  Handle owner{};
  vec2<T> offset{};
  emitter gun{};

  /// Calls `shoot(muzzle, volley)` for each volley due, where `muzzle` is the owner's position plus `offset`.
  /// Gives false once the owner is dead or the gun has finished, so a `step` can return it.
  template <class Pool, class Shoot>
  bool tick(const Pool& owners, Shoot&& shoot) {
    const auto found = owners.get(owner);
    if (!found) return false;
    const vec2<T> muzzle = hail::position_of(*found) + offset;
    for (const int volley : gun.tick()) shoot(muzzle, volley);
    return !gun.finished();
  }
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
