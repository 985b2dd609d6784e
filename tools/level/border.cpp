// The outline is the floor grown by a few pixels, so any rectangles of floor that include every tile beside
// a wall will do. This picks them greedily.
#include <algorithm>
#include <bitset>

#include "level.hpp"

namespace level {
namespace {

using tile_set = std::bitset<std::tuple_size_v<tile_map>>;

struct rectangle {
  int left, top, right, bottom;  // in tiles, inclusive
  tile_set tiles;
};

/// The tiles of a rectangle that lie on the map.
tile_set tiles_in(int left, int top, int right, int bottom) {
  tile_set tiles;
  for (int y = std::max(top, 0); y <= std::min(bottom, tiles_across - 1); ++y) {
    for (int x = std::max(left, 0); x <= std::min(right, tiles_across - 1); ++x) {
      const int index = y * tiles_across + x;
      tiles.set(static_cast<std::size_t>(index));
    }
  }
  return tiles;
}

/// For each left, top and right side, the rectangle of floor that reaches furthest down.
std::vector<rectangle> floor_rectangles(const tile_set& walls) {
  std::vector<rectangle> found;
  for (int top = 0; top < tiles_across; ++top) {
    for (int left = 0; left < tiles_across; ++left) {
      for (int right = left; right < tiles_across; ++right) {
        int below = top;
        while (below < tiles_across && (tiles_in(left, below, right, below) & walls).none()) ++below;
        if (below == top) break;
        found.push_back({left, top, right, below - 1, tiles_in(left, top, right, below - 1)});
      }
    }
  }
  return found;
}

std::vector<rectangle> cover(const tile_set& wanted, const std::vector<rectangle>& candidates) {
  std::vector<rectangle> chosen;
  for (tile_set missing = wanted; missing.any(); missing &= ~chosen.back().tiles) {
    const auto merit = [&](const rectangle& r) {
      return std::pair((r.tiles & missing).count(), (~r.tiles).count());
    };
    chosen.push_back(*std::max_element(candidates.begin(), candidates.end(),
                                       [&](const auto& a, const auto& b) { return merit(a) < merit(b); }));
  }
  // Later choices may have made an early one needless.
  for (auto one = chosen.begin(); one != chosen.end();) {
    tile_set missing = wanted;
    for (const rectangle& other : chosen) {
      if (&other != &*one) missing &= ~other.tiles;
    }
    one = missing.none() ? chosen.erase(one) : one + 1;
  }
  return chosen;
}

}  // namespace

std::vector<hail_box> border_boxes(const tile_map& tiles, int width) {
  if (width == 0) return {};
  tile_set walls, near_walls;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (tiles[i] != 0) continue;
    const int x = static_cast<int>(i) % tiles_across, y = static_cast<int>(i) / tiles_across;
    walls.set(i);
    near_walls |= tiles_in(x - 1, y - 1, x + 1, y + 1);
  }

  std::vector<hail_box> boxes;
  const auto pixel = [](int tile, int offset) {
    return static_cast<hail_byte>(std::clamp(tile * tile_size + offset, 0, screen_size - 1));
  };
  for (const rectangle& r : cover(near_walls & ~walls, floor_rectangles(walls))) {
    const hail_byte x = pixel(r.left, -width), y = pixel(r.top, -width);
    boxes.push_back({x, y, static_cast<hail_byte>(pixel(r.right + 1, width) - x),
                     static_cast<hail_byte>(pixel(r.bottom + 1, width) - y)});
  }
  return boxes;
}

}  // namespace level
