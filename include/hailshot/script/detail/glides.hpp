// Steers bullets in wide loops while their threads sleep through gradual changes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "hailshot/pool/pool.hpp"
#include "hailshot/script/detail/bodies.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail::vm {

/// A glide is a bullet's course and its rates of change, in the game's number type. It lasts until the thread
/// next wakes and works the course out exactly, so rounding does not build up.
template <class Handle, number T, std::size_t N>
struct glides {
  template <template <class> class F>
  struct glide {
    F<Handle> owner{};
    F<std::int32_t> ticks{};
    F<angle> heading{}, turn{};
    F<T> speed{}, gain{}, drift_x{}, drift_y{}, pull_x{}, pull_y{}, vx{}, vy{};
  };

  pool<glide, N> rows{};

  /// Covers the next `ticks` ticks, in which none of the thread's changes may end.
  void start(Handle owner, const auto& thread, std::uint32_t now, std::int32_t ticks) {
    using course = script_course;
    std::array<precise, course::channels> value = thread.course.value, rate{};
    thread.each_change([&](std::size_t channel) {
      value[channel] = thread.changes.at(channel, now);
      rate[channel] = thread.changes.rate[channel];
    });
    rows.spawn({.owner = owner,
                .ticks = ticks,
                .heading = vm::to_angle(value[course::direction]),
                .turn = {static_cast<std::uint32_t>(rate[course::direction] / 360)},
                .speed = vm::from_precise<T>(value[course::speed]),
                .gain = vm::from_precise<T>(rate[course::speed]),
                .drift_x = vm::from_precise<T>(value[course::drift_x]),
                .drift_y = vm::from_precise<T>(value[course::drift_y]),
                .pull_x = vm::from_precise<T>(rate[course::drift_x]),
                .pull_y = vm::from_precise<T>(rate[course::drift_y])});
  }

  template <class Bullets>
  void tick(Bullets& bullets) {
    if (rows.empty()) return;
    rows.step_wide([](auto g) HAILSHOT_WIDE_LAMBDA {
      g.heading += g.turn;
      g.speed += g.gain;
      g.drift_x += g.pull_x;
      g.drift_y += g.pull_y;
      const auto velocity = hail::polar(g.heading, g.speed);
      g.vx = velocity.x + g.drift_x;
      g.vy = velocity.y + g.drift_y;
      return --g.ticks >= 0;
    });
    // The core lets each handle be checked once, where `get` would check it twice.
    auto& core = pool_access::core(bullets);
    const auto all = rows.columns();
    const auto find = [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
      return i < rows.size() && core.holds(all.owner[i]) ? core.row_of(all.owner[i].slot) : core.nowhere;
    };
    // Each bullet is found two turns early, so that the look-up does not wait behind scattered stores.
    for (std::size_t i = 0, next = find(0), after = find(1); i < rows.size(); ++i) {
      const std::size_t row = std::exchange(next, std::exchange(after, find(i + 2)));
      if (row == core.nowhere) continue;
      const bool drifts = all.drift_x[i] != T{} || all.drift_y[i] != T{};
      vm::steer(core.rows[row], all.heading[i], all.speed[i], drifts, vec2<T>{all.vx[i], all.vy[i]});
    }
  }
};

}  // namespace hail::detail::vm
