// The early-out for bodies among walls. Most are nowhere near a wall, and need no solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hailshot/collision/detail/shape_reader.hpp"
#include "hailshot/collision/tiles.hpp"
#include "hailshot/simd/detail/dispatch.hpp"
#include "hailshot/simd/detail/interleave.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

template <class Walls, class T>
inline constexpr bool is_tile_map = false;
template <class T, class Solid>
inline constexpr bool is_tile_map<tile_map<T, Solid>, T> = true;

/// Walls that are a plain range of shapes.
template <class Walls, class T>
concept shape_list =
    is_still<std::remove_cvref_t<decltype(std::declval<const Walls&>()[0])>> &&
    !requires(const Walls& walls, void (*f)(const box<T>&)) { walls.each_wall(box<T>{}, f); };

/// Whether a pool's bodies can be moved a vector at a time. Their sizes may be of any type that has a wide
/// form.
template <class Pool, class T, class Value = typename Pool::value_type>
inline constexpr bool has_wide_bodies =
    has_simd && max_lanes <= Pool::capacity() && has_wide_position<Value, T> && has_wide_velocity<Value, T> &&
    (has_wide_size<Value, T> || has_only_wide_fields<Value>);

/// All that `start` covers as it goes by `motion`, in floats. A NaN in either comes through.
template <class X>
HAILSHOT_WIDE_INLINE constexpr auto path_bounds(const box<X>& start, const vec2<X>& motion) {
  // Half of the motion, and its size, give the path's two ends with no branch on its sign.
  auto half = detail::in_floats(motion) * 0.5F, reach = vec2{hail::abs(half.x), hail::abs(half.y)};
  auto low = detail::in_floats(start.left, start.top) + (half - reach);
  auto high = detail::in_floats(start.right, start.bottom) + (half + reach);
  return box<decltype(low.x)>{low.x, low.y, high.x, high.y};
}

/// `shape_of` for a wide row, in floats.
template <class Rows, class V = form_for<float, coordinate<Rows>>>
HAILSHOT_WIDE_INLINE auto float_shape_of(const Rows& rows) {
  vec2<V> centre = detail::in_floats(hail::position_of(rows));
  if constexpr (requires { rows.radius; }) {
    return circle<V>{centre.x, centre.y, hail::convert<float>(rows.radius)};
  } else {
    return hail::box_around<V>(centre.x, centre.y, hail::convert<float>(rows.half_width),
                               hail::convert<float>(rows.half_height));
  }
}

/// Among tiles only the corners of a path are read, as a loop of one or two turns would be mispredicted. They
/// are given by the range's four edges, or by their four indices if the map takes those.
template <class Map, class Isa>
HAILSHOT_WIDE_INLINE constexpr four<wide_of<int, Isa>> corners_of(const Map& map,
                                                                  const tile_range<Isa>& tiles) {
  if (takes_places<Map>) return {tiles.first.x, tiles.first.y, tiles.last.x, tiles.last.y};
  const auto top = tiles.first.y * map.columns, bottom = tiles.last.y * map.columns;
  return {top + tiles.first.x, top + tiles.last.x, bottom + tiles.first.x, bottom + tiles.last.x};
}
template <class Map>
HAILSHOT_WIDE_INLINE constexpr bool any_solid(const Map& map, int a, int b, int c, int d) {
  const auto any = [&map](auto... keys)
                       HAILSHOT_WIDE_LAMBDA { return (int{detail::is_solid(map, keys)} | ...) != 0; };
  if constexpr (takes_places<Map>) {
    return any(vec2{a, b}, vec2{c, b}, vec2{a, d}, vec2{c, d});
  } else {
    return any(a, b, c, d);
  }
}

