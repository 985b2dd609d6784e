// Rays among tiles: a walk along the line, and the exact slab test for the solid tiles that it comes to.
#pragma once

#include <cstdint>

#include "hailshot/collision/detail/sweep_tests.hpp"
#include "hailshot/collision/detail/tile_space.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Calls `visit(tile)` for each solid tile that a line may touch, in order, until that gives true.
///
/// It is a DDA that takes one slice of the map across the line's longer axis in each step, as Bresenham's
/// line does, so the only branch that cannot be predicted is the one that ends it.
template <class Map, class Visit>
constexpr void walk_line(const Map& map, vec2<float> start, vec2<float> way, const Visit& visit) {
  const tile_space<Map> space{map};
  const vec2<float> from = (start - space.origin) * space.per_unit, span{hail::abs(way.x), hail::abs(way.y)};
  const float distance = hail::abs(from.x) + hail::abs(from.y), length = hail::greater(span.x, span.y);
  if (!(distance + span.x + span.y <= largest_float)) return;
  const float margin = space.slack * space.per_unit + distance * relative_slack;

  // Mirroring and transposing the map makes the line run forward along u, and no faster forward along v.
  const vec2<int> back{int{way.x < 0}, int{way.y < 0}}, sign{1 - 2 * back.x, 1 - 2 * back.y};
  const int steep = span.y > span.x, lasts[] = {map.columns - 1, map.rows - 1}, last_v = lasts[1 - steep];
  const vec2<int> corner{back.x * lasts[0], back.y * lasts[1]};
  const vec2<int> step_u{sign.x * (1 - steep), sign.y * steep}, step_v = sign - step_u;
  const float starts[] = {from.x * static_cast<float>(sign.x) + static_cast<float>(back.x * map.columns),
                          from.y * static_cast<float>(sign.y) + static_cast<float>(back.y * map.rows)};
  const float from_u = starts[steep], from_v = starts[1 - steep];
  const auto last = static_cast<float>(lasts[steep]);
  const int last_u = static_cast<int>(hail::clamp(from_u + length * space.per_unit + margin, 0, last));
  int u = static_cast<int>(hail::clamp(from_u - margin, 0, last));

  // The band round the line is followed in 32.32 fixed point. The limits are far beyond any map, and keep
  // every sum in range.
  const auto steps = [](float tiles) { return static_cast<std::int64_t>(tiles * 0x1p32F); };
  const float slope = length > 0 ? hail::lesser(span.x, span.y) / length : 0;
  const std::int64_t rise = steps(slope), width = rise + steps(2 * hail::lesser(margin, 0x1p28F));
  std::int64_t edge =
      steps(hail::clamp(from_v - margin + (static_cast<float>(u) - from_u) * slope, -0x1p28F, 0x1p28F));
  const auto low = [&] { return static_cast<int>(edge >> 32); };
  const auto high = [&] { return static_cast<int>((edge + width) >> 32); };

  // While `low` is under this, the band covers at most two tiles of a slice, and both are on the map.
  const auto usual_below = static_cast<std::uint32_t>(width >> 32 == 0 ? last_v : 0);
  // Keys are linear, so a step adds a constant.
  const auto key_u = detail::key_of(map, step_u), key_v = detail::key_of(map, step_v);
  auto key = detail::key_of(map, corner) + key_u * u;
  const auto solid = [&](int v) { return int{detail::is_solid(map, key + key_v * v)}; };
  const auto next_slice = [&] {
    ++u;
    edge += rise;
    key += key_u;
  };
  for (;; next_slice()) {
    while (u < last_u && static_cast<std::uint32_t>(low()) < usual_below && solid(low()) + solid(high()) == 0)
      next_slice();
    if (u > last_u || low() > last_v) return;
    const int first = hail::greater(low(), 0);
    // An open first tile is passed over with no branch, which would be mispredicted.
    for (int v = first + 1 - solid(first); v <= hail::lesser(high(), last_v); ++v) {
      if (solid(v) != 0 && visit(corner + step_u * u + step_v * v)) return;
    }
  }
}

/// Corrects a ray's hit on the tile `home` for the tiles around it, if it is at the start or at a corner.
template <class Map, class T, class R = real<T>>
HAILSHOT_NOINLINE constexpr penetration<R> face_among_tiles(const Map& map, circle<T> start, vec2<R> motion,
                                                            vec2<int> home, ray_hit<R> hit) {
  const auto is_wall = [&map](vec2<int> tile) {
    return tile.x >= 0 && tile.x < map.columns && tile.y >= 0 && tile.y < map.rows &&
           detail::is_solid(map, detail::key_of(map, tile));
  };
  if (hit.time > 0) {
    const bool is_in_a_seam = hit.normal.y != 0 && is_wall({home.x, home.y + (hit.normal.y > 0 ? 1 : -1)});
    return {{}, is_in_a_seam ? vec2<R>{motion.x > 0 ? R{-1} : R{1}, 0} : hit.normal};
  }
  // The shortest straight way to an open tile. Of two that are as short, it takes the one against the ray.
  constexpr vec2<int> steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
  penetration<R> best;
  for (int side = 0; side < 4; ++side) {
    for (vec2<int> tile = home;; tile += steps[side]) {
      const penetration<R> way = difference(start, map.box_of(tile.x, tile.y)).through_side(side);
      if (side > 0 && way.depth > best.depth) break;
      if (is_wall(tile + steps[side])) continue;
      if (side == 0 || way.depth < best.depth || dot(motion, way.normal) < 0) best = way;
      break;
    }
  }
  return best;
}

template <class Map, class T, class R = real<T>>
constexpr touch<R> cast_among_tiles(const Map& map, const moving<circle<T>>& shot) {
  const circle<T> start{shot.shape.x, shot.shape.y, {}};
  const ray<R> path{motion_of(shot), true};
  touch<R> found;
  detail::walk_line(map, in_floats(start.x, start.y), in_floats(shot.vx, shot.vy), [&](vec2<int> tile) {
    const rounded_box<R> wall = difference(start, map.box_of(tile.x, tile.y));
    ray_hit<R> hit = enter(wall, path);
    if (!hit.hit) {
      const bool holds_start = wall.low.x <= 0 && wall.high.x > 0 && wall.low.y <= 0 && wall.high.y > 0;
      if (!holds_start || path.motion != vec2<R>{}) return false;
      hit = {true};
    }
    found = {hit, centre_of(start) + path.motion * hit.time};
    if (hit.time == 0 || hit.at_corner) [[unlikely]] {
      const penetration<R> face = detail::face_among_tiles(map, start, path.motion, tile, hit);
      found.normal = face.normal;
      found.depth = face.depth;
    }
    return true;
  });
  return found;
}

}  // namespace hail::detail
