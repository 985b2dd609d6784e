// Homing on a point, or on an entity that may die.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/motion/movers.hpp"
#include "hailshot/pool/dispatch.hpp"

namespace hail {

/// Turns toward `target`, anything with `x` and `y`, by at most `rate`. On top of it, the course holds.
template <class Body, class Point = vec2<detail::coordinate<Body>>>
HAILSHOT_ABSORBED constexpr void home(Body&& b, const Point& target, const angle& rate) {
  if constexpr (detail::headed<Body>) {
    const angle wanted = aim(position_of(b), position_of(target)) - heading_of(b);
    const bool arrived = detail::is_zero(position_of(target) - position_of(b));
    turn(b, select(arrived, angle{}, turn_toward({}, wanted, detail::read(rate))));
  } else {
    detail::store_velocity(
        b, detail::bent_toward(velocity_of(b), position_of(b), position_of(target), detail::read(rate)));
  }
}

/// Homes on an entity of the pool `targets`. If it has died, the course holds and the answer is false.
template <class Body, class Pool>
HAILSHOT_ABSORBED bool home(Body&& b, const Pool& targets, typename Pool::handle_type target, angle rate) {
  const auto found = targets.get(target);
  if (found) home(b, *found, rate);
  return static_cast<bool>(found);
}

/// Homes each entity of `pool` on the entity of `targets` that its handle field `target` names. It looks
/// the handles up apart from the turning, which then vectorises. `rate` is an angle, or a function that
/// gives one for a row. `retarget(row)`, if given, supplies a new handle in place of a dead or null one.
template <class Pool, class Targets, class Rate, class Retarget = std::nullptr_t>
void home_all(Pool& pool, const Targets& targets, Rate rate, Retarget retarget = nullptr) {
  using T = detail::coordinate<typename Pool::value_type>;
  constexpr std::size_t batch = HAILSHOT_HAS_VECTORS ? 256 : 16;
  const auto loop = pool.loop();
  std::uint32_t x[batch], y[batch];
  const auto turn_batch = [&loop, &x, &y](auto /*path*/, Rate own_rate, std::size_t first,
                                          std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      auto b = loop[first + i];
      const vec2 target{std::bit_cast<T>(x[i]), std::bit_cast<T>(y[i])};
      if constexpr (std::is_same_v<Rate, angle>) {
        home(b, target, own_rate);
      } else if (loop.alive(first + i)) {
        home(b, target, own_rate(b));
      }
    }
  };
  for (std::size_t first = 0; first < loop.extent(); first += batch) {
    const std::size_t count = lesser(loop.extent() - first, batch);
    for (std::size_t i = 0; i < count; ++i) {
      auto b = loop[first + i];
      if constexpr (!std::is_null_pointer_v<Retarget>) {
        if (!targets.alive(b.target) && loop.alive(first + i)) b.target = retarget(b);
      }
      const auto found = targets.get(b.target);
      const vec2<T> target = found ? position_of(*found) : position_of(b);
      x[i] = std::bit_cast<std::uint32_t>(target.x);
      y[i] = std::bit_cast<std::uint32_t>(target.y);
    }
    detail::run_wide(turn_batch, rate, first, count);
  }
}

}  // namespace hail
