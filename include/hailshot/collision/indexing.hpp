// Chooses the grid's cells, and sorts the targets into them.
// The choice affects speed alone: any cells give the same hits in the same order.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "hailshot/collision/buckets.hpp"
#include "hailshot/collision/may_hit.hpp"
#include "hailshot/collision/sample.hpp"

namespace hail::detail {

/// Small tables are roomier, so that few queries run over the end of one.
constexpr std::size_t buckets_for(std::size_t targets) {
  return std::bit_ceil(greater(targets - targets / 4, lesser(2 * targets + 4, 256)));
}
constexpr std::size_t listings_for(std::size_t targets) { return 2 * targets + buckets_for(targets) / 4; }
/// Vector loops read this far past the last listing or bucket.
inline constexpr std::size_t listing_slack = 16;

/// What an index is wanted for: a number of shots of about one size, or by default any queries at all.
struct demand {
  std::uint32_t shots = 0;
  /// Negative if the shots are the targets themselves.
  float shot_size = 0;
};

/// Whether testing every pair takes less time than sorting the targets.
inline bool scanning_is_quicker(std::uint32_t shots, std::uint32_t targets) {
  const cpu_path path = active_path();
  const std::uint64_t few = path == cpu_path::avx512 ? 24
                            : path == cpu_path::avx2 ? 16
                            : HAILSHOT_HAS_VECTORS   ? 8
                                                     : 4;
  if constexpr (!HAILSHOT_HAS_VECTORS) return shots <= few;
  // One block of targets is matched by its bounds, which for up to 32 is always quicker.
  if (targets <= block_shapes) return targets <= 32 || std::uint64_t{shots} * (padded(targets) - 32) <= 6000;
  return std::uint64_t{shots} * targets <= few * (targets + 200);
}

/// A counting sort of targets by bucket.
template <class Shape>
class indexer {
 public:
  static void build(bucket_table& table, shape_columns<Shape> targets, demand wanted) {
    const bool for_queries = wanted.shots == 0;
    if (targets.count == 0 || (!for_queries && scanning_is_quicker(wanted.shots, targets.count))) return;
    if (HAILSHOT_HAS_VECTORS && for_queries && targets.count <= most_unsorted) {
      table.starts[0] = table.starts[1] = 0;
      for (std::uint32_t i = 0; i < targets.count; ++i) {
        if (exists(bounds_of(targets[i]))) table.tags[table.starts[1]++] = i;
      }
      return copy_centres(table, targets);
    }
    const auto target_at = [targets](std::uint32_t i) { return targets[i]; };
    const sample picked(targets.count, target_at);
    const float size = picked.usual_size() * 1.05F;
    const float query_size = for_queries ? size / 2 : wanted.shot_size < 0 ? size * 0.95F : wanted.shot_size;
    const float tightest = clamp((size + query_size) * 1.13F, 0x1p-20F, 0x1p100F);
    float spacing = for_queries || targets.count > 256 ? picked.spacing(targets.count) : tightest;
    // A large scene can afford a steadier estimate.
    const std::uint32_t samples = lesser(1 + targets.count / 1024, 8);
    for (std::uint32_t taken = 1; taken < samples; ++taken)
      spacing += sample(targets.count, target_at, taken).spacing(targets.count);
    spacing /= static_cast<float>(samples);
    // Area and nearest queries would cross many empty cells if cells were no larger than sparse targets.
    float cell = for_queries ? greater(tightest, 1.55F * spacing) : tightest;
    int column_shift = cell_shift - int{cell > 1.7F * spacing} - int{cell > 2.3F * spacing};
    auto buckets = static_cast<std::uint32_t>(buckets_for(targets.count));

    for (bool may_shrink = true;;) {
      const float steps_per_unit = cell_steps / cell;
      const auto golden_section = static_cast<std::uint32_t>(std::uint64_t{buckets} * 0x9E3779B9U >> 32);
      table.plan = {steps_per_unit,
                    static_cast<std::int32_t>(lesser(size / 2 * steps_per_unit, cell_steps)) + 1,
                    column_shift, buckets - 1, golden_section | 1};
      may_shrink = may_shrink && cell > 2 * tightest;
      const census counted = run_wide(
          [](auto /*path*/, const indexer& self, bool wants_crowding) { return self.count(wants_crowding); },
          indexer(table, targets), may_shrink);
      if (counted.listings > listings_for(targets.count)) {
        // Too many targets are large. With four buckets, none can take more than its share.
        may_shrink = false;
        column_shift = cell_shift;
        cell = lesser(cell * 2, 0x1p100F);
        buckets = greater(buckets / 2, 4);
      } else if (counted.crowding > 12 * counted.listings) {
        // The sample missed that the targets are in clusters. If they fill only a few cells, their number
        // says little.
        const float crowd = static_cast<float>(counted.crowding) / static_cast<float>(counted.listings);
        cell = crowd * 8 > static_cast<float>(targets.count)
                   ? tightest
                   : greater(tightest, cell * 1.7F * inverse_root(crowd));
      } else {
        table.repeats = counted.large_listings != 0;
        break;
      }
    }
    run_wide([](auto /*path*/, const indexer& self) { self.place(); }, indexer(table, targets));
    table.most_candidates = 32 + static_cast<std::uint32_t>(plain_root(static_cast<float>(targets.count)));
    if (!for_queries) return;
    copy_centres(table, targets);
    const auto steps =
        static_cast<std::int32_t>(clamp(1.6F * spacing * table.plan.steps_per_unit, 8.0F, cell_steps));
    table.glance = {steps, static_cast<std::uint32_t>((2 * steps - 1) >> column_shift) + 2,
                    table.plan.sure_gap(steps)};
  }

