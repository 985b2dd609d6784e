// Draws pools straight into a 1-bit frame buffer, and keeps track of the rows that changed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/draw/drawn.hpp"
#include "hailshot/draw/mono/detail/dirty_rows.hpp"
#include "hailshot/draw/mono/detail/kernels.hpp"
#include "hailshot/draw/mono/look.hpp"
#include "hailshot/draw/mono/sprites.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// A frame buffer whose leftmost pixel in a byte is the top bit, with 1 for white.
/// Keep one from frame to frame: it remembers the rows that were drawn on.
template <int Width, int Height, int RowBytes = (Width + 31) / 32 * 4>
class mono_screen {
  static_assert(Width >= 16 && Width <= 4096 && Height >= 8 && Height <= 4096,
                "hailshot: a mono_screen is from 16 x 8 to 4096 x 4096");
  static_assert(RowBytes % 4 == 0 && RowBytes * 8 >= Width,
                "hailshot: a mono_screen's rows are a multiple of 4 bytes that holds its width");

 public:
  static constexpr int width = Width, height = Height, row_bytes = RowBytes;

  /// Starts a frame in `pixels`, and leaves them as they are.
  void begin(std::uint8_t* pixels) {
    const bool usable = pixels != nullptr && reinterpret_cast<std::uintptr_t>(pixels) % 4 == 0;
    pixels_ = HAILSHOT_CHECK(usable, "a frame buffer must start at a multiple of 4 bytes") ? pixels : nullptr;
    tracker_.start_frame();
  }

  /// Also erases the last frame, by filling the rows that it drew on: all of them at first.
  void begin(std::uint8_t* pixels, ink background) {
    if (!HAILSHOT_CHECK(background != ink::clear, "a background is dark or light")) return begin(pixels);
    erase(pixels, [&](std::size_t start, std::size_t size) {
      std::memset(pixels + start, background == ink::light ? 0xFF : 0, size);
    });
  }

  /// Erases to a picture that is laid out like the frame.
  void begin(std::uint8_t* pixels, const std::uint8_t* backdrop) {
    erase(pixels,
          [&](std::size_t start, std::size_t size) { std::memcpy(pixels + start, backdrop + start, size); });
  }

  /// Each source is a `drawn(pool, look_of)` or a single look. The order is by layer, then by source, then by
  /// each source's own order. `look_of` gives a `mono_look` or a `look`, and may run once for each layer.
  template <std::size_t Kinds, std::size_t Bytes, class... Sources>
    requires(sizeof...(Sources) > 0)
  void draw(const mono_table<Kinds, Bytes>& table, const Sources&... sources) {
    if (!is_open() || table.used_ == 0) return;
    // Each pass over a source finds the next layer that it has anything on.
    std::uint32_t due[]{(static_cast<void>(sources), detail::lowest_rank)...};
    for (std::uint32_t rank = detail::lowest_rank; rank != detail::no_rank;) {
      std::uint32_t* next = due;
      ((*next = *next == rank ? draw_layer(table, rank, sources) : *next, ++next), ...);
      rank = detail::no_rank;
      for (const std::uint32_t wanted : due) rank = lesser(rank, wanted);
    }
  }

  /// Draws all of a source in the sprite `table[kind]`, which is quicker. `look_of` may give just a position.
  template <class Source>
  void draw(detail::mono_kind sprite, const Source& source) {
    const detail::mono_entry* const entry = &sprite.entry;
    if (!is_open() || entry->rank == 0) return;
    const detail::strip_row* const rows = sprite.rows + entry->first_row;
    if (entry->plain_rank == 0) {
      return detail::each_mono_look(source,
                                    [this, entry, rows](const mono_look& seen) { put(*entry, rows, seen); });
    }
    detail::each_mono_look(
        source, [this, rows, pixels = pixels_, corner = corner_of(*entry, {0, 0})](const mono_look& seen) {
          put_tiny(pixels, rows, seen.at.x + corner.x, seen.at.y + corner.y);
        });
  }

  /// Notes rows, `last` included, that something else has drawn on, so that they are erased and reported too.
  void touch(int first, int last) { tracker_.touch(first, last); }

  /// Ends the frame. Calls `mark_rows(first, last)`, `last` included, for each run of rows that this frame or
  /// the one before drew on. A run may reach up to seven rows below a sprite.
  template <class MarkRows>
  void end(MarkRows&& mark_rows) {
    if (!is_open()) return;
    tracker_.end_frame(mark_rows);
    pixels_ = nullptr;
  }

 private:
  static constexpr int band = detail::row_tracker<Height>::band;
  static_assert(band == detail::tiny_height);

  bool is_open() const {
    return HAILSHOT_CHECK(pixels_ != nullptr, "a mono_screen is used between begin() and end()");
  }

  template <class Repaint>
  void erase(std::uint8_t* pixels, Repaint repaint) {
    begin(pixels);
    const auto visit = [&](int first, int last) {
      repaint(static_cast<std::size_t>(first) * RowBytes,
              static_cast<std::size_t>(last - first + 1) * RowBytes);
    };
    if (pixels_ != nullptr) tracker_.each_dirty_run(visit);
  }

