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
    auto most = hail::direction<detail::body_number<Body>>(detail::angle_from(detail::turn_limit(rate)));
    detail::store_velocity(b, detail::bent_toward(hail::velocity_of(b), from, to, most));
  }
}

/// Homes on an entity of the pool `targets`. If it has died, the course holds and the answer is false.
template <class Body, class Pool, class Handle = typename Pool::handle_type, detail::angle_like Turn = angle>
HAILSHOT_WIDE_INLINE auto home(Body&& b, const Pool& targets, const Handle& target, Turn rate) {
  static_assert(std::is_convertible_v<const detail::element<Handle>&, typename Pool::handle_type>,
                HAILSHOT_TARGET_HANDLE);
  using Isa = detail::isa_of<detail::coordinate<Body>>;
  detail::lane_array places(hail::position_of(b));
  std::uint32_t living = 0;
  detail::each_lane(
      [&](std::size_t lane, typename Pool::handle_type handle) HAILSHOT_WIDE_LAMBDA {
        const auto found = targets.get(handle);
        if (!found) return;
        hail::set_position(places[lane], *found);
        living |= 1U << lane;
      },
      detail::widen<typename Pool::handle_type, Isa>(target));
  auto place = detail::load<Isa>(places.items);
  auto alive = detail::mask_of<Isa>(living);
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
  // Plain code finds the targets and rates of a batch of rows, which is long enough to pay for a dispatch.
  constexpr std::size_t batch = 256;
  detail::scratch_array<vec2<detail::coordinate<entity>>, batch> places;
  detail::scratch_array<angle, batch> limits;
  const auto turn_rows = [&]<class Isa>(Isa /*isa*/, auto* core, std::size_t first, std::size_t count,
                                        [[maybe_unused]] angle one_limit) HAILSHOT_WIDE_LAMBDA {
    std::size_t i = 0;
    const auto turn = [&]<class Row>(Row b) HAILSHOT_WIDE_LAMBDA {
      using Rows = detail::isa_of<detail::coordinate<Row>>;
      if constexpr (detail::angle_like<Rate>) {
        hail::home(b, detail::load<Rows>(places.items + i), one_limit);
      } else {
        hail::home(b, detail::load<Rows>(places.items + i), detail::load<Rows>(limits.items + i));
      }
    };
    for (; Pool::capacity() >= Isa::lanes && i + Isa::lanes <= count; i += Isa::lanes)
      core->template update_wide<Isa>(first + i, turn);
    for (; i < count; ++i) core->template update_wide<detail::scalar>(first + i, turn);
  };
  angle limit;
  if constexpr (detail::angle_like<Rate>) limit = {detail::turn_limit(rate)};
  const auto loop = pool.loop();
  for (std::size_t first = 0; first < loop.extent(); first += batch) {
    const std::size_t count = hail::lesser(loop.extent() - first, batch);
    for (std::size_t i = 0; i < count; ++i) {
      auto b = loop[first + i];
      if constexpr (!std::is_null_pointer_v<Retarget>) {
        static_assert(std::is_assignable_v<decltype(b.target), decltype(retarget(b))>,
                      HAILSHOT_TARGET_HANDLE);
        if (!targets.alive(b.target) && loop.alive(first + i)) b.target = retarget(b);
      }
      // A body that is on top of its target holds its course.
      const auto found = targets.get(b.target);
      places.items[i] = found ? hail::position_of(*found) : hail::position_of(b);
    }
    if constexpr (!detail::angle_like<Rate>) {
      for (std::size_t i = 0; i < count; ++i) {
        auto b = loop[first + i];
        limits.items[i] = {loop.alive(first + i) ? detail::turn_limit(rate(b)) : 0};
      }
    }
    detail::dispatch(turn_rows, &detail::pool_access::core(pool), first, count, limit);
  }
}

}  // namespace hail

#undef HAILSHOT_TARGET_HANDLE

#include "hailshot/detail/undefine_macros.hpp"
