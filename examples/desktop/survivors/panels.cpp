// The bars, counters and cards.
#include "art.hpp"
#include "view.hpp"

namespace survivors {
namespace {

using desktop::grouped, desktop::screen;
constexpr auto centre = screen::align::centre;
constexpr std::uint32_t shade = hail::rgba(6, 8, 18, 215), dim = hail::rgba(150, 165, 200),
                        gold = hail::rgba(255, 220, 120);

void bar(screen& out, hail::rect area, int part, int whole, std::uint32_t color) {
  out.fill({area.x - 1, area.y - 1, area.width + 2, area.height + 2}, shade);
  area.width *= hail::clamp(static_cast<float>(part) / static_cast<float>(whole), 0, 1);
  out.fill(area, color);
}

void icon(screen& out, upgrade which, point at, float size) {
  constexpr picture pictures[upgrades]{picture::bolt, picture::lance,  picture::blade, picture::halo,
                                       picture::boot, picture::magnet, picture::heart};
  constexpr float natural_sizes[upgrades]{24, 50, 40, 170, 40, 40, 40};
  out.draw({width, height}, hail::look{.at = at,
                                       .kind = pictures[which],
                                       .facing = hail::degrees(which <= lance ? -45 : 0),
                                       .scale = size / natural_sizes[which]});
}

void draw_cards(screen& out, const game& g) {
  out.fill({0, 150, width, 410}, shade);
  out.text(width / 2, 176, "LEVEL " + std::to_string(g.player.level), gold, 5, centre);
  for (int card = 0; card < 3; ++card) {
    const upgrade offer = g.run.offers[card];
    const float x = width / 2 + 330 * static_cast<float>(card - 1);
    const int rank = g.player.rank[offer];
    out.fill({x - 154, 246, 308, 248}, card == g.run.cursor ? gold : hail::rgba(50, 60, 90));
    out.fill({x - 150, 250, 300, 240}, hail::rgba(18, 22, 40));
    icon(out, offer, {x, 315}, 84);
    out.text(x, 376, upgrade_list[offer].name, hail::white, 4, centre);
    out.text(x, 422, upgrade_list[offer].effect, dim, 2, centre);
    out.text(x, 454, rank == 0 ? "NEW" : "Rank " + std::to_string(rank + 1), gold, 2, centre);
  }
  out.text(width / 2, 520, "Left, Right: choose   Z: take", dim, 2, centre);
}

}  // namespace

void draw_panels(screen& out, const game& g) {
  const hero& me = g.player;
  const int seconds_left = (dawn - g.run.ticks + games::ticks_per_second - 1) / games::ticks_per_second;
  out.fill({0, 0, width, 42}, shade);
  bar(out, {0, 0, width, 6}, me.experience, me.experience_needed(), hail::rgba(80, 200, 255));
  out.text(16, 16, "Level " + std::to_string(me.level));
  out.text(width / 2, 12,
           "Dawn in " + std::to_string(seconds_left / 60) + ":" +
               std::to_string(100 + seconds_left % 60).substr(1),
           gold, 3, centre);
  out.text(
      width - 16, 16,
      "Horde " + grouped(g.enemies.size()) + "   Slain " + grouped(static_cast<std::uint64_t>(g.run.kills)),
      hail::white, 2, screen::align::right);
  float x = 140;
  for (int each = 0; each < upgrades; ++each) {
    if (me.rank[each] == 0) continue;
    icon(out, static_cast<upgrade>(each), {x, 24}, 26);
    out.text(x + 16, 16, std::to_string(me.rank[each]), dim);
    x += 54;
  }
  bar(out, {width / 2 - 20, height / 2 + 28, 40, 4}, me.health, me.most_health, hail::rgba(110, 235, 120));
  if (me.winded > 0)
    bar(out, {width / 2 - 20, height / 2 + 34, 40, 2}, me.dash_delay() - me.winded, me.dash_delay(), dim);

  if (g.run.now == phase::choosing) {
    draw_cards(out, g);
  } else if (g.run.now != phase::playing) {
    out.fill({0, 260, width, 200}, shade);
    out.text(width / 2, 296, g.run.now == phase::won ? "YOU SAW THE DAWN" : "THE HORDE HAS YOU", gold, 7,
             centre);
    out.text(width / 2, 400, "Z: play again", hail::white, 3, centre);
  } else if (g.run.ticks < 6 * games::ticks_per_second) {
    out.text(width / 2, height - 70, "Arrows: move   Z: dash   Gather gems, and last until dawn", hail::white,
             2, centre);
  }
}

}  // namespace survivors
