// A scene that uses every part of collision, walls and drawing, in float or fixed point. It has enough bodies
// for the grid to build its index.
#pragma once

#include <cstdint>

#include <hailshot/collision.hpp>
#include <hailshot/draw.hpp>
#include <hailshot/draw/blit.hpp>
#include <hailshot/motion.hpp>
#include <hailshot/replay.hpp>

namespace determinism {

/// How often each kind of hit has happened.
struct hits {
  int collided = 0, swept = 0, paired = 0, queried = 0, rays = 0, casts = 0, nearest = 0, scanned = 0,
      walls = 0, grazed = 0, tile_rays = 0;
};

template <class T>
struct arena {
  using vec = hail::vec2<T>;
  static constexpr int side = 640, middle = side / 2, tile = 32;
  static constexpr T drag[] = {1, T{15} / 16, T{9} / 10};

  template <template <class> class F>
  struct Body {
    F<T> x{}, y{}, vx{}, vy{}, radius{};
    F<std::uint8_t> kind{}, bounces{};
  };
  using bodies = hail::pool<Body, 400>;

  bodies foes, shots;
  hail::random random;
  hits seen;
  std::uint64_t contacts = 0;  // A hash of every contact, in the order of its report.

  void tick(hail::grid<400>& grid) {
    refill(foes, 9, 2);
    refill(shots, 3, 12);
    ask(grid);
    scan();
    move_foes();
    move_shots();
  }

  void refill(bodies& pool, T largest, T fastest) {
    while (pool.room() != 0) {
      const vec velocity = random.in_circle(fastest);
      pool.spawn({random.between(T{0}, T{side}), random.between(T{0}, T{side}), velocity.x, velocity.y,
                  random.between(T{1}, largest), static_cast<std::uint8_t>(random.below(3)), 2});
    }
  }

  void note(int& count, const auto&... what) {
    ++count;
    contacts = hail::hash(contacts, what...);
  }

  void ask(hail::grid<400>& grid) {
    const vec from{random.between(T{0}, T{side}), random.between(T{0}, T{side})},
        by = random.in_circle(T{500});
    const auto built = grid.build(foes);
    built.pairs([&](auto a, auto b) { note(seen.paired, a.x, b.x); });
    built.collide(shots, [&](auto s, auto f) { note(seen.collided, s.x, f.x); });
    built.sweep(shots, [&](auto s, auto f, const hail::contact<T>& at) {
      note(seen.swept, f.x, at);
      f.x -= at.normal.x;  // Knockback.
      if (s.kind == 0) foes.kill(f);
      shots.kill(s);
    });
    built.query(hail::capsule<T>{from.x, from.y, from.x + by.x, from.y + by.y, 6},
                [&](auto f) { note(seen.queried, f.x); });
    built.ray(from, by, [&](auto f, const hail::contact<T>& at) { note(seen.rays, f.x, at); });
    built.cast(hail::moving{hail::box_around(from.x, from.y, T{5}, T{8}), by.y, by.x},
               [&](auto f, const hail::contact<T>& at) { note(seen.casts, f.x, at); });
    hail::handle<Body> closest[4]{};
    if (built.nearest(closest, from, T{60}) != 0) note(seen.nearest, closest, built.nearest(by));
  }

  void scan() {
    const hail::oriented_box<T> blade{middle, middle, 90, 7, random.heading()};
    hail::collide(blade, foes, [&](auto f) {
      note(seen.scanned, hail::sweep(hail::moving{hail::shape_of(f), f.vx, f.vy}, blade));
    });
    hail::sweep(hail::moving{hail::circle<T>{0, 0, 12}, T{side}, T{side}}, shots,
                [&](auto s, const hail::contact<T>& at) { note(seen.scanned, s.x, at); });
  }

  void move_foes() {
    const hail::tile_map walls{side / tile, side / tile, T{tile}, [](int column, int row) {
                                 return column % 19 == 0 || row % 19 == 0 ||
                                        (column * 7 + row * row) % 13 == 0;
                               }};
    foes.each([&](auto f) {
      constexpr hail::at_wall responses[] = {hail::at_wall::stop, hail::at_wall::slide,
                                             hail::at_wall::bounce};
      if (const auto at = hail::move_among(f, walls, responses[f.kind])) note(seen.walls, at);
      if (const auto at = walls.ray(hail::position_of(f), hail::velocity_of(f) * 90))
        note(seen.tile_rays, at);
    });
  }

  void move_shots() {
    shots.step_wide([](auto s) {
      s.vx *= hail::gather(drag, s.kind);
      s.x += s.vx;
      s.y += s.vy;
      const auto bounces = s.bounces > 0 && (s.y < 0 || s.y > side);
      s.vy = hail::select(bounces, -s.vy, s.vy);
      hail::where(bounces, s.bounces) -= std::uint8_t{1};
      return s.x > 0 && s.y > -20 && s.x <= side && s.y <= side + 20;
    });
    shots.each_if([](auto s) { return hail::within(s, vec{middle, middle}, T{40}); },
                  [&](auto s) { note(seen.grazed, s.x, shots.kill(s)); });
  }
};

/// Draws an arena in each way, and hashes what comes out.
class painter {
 public:
  /// The corners of quads and instances are floats, whatever the game's numbers are.
  hail::hasher corners, pixels;

  painter() {
    for (int kind = 0; kind < 3; ++kind) {
      mono_sprites_.set(kind, {.width = 5 + 6 * kind, .height = 7, .turns = 4},
                        [](int x, int y, int /*frame*/, int turn) {
                          return (x + y * turn) % 3 == 0 ? hail::ink::clear : hail::ink::light;
                        });
    }
  }

  template <class Pool>
  void paint(const Pool& bodies) {
    static constexpr hail::sprite_table<3> sprites{
        {.width = 8, .height = 4, .area = {0, 0, 1.0F / 7, 1}, .frames = 7},
        {.width = 6, .height = 6, .layer = -1},
        {.width = 9, .height = 3, .texture = 1}};
    const auto look = [](auto b) {
      return hail::look{.at = {b.x, b.y}, .kind = b.kind, .facing = {b.vx, b.vy}, .age = b.bounces};
    };
    hail::camera camera(400, 240, 0.75F);
    camera.corner = {30.5F, 100};
    const hail::quad_buffer quads(vertices_, indices_,
                                  [](hail::corner c) { return vertex{c.x, c.y, c.u, c.v}; });
    pixels.add(std::uint64_t{hail::draw(
        quads, sprites, camera, [&](auto batch) { corners.add(batch.vertices); },
        hail::drawn(bodies, look))});
    hail::draw(
        hail::instance_buffer(instances_), sprites, camera, [&](auto batch) { corners.add(batch.instances); },
        hail::drawn(bodies, look));

    screen_.begin(frame_, hail::ink::dark);
    screen_.draw(mono_sprites_, hail::drawn(bodies, [](auto b) {
                   return hail::mono_look{.at = {b.x, b.y}, .kind = b.kind, .facing = hail::heading_of(b)};
                 }));
    screen_.end([&](int first, int last) { pixels.add(first, last); });
    pixels.add(frame_);
  }

 private:
  struct vertex {
    float x, y, u, v;
  };
  vertex vertices_[4 * 100]{};
  std::uint16_t indices_[6 * 100]{};
  hail::instance instances_[100]{};
  hail::mono_table<3, 8192> mono_sprites_;
  hail::playdate_screen screen_;
  alignas(4) std::uint8_t frame_[52 * 240]{};
};

}  // namespace determinism
