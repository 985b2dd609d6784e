// Chooses the grid's cells from a sample of the scene, and sorts the targets into them.
// The choice affects speed alone: any cells give the same hits in the same order.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "hailshot/collision/buckets.hpp"

namespace hail::detail {

constexpr std::size_t buckets_for(std::size_t targets) {
  return std::bit_ceil(greater(targets + targets / 2, 4));
}
constexpr std::size_t tags_for(std::size_t targets) { return 6 * targets; }

/// The sizes and places of a few shapes, picked evenly but with no period that spawn order could match.
struct sample {
  static constexpr std::uint32_t size = 16;
  float x[size], y[size], extent[size];

  template <class ShapeAt>
  HAILSHOT_INLINE sample(std::uint32_t shape_count, const ShapeAt& shape_at) {
    for (std::uint32_t i = 0; i < size; ++i) {
      const std::uint32_t fraction = i * 0x9E3779B9U;
      const box<float> bounds =
          rough_bounds(shape_at(static_cast<std::uint32_t>(std::uint64_t{fraction} * shape_count >> 32)));
      x[i] = bounds.left;
      y[i] = bounds.top;
      extent[i] = greater(bounds.right - bounds.left, bounds.bottom - bounds.top);
    }
  }

  /// The largest value that has at most `below` others under it. NaN counts as 0.
  HAILSHOT_INLINE static float quantile(const float (&values)[size], std::int32_t below) {
    std::int32_t bits[size], under[size]{};
    for (std::uint32_t i = 0; i < size; ++i)
      bits[i] = std::bit_cast<std::int32_t>(clamp(values[i], 0.0F, 0x1p100F));
    for (const std::int32_t other : bits) {
      for (std::uint32_t i = 0; i < size; ++i) under[i] += other < bits[i];
    }
    std::int32_t best = 0;
    for (std::uint32_t i = 0; i < size; ++i) best = greater(best, under[i] <= below ? bits[i] : 0);
    return std::bit_cast<float>(best);
  }

  /// A size that few shapes exceed, and that a few giants do not affect.
  [[nodiscard]] float usual_size() const {
    return run_wide([](auto /*path*/, const sample* self) { return quantile(self->extent, 12); }, this);
  }

  /// The side of a square that holds about one of `count` shapes.
  [[nodiscard]] float spacing(std::uint32_t count) const {
    const float gap = run_wide([](auto /*path*/, const sample* self) { return self->median_gap(); }, this);
    return 9 * gap * inverse_root(static_cast<float>(greater(count, size)));
  }

 private:
  [[nodiscard]] HAILSHOT_INLINE float median_gap() const {
    float gaps[size];
    for (float& gap : gaps) gap = 0x1p100F;
    for (std::uint32_t other = 0; other < size; ++other) {
      for (std::uint32_t i = 0; i < size; ++i) {
        const float gap = greater(absolute(x[i] - x[other]), absolute(y[i] - y[other]));
        gaps[i] = lesser(gaps[i], select(gap > 0, gap, 0x1p100F));
      }
    }
    const float median = quantile(gaps, 8);
    return median < 0x1p100F ? median : 0;
  }
};

/// A counting sort of targets by bucket.
template <class Shape>
class indexer {
 public:
  /// The shot size that stands for queries of any size.
  static constexpr float unknown = -1;

  static void build(bucket_table& table, shape_columns<Shape> targets, float shot_size) {
    const sample picked(targets.count,
                        [targets](std::uint32_t i) { return targets.count == 0 ? Shape{} : targets[i]; });
    const float size = picked.usual_size();
    const float margin = shot_size == unknown ? size / 2 : shot_size * 1.1F;
    const float tightest = clamp((size + margin) * 1.2F, 0x1p-20F, 0x1p100F);
    // Area and nearest queries would cross many empty cells if cells were no larger than sparse targets.
    float cell = shot_size == unknown ? greater(tightest, 1.5F * picked.spacing(targets.count)) : tightest;
    auto buckets = static_cast<std::uint32_t>(buckets_for(targets.count));

    for (bool may_shrink = true;;) {
      const float steps_per_unit = cell_steps / cell;
      const auto margin_steps = static_cast<std::int32_t>(lesser(margin * steps_per_unit, cell_steps)) + 1;
      table.plan = {
          steps_per_unit, shot_size == unknown ? greater(margin_steps, cell_steps / 4) : margin_steps,
          buckets - 1,
          buckets == 4 ? 2 : static_cast<std::uint32_t>(std::uint64_t{buckets} * 0x9E3779B9U >> 32) | 1};
      const census counted =
          run_wide([](auto /*path*/, indexer self) { return self.count(); }, indexer(table, targets));
      if (counted.tags > tags_for(targets.count)) {
        // Too many targets are large. With four buckets, none can take more than its share.
        may_shrink = false;
        cell = lesser(cell * 2, 0x1p100F);
        buckets = greater(buckets / 2, 4);
      } else if (may_shrink && cell > 2 * tightest && counted.crowding > 24 * counted.tags) {
        // The sample missed that the targets are in clusters.
        const float crowd = static_cast<float>(counted.crowding) / static_cast<float>(counted.tags);
        const float smaller = cell * 2 * inverse_root(crowd);
        cell = crowd * 8 > static_cast<float>(targets.count) ? tightest : greater(tightest, smaller);
      } else {
        break;
      }
    }
    run_wide([](auto /*path*/, indexer self) { self.place(); }, indexer(table, targets));
  }

