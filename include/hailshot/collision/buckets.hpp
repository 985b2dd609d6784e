// The grid's index: square cells with no bounds, wrapped onto a table of buckets.
#pragma once

#include <bit>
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
  /// In a crowd, cells are cut into narrower columns, so that a query reads less of each row.
  int column_shift = cell_shift;
  /// Zero if there is no index, and every query tests every target.
  std::uint32_t bucket_mask = 0;
  /// Near the golden section of the table, which spreads rows, columns and rectangles of cells evenly over
  /// it.
  std::uint32_t row_step = 0;

  /// Any rounding will do that keeps the order.
  template <class T>
  [[nodiscard]] HAILSHOT_ABSORBED std::int32_t steps(T place) const {
    // Limiting the magnitude as an integer takes fewer instructions than comparing floats, and covers NaN.
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(place) * steps_per_unit);
    const std::uint32_t size = lesser(bits & INT32_MAX, std::bit_cast<std::uint32_t>(0x1p29F));
    return static_cast<std::int32_t>(std::bit_cast<float>(size | (bits & ~std::uint32_t{INT32_MAX})));
  }
  template <class T>
  [[nodiscard]] HAILSHOT_ABSORBED patch patch_of(box<T> bounds) const {
    return {steps(bounds.left), steps(bounds.top), steps(bounds.right), steps(bounds.bottom)};
  }
  [[nodiscard]] HAILSHOT_ABSORBED cell_range cells_of_target(patch p, std::int32_t x, std::int32_t y) const {
    return {lesser(x, p.left + reach) >> column_shift, lesser(y, p.top + reach) >> cell_shift,
            greater(x, p.right - reach) >> column_shift, greater(y, p.bottom - reach) >> cell_shift};
  }
  /// Whether the cells of a target are just that of its centre.
  [[nodiscard]] HAILSHOT_ABSORBED bool stays_in(patch p, std::int32_t column, std::int32_t row) const {
    return all((p.left + reach) >> column_shift >= column, (p.right - reach) >> column_shift <= column,
               (p.top + reach) >> cell_shift >= row, (p.bottom - reach) >> cell_shift <= row);
  }
  /// Never fewer than two each way, so a large target need be listed in every other cell only.
  [[nodiscard]] HAILSHOT_ABSORBED cell_range cells_of_query(patch p) const {
    const std::int32_t left = (p.left - reach) >> column_shift;
    const std::int32_t top = (p.top - reach) >> cell_shift;
    return {left, top, greater(left + 1, (p.right + reach) >> column_shift),
            greater(top + 1, (p.bottom + reach) >> cell_shift)};
  }
  /// How many columns a range may have before it shares buckets with its own row `apart` rows down.
  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t clearance(std::uint32_t apart) const {
    return lesser((apart * row_step) & bucket_mask, (0 - apart * row_step) & bucket_mask);
  }
  /// False promises that no two of the cells have the same bucket.
  [[nodiscard]] HAILSHOT_ABSORBED bool may_share_buckets(cell_range cells) const {
    return any(cells.rows() > 4, cells.columns() > lesser(lesser(clearance(1), clearance(2)), clearance(3)));
  }
  /// A squared distance under which two points are surely less than `apart` steps apart.
  [[nodiscard]] HAILSHOT_ABSORBED float sure_gap(std::int32_t apart) const {
    const float sure = static_cast<float>(apart - 2) / steps_per_unit;
    return sure * sure;
  }
  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t bucket_of(std::int32_t column, std::int32_t row) const {
    return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(row) * row_step) & bucket_mask;
  }
};

/// Where `nearest` looks first: `steps` to each side, which takes `columns`. That finds every target with a
/// squared distance under `sure_gap`.
struct first_glance {
  std::int32_t steps = 0;
  std::uint32_t columns = 0;
  float sure_gap = 0x1p120F;
};

/// So few targets are not sorted into cells for queries, but all listed in one bucket.
inline constexpr std::uint32_t most_unsorted = 48;

