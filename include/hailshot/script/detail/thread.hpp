// The state of one thread of a script: one top action, or the actions of one bullet.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/math/angle.hpp"
#include "hailshot/script/program.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail::vm {

/// A body's course as BulletML has it: a direction in degrees clockwise from up, a speed that may be zero or
/// negative, and a drift that is added to their velocity. A velocity alone could not hold all this.
struct script_course {
  enum channel : std::uint8_t { direction, speed, drift_x, drift_y, channels };
  std::array<precise, channels> value{180 * precise_one};
};

inline constexpr precise full_circle = 360 * precise_one;

constexpr angle to_angle(precise direction) {
  return {static_cast<std::uint32_t>(direction / 360) - (1U << 30)};
}
constexpr precise to_direction(angle heading) { return precise{heading.raw + (1U << 30)} * 360; }

/// From 0 to 360 degrees. Both ends are kept, as they decide which way a half turn goes.
constexpr precise wrapped_direction(precise direction) {
  if (direction > full_circle) return (direction - 1) % full_circle + 1;
  return direction < 0 ? (direction + 1) % full_circle + full_circle - 1 : direction;
}

/// The shorter of `turn` and the same turn the other way round. A half turn goes the other way.
constexpr precise shorter_turn(precise turn) {
  return turn >= full_circle / 2 ? turn - full_circle : turn <= -full_circle / 2 ? turn + full_circle : turn;
}

/// The ticks from `now` to `then`, on a clock that wraps.
constexpr std::int32_t ticks_until(std::uint32_t then, std::uint32_t now) {
  return static_cast<std::int32_t>(then - now);
}

/// A thread's gradual changes, one for each channel. They are reckoned back from their ends, so each lands
/// exactly on its value, and a thread may sleep through any part of one.
struct script_changes {
  std::array<precise, script_course::channels> to{}, rate{};
  std::array<std::uint32_t, script_course::channels> end{};

  [[nodiscard]] constexpr precise at(std::size_t channel, std::uint32_t now) const {
    return to[channel] - rate[channel] * hail::greater(vm::ticks_until(end[channel], now), 0);
  }
};

template <std::size_t Registers>
struct script_thread {
  std::uint32_t due = 0;  // The tick that its waits add up to.
  bullet_label label{};   // Of its next shot.
  std::uint16_t program = 0, next = 0;
  std::uint16_t bullet_script = 0;  // Where the script of its next shot starts, or 0.
  std::uint16_t changing = 0;       // A bit for each channel that has a change under way.
  bool has_gun_direction = false, has_gun_speed = false;
  precise gun_direction = 0, gun_speed = 0;
  script_course course{};
  script_changes changes{};
  std::array<double, Registers> registers{};

  /// Calls `f(channel)` for each change under way.
  constexpr void each_change(auto f) const {
    for (unsigned bits = changing; bits != 0; bits &= bits - 1)
      f(static_cast<std::size_t>(std::countr_zero(bits)) % script_course::channels);
  }

  /// Finishes a change.
  constexpr void settle(std::size_t channel) {
    course.value[channel] = changes.to[channel];
    changing &= static_cast<std::uint16_t>(~(1U << channel));
  }

  /// Brings the course up to date with the changes under way.
  constexpr void advance(std::uint32_t now) {
    each_change([&](std::size_t channel) {
      course.value[channel] = changes.at(channel, now);
      if (vm::ticks_until(changes.end[channel], now) <= 0) settle(channel);
    });
  }
};

}  // namespace hail::detail::vm
