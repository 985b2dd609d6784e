// How the enemies arrive, move and attack.
#include "games/survivors/game.hpp"

namespace survivors {

void game::grow_horde(int most_new, float nearest) {
  if (run.ticks % minute == 0 && run.ticks > 0) spawn(breed::titan, horizon());
  if (run.ticks % 200 == 0 && run.ticks > minute / 2) spawn(breed::wisp, horizon());

  const float d = depth();
  const int wanted = 110 + static_cast<int>((full_horde - 110) * (0.03F * d + 0.97F * d * d * d));
  // Bats come in flocks, for four seconds in every twenty.
  const int bats_in_100 = run.ticks % 1200 > 960 ? 60 : 3, beetles_in_100 = 1 + run.ticks / minute;
  for (int missing = hail::lesser(wanted - static_cast<int>(enemies.size()), most_new); missing > 0;
       --missing) {
    const int roll = random.below(100);
    spawn(roll < bats_in_100            ? breed::bat
          : roll < 100 - beetles_in_100 ? breed::mite
                                        : breed::beetle,
          nearest);
  }
}

/// Somewhere from `nearest` to just over the horizon, clear of the walls.
void game::spawn(breed kind, float nearest) {
  const breed_rules& rules = rules_of(kind);
  const float minutes = static_cast<float>(run.ticks) / minute, toughness = 1 + minutes * (1 + minutes / 2);
  for (int attempt = 0; attempt < 16; ++attempt) {
    const float distance = random.between(nearest + rules.radius, horizon() + 100);
    const point at = player.at() + hail::polar(random.heading(), distance);
    bool blocked = !hail::in_view(hail::box{0.0F, 0, field_size, field_size}, at.x, at.y, 0);
    walls().each_wall(hail::box_around(at.x, at.y, rules.radius, rules.radius),
                      [&](auto /*wall*/) { blocked = true; });
    if (blocked) continue;
    enemies.spawn({.x = at.x,
                   .y = at.y,
                   .radius = rules.radius,
                   .speed = rules.speed * random.between(0.85F, 1.15F),
                   .health = static_cast<int>(rules.health * toughness),
                   .age = random.below(240),
                   .kind = kind});
    return;
  }
}

void game::move_horde() {
  enemies.step_wide([to = player.at(), lost = horizon() + 400](auto enemy) {
    const auto at = hail::position_of(enemy), toward = hail::unit(to - at);
    const auto weave =
        hail::sin(hail::degrees(3) * enemy.age) * hail::select(enemy.kind == breed::bat, 0.9F, 0.25F);
    const auto wish = (toward + hail::perpendicular(toward) * weave) * enemy.speed;
    hail::remember(enemy);
    hail::set_velocity(enemy, hail::lerp(hail::velocity_of(enemy), wish, 0.12F));
    hail::count_down(enemy.flinch);
    ++enemy.age;
    return enemy.kind == breed::titan || hail::within(at, to, lost);  // Stragglers are replaced up ahead.
  });
  crowd_.separate(enemies, 0.8F);

  hail::move_all_among(enemies, walls(), hail::at_wall::slide);
  enemies.each_if([](auto enemy) { return enemy.kind >= breed::wisp; },
                  [&](auto enemy) {
                    if (enemy.kind == breed::wisp && enemy.age % 150 == 0) {
                      hail::fire(spit, hail::aimed(player.at()), {enemy.x, enemy.y, {}, 2.3F});
                    } else if (enemy.kind == breed::titan && enemy.age % 110 == 0) {
                      hail::fire(spit, hail::ring(10 + 2 * run.ticks / minute),
                                 {enemy.x, enemy.y, random.heading(), 1.8F});
                    }
                  });
  spit.step_wide([](auto drop) {
    hail::move(drop);
    return drop.life.tick();
  });
}

void game::hurt_player() {
  if (player.shielded > 0 || player.dashing > 0) return;
  int damage = 0;
  hail::collide(player, enemies,
                [&](auto enemy) { damage = hail::greater(damage, rules_of(enemy.kind).damage); });
  hail::collide(player, spit, [&](auto drop) {
    damage = hail::greater(damage, 10);
    spit.kill(drop);
  });
  if (damage == 0) return;
  player.health = hail::greater(player.health - damage, 0);
  player.shielded = 30;
  // A blow throws the crowd back, which gives a way out.
  hail::collide(hail::circle{player.x, player.y, 50}, enemies, [&](auto enemy) {
    strike(enemy, 0, hail::unit(hail::position_of(enemy) - player.at()) * 4);
  });
}

}  // namespace survivors
