// Searches outward from a point through the grid's index.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/collision/finder.hpp"

namespace hail::detail {

/// A range that takes in everything.
template <class T>
inline constexpr T unlimited = std::bit_cast<T>(std::is_same_v<T, float> ? 0x7F800000 : INT32_MAX);

HAILSHOT_INLINE float squared_gap(vec2<float> a, vec2<float> b) { return length_squared(a - b); }
HAILSHOT_INLINE float squared_gap(vec2<fixed> a, vec2<fixed> b) {
  // The sum is in integers, so no compiler flag can change it.
  const auto quarter_square = [](std::uint32_t steps) {
    return static_cast<std::int64_t>(std::uint64_t{steps} * steps / 4);
  };
  return static_cast<float>(quarter_square(steps_between(a.x, b.x)) +
                            quarter_square(steps_between(a.y, b.y))) *
         0x1p-30F;
}

/// A `ranking` of one, with no branches.
struct lowest_rank {
  static constexpr rank_key none = ~rank_key{0};
  rank_key best = none;

  [[nodiscard]] HAILSHOT_INLINE bool full() const { return best != none; }
  [[nodiscard]] HAILSHOT_INLINE rank_key last() const { return best; }
  HAILSHOT_INLINE void offer_if(bool wanted, rank_key offered) {
    best = lesser(best, offered | (rank_key{wanted} - 1));
  }
};

/// Offers `nearest` the targets within `range` that `accept(position)`, until no other could enter it.
/// `expected` is about how many it takes.
template <cpu_path Path, class Shape, class T, class Ranking, class Accept>
HAILSHOT_INLINE void search_outward(const indexed_shapes<Shape>& targets, vec2<T> from, T range,
                                    std::uint32_t expected, Ranking& nearest, const Accept& accept) {
  const shape_columns<Shape> shapes = targets.shapes;
  const float limit =
      range == unlimited<T> ? unlimited<float> : squared_gap(vec2<T>{}, vec2<T>{size_of(range), 0});
  const auto gap_to = [from](const Shape& shape) HAILSHOT_INLINE_LAMBDA {
    const auto still = at_start(shape);
    if constexpr (is_circle<decltype(at_start(shape))>) {
      return squared_gap(from, vec2<T>{still.x, still.y});
    } else {
      return squared_gap(from, narrow(centre_of(still)));
    }
  };
  const auto consider = [&](std::uint32_t position) HAILSHOT_INLINE_LAMBDA {
    const Shape shape = shapes[position];
    const float gap = gap_to(shape);
    nearest.offer_if(all(gap < limit, exists(bounds_of(shape)), accept(position)), rank_of(gap, position));
  };
  const auto farthest_wanted = [&] { return nearest.full() ? measure_in<float>(nearest.last()) : limit; };

  std::uint32_t candidates[candidate_room + candidate_slack];
  float radius = cell_steps / targets.table.plan.steps_per_unit * 0.6F;
  if (expected > 1) radius *= plain_root(static_cast<float>(expected)) * 0.8F;
  while (radius < (std::is_same_v<T, float> ? 0x1p60F : 0x1p14F)) {
    const T reach = lesser(T{radius}, range);
    const std::uint32_t found = gather<Path>(
        targets.table, shapes.count,
        targets.table.plan.patch_of(rough_bounds(circle<T>{from.x, from.y, reach})), 0, 0, candidates, 0);
    if (found == too_many) break;
    for (std::uint32_t i = 0; i < found; ++i) consider(pair_code::target(candidates[i]));
    const float searched = static_cast<float>(reach);
    if (reach == range || farthest_wanted() < searched * searched * 0.99F) return;
    radius = nearest.full() ? greater(plain_root(farthest_wanted()), radius) * 1.02F : radius * 2;
  }

  for (std::uint32_t first = 0; first < shapes.count; first += block_shapes) {
    const word* const block = shapes.block(first);
    const float farthest = farthest_wanted();
    const auto test = [&](std::size_t i)
                          HAILSHOT_INLINE_LAMBDA { return gap_to(load_shape<Shape>(block + i)) <= farthest; };
    for (auto bits = test_columns<Path>(test, shapes.count - first); bits != 0; bits &= bits - 1) {
      consider(first + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
  }
}

}  // namespace hail::detail
