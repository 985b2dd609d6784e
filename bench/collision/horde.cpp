// Crowd separation, and a whole tick of a survivors game: steer, separate, walls, shots and quads.
#include <hailshot/collision.hpp>
#include <hailshot/draw.hpp>
#include <hailshot/motion/crowd.hpp>
#include <hailshot/motion/movers.hpp>

#include "hand_grid.hpp"
#include "horde_by_hand.hpp"
#include "support/vertex.hpp"

namespace bench {
namespace {

using namespace hail::literals;
using point = hail::vec2<float>;

constexpr std::size_t horde_size = 10'000, shot_count = 300;
using horde_pool = hail::pool<Enemy, horde_size>;

/// A horde whose discs cover `cover` of a round field in the middle of the arena.
std::vector<enemy> horde_of(std::size_t count, float cover, std::uint64_t seed) {
  hail::random random{seed};
  std::vector<enemy> horde;
  while (horde.size() < count) {
    const point at = point{arena::width, arena::width} / 2 +
                     random.in_circle(6.5F * std::sqrt(static_cast<float>(count) / cover));
    horde.push_back({at.x, at.y, random.between(smallest_enemy, largest_enemy), 0, 0,
                     random.between(0.5F, 1.0F), random.below(240U)});
  }
  return horde;
}

/// Which of the first few enemies have moved clearly right or down. The contestants round differently.
std::uint64_t directions(const auto& now, const std::vector<enemy>& before) {
  std::uint64_t sum = 0;
  auto moved = now.begin();
  for (std::size_t i = 0; i < 8; ++i, ++moved)
    sum = sum * 4 + ((*moved).x - before[i].x > 0.5F) + std::uint64_t{2} * ((*moved).y - before[i].y > 0.5F);
  return sum;
}

/// Each round takes a new horde, of so many that no branch predictor can learn them.
void add_crowd(std::size_t count, const std::string& density, float cover) {
  const auto hordes = [=] {
    std::vector<std::vector<enemy>> all;
    while (all.size() <= 20'000 / count) all.push_back(horde_of(count, cover, all.size()));
    return all;
  };
  contest("crowd separation", std::to_string(count) + ", " + density, count)
      .peer("hand-written grid",
            [=] {
              return in_turn(hordes(), [enemies = std::vector<enemy>{},
                                        crowd = crowd_by_hand{}](const auto& horde) mutable {
                enemies = horde;
                crowd.separate(enemies);
                return directions(enemies, horde);
              });
            })
      .entry("hail::crowd", 2, [=] {
        // Both sides copy a horde in their own layout.
        std::vector<std::pair<std::vector<enemy>, std::shared_ptr<horde_pool>>> scenes;
        for (const auto& horde : hordes()) {
          scenes.emplace_back(horde, std::make_shared<horde_pool>()).second->spawn_many(horde);
        }
        const auto enemies = std::make_shared<horde_pool>();
        const auto crowd = std::make_shared<hail::crowd<horde_size>>();
        return in_turn(scenes, [=](const auto& scene) {
          enemies->assign(*scene.second);
          crowd->separate(*enemies);
          return directions(*enemies, scene.first);
        });
      });
}

/// What both games have. Enemies weave toward a player in the middle, and one that arrives starts again at
/// the rim, so the horde keeps flowing. Shots fly outward and pierce, and every enemy is drawn facing its
/// way.
struct survivors {
  static constexpr point player{arena::width / 2, arena::width / 2};
  static constexpr float arrival = 250, reach = 1000;
  std::vector<enemy> start = horde_of(horde_size, 0.4F, 1);
  std::vector<vertex> vertices = std::vector<vertex>(4 * horde_size);
  std::size_t respawned = 0;

  /// A point on the rim of the horde.
  point next_entrance() {
    return player + hail::polar(137.5_deg * static_cast<int>(++respawned % 4096), reach);
  }

  static body shot_at(std::size_t i) {
    const point way = hail::polar(137.5_deg * static_cast<int>(i), 1.0F),
                at = player + way * (reach * static_cast<float>(i) / shot_count);
    return {at.x, at.y, 4, way.x * 9, way.y * 9};
  }
  [[nodiscard]] std::uint64_t checksum(std::size_t drawn) const {
    benchmark::DoNotOptimize(vertices.data());
    return drawn + static_cast<std::uint64_t>(vertices[drawn / 2].x / 16) +
           static_cast<std::uint64_t>(vertices[drawn - 1].y / 16);
  }
};

struct survivors_by_hand : survivors {
  std::vector<enemy> enemies = start;
  std::vector<body> shots;
  crowd_by_hand crowd;
  hand_grid<> grid{{0, 0, arena::width, arena::width, spread::even, 4, largest_enemy}, 64};

  survivors_by_hand() {
    while (shots.size() < shot_count) shots.push_back(shot_at(shots.size()));
  }

  std::uint64_t operator()() {
    for (enemy& e : enemies) {
      if (hail::within(e, player, arrival)) hail::set_position(e, next_entrance());
      const float dx = player.x - e.x, dy = player.y - e.y, scale = e.speed / std::sqrt(dx * dx + dy * dy);
      const float weave = 0.25F * hail::sin(3_deg * static_cast<int>(e.age++));
      e.vx += ((dx - dy * weave) * scale - e.vx) * 0.12F;
      e.vy += ((dy + dx * weave) * scale - e.vy) * 0.12F;
    }
    crowd.separate(enemies);
    for (enemy& e : enemies) slide(e);

    grid.sort_by_centre(enemies);
    for (body& s : shots) {
      const area cells = grid.around(s.x, s.y, s.radius + largest_enemy);
      for (int row = cells.top; row <= cells.bottom; ++row) {
        for (const disc& target : grid.run(cells.left, cells.right, row)) {
          if (circles_overlap(s, target)) ++enemies[target.index].hits;
        }
      }
      hail::set_position(s, hail::within(s, player, reach) ? point{s.x + s.vx, s.y + s.vy} : player);
    }

    vertex* end = vertices.data();
    for (const enemy& e : enemies) {
      const float scale = e.radius / std::sqrt(e.vx * e.vx + e.vy * e.vy + 1e-12F), ax = e.vx * scale,
                  ay = e.vy * scale;
      end[0] = {e.x - ax + ay, e.y - ay - ax, ~0U, 0, 0};
      end[1] = {e.x + ax + ay, e.y + ay - ax, ~0U, 1, 0};
      end[2] = {e.x + ax - ay, e.y + ay + ax, ~0U, 1, 1};
      end[3] = {e.x - ax - ay, e.y - ay + ax, ~0U, 0, 1};
      end += 4;
    }
    return checksum(static_cast<std::size_t>(end - vertices.data()));
  }
};

struct survivors_in_pools : survivors {
  horde_pool enemies;
  hail::pool<in<float>::Body, shot_count> shots;
  hail::crowd<horde_size> crowd;
  hail::grid<horde_size> grid;
  std::vector<std::uint32_t> indices = std::vector<std::uint32_t>(6 * horde_size);
  hail::quad_buffer<vertex, std::uint32_t, to_vertex> buffer{vertices, indices, {}};
  hail::sprite_table<2> sprites;

  survivors_in_pools() {
    enemies.spawn_many(start);
    shots.spawn_many(shot_count, shot_at);
    sprites.set(0, {.width = 2, .height = 2});
  }

  std::uint64_t operator()() {
    enemies.each_if([](auto e) { return hail::within(e, player, arrival); },
                    [&](auto e) { hail::set_position(e, next_entrance()); });
    enemies.step_wide([](auto e) {
      const auto toward = hail::unit(player - hail::position_of(e));
      const auto weave = 0.25F * hail::sin(3_deg * e.age++);
      hail::set_velocity(e, hail::lerp(hail::velocity_of(e),
                                       (toward + hail::perpendicular(toward) * weave) * e.speed, 0.12F));
    });
    crowd.separate(enemies);
    hail::move_all_among(
        enemies,
        hail::tile_map{arena::side, arena::side, arena::tile, [](std::size_t i) { return field.tiles[i]; }},
        hail::at_wall::slide);

    grid.collide(shots, enemies, [](auto /*shot*/, auto e) { ++e.hits; });
    shots.step_wide([](auto s) {
      hail::set_position(s, hail::select(hail::within(s, player, reach),
                                         hail::position_of(s) + hail::velocity_of(s), player));
    });

    std::size_t drawn = 0;
    hail::draw(
        buffer, sprites, {arena::width, arena::width},
        [&](const auto& batch) { drawn += batch.vertices.size(); },
        hail::drawn(enemies, [](auto e) { return hail::wide_look{{e.x, e.y}, 0, {e.vx, e.vy}, e.radius}; }));
    return checksum(drawn);
  }
};

}  // namespace

void add_horde_contests() {
  add_crowd(500, "packed", 0.9F);
  add_crowd(horde_size, "sparse", 0.1F);
  add_crowd(horde_size, "packed", 0.9F);
  contest("a survivors tick", std::to_string(horde_size), horde_size)
      .peer("by hand", with<survivors_by_hand>())
      .entry("hailshot", 4, with<survivors_in_pools>());
}

}  // namespace bench
