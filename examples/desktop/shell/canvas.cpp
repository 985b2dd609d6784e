#include "shell/canvas.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include <stb_image_write.h>

#include "shell/files.hpp"

namespace desktop {
namespace {

constexpr int stamp_bits = 15;
constexpr std::size_t most_runs = 1 << 19;
constexpr float largest_stamp = 127;

using channels = std::array<std::uint8_t, 4>;

/// The nearest whole number, for values within 2^22 of zero.
int nearest(float value) { return std::bit_cast<int>(value + 0x1.8p23F) - std::bit_cast<int>(0x1.8p23F); }

/// The first pixel whose centre is past `edge`, from 0 to `limit`.
int pixel_at(float edge, int limit) {
  return edge > 0 ? nearest(std::min(edge, static_cast<float>(limit))) : 0;
}

channels blue_first(std::uint32_t color) {
  const auto [r, g, b, a] = std::bit_cast<channels>(color);
  return {b, g, r, a};
}

}  // namespace

canvas::canvas(int width, int height, const atlas& art)
    : width_(width),
      height_(height),
      art_(art),
      bytes_(offset_of(0, height)),
      instances_(4096),
      stamps_(1 << stamp_bits) {}

void canvas::fill(hail::rect area, std::uint32_t color) {
  const channels c = blue_first(color);
  const int left = pixel_at(area.x, width_), right = pixel_at(area.x + area.width, width_);
  const int top = pixel_at(area.y, height_), bottom = pixel_at(area.y + area.height, height_);
  const auto solid = std::bit_cast<std::uint32_t>(c);
  const std::uint32_t cover = c[3] + c[3] / 128U, pairs = 0x00FF00FF;
  const std::uint32_t even = (solid & pairs) * cover, odd = (solid >> 8 & pairs) * cover;
  for (int y = top; y < bottom; ++y) {
    std::uint8_t* at = &bytes_[offset_of(left, y)];
    for (int x = left; x < right; ++x, at += 4) {
      std::uint32_t pixel = 0;
      std::memcpy(&pixel, at, 4);
      pixel = (((pixel & pairs) * (256 - cover) + even) >> 8 & pairs) |
              (((pixel >> 8 & pairs) * (256 - cover) + odd) & ~pairs);
      std::memcpy(at, cover == 256 ? &solid : &pixel, 4);
    }
  }
}

void canvas::line(hail::vec2<float> from, hail::vec2<float> to, std::uint32_t color) {
  const int steps = 1 + pixel_at(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)), 1 << 14);
  for (int step = 0; step < steps; ++step) {
    const auto at = hail::lerp(from, to, static_cast<float>(step) / static_cast<float>(steps));
    fill({std::floor(at.x), std::floor(at.y), 1, 1}, color);
  }
}

void canvas::draw_list(const hail::camera& camera, std::span<const hail::drawable> sources) {
  const auto submit = [&](const hail::instance_batch<hail::instance>& batch) {
    for (const hail::instance& sprite : batch.instances) draw_one(sprite, batch.texture == atlas::glowing);
  };
  hail::draw(hail::instance_buffer(instances_), art_.sprites(), camera, submit, sources);
}

void canvas::draw_one(const hail::instance& sprite, bool glowing) {
  const auto show = [&](const stamp& picture, int x, int y) {
    glowing ? blend<true>(picture, x, y, sprite.tint) : blend<false>(picture, x, y, sprite.tint);
  };
  const auto [across, down] = std::pair(sprite.across, sprite.down);
  if (std::abs(across.x) + std::abs(down.x) > largest_stamp ||
      std::abs(across.y) + std::abs(down.y) > largest_stamp) {
    const std::size_t kept = runs_.size();
    show(render(sprite, {0, 0, static_cast<float>(width_), static_cast<float>(height_)}), 0, 0);
    runs_.resize(kept);
    return;
  }

  // The edges are rounded to whole pixels, so that few stamps serve every angle.
  const int edges[]{nearest(across.x), nearest(across.y), nearest(down.x), nearest(down.y)};
  auto key =
      static_cast<std::uint64_t>(nearest((sprite.area.y * atlas::side + sprite.area.x) * atlas::side)) + 1;
  for (const int edge : edges) key = key << 8 | static_cast<std::uint8_t>(edge);
  if (stamp_count_ * 2 > stamps_.size() || runs_.size() > most_runs) {
    std::fill(stamps_.begin(), stamps_.end(), stamp{});
    runs_.clear();
    stamp_count_ = 0;
  }
  std::size_t slot = key * 0x9E3779B97F4A7C15 >> (64 - stamp_bits);
  while (stamps_[slot].key != key && stamps_[slot].key != 0) slot = (slot + 1) % (1 << stamp_bits);

  // A stamp of odd size has its centre in the middle of a pixel.
  const hail::vec2<float> odd{static_cast<float>((edges[0] + edges[2]) & 1) / 2,
                              static_cast<float>((edges[1] + edges[3]) & 1) / 2};
  if (stamps_[slot].key == 0) {
    hail::instance rounded = sprite;
    rounded.across = {static_cast<float>(edges[0]), static_cast<float>(edges[1])};
    rounded.down = {static_cast<float>(edges[2]), static_cast<float>(edges[3])};
    rounded.origin = odd - (rounded.across + rounded.down) * 0.5F;
    stamps_[slot] = render(rounded, {-largest_stamp, -largest_stamp, 2 * largest_stamp, 2 * largest_stamp});
    stamps_[slot].key = key;
    ++stamp_count_;
  }
  const auto centre = sprite.origin + (across + down) * 0.5F - odd;
  show(stamps_[slot], nearest(centre.x), nearest(centre.y));
}

