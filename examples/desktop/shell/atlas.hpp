// The demos' art: pictures that are computed at start-up into one image.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <hailshot/draw.hpp>

namespace desktop {

/// A colour whose parts run from 0 to 1.
struct paint {
  float r = 0, g = 0, b = 0, a = 0;
};

/// Gives the colour at (x, y) of a frame. Both run from -1 to 1; a sprite faces +x.
using shader = std::function<paint(float x, float y, int frame)>;

/// `top` laid over `bottom`.
paint over(paint top, paint bottom);

/// `color` where a signed `distance` is below zero, fading out over `softness`.
paint inside(float distance, paint color, float softness = 0.08F);

class atlas {
 public:
  /// The image is used as two textures: one covers what is under it, and the other adds light.
  enum texture : std::uint32_t { solid, glowing };
  static constexpr int side = 1024;

  /// Pixel art is painted at its sprite's size and scaled without smoothing. Other art has twice the detail.
  explicit atlas(bool pixel_art = false) : pixel_art_(pixel_art) {}

  /// Paints the frames of `sprite` and enters it in the table. Its `area` is chosen here.
  void add(hail::sprite_kind kind, hail::sprite sprite, const shader& color_at);

  [[nodiscard]] hail::sprite_view sprites() const { return sprites_; }
  [[nodiscard]] const std::vector<std::uint32_t>& pixels() const { return pixels_; }  // As hail::rgba.
  [[nodiscard]] bool pixel_art() const { return pixel_art_; }

 private:
  bool pixel_art_;
  hail::sprite_table<64> sprites_;
  std::vector<std::uint32_t> pixels_ = std::vector<std::uint32_t>(std::size_t{side} * side);
  int shelf_x_ = 0, shelf_y_ = 0, shelf_height_ = 0;
};

}  // namespace desktop
