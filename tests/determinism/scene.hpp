// A small game that uses every part of motion and replay, with collision, in float or fixed point.
#pragma once

#include <cstdint>

#include <hailshot/collision.hpp>
#include <hailshot/motion.hpp>
#include <hailshot/pool.hpp>
#include <hailshot/replay.hpp>

namespace determinism {

using namespace hail::literals;
using hail::angle;

/// How often each thing has happened.
struct events {
  int splits = 0, redirects = 0, retargets = 0, turret_volleys = 0, kills = 0, guards_shot = 0, grazes = 0;
};

template <class T>
struct scene {
  using vec = hail::vec2<T>;
  enum kind : std::uint8_t { plain, faster, curving, weaving, orbiting };

  template <template <class> class F>
  struct Enemy {
    F<T> x{}, y{}, radius = 7, travelled{};
    F<int> route{}, health = 3;
  };
  template <template <class> class F>
  struct Bullet {
    F<T> x{}, y{}, vx{}, vy{}, radius = 2;
    F<angle> phase{};
    F<std::uint8_t> kind{}, fuse{};
    F<hail::hit_timer> graze{};
  };
  template <template <class> class F>
  struct Missile {
    F<T> x{}, y{}, speed{}, radius = 3;
    F<angle> heading{};
    F<hail::handle<Enemy>> target{};
    F<hail::pierce<Enemy, 2>> pierce{};
  };

  static constexpr vec corner{400, 240};
  static constexpr hail::wave<int> stage[] = {{.at = 0, .count = 12, .every = 9, .what = 0},
                                              {.at = 60, .count = 40, .every = 12, .what = 1},
                                              {.at = 200, .count = 30, .what = 2}};

  hail::ordered_pool<Bullet, 112> bullets;
  hail::pool<Missile, 48> missiles;
  hail::slot_pool<Enemy, 64> enemies;
  hail::random random;
  hail::timeline time;
  hail::emitter boss = hail::every(7).bursts(4, 30), launcher = hail::per_second(14);
  hail::turret<hail::handle<Enemy>, T> turret;
  hail::row_formation<T> row{40, 60, 3, 16, {{20, 0}, {0, T{1} / 3}, 50}};
  hail::conveyor_formation<T> belt{10, 100, 3, 9, {{1, T{1} / 7}, 300, -1}};
  hail::patrol_formation<T> patrol{100, 30, 3, 12, {{200, 110}, T{5} / 3}};
  hail::ring_formation<T> ring{200, 50, 3, 16, {35, 2_deg}};
  vec ship{200, 200}, wish{};
  angle wandering{};
  events seen;

  struct scratch {
    hail::grid<64> grid;
    hail::crowd<64> crowd;
    hail::path<T, 32> routes[2] = {
        hail::path<T, 32>::spline({{-9, 20}, {150, 90}, {260, 30}, {330, 120}, {420, 80}}),
        hail::path<T, 32>::polyline({{30, 10}, {370, 25}, {210, 130}}).looped()};
  };

  void tick(scratch& tools) {
    move_enemies(tools);
    shoot();
    move_bullets();
    fly_ship();
    move_missiles(tools);
  }

  void move_enemies(scratch& tools) {
    time.play(stage, [&](int route, int /*member*/) {
      const auto spawned = enemies.spawn({.x = 200, .y = 20, .route = route});
      if (!enemies.alive(turret.owner)) turret = {spawned, {0, 8}, hail::per_second(5).after(3)};
    });
    enemies.each([&](auto e) {
      if (e.route == 2)
        return hail::set_position(e, hail::position_of(e) + hail::lean_to(hail::position_of(e), ship) / 4);
      if (!hail::follow(e, tools.routes[e.route], e.travelled, T{7} / 3)) enemies.kill(e);
    });
    tools.crowd.separate(enemies);
  }

