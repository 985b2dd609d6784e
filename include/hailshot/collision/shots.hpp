// The two things that the grid is searched with: a block of shots, and one shape.
#pragma once

#include <cstdint>

#include "hailshot/collision/buckets.hpp"

namespace hail::detail {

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
  box<float> covered{};
  number_of<Shape> from = 0;
  number_of<Shape> until = after_the_tick<number_of<Shape>>;

  HAILSHOT_ABSORBED Shape operator[](std::size_t /*i*/) const { return shape; }
  [[nodiscard]] HAILSHOT_ABSORBED box<float> area(std::size_t /*i*/) const {
    return is_moving<Shape> ? covered : rough_bounds(shape);
  }
};

}  // namespace hail::detail
