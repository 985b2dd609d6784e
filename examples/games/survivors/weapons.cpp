// The hero's four weapons, which all fire by themselves.
#include <span>

#include "games/survivors/game.hpp"

namespace survivors {

void game::use_weapons() {
  const auto horde = grid_.build(enemies);  // One index serves every weapon.
  const auto now = static_cast<std::uint32_t>(run.ticks);
  const auto outward = [&](auto enemy) { return hail::unit(hail::position_of(enemy) - player.at()); };

  if (const int rank = player.rank[bolt]; run.ticks % (25 - 2 * rank) == 0) {
    hail::handle<Enemy> targets[5];
    const auto wanted = std::span(targets).first(1 + static_cast<std::size_t>(rank) / 2);
    for (const auto target : wanted.first(horde.nearest(wanted, player.at(), 380))) {
      hail::fire(shots, hail::aimed(hail::position_of(*enemies.get(target))), {player.x, player.y, {}, 9},
                 {.radius = 4, .damage = 3 + 3 * rank, .weapon = bolt, .life = {50}, .pierce = {.limit = 1}});
    }
  }
  if (const int rank = player.rank[lance]; rank > 0 && run.ticks % (76 - 5 * rank) == 0) {
    hail::fire(shots, hail::fan(1 + rank, hail::degrees(9) * rank), {player.x, player.y, player.facing, 8},
               {.radius = 7,
                .damage = 4 + 2 * rank,
                .weapon = lance,
                .life = {70},
                .pierce = {.limit = static_cast<std::uint8_t>(8 + 4 * rank)}});
  }
  horde.collide(shots, [&](auto shot, auto enemy) {
    if (shot.pierce.hit(enemies.handle_of(enemy))) strike(enemy, shot.damage, hail::velocity_of(shot) * 0.3F);
    if (shot.pierce.spent()) shots.kill(shot);
  });
  shots.step([](auto shot) {
    hail::move(shot);
    return shot.life.tick();
  });

  for (int number = 0; number < player.blades(); ++number) {
    horde.query(player.blade(number, static_cast<float>(run.ticks)), [&](auto enemy) {
      if (enemy.cut.every(now, 15)) strike(enemy, 3 + player.rank[orbit], outward(enemy) * 5);
    });
  }
  if (player.rank[aura] > 0) {
    horde.query(player.halo(), [&](auto enemy) {
      if (enemy.burnt.every(now, 24)) strike(enemy, 1 + player.rank[aura] / 2, outward(enemy) * 0.6F);
    });
  }
}

void game::strike(hail::row<Enemy> enemy, int damage, point push) {
  const breed_rules& rules = rules_of(enemy.kind);
  hail::set_velocity(enemy, hail::velocity_of(enemy) + push / rules.weight);
  enemy.flinch = 6;
  enemy.health -= damage;
  if (enemy.health > 0) return;

  ++run.kills;
  puffs.spawn({.x = enemy.x, .y = enemy.y, .kind = enemy.kind});
  // Gems grow rarer with the horde, or a late level would last a moment.
  if (enemy.kind >= breed::wisp || random.chance(1300, 1000 + static_cast<int>(enemies.size()))) {
    gems.spawn({.x = enemy.x, .y = enemy.y, .worth = rules.worth});
  }
  enemies.kill(enemy);
}

}  // namespace survivors
