// Bodies that bounce in a tile map.
#pragma once

#include <algorithm>
#include <cmath>
#include <hailshot/collision.hpp>

#include "scenes.hpp"

namespace bench {

/// A walled field of tiles, with pillars.
template <int Tile>
struct level {
  static constexpr int columns = 60, rows = 34;
  static constexpr float tile = Tile;
  bool tiles[rows][columns]{};

  constexpr level() {
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        tiles[row][column] =
            row % (rows - 1) == 0 || column % (columns - 1) == 0 || (row % 4 == 0 && column % 5 == 0);
      }
    }
  }
  static int line_at(float place) { return static_cast<int>(place * (1 / tile)); }

  [[nodiscard]] bool blocks(float left, float top, float right, float bottom) const {
    const auto at = [&](float x, float y) { return int{tiles[line_at(y)][line_at(x)]}; };
    return (at(left, top) | at(right, top) | at(left, bottom) | at(right, bottom)) != 0;
  }
  [[nodiscard]] bool blocks(float x, float y, float half) const {
    return blocks(x - half, y - half, x + half, y + half);
  }

  /// `count` squares of side 12 in the open, with speeds up to `speed` each way.
  [[nodiscard]] std::vector<scene> walkers(std::size_t count, float speed) const {
    std::vector<scene> one{recipe{0, 2 * count + 50, (columns - 2) * tile, (rows - 2) * tile}.scenes()[0]};
    std::vector<body>& all = one[0].targets;
    for (body& b : all) b = {b.x + tile, b.y + tile, 6, b.vx * speed / 2, b.vy * speed / 2};
    std::erase_if(all, [this](const body& b) { return blocks(b.x, b.y, b.radius); });
    all.resize(count);
    return one;
  }

  /// Tries each axis in turn, and turns back short of the wall. A fast body would tunnel.
  void hop(auto& b) const {
    const bool across = blocks(b.x + b.vx, b.y, b.radius);
    (across ? b.vx : b.x) = across ? -b.vx : b.x + b.vx;
    const bool down = blocks(b.x, b.y + b.vy, b.radius);
    (down ? b.vy : b.y) = down ? -b.vy : b.y + b.vy;
  }

  /// Goes up to the first wall on its path, and spends the rest of the tick on the way back.
  void sweep(auto& b) const {
    for (float left_of_tick = 1; left_of_tick > 0;) {
      const float dx = b.vx * left_of_tick, dy = b.vy * left_of_tick;
      const int left = std::max(line_at(b.x - b.radius + std::min(dx, 0.0F)), 0);
      const int top = std::max(line_at(b.y - b.radius + std::min(dy, 0.0F)), 0);
      const int right = std::min(line_at(b.x + b.radius + std::max(dx, 0.0F)), columns - 1);
      const int bottom = std::min(line_at(b.y + b.radius + std::max(dy, 0.0F)), rows - 1);
      const bool open = ((right - left) | (bottom - top)) <= 1 &&
                        (int{tiles[top][left]} | int{tiles[top][right]} | int{tiles[bottom][left]} |
                         int{tiles[bottom][right]}) == 0;
      float first = 1;
      bool sideways = false;
      for (int row = top; !open && row <= bottom; ++row) {
        for (int column = left; column <= right; ++column) {
          if (!tiles[row][column]) continue;
          const float to_x = (static_cast<float>(column) + 0.5F) * tile - b.x, reach = tile / 2 + b.radius;
          const float to_y = (static_cast<float>(row) + 0.5F) * tile - b.y;
          const float in_x = (to_x - std::copysign(reach, dx)) / dx,
                      out_x = (to_x + std::copysign(reach, dx)) / dx;
          const float in_y = (to_y - std::copysign(reach, dy)) / dy,
                      out_y = (to_y + std::copysign(reach, dy)) / dy;
          const float time = std::max(in_x, in_y);
          if (time > -0.01F && time < std::min({out_x, out_y, first})) {
            first = time;
            sideways = in_x > in_y;
          }
        }
      }
      b.x += dx * first;
      b.y += dy * first;
      if (first == 1) return;
      (sideways ? b.vx : b.vy) *= -1;
      left_of_tick *= 1 - std::max(first, 0.01F);
    }
  }
};

/// The paths differ with rounding, so the checksum is whether the first body is in a wall.
template <int Tile, class ByHand, class Pools>
void add_bouncing(const std::string& job, std::size_t count, float speed, double target, auto move_by_hand,
                  const char* peer_name) {
  static level<Tile> map;
  const auto is_stuck = [](const auto& b) -> std::uint64_t {
    return map.blocks(static_cast<float>(b.x), static_cast<float>(b.y), 0);
  };
  contest(job, std::to_string(count), count)
      .peer(peer_name,
            [=] {
              return in_pools<ByHand>(map.walkers(count, speed), [=](auto& now) {
                for_all(now.targets, [&](auto& b) { move_by_hand(map, b); });
                return is_stuck(first_of(now.targets));
              });
            })
      .entry("hail::move_among", target, [=] {
        return in_pools<Pools>(map.walkers(count, speed), [=](auto& now) {
          using T = std::remove_cvref_t<decltype((*now.targets.begin()).x)>;
          const hail::tile_map walls{map.columns, map.rows, T(Tile),
                                     [](int column, int row) { return map.tiles[row][column]; }};
          now.targets.each([&](auto b) { hail::move_among(b, walls, hail::at_wall::bounce, as_square); });
          return is_stuck(*now.targets.begin());
        });
      });
}

inline constexpr auto swept_by_hand = [](const auto& map, auto& b) { map.sweep(b); };

}  // namespace bench
