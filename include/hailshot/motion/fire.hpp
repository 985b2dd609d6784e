// Fires patterns into pools, at once or after a delay.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/motion/patterns.hpp"
#include "hailshot/motion/sift.hpp"
#include "hailshot/storage/layout.hpp"

namespace hail {
namespace detail {

template <class Pool>
using shot_for = shot<coordinate<typename Pool::value_type>>;

struct as_it_is {};

/// Shots waiting to be spawned, so that their sines and cosines can be taken together.
template <class T>
struct magazine {
  static constexpr std::size_t capacity = HAILSHOT_HAS_VECTORS ? 64 : 8;
  static constexpr std::size_t group = HAILSHOT_HAS_VECTORS ? 16 : 1;

  // Plain words, because anything with a default value would be cleared for each volley.
  std::uint32_t x[capacity + group], y[capacity + group], heading[capacity + group], speed[capacity + group],
      vx[capacity], vy[capacity];

  HAILSHOT_ABSORBED void put(std::size_t i, const shot<T>& s) {
    x[i] = std::bit_cast<std::uint32_t>(s.x);
    y[i] = std::bit_cast<std::uint32_t>(s.y);
    heading[i] = s.heading.raw;
    speed[i] = std::bit_cast<std::uint32_t>(s.speed);
  }

  /// Fills the last group with shots that can be worked on and thrown away.
  HAILSHOT_ABSORBED void pad(std::size_t count) {
    for (std::size_t i = 0; i < group; ++i)
      x[count + i] = y[count + i] = heading[count + i] = speed[count + i] = 0;
  }

  HAILSHOT_ABSORBED vec2<T> velocity(std::size_t i) const {
    return polar(angle{heading[i]}, std::bit_cast<T>(speed[i]));
  }

  void find_velocities(std::size_t count) {
    const auto kernel = [](auto /*path*/, magazine* self, std::size_t groups) {
      for (std::size_t i = 0; i < groups * group; ++i) {
        const vec2<T> v = self->velocity(i);
        self->vx[i] = std::bit_cast<std::uint32_t>(v.x);
        self->vy[i] = std::bit_cast<std::uint32_t>(v.y);
      }
    };
    run_wide(kernel, this, (count + group - 1) / group);
  }

  /// `Found` says that `find_velocities` has run.
  template <bool Found, class Value>
  HAILSHOT_ABSORBED void apply(std::size_t i, Value& bullet) const {
    set_position(bullet, {std::bit_cast<T>(x[i]), std::bit_cast<T>(y[i])});
    if constexpr (headed<Value>) bullet.heading = {heading[i]};
    if constexpr (headed<Value> && !self_moving<Value>) {
      return;  // It points but does not move, as a laser does.
    } else if constexpr (is_cartesian<Value>()) {
      store_velocity(bullet, Found ? vec2{std::bit_cast<T>(vx[i]), std::bit_cast<T>(vy[i])} : velocity(i));
    } else {
      bullet.speed = std::bit_cast<T>(speed[i]);
    }
  }
};

}  // namespace detail

/// A body's place and course, to fire from.
template <class Body>
[[nodiscard]] constexpr shot<detail::coordinate<Body>> shot_of(const Body& b) {
  return {b.x, b.y, heading_of(b), speed_of(b)};
}

/// Spawns a copy of `bullet` for each shot that `shots` makes of `from`, and gives how many fitted; the
/// rest count as drops. `finish(bullet, index)` may change each one before it is spawned.
template <class Pool, class Pattern, class Finish = detail::as_it_is>
std::size_t fire(Pool& pool, const Pattern& shots, detail::shot_for<Pool> from,
                 typename Pool::value_type bullet = {}, Finish finish = {}) {
  using value_type = typename Pool::value_type;
  static_assert(!std::is_invocable_v<Finish&, value_type, int>,
                "hailshot: finish must take the bullet as auto&, to change it");
  using magazine = detail::magazine<detail::coordinate<value_type>>;
  magazine waiting;
  std::size_t count = 0;
  std::size_t done = 0;
  std::size_t spawned = 0;
  const auto spawn_waiting = [&] {
    waiting.pad(count);
    if constexpr (std::is_same_v<Finish, detail::as_it_is> &&
                  std::is_base_of_v<soa, typename Pool::layout_type> && Pool::is_columnar) {
      spawned += pool.template spawn_block<magazine::group>(
          count, [&waiting, bullet](std::size_t i) HAILSHOT_ABSORBED_LAMBDA {
            value_type made = bullet;
            waiting.template apply<false>(i, made);
            return made;
          });
    } else {
      if constexpr (detail::cartesian<value_type>) waiting.find_velocities(count);
      spawned += pool.spawn_many(count, [&](std::size_t i) {
        value_type made = bullet;
        waiting.template apply<true>(i, made);
        if constexpr (!std::is_same_v<Finish, detail::as_it_is>) finish(made, static_cast<int>(done + i));
        return made;
      });
    }
    done += count;
    count = 0;
  };
  shots.each(from, [&](const auto& s) {
    waiting.put(count++, s);
    if (count == waiting.capacity) spawn_waiting();
  });
  if (count != 0) spawn_waiting();
  return spawned;
}

/// Like `fire`, but unless the whole volley fits it spawns none, counts them all as drops and gives false.
template <class Pool, class Pattern, class Finish = detail::as_it_is>
bool fire_all(Pool& pool, const Pattern& shots, detail::shot_for<Pool> from,
              typename Pool::value_type bullet = {}, Finish finish = {}) {
  const auto count = static_cast<std::size_t>(shots.size());
  return pool.admits(count) && fire(pool, shots, from, bullet, finish) == count;
}

/// Kills the row `b` of `pool`, and fires `shots` from its place and course.
template <class Pool, class Row, class Pattern, class Finish = detail::as_it_is>
std::size_t split(Pool& pool, const Row& b, const Pattern& shots, typename Pool::value_type bullet = {},
                  Finish finish = {}) {
  const auto from = shot_of(b);
  return pool.kill(b) ? fire(pool, shots, from, bullet, finish) : 0;
}

/// Puts a body on the course that `shots` makes of its own, as in `redirect(b, aimed(player))`.
/// Of several shots it takes the last.
template <class Body, class Pattern>
constexpr void redirect(Body&& b, const Pattern& shots) {
  shots.each(shot_of(b), [&](const auto& s) {
    set_position(b, position_of(s));
    launch(b, s.heading, s.speed);
  });
}

/// Counts an integer down to 0, and gives true on the call that gets it there. At 0 it is idle.
template <class Integer>
HAILSHOT_ABSORBED constexpr bool count_down(Integer& ticks) {
  const Integer before = ticks;
  ticks = static_cast<Integer>(before - (before > 0));
  return before == 1;
}

/// Counts down each entity's integer field `fuse`, and calls `due(row)` for those that reach 0.
/// Unlike a `step` whose callback spawns, it stays vectorised.
template <class Pool, class Due>
void burn_fuses(Pool& pool, Due&& due) {
  detail::sift(
      pool, [](auto b) { return count_down(b.fuse); }, due);
}

}  // namespace hail