 private:
  indexer(const bucket_table& filled, shape_columns<Shape> listed) : table_(filled), targets_(listed) {}

  struct census {
    std::uint64_t tags = 0;
    std::uint64_t crowding = 0;  // The sum of the squares of the buckets' sizes.
  };

  /// Leaves in `starts[b + 1]` where bucket b starts. It gives up once the tags cannot fit.
  HAILSHOT_INLINE census count() const {
    std::uint32_t* const sizes = table_.starts + 1;
    const std::uint32_t buckets = table_.plan.bucket_mask + 1;
    std::memset(table_.starts, 0, (buckets + 1) * sizeof(std::uint32_t));
    if (!each_listing([sizes](std::uint32_t bucket, std::uint64_t /*tag*/, std::uint32_t listed) {
          sizes[bucket] += listed;
        })) {
      return {~std::uint64_t{0}, 0};
    }
    census result;
    for (std::uint32_t bucket = 0; bucket < buckets; ++bucket) {
      const std::uint32_t size = sizes[bucket];
      sizes[bucket] = static_cast<std::uint32_t>(result.tags);
      result.tags += size;
      result.crowding += std::uint64_t{size} * size;
    }
    return result;
  }

  /// Moves each `starts[b + 1]` on to where bucket b ends.
  HAILSHOT_INLINE void place() const {
    std::uint32_t* const next = table_.starts + 1;
    std::uint64_t* const out = table_.tags;
    const auto spare = static_cast<std::uint32_t>(tags_for(targets_.count));
    each_listing([=](std::uint32_t bucket, std::uint64_t tag, std::uint32_t listed) {
      const std::uint32_t at = next[bucket];
      next[bucket] = at + listed;
      out[select(listed != 0, at, spare)] = tag;
    });
  }

  /// Calls `list(bucket, tag, 1)` for each cell of each target. Most targets cover at most two cells each
  /// way, and get four calls with no branch, where the last argument is 0 for a cell that they do not cover.
  template <class List>
  HAILSHOT_INLINE bool each_listing(List list) const {
    constexpr std::uint32_t chunk = HAILSHOT_HAS_VECTORS ? block_shapes : 1;
    const cell_plan plan = table_.plan;
    std::uint64_t large_tags = 0;
    for (std::uint32_t first = 0; first < targets_.count; first += chunk) {
      const std::uint32_t count = lesser(targets_.count - first, chunk);
      const word* const words = targets_.block(first / block_shapes * block_shapes) + first % block_shapes;
      std::uint32_t corners[chunk], more_columns[chunk], more_rows[chunk], lows[chunk], highs[chunk];
      for (std::uint32_t i = 0; i < padded(count); ++i) {
        const box<float> bounds = rough_bounds(load_shape<Shape>(words + i));
        const patch covered = plan.patch_of(bounds);
        const cell_range cells = plan.cells_of_target(covered);
        corners[i] = plan.bucket_of(cells.left, cells.top);
        more_columns[i] = select(exists(bounds), static_cast<std::uint32_t>(cells.right - cells.left), 2);
        more_rows[i] = static_cast<std::uint32_t>(cells.bottom - cells.top);
        const tags::halves tag = tags::tag(covered, first + i);
        lows[i] = tag.low;
        highs[i] = tag.high;
      }
      for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint64_t tag = tags::halves{lows[i], highs[i]}.joined();
        const std::uint32_t corner = corners[i];
        const std::uint32_t right = more_columns[i];
        const std::uint32_t down = more_rows[i];
        if ((right | down) > 1) [[unlikely]] {
          large_tags += list_large(rough_bounds(load_shape<Shape>(words + i)), tag, list);
          if (large_tags > tags_for(targets_.count)) return false;
          continue;
        }
        list(corner, tag, 1);
        list((corner + 1) & plan.bucket_mask, tag | tags::later_column, right);
        list((corner + plan.row_step) & plan.bucket_mask, tag | tags::later_row, down);
        list((corner + plan.row_step + 1) & plan.bucket_mask, tag | tags::later_column | tags::later_row,
             right & down);
      }
    }
    return true;
  }

  /// Gives the number of listings.
  template <class List>
  HAILSHOT_INLINE std::uint64_t list_large(box<float> bounds, std::uint64_t tag, List list) const {
    if (!exists(bounds)) return 0;
    const cell_plan plan = table_.plan;
    const patch covered = plan.patch_of(bounds);
    const cell_range cells = plan.cells_of_target(covered);
    if (cells.count() > plan.bucket_mask) {
      for (std::uint32_t bucket = 0; bucket <= plan.bucket_mask; ++bucket)
        list(bucket, tag | tags::always, 1);
      return plan.bucket_mask + 1;
    }
    if (greater(covered.right - covered.left, covered.bottom - covered.top) > tags::widest_target)
      tag |= tags::always;
    for (std::int32_t row = cells.top; row <= cells.bottom; ++row, tag |= tags::later_row) {
      for (std::int32_t column = cells.left; column <= cells.right; ++column) {
        list(plan.bucket_of(column, row), column == cells.left ? tag : tag | tags::later_column, 1);
      }
    }
    return cells.count();
  }

  bucket_table table_;
  shape_columns<Shape> targets_;
};

}  // namespace hail::detail
