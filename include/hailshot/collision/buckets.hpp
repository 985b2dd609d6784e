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

  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t columns() const {
    return static_cast<std::uint32_t>(right - left + 1);
  }
  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t rows() const {
    return static_cast<std::uint32_t>(bottom - top + 1);
  }
  [[nodiscard]] HAILSHOT_ABSORBED std::uint64_t count() const { return std::uint64_t{columns()} * rows(); }
};

/// A target that extends at most `reach` from its centre is listed in that cell alone, and queries are
/// widened by as much. Most queries then read two rows of two cells. Neighbours in a row are neighbouring
/// buckets.
struct cell_plan {
  float steps_per_unit = 1;
  std::int32_t reach = 0;
  /// Zero if there is no index, and every query tests every target.
  std::uint32_t bucket_mask = 0;
  /// Near the golden section of the table, which spreads rows, columns and rectangles of cells evenly over
  /// it.
  std::uint32_t row_step = 0;

  /// Any rounding will do that keeps the order.
  template <class T>
  [[nodiscard]] HAILSHOT_ABSORBED std::int32_t steps(T place) const {
    return static_cast<std::int32_t>(clamp(static_cast<float>(place) * steps_per_unit, -0x1p29F, 0x1p29F));
  }
  template <class T>
  [[nodiscard]] HAILSHOT_ABSORBED patch patch_of(box<T> bounds) const {
    return {steps(bounds.left), steps(bounds.top), steps(bounds.right), steps(bounds.bottom)};
  }
  [[nodiscard]] HAILSHOT_ABSORBED cell_range cells_of_target(patch p, std::int32_t x, std::int32_t y) const {
    return {lesser(x, p.left + reach) >> cell_shift, lesser(y, p.top + reach) >> cell_shift,
            greater(x, p.right - reach) >> cell_shift, greater(y, p.bottom - reach) >> cell_shift};
  }
  /// Never fewer than two each way, so a large target need be listed in every other cell only.
  [[nodiscard]] HAILSHOT_ABSORBED cell_range cells_of_query(patch p) const {
    const std::int32_t left = (p.left - reach) >> cell_shift;
    const std::int32_t top = (p.top - reach) >> cell_shift;
    return {left, top, greater(left + 1, (p.right + reach) >> cell_shift),
            greater(top + 1, (p.bottom + reach) >> cell_shift)};
  }
  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t bucket_of(std::int32_t column, std::int32_t row) const {
    return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(row) * row_step) & bucket_mask;
  }
};

/// Bucket b holds the listings from `starts[b]` up to `starts[b + 1]`.
struct bucket_table {
  cell_plan plan;
  std::uint32_t* starts;
  std::uint64_t* tags;
  /// Each listing's centre and position again, as columns for `nearest`.
  word* xs;
  word* ys;
  word* positions;
};

template <class Shape>
struct indexed_shapes {
  bucket_table table;
  shape_columns<Shape> shapes;
};

/// Candidates in no order, and perhaps more than once each. `size > room` says that they did not fit.
struct candidate_list {
  std::uint32_t* items;
  std::uint32_t size, room;

  [[nodiscard]] HAILSHOT_ABSORBED bool overflowed() const { return size > room; }
};

/// Appends the targets from position `first` on that may meet `query`, and gives the list's new size. It
/// overflows at once if testing every target is quicker.
struct gather {
  patch query;
  std::uint32_t first, label;

  template <class Path>
  HAILSHOT_ABSORBED std::uint32_t operator()(Path /*path*/, const bucket_table* table,
                                             candidate_list list) const {
    const cell_plan plan = table->plan;
    const std::uint32_t* const starts = table->starts;
    const std::uint64_t* const listed = table->tags;
    const cell_range cells = plan.cells_of_query(query);
    const std::uint32_t buckets = plan.bucket_mask + 1;
    if (cells.count() > buckets || cells.rows() > buckets / 32 + 4) return list.room + 1;
    const bool narrow_enough =
        greater(query.right - query.left, query.bottom - query.top) <= tags::widest_probe;
    const tags::question asked{tags::probe(query, first).joined(),
                               narrow_enough ? tags::all_signs : tags::position_sign, label};
    const auto run_of = [&](std::uint32_t from, std::uint32_t to) HAILSHOT_ABSORBED_LAMBDA {
      return tags::run{starts[from], starts[lesser(to, buckets)]};
    };
    const auto wrapped = [&](std::uint32_t to)
                             HAILSHOT_ABSORBED_LAMBDA { return run_of(0, greater(to, buckets) - buckets); };
    for (std::int32_t row = cells.top; row <= cells.bottom && !list.overflowed(); row += 2) {
      const std::uint32_t upper = plan.bucket_of(cells.left, row);
      const std::uint32_t lower = (upper + plan.row_step) & plan.bucket_mask;
      const std::uint32_t upper_end = upper + cells.columns();
      const std::uint32_t lower_end = lower + select(row < cells.bottom, cells.columns(), 0);
      list.size = tags::sift<Path::value>(listed, run_of(upper, upper_end), run_of(lower, lower_end), asked,
                                          list.items, list.size, list.room);
      if (greater(upper_end, lower_end) > buckets && !list.overflowed()) [[unlikely]] {
        list.size = tags::sift<Path::value>(listed, wrapped(upper_end), wrapped(lower_end), asked, list.items,
                                            list.size, list.room);
      }
    }
    return list.size;
  }
};

/// Where each shot of a block must look. A regular one reads two rows of two cells, neither of which wraps
/// round the table.
struct aims {
  static constexpr std::uint32_t irregular = ~std::uint32_t{0};
  std::uint32_t uppers[block_shapes], lowers[block_shapes], labels[block_shapes];
  std::uint64_t probes[block_shapes];
};

/// `gather` for the shots that have a bit in `waiting`, lowest first. It clears their bits, and stops before
/// one that is irregular or does not fit.
struct gather_regular {
  template <class Path>
  HAILSHOT_ABSORBED std::uint32_t operator()(Path /*path*/, const bucket_table* table, const aims* aimed,
                                             std::uint64_t* waiting, candidate_list list) const {
    const std::uint32_t* const starts = table->starts;
    const std::uint64_t* const listed = table->tags;
    std::uint64_t left = *waiting;
    for (; left != 0; left &= left - 1) {
      const auto shot = static_cast<std::size_t>(std::countr_zero(left));
      if (aimed->uppers[shot] == aims::irregular) [[unlikely]]
        break;
      const std::uint32_t* const upper = starts + aimed->uppers[shot];
      const std::uint32_t* const lower = starts + aimed->lowers[shot];
      const std::uint32_t size = tags::sift<Path::value>(
          listed, {upper[0], upper[2]}, {lower[0], lower[2]},
          {aimed->probes[shot], tags::all_signs, aimed->labels[shot]}, list.items, list.size, list.room);
      if (size > list.room) [[unlikely]]
        break;
      list.size = size;
    }
    *waiting = left;
    return list.size;
  }
};

}  // namespace hail::detail
