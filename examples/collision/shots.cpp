// Piercing shots hit enemies, and enemy bullets graze the player.
#include <cstdio>
#include <hailshot/hailshot.hpp>

template <template <class> class F>
struct Enemy {
  F<float> x{}, y{}, radius = 8;
  F<int> health = 2;
};

template <template <class> class F>
struct Shot {
  F<float> x{}, y{}, radius = 2;
  F<hail::pierce<Enemy, 3>> pierce{};  // Hits three enemies, each once.
};

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, radius = 3;
  F<hail::hit_timer> graze{};
};

static hail::pool<Enemy, 64> enemies;
static hail::pool<Shot, 256> shots;
static hail::pool<Bullet, 1024> bullets;
static hail::grid<64> grid;

int main() {
  constexpr hail::box<float> field{0, 0, 400, 240};
  const hail::vec2<float> player{200, 220};
  int kills = 0, grazes = 0, wounds = 0;
  for (const float y : {30.0F, 50.0F, 70.0F, 90.0F, 110.0F}) enemies.spawn({.x = 200, .y = y});
  for (const float x : {170.0F, 188.0F, 201.0F, 212.0F}) bullets.spawn({.x = x});

  for (int tick = 0; tick < 120; ++tick) {
    if (tick == 0 || tick == 10) shots.spawn({.x = player.x, .y = player.y});
    shots.step([&](auto s) { return in_view(field, s.x, s.y -= 4, s.radius); });
    bullets.step([&](auto b) { return in_view(field, b.x, b.y += 2, b.radius); });

    grid.collide(shots, enemies, [&](auto s, auto e) {
      if (!s.pierce.hit(enemies.handle_of(e))) return;
      if (s.pierce.spent()) shots.kill(s);
      if (--e.health == 0) kills += enemies.kill(e);
    });

    hail::collide(hail::circle{player.x, player.y, 16}, bullets, [&](auto b) {
      grazes += b.graze.once();
      if (overlaps(hail::circle{player.x, player.y, 2}, hail::shape_of(b))) wounds += bullets.kill(b);
    });
  }
  std::printf("kills %d, grazes %d, wounds %d\n", kills, grazes, wounds);
}