 private:
  indexer(const bucket_table& filled, shape_columns<Shape> listed) : table_(filled), targets_(listed) {}

  struct census {
    std::uint64_t listings = 0, large_listings = 0;
    std::uint64_t crowding = 0;  // The sum of the squares of the buckets' sizes.
  };

  /// Leaves in `starts[b + 1]` where bucket b starts. It gives up once the listings cannot fit.
  [[nodiscard]] HAILSHOT_ABSORBED census count(bool wants_crowding) const {
    std::uint32_t* const sizes = table_.starts + 1;
    const std::size_t buckets = std::size_t{table_.plan.bucket_mask / 4 + 1} * 4;
    std::memset(table_.starts, 0, (buckets + 1) * sizeof(std::uint32_t));
    draft_listings();
    const std::uint64_t large =
        each_listing([sizes](std::uint32_t bucket, std::uint64_t /*tag*/) { ++sizes[bucket]; });
    if (large > listings_for(targets_.count)) return {large, large, 0};
    std::uint64_t crowding = 0;
    for (std::size_t bucket = 0; wants_crowding && bucket < buckets; ++bucket)
      crowding += std::uint64_t{sizes[bucket]} * sizes[bucket];
    std::uint32_t total = 0;
    HAILSHOT_UNROLL_8
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
      const std::uint32_t size = sizes[bucket];
      sizes[bucket] = total;
      total += size;
    }
    return {total, large, crowding};
  }

  /// Moves each `starts[b + 1]` on to where bucket b ends.
  HAILSHOT_ABSORBED void place() const {
    each_listing([next = table_.starts + 1, out = table_.tags](std::uint32_t bucket, std::uint64_t tag) {
      out[next[bucket]++] = tag;
    });
  }

  /// The slack repeats the start of the table, so a `window` can read a whole vector anywhere, and over the
  /// end.
  static void copy_centres(bucket_table& table, shape_columns<Shape> targets) {
    const std::size_t buckets = table.plan.bucket_mask + 1;
    const std::uint32_t count = table.starts[buckets];
    if (count == 0) return;
    for (std::size_t i = 1; buckets > 1 && i <= listing_slack; ++i)
      table.starts[buckets + i] = count + table.starts[i];
    for (std::size_t i = 0; i < listing_slack; ++i) table.tags[count + i] = table.tags[i];
    bool tame = true;
    const bucket_table to = table;
    for (std::size_t i = 0; i < count + listing_slack; ++i) {
      const std::uint32_t position = to.tags[i] & tags::position_bits;
      const auto shape = at_start(targets[position]);
      const auto centre = middle_of(shape);
      to.xs[i] = std::bit_cast<word>(centre.x);
      to.ys[i] = std::bit_cast<word>(centre.y);
      to.positions[i] = word{position};
      if constexpr (HAILSHOT_HAS_VECTORS) {
        const circle<float> around = circle_around(shape);
        to.radii[i] = std::bit_cast<word>(around.radius);
        tame &= std::is_same_v<number_of<Shape>, fixed> ||
                abs(around.x) + abs(around.y) + around.radius < 0x1p40F;
      }
    }
    table.position_bits = std::bit_ceil(targets.count) - 1;
    table.has_centres = true;
    table.has_radii = tame;
  }

