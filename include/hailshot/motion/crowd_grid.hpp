// The work behind `crowd`, on integer coordinates, for every pool and number type.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/math/roots.hpp"
#include "hailshot/motion/crowd_tags.hpp"

namespace hail::detail {

/// A circle. Coordinates wrap, and only their differences matter.
struct disc {
  std::uint32_t x, y;
  std::uint32_t radius_bits;  // Of one type with the others, so that a vector loop can read all three.

  /// Negated for a giant, which leaves it out of the ordinary pass.
  [[nodiscard]] HAILSHOT_ABSORBED float radius() const { return std::bit_cast<float>(radius_bits); }
};

struct shove {
  std::uint32_t x, y;
};

/// Sorts discs into a grid that wraps, so that stragglers and far-apart camps cannot coarsen it.
struct crowd_grid {
  static constexpr int cell_bits = 13;
  /// Discs up to this radius reach only into neighbouring cells. Larger ones are giants.
  static constexpr float ordinary_radius = 1 << (cell_bits - 1);
  static constexpr std::uint32_t lanes = crowd_lanes<cpu_path::avx512>;

  static constexpr std::uint32_t cells_for(std::size_t discs) {
    return std::bit_ceil(static_cast<std::uint32_t>(greater(discs, 16)));
  }

  const std::int32_t *x, *y, *radius;  // By entity. A radius of 0 leaves one out.
  std::uint32_t count;
  std::uint32_t* rank;    // By entity: first its cell, and then its place in `discs`.
  std::uint32_t* starts;  // By cell.
  disc* discs;
  shove* shoves;        // For each disc, twice the sum of its overlaps.
  std::uint16_t* tags;  // For each disc, roughly where it is.
  std::uint32_t columns = 0, rows = 0;

  /// `Guarded` keeps every compiler flag from changing the result, as fixed point promises.
  template <bool Guarded>
  void solve(bool has_giants) {
    run_wide([](auto /*path*/, crowd_grid grid, crowd_grid* out) { *out = grid.placed(); }, *this, this);
    sort();
    // A few discs are quicker to sift as one cell.
    std::uint32_t one_cell[]{0, starts[std::size_t{rows} * columns]};
    crowd_grid walked = *this;
    if (HAILSHOT_HAS_VECTORS && count <= 128) walked.starts = one_cell, walked.columns = walked.rows = 1;
    run_wide([](auto path, crowd_grid grid) { grid.shove_ordinary<path(), Guarded>(); }, walked);
    if (has_giants) shove_giants<Guarded>();
  }

 private:
  /// Sizes the grid and finds each entity's cell.
  HAILSHOT_ABSORBED crowd_grid placed() {
    std::int32_t left = INT32_MAX, right = INT32_MIN, top = INT32_MAX, bottom = INT32_MIN;
    for (std::size_t i = 0; i < count; ++i) {
      left = lesser(left, x[i]);
      right = greater(right, x[i]);
      top = lesser(top, y[i]);
      bottom = greater(bottom, y[i]);
    }
    const auto cells_across = [](std::int32_t low, std::int32_t high) {
      return std::bit_ceil(
          static_cast<std::uint32_t>(greater((high >> cell_bits) - (low >> cell_bits) + 1, 4)));
    };
    columns = cells_across(left, right);
    rows = cells_across(top, bottom);
    // Long rows fill the lanes best.
    while (std::uint64_t{columns} * rows > cells_for(count))
      (rows > 4 && 2 * rows > columns ? rows : columns) /= 2;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t cell =
          row_of(static_cast<std::uint32_t>(y[i])) * columns + column_of(static_cast<std::uint32_t>(x[i]));
      rank[i] = radius[i] != 0 ? cell : rows * columns;
    }
    return *this;
  }

  HAILSHOT_ABSORBED std::uint32_t column_of(std::uint32_t at) const {
    return at >> cell_bits & (columns - 1);
  }
  HAILSHOT_ABSORBED std::uint32_t row_of(std::uint32_t at) const { return at >> cell_bits & (rows - 1); }

