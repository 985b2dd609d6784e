// The 1-bit sprite table: each kind's pixels, frames and layer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hailshot/draw/look.hpp"
#include "hailshot/draw/mono/detail/kernels.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

enum class ink : std::uint8_t { dark, light, clear };

/// A view of an image as the Playdate's `getBitmapData` gives it: the leftmost pixel of a byte is its top
/// bit.
struct mono_bitmap {
  int width = 0, height = 0, row_bytes = 0;
  const std::uint8_t* data = nullptr;  // 1 is white.
  const std::uint8_t* mask = nullptr;  // 1 is opaque. With none, every pixel is.

  [[nodiscard]] constexpr ink at(int x, int y) const {
    const auto is_set = [&](const std::uint8_t* plane) {
      return (plane[y * row_bytes + x / 8] << x % 8 & 0x80) != 0;
    };
    return mask != nullptr && !is_set(mask) ? ink::clear : is_set(data) ? ink::light : ink::dark;
  }
};

inline constexpr int largest_mono_sprite = 4096;

struct mono_sprite {
  int width = 0, height = 0;      // Of one frame. With a bitmap, 0 divides the bitmap evenly.
  int layer = 0;                  // Higher layers are drawn later.
  vec2<float> pivot{0.5F, 0.5F};  // The point that sits at the entity, as a part of the size.
  int frames = 1;                 // In a bitmap they lie side by side.
  int ticks_per_frame = 1;
  bool loops = true;  // Otherwise the last frame stays.
  int turns = 1;      // Directions, clockwise from +x. In a bitmap each is a row of frames.

  /// The room that it takes in a table: 768 bytes for each frame and turn of an 8 x 8.
  [[nodiscard]] constexpr std::uint64_t bytes() const {
    const auto bounded = [](int n) { return clamp(n, 0, largest_mono_sprite); };
    const int strips = (bounded(width) + detail::strip_width - 1) / detail::strip_width;
    const int rows = strips * 8 * detail::stored_rows(bounded(height)) +
                     (detail::is_tiny(width, height) ? detail::tiny_prefix : 0);
    return static_cast<std::uint64_t>(std::int64_t{rows} * bounded(frames) * bounded(turns)) *
           sizeof(detail::strip_row);
  }
};

namespace detail {

/// A sprite's rank orders its layer: it is 1 plus the number of sprites on lower layers.
inline constexpr std::uint32_t lowest_rank = 1, no_rank = ~0U;

/// Its size is a power of two, and what a plain tiny sprite needs comes first.
struct alignas(32) mono_entry {
  std::uint32_t plain_rank;  // The rank if it is tiny and has one picture, and otherwise 0.
  std::uint32_t first_row;
  std::int16_t pivot_x, pivot_y;
  std::uint32_t rank;  // 0 for a kind with no sprite.
  std::uint32_t picture_rows;
  std::uint16_t width, height, frames, turns, ticks_per_frame;
  bool loops, tiny;

  [[nodiscard]] constexpr std::uint32_t rows() const { return picture_rows * frames * turns; }
};

/// One kind of a table, by reference.
struct mono_kind {
  const mono_entry& entry;
  const strip_row* rows;
};

/// Stores one picture: strip by strip, each at its eight shifts.
template <class PixelAt>
void cut_into_strips(strip_row* picture, int width, int height, PixelAt pixel_at) {
  const std::ptrdiff_t rows = stored_rows(height), prefix = is_tiny(width, height) ? tiny_prefix : 0;
  strip_row* strip = picture + prefix;
  for (int left = 0; left < width; left += strip_width, strip += 8 * rows) {
    for (int y = 0; y < rows; ++y) {
      std::uint32_t mask = 0, light = 0;
      for (int x = 0; y < height && x < lesser(strip_width, width - left); ++x) {
        const ink pixel = pixel_at(left + x, y);
        if (pixel != ink::clear) mask |= 0x80000000U >> x;
        if (pixel == ink::light) light |= 0x80000000U >> x;
      }
      for (int shift = 0; shift < 8; ++shift) {
        strip[shift * rows + y] = {in_frame_order(mask >> shift), in_frame_order(light >> shift)};
      }
    }
  }
  for (std::ptrdiff_t i = 0; i < prefix; ++i) {
    picture[i] = {as_halves(picture[prefix + 2 * i]), as_halves(picture[prefix + 2 * i + 1])};
  }
}

}  // namespace detail

