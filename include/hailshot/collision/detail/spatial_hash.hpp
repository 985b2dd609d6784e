// A spatial hash: an endless grid of cells, wrapped onto a table of buckets and filled by a counting sort.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/math/fixed.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// `columns` x `rows` cells, of which the top left one is at (`column`, `row`).
struct cell_range {
  std::uint32_t column, row, columns, rows;
};

/// The table is a torus, so no coordinate is outside it and stragglers cannot make it larger. Cells that are
/// neighbours in a row have neighbouring buckets, so their entries form one run that vectors can read.
class spatial_hash {
 public:
  static constexpr std::uint32_t least_buckets = 16;
  /// The length of `starts` for a table of `buckets`. Two more buckets follow those of the cells, for items
  /// that are to be kept apart.
  static constexpr std::size_t starts_for(std::size_t buckets) { return buckets + 2; }

  spatial_hash() = default;

  /// Gives each of `columns` x `rows` cells its own bucket if `most_buckets`, a power of two, allows that.
  spatial_hash(std::uint32_t* starts, std::int32_t columns, std::int32_t rows, std::uint32_t most_buckets)
      : starts_(starts), columns_(side_for(columns)), rows_(side_for(rows)) {
    // Rows are given up first, because long ones fill vectors best.
    while (std::uint64_t{columns_} * rows_ > most_buckets)
      (rows_ > 4 && 2 * rows_ > columns_ ? rows_ : columns_) /= 2;
    column_bits_ = std::countr_zero(columns_);
  }

  [[nodiscard]] HAILSHOT_INLINE std::uint32_t columns() const { return columns_; }
  [[nodiscard]] HAILSHOT_INLINE std::uint32_t rows() const { return rows_; }
  [[nodiscard]] HAILSHOT_INLINE std::uint32_t buckets() const { return columns_ * rows_; }
  /// The entries of a bucket run from its start up to the next one's.
  [[nodiscard]] HAILSHOT_INLINE const std::uint32_t* starts() const { return starts_; }

  /// For plain or wide integers.
  template <class Integer>
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto bucket_of(const Integer& column, const Integer& row) const {
    return (row & static_cast<std::int32_t>(rows_ - 1)) << column_bits_ |
           (column & static_cast<std::int32_t>(columns_ - 1));
  }

  /// A stable counting sort. It calls `place(i, entry)` with each item's entry: its place in the sorted
  /// order.
  template <class Bucket, class Place>
  HAILSHOT_INLINE void sort(const Bucket* buckets_of, std::size_t count, const Place& place) const {
    std::uint32_t* const starts = starts_;
    const std::size_t all_buckets = starts_for(buckets());
    std::memset(starts, 0, all_buckets * sizeof *starts);
    HAILSHOT_UNROLL_8
    for (std::size_t i = 0; i < count; ++i) ++starts[buckets_of[i]];
    std::uint32_t total = 0;
    HAILSHOT_UNROLL_8
    for (std::size_t bucket = 0; bucket < all_buckets; ++bucket) starts[bucket] = total += starts[bucket];
    for (std::size_t i = count; i-- > 0;) place(i, --starts[buckets_of[i]]);
  }
  /// The same, replacing each item's bucket with its entry.
  void sort(std::int32_t* items, std::size_t count) const {
    sort(items, count,
         [items](std::size_t i, std::uint32_t entry) { items[i] = static_cast<std::int32_t>(entry); });
  }

  /// Calls `f(begin, end)` for runs of entries that hold everything in `cells` once.
  template <class F>
  HAILSHOT_WIDE_INLINE void each_run(cell_range cells, const F& f) const {
    // The first test costs nothing for a constant, and saves the second.
    const auto within = [](std::uint32_t wanted, std::uint32_t side) HAILSHOT_WIDE_LAMBDA {
      return wanted <= 4 ? wanted : hail::lesser(wanted, side);
    };
    const std::uint32_t row_count = within(cells.rows, rows_), last = buckets() - 1;
    std::uint32_t from = cells.column & (columns_ - 1);
    // A range that crosses the table's right edge takes a second turn.
    for (std::uint32_t to = from + within(cells.columns, columns_);; from = 0, to -= columns_) {
      const std::uint32_t *const begins = starts_ + from, *const ends = starts_ + hail::lesser(to, columns_);
      for (std::uint32_t line = cells.row << column_bits_, left = row_count; left != 0;
           --left, line += columns_)
        f(begins[line & last], ends[line & last]);
      if (to <= columns_) [[likely]]
        return;
    }
  }

 private:
  /// With at least four cells a side, the three around any cell have different buckets.
  static std::uint32_t side_for(std::int32_t cells) {
    return std::bit_ceil(static_cast<std::uint32_t>(hail::greater(cells, 4)));
  }

  std::uint32_t* starts_ = nullptr;
  std::uint32_t columns_ = 0, rows_ = 0;
  int column_bits_ = 0;
};

}  // namespace hail::detail
