// The early-out for bodies among walls. Most are nowhere near a wall, and need no solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hailshot/collision/detail/bounds.hpp"
#include "hailshot/collision/tiles.hpp"
#include "hailshot/math/body.hpp"
#include "hailshot/simd/detail/dispatch.hpp"
#include "hailshot/storage/detail/uninitialised_array.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

template <class Walls, class T>
inline constexpr bool is_tile_map = false;
template <class T, class Solid>
inline constexpr bool is_tile_map<tile_map<T, Solid>, T> = true;

/// The early-out among tiles looks only at the corners of a path's bounds, since a loop of one or two turns
/// would be mispredicted.
template <class Map, class Key>
HAILSHOT_WIDE_INLINE constexpr bool any_solid(const Map& map, const four<Key>& corners) {
  return detail::any(detail::is_solid(map, corners.first), detail::is_solid(map, corners.second),
                     detail::is_solid(map, corners.third), detail::is_solid(map, corners.fourth));
}

/// True promises that the body meets no wall. Only a tile map can say so quickly.
template <class Shape, class Walls>
HAILSHOT_INLINE constexpr bool has_clear_path(const moving<Shape>& step, const Walls& walls) {
  if constexpr (is_tile_map<Walls, number_of<Shape>>) {
    if (!tile_space<Walls>::suits(walls)) return false;
    const auto start = hail::bounds_of(step.shape);
    const auto tiles = tile_space<Walls>(walls).reached_by(as_floats(vec2{start.left, start.top}),
                                                           as_floats(vec2{start.right, start.bottom}),
                                                           as_floats(vec2{step.vx, step.vy}));
    return tiles.fit_in(2) && !detail::any_solid(walls, tiles.corners(walls));
  } else {
    return false;
  }
}

/// A pool is moved this many rows at a time, so that one word has a bit for each.
inline constexpr std::size_t wall_block = 64;

/// Walls that are a plain range of shapes.
template <class Walls, class T>
concept shape_list = is_still<std::remove_cvref_t<decltype(std::declval<const Walls&>()[0])>> &&
    !requires(const Walls& walls, void (*f)(const box<T>&)) {
  walls.each_wall(box<T>{}, f);
};

/// A bit for each of `count` paths that is sure to meet no wall.
template <class Isa, class T, class Solid>
HAILSHOT_WIDE_INLINE std::uint64_t clear_bits(const tile_map<T, Solid>& map, bounds_columns paths,
                                              std::size_t count) {
  using Map = tile_map<T, Solid>;
  if (!tile_space<Map>::suits(map)) return 0;
  const tile_space<Map> space(map);
  uninitialised_array<tile_key<Map>, 4 * wall_block> storage;
  tile_key<Map>* const keys = storage.items;
  const std::uint64_t covered = detail::collect_bits<Isa>(count, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
    const auto path = paths.load<Isa>(i);
    const auto tiles = space.reached_by(vec2{path.left, path.top}, vec2{path.right, path.bottom});
    auto corners = tiles.corners(map);
    detail::store(keys + i, corners.first);
    detail::store(keys + wall_block + i, corners.second);
    detail::store(keys + 2 * wall_block + i, corners.third);
    detail::store(keys + 3 * wall_block + i, corners.fourth);
    return tiles.fit_in(2);
  });
  const auto bit = [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
    return std::uint64_t{
        detail::any_solid(map, four<tile_key<Map>>{keys[i], keys[wall_block + i], keys[2 * wall_block + i],
                                                   keys[3 * wall_block + i]})};
  };
  std::uint64_t blocked = 0;
  for (std::size_t i = 0; i < count; i += 4)
    blocked |= (bit(i) + 2 * bit(i + 1) + 4 * (bit(i + 2) + 2 * bit(i + 3))) << i;
  return covered & ~blocked;
}

template <class Isa, class Shapes>
HAILSHOT_WIDE_INLINE std::uint64_t clear_bits(const Shapes& walls, bounds_columns paths, std::size_t count) {
  std::uint64_t blocked = 0;
  for (const auto& wall : walls) {
    const aabb<float> bounds = detail::float_bounds(wall);
    const aabb<float> reach = bounds.grown(wall_slack + bounds.magnitude() * relative_slack);
    blocked |= detail::collect_bits<Isa>(
        count, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA { return paths.load<Isa>(i).meets(reach); });
  }
  return ~blocked & detail::low_mask(count);
}

/// Moves those of some whole vectors of rows whose paths are clear, and gives a bit for each.
struct move_clear_kernel {
  template <class Isa, class Core, class Walls, class T>
  HAILSHOT_WIDE_INLINE std::uint64_t operator()(Isa /*isa*/, Core* core, const Walls* walls, T dt,
                                                std::size_t first, std::size_t count) const {
    const auto step_of = [dt](const auto& rows) HAILSHOT_WIDE_LAMBDA {
      const auto velocity = hail::velocity_of(rows);
      return vec2{velocity.x * dt, velocity.y * dt};
    };
    float columns[4 * wall_block];
    const bounds_columns paths{columns, wall_block};
    for (std::size_t i = 0; i < count; i += Isa::lanes) {
      const auto rows = core->template load_wide<Isa>(first + i);
      const auto centre = detail::as_floats(hail::position_of(rows)), half = half_size_of(rows),
                 way = detail::as_floats(step_of(rows));
      const aabb<wide_of<float, Isa>> start{centre.x - half.x, centre.y - half.y, centre.x + half.x,
                                            centre.y + half.y};
      paths.store(i, start.swept(way.x, way.y));
    }
    const std::uint64_t clear = detail::clear_bits<Isa>(*walls, paths, count);
    for (std::size_t i = 0; i < count; i += Isa::lanes) {
      const auto move = [&](auto rows) HAILSHOT_WIDE_LAMBDA {
        const auto from = hail::position_of(rows);
        hail::set_position(rows, hail::select(detail::mask_of<Isa>(static_cast<std::uint32_t>(clear >> i)),
                                              from + step_of(rows), from));
      };
      core->template update_wide<Isa>(first + i, move);
    }
    return clear;
  }

  template <class Rows>
  HAILSHOT_WIDE_INLINE static auto half_size_of(const Rows& rows) {
    const auto size = [](const auto& field)
                          HAILSHOT_WIDE_LAMBDA { return detail::maximum(hail::convert<float>(field), 0.0F); };
    if constexpr (requires { rows.radius; }) {
      return vec2{size(rows.radius), size(rows.radius)};
    } else {
      return vec2{size(rows.half_width), size(rows.half_height)};
    }
  }
};

/// Moves such of the `count` rows from `first` on as it can clear a vector at a time, and gives a bit for
/// each.
template <class Core, class Walls, class T>
std::uint64_t move_clear_rows(Core& core, const Walls& walls, T dt, std::size_t first, std::size_t count) {
  const std::size_t alive = core.gap_count() != 0 ? core.end_of_run(first, first + count) - first : count;
  return detail::dispatch(move_clear_kernel{}, &core, &walls, dt, first, alive - alive % max_lanes);
}

}  // namespace hail::detail