  void shoot() {
    for (const int volley : boss.tick()) {
      const auto pattern = hail::spiral(5, 13_deg, volley) | hail::ahead(9) | hail::stack(2, T{1} / 3);
      hail::fire(bullets, pattern, {200, 50, 0_deg, 1}, {}, [](auto& b, int i) {
        b.kind = static_cast<std::uint8_t>(i % 5);
        b.fuse = static_cast<std::uint8_t>(b.kind == plain ? 0 : 30 + i);
      });
    }
    turret.tick(enemies, [&](vec muzzle, int /*volley*/) {
      ++seen.turret_volleys;
      hail::fire_all(bullets, hail::aimed(ship) | hail::spread(random, 3, 12_deg, T{1} / 2),
                     {muzzle.x, muzzle.y, 0_deg, 3});
    });
    hail::burn_fuses(bullets, [&](auto b) {
      if (b.kind == curving) {
        seen.splits += hail::split(bullets, b, hail::fan(3, 50_deg)) > 0;
        bullets.kill(b);  // Even if there was no room for a child.
      } else if (b.kind == orbiting) {
        b.kind = faster;
        hail::redirect(b, hail::aimed(ship));
        ++seen.redirects;
      }
    });
  }

  void move_bullets() {
    constexpr auto steer = hail::by_kind([](auto /*b*/) {},
                                         [](auto b) {
                                           hail::accelerate(b, T{1} / 30, 4);
                                           hail::home(b, {200, 220}, 1_deg);
                                         },
                                         [](auto b) { hail::turn(b, 1.3_deg); },
                                         [](auto b) { hail::weave(b, b.phase, 9_deg, 11); },
                                         [](auto b) { hail::orbit(b, b.phase, 5_deg, {200, 50}, 25); });
    bullets.step([steer](auto b) {
      steer(b);
      hail::move(b);
      return b.x > 0 && b.y > 0 && b.x < corner.x && b.y < corner.y;
    });
    bullets.each(
        [&](auto b) { seen.grazes += hail::within(hail::position_of(b), ship, 25) && b.graze.once(); });
  }

  void fly_ship() {
    const vec sum = hail::avoid(ship, enemies, 50) * 2 + hail::avoid_walls(ship, {}, corner, 30) +
                    hail::seek(ship, enemies, 150) / 3 + hail::wander<T>(wandering, random, 20_deg) +
                    hail::lean_to(ship, {200, 190}, 80);
    wish = hail::steer(wish, sum, T{1} / 5);
    ship +=
        hail::lookahead<T>({.position = ship, .wish = wish}).keep_inside({}, corner).watch(bullets).dodge() *
        2;
  }

  void move_missiles(scratch& tools) {
    if (launcher.tick()) hail::fire(missiles, hail::spread(random, 1, 70_deg), {ship.x, ship.y, -90_deg, 1});
    hail::home_all(missiles, enemies, 4_deg, [&](auto /*m*/) {
      ++seen.retargets;
      const auto all = enemies.slots();
      return all.empty() ? hail::handle<Enemy>{} : enemies.loop().handle_at(random.below(all.size()));
    });
    missiles.each([&](auto m) {
      hail::accelerate(m, T{1} / 9, 5);
      hail::move(m);
      if (!hail::within(hail::position_of(m), corner / 2, 260)) missiles.kill(m);
    });
    tools.grid.collide(missiles, enemies, [&](auto m, auto e) {
      if (m.pierce.hit(enemies.handle_of(e)) && --e.health == 0) seen.kills += enemies.kill(e);
      if (m.pierce.spent()) missiles.kill(m);
    });
    guard(row);
    guard(belt);
    guard(patrol);
    guard(ring);
  }

  template <class Formation>
  void guard(Formation& group) {
    group.advance();
    group.collide(missiles,
                  [&](auto m, int member) { seen.guards_shot += group.kill(member) && missiles.kill(m); });
  }

  /// The whole state, and what `hash` leaves out of a pool.
  [[nodiscard]] std::uint64_t checksum() const {
    return hail::hash(*this, bullets.dropped(), enemies.dropped());
  }
};

}  // namespace determinism
