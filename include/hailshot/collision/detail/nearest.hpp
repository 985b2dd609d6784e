// The search for the targets nearest to a point.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/detail/cell_search.hpp"
#include "hailshot/collision/detail/ranking.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

// Distances are compared as squares in floats. For fixed point the sum is in integers, so no compiler flag
// changes it.
HAILSHOT_INLINE float squared_distance(vec2<float> a, vec2<float> b) { return hail::length_squared(a - b); }
HAILSHOT_INLINE float squared_distance(vec2<fixed> a, vec2<fixed> b) {
  const auto quarter_square = [](fixed p, fixed q) {
    const std::uint64_t steps = detail::steps_between(p, q);
    return static_cast<std::int64_t>(steps * steps / 4);
  };
  return static_cast<float>(quarter_square(a.x, b.x) + quarter_square(a.y, b.y)) * 0x1p-30F;
}

/// A range that takes in everything.
template <class T>
inline constexpr T unlimited = largest_float;
template <>
inline constexpr fixed unlimited<fixed> = fixed::highest();

/// The squared distance that a target must be under to be within `range`. From 2^64 on, a square would
/// overflow.
template <class T>
HAILSHOT_INLINE float squared_range(T range) {
  if (range == unlimited<T> || static_cast<float>(range) >= 0x1p64F) return largest_float;
  return detail::squared_distance(vec2<T>{}, {hail::greater(T{}, range), 0});
}

/// A query for the centres within `reach`, by their squared distances in floats. If that is half the span of
/// a square of `Side` cells, it is quicker to take all that those hold.
template <std::uint32_t Side = 0>
struct near_query {
  static constexpr bool is_ranked = true;
  vec2<float> from;
  float reach;

  [[nodiscard]] HAILSHOT_INLINE cell_range cells(const grid_index& index) const {
    return Side != 0 ? index.square_at({from.x - reach, from.y - reach}, Side)
                     : index.cells_in(bounding_circle<float>{from, reach}.edges(0));
  }
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto keys(const grid_index& index, const auto& targets) const {
    const auto squared = hail::length_squared(targets.circles.centre - from);
    return std::pair{index.key_of(squared, targets.positions),
                     Side != 0 || (squared <= reach * reach && targets.circles.radius >= 0.0F)};
  }
};

/// The position of the nearest target, if the two least keys in three rows of cells show beyond doubt which
/// that is. Otherwise it is -1. This usual case takes a third of the time of `find_nearest`.
template <class T>
HAILSHOT_INLINE std::int32_t clearly_nearest(const grid_index& index, vec2<T> from, T range) {
  // Adding 2^24 / n to a key adds at least a part in n, which is more than rounding can. Converting fixed
  // point can move a distance by 2^-8, which is a small part only of those from 1 up.
  constexpr std::int32_t doubt = std::is_same_v<T, float> ? 1 << 8 : 1 << 19;
  constexpr std::int32_t least_sure = std::is_same_v<T, float> ? 0 : std::bit_cast<std::int32_t>(1.0F);
  const near_query<3> window{detail::in_floats(from), index.span_of(3) / 2};
  const std::pair<std::int32_t, std::int32_t> keys = detail::dispatch(two_least_keys{}, &index, &window);
  const float sure = hail::lesser(window.reach * window.reach, detail::squared_range(range));
  const std::int32_t rival =
      hail::lesser(keys.second & ~index.position_mask, std::bit_cast<std::int32_t>(sure));
  return rival - doubt > hail::greater(keys.first | index.position_mask, least_sure)
             ? keys.first & index.position_mask
             : -1;
}

/// Fills `nearest` with the nearest targets within `range` for which `accept(rank)` holds. It searches ever
/// larger circles until one holds enough.
template <class Snapshot, class T, class Accept>
HAILSHOT_INLINE void find_nearest(const grid_index& index, const Snapshot& targets, vec2<T> from, T range,
                                  ranking<>& nearest, const Accept& accept) {
  // Converting fixed point can move a distance by 2^-8, and so a square by less than 2^-7 of itself and 1.
  constexpr float error = std::is_same_v<T, float> ? 0 : 0x1p-7F;
  const float in_range = detail::squared_range(range),
              farthest = in_range < largest_float ? static_cast<float>(range) : 0x1p64F;
  // This first radius holds enough about 19 times in 20, if the targets lie at random.
  for (float radius = index.spacing * (1.2F + 0.1F * static_cast<float>(nearest.room()));; radius *= 2) {
    // Once a circle covers every bucket, a larger one costs no more.
    const bool is_last =
        radius >= hail::lesser(index.span_of(index.hash.columns() + index.hash.rows()), farthest);
    const float sure = is_last ? in_range : radius * radius;
    const near_query<> query{detail::in_floats(from),
                             (is_last ? farthest : radius) * (1 + relative_slack) + error};
    nearest.restart(nearest.room());
    detail::each_candidate(index, query, [&](std::uint32_t target) {
      const float squared = detail::squared_distance(from, targets.middle(target));
      if (const rank ranked = rank::of(squared, target);
          squared < sure && nearest.wants(ranked) && accept(ranked)) {
        *nearest.spare() = ranked;
        nearest.offer_spare();
      }
      const float worst = nearest.full() ? nearest.last().measure<float>() : sure;
      return worst * (1 + relative_slack + error) + error;
    });
    if (is_last || nearest.full()) return;
  }
}

}  // namespace hail::detail
