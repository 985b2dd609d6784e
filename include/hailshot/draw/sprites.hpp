// The sprite table: what each kind looks like, and in what order kinds are drawn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

#include "hailshot/draw/detail/sprite_row.hpp"
#include "hailshot/draw/look.hpp"
#include "hailshot/math/rect.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

struct sprite {
  float width = 1, height = 1;    // In the world, at scale 1.
  rect area{0, 0, 1, 1};          // Of the first frame, in the renderer's texture coordinates.
  std::uint32_t texture = 0;      // Any number; it comes back with the batch.
  int layer = 0;                  // Higher layers are drawn later.
  vec2<float> pivot{0.5F, 0.5F};  // The point that sits at the entity, as a part of the size.
  std::uint32_t frames = 1;       // They lie side by side, `frame_gap` apart.
  std::uint32_t ticks_per_frame = 1;
  float frame_gap = 0;
  bool loops = true;  // Otherwise the last frame stays.
};

inline constexpr std::size_t most_sprite_groups = 256;

/// A sprite table of any capacity, by reference.
struct sprite_view {
  const detail::sprite_row* rows;
  const detail::sprite_group* groups;
  std::uint32_t kinds, group_count;
  float reach;  // No sprite extends further from its pivot, along either of its axes.
  bool animated;
};

/// Sprites for the kinds below `Kinds`. A kind that has none is not drawn.
template <std::size_t Kinds>
class sprite_table {
 public:
  constexpr sprite_table() = default;
  /// Kinds 0, 1, 2 and so on.
  constexpr sprite_table(std::initializer_list<sprite> sprites) {
    std::uint32_t kind = 0;
    for (const sprite& each : sprites) set(kind++, each);
  }

  /// Sets or replaces a kind's sprite.
  constexpr void set(sprite_kind kind, const sprite& s) {
    if (!HAILSHOT_CHECK(kind.value < Kinds, "that kind is beyond the sprite table's capacity") ||
        !HAILSHOT_CHECK(s.frames > 0 && s.ticks_per_frame > 0,
                        "a sprite needs at least one frame, of at least one tick")) {
      return;
    }
    detail::sprite_row& row = rows_[kind.value];
    leave_group(row);
    // A sprite with no width is never drawn, so it is the same as none.
    if (s.width == 0 || !join_group(row, {s.layer, s.texture})) return;
    row = row_of(s, row.group);
    for (const float edge : {row.left, row.top, row.left + row.width, row.top + row.height})
      reach_ = hail::greater(reach_, hail::abs(edge));
    animated_ = animated_ || s.frames > 1;
  }

  constexpr operator sprite_view() const { return {rows_, groups_, Kinds, group_count_, reach_, animated_}; }

 private:
  static constexpr detail::sprite_row row_of(const sprite& s, std::uint32_t group) {
    detail::sprite_row row{-s.pivot.x * s.width, -s.pivot.y * s.height, s.width, s.height, s.area.x, s.area.y,
                           s.area.width,         s.area.height};
    detail::snap_to_texture(row.u, row.u_size);
    detail::snap_to_texture(row.v, row.v_size);
    row.more_frames = s.loops ? static_cast<float>(s.frames - 1) : 0x1p32F;  // No age ends so long a loop.
    row.more_ticks = static_cast<float>(s.ticks_per_frame - 1);
    row.u_step = s.area.width + s.frame_gap;
    row.last_u = row.u + static_cast<float>(s.frames - 1) * row.u_step;
    detail::snap_to_texture(row.last_u, row.u_size);
    row.group = group;
    return row;
  }

  /// Removes the row's sprite, and its group if no other is in it.
  constexpr void leave_group(detail::sprite_row& row) {
    if (row.width == 0) return;
    const std::uint32_t group = std::exchange(row, {}).group;
    for (const detail::sprite_row& other : rows_) {
      if (other.width != 0 && other.group == group) return;
    }
    --group_count_;
    for (std::uint32_t at = group; at < group_count_; ++at) groups_[at] = groups_[at + 1];
    for (detail::sprite_row& other : rows_) other.group -= other.group > group;
  }

  /// Groups stay sorted by layer, and then by texture.
  constexpr bool join_group(detail::sprite_row& row, detail::sprite_group wanted) {
    const auto rank = [](detail::sprite_group g) { return std::int64_t{g.layer} * 0x100000000 + g.texture; };
    std::uint32_t place = 0;
    while (place < group_count_ && rank(groups_[place]) < rank(wanted)) ++place;
    if (place == group_count_ || rank(groups_[place]) != rank(wanted)) {
      if (!HAILSHOT_CHECK(group_count_ < most_sprite_groups,
                          "a sprite table has more than 256 pairs of layer and texture"))
        return false;
      for (std::uint32_t at = group_count_++; at > place; --at) groups_[at] = groups_[at - 1];
      groups_[place] = wanted;
      for (detail::sprite_row& other : rows_) other.group += other.width != 0 && other.group >= place;
    }
    row.group = place;
    return true;
  }

  detail::sprite_row rows_[Kinds]{};
  // One is spare, because g++ warns if an array of one is shifted.
  detail::sprite_group groups_[lesser(Kinds, most_sprite_groups) + 1]{};
  std::uint32_t group_count_ = 0;
  float reach_ = 0;
  bool animated_ = false;
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
