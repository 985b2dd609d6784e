// Jobs with no grid: one shape against a pool, and a pool among tiles.
#include <algorithm>
#include <hailshot/collision.hpp>

#include "scenes.hpp"

namespace bench {
namespace {

/// Wanders over the field, so that the hits differ from round to round.
struct player {
  float x = 0, y = 0, radius = 12;
  player& moved() {
    x = x > 1800 ? x - 1777 : x + 71;
    y = y > 1000 ? y - 983 : y + 37;
    return *this;
  }
  [[nodiscard]] hail::capsule<float> laser() const { return {x, y, 1920 - x, 1080 - y, 3}; }
};

bool laser_overlaps(const hail::capsule<float>& laser, const body& b) {
  const float ax = laser.x1 - laser.x0, ay = laser.y1 - laser.y0, px = b.x - laser.x0, py = b.y - laser.y0;
  const float across = px * ay - py * ax, reach = laser.radius + b.radius;
  if (across * across >= reach * reach * (ax * ax + ay * ay)) return false;
  const float along = std::clamp((px * ax + py * ay) * (1 / (ax * ax + ay * ay)), 0.0F, 1.0F);
  const float dx = px - ax * along, dy = py - ay * along;
  return dx * dx + dy * dy < reach * reach;
}

/// The same bullets in every round, as a game's are still in the cache from moving them.
std::vector<scene> one_scene(std::size_t count) { return {recipe{count, 0, 1920, 1080}.scenes()[0]}; }

template <std::size_t Count, class Overlaps, class Shape>
void add_one_against_many(const std::string& job, double target, Overlaps overlaps, Shape shape_of) {
  contest(job, std::to_string(Count), Count)
      .peer("loop over structs",
            [=] {
              return in_turn(one_scene(Count), [=, walker = player{}](scene& now) mutable {
                std::uint64_t sum = 0;
                const auto shape = shape_of(walker.moved());
                for (body& b : now.shots) {
                  if (overlaps(shape, b)) score(sum, 0, b.id, b.hits);
                }
                return sum;
              });
            })
      .entry("hail::collide", target, [=] {
        return in_pools<pooled<Count, 1>>(one_scene(Count), [=, walker = player{}](auto& now) mutable {
          std::uint64_t sum = 0;
          hail::collide(shape_of(walker.moved()), now.shots, [&](auto b) { score(sum, 0, b.id, b.hits); });
          return sum;
        });
      });
}

template <std::size_t Count>
void add_player() {
  add_one_against_many<Count>(
      "one against many", 5, [](const player& p, const body& b) { return circles_overlap(p, b); },
      [](const player& p) { return p; });
}

/// A walled screen of 32-unit tiles, with pillars.
struct level {
  static constexpr int columns = 60, rows = 34;
  static constexpr float tile = 32;
  bool tiles[rows][columns]{};

  level() {
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        tiles[row][column] =
            row % (rows - 1) == 0 || column % (columns - 1) == 0 || (row % 4 == 0 && column % 5 == 0);
      }
    }
  }
  [[nodiscard]] bool blocks(float x, float y, float half) const {
    const auto at = [&](float px, float py) {
      return int{tiles[static_cast<int>(py / tile)][static_cast<int>(px / tile)]};
    };
    return (at(x - half, y - half) | at(x + half, y - half) | at(x - half, y + half) |
            at(x + half, y + half)) != 0;
  }
  [[nodiscard]] std::vector<scene> walkers() const {
    std::vector<scene> one{recipe{0, 8000, 1800, 1000}.scenes()[0]};
    for (body& b : one[0].targets) b = {b.x + 40, b.y + 40, 6, b.vx, b.vy};
    std::erase_if(one[0].targets, [this](const body& b) { return blocks(b.x, b.y, b.radius); });
    return one;
  }
};

/// The peer tries each axis in turn and does not sweep, so the paths differ. The checksum counts centres in
/// walls.
void add_walls() {
  static const level map;
  contest("bounce among tiles", "boxes", map.walkers()[0].targets.size())
      .peer("corner tests, not swept",
            [] {
              return in_turn(map.walkers(), [](scene& now) {
                std::uint64_t stuck = 0;
                for (body& b : now.targets) {
                  const bool across = map.blocks(b.x + b.vx, b.y, b.radius);
                  (across ? b.vx : b.x) = across ? -b.vx : b.x + b.vx;
                  const bool down = map.blocks(b.x, b.y + b.vy, b.radius);
                  (down ? b.vy : b.y) = down ? -b.vy : b.y + b.vy;
                  stuck += map.blocks(b.x, b.y, 0);
                }
                return stuck;
              });
            })
      .entry("hail::move_among", 0, [] {
        return in_pools<pooled<1, 8000>>(map.walkers(), [](auto& now) {
          const hail::tile_map walls{level::columns, level::rows, level::tile,
                                     [](int column, int row) { return map.tiles[row][column]; }};
          const auto as_box = [](auto b) { return hail::box_around(b.x, b.y, b.radius, b.radius); };
          std::uint64_t stuck = 0;
          now.targets.each([&](auto b) {
            hail::move_among(b, walls, hail::at_wall::bounce, as_box);
            stuck += map.blocks(b.x, b.y, 0);
          });
          return stuck;
        });
      });
}

}  // namespace

void add_single_contests() {
  add_walls();
  add_player<512>();
  add_player<8192>();
  add_player<131072>();
  add_one_against_many<8192>(
      "laser against many", 2, [](const auto& laser, const body& b) { return laser_overlaps(laser, b); },
      [](const player& p) { return p.laser(); });
}

}  // namespace bench
