// Homing on a point, or on an entity that may die.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/motion/detail/masked_call.hpp"
#include "hailshot/motion/movers.hpp"
#include "hailshot/pool/pool.hpp"

#include "hailshot/detail/macros.hpp"

#define HAILSHOT_TARGET_HANDLE                                                                              \
  "hailshot: the target's handle must be the handle_type of the pool of targets: the same entity, tag and " \
  "width"

namespace hail {

/// Turns toward `target`, anything with `x` and `y`, by at most the size of `rate`. On top of it, the course
/// holds.
template <class Body, class Point = vec2<detail::coordinate<Body>>, detail::angle_like Turn = angle>
HAILSHOT_WIDE_INLINE constexpr void home(Body&& b, const Point& target, const Turn& rate) {
  auto from = hail::position_of(b);
  decltype(from) to = detail::as_vec2<detail::body_number<Body>>(target);
  if constexpr (detail::headed<Body>) {
    auto bend = hail::turn_toward(angle{}, hail::aim(from, to) - hail::heading_of(b), rate);
    hail::turn(b, hail::select(detail::is_zero(to - from), angle{}, bend));
  } else {
    detail::store_velocity(
        b, detail::bent_toward(hail::velocity_of(b), from, to, detail::angle_from(detail::turn_limit(rate))));
  }
}

namespace detail {

/// Puts in `place` the position of each handle's entity, and tells which are alive. A dead one changes
/// nothing.
template <class Pool, class Handle, class T>
HAILSHOT_WIDE_INLINE auto find_targets(const Pool& targets, const Handle& handles, vec2<T>& place) {
  lane_array<T> xs(place.x), ys(place.y);
  std::uint32_t alive = 0;
  detail::each_lane(
      [&](std::size_t lane, typename Pool::handle_type target) HAILSHOT_WIDE_LAMBDA {
        const auto found = targets.get(target);
        if (!found) return;
        hail::set_position(xy_fields{xs[lane], ys[lane]}, *found);
        alive |= 1U << lane;
      },
      detail::widen<typename Pool::handle_type, isa_of<T>>(handles));
  place = {detail::load<isa_of<T>>(xs.items), detail::load<isa_of<T>>(ys.items)};
  return detail::mask_of<isa_of<T>>(alive);
}

/// What `home_all` finds out with plain code for a run of rows, so that their turning can be wide.
template <number T, bool OneRate>
struct homing_batch {
  static constexpr std::size_t size = 16 * max_lanes;  // Enough to pay for a dispatch.

  uninitialised_array<vec2<T>, size> targets;
  uninitialised_array<angle, OneRate ? 1 : size> rates;

  /// Homes the rows `first + from` to `first + to`.
  template <class Isa, class Core>
  HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, Core* core, std::size_t first, std::size_t from,
                                       std::size_t to) const {
    angle one_rate = rates.items[0];  // A copy, so that its sine is worked out only once.
    for (std::size_t i = from; i != to; i += Isa::lanes) {
      const auto steer = [&](auto b) HAILSHOT_WIDE_LAMBDA {
        if constexpr (OneRate) {
          hail::home(b, detail::load<Isa>(targets.items + i), one_rate);
        } else {
          hail::home(b, detail::load<Isa>(targets.items + i), detail::load<Isa>(rates.items + i));
        }
      };
      core->template update_wide<Isa>(first + i, steer);
    }
  }
};

}  // namespace detail

/// Homes on an entity of the pool `targets`. If it has died, the course holds and the answer is false.
template <class Body, class Pool, class Handle = typename Pool::handle_type, detail::angle_like Turn = angle>
HAILSHOT_WIDE_INLINE auto home(Body&& b, const Pool& targets, const Handle& target, Turn rate) {
  static_assert(std::is_convertible_v<const detail::element<Handle>&, typename Pool::handle_type>,
                HAILSHOT_TARGET_HANDLE);
  auto place = hail::position_of(b);
  auto alive = detail::find_targets(targets, target, place);
  detail::call_where(alive, b, [&](auto& row) HAILSHOT_WIDE_LAMBDA { hail::home(row, place, rate); });
  // The rows that `by_kind` has masked off must not count.
  if constexpr (detail::is_wide<decltype(alive)>) alive.idle = (hail::position_of(b).x == 0).idle;
  return alive;
}

/// Homes each entity of `pool` on the entity of `targets` that its handle field `target` names. `rate` is an
/// angle, or a function that gives one for a row. `retarget(row)`, if given, supplies a new handle in place
/// of a dead or null one. Both functions are plain callbacks, and the turning is wide.
template <class Pool, class Targets, class Rate, class Retarget = std::nullptr_t>
void home_all(Pool& pool, const Targets& targets, Rate rate, Retarget retarget = nullptr) {
  using entity = typename Pool::value_type;
  static_assert(
      requires(entity b) { b.target; }, "hailshot: home_all needs a handle in a field named target");
  static_assert(std::is_convertible_v<decltype(entity::target), typename Targets::handle_type>,
                HAILSHOT_TARGET_HANDLE);
  static_assert(std::is_same_v<detail::coordinate<entity>, detail::coordinate<typename Targets::value_type>>,
                HAILSHOT_SAME_NUMBERS);
  constexpr bool one_rate = detail::angle_like<Rate>;
  auto& core = detail::pool_access::core(pool);
  const auto loop = pool.loop();
  detail::homing_batch<detail::coordinate<entity>, one_rate> batch;
  if constexpr (one_rate) batch.rates.items[0] = {detail::turn_limit(rate)};
  for (std::size_t first = 0; first < loop.extent(); first += batch.size) {
    const std::size_t count = hail::lesser(loop.extent() - first, batch.size);
    for (std::size_t i = 0; i < count; ++i) {
      auto b = loop[first + i];
      if constexpr (!std::is_null_pointer_v<Retarget>) {
        static_assert(std::is_assignable_v<decltype(b.target), decltype(retarget(b))>,
                      HAILSHOT_TARGET_HANDLE);
        if (!targets.alive(b.target) && loop.alive(first + i)) b.target = retarget(b);
      }
      // A body that is on top of its target holds its course.
      const auto found = targets.get(b.target);
      batch.targets.items[i] = found ? hail::position_of(*found) : hail::position_of(b);
    }
    if constexpr (!one_rate) {
      for (std::size_t i = 0; i < count; ++i) {
        auto b = loop[first + i];
        batch.rates.items[i] = {loop.alive(first + i) ? detail::turn_limit(rate(b)) : 0};
      }
    }
    const std::size_t in_vectors = count - count % detail::max_lanes;
    if constexpr (Pool::capacity() >= detail::max_lanes)
      detail::dispatch(batch, &core, first, std::size_t{0}, in_vectors);
    batch(detail::scalar{}, &core, first, in_vectors, count);
  }
}

}  // namespace hail

#undef HAILSHOT_TARGET_HANDLE

#include "hailshot/detail/undefine_macros.hpp"
