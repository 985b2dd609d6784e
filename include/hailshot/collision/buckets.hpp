// The grid's index: square cells with no bounds, wrapped onto a table of buckets.
#pragma once

#include <cstdint>

#include "hailshot/collision/columns.hpp"
#include "hailshot/collision/tags.hpp"

namespace hail::detail {

inline constexpr int cell_shift = 5;
inline constexpr std::int32_t cell_steps = 1 << cell_shift;

/// A range of cells, edges included.
struct cell_range {
  std::int32_t left, top, right, bottom;

  [[nodiscard]] HAILSHOT_INLINE std::uint64_t count() const {
    return std::uint64_t{static_cast<std::uint32_t>(right - left + 1)} *
           static_cast<std::uint32_t>(bottom - top + 1);
  }
};

/// A target is listed in every cell that it covers once it is widened by `margin` to the left and the top. A
/// query no larger than the margin then finds all that it overlaps, in order of position, in the cell of its
/// top left corner.
struct cell_plan {
  float steps_per_unit = 1;
  std::int32_t margin = 0;
  std::uint32_t bucket_mask = 0;
  /// Near the golden section of the table, which spreads rows, columns and rectangles of cells evenly over
  /// it.
  std::uint32_t row_step = 0;

  [[nodiscard]] HAILSHOT_INLINE patch patch_of(box<float> bounds) const {
    // Any rounding will do that keeps the order.
    const auto steps = [this](float value) {
      return static_cast<std::int32_t>(clamp(value * steps_per_unit, -0x1p29F, 0x1p29F));
    };
    return {steps(bounds.left), steps(bounds.top), steps(bounds.right), steps(bounds.bottom)};
  }
  [[nodiscard]] HAILSHOT_INLINE cell_range cells_of_target(patch p) const {
    return {(p.left - margin) >> cell_shift, (p.top - margin) >> cell_shift, p.right >> cell_shift,
            p.bottom >> cell_shift};
  }
  [[nodiscard]] HAILSHOT_INLINE cell_range cells_of_query(patch p) const {
    return {p.left >> cell_shift, p.top >> cell_shift, greater(p.left, p.right - margin) >> cell_shift,
            greater(p.top, p.bottom - margin) >> cell_shift};
  }
  [[nodiscard]] HAILSHOT_INLINE std::uint32_t bucket_of(std::int32_t column, std::int32_t row) const {
    return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(row) * row_step) & bucket_mask;
  }
};

/// Bucket b holds the tags from `starts[b]` up to `starts[b + 1]`.
struct bucket_table {
  cell_plan plan;
  std::uint32_t* starts;
  std::uint64_t* tags;
};

/// Candidates are found this many at a time. No result depends on it.
inline constexpr std::uint32_t candidate_room = HAILSHOT_HAS_VECTORS ? 256 : 64;
inline constexpr std::uint32_t candidate_slack = 16;
inline constexpr std::uint32_t too_many = ~std::uint32_t{0};

/// Appends the targets from position `first` on that may meet `query` to the `found` that `out` holds, in no
/// order and nearly always once each. Gives the new number, or `too_many` if they do not fit or testing all
/// `target_count` is quicker.
template <cpu_path Path>
HAILSHOT_INLINE std::uint32_t gather(const bucket_table table, std::uint32_t target_count, patch query,
                                     std::uint32_t first, std::uint32_t label, std::uint32_t* out,
                                     std::uint32_t found) {
  const cell_range cells = table.plan.cells_of_query(query);
  if (cells.count() > target_count / 8 + 12) return too_many;
  const bool narrow_enough =
      greater(query.right - query.left, query.bottom - query.top) <= tags::widest_probe;
  const std::uint64_t probe = tags::probe(query, first).joined();
  // A target counts only in the first of the query's cells that it is in.
  std::uint64_t row_signs = narrow_enough ? tags::all_signs : tags::position_sign;
  for (std::int32_t row = cells.top; row <= cells.bottom; ++row, row_signs |= tags::later_row) {
    std::uint64_t signs = row_signs;
    for (std::int32_t column = cells.left; column <= cells.right; ++column, signs |= tags::later_column) {
      const std::uint32_t bucket = table.plan.bucket_of(column, row);
      const std::uint32_t end = table.starts[bucket + 1];
      std::uint32_t at = table.starts[bucket];
      do {
        if (found >= candidate_room) return too_many;
        found += tags::sift<Path>(table.tags + at, end - at, probe, signs, label, out + found);
        at += tags::sift_width<Path>;
      } while (at < end);
    }
  }
  return found;
}

/// Sorts candidates that share a label by counting, for each, those that come before it. This has no branch
/// to mispredict.
HAILSHOT_INLINE void sort_candidates(std::uint32_t* candidates, std::uint32_t count) {
  if (count < 2) return;
  const std::uint32_t label = candidates[0] & ~tags::position_bits;
  constexpr int index_bits = 9;
  std::int32_t keys[candidate_room + candidate_slack];
  for (std::uint32_t i = 0; i < count; ++i)
    keys[i] = static_cast<std::int32_t>((candidates[i] & tags::position_bits) << index_bits | i);
  for (std::uint32_t i = 0; i < lane_group; ++i) keys[count + i] = INT32_MAX;
  for (std::uint32_t i = 0; i < count; ++i) {
    std::uint32_t before = 0;
    for (std::uint32_t j = 0; j < padded(count); ++j) before += keys[j] < keys[i];
    candidates[before] = (static_cast<std::uint32_t>(keys[i]) >> index_bits & tags::position_bits) | label;
  }
}

}  // namespace hail::detail
