// Each picture is a few signed distances, laid over each other. Creatures are seen from above, facing +x.
#include "art.hpp"

#include <algorithm>
#include <cmath>

namespace survivors {
namespace {

using desktop::inside, desktop::over, desktop::paint;
using std::abs, std::hypot;

constexpr paint ink{0.05F, 0.03F, 0.09F, 1}, snow{1, 1, 1, 1};

paint shaded(paint color, float light) {
  return {color.r * light, color.g * light, color.b * light, color.a};
}
paint glow(paint color, float strength) { return {color.r, color.g, color.b, strength}; }
float fading(float x, float y) { return std::max(1 - hypot(x, y), 0.0F); }
float stride(int frame) { return std::sin(static_cast<float>(frame) * 1.5708F); }

paint color_of(breed kind) {
  const hail::corner tinted{0, 0, 0, 0, breed_colors[static_cast<int>(kind)], 0};
  return {tinted.red(), tinted.green(), tinted.blue(), 1};
}

/// A shape with a dark rim, brighter toward its middle.
paint body(float distance, paint color, float rim = 0.16F) {
  return over(inside(distance, shaded(color, std::min(0.62F - distance, 1.1F)), rim * 0.7F),
              inside(distance - rim, ink, rim * 0.7F));
}

paint eyes(float x, float y, float ahead, float apart, float size, paint color) {
  return inside(hypot(x - ahead, abs(y) - apart) - size, color);
}

paint legs(float x, float y, int frame, paint color) {
  const float along = x + 0.16F * stride(frame) * y;
  return inside(std::max(abs(std::remainder(along, 0.46F)) - 0.06F, hypot(x * 1.2F, y) - 0.96F),
                shaded(color, 0.5F));
}

paint mite(float x, float y, int frame) {
  const paint color = color_of(breed::mite);
  return over(eyes(x, y, 0.3F, 0.22F, 0.12F, {1, 0.95F, 0.75F, 1}),
              over(body(hypot(x * 0.9F, y) - 0.56F, color), legs(x, y, frame, color)));
}

paint bat(float x, float y, int frame) {
  const float wings =
      std::max(abs(x + abs(y) * (0.25F + 0.3F * stride(frame))) - 0.36F * (1 - abs(y)), abs(y) - 0.85F);
  return over(eyes(x, y, 0.22F, 0.11F, 0.07F, snow),
              body(std::min(wings, hypot(x * 0.7F, y) - 0.26F), shaded(color_of(breed::bat), 1.4F), 0.11F));
}

paint beetle(float x, float y, int frame) {
  const paint color = color_of(breed::beetle);
  const float shell = std::max(hypot((x + 0.14F) * 0.92F, y) - 0.6F, 0.035F - abs(y));
  const paint head =
      over(eyes(x, y, 0.7F, 0.13F, 0.06F, snow), body(hypot(x - 0.55F, y) - 0.28F, color, 0.1F));
  return over(body(shell, shaded(color, 1.15F), 0.1F), over(head, legs(x, y, frame, color)));
}

paint wisp(float x, float y, int frame) {
  const float tail = abs(y + 0.15F * stride(frame) * (x - 0.2F)) - 0.42F * (x + 0.9F);
  const float outline = std::min(hypot(x - 0.25F, y) - 0.5F, std::max(tail, x - 0.2F));
  return over(eyes(x, y, 0.42F, 0.19F, 0.11F, ink), body(outline, shaded(color_of(breed::wisp), 1.2F), 0.1F));
}

paint titan(float x, float y, int frame) {
  const paint color = color_of(breed::titan);
  const float spikes = abs(std::remainder(std::atan2(y, x) + 0.04F * stride(frame), 0.5236F));
  const paint eye = over(inside(hypot((x - 0.2F) * 2.4F, y) - 0.2F, ink, 0.03F),
                         body(hypot(x - 0.12F, y) - 0.3F, {1.3F, 1.2F, 0.5F, 1}, 0.04F));
  return over(eye, over(body(hypot(x, y) - 0.62F, color, 0.04F),
                        body(hypot(x, y) - 0.92F + spikes, {1.2F, 1.1F, 1, 1}, 0.04F)));
}

paint hero(float x, float y, int frame) {
  const float cloak = std::max(abs(y + 0.08F * stride(frame) * x) - 0.38F + 0.3F * x, hypot(x, y) - 0.8F);
  const paint head = over(inside(hypot((x - 0.48F) * 1.8F, y) - 0.2F, {0.1F, 0.3F, 0.5F, 1}),
                          body(hypot(x - 0.25F, y) - 0.38F, shaded(snow, 1.4F), 0.09F));
  return over(head, body(cloak, {0.4F, 1.2F, 1.5F, 1}, 0.09F));
}

paint streak(float x, float y, paint color) {
  const float heat = fading(x * std::abs(x), y * (1.5F - 0.5F * x)) * (0.75F + 0.5F * x);
  return {color.r + heat * heat, color.g + heat * heat, color.b + heat * heat, 2 * heat};
}

paint blade(float x, float y, int /*frame*/) {
  const float sweep = std::remainder(std::atan2(y, x) + 1.3F * hypot(x, y), 2.0944F);
  return over(inside(hypot(x, y) - 0.14F, ink),
              body(hypot(x, y) - 0.92F + 0.62F * abs(sweep), {1.2F, 1.45F, 1.6F, 1}, 0.07F));
}

paint wall(float x, float y, int /*frame*/) {
  const float edge = std::max(abs(x), abs(y)), course = std::remainder(y + 0.3333F, 0.6667F);
  const bool mortar =
      abs(course) < 0.04F || abs(std::remainder(x + (abs(y) < 0.3333F ? 0.5F : 0), 1.0F)) < 0.04F;
  const float bevel = x + y < 0 ? 1.4F : 0.55F;
  return shaded({0.3F, 0.35F, 0.46F, 1}, edge > 0.9F ? bevel : mortar ? 0.65F : 1 - 0.08F * y);
}

/// Each frame is another patch of ground.
paint moss(float x, float y, int frame) {
  hail::random random(static_cast<std::uint64_t>(frame));
  paint all;
  for (int tuft = 0; tuft < 3; ++tuft) {
    const point at = random.in_circle(0.7F);
    const float size = random.between(0.03F, 0.09F);
    all = over(inside(hypot(x - at.x, (y - at.y) * 1.5F) - size, {0.14F, 0.24F, 0.25F, 0.9F}, 0.04F), all);
  }
  return over(all, inside(std::max(abs(x), abs(y)) - 0.95F,
                          {0.3F, 0.45F, 0.6F, 0.05F + 0.007F * static_cast<float>(frame)}));
}

}  // namespace

desktop::atlas paint_art() {
  desktop::atlas art;
  enum layer { ground, horde, stone, loot, light, top };
  const auto solid = [](float size, int order, std::uint32_t frames = 1) {
    return hail::sprite{
        .width = size, .height = size, .layer = order, .frames = frames, .ticks_per_frame = 6};
  };
  const auto glowing = [](float width, float height) {
    return hail::sprite{.width = width, .height = height, .texture = desktop::atlas::glowing, .layer = light};
  };
  art.add(picture::titan, solid(96, horde, 4), titan);
  art.add(picture::glow, glowing(96, 96),
          [](float x, float y, int) { return glow(snow, std::pow(fading(x, y), 2.0F)); });
  art.add(picture::halo, glowing(160, 160), [](float x, float y, int) {
    return inside(hypot(x, y) - 0.985F, {1, 0.78F, 0.35F, 0.05F + 0.45F * std::pow(hypot(x, y), 14.0F)},
                  0.02F);
  });
  art.add(picture::moss, solid(tile_size, ground, 6), moss);
  art.add(picture::wall, solid(tile_size, stone), wall);
  art.add(picture::mite, solid(16, horde, 4), mite);
  art.add(picture::bat, solid(20, horde, 4), bat);
  art.add(picture::beetle, solid(26, horde, 4), beetle);
  art.add(picture::wisp, solid(28, horde, 4), wisp);
  art.add(picture::hero, solid(32, top, 4), hero);
  art.add(picture::blade, solid(40, top), blade);
  art.add(picture::bolt, glowing(28, 12),
          [](float x, float y, int) { return streak(x, y, {0.2F, 0.7F, 1, 1}); });
  art.add(picture::lance, glowing(70, 14),
          [](float x, float y, int) { return streak(x, y, {1, 0.75F, 0.2F, 1}); });
  art.add(picture::puff, glowing(24, 24), [](float x, float y, int) {
    return glow(snow, (1 - abs(hypot(x, y) - 0.62F) * 4) * (0.65F + 0.35F * std::cos(7 * std::atan2(y, x))));
  });
  art.add(picture::spit, solid(18, top), [](float x, float y, int) {
    return over(inside(hypot(x, y) - 0.38F, snow), body(hypot(x, y) - 0.72F, {0.7F, 1.6F, 0.3F, 1}));
  });
  art.add(picture::gem, solid(13, loot), [](float x, float y, int) {
    return body((abs(x) * 1.4F + abs(y) - 0.8F) * 0.6F, shaded(snow, x < 0 ? 1.6F : 1.15F), 0.1F);
  });
  art.add(picture::boot, solid(40, top), [](float x, float y, int) {
    return body(std::max(abs(std::remainder(x + abs(y) * 0.7F - 0.6F, 0.7F)) - 0.14F,
                         std::max(abs(y) - 0.55F, abs(x + abs(y) * 0.7F - 0.25F) - 0.6F)),
                {0.7F, 1.5F, 1.6F, 1}, 0.07F);
  });
  art.add(picture::magnet, solid(40, top), [](float x, float y, int) {
    return body(std::max(abs(hypot(x, std::max(y, 0.0F)) - 0.5F) - 0.2F, -0.7F - y),
                y < -0.35F ? shaded(snow, 1.4F) : paint{0.5F, 0.8F, 1.6F, 1}, 0.07F);
  });
  art.add(picture::heart, solid(40, top), [](float x, float y, int) {
    return body(hypot(x, (y + 0.62F * std::sqrt(abs(x) + 0.01F) - 0.3F) * 1.15F) - 0.72F,
                {1.2F, 0.3F, 0.4F, 1}, 0.07F);
  });
  return art;
}

}  // namespace survivors
