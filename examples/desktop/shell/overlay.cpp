#include "shell/overlay.hpp"

namespace desktop {
namespace {

constexpr std::uint32_t shade = hail::rgba(6, 8, 18, 205), dim = hail::rgba(150, 165, 200);

}  // namespace

void draw_timers(screen& out, const about& info, const std::vector<hail::section_times>& sections) {
  constexpr float width = 370, row = 24;
  const float left = static_cast<float>(info.width) - width - 16;
  float y = 48;
  out.fill({left, y, width, row * static_cast<float>(sections.size() + 1) + 14}, shade);
  const auto print = [&](const std::string& name, std::initializer_list<std::string> cells,
                         std::uint32_t color) {
    out.text(left + 12, y + 10, name, color);
    float right = left + 110;
    for (const std::string& cell : cells) out.text(right += 84, y + 10, cell, color, 2, screen::align::right);
    y += row;
  };
  print("ms", {"mean", "99%", "worst"}, dim);
  for (const auto& s : sections)
    print(s.name, {decimal(s.mean, 2), decimal(s.p99, 2), decimal(s.worst, 2)}, hail::white);
}

void draw_pause(screen& out, const about& info) {
  const auto width = static_cast<float>(info.width), middle = static_cast<float>(info.height) / 2;
  out.fill({0, middle - 90, width, 180}, shade);
  out.text(width / 2, middle - 64, "PAUSED", hail::white, 6, screen::align::centre);
  out.text(width / 2, middle + 10, info.controls, hail::white, 2, screen::align::centre);
  out.text(width / 2, middle + 44, shell_keys, dim, 2, screen::align::centre);
}

void draw_notice(screen& out, const about& info, const std::string& words) {
  const auto right = static_cast<float>(info.width) - 16, y = static_cast<float>(info.height) - 30;
  out.text(right + 2, y + 2, words, shade, 2, screen::align::right);
  out.text(right, y, words, hail::rgba(255, 220, 120), 2, screen::align::right);
}

}  // namespace desktop