  /// Calls `f(i, rank[i])` from the last entity down. It reads some ahead, as a processor may hold a load
  /// until it knows where every earlier store goes.
  template <class F>
  HAILSHOT_INLINE void each_rank(const F& f) const {
    constexpr std::uint32_t ahead = HAILSHOT_HAS_VECTORS ? 4 : 1;
    std::uint32_t i = count;
    for (; i % ahead != 0; --i) f(i - 1, rank[i - 1]);
    for (; i != 0; i -= ahead) {
      std::uint32_t ranks[ahead];
      HAILSHOT_UNROLL_8
      for (std::size_t k = 0; k < ahead; ++k) ranks[k] = rank[i - 1 - k];
      HAILSHOT_UNROLL_8
      for (std::uint32_t k = 0; k < ahead; ++k) f(i - 1 - k, ranks[k]);
    }
  }

  void sort() const {
    const crowd_grid grid = *this;  // A local copy, which the stores below cannot alias.
    const std::uint32_t cells = rows * columns;
    std::memset(grid.starts, 0, (cells + 1) * sizeof *starts);
    grid.each_rank([&](std::uint32_t /*i*/, std::uint32_t cell)
                       HAILSHOT_INLINE_LAMBDA { ++grid.starts[cell]; });
    std::uint32_t sum = 0;
    HAILSHOT_UNROLL_8
    for (std::size_t cell = 0; cell <= cells; ++cell) grid.starts[cell] = sum += grid.starts[cell];
    grid.each_rank([&](std::uint32_t i, std::uint32_t cell)
                       HAILSHOT_INLINE_LAMBDA { grid.rank[i] = --grid.starts[cell]; });
    grid.each_rank([&](std::uint32_t i, std::uint32_t place) HAILSHOT_INLINE_LAMBDA {
      const auto size = static_cast<float>(grid.radius[i]);
      // The lowest bits come from the place, so stacked discs have a direction to part in. Radii give up as
      // much, so that discs which only touch stay put.
      grid.discs[place] = {(static_cast<std::uint32_t>(grid.x[i]) & ~7U) | (place & 7U),
                           (static_cast<std::uint32_t>(grid.y[i]) & ~7U) | ((place * 3 + (place >> 3)) & 7U),
                           std::bit_cast<std::uint32_t>(size > ordinary_radius ? -size : size - 6)};
    });
    std::memset(discs + count, 0, lanes * sizeof *discs);
  }

  /// Twice how far a disc at `dx`, `dy` from another must go to be `reach` from it.
  template <bool Guarded>
  HAILSHOT_ABSORBED static shove overlap(std::uint32_t dx, std::uint32_t dy, float reach) {
    const auto fence = [](float v) { return detail::fence<Guarded>(v); };
    const auto across = static_cast<float>(static_cast<std::int32_t>(dx));
    const auto down = static_cast<float>(static_cast<std::int32_t>(dy));
    const float square = fence(across * across) + fence(down * down);
    // One Newton step gives twice the inverse distance, never too high and at most 0.2% too low.
    const auto guess = std::bit_cast<float>(0x5F375A86U - (std::bit_cast<std::uint32_t>(square) >> 1));
    const float twice_inverse = fence(guess * fence(3 - fence(fence(square * guess) * guess)));
    // As an integer a negative float is negative too, and the greater of two integers is one instruction.
    const auto twice_excess =
        std::bit_cast<float>(greater(std::bit_cast<std::int32_t>(fence(twice_inverse * reach) - 2), 0));
    return {static_cast<std::uint32_t>(static_cast<std::int32_t>(across * twice_excess)),
            static_cast<std::uint32_t>(static_cast<std::int32_t>(down * twice_excess))};
  }

  struct cell_block {
    std::uint32_t column, row, wide, high;
  };

  /// Calls `f(begin, end)` for runs that hold each disc in `cells` once.
  template <class F>
  HAILSHOT_ABSORBED void each_run(cell_block cells, const F& f) const {
    const std::uint32_t from = cells.column & (columns - 1);
    const std::uint32_t to = from + lesser(cells.wide, columns);
    const std::uint32_t parts = to > columns ? 2 : 1;
    for (std::uint32_t down = 0; down < lesser(cells.high, rows); ++down) {
      const std::uint32_t* line = starts + std::size_t{(cells.row + down) & (rows - 1)} * columns;
      for (std::uint32_t part = 0; part < parts; ++part)
        f(line[part == 0 ? from : 0], line[part == 0 ? lesser(to, columns) : to - columns]);
    }
  }

