// One game's bullets before and after a move to hailshot. It fails unless the two agree.
#include <hailshot/pool.hpp>
#include <vector>

namespace before {

struct Bullet {
  float x = 0, y = 0, vx = 0, vy = 0;
  void move() { x += vx, y += vy; }
};
std::vector<Bullet> bullets;

void fire(float x) { bullets.push_back({.x = x, .vy = 3}); }

void update() {
  for (Bullet& b : bullets) b.move();
  std::erase_if(bullets, [](const Bullet& b) { return b.y >= 240; });
}

}  // namespace before

namespace after {

template <template <class> class F>
struct Bullet {
  F<float> x = 0, y = 0, vx = 0, vy = 0;
  void move() { x += vx, y += vy; }
};
hail::ordered_pool<Bullet, 4096> bullets;

void fire(float x) { bullets.spawn({.x = x, .vy = 3}); }

void update() {
  bullets.step([](auto b) {
    b.move();
    return b.y < 240;
  });
}

}  // namespace after

int main() {
  for (int tick = 0; tick < 200; ++tick) {
    before::fire(static_cast<float>(tick));
    after::fire(static_cast<float>(tick));
    before::update();
    after::update();
  }
  return hail::hash(before::bullets) == hail::hash(after::bullets) ? 0 : 1;
}
