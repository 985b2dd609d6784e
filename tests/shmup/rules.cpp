#include <doctest/doctest.h>

#include "games/shmup.hpp"

namespace {

using shmup::sprite;

shmup::game game;
shmup::player& ship = game.ship;

constexpr games::input fire{.buttons = shmup::fire_button}, bomb{.buttons = shmup::bomb_button},
    laser{.buttons = shmup::laser_button};

/// A game whose first wave is far off.
struct quiet_sky {
  quiet_sky() {
    game.start(1);
    game.waves.tick = -100'000;
  }
};

void play(int ticks, games::input input = {}) {
  for (int tick = 0; tick < ticks; ++tick) game.tick(input);
}

auto target_at(float x, float y) {
  return game.enemies.spawn({.x = x, .y = y, .radius = 8, .kind = sprite::mine, .health = 500, .age = 100});
}

void get_hit() {
  ship.shield = 0;
  game.shock = {};
  game.bullets.spawn({.x = ship.x, .y = ship.y});
  play(1);
}

}  // namespace

TEST_CASE_FIXTURE(quiet_sky,
                  "the ship is no faster on a diagonal, slower with the laser, and stays in view") {
  const shmup::point start = hail::position_of(ship);
  play(10, {127, 127});
  CHECK(distance(start, hail::position_of(ship)) == doctest::Approx(24));
  play(1, {127, 0, shmup::laser_button});
  CHECK(ship.vx == doctest::Approx(1.1));
  play(300, {-128, -128});
  CHECK(hail::position_of(ship) == shmup::point{10, 18});
}

TEST_CASE_FIXTURE(quiet_sky, "a near miss scores once, and twenty double the score") {
  for (int i = 0; i < 19; ++i) game.bullets.spawn({.x = ship.x + 30, .y = ship.y + 6, .vx = -1});
  play(60);
  CHECK(game.grazes == 19);
  CHECK(game.score == 19 * 50);
  game.bullets.spawn({.x = ship.x, .y = ship.y + 6});
  play(5);
  CHECK(game.score == 21 * 50);
  CHECK(game.freeze == 0);
}

TEST_CASE_FIXTURE(quiet_sky, "a hit freezes the world, then costs one life and gives a shield") {
  const auto far_away = game.bullets.spawn({.x = 300, .y = 100, .vx = -1});
  get_hit();
  play(23, {127, 0});
  CHECK(game.bullets.get(far_away)->x == 299);
  CHECK(ship.x == 60);
  CHECK(ship.lives == 3);
  play(1);
  CHECK(ship.lives == 2);
  play(70);
  CHECK(game.bullets.empty());
  game.bullets.spawn({.x = ship.x, .y = ship.y});
  play(70);
  CHECK(game.freeze == 0);
}

TEST_CASE_FIXTURE(quiet_sky, "the last life ends the game, and only a fresh press starts another") {
  ship.lives = 1;
  get_hit();
  play(200, fire);
  CHECK(game.over > 0);
  CHECK(game.shots.empty());
  play(1);
  play(1, fire);
  CHECK(game.over == 0);
  CHECK(ship.lives == 3);
  CHECK(game.score == 0);
}

TEST_CASE_FIXTURE(quiet_sky, "a press of the button spends one bomb, which turns every bullet into a gem") {
  game.bullets.spawn({.x = 399, .y = 1});
  game.bullets.spawn({.x = 399, .y = 239});
  play(60, bomb);
  CHECK(ship.bombs == 1);
  CHECK(game.bullets.empty());
  CHECK(game.gems.size() == 2);
  play(120);
  CHECK(game.gems.empty());
  CHECK(game.score == 20);

  ship.bombs = 0;
  play(1, bomb);
  CHECK(game.shock.radius == 0);
}

TEST_CASE_FIXTURE(quiet_sky, "the ship's laser stops at the first enemy") {
  const auto behind = target_at(300, ship.y), ahead = target_at(200, ship.y);
  play(4, laser);
  CHECK(game.enemies.get(ahead)->health == 495);
  CHECK(game.enemies.get(behind)->health == 500);
  CHECK(ship.x + ship.laser == doctest::Approx(192));
}

TEST_CASE_FIXTURE(quiet_sky, "the boss's laser is harmless until its warning ends") {
  game.lasers.spawn({.x = 300, .y = ship.y, .heading = hail::half_turn});
  play(shmup::laser_warning - 1);
  CHECK(game.freeze == 0);
  play(1);
  CHECK(game.freeze > 0);
}

TEST_CASE_FIXTURE(quiet_sky, "pickups are drawn in, and fill their stocks no further than the limit") {
  for (const sprite kind : {sprite::power, sprite::bomb, sprite::life}) {
    for (int i = 0; i < 5; ++i) game.pickups.spawn({.x = ship.x, .y = ship.y + 40, .kind = kind});
  }
  play(20);
  CHECK(ship.power == shmup::player::most_power);
  CHECK(ship.bombs == shmup::player::most_in_stock);
  CHECK(ship.lives == shmup::player::most_in_stock);
}

TEST_CASE_FIXTURE(quiet_sky, "a boss that is never shot still goes through its phases and leaves") {
  game.waves.tick = 100'000;
  for (int tick = 0; tick < 20'000 && game.stage == 1; ++tick) {
    ship.shield = 2;
    play(1);
  }
  CHECK(game.stage == 2);
  CHECK(game.boss_health == 0);
  CHECK(game.bullets.dropped() == 0);
}
