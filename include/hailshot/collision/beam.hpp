// A straight laser.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/collision/scan.hpp"
#include "hailshot/collision/walls.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// A beam that shows for `warm_up` ticks before it hurts. In each tick a game calls `aim`, and then cuts the
/// beam short with `stop_at_walls` and `stop_at_first`. It is plain data, so it can be a field of an entity.
template <number T = float>
struct beam {
  /// The length when nothing is in the way, which may be infinite, and half the width.
  T range{}, radius{};
  /// The ticks left until it hurts.
  std::int32_t warm_up = 0;

  /// Where it lies now.
  vec2<T> from{}, direction{1, 0};
  T length{};

  /// Counts the warm-up down by whole ticks, as `game_clock::advance` gives them.
  constexpr void tick(std::int32_t ticks = 1) { warm_up -= hail::clamp(ticks, 0, hail::greater(warm_up, 0)); }
  [[nodiscard]] constexpr bool is_live() const { return warm_up <= 0; }

  /// Lays it out at its full range.
  template <class Point = vec2<T>>
  constexpr void aim(const Point& muzzle, angle heading) {
    from = detail::as_vec2<T>(muzzle);
    direction = hail::direction<T>(heading);
    length = hail::clamp(range, T{}, longest);
  }

  [[nodiscard]] constexpr vec2<T> tip() const { return from + direction * length; }
  /// For drawing it, and for `collide` if it should pierce.
  [[nodiscard]] constexpr capsule<T> shape() const { return {from.x, from.y, tip().x, tip().y, radius}; }

  /// Ends it at the first wall on its centre line, and gives that contact. `walls` is whatever `move_among`
  /// takes.
  template <class Walls>
  constexpr contact<T> stop_at_walls(const Walls& walls) {
    const vec2<T> by = direction * length;
    contact<T> first;
    if constexpr (requires { first = walls.ray(from, by); }) {
      first = walls.ray(from, by);
    } else {
      const moving line{circle<T>{from.x, from.y, {}}, by.x, by.y};
      const T skin = detail::from_real(detail::skin_for(hail::bounds_of(line.shape)));
      detail::each_wall(walls, detail::widened(hail::bounds_of(line), skin, skin), [&](const auto& wall) {
        if (const contact<T> at = hail::sweep(line, wall); at && (!first || at.time < first.time)) first = at;
      });
    }
    if (first) length = hail::clamp(hail::distance(from, first.point) - radius, T{}, length);
    return first;
  }

  /// Once it is live, ends it at the first target that it touches, and calls `f(row, contact)` for that one.
  /// `targets` is a pool, `shaped(pool, projection)` or a built grid.
  template <class Targets, class F>
  void stop_at_first(Targets&& targets, F&& f) {
    if (!is_live()) return;
    const moving path{circle<T>{from.x, from.y, radius}, direction.x * length, direction.y * length};
    const auto strike = [&](auto& target, const contact<T>& at) {
      length *= at.time;
      static_cast<void>(f(target, at));
      return search::stop;
    };
    if constexpr (requires { targets.cast(path, strike); }) {
      targets.cast(path, strike);
    } else {
      // A sweep would move the targets by their velocities, but a beam takes no time.
      const auto source = detail::as_shaped(targets);
      decltype(source.pool.loop().handle_at(0)) nearest;
      contact<T> first;
      hail::collide(shape(), source, [&](auto target) {
        const contact<T> at = detail::earliest_contact<false>(path, source.shape_of(target));
        if (!at || (first && first.time <= at.time)) return;
        first = at;
        nearest = source.pool.handle_of(target);
      });
      if (!first) return;
      const auto open = source.pool.loop();  // The callback runs inside a loop, as every other does.
      auto target = *source.pool.get(nearest);
      strike(target, first);
    }
  }

 private:
  /// An infinite range is cut down to this, which keeps the beam's direction and the precision of its shape.
  static constexpr T longest = std::is_same_v<T, float> ? T{1 << 20} : T{32767};
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
