#include "shell/screen.hpp"

#include <cstdio>
#include <vector>

#include <stb_easy_font.h>

namespace desktop {

void screen::text(float x, float y, const std::string& words, std::uint32_t color, float size, align side) {
  std::string ascii = words;
  for (char& letter : ascii) letter = letter >= ' ' && letter <= '~' ? letter : '?';
  struct stroke {
    struct {
      float x, y, z, color;
    } corner[4];
  };
  constexpr std::size_t most_in_a_letter = 16;
  std::vector<stroke> strokes(ascii.size() * most_in_a_letter);
  strokes.resize(static_cast<std::size_t>(stb_easy_font_print(
      0, 0, ascii.data(), nullptr, strokes.data(), static_cast<int>(strokes.size() * sizeof(stroke)))));

  const int width = stb_easy_font_width(ascii.data());
  x -= size * static_cast<float>(side == align::left ? 0 : side == align::centre ? width / 2 : width);
  for (const auto& [corner] : strokes) {
    const auto &first = corner[0], &last = corner[2];
    fill({x + first.x * size, y + first.y * size, (last.x - first.x) * size, (last.y - first.y) * size},
         color);
  }
}

std::string decimal(float number, int decimals) {
  char text[64];
  std::snprintf(text, sizeof text, "%.*f", decimals, static_cast<double>(number));
  return text;
}

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return grouped(number / 1000) + "," + std::to_string(1000 + number % 1000).substr(1);
}

}  // namespace desktop
