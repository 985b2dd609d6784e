// Draws the shmup's state.
#include <functional>
#include <span>

#include "display.hpp"

namespace {

using shmup::point, shmup::sprite;

/// Lines and rings are rows of small sprites, at `place(0)` to `place(count - 1)`.
template <class Place>
void draw_chain(display& out, extra_kind kind, int count, Place place) {
  static point places[128];
  const std::span<point> used(places, static_cast<std::size_t>(hail::clamp(count, 0, 128)));
  for (int i = 0; point& at : used) at = place(i++);
  out.screen.draw(out.sprites[kind], hail::drawn(used, std::identity{}));
}

void draw_line(display& out, extra_kind kind, point from, point to, float spacing) {
  const float length = hail::length(to - from);
  if (length < 1) return;
  const point step = (to - from) * (spacing / length);
  draw_chain(out, kind, static_cast<int>(length / spacing) + 1,
             [&](int i) { return from + step * static_cast<float>(i); });
}

void draw_rays(display& out, const shmup::game& game) {
  const shmup::player& ship = game.ship;
  if (ship.laser > 14)
    draw_line(out, ray, {ship.x + 10 + static_cast<float>(game.ticks % 4), ship.y},
              {ship.x + ship.laser, ship.y}, 8);
  game.lasers.each([&](auto laser) {
    const hail::capsule line = shmup::beam_of(laser);
    const bool live = laser.age >= shmup::laser_warning;
    draw_line(out, live ? beam : dot, {line.x0, line.y0}, {line.x1, line.y1}, live ? 4 : 10);
  });
  const int links = hail::lesser(static_cast<int>(game.shock.radius), 128);
  draw_chain(out, dot, links, [&, step = hail::circle_over(links)](int i) {
    return hail::position_of(game.shock) + hail::polar(step * i, game.shock.radius);
  });
}

void draw_status(display& out, const shmup::game& game) {
  const int after_score = out.write(3, 2, game.score, 8);
  out.write(out.write(after_score + display::glyph_width, 2, "*"), 2,
            static_cast<std::uint32_t>(game.multiplier()));
  for (int i = 0; i < game.ship.lives; ++i) out.stamp(sprite::life, 9 + 13 * i, shmup::height - 9);
  for (int i = 0; i < game.ship.bombs; ++i)
    out.stamp(sprite::bomb, 9 + 13 * (game.ship.lives + i) + 6, shmup::height - 9);

  if (game.boss_health > 0) {
    const float left =
        160 * static_cast<float>(game.boss_health) / (shmup::boss_phases * shmup::boss_phase_health);
    draw_line(out, ray, {392, 8}, {392 - left, 8}, 8);
    out.write(120, 2, shmup::phase_names[game.boss_phase]);
  } else {
    out.write(out.write(332, 2, "STAGE "), 2, static_cast<std::uint32_t>(game.stage));
  }
  if (game.warning % 30 >= 10) out.write_centred(100, "- WARNING -");
  if (game.over != 0) out.write_centred(100, "GAME OVER");
}

}  // namespace

void draw_game(display& out, const shmup::game& game) {
  hail::random stars(1);
  draw_chain(out, star, 40, [&](int i) {
    const std::uint32_t travelled =
        stars.below(400U) + game.ticks * static_cast<std::uint32_t>(1 + i % 3) / 4;
    return point{static_cast<float>(399 - travelled % 400), static_cast<float>(stars.below(190))};
  });
  draw_rays(out, game);

  const auto mote = [](auto m) { return hail::mono_look{.at = {m.x, m.y}, .kind = m.kind, .age = m.age}; };
  const auto enemy = [&game](auto e) {
    const bool flashes = e.flash != 0 && game.ticks % 8 < 2;
    return hail::mono_look{
        .at = {e.x, e.y}, .kind = static_cast<int>(e.kind) + (flashes ? flashing : 0), .age = e.age};
  };
  const auto bullet = [](auto b) {
    return hail::mono_look{.at = {b.x, b.y}, .kind = b.kind, .facing = {b.vx, b.vy}};
  };
  const bool shown = game.over == 0 && game.ship.shield % 8 < 5;
  const hail::mono_look ship{{game.ship.x, game.ship.y}, sprite::ship};

  out.screen.draw(out.sprites, hail::drawn(game.effects, mote), hail::drawn(game.gems, mote),
                  hail::drawn(game.pickups, mote), hail::drawn(game.shots, mote),
                  hail::drawn(game.enemies, enemy),
                  hail::drawn(std::span(&ship, shown ? 1 : 0), std::identity{}));
  out.screen.draw(out.bullet_sprites, hail::drawn(game.bullets, bullet));
  if (game.over == 0) out.stamp(core, hail::floor_to_int(game.ship.x), hail::floor_to_int(game.ship.y));
  draw_status(out, game);
}
