#include "scenes.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>

namespace bench {

std::string recipe::name() const {
  const char* const kinds[] = {"", " clustered", " with giants", " in far camps"};
  const std::string sizes =
      shots == 0 ? std::to_string(targets) : std::to_string(shots) + " x " + std::to_string(targets);
  return sizes + kinds[static_cast<int>(kind)];
}

std::vector<scene> recipe::scenes() const {
  std::mt19937 random{7};
  // Eighths are exact in floats and in fixed point, so all contestants find the same pairs.
  const auto between = [&](float low, float high) {
    return std::round(std::uniform_real_distribution{low, high}(random) * 8) / 8;
  };
  const auto make = [&](std::size_t count, float least_radius, float most_radius, float speed) {
    std::vector<body> made;
    for (std::uint32_t id = 0; id < count; ++id) {
      body b{between(0, width - 1),  between(0, height - 1), between(least_radius, most_radius),
             between(-speed, speed), between(-speed, speed), id};
      const auto group = static_cast<float>(random() % 8);
      if (kind == spread::clustered) {
        b.x = std::round(b.x / 8 + width * group / 8);
        b.y = std::round(b.y / 4 + height * std::fmod(group * 0.618F, 0.75F));
      } else if (kind == spread::camps) {
        b.x = std::round(b.x / 4) + 1e6F * std::fmod(group, 4.0F);
        b.y = std::round(b.y / 2) + 1e6F * std::floor(group / 4);
      }
      made.push_back(b);
    }
    return made;
  };
  std::vector<scene> all(std::max<std::size_t>(100000 / (shots + targets), 2));
  for (scene& each : all) {
    each = {make(shots, 2, largest_shot, 24), make(targets, 6, largest_target, 2)};
    for (int i = 0; kind == spread::giants && i < 4; ++i)
      each.targets[random() % targets].radius = between(150, 300);
  }
  return all;
}

round with_best_cell(const std::function<round(float)>& make) {
  using clock = std::chrono::steady_clock;
  float best = 0;
  double best_rate = 0;
  for (const float cell : {12.0F, 16.0F, 20.0F, 24.0F, 28.0F, 36.0F, 48.0F, 64.0F, 96.0F, 128.0F}) {
    const round play = make(cell);
    play();
    int rounds = 0;
    const clock::time_point start = clock::now();
    for (; rounds < 3 || clock::now() - start < std::chrono::milliseconds{8}; ++rounds) play();
    const double rate = rounds / std::chrono::duration<double>(clock::now() - start).count();
    if (rate > best_rate) {
      best = cell;
      best_rate = rate;
    }
  }
  return make(best);
}

}  // namespace bench