/// True promises that one body meets no wall. Only a tile map can say so quickly.
template <class Shape, class Walls>
HAILSHOT_INLINE constexpr bool has_clear_path(const moving<Shape>& step, const Walls& walls) {
  if constexpr (is_tile_map<Walls, number_of<Shape>>) {
    auto tiles = tile_space<Walls>{walls}.tiles_in(
        detail::path_bounds(hail::bounds_of(step.shape), vec2{step.vx, step.vy}), 2);
    auto [a, b, c, d] = detail::corners_of(walls, tiles);
    return tiles.fits && !detail::any_solid(walls, a, b, c, d);
  } else {
    return false;
  }
}

/// A pool is moved this many rows at a time, so that one word has a bit for each.
inline constexpr std::size_t wall_block = 64;

/// A bit for each of `count` paths that is sure to meet no wall. `path_at(i)` gives the bounds of a vector of
/// them.
template <class Isa, class T, class Solid, class PathAt>
HAILSHOT_WIDE_INLINE std::uint64_t clear_bits(const tile_map<T, Solid>& map, std::size_t count,
                                              const PathAt& path_at) {
  const tile_space<tile_map<T, Solid>> space{map};
  // Reading the tiles in a loop of its own shortens the chains of work that the processor must overlap.
  int a[wall_block], b[wall_block], c[wall_block], d[wall_block];
  const std::uint64_t fitting = detail::collect_bits<Isa>(count, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
    auto tiles = space.tiles_in(path_at(i), 2);
    auto corners = detail::corners_of(map, tiles);
    detail::store(a + i, corners.first);
    detail::store(b + i, corners.second);
    detail::store(c + i, corners.third);
    detail::store(d + i, corners.fourth);
    return tiles.fits;
  });
  const auto blocked = [&](std::size_t i)
                           HAILSHOT_WIDE_LAMBDA { return detail::any_solid(map, a[i], b[i], c[i], d[i]); };
  return fitting == 0 ? 0 : fitting & ~detail::pack_flags(count, blocked);
}

template <class Isa, class Shapes, class PathAt>
HAILSHOT_WIDE_INLINE std::uint64_t clear_bits(const Shapes& walls, std::size_t count, const PathAt& path_at) {
  return detail::collect_bits<Isa>(count, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
    auto path = path_at(i);
    const auto size =
        hail::abs(path.left) + hail::abs(path.top) + hail::abs(path.right) + hail::abs(path.bottom);
    path = detail::widened(path, wall_slack + size * relative_slack, wall_slack + size * relative_slack);
    auto clear = size < 0x1p100F;  // Wild velocities have rules of their own.
    for (const auto& wall : walls) {
      const auto [left, top, right, bottom] = hail::bounds_of(wall);
      clear = clear && (path.right < static_cast<float>(left) || path.left > static_cast<float>(right) ||
                        path.bottom < static_cast<float>(top) || path.top > static_cast<float>(bottom));
    }
    return clear;
  });
}

/// Moves those of some whole vectors of rows whose paths are clear, and gives a bit for each.
struct move_clear_rows {
  template <class Isa, class Core, class Walls, class T>
  HAILSHOT_WIDE_INLINE std::uint64_t operator()(Isa /*isa*/, Core* core, const Walls* walls, T dt,
                                                std::size_t first, std::size_t count) const {
    const std::uint64_t clear =
        detail::clear_bits<Isa>(*walls, count, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
          const auto rows = core->template load_wide<Isa>(first + i);
          return detail::path_bounds(hail::bounds_of(detail::float_shape_of(rows)),
                                     detail::in_floats(hail::velocity_of(rows) * dt));
        });
    for (std::size_t i = 0; i < count; i += Isa::lanes) {
      const auto move = [&](auto rows) HAILSHOT_WIDE_LAMBDA {
        const auto moves = detail::mask_of<Isa>(static_cast<std::uint32_t>(clear >> i));
        auto from = hail::position_of(rows);
        hail::set_position(rows, hail::select(moves, from + hail::velocity_of(rows) * dt, from));
      };
      core->template update_wide<Isa>(first + i, move);
    }
    return clear;
  }
};

}  // namespace hail::detail
