// Searches outward from a point through the grid's index.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/collision/buckets.hpp"
#include "hailshot/collision/run_sort.hpp"

namespace hail::detail {

/// A range that takes in everything.
template <class T>
inline constexpr T unlimited = std::bit_cast<T>(std::is_same_v<T, float> ? 0x7F800000 : INT32_MAX);

HAILSHOT_ABSORBED float squared_gap(vec2<float> a, vec2<float> b) { return length_squared(a - b); }
HAILSHOT_ABSORBED float squared_gap(vec2<fixed> a, vec2<fixed> b) {
  // The sum is in integers, so no compiler flag can change it.
  const auto quarter_square = [](std::uint32_t steps) {
    return static_cast<std::int64_t>(std::uint64_t{steps} * steps / 4);
  };
  return static_cast<float>(quarter_square(steps_between(a.x, b.x)) +
                            quarter_square(steps_between(a.y, b.y))) *
         0x1p-30F;
}

/// The squared gap that a target must be under to be within `range`.
template <class T>
HAILSHOT_ABSORBED float gap_limit(T range) {
  return range == unlimited<T> ? unlimited<float> : squared_gap(vec2<T>{}, vec2<T>{size_of(range), 0});
}

/// The lowest rank above `after` among the targets listed in the nine cells around `from`, and perhaps some
/// others. Every target with a smaller gap is among them if its own is under `sure_gap`. It gives 0 if it
/// cannot tell.
template <class T>
class nine_cells {
 public:
  HAILSHOT_ABSORBED static float sure_gap(const cell_plan& plan) {
    const float radius = (cell_steps - 3) / plan.steps_per_unit;
    return radius * radius;
  }

  template <class Path>
  HAILSHOT_ABSORBED rank_key operator()(Path /*path*/, const bucket_table* table, T x, T y,
                                        rank_key after) const {
    constexpr std::size_t lanes = HAILSHOT_HAS_VECTORS ? 16 : 1;
    const cell_plan plan = table->plan;
    const std::int32_t across = plan.steps(x);
    const std::int32_t down = plan.steps(y);
    std::uint32_t buckets[3] = {plan.bucket_of((across >> cell_shift) - 1, (down >> cell_shift) - 1)};
    buckets[1] = (buckets[0] + plan.row_step) & plan.bucket_mask;
    buckets[2] = (buckets[1] + plan.row_step) & plan.bucket_mask;
    // Farther out, rounding could put a target several steps from its place.
    constexpr std::int32_t precise = 1 << 22;
    const bool is_precise = (static_cast<std::uint32_t>(across + precise) |
                             static_cast<std::uint32_t>(down + precise)) < 2 * precise;
    if (!is_precise || greater(greater(buckets[0], buckets[1]), buckets[2]) + 2 > plan.bucket_mask) return 0;

    std::uint32_t at[3], end[3];
    HAILSHOT_UNROLL_8
    for (std::size_t row = 0; row < 3; ++row) {
      at[row] = table->starts[buckets[row]];
      end[row] = table->starts[buckets[row] + 3];
    }
    // Less `after`, the ranks that do not count wrap round to the top.
    const auto rank_at = [&](std::size_t i) HAILSHOT_ABSORBED_LAMBDA {
      const float gap =
          squared_gap(vec2<T>{x, y}, {std::bit_cast<T>(table->xs[i]), std::bit_cast<T>(table->ys[i])});
      return (rank_key{std::bit_cast<std::uint32_t>(gap)} << 32 |
              static_cast<std::uint32_t>(table->positions[i])) -
             after;
    };
    rank_key best = ~rank_key{0};
    while (true) {
      for (std::size_t i = 0; i < lanes; ++i)
        best = lesser(best, lesser(lesser(rank_at(at[0] + i), rank_at(at[1] + i)), rank_at(at[2] + i)));
      if (greater(greater(end[0] - at[0], end[1] - at[1]), end[2] - at[2]) <= lanes) [[likely]]
        break;
      HAILSHOT_UNROLL_8
      for (std::size_t row = 0; row < 3; ++row) at[row] = lesser(at[row] + std::uint32_t{lanes}, end[row]);
    }
    return best + after < after ? 0 : best + after + 1;
  }
};

/// Offers `nearest` the targets within `range` that `accept(position)`, until no other could enter it.
/// `expected` is about how many it takes.
template <cpu_path Path, class Shape, class T, class Ranking, class Accept>
HAILSHOT_ABSORBED void search_outward(const indexed_shapes<Shape>& targets, vec2<T> from, T range,
                                      std::uint32_t expected, Ranking& nearest, const Accept& accept) {
  const shape_columns<Shape> shapes = targets.shapes;
  const cell_plan plan = targets.table.plan;
  const float limit = gap_limit(range);
  const auto gap_to = [from](const Shape& shape)
                          HAILSHOT_ABSORBED_LAMBDA { return squared_gap(from, middle_of(shape)); };

  constexpr std::uint32_t room = HAILSHOT_HAS_VECTORS ? 128 : 24;
  float radius = cell_steps / plan.steps_per_unit * (0.4F * plain_root(static_cast<float>(expected)) + 0.4F);
  for (; radius < (std::is_same_v<T, float> ? 0x1p60F : 0x1p14F); radius *= 1.6F) {
    const T reach = lesser(T{radius}, range);
    std::uint32_t candidates[room + tags::sift_slack];
    const std::uint32_t found =
        run_apart<Path>(gather{plan.patch_of(bounds_of(circle<T>{from.x, from.y, reach})), 0, 0},
                        &targets.table, candidate_list{candidates, 0, room});
    if (found > room) break;
    const float sure = reach == range ? limit : gap_limit(reach) * 0.99F;
    run_sorter<std::int64_t, room + 1, 63> sorter;
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < found; ++i) {
      const float gap = gap_to(shapes[candidates[i]]);
      sorter.keys()[kept] = static_cast<std::int64_t>(rank_of(gap, candidates[i]));
      kept += all(gap < sure, accept(candidates[i]));
    }
    if (kept < expected && reach != range) continue;
    std::int64_t sorted[room];
    kept = sorter.template sort<0>(kept, sorted);
    for (std::uint32_t i = 0; i < kept && !nearest.full(); ++i)
      nearest.offer(static_cast<rank_key>(sorted[i]));
    if (nearest.full() || reach == range) return;
  }

  for (std::uint32_t first = 0; first < shapes.count; first += block_shapes) {
    const float farthest = nearest.full() ? measure_in<float>(nearest.last()) : limit;
    const auto test = [&](const Shape& shape) HAILSHOT_ABSORBED_LAMBDA {
      return all(gap_to(shape) <= farthest, exists(bounds_of(shape)));
    };
    for (auto bits = test_columns<Path>(shapes, first, test); bits != 0; bits &= bits - 1) {
      const std::uint32_t position = first + static_cast<std::uint32_t>(std::countr_zero(bits));
      const float gap = gap_to(shapes[position]);
      if (gap < limit && nearest.wants(rank_of(gap, position)) && accept(position))
        nearest.offer(rank_of(gap, position));
    }
  }
}

}  // namespace hail::detail