  /// Gives the lowest rank above `rank` that the source has.
  template <class Table, class Source>
  std::uint32_t draw_layer(const Table& table, std::uint32_t rank, const Source& source) {
    next_rank_ = detail::no_rank;
    detail::each_mono_look(source, [this, &table, rank](const mono_look& seen) {
      const detail::mono_entry& entry = table.entry(seen.kind);
      if (entry.plain_rank == rank) {
        const auto [x, y] = corner_of(entry, seen.at);
        put_tiny(pixels_, table.rows_ + entry.first_row, x, y);
      } else if (entry.rank == rank) {
        put(entry, table.rows_ + entry.first_row, seen);
      } else if (entry.rank > rank) {
        next_rank_ = lesser(next_rank_, entry.rank);
      }
    });
    return next_rank_;
  }

  HAILSHOT_INLINE static vec2<std::uint32_t> corner_of(const detail::mono_entry& entry,
                                                       detail::mono_point at) {
    return {at.x - static_cast<std::uint32_t>(entry.pivot_x),
            at.y - static_cast<std::uint32_t>(entry.pivot_y)};
  }

  /// Where the look's frame and turn start among the sprite's rows.
  HAILSHOT_INLINE static std::uint32_t picture(const detail::mono_entry& entry, const mono_look& seen) {
    std::uint32_t index = 0;
    if (entry.frames > 1) {
      const std::uint32_t frame = seen.age.ticks / entry.ticks_per_frame;
      index = entry.loops ? frame % entry.frames : lesser(frame, entry.frames - 1U);
    }
    if (entry.turns > 1)
      index += static_cast<std::uint32_t>(sector(seen.facing.heading(), entry.turns)) * entry.frames;
    return index * entry.picture_rows;
  }

  HAILSHOT_INLINE void put(const detail::mono_entry& entry, const detail::strip_row* rows,
                           const mono_look& seen) {
    const auto [x, y] = corner_of(entry, seen.at);
    put_picture(entry, rows + picture(entry, seen), x, y);
  }

  HAILSHOT_INLINE void put_tiny(std::uint8_t* pixels, const detail::strip_row* rows, std::uint32_t x,
                                std::uint32_t y) {
    if (y > Height - band) [[unlikely]]
      return put_tiny_clipped(rows, static_cast<int>(x), static_cast<int>(y));
    if (x >= Width - 8) [[unlikely]]
      return put_tiny_clipped(rows, static_cast<int>(x), static_cast<int>(y));
    tracker_.start_band(y);
    detail::blit_tiny<RowBytes>(pixels, y * (8 * RowBytes) + x, rows);
  }

  HAILSHOT_NOINLINE void put_tiny_clipped(const detail::strip_row* rows, int x, int y) {
    put_clipped(rows + detail::tiny_prefix, x, y, detail::tiny_width, detail::tiny_height);
  }

  HAILSHOT_NOINLINE void put_picture(const detail::mono_entry& entry, const detail::strip_row* rows,
                                     std::uint32_t x, std::uint32_t y) {
    if (entry.tiny) return put_tiny(pixels_, rows, x, y);
    const std::uint32_t right = x + entry.width, bottom = y + entry.height, count = (entry.height + 3U) & ~3U;
    if ((x | y) >> 16 != 0 || right > Width || y + count > Height)
      return put_clipped(rows, static_cast<int>(x), static_cast<int>(y), entry.width, entry.height);
    std::uint8_t* const line = pixels_ + std::size_t{y} * RowBytes;
    do tracker_.start_band(y);
    while ((y += band) < bottom);
    const std::size_t stored = greater(count, std::uint32_t{band});
    for (rows += x % 8 * stored; x < right; x += detail::strip_width, rows += 8 * stored)
      detail::blit_strip<RowBytes>(line, x, lesser(right - x, std::uint32_t{detail::strip_width}), rows,
                                   rows + count);
  }

  /// Any size, anywhere.
  HAILSHOT_INLINE void put_clipped(const detail::strip_row* rows, int x, int y, int wide, int high) {
    if (x >= Width || x <= -wide || y >= Height || y <= -high) return;
    const int top = greater(y, 0), count = lesser(high, Height - y) - (top - y),
              stored = detail::stored_rows(high);
    for (int row = 0; row < lesser(count, high); row += band) tracker_.start_band(top + row);
    rows += (x & 7) * stored + top - y;
    for (int left = 0; left < wide; left += detail::strip_width, rows += std::ptrdiff_t{8} * stored) {
      detail::blit_clipped_strip<Width, RowBytes>(pixels_ + std::ptrdiff_t{top} * RowBytes, x + left,
                                                  lesser(wide - left, detail::strip_width), rows,
                                                  rows + count);
    }
  }

  detail::row_tracker<Height> tracker_;
  std::uint8_t* pixels_ = nullptr;
  std::uint32_t next_rank_ = 0;
};

using playdate_screen = mono_screen<400, 240>;

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
