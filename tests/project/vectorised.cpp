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

int case_counting_with_values(Bullets& bullets, float width) {
  int hits = 0;
  bullets.step([=, &hits](auto b) {
    b.x += b.vx;
    hits += b.x < b.radius;
    return b.x > -b.radius && b.x < width + b.radius;
  });
  return hits;
}

// Too big for a compiler to inline unasked.
struct Curve {
  explicit Curve(float t) : value(((((((t + 1) * t + 2) * t + 3) * t + 4) * t + 5) * t + 6) * t + 7) {}
  float value;
};

void case_helper(Bullets& bullets) {
  bullets.step([](auto b) { b.x += Curve(b.vx).value; });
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

void case_either(Bullets& bullets, float width) {
  bullets.step([=](auto b) {
    b.x += b.vx;
    b.y += b.vy;
    return b.age < 60 || b.x * b.x + b.y * b.y < width;
  });
}