canvas::stamp canvas::render(const hail::instance& sprite, hail::rect limits) {
  const auto span = [](float origin, float a, float b, float first, float size) {
    const float low = std::floor(origin + std::min(a, 0.0F) + std::min(b, 0.0F));
    const float high = std::ceil(origin + std::max(a, 0.0F) + std::max(b, 0.0F));
    return std::pair(nearest(std::clamp(low, first, first + size)),
                     nearest(std::clamp(high, first, first + size)));
  };
  const auto [left, right] = span(sprite.origin.x, sprite.across.x, sprite.down.x, limits.x, limits.width);
  const auto [top, bottom] = span(sprite.origin.y, sprite.across.y, sprite.down.y, limits.y, limits.height);
  const stamp result{0, left, top, (right - left + run - 1) / run, bottom - top, runs_.size()};
  const float inverse_area = 1 / hail::cross(sprite.across, sprite.down);
  for (int y = top; y < bottom; ++y) {
    for (int x = 0; x < result.runs * run; ++x) {
      if (x % run == 0) runs_.emplace_back();
      const auto at =
          hail::vec2{static_cast<float>(left + x) + 0.5F, static_cast<float>(y) + 0.5F} - sprite.origin;
      const float s = hail::cross(at, sprite.down) * inverse_area,
                  t = hail::cross(sprite.across, at) * inverse_area;
      if (!(s >= 0 && s < 1 && t >= 0 && t < 1)) continue;
      const paint p = sample(sprite.area.x + s * sprite.area.width, sprite.area.y + t * sprite.area.height);
      int channel = x % run * 4;
      for (const float part : {p.b, p.g, p.r}) {
        runs_.back().color[channel] = static_cast<std::uint16_t>(nearest(part * p.a / 255));
        runs_.back().cover[channel++] = static_cast<std::uint16_t>(nearest(p.a));
      }
    }
  }
  return result;
}

/// Gives parts from 0 to 255.
paint canvas::sample(float u, float v) const {
  const float back = art_.pixel_art() ? 0 : 0.5F;
  const float x = u * atlas::side - back, y = v * atlas::side - back;
  const auto column = static_cast<std::size_t>(x), row = static_cast<std::size_t>(y);
  const float right = 2 * back * (x - static_cast<float>(column)),
              low = 2 * back * (y - static_cast<float>(row));
  const auto* texels = &art_.pixels()[row * atlas::side + column];
  float sum[4]{};
  const auto add = [&](std::uint32_t texel, float weight) {
    for (std::size_t i = 0; i < 4; ++i)
      sum[i] += weight * static_cast<float>(std::bit_cast<channels>(texel)[i]);
  };
  add(texels[0], (1 - right) * (1 - low));
  add(texels[1], right * (1 - low));
  add(texels[atlas::side], (1 - right) * low);
  add(texels[atlas::side + 1], right * low);
  return {sum[0], sum[1], sum[2], sum[3]};
}

template <bool Glowing>
void canvas::blend(const stamp& picture, int x, int y, std::uint32_t tint) {
  using bytes = std::uint8_t __attribute__((vector_size(run * 4)));
  using words = std::uint16_t __attribute__((vector_size(run * 8)));
  const auto [b, g, r, a] = blue_first(tint);
  const auto alpha = static_cast<std::uint16_t>(a + 1);
  const auto gain_of = [alpha](int part) { return static_cast<std::uint16_t>(((part * alpha) >> 8) + 1); };
  const std::uint16_t blue = gain_of(b), green = gain_of(g), red = gain_of(r);
  const words gain{blue, green, red, 0, blue, green, red, 0, blue, green, red, 0, blue, green, red, 0};

  x += picture.left;
  y += picture.top;
  const int first_run = std::max(0, -x / run),
            last_run = std::min(picture.runs, (width_ - x + run - 1) / run);
  const int first_row = std::max(0, -y), last_row = std::min(picture.rows, height_ - y);
  if (first_run >= last_run || first_row >= last_row) return;
  const stamp_run* from = runs_.data() + picture.first + std::ptrdiff_t{first_row} * picture.runs + first_run;
  std::uint8_t* to = &bytes_[offset_of(x + first_run * run, y + first_row)];
  const int from_pitch = picture.runs, to_pitch = pitch();
  for (int row = first_row; row < last_row; ++row, from += from_pitch, to += to_pitch) {
    for (std::ptrdiff_t i = 0; i < last_run - first_run; ++i) {
      bytes pixels;
      words color, cover;
      std::memcpy(&pixels, to + i * run * 4, sizeof pixels);
      std::memcpy(&color, from[i].color, sizeof color);
      if constexpr (!Glowing) {
        std::memcpy(&cover, from[i].cover, sizeof cover);
        const words kept = __builtin_convertvector(pixels, words) * (255 - (cover * alpha >> 8)) + 255;
        pixels = __builtin_convertvector(kept >> 8, bytes);
      }
      const bytes light = __builtin_convertvector(color * gain >> 8, bytes), room = ~pixels;
      pixels += light < room ? light : room;
      std::memcpy(to + i * run * 4, &pixels, sizeof pixels);
    }
  }
}

void canvas::save_png(const std::string& path) const {
  std::vector<std::uint8_t> rgb;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const std::uint8_t* pixel = &bytes_[offset_of(x, y)];
      rgb.insert(rgb.end(), {pixel[2], pixel[1], pixel[0]});
    }
  }
  std::string png;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &png, width_, height_, 3, rgb.data(), width_ * 3);
  write_file(path, png);
}

}  // namespace desktop