  static constexpr word irregular{~std::uint32_t{0}};

  /// Works out each target's bucket and tag, in columns that are not needed until the centres are copied.
  HAILSHOT_ABSORBED void draft_listings() const {
    const cell_plan plan = table_.plan;
    const bucket_table to = table_;
    const shape_columns<Shape> targets = targets_;
    for (std::uint32_t first = 0; first < targets.count; first += lane_group) {
      const word* const block = targets.block(first / block_shapes * block_shapes) + first % block_shapes;
      word homes[lane_group], lows[lane_group], highs[lane_group];
      for (std::uint32_t i = 0; i < lane_group; ++i) {
        const Shape shape = load_shape<Shape>(block + i);
        const patch covered = plan.patch_of(bounds_of(shape));
        const auto centre = middle_of(shape);
        const std::int32_t column = plan.steps(centre.x) >> plan.column_shift,
                           row = plan.steps(centre.y) >> cell_shift;
        const bool regular = all(exists(bounds_of(shape)), plan.stays_in(covered, column, row));
        homes[i] = select(regular, word{plan.bucket_of(column, row)}, irregular);
        const tags::halves tag = tags::tag(covered, first + i);
        lows[i] = word{tag.low};
        highs[i] = word{tag.high};
      }
      for (std::size_t i = 0; i < lane_group; ++i) to.positions[first + i] = homes[i];
      for (std::size_t i = 0; i < lane_group; ++i) to.xs[first + i] = lows[i];
      for (std::size_t i = 0; i < lane_group; ++i) to.ys[first + i] = highs[i];
    }
  }

  /// Calls `list(bucket, tag)` for each listing. Gives how many are of large targets, and stops once those
  /// cannot fit.
  template <class List>
  HAILSHOT_ABSORBED std::uint64_t each_listing(List list) const {
    const word *const homes = table_.positions, *const lows = table_.xs, *const highs = table_.ys;
    std::uint64_t large_listings = 0;
    for (std::uint32_t i = 0, count = targets_.count; i < count; ++i) {
      if (homes[i] != irregular) [[likely]] {
        list(static_cast<std::uint32_t>(homes[i]),
             std::uint64_t{static_cast<std::uint32_t>(highs[i])} << 32 | static_cast<std::uint32_t>(lows[i]));
      } else if ((large_listings += list_large(i, list)) > listings_for(count)) {
        break;
      }
    }
    return large_listings;
  }

  /// Lists a target in its outermost cells, and in every other one counting from its centre. Gives the number
  /// of listings.
  template <class List>
  HAILSHOT_NOINLINE std::uint32_t list_large(std::uint32_t position, List list) const {
    const Shape shape = targets_[position];
    if (!exists(bounds_of(shape))) return 0;
    const cell_plan plan = table_.plan;
    const patch covered = plan.patch_of(bounds_of(shape));
    const std::int32_t x = plan.steps(middle_of(shape).x);
    const std::int32_t y = plan.steps(middle_of(shape).y);
    const cell_range cells = plan.cells_of_target(covered, x, y);
    std::uint64_t tag = tags::tag(covered, position).joined();
    if (greater(covered.right - covered.left, covered.bottom - covered.top) > tags::widest_target)
      tag |= tags::always;

    const std::uint32_t half_of_all = plan.bucket_mask / 2 + 1;
    if (std::uint64_t{cells.columns() / 2 + 2} * (cells.rows() / 2 + 2) > half_of_all) {
      for (std::uint32_t bucket = 0; bucket <= plan.bucket_mask; bucket += 2) list(bucket, tag);
      return half_of_all;
    }
    const auto next = [](std::int32_t line, std::int32_t centre, std::int32_t last) {
      return line + 1 + int{line + 1 < last && ((line ^ centre) & 1) == 0};
    };
    std::uint32_t listings = 0;
    for (std::int32_t row = cells.top; row <= cells.bottom; row = next(row, y >> cell_shift, cells.bottom)) {
      for (std::int32_t column = cells.left; column <= cells.right;
           column = next(column, x >> plan.column_shift, cells.right), ++listings)
        list(plan.bucket_of(column, row), tag);
    }
    return listings;
  }

  bucket_table table_;
  shape_columns<Shape> targets_;
};

}  // namespace hail::detail
