// The forms of callback that docs/pools.md says vectorise. vectorised_test.py reads their assembly.
#include <algorithm>
#include <cstdint>
#include <hailshot/pool.hpp>

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, vx{}, vy{}, radius{};
  F<std::uint16_t> age{};
};
using Bullets = hail::pool<Bullet, 4096>;

int case_counting(Bullets& bullets, float player_x, float player_y) {
  int hits = 0;
  bullets.step([&](auto b) {
    b.x += b.vx;
    b.y += b.vy;
    const float dx = b.x - player_x, dy = b.y - player_y;
    hits += dx * dx + dy * dy < b.radius * b.radius;
    return b.x >= 0 && b.x < 1920 && b.y >= 0 && b.y < 1080;
  });
  return hits;
}

void case_captured_by_value(Bullets& bullets, float width, float height) {
  bullets.step([=](auto b) {
    b.x += b.vx;
    b.y += b.vy;
    return b.x < width && b.y < height;
  });
}

void case_choosing(Bullets& bullets) {
  bullets.step([](auto b) {
    const float vx = b.vx;
    b.vx = b.x < 0 ? -vx : vx;
    b.vy = std::min(b.vy + 0.1F, 4.0F);
    return ++b.age < 600;
  });
}

void case_no_verdict(hail::ordered_pool<Bullet, 4096, hail::hybrid<4>>& bullets) {
  bullets.step([](auto& b) { b.x += b.vx; });
}
