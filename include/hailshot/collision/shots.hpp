// The two things that the grid is searched with: a block of shots, and one shape.
#pragma once

#include <cstdint>

#include "hailshot/collision/buckets.hpp"

namespace hail::detail {

/// Later than any contact.
template <class T>
inline constexpr T after_the_tick = 2;

/// Up to 64 shots, the first of which is at position `first` of its pool.
template <class Shape>
struct shot_block : shape_columns<Shape> {
  using shape_type = Shape;
  static constexpr bool is_block = true;
  static constexpr number_of<Shape> from = 0;
  static constexpr number_of<Shape> until = after_the_tick<number_of<Shape>>;
  std::uint32_t first;

  HAILSHOT_ABSORBED Shape operator[](std::size_t i) const { return load_shape<Shape>(this->words + i); }
  [[nodiscard]] HAILSHOT_ABSORBED auto area(std::size_t i) const { return bounds_of((*this)[i]); }
};

/// One shape. If it moves, only contacts from time `from` up to `until` count, and those all lie in
/// `covered`.
template <class Shape>
struct lone_shot {
  using shape_type = Shape;
  static constexpr bool is_block = false;
  static constexpr std::uint32_t count = 1;
  Shape shape;
  box<float> covered = rough_bounds(shape);
  number_of<Shape> from = 0;
  number_of<Shape> until = after_the_tick<number_of<Shape>>;

  HAILSHOT_ABSORBED Shape operator[](std::size_t /*i*/) const { return shape; }
  [[nodiscard]] HAILSHOT_ABSORBED box<float> area(std::size_t /*i*/) const { return covered; }
};

/// Calls `visit(lone_shot)` for the pieces of a path in turn, until it gives false. So a long ray reads only
/// the cells along it, and only until it is stopped.
template <class Shape, class Visit>
HAILSHOT_ABSORBED void walk_path(const moving<Shape>& mover, cell_plan plan, Visit&& visit) {
  using T = number_of<Shape>;
  lone_shot<moving<Shape>> piece{mover};
  const box<float> whole = piece.covered;
  const box<float> start = rough_bounds(mover.shape);
  const vec2<float> way{static_cast<float>(mover.vx), static_cast<float>(mover.vy)};
  const float cell = cell_steps / plan.steps_per_unit;
  const float piece_length = greater(3 * cell, greater(start.right - start.left, start.bottom - start.top));
  const float needed = greater(absolute(way.x), absolute(way.y)) / piece_length;
  // Within these limits the rounding of times and places is far less than the slack.
  const float slack = cell / 8;
  const float farthest = greater(greater(-whole.left, whole.right), greater(-whole.top, whole.bottom));
  const bool splits = all(needed > 1, needed < static_cast<float>(lesser(plan.bucket_mask / 32, 1024)),
                          farthest < cell * 0x1p15F);
  const int pieces = splits ? static_cast<int>(needed) + 1 : 1;
  for (int done = 1; done <= pieces; ++done, piece.from = piece.until) {
    const T until = T(done) / T(pieces);
    piece.until = done == pieces ? after_the_tick<T> : until;
    if (splits) {
      const vec2<float> a = way * static_cast<float>(piece.from);
      const vec2<float> b = way * static_cast<float>(until);
      piece.covered = {start.left + lesser(a.x, b.x) - slack, start.top + lesser(a.y, b.y) - slack,
                       start.right + greater(a.x, b.x) + slack, start.bottom + greater(a.y, b.y) + slack};
    }
    if (!visit(piece)) return;
  }
}

}  // namespace hail::detail
