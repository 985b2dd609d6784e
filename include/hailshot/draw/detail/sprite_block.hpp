// The block of sprites that the stages of a draw work on, and what the stages have in common.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/draw/camera.hpp"
#include "hailshot/draw/sprites.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Sprites go through the stages this many at a time, so that each has one bit of a 64-bit mask.
inline constexpr std::size_t sprites_per_block = 64;

/// Names the columns of a block.
struct col {
  // clang-format off
  enum : std::size_t {
    x, y, scale_x, scale_y, facing_x, facing_y, age, tint, kind,       // The members of a look.
    group,                                                             // Its layer and texture.
    x0, y0, x1, y1, x2, y2, x3, y3, u_left, u_right, v_top, v_bottom,  // A quad, clockwise from the top left.
    red, green, blue, alpha,                                           // The tint as floats, if they are needed.
    count, origin = x0, area = origin + 6  // An instance has its first ten members in a quad's place.
  };
  // clang-format on
};

/// Holds a column for each 32-bit number of a sprite.
struct alignas(64) sprite_block {
  static constexpr std::size_t stride = sprites_per_block + max_lanes;  // A vector may start at any place.
  std::uint32_t words[col::count * stride];
  void* places[sprites_per_block];  // Where each sprite's record goes.
  /// Where the next records are likely to go. It is a number, as prefetches may pass the end of the buffer.
  std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(this);
  std::uint64_t shown;                          // A bit for each sprite that is to be drawn.
  std::size_t shown_count = sprites_per_block;  // Counted in the kernels, which have an instruction for it.
  bool one_group;                               // Whether all of those are in the same group.

  /// With only one group in the table, nothing else writes that column.
  sprite_block() { std::memset(column(col::group), 0, stride * 4); }

  HAILSHOT_WIDE_INLINE std::uint32_t* column(std::size_t which) { return words + which * stride; }
  [[nodiscard]] HAILSHOT_WIDE_INLINE const std::uint32_t* column(std::size_t which) const {
    return words + which * stride;
  }

  template <class T, class Isa = scalar>
  [[nodiscard]] HAILSHOT_WIDE_INLINE wide_of<T, Isa> load(std::size_t from, std::size_t i) const {
    return detail::bit_cast<T>(detail::load<Isa>(column(from) + i));
  }

  /// The floats of two neighbouring columns.
  template <class Isa>
  [[nodiscard]] HAILSHOT_WIDE_INLINE vec2<wide_of<float, Isa>> load_pair(std::size_t first,
                                                                         std::size_t i) const {
    return {load<float, Isa>(first, i), load<float, Isa>(first + 1, i)};
  }

  /// Stores wide or plain numbers at place `i` of consecutive columns.
  template <class... Numbers>
  HAILSHOT_WIDE_INLINE void store(std::size_t first_column, std::size_t i, const Numbers&... numbers) {
    std::uint32_t* to = column(first_column) + i;
    ((detail::store(to, detail::bit_cast<std::uint32_t>(numbers)), to += stride), ...);
  }

  /// The group of the first shown sprite, if there is one.
  [[nodiscard]] HAILSHOT_WIDE_INLINE std::uint32_t first_group() const {
    return column(col::group)[std::countr_zero(shown) % 64];
  }

  HAILSHOT_WIDE_INLINE void show(std::uint64_t bits) {
    shown = bits;
    shown_count = static_cast<std::size_t>(std::popcount(bits));
  }
};

/// Calls `f(i)` for each set bit. Usually they are the lowest ones, for which a counted loop is quicker.
template <class F>
HAILSHOT_INLINE void for_each_sprite(std::uint64_t bits, const F& f) {
  if ((bits & (bits + 1)) != 0) return detail::for_each_bit(bits, f);
  const auto count = static_cast<std::size_t>(std::bit_width(bits));
  HAILSHOT_UNROLL_8
  for (std::size_t i = 0; i < count; ++i) f(i);
}

/// What one pass over the sources draws. A kernel takes a copy, which stays in registers although a store of
/// a word may alias anything.
struct draw_pass {
  sprite_view sprites;
  camera view;
  std::uint32_t first_group, end_group;
  bool only_counts;  // Then a block only has to say which sprites may show, and in which groups.
};

template <class F>
HAILSHOT_WIDE_INLINE vec2<F> on_screen(const camera& view, const vec2<F>& point) {
  return {(point.x - view.corner.x) * view.zoom, (point.y - view.corner.y) * view.zoom};
}

/// Whether the box around a parallelogram with sides `a` and `b` overlaps the screen. It refuses NaN and
/// sizes from 2^28 pixels up, so a vertex function may convert any corner to an int.
template <class F>
HAILSHOT_WIDE_INLINE auto meets_screen(const camera& view, const vec2<F>& twice_centre, const vec2<F>& a,
                                       const vec2<F>& b) {
  // Sizes compare by their bits, in which NaN is the largest even under -ffast-math.
  const auto smaller = [](const F& size, const F& limit) HAILSHOT_WIDE_LAMBDA {
    return (detail::bit_cast<std::int32_t>(size) & INT32_MAX) < detail::bit_cast<std::int32_t>(limit);
  };
  const F reach_x = view.width + hail::abs(a.x) + hail::abs(b.x),
          reach_y = view.height + hail::abs(a.y) + hail::abs(b.y);
  return smaller(twice_centre.x - view.width, reach_x) && smaller(twice_centre.y - view.height, reach_y) &&
         smaller(reach_x + reach_y, 0x1p28F);
}

/// The left edge of a frame in a strip that runs from `first` to `last`.
template <class F>
HAILSHOT_WIDE_INLINE F frame_start(const F& first, const F& frame, const F& step, const F& last) {
  return detail::minimum(detail::maximum(detail::minimum(first, last), first + frame * step),
                         detail::maximum(first, last));
}

}  // namespace hail::detail
