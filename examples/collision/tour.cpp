// The calls that docs/collision.md shows, each on a small scene.
#include <array>
#include <cstdio>
#include <hailshot/hailshot.hpp>

template <template <class> class F>
struct Enemy {
  F<float> x{}, y{}, radius = 8, vx{}, vy{};
  F<int> health = 10;
  F<hail::hit_timer> burn{};
  F<hail::lifetime> life{};
  F<hail::grace> grace{};
};

template <template <class> class F>
struct Shot {
  F<float> x{}, y{}, radius = 1, vx{}, vy{};
};

template <template <class> class F>
struct Laser {
  F<float> x{}, y{}, length{};
};

static hail::pool<Enemy, 64> enemies;
static hail::pool<Shot, 64> rockets, rail_shots;
static hail::pool<Laser, 4> lasers;
static hail::grid<64> grid;

static void fire_lasers() {
  const auto beam = [](auto l) { return hail::capsule{l.x, l.y, l.x + l.length, l.y, 3}; };
  grid.collide(hail::shaped(lasers, beam), enemies, [](auto, auto e) { e.health -= 1; });
}

static bool splash_and_aim(hail::vec2<float> player, std::uint32_t tick) {
  const auto foes = grid.build(enemies);
  foes.collide(rockets, [&](auto r, auto) {
    foes.query(hail::circle{r.x, r.y, 30}, [](auto e) { e.health -= 2; });
    rockets.kill(r);
  });
  foes.query(hail::circle{player.x, player.y, 60}, [&](auto e) { e.health -= e.burn.every(tick, 30); });
  foes.ray(player, {400, 0}, [](auto e, auto) {
    e.health -= 3;
    return hail::search::stop;  // The first enemy shields the rest.
  });
  const hail::handle<Enemy> prey = foes.nearest(player, 200, [](auto e) { return e.health > 0; });
  return enemies.alive(prey);
}

static void fire_rails() {
  grid.sweep(rail_shots, enemies, [](auto s, auto e, hail::contact<float> at) {
    std::printf("spark at %.0f, %.0f\n", static_cast<double>(at.point.x), static_cast<double>(at.point.y));
    e.health -= 5;
    rail_shots.kill(s);
  });
}

static void walk() {
  static constexpr std::array level{"....#", "....#", "#####"};
  const auto solid = [](int column, int row) { return level[std::size_t(row)][column] == '#'; };
  const hail::tile_map walls{5, 3, 32.0F, solid};
  enemies.each([&](auto e) { hail::move_among(e, walls, hail::at_wall::slide); });
}

static int remove_the_dead(hail::box<float> field) {
  int score = 0;
  hail::reaper reaper(enemies, [&](auto, hail::fate why) { score += why == hail::fate::shot ? 100 : 0; });
  reaper.step([&](auto e) {
    if (e.health <= 0) return hail::fate::shot;
    if (!e.life.tick()) return hail::fate::expired;
    return e.grace.keep(in_view(field, e.x, e.y, 16)) ? hail::fate::alive : hail::fate::culled;
  });
  return score;
}

int main() {
  enemies.spawn({.x = 40, .y = 20});
  enemies.spawn({.x = 60, .y = 20, .vx = 90});
  enemies.spawn({.x = -90, .y = 200});
  lasers.spawn({.y = 20, .length = 100});
  rockets.spawn({.x = 40, .y = 25});
  rail_shots.spawn({.y = 20, .vx = 300});

  fire_lasers();
  const bool aimed = splash_and_aim({0, 20}, 0);
  fire_rails();
  walk();
  const int score = remove_the_dead({0, 0, 400, 240});
  std::printf("aimed %d, score %d, left %zu at x = %.0f\n", aimed, score, enemies.size(),
              static_cast<double>((*enemies.begin()).x));
}
