// A screen in memory, for screenshots and for machines with no GPU. It draws per-instance records.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shell/atlas.hpp"
#include "shell/screen.hpp"

namespace desktop {

class canvas final : public screen {
 public:
  canvas(int width, int height, const atlas& art);

  void fill(hail::rect area, std::uint32_t color) override;
  void line(hail::vec2<float> from, hail::vec2<float> to, std::uint32_t color) override;

  /// Rows of blue, green, red and an unused byte, `pitch()` bytes apart.
  [[nodiscard]] const std::uint8_t* pixels() const { return &bytes_[offset_of(0, 0)]; }
  [[nodiscard]] int pitch() const { return (width_ + 2 * run) * 4; }

  void save_png(const std::string& path) const;

 private:
  static constexpr int run = 4;  // Pixels are blended so many at a time, so each row has that margin.

  /// A picture as it appears at one size and angle. Rendering it once makes each later use a plain blend.
  struct stamp {
    std::uint64_t key = 0;
    int left = 0, top = 0, runs = 0, rows = 0;
    std::size_t first = 0;
  };
  struct stamp_run {
    std::uint16_t color[run * 4], cover[run * 4];  // The colour is multiplied by the cover.
  };

  void draw_list(const hail::camera& camera, std::span<const hail::drawable> sources) override;
  void draw_one(const hail::instance& sprite, bool glowing);
  stamp render(const hail::instance& sprite, hail::rect limits);
  [[nodiscard]] paint sample(float u, float v) const;
  template <bool Glowing>
  void blend(const stamp& picture, int x, int y, std::uint32_t tint);
  [[nodiscard]] std::size_t offset_of(int x, int y) const {
    const int offset = y * pitch() + (x + run) * 4;
    return static_cast<std::size_t>(offset);
  }

  int width_, height_;
  const atlas& art_;
  std::vector<std::uint8_t> bytes_;
  std::vector<hail::instance> instances_;
  std::vector<stamp> stamps_;  // An open-addressed table.
  std::size_t stamp_count_ = 0;
  std::vector<stamp_run> runs_;
};

}  // namespace desktop
