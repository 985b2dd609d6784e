// Decides on which ticks to fire.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/config.hpp"
#include "hailshot/math/body.hpp"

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

  /// A copy that fires `count` volleys at its rate, then waits `ticks` from the last of them to the next.
  [[nodiscard]] constexpr emitter bursts(int count, int ticks) const {
    emitter copy = *this;
    if (HAILSHOT_CHECK(count > 0 && ticks > 0,
                       "a burst needs at least one volley and one tick of cooldown")) {
      copy.burst = static_cast<std::uint32_t>(count);
      copy.cooldown = static_cast<std::uint32_t>(ticks);
    }
    return copy;
  }

  /// A copy that sits out `ticks` first.
  [[nodiscard]] constexpr emitter after(int ticks) const {
    emitter copy = *this;
    copy.rest = static_cast<std::uint32_t>(greater(ticks, 0));
    return copy;
  }

  /// A copy that stops for good after `count` volleys.
  [[nodiscard]] constexpr emitter times(int count) const {
    emitter copy = count > 0 ? *this : emitter{};
    copy.limit = static_cast<std::uint32_t>(greater(count, 0));
    return copy;
  }

  [[nodiscard]] constexpr bool finished() const { return rate == 0 || (limit != 0 && fired >= limit); }

  /// Call once a tick. Without `trigger` it cools down but saves up no volleys.
  HAILSHOT_ABSORBED constexpr volleys tick(bool trigger = true) {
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
      if (burst != 0 && fired % burst == 0) {
        rest = cooldown - 1;
        wait = 0;
        break;
      }
    }
    wait = greater(wait - rate, 0);
    return {first, fired - first};
  }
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
  return per_second(1, ticks);
}

/// An emitter that rides on an entity of some pool. It can be a field of another pool's entities.
template <class Handle, number T = float>
struct turret {
  Handle owner{};
  vec2<T> offset{};
  emitter gun{};

  /// Calls `shoot(muzzle, volley)` for each volley due, where `muzzle` is the owner's position plus `offset`.
  /// Gives false once the owner is dead or the gun has finished, so it can be the verdict of a `step`.
  template <class Pool, class Shoot>
  bool tick(const Pool& owners, Shoot&& shoot) {
    const auto found = owners.get(owner);
    if (!found) return false;
    const vec2<T> muzzle = position_of(*found) + offset;
    for (const int volley : gun.tick()) shoot(muzzle, volley);
    return !gun.finished();
  }
};

}  // namespace hail
