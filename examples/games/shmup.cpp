// The rules of the shmup.
#include "shmup.hpp"

#include "shmup_autopilot.hpp"
#include "shmup_stage.hpp"

namespace shmup {
namespace {

constexpr hail::box<float> field{0, 0, width, height};

hail::grid<48> grid;  // It holds no game state.

void award(game& g, int points) {
  if (g.over != 0) return;
  g.score = hail::lesser(g.score + static_cast<std::uint32_t>(points * g.multiplier()), 999'999'999U);
}

void sparkle(game& g, point at, int sparks) {
  hail::fire(g.effects, hail::spread(g.random, sparks, 180_deg, 1), {at.x, at.y, {}, 1.5F},
             {.kind = sprite::spark});
}

void explode(game& g, point at, int blasts) {
  hail::fire(g.effects, hail::spread(g.random, blasts, 180_deg, 0.2F * static_cast<float>(blasts)),
             {at.x, at.y}, {.kind = sprite::blast});
  sparkle(g, at, 4 + 2 * blasts);
}

void drop(game& g, point at, sprite kind) {
  g.pickups.spawn({.x = at.x, .y = at.y, .vx = -0.7F, .radius = 6, .kind = kind});
}

void start_shock(game& g, point at) {
  g.shock = {at.x, at.y, 1};
  g.lasers.clear();
}

/// Armour in its first moments lets an enemy get on to the screen.
void hurt(enemy e, int damage) {
  if (e.age < 36) return;
  e.health -= damage;
  e.flash = 2;
}

/// The laser stops at the first enemy in its way.
void fire_laser(game& g) {
  player& ship = g.ship;
  ship.laser = width - ship.x;
  const hail::moving beam{hail::circle{ship.x, ship.y, 4}, ship.laser, 0};
  hail::sweep(beam, g.enemies, [&](enemy e, hail::contact<float> at) {
    ship.laser = hail::greater(at.point.x - ship.x, 1.0F);
    hurt(e, e.age % 4 < ship.power ? 2 : 1);
    if (g.ticks % 4 == 0) sparkle(g, at.point, 1);
    return hail::search::stop;
  });
}

void control_ship(game& g, games::input input, games::input pressed) {
  player& ship = g.ship;
  const bool focused = input.holds(laser_button);
  const point from = hail::position_of(ship);
  const point stick = hail::limited(point{float(input.x), float(input.y)} / 127, 1);
  const point to = from + stick * (focused ? player::slow_speed : player::speed);
  hail::set_position(
      ship, {hail::clamp(to.x, ship_low.x, ship_high.x), hail::clamp(to.y, ship_low.y, ship_high.y)});
  hail::set_velocity(ship, hail::position_of(ship) - from);
  hail::count_down(ship.shield);

  if (focused) fire_laser(g);
  if (ship.gun.tick(input.holds(fire_button) && !focused)) {
    hail::fire(g.shots, hail::fan(ship.power + 1, 4_deg * ship.power) | hail::ahead(8),
               {ship.x, ship.y, {}, 8}, {.radius = 4, .kind = sprite::shot});
  }
  if (pressed.holds(bomb_button) && ship.bombs > 0) {
    --ship.bombs;
    ship.shield = 120;
    start_shock(g, from);
    g.enemies.each([](enemy e) { e.health -= 100; });
  }
}

/// Each phase of the boss ends in a shock wave and a breather, in which it takes no harm. It also tires, so
/// that no phase lasts for ever.
void track_boss(game& g, enemy boss) {
  const int at_phase_start = (boss_phases - g.boss_phase) * boss_phase_health;
  boss.health = boss.gun.fired == 0 ? at_phase_start : boss.health - boss.age % 2;
  g.boss_health = hail::greater(boss.health, 0);
  if (boss.health > at_phase_start - boss_phase_health) return;
  start_shock(g, hail::position_of(boss));
  explode(g, hail::position_of(boss), 8);
  boss.gun = breed_of(sprite::boss).gun;
  g.boss_phase = (g.boss_phase + 1) % boss_phases;
  drop(g, hail::position_of(boss),
       g.boss_phase == 0   ? sprite::life
       : g.boss_phase == 2 ? sprite::bomb
                           : sprite::power);
  if (g.boss_phase == 0) ++g.stage, g.waves.tick = -120;
}

void update_enemies(game& g) {
  g.enemies.step([&](enemy e) {
    if (e.kind == sprite::boss) track_boss(g, e);
    if (e.health <= 0) {
      explode(g, hail::position_of(e), static_cast<int>(e.radius) / 4);
      award(g, breed_of(e.kind).points);
      if (e.kind == sprite::carrier) drop(g, hail::position_of(e), sprite::power);
      return false;
    }
    const bool staying = fly(g, e);
    ++e.age;
    hail::count_down(e.flash);
    // Nothing fires from off the screen, or from so close that it could not be dodged.
    const bool fair =
        in_view(field, e.x, e.y, 0) && !within(hail::position_of(e), hail::position_of(g.ship), 48);
    for (const int volley : e.gun.tick(fair || e.kind == sprite::boss || e.kind == sprite::mine))
      attack(g, e, volley);
    return staying;
  });
}

void move_the_rest(game& g) {
  const auto drift = [](auto thing) {
    hail::move(thing);
    return in_view(field, thing.x, thing.y, 6);
  };
  const point ship = hail::position_of(g.ship);
  g.bullets.step(drift);
  g.shots.step(drift);
  g.lasers.step([](auto laser) { return ++laser.age < laser_ticks; });
  g.effects.step([&](auto effect) { return drift(effect) && ++effect.age < effect_ticks; });
  g.pickups.step([&](auto p) {
    if (within(hail::position_of(p), ship, 48))
      hail::set_velocity(p, hail::lean_to(hail::position_of(p), ship) * 3);
    return drift(p);
  });
  g.gems.step([&](auto gem) {
    hail::set_velocity(gem,
                       hail::lean_to(hail::position_of(gem), ship) * (static_cast<float>(++gem.age) / 5));
    hail::move(gem);
    return !within(hail::position_of(gem), ship, player::graze_radius);
  });
}

void spread_shock(game& g) {
  if (g.shock.radius == 0) return;
  hail::bomb(g.shock, g.bullets, g.gems, [&](auto b) {
    award(g, 10);
    return hail::value<Mote>{.x = b.x, .y = b.y, .kind = sprite::gem};
  });
  g.shock.radius = g.shock.radius < 470 ? g.shock.radius + 8 : 0;
}

void collect(game& g) {
  player& ship = g.ship;
  hail::collide(hail::circle{ship.x, ship.y, player::graze_radius}, g.pickups, [&](auto p) {
    if (p.kind == sprite::power) ship.power = hail::lesser(ship.power + 1, player::most_power);
    if (p.kind == sprite::bomb) ship.bombs = hail::lesser(ship.bombs + 1, player::most_in_stock);
    if (p.kind == sprite::life) ship.lives = hail::lesser(ship.lives + 1, player::most_in_stock);
    award(g, 1000);
    sparkle(g, hail::position_of(p), 8);
    g.pickups.kill(p);
  });
}

/// Bullets that pass close by score, once each. A hit stops the world, to show what it was.
void endanger(game& g) {
  if (g.ship.shield != 0) return;
  bool hit = false;
  hail::collide(hail::circle{g.ship.x, g.ship.y, player::graze_radius}, g.bullets, [&](auto b) {
    hit = hit || overlaps(hail::shape_of(g.ship), hail::shape_of(b));
    if (b.grazed) return;
    b.grazed = true;
    ++g.grazes;
    award(g, 50);
    sparkle(g, hail::position_of(b), 1);
  });
  hail::collide(g.ship, g.enemies, [&](auto) { hit = true; });
  hail::collide(g.ship, hail::shaped(g.lasers, [](auto laser) { return beam_of(laser); }),
                [&](auto laser) { hit = hit || laser.age >= laser_warning; });
  if (hit) g.freeze = 24;
}

void lose_life(game& g) {
  player& ship = g.ship;
  explode(g, hail::position_of(ship), 6);
  if (--ship.lives == 0) {
    g.over = 1;
    return;
  }
  start_shock(g, hail::position_of(ship));
  g.grazes = 0;
  ship.shield = 180;
  ship.bombs = hail::greater(ship.bombs, 2);
  ship.power = hail::greater(ship.power - 1, 1);
}

}  // namespace

void game::start(std::uint32_t seed) {
  static_cast<status&>(*this) = {
      .ship =
          {.x = 60, .y = middle, .radius = 1.5F, .lives = 3, .bombs = 2, .power = 1, .gun = hail::every(5)},
      .stage = 1,
      .random = hail::random(seed)};
  [](auto&... pools) { (pools.clear(), ...); }(bullets, enemies, lasers, shots, gems, pickups, effects);
}

void game::tick(games::input input) {
  const games::input pressed = input.pressed_since(held);
  held = input;
  if (over > games::ticks_per_second && pressed.holds(fire_button)) return start(random.next());
  if (hail::count_down(freeze)) lose_life(*this);
  if (freeze != 0) return;

  ++ticks;
  ship.laser = 0;
  if (over == 0) control_ship(*this, input, pressed);
  direct(*this);
  update_enemies(*this);
  move_the_rest(*this);
  grid.collide(shots, enemies, [&](auto shot, enemy e) {
    hurt(e, 2);
    shots.kill(shot);
  });
  spread_shock(*this);
  if (over == 0) {
    collect(*this);
    endanger(*this);
  } else {
    ++over;
  }
}

games::input game::autopilot() const { return pilot(*this); }

std::uint64_t game::hash() const {
  return hail::hash(static_cast<const status&>(*this), bullets, enemies, lasers, shots, gems, pickups,
                    effects);
}

}  // namespace shmup