/// Bucket b holds the listings from `starts[b]` up to `starts[b + 1]`.
struct bucket_table {
  cell_plan plan;
  std::uint32_t* starts;
  std::uint64_t* tags;
  /// Each listing's centre, the radius of a circle that holds it, and its position again, as columns.
  word* xs;
  word* ys;
  word* radii;
  word* positions;
  first_glance glance{};
  std::uint32_t position_bits = 0;  // The bits that any position can have.
  /// For a shot with more candidates than this, testing every target takes less time than sorting them.
  std::uint32_t most_candidates = 0;
  bool has_centres = false;  // Those columns are filled, and not empty.
  bool has_radii = false;    // And none of their numbers is so large that its square could overflow.
  bool repeats = false;      // Some target is listed more than once.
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

/// Where each shot of a block must look. A regular one reads two rows, neither of which wraps
/// round the table or overlaps the other.
struct aims {
  static constexpr std::uint32_t irregular = ~std::uint32_t{0};
  std::uint32_t uppers[block_shapes], lowers[block_shapes], columns[block_shapes], labels[block_shapes];
  tags::halves probes[block_shapes];
  std::uint32_t longest;  // One whose two rows hold more listings than this is not regular either.
};

struct long_runs {
  const std::uint64_t* listed;
  tags::run upper, lower;
  tags::question asked;

  template <class Path>
  HAILSHOT_ABSORBED std::uint32_t operator()(Path /*path*/, std::uint32_t* out, std::uint32_t room) const {
    return tags::sift<Path::value>(listed, upper, lower, asked, out, 0, room);
  }
};

/// `gather` for the shots that have a bit in `waiting`, lowest first. It clears their bits, and stops before
/// one that is irregular or does not fit. It takes `Steps` steps along each row without looking, to spare a
/// mispredicted branch. The loop must not spill: a load from the stack would wait for the address of the last
/// candidate.
template <std::uint32_t Steps>
struct gather_regular {
  template <class Path>
  HAILSHOT_ABSORBED std::uint32_t operator()(Path /*path*/, const bucket_table* table, const aims* aimed,
                                             std::uint64_t* waiting, candidate_list list) const {
    constexpr std::uint32_t width = tags::sift_width<Path::value>;
    const std::uint32_t* const starts = table->starts;
    const std::uint64_t* const listed = table->tags;
    std::uint32_t* out = list.items + list.size;
    const std::uint32_t* const limit = list.items + list.room;
    std::uint64_t left = *waiting;
    for (; left != 0; left &= left - 1) {
      const auto shot = static_cast<std::size_t>(std::countr_zero(left));
      if (aimed->uppers[shot] == aims::irregular) [[unlikely]]
        break;
      const auto run_from = [&](std::size_t bucket) HAILSHOT_ABSORBED_LAMBDA {
        return tags::run{starts[bucket], starts[bucket + aimed->columns[shot]]};
      };
      tags::run upper = run_from(aimed->uppers[shot]), lower = run_from(aimed->lowers[shot]);
      const tags::question asked{aimed->probes[shot].joined(), tags::all_signs, aimed->labels[shot]};
      std::uint32_t* end = out;
      if (upper.size() <= Steps * width && lower.size() <= Steps * width) [[likely]] {
        if constexpr (Steps == 2)
          end += tags::sift_short<Path::value>(listed, upper.take(width), lower.take(width), asked, end);
        end += tags::sift_short<Path::value>(listed, upper, lower, asked, end);
      } else {
        if (upper.size() + lower.size() > aimed->longest) break;
        end += run_apart<Path::value>(long_runs{listed, upper, lower, asked}, out,
                                      static_cast<std::uint32_t>(limit - out));
      }
      if (end > limit) [[unlikely]]
        break;
      out = end;
    }
    *waiting = left;
    return static_cast<std::uint32_t>(out - list.items);
  }
};

}  // namespace hail::detail
