// Columns of 32-bit words, so that the same memory can hold any kind of shape, and its bounds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/detail/bounds.hpp"
#include "hailshot/simd/detail/memory.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Reads a vector of consecutive words from a column.
template <class Isa = scalar>
struct words_at {
  std::size_t first;
  HAILSHOT_WIDE_INLINE auto operator()(const std::uint32_t* column) const {
    return detail::load<Isa>(column + first);
  }
};

/// Each number of an item has a column of its own. An item is a shape, a `bounding_box` or a
/// `bounding_circle`.
struct word_columns {
  std::uint32_t* words;
  std::size_t stride;

  [[nodiscard]] HAILSHOT_INLINE std::uint32_t* operator[](std::size_t column) const {
    return words + column * stride;
  }

  /// Gives an item, or a vector of them, from `read(column)`.
  template <class Item, class Read>
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto load(const Read& read) const {
    const auto at = [&](std::size_t n) HAILSHOT_WIDE_LAMBDA {
      if constexpr (std::is_same_v<number_of<Item>, float>) {
        return detail::bit_cast<float>(read((*this)[n]));
      } else {
        return fixed::from_raw(detail::as_signed(read((*this)[n])));
      }
    };
    using V = decltype(at(0));
    if constexpr (std::is_same_v<Item, bounding_box<float>>)
      return bounding_box<V>{{at(0), at(1)}, {at(2), at(3)}};
    if constexpr (std::is_same_v<Item, bounding_circle<float>>)
      return bounding_circle<V>{{at(0), at(1)}, at(2)};
    if constexpr (is_circle<Item>) return circle<V>{at(0), at(1), at(2)};
    if constexpr (is_box<Item>) return box<V>{at(0), at(1), at(2), at(3)};
    if constexpr (is_capsule<Item>) return capsule<V>{at(0), at(1), at(2), at(3), at(4)};
    if constexpr (is_oriented_box<Item>)
      return oriented_box<V>{at(0), at(1), at(2), at(3), detail::angle_from(read((*this)[4]))};
    if constexpr (is_moving<Item>) {
      auto start = load<decltype(Item::shape)>(read);
      return moving<decltype(start)>{start, at(sizeof(Item) / 4 - 2), at(sizeof(Item) / 4 - 1)};
    }
  }
  template <class Isa = scalar>
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto boxes_at(std::size_t i) const {
    return load<bounding_box<float>>(words_at<Isa>{i});
  }

  /// Stores an item, or a vector of them, and then any further numbers.
  template <class Item, class... More>
  HAILSHOT_WIDE_INLINE void store(std::size_t i, const Item& it, const More&... more) const {
    const auto put = [&](const auto&... numbers) HAILSHOT_WIDE_LAMBDA {
      std::size_t column = 0;
      (detail::store((*this)[column++] + i, bits_in(numbers)), ...);
    };
    if constexpr (std::is_same_v<Item, bounding_box<number_of<Item>>>)
      put(it.centre.x, it.centre.y, it.half.x, it.half.y);
    if constexpr (std::is_same_v<Item, bounding_circle<number_of<Item>>>)
      put(it.centre.x, it.centre.y, it.radius);
    if constexpr (is_circle<Item>) put(it.x, it.y, it.radius, more...);
    if constexpr (is_box<Item>) put(it.left, it.top, it.right, it.bottom, more...);
    if constexpr (is_capsule<Item>) put(it.x0, it.y0, it.x1, it.y1, it.radius, more...);
    if constexpr (is_oriented_box<Item>) put(it.x, it.y, it.half_width, it.half_height, it.heading, more...);
    if constexpr (is_moving<Item>) store(i, it.shape, it.vx, it.vy);
  }

 private:
  template <class Number>
  HAILSHOT_WIDE_INLINE static auto bits_in(const Number& number) {
    if constexpr (form_of<Number, float>) {
      return detail::bit_cast<std::uint32_t>(number);
    } else {
      return detail::as_unsigned(number.raw);
    }
  }
};

}  // namespace hail::detail
