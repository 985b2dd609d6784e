// Fires patterns into pools, at once or after a delay.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/motion/detail/volley.hpp"
#include "hailshot/motion/patterns.hpp"
#include "hailshot/pool/detail/filter.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

template <class Pool>
using shot_for = shot<coordinate<typename Pool::value_type>>;

}  // namespace detail

/// A body's place and course, to fire from.
template <class Body>
[[nodiscard]] constexpr shot<detail::coordinate<Body>> shot_of(const Body& b) {
  const auto at = hail::position_of(b);
  return {at.x, at.y, hail::heading_of(b), hail::speed_of(b)};
}

/// Spawns a copy of `bullet` for each shot that `shots` makes of `from`, and gives how many fitted; the
/// rest count as drops. `finish(bullet, index)` may change each one before it is spawned.
template <class Pool, class Pattern, class Finish = detail::no_finish>
HAILSHOT_INLINE std::size_t fire(Pool& pool, const Pattern& shots, detail::shot_for<Pool> from,
                                 typename Pool::value_type bullet = {}, Finish finish = {}) {
  using value_type = typename Pool::value_type;
  static_assert(!std::is_invocable_v<Finish&, value_type, int>,
                "hailshot: finish must take the bullet as auto&, to change it");
  constexpr bool unfinished = std::is_same_v<Finish, detail::no_finish>, pure = detail::is_pure<Pattern>;
  constexpr bool wide = unfinished && pure && detail::takes_wide_rows<Pool>;
  // Up to this many shots, plain code is done before the vectors have been set up.
  constexpr std::size_t few = wide ? 2 : detail::has_simd ? 8 : detail::spawn_batch;
  const auto count = static_cast<std::size_t>(shots.size());
  if constexpr (unfinished || pure) {
    if (count <= few) return detail::fire_singly(pool, shots, from, bullet, finish);
  }
  if constexpr (wide) {
    if (detail::fire_wide(pool, shots, from, bullet)) return count;
  }
  if constexpr (unfinished && pure) {
    // Only the shots that fit are worked out, so a volley of any size is quick to refuse.
    if (count > Pool::capacity()) {
      return pool.spawn_many(count, [&](std::size_t i) {
        auto s = from;
        shots.change(s, static_cast<int>(i));
        detail::place_bullet(bullet, s, hail::velocity_of(s));
        return bullet;
      });
    }
  }
  return detail::fire_in_batches(pool, shots, from, bullet, finish);
}

/// Like `fire`, but unless the whole volley fits it spawns none, counts them all as drops and gives false.
template <class Pool, class Pattern, class Finish = detail::no_finish>
bool fire_all(Pool& pool, const Pattern& shots, detail::shot_for<Pool> from,
              typename Pool::value_type bullet = {}, Finish finish = {}) {
  const auto count = static_cast<std::size_t>(shots.size());
  return pool.admits(count) && hail::fire(pool, shots, from, bullet, finish) == count;
}

/// Kills the row `b` of `pool`, and fires `shots` from its place and course. If not one shot would fit, the
/// row lives and the shots count as drops.
template <class Pool, class Row, class Pattern, class Finish = detail::no_finish>
std::size_t split(Pool& pool, const Row& b, const Pattern& shots, typename Pool::value_type bullet = {},
                  Finish finish = {}) {
  const auto from = hail::shot_of(b);
  // The row's own room is no use inside a loop, where it comes back only at the end, or above a lowered
  // limit.
  const bool full = pool.room() == 0 && (pool.in_loop() || pool.size() > pool.limit()) && shots.size() != 0;
  const auto parent = pool.handle_of(b);
  if (!(full ? pool.alive(parent) : pool.kill(b))) return 0;
  const std::size_t children = hail::fire(pool, shots, from, bullet, finish);
  if (full && children != 0) pool.kill(parent);  // An evicting pool has made room after all.
  return children;
}

/// Puts a body on the course that `shots` makes of its own, as in `redirect(b, aimed(player))`.
/// Of several shots it takes the last.
template <class Body, class Pattern>
constexpr void redirect(Body&& b, const Pattern& shots) {
  shots.each(hail::shot_of(b), [&](const auto& s) {
    hail::set_position(b, hail::position_of(s));
    hail::launch(b, s.heading, s.speed);
  });
}

/// Counts a plain or wide integer down to 0, and gives true on the call that gets it there. At 0 it is idle.
template <class Integer>
HAILSHOT_WIDE_INLINE constexpr auto count_down(Integer& left) {
  const auto due = left == 1;
  left = hail::convert<detail::element<Integer>>(left - (left > 0));
  return due;
}

/// The same, by the whole `ticks` that `game_clock::advance` gives.
template <class Integer, class Ticks>
HAILSHOT_WIDE_INLINE constexpr auto count_down(Integer& left, const Ticks& ticks) {
  static_assert(detail::integer<Ticks>,
                "hailshot: count_down takes whole ticks; pass game_clock::advance(dt)");
  using T = detail::element<Integer>;
  using sum = decltype(T{} + detail::element<Ticks>{});
  using common = std::conditional_t<detail::is_wide<Integer> && (sizeof(sum) > 4), std::uint32_t, sum>;
  const auto before = hail::convert<common>(hail::greater(left, T{}));
  const auto taken = hail::lesser(before, hail::convert<common>(hail::greater(ticks, 0)));
  left = hail::convert<T>(hail::convert<common>(left) - taken);
  return taken != 0 && taken == before;
}

/// Counts down each entity's integer field `fuse`, and calls `due(row)` for those that reach 0. It counts 512
/// entities at a time before it calls `due` for any of them.
template <class Pool, class Due>
void burn_fuses(Pool& pool, Due&& due) {
  detail::filter_rows<detail::lane_type<decltype(Pool::value_type::fuse)>>(
      pool, [](auto& b) HAILSHOT_WIDE_LAMBDA { return hail::count_down(b.fuse); }, due);
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
