// The counting-sort grid that a game would write for itself, knowing its field and its largest radii.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "scenes.hpp"

namespace bench {

struct disc {
  float x, y, radius;
  std::uint32_t index;
};

struct area {
  int left, top, right, bottom;
};

/// With `Wraps`, cells beyond the field wrap round; otherwise they are clamped to its edge.
template <bool Wraps = false>
class hand_grid {
 public:
  hand_grid(const recipe& field, float cell_size)
      : cell(cell_size),
        largest_shot(field.largest_shot),
        largest_target(field.largest_target),
        columns(count_for(field.width)),
        rows(count_for(field.height)),
        starts_(static_cast<std::size_t>(columns * rows + 2)) {}

  const float cell, largest_shot, largest_target;
  const int columns, rows;

  [[nodiscard]] int column_at(float x) const { return line_at(x, columns); }
  [[nodiscard]] int row_at(float y) const { return line_at(y, rows); }
  [[nodiscard]] area around(float x, float y, float reach) const {
    return {column_at(x - reach), row_at(y - reach), column_at(x + reach), row_at(y + reach)};
  }

  /// Lists each body in the cell of its centre.
  void sort_by_centre(const auto& bodies) {
    homes_.resize(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i)
      homes_[i] = index_of(column_at(bodies[i].x), row_at(bodies[i].y));
    sort(bodies, [&](std::size_t i, auto list) { list(homes_[i]); });
  }

  /// Lists each body in every cell within `margin` of it.
  void sort_by_reach(const auto& bodies, float margin) {
    sort(bodies, [&](std::size_t i, auto list) {
      const area cells = around(bodies[i].x, bodies[i].y, bodies[i].radius + margin);
      for (int row = cells.top; row <= cells.bottom; ++row) {
        for (int column = cells.left; column <= cells.right; ++column) list(index_of(column, row));
      }
    });
  }

  /// Neighbouring cells of a row are neighbours in memory.
  [[nodiscard]] std::span<const disc> run(int left, int right, int row) const {
    return {&discs_[starts_[index_of(left, row)]], &discs_[starts_[index_of(right, row) + 1]]};
  }

 private:
  template <class Cells>
  void sort(const auto& bodies, Cells cells_of) {
    std::fill(starts_.begin(), starts_.end(), 0);
    for (std::size_t i = 0; i < bodies.size(); ++i) cells_of(i, [&](std::size_t at) { ++starts_[at + 2]; });
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts_) start = total += start;
    if (discs_.size() <= total) discs_.resize(total + 1);
    for (std::uint32_t i = 0; i < bodies.size(); ++i) {
      const disc copy{bodies[i].x, bodies[i].y, bodies[i].radius, i};
      cells_of(i, [&](std::size_t at) { discs_[starts_[at + 1]++] = copy; });
    }
  }

  [[nodiscard]] int count_for(float length) const {
    const auto count = static_cast<unsigned>(length / cell) + 1;
    return static_cast<int>(Wraps ? std::bit_ceil(count) : count);
  }
  [[nodiscard]] int line_at(float place, int count) const {
    const int line = static_cast<int>(place * per_unit_);
    return Wraps ? line : std::clamp(line, 0, count - 1);
  }
  [[nodiscard]] std::uint32_t index_of(int column, int row) const {
    return static_cast<std::uint32_t>(Wraps ? (column & (columns - 1)) + (row & (rows - 1)) * columns
                                            : column + row * columns);
  }

  float per_unit_ = 1 / cell;
  std::vector<std::uint32_t> starts_, homes_;
  std::vector<disc> discs_;
};

}  // namespace bench