  template <class F>
  HAILSHOT_ABSORBED void each_in(cell_block cells, const F& f) const {
    each_run(cells, [&f](std::size_t begin, std::size_t end) HAILSHOT_ABSORBED_LAMBDA {
      for (; begin < end; ++begin) f(begin);
    });
  }

  /// Each lane is one disc of a run along a row, and all of them meet each disc around that run. Lanes past
  /// the row's end get rubbish, which the next row overwrites.
  template <cpu_path Path, bool Guarded>
  HAILSHOT_ABSORBED void shove_ordinary() const {
    constexpr std::size_t width = crowd_lanes<Path>;
    if constexpr (HAILSHOT_HAS_VECTORS) tag_discs(tags, discs, count, cell_bits);
    for (std::uint32_t row = 0; row < rows; ++row) {
      const std::uint32_t end = starts[std::size_t{row + 1} * columns];
      for (std::size_t first = starts[std::size_t{row} * columns]; first < end; first += width) {
        const std::size_t own = lesser(end - first, width);
        const std::uint32_t column = column_of(discs[first].x);
        const cell_block around{column - 1, row - 1, column_of(discs[first + own - 1].x) - column + 3, 3};
        // With over a disc to a cell, nearly all of those around are close.
        if (HAILSHOT_HAS_VECTORS && (around.wide >= own || columns == 1)) {
          close_discs<Path> close;
          each_run(around, [&](std::size_t begin, std::size_t stop)
                               HAILSHOT_ABSORBED_LAMBDA { close.sift(tags, first, begin, stop); });
          if (!close.overflowed()) {
            shove_lanes<width, Guarded>(first,
                                        [&](const auto& meet) HAILSHOT_ABSORBED_LAMBDA { close.each(meet); });
            continue;
          }
        }
        shove_lanes<width, Guarded>(
            first, [&](const auto& meet) HAILSHOT_ABSORBED_LAMBDA { each_in(around, meet); });
      }
    }
  }

  /// Finds the shoves of `Width` discs from `first`. `each_other(meet)` says which discs they meet.
  template <std::size_t Width, bool Guarded, class EachOther>
  HAILSHOT_ABSORBED void shove_lanes(std::size_t first, const EachOther& each_other) const {
    std::uint32_t own_x[Width], own_y[Width], sum_x[Width]{}, sum_y[Width]{};
    float own_radius[Width];
    for (std::size_t lane = 0; lane < Width; ++lane) {
      own_x[lane] = discs[first + lane].x;
      own_y[lane] = discs[first + lane].y;
      own_radius[lane] = discs[first + lane].radius();
    }
    each_other([&](std::size_t index) HAILSHOT_ABSORBED_LAMBDA {
      const disc other = discs[index];
      for (std::size_t lane = 0; lane < Width; ++lane) {
        const shove part =
            overlap<Guarded>(own_x[lane] - other.x, own_y[lane] - other.y, own_radius[lane] + other.radius());
        sum_x[lane] += part.x;
        sum_y[lane] += part.y;
      }
    });
    for (std::size_t lane = 0; lane < Width; ++lane) shoves[first + lane] = {sum_x[lane], sum_y[lane]};
  }

  /// A pair with a giant in it is handled by the larger of the two.
  template <bool Guarded>
  void shove_giants() const {
    for (std::size_t giant = 0; giant < starts[std::size_t{rows} * columns]; ++giant) {
      const disc big = discs[giant];
      if (big.radius() >= -ordinary_radius) continue;
      const std::uint32_t cells = (static_cast<std::uint32_t>(-big.radius()) >> (cell_bits - 1)) + 1;
      each_in({column_of(big.x) - cells, row_of(big.y) - cells, 2 * cells + 1, 2 * cells + 1},
              [&](std::size_t index) {
                const disc other = discs[index];
                if (other.radius() < big.radius() || (other.radius() == big.radius() && index <= giant))
                  return;
                const shove part =
                    overlap<Guarded>(big.x - other.x, big.y - other.y, abs(other.radius()) - big.radius());
                shoves[giant] = {shoves[giant].x + part.x, shoves[giant].y + part.y};
                shoves[index] = {shoves[index].x - part.x, shoves[index].y - part.y};
              });
    }
  }
};

}  // namespace hail::detail
