// Copies of shapes, kept as columns of plain words so that one grid can hold any kind.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/collision/scan.hpp"
#include "hailshot/storage/word.hpp"

namespace hail::detail {

template <class Shape>
inline constexpr std::size_t words_in = sizeof(Shape) / sizeof(word);

/// A block holds 64 shapes, field by field. `at` points to a shape's first field.
template <class Shape>
HAILSHOT_ABSORBED Shape load_shape(const word* at) {
  const auto field = [at](std::size_t n) { return std::bit_cast<number_of<Shape>>(at[n * block_shapes]); };
  if constexpr (is_moving<Shape>) {
    return {load_shape<decltype(Shape::shape)>(at), field(words_in<Shape> - 2), field(words_in<Shape> - 1)};
  } else if constexpr (is_circle<Shape>) {
    return {field(0), field(1), field(2)};
  } else if constexpr (is_box<Shape>) {
    return {field(0), field(1), field(2), field(3)};
  } else {
    return {field(0), field(1), field(2), field(3), field(4)};
  }
}

template <class Shape>
HAILSHOT_ABSORBED void store_shape(word* at, const Shape& shape) {
  const auto store = [at](std::size_t n, auto... fields) {
    ((at[n++ * block_shapes] = std::bit_cast<word>(fields)), ...);
  };
  if constexpr (is_moving<Shape>) {
    store_shape(at, shape.shape);
    store(words_in<Shape> - 2, shape.vx, shape.vy);
  } else if constexpr (is_circle<Shape>) {
    store(0, shape.x, shape.y, shape.radius);
  } else if constexpr (is_box<Shape>) {
    store(0, shape.left, shape.top, shape.right, shape.bottom);
  } else {
    store(0, shape.x0, shape.y0, shape.x1, shape.y1, shape.radius);
  }
}

/// Before `count` shapes, at least one, are stored in a block, fills the rest of their last group of lanes.
template <class Shape>
HAILSHOT_ABSORBED void pad_shapes(word* block, std::size_t count) {
  word* const group = block + (count - 1) / lane_group * lane_group;
  for (std::size_t i = 0; i < lane_group; ++i) store_shape(group + i, Shape{});
}

/// `count` shapes in blocks.
template <class Shape>
struct shape_columns {
  const word* words;
  std::uint32_t count;

  /// For a `first` that starts a block.
  [[nodiscard]] HAILSHOT_ABSORBED const word* block(std::size_t first) const {
    return words + first * words_in<Shape>;
  }
  HAILSHOT_ABSORBED Shape operator[](std::size_t i) const {
    return load_shape<Shape>(words + i + (i & ~std::size_t{block_shapes - 1}) * (words_in<Shape> - 1));
  }
};

/// Copies `count` shapes, starting with that at `first`, to `words`, and pads them with zeros.
template <class Bodies>
void copy_shapes(word* words, const Bodies& from, std::uint32_t first, std::uint32_t count) {
  using shape_type = shape_in<Bodies>;
  const auto kernel = [](auto /*path*/, word* to, const Bodies* source, std::size_t position,
                         std::size_t left) {
    for (const std::size_t end = position + left; position < end;
         position += block_shapes, to += block_shapes * words_in<shape_type>) {
      const std::size_t rows = lesser(end - position, block_shapes);
      // In a smaller pool, a loop over a whole block would draw a warning although it never runs.
      if (Bodies::pool_type::capacity() >= block_shapes && rows == block_shapes) {
        for (std::size_t i = 0; i < block_shapes; ++i) store_shape(to + i, source->shape(position + i));
      } else {
        pad_shapes<shape_type>(to, rows);
        for (std::size_t i = 0; i < rows; ++i) store_shape(to + i, source->shape(position + i));
      }
    }
  };
  if constexpr (Bodies::pool_type::is_columnar && HAILSHOT_WIDE_CALLBACKS) {
    run_wide(kernel, words, &from, std::size_t{first}, std::size_t{count});
  } else {
    kernel(0, words, &from, first, count);
  }
}

/// `test_block` for `test(shape)` over the block that starts at `first`.
template <cpu_path Path, class Shape, class Test>
HAILSHOT_ABSORBED std::uint64_t test_columns(shape_columns<Shape> shapes, std::uint32_t first,
                                             const Test& test) {
  const word* const block = shapes.block(first);
  const auto test_at = [&](std::size_t i)
                           HAILSHOT_ABSORBED_LAMBDA { return test(load_shape<Shape>(block + i)); };
  const std::uint32_t count = lesser(shapes.count - first, block_shapes);
  return test_block<Path, true>(test_at, 0, padded(count)) & (~std::uint64_t{0} >> (block_shapes - count));
}

/// The centre of a shape where it starts.
template <class Shape, class T = number_of<Shape>>
HAILSHOT_ABSORBED vec2<T> middle_of(const Shape& shape) {
  const auto still = at_start(shape);
  if constexpr (is_circle<decltype(at_start(shape))>) {
    return {still.x, still.y};
  } else {
    return narrow(centre_of(still));
  }
}

/// The bounds in floats. Rounding keeps their order, so bounds that meet still do.
template <class Shape>
HAILSHOT_ABSORBED box<float> rough_bounds(const Shape& shape) {
  const auto exact = bounds_of(shape);
  return {static_cast<float>(exact.left), static_cast<float>(exact.top), static_cast<float>(exact.right),
          static_cast<float>(exact.bottom)};
}

}  // namespace hail::detail
