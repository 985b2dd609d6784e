// Copies entities' shapes into columns, so that a callback cannot change a query under way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/detail/columns.hpp"
#include "hailshot/collision/detail/shape_reader.hpp"
#include "hailshot/simd/detail/dispatch.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Shots are read this many at a time, so that one 64-bit word has a bit for each.
inline constexpr std::uint32_t block_shots = 64;

/// A snapshot has room for a shape of five numbers, which is a capsule or an oriented box, and its velocity.
inline constexpr std::size_t most_shape_words = 7;

/// The shapes and bounding boxes of `count` entities from position `first` on, in memory that it borrows.
template <class Bodies>
struct snapshot {
  using shape_type = typename Bodies::shape_type;
  using T = typename Bodies::T;
  /// Polygons, and entities of several shapes, are read from their rows when they are tested.
  static constexpr bool keeps_shapes = is_shape<shape_type> && sizeof(shape_type) / 4 <= most_shape_words;

  const Bodies& from;
  std::uint32_t first, count;
  word_columns shapes, boxes;
  centring how;

  HAILSHOT_INLINE shape_type operator[](std::size_t i) const {
    if constexpr (keeps_shapes) {
      return shapes.load<shape_type>(words_at<>{i});
    } else {
      return from.shape(first + i);
    }
  }

  /// In the shapes' own numbers. It needs `centring::middle`.
  [[nodiscard]] HAILSHOT_INLINE vec2<T> middle(std::size_t i) const {
    return detail::middle_of(
        shapes.load<std::conditional_t<keeps_shapes, shape_type, circle<T>>>(words_at<>{i}));
  }

  [[nodiscard]] HAILSHOT_INLINE snapshot block_at(std::uint32_t i) const {
    return {from,
            first + i,
            hail::lesser(count - i, block_shots),
            {shapes[0] + i, shapes.stride},
            {boxes[0] + i, boxes.stride},
            how};
  }

  /// Copies the entities, and pads their boxes to a whole vector.
  void take() const {
    if constexpr (keeps_shapes && has_simd && bounded_in_vectors<shape_type>) {
      std::size_t i = Bodies::is_wide ? count - count % max_lanes : 0;
      for (; i < count; ++i) shapes.store(i, from.shape(first + i));
      detail::dispatch(take_in_vectors{}, this);
    } else {
      for (std::size_t i = 0; i < count; ++i) set(i, from.shape(first + i));
    }
    for (std::size_t i = count; i < detail::round_up_to_lanes(count); ++i)
      boxes.store(i, bounding_box<float>{{}, {-1, -1}});
  }

  HAILSHOT_INLINE void set(std::size_t i, const shape_type& shape) const {
    if constexpr (keeps_shapes) {
      shapes.store(i, shape);
    } else if (how == centring::middle) {
      const vec2<T> at = detail::middle_of(shape);
      shapes.store(i, circle<T>{at.x, at.y, {}});
    }
    boxes.store(i, detail::box_of(shape, how));
  }

 private:
  /// Copies the shapes that can be read in vectors, and works out the boxes of all.
  struct take_in_vectors {
    template <class Isa>
    HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, const snapshot* original) const {
      const snapshot to = *original;
      std::size_t i = 0;
      if constexpr (Bodies::is_wide) {
        for (; i < to.count - to.count % max_lanes; i += Isa::lanes) {
          const auto some = to.from.template wide_shapes<Isa>(to.first + i);
          to.shapes.store(i, some);
          to.boxes.store(i, detail::box_of(some, to.how));
        }
      }
      for (; i < to.count; i += Isa::lanes)
        to.boxes.store(i, detail::box_of(to.shapes.template load<shape_type>(words_at<Isa>{i}), to.how));
    }
  };
};

/// A snapshot of the next block of the shots from `start` to `end`, with memory of its own.
template <class Bodies>
class shot_block : public snapshot<Bodies> {
 public:
  shot_block(const Bodies& shots, std::uint32_t start, std::uint32_t end)
      : snapshot<Bodies>{shots, start, hail::lesser(end - start, block_shots), {}, {}, centring::smallest} {
    this->boxes = {words_, block_shots};
    this->shapes = {this->boxes[4], block_shots};
    this->take();
  }

 private:
  static constexpr std::size_t shape_words =
      snapshot<Bodies>::keeps_shapes ? sizeof(typename Bodies::shape_type) / 4 : 0;
  alignas(4 * max_lanes) std::uint32_t words_[(4 + shape_words) * block_shots];
};

}  // namespace hail::detail
