// A sprite in the form that the drawing kernels read.
#pragma once

#include <cstdint>

#include "hailshot/math/fixed.hpp"

namespace hail::detail {

/// Sprites of one layer and texture form a group, which shares draw calls.
struct sprite_group {
  int layer = 0;
  std::uint32_t texture = 0;
};

/// The kernels load each line of four members at once. A row of zeros is a kind with no sprite: it has no
/// width, and its counts are stored less one, so that they are safe to divide by.
struct alignas(64) sprite_row {
  float left = 0, top = 0, width = 0, height = 0;  // Around the pivot.
  float u = 0, v = 0, u_size = 0, v_size = 0;      // Of the first frame.
  float more_frames = 0, more_ticks = 0, u_step = 0, last_u = 0;
  std::uint32_t group = 0, unused[3]{};  // Its place among the table's groups.

  /// How many frames to the right of the first a sprite of that age is. One that does not loop counts on past
  /// its last frame, and stops at `last_u`.
  [[nodiscard]] constexpr float frame_at(std::uint32_t age) const {
    const auto count = [](float more) { return static_cast<std::uint64_t>(more) + 1; };
    return static_cast<float>(age / count(more_ticks) % count(more_frames));
  }
};

/// Moves a span of texture coordinates that overshoots 0 or 1 by a rounding error back inside, as six
/// sevenths plus one seventh does. SDL2 drops a whole batch for one such corner.
constexpr void snap_to_texture(float& start, float& size) {
  constexpr float slack = 0x1p-20F;  // Eight rounding errors, and a 64th of a texel in the largest textures.
  const auto just_above = [](float value, float limit) { return value > limit && value <= limit + slack; };
  if (just_above(hail::abs(size), 1)) size = size < 0 ? -1.0F : 1.0F;
  if (just_above(start, 1)) start = 1;
  if (just_above(-start, 0)) start = 0;
  if (size > 0 && just_above(start + size, 1)) start = 1 - size;
  if (size < 0 && just_above(-(start + size), 0)) start = -size;
}

}  // namespace hail::detail
