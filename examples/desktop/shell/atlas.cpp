#include "shell/atlas.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace desktop {

paint over(paint top, paint bottom) {
  const float alpha = top.a + bottom.a * (1 - top.a);
  const float share = alpha > 0 ? top.a / alpha : 0;
  return {std::lerp(bottom.r, top.r, share), std::lerp(bottom.g, top.g, share),
          std::lerp(bottom.b, top.b, share), alpha};
}

paint inside(float distance, paint color, float softness) {
  color.a *= std::clamp(0.5F - distance / softness, 0.0F, 1.0F);
  return color;
}

void atlas::add(hail::sprite_kind kind, hail::sprite sprite, const shader& color_at) {
  const float detail = pixel_art_ ? 1 : 2;
  const int width = static_cast<int>(std::ceil(sprite.width * detail));
  const int height = static_cast<int>(std::ceil(sprite.height * detail));
  const int frames = static_cast<int>(sprite.frames);
  const int pitch = width + 2;  // The gap keeps neighbours from bleeding in.
  if (shelf_x_ + pitch * frames > side) {
    shelf_y_ += shelf_height_;
    shelf_x_ = shelf_height_ = 0;
  }
  if (pitch * frames > side || shelf_y_ + height + 2 > side) throw std::runtime_error("the atlas is full");

  const auto centred = [](int at, int size) { return static_cast<float>(2 * at + 1 - size) / float(size); };
  const auto byte = [](float part) {
    return static_cast<int>(std::lround(std::clamp(part, 0.0F, 1.0F) * 255));
  };
  for (int frame = 0; frame < frames; ++frame) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const paint p = color_at(centred(x, width), centred(y, height), frame);
        const int at = (shelf_y_ + 1 + y) * side + shelf_x_ + 1 + frame * pitch + x;
        pixels_[static_cast<std::size_t>(at)] = hail::rgba(byte(p.r), byte(p.g), byte(p.b), byte(p.a));
      }
    }
  }

  const auto part = [](int texels) { return static_cast<float>(texels) / side; };
  sprite.area = {part(shelf_x_ + 1), part(shelf_y_ + 1), part(width), part(height)};
  sprite.frame_gap = part(pitch - width);
  sprites_.set(kind, sprite);
  shelf_x_ += pitch * frames;
  shelf_height_ = std::max(shelf_height_, height + 2);
}

}  // namespace desktop