/// Sprites for the kinds below `Kinds`, with `Bytes` of room for its own copy of their pixels.
/// A kind that has no sprite is not drawn.
template <std::size_t Kinds, std::size_t Bytes = 65536>
class mono_table {
  static_assert(Kinds > 0 && Bytes >= 768 && Bytes <= 1U << 30,
                "hailshot: a mono_table needs a kind, and from 768 bytes to 1 GB");

 public:
  /// Sets or replaces a kind's sprite, whose pixels are `paint(x, y, frame, turn)`.
  template <class Paint>
    requires(std::is_invocable_r_v<ink, Paint&, int, int, int, int>)
  void set(sprite_kind kind, const mono_sprite& sprite, Paint paint) {
    detail::strip_row* to = make_room(kind, sprite);
    if (to == nullptr) return;
    for (int turn = 0; turn < sprite.turns; ++turn) {
      for (int frame = 0; frame < sprite.frames; ++frame, to += entries_[kind.value].picture_rows) {
        detail::cut_into_strips(to, sprite.width, sprite.height,
                                [&](int x, int y) { return paint(x, y, frame, turn); });
      }
    }
  }

  /// Takes the pixels from a bitmap, which need not outlive the call.
  void set(sprite_kind kind, const mono_bitmap& sheet, const mono_sprite& sprite = {}) {
    const mono_sprite cell = sized_by(sheet, sprite);
    if (!check(fault_in(kind, sheet, sprite))) return;
    set(kind, cell, [&](int x, int y, int frame, int turn) {
      return sheet.at(frame * cell.width + x, turn * cell.height + y);
    });
  }

  /// Why `set` would be a misuse, or null. It is for sprites that come from outside the program.
  [[nodiscard]] const char* fault_in(sprite_kind kind, const mono_bitmap& sheet,
                                     const mono_sprite& sprite) const {
    const mono_sprite cell = sized_by(sheet, sprite);
    if (sheet.data == nullptr || sheet.width > std::int64_t{sheet.row_bytes} * 8)
      return "a bitmap needs data, and rows that hold its width";
    if (const char* fault = fault_in(kind, cell)) return fault;
    const auto fits = [](int wanted, int used, int there) {
      return wanted == 0 ? used == there : used <= there;
    };
    const bool whole = fits(sprite.width, cell.width * cell.frames, sheet.width) &&
                       fits(sprite.height, cell.height * cell.turns, sheet.height);
    return whole ? nullptr : "the bitmap does not divide into that many frames and turns";
  }

  [[nodiscard]] std::size_t bytes_used() const { return used_ * sizeof(detail::strip_row); }

  /// For drawing everything in one kind's sprite.
  [[nodiscard]] detail::mono_kind operator[](sprite_kind kind) const { return {entry(kind), rows_}; }

 private:
  template <int, int, int>
  friend class mono_screen;

  static bool check(const char* fault) { return HAILSHOT_CHECK(fault == nullptr, fault); }

  HAILSHOT_INLINE const detail::mono_entry& entry(sprite_kind kind) const {
    return entries_[HAILSHOT_CHECK(kind.value < Kinds, "that kind is beyond the sprite table's capacity")
                        ? kind.value
                        : Kinds];
  }

  static mono_sprite sized_by(const mono_bitmap& sheet, mono_sprite sprite) {
    if (sprite.width == 0) sprite.width = sheet.width / greater(sprite.frames, 1);
    if (sprite.height == 0) sprite.height = sheet.height / greater(sprite.turns, 1);
    return sprite;
  }

