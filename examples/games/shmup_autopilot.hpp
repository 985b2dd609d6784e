// Plays the game from what a player can see. Part of shmup.cpp.
#pragma once

#include "shmup.hpp"

namespace shmup {

inline constexpr point ship_low{10, 18}, ship_high{width - 10, height - 8};

/// Where the pilot would go if no bullet were coming: to a pickup, or into line with the oldest enemy.
inline point wish_of(const game& g) {
  const point at = hail::position_of(g.ship);
  const float line = g.enemies.empty() ? middle : (*g.enemies.begin()).y;
  return hail::lean_to(at, {70, line}, 30) * 0.7F + hail::seek(at, g.pickups, 170) +
         hail::avoid(at, g.enemies, 40) * 2 + hail::avoid_walls(at, ship_low, ship_high, 24);
}

inline games::input pilot(const game& g) {
  if (g.over != 0) return g.over % 180 == 0 ? games::input{.buttons = fire_button} : games::input{};
  const point at = hail::position_of(g.ship);
  const bool focused = g.bullets.size() > 250 && g.lasers.empty();
  const float speed = focused ? player::slow_speed : player::speed;

  point wish = wish_of(g);
  for (const auto laser : g.lasers) {
    const point across = perpendicular(hail::direction(laser.heading));
    const float gap = dot(at - hail::position_of(laser), across);
    wish += across * ((gap < 0 ? -4.0F : 4.0F) * hail::greater(1 - hail::abs(gap) / 24, 0.0F));
  }
  wish = hail::steer(hail::velocity_of(g.ship) / speed, wish, 0.3F);

  hail::lookahead<> ahead({.position = at,
                           .wish = wish,
                           .radius = g.ship.radius + 0.2F,
                           .speed = speed,
                           .margin = 4,
                           .ticks = 14});
  ahead.keep_inside(ship_low, ship_high).watch(g.bullets).watch(g.enemies);
  const point stick = ahead.dodge() * 127;
  const bool trapped = ahead.danger() > 0.25F && g.ship.shield == 0;
  return {static_cast<std::int8_t>(stick.x), static_cast<std::int8_t>(stick.y),
          static_cast<std::uint8_t>((focused ? laser_button : fire_button) | (trapped ? bomb_button : 0))};
}

}  // namespace shmup
