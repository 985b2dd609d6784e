// One global pool and one step, for check-footprint. POOL names the kind of pool.
#include <cstdint>

#include <hailshot/hailshot.hpp>

#ifndef POOL
#define POOL pool
#endif

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, vx{}, vy{}, radius = 2;
  F<std::uint16_t> kind{};
};

static hail::POOL<Bullet, 8192> bullets;

int main(int count, char** /*arguments*/) {
  const hail::handle<Bullet> first = bullets.spawn({.x = 10, .y = 20, .vy = static_cast<float>(count)});
  while (bullets.alive(first)) {
    bullets.step([](auto b) {
      b.x += b.vx;
      b.y += b.vy;
      return b.y < 240;
    });
  }
  return static_cast<int>(bullets.size());
}