  [[nodiscard]] const char* fault_in(sprite_kind kind, const mono_sprite& sprite) const {
    const auto in_range = [](int n) { return n >= 1 && n <= largest_mono_sprite; };
    if (kind.value >= Kinds) return "that kind is beyond the sprite table's capacity";
    if (!in_range(sprite.frames) || !in_range(sprite.turns))
      return "a sprite needs from 1 to 4096 frames and turns";
    if (!in_range(sprite.width) || !in_range(sprite.height))
      return "a sprite's width and height must be from 1 to 4096";
    if (!in_range(sprite.ticks_per_frame)) return "a frame lasts from 1 to 4096 ticks";
    if (!(abs(sprite.pivot.x - 0.5F) <= 2 && abs(sprite.pivot.y - 0.5F) <= 2)) {
      return "a sprite's pivot must lie from -1.5 to 2.5";
    }
    const std::size_t kept = (used_ - entries_[kind.value].rows()) * sizeof(detail::strip_row);
    return kept + sprite.bytes() <= Bytes ? nullptr : "the sprite table is out of room for pixels";
  }

  /// Moves a kind to a layer. Gives its rank, and updates those of the other kinds.
  std::uint32_t rank_for(sprite_kind kind, int layer) {
    const bool had_layer = entries_[kind.value].rank != 0;
    std::uint32_t rank = detail::lowest_rank;
    for (std::size_t i = 0; i < Kinds; ++i) {
      detail::mono_entry& other = entries_[i];
      if (i == kind.value || other.rank == 0) continue;
      if (had_layer && layers_[kind.value] < layers_[i]) --other.rank;
      if (layer < layers_[i]) ++other.rank;
      if (layer > layers_[i]) ++rank;
      if (other.plain_rank != 0) other.plain_rank = other.rank;
    }
    layers_[kind.value] = layer;
    return rank;
  }

  /// Enters the sprite, and gives the place for its rows.
  detail::strip_row* make_room(sprite_kind kind, const mono_sprite& sprite) {
    if (!check(fault_in(kind, sprite))) return nullptr;
    detail::mono_entry& made = entries_[kind.value];
    const std::uint32_t gap = made.first_row, freed = made.rows();
    used_ -= freed;
    if (freed != 0) std::memmove(rows_ + gap, rows_ + gap + freed, (used_ - gap) * sizeof(detail::strip_row));
    for (detail::mono_entry& other : entries_) other.first_row -= other.first_row > gap ? freed : 0;

    const auto half = [](int n) { return static_cast<std::uint16_t>(n); };
    const auto pictures = static_cast<std::uint32_t>(sprite.frames * sprite.turns);
    const std::uint32_t rank = rank_for(kind, sprite.layer);
    const bool tiny = detail::is_tiny(sprite.width, sprite.height);
    const auto offset = [](float part, int size) {
      return static_cast<std::int16_t>(floor_to_int(part * static_cast<float>(size)));
    };
    made = {.plain_rank = tiny && pictures == 1 ? rank : 0,
            .first_row = used_,
            .pivot_x = offset(sprite.pivot.x, sprite.width),
            .pivot_y = offset(sprite.pivot.y, sprite.height),
            .rank = rank,
            .picture_rows = static_cast<std::uint32_t>(sprite.bytes() / sizeof(detail::strip_row)) / pictures,
            .width = half(sprite.width),
            .height = half(sprite.height),
            .frames = half(sprite.frames),
            .turns = half(sprite.turns),
            .ticks_per_frame = half(sprite.ticks_per_frame),
            .loops = sprite.loops,
            .tiny = tiny};
    used_ += made.rows();
    return rows_ + made.first_row;
  }

  detail::mono_entry entries_[Kinds + 1]{};  // The last stays empty.
  detail::strip_row rows_[Bytes / sizeof(detail::strip_row)]{};
  int layers_[Kinds + 1]{};
  std::uint32_t used_ = 0;
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
