// The loops that merge a sprite's rows into a 1-bit frame buffer.
//
// A sprite is cut into strips 24 pixels wide, and each strip is stored eight times, once for each position
// within a byte. What is left of a position is a shift by whole bytes, which is a constant in each loop and
// so costs an ARM instruction nothing. Every access to the frame is aligned.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/math/fixed.hpp"
#include "hailshot/simd/detail/bits.hpp"
#include "hailshot/simd/detail/cortex_m.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

static_assert(std::endian::native == std::endian::little,
              "hailshot: big-endian processors are not supported");

inline constexpr int strip_width = 24;
/// A sprite of at most this size reaches two bytes of eight rows, and is drawn with no loop and no call.
inline constexpr int tiny_width = 9, tiny_height = 8;

/// Up to 31 pixels, as they lie in the frame's bytes. `light` has no bit that `mask` lacks.
struct strip_row {
  std::uint32_t mask, light;
};

inline constexpr int strip_row_bytes = sizeof(strip_row);

/// The rows that are stored for each shift of each strip. Those beyond the height are clear.
constexpr int stored_rows(int height) { return greater(tiny_height, (height + 3) / 4 * 4); }

constexpr bool is_tiny(int width, int height) { return width <= tiny_width && height <= tiny_height; }

/// Ahead of its strip, a tiny sprite has the same rows in 16 bits, two to a `strip_row`.
inline constexpr int tiny_prefix = 8 * tiny_height / 2;
constexpr std::uint32_t as_halves(strip_row row) { return (~row.mask & 0xFFFFU) | row.light << 16; }

template <class Pixels>
HAILSHOT_INLINE void merge(std::uint8_t* to, std::uint32_t kept, std::uint32_t light) {
  Pixels pixels;
  std::memcpy(&pixels, to, sizeof pixels);
  pixels = static_cast<Pixels>((pixels & kept) | light);
  std::memcpy(to, &pixels, sizeof pixels);
}

/// Turns a word whose top bit is the leftmost pixel into the frame's order.
constexpr std::uint32_t in_frame_order(std::uint32_t pixels) {
  return pixels >> 24 | (pixels >> 8 & 0xFF00U) | (pixels << 8 & 0xFF0000U) | pixels << 24;
}

// The results of `load_pair` are not const below, because g++ would then keep them in memory.

/// Merges the rows of a tiny sprite that lies within one halfword. `Pair` counts them in twos.
template <int RowBytes, int Pair = 0>
HAILSHOT_INLINE void merge_halves(std::uint8_t* to, const strip_row* pairs) {
  auto [upper, lower] = detail::load_pair<Pair * strip_row_bytes>(pairs);
  detail::merge<std::uint16_t>(to + std::ptrdiff_t{2} * Pair * RowBytes, upper, upper >> 16);
  detail::merge<std::uint16_t>(to + (std::ptrdiff_t{2} * Pair + 1) * RowBytes, lower, lower >> 16);
  if constexpr (Pair + 1 < tiny_height / 2) detail::merge_halves<RowBytes, Pair + 1>(to, pairs);
}

/// Merges `Count` rows, from `rows[First]` on. They start at byte `Lane` of the word at `to`, and run on into
/// the next word if `Spills`.
template <int RowBytes, int First, int Count, int Lane, bool Spills, int Row = 0>
HAILSHOT_INLINE void merge_words(std::uint8_t* to, const strip_row* rows) {
  constexpr int line = Row * RowBytes, shift = 8 * Lane;
  auto [mask, light] = detail::load_pair<(First + Row) * strip_row_bytes>(rows);
  if constexpr (Spills) {
    auto [left, right] = detail::load_pair<line>(to);
    detail::store_pair<line>(to, {(left & ~(mask << shift)) | light << shift,
                                  (right & ~(mask >> (32 - shift))) | light >> (32 - shift)});
  } else {
    detail::merge<std::uint32_t>(to + line, ~(mask << shift), light << shift);
  }
  if constexpr (Row + 1 < Count) detail::merge_words<RowBytes, First, Count, Lane, Spills, Row + 1>(to, rows);
}

/// Draws a tiny sprite that is wholly on the screen. `x` counts pixels from the start of the frame.
template <int RowBytes>
HAILSHOT_INLINE void blit_tiny(std::uint8_t* frame, std::uint32_t x, const strip_row* picture) {
  if ((x & 8) == 0)
    return detail::merge_halves<RowBytes>(frame + x / 8, picture + std::size_t{x % 8} * (tiny_height / 2));
  std::uint8_t* const word = frame + std::size_t{x / 32} * 4;
  const strip_row* const rows = picture + std::size_t{x % 8} * tiny_height;
  if ((x & 16) == 0) return detail::merge_words<RowBytes, tiny_prefix, tiny_height, 1, false>(word, rows);
  detail::merge_words<RowBytes, tiny_prefix, tiny_height, 3, true>(word, rows);
}

template <int RowBytes, int Lane, bool Spills>
HAILSHOT_INLINE void merge_fours(std::uint8_t* to, const strip_row* rows, const strip_row* end) {
  do {
    detail::merge_words<RowBytes, 0, 4, Lane, Spills>(to, rows);
    to += std::ptrdiff_t{4} * RowBytes;
    rows += 4;
  } while (rows != end);
}

/// Rows of a strip `width` wide that is wholly on the screen. Their count is a multiple of four.
template <int RowBytes>
HAILSHOT_INLINE void blit_strip(std::uint8_t* line, std::uint32_t x, std::uint32_t width,
                                const strip_row* rows, const strip_row* end) {
  std::uint8_t* const to = line + std::size_t{x / 32} * 4;
  const std::uint32_t bit = x % 32;
  if (bit + width <= 32) {
    if (bit < 8) return merge_fours<RowBytes, 0, false>(to, rows, end);
    if (bit < 16) return merge_fours<RowBytes, 1, false>(to, rows, end);
    if (bit < 24) return merge_fours<RowBytes, 2, false>(to, rows, end);
    return merge_fours<RowBytes, 3, false>(to, rows, end);
  }
  if (bit >= 24) return merge_fours<RowBytes, 3, true>(to, rows, end);
  if (bit >= 16) return merge_fours<RowBytes, 2, true>(to, rows, end);
  return merge_fours<RowBytes, 1, true>(to, rows, end);
}

/// One or more rows of a strip that may cross the left or right edge, a word of the frame at a time.
template <int Width, int RowBytes>
HAILSHOT_INLINE void blit_clipped_strip(std::uint8_t* line, int x, int width, const strip_row* rows,
                                        const strip_row* end) {
  constexpr int last_word = (Width - 1) / 32;
  constexpr std::uint32_t last_pixels = in_frame_order(~0U << (-Width & 31));
  const int turn = x & 24, first = x >> 5, last = lesser((x + width - 1) >> 5, last_word);
  const auto rotated = [turn](std::uint32_t bits) { return detail::rotate_right(bits, -turn); };
  for (int word = greater(first, 0); word <= last; ++word) {
    const std::uint32_t from_lane = ~0U << turn;
    const std::uint32_t open =
        (word == first ? from_lane : ~from_lane) & (word == last_word ? last_pixels : ~0U);
    std::uint8_t* to = line + std::ptrdiff_t{word} * 4;
    const strip_row* row = rows;
    do {
      auto [mask, light] = detail::load_pair<0>(row);
      detail::merge<std::uint32_t>(to, ~(rotated(mask) & open), rotated(light) & open);
      to += RowBytes;
    } while (++row != end);
  }
}

}  // namespace hail::detail
