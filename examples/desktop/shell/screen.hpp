// What a demo draws on. Colours are made by hail::rgba, and positions are in the demo's pixels.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <hailshot/draw.hpp>

namespace desktop {

class screen {
 public:
  enum class align { left, centre, right };

  virtual ~screen() = default;

  /// Takes what hail::draw takes: `hail::drawn(pool, look)` and single looks.
  template <class... Sources>
  void draw(const hail::camera& camera, const Sources&... sources) {
    const hail::drawable list[]{sources...};
    draw_list(camera, list);
  }

  virtual void fill(hail::rect area, std::uint32_t color) = 0;
  virtual void line(hail::vec2<float> from, hail::vec2<float> to, std::uint32_t color) = 0;

  /// One line of ASCII, whose capitals are 7 x `size` high. `y` is its top.
  void text(float x, float y, const std::string& words, std::uint32_t color = hail::white, float size = 2,
            align side = align::left);

 private:
  virtual void draw_list(const hail::camera& camera, std::span<const hail::drawable> sources) = 0;
};

/// A number with so many decimals, and one with commas between its thousands.
std::string decimal(float number, int decimals);
std::string grouped(std::uint64_t number);

}  // namespace desktop
