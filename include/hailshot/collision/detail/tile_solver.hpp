// Moves a vector of float circles or boxes among tiles, with the steps and the bits of wall_solver.hpp. It is
// for a horde that presses against walls, and leaves the rare cases to that solver.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hailshot/collision/detail/clear_paths.hpp"
#include "hailshot/collision/detail/wall_sweep.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Calls `f(box, exists)` with the next solid tile of each lane that fits, row by row, until no lane has one
/// left. A range fits in 4 x 4.
template <class Map, class Isa, class F>
HAILSHOT_WIDE_INLINE void each_solid(const Map& map, const tile_range<Isa>& tiles, const F& f) {
  const auto& [first, last, fits] = tiles;
  wide_of<std::uint32_t, Isa> bits = 0U;
  for (int down = 0; hail::any(fits && first.y + down <= last.y); ++down) {
    for (int across = 0; hail::any(fits && first.x + across <= last.x); ++across) {
      vec2 tile{detail::minimum(first.x + across, last.x), detail::minimum(first.y + down, last.y)};
      const auto is_new = fits && tile.x == first.x + across && tile.y == first.y + down;
      bits |= hail::select(is_new && detail::is_solid(map, detail::key_of(map, tile)),
                           1U << (4 * down + across), 0U);
    }
  }
  for (; hail::any(bits != 0U); bits &= bits - 1U) {
    const auto place = hail::convert<int>(detail::lowest_bit(bits));
    f(detail::tile_box(map, vec2{first.x + (place & 3), first.y + (place >> 2)}), bits != 0U);
  }
}

/// Follows `path` to its end, and gives the lanes for which it could.
template <class Map, class Shape, class V>
HAILSHOT_WIDE_INLINE truth_for<V> solve_among_tiles(const tile_space<Map>& space, const Shape& shape,
                                                    wall_path<V>& path, bool stops, float restitution) {
  // Enough to leave one wall and meet two. More would keep a whole vector waiting for one body.
  constexpr int most_turns = 4;
  const V skin = detail::skin_for(hail::bounds_of(shape));
  skinned_body<V> body = detail::less_skin(shape, skin);
  // Wild velocities have rules of their own.
  auto solved = absolute(path.velocity.x) + absolute(path.velocity.y) < 0x1p100F;
  for (int turn = 0; turn < most_turns; ++turn) {
    wall_probe<V> probe(path.motion, skin);
    box<V> core{body.low.x + path.offset.x, body.low.y + path.offset.y, body.high.x + path.offset.x,
                body.high.y + path.offset.y};
    auto tiles =
        space.tiles_in(detail::path_bounds(detail::widened(core, body.radius, body.radius), path.motion), 4);
    solved = tiles.fits = solved && tiles.fits;
    const auto test = [&](const box<V>& wall, const truth_for<V>& exists)
                          HAILSHOT_WIDE_LAMBDA { probe.test(body.blocked_by(wall, path.offset), exists); };
    detail::each_solid(space.map, tiles, test);
    const auto inside = probe.deepest.depth > 0;
    if (turn == 0 && !stops && hail::any(inside)) {
      path.offset += stretched(probe.deepest.normal, probe.deepest.depth + skin);
      continue;
    }
    solved = solved && !inside;
    path.advance(probe.first, skin, stops, restitution);
    if (!hail::any(solved && path.motion != vec2<V>{})) break;
  }
  return solved && path.motion == vec2<V>{};
}

/// Rows near walls, which wait until they fill a vector.
struct tile_batch {
  std::size_t size = 0;
  std::uint32_t rows[max_lanes];
  vec2<float> offsets[max_lanes], velocities[max_lanes];

  /// Fills in `offsets` and `velocities`, and gives a bit for each row that it solved.
  template <class Core, class Map>
  std::uint64_t solve(const Core& core, const Map& map, float dt, bool stops, float restitution) {
    if (size < 3) return 0;  // A vector takes about as long as three bodies do one by one.
    const tile_space<Map> space{map};
    for (std::size_t i = size; i < max_lanes; ++i) rows[i] = rows[0];
    return detail::dispatch([&]<class Isa>(Isa /*isa*/) HAILSHOT_WIDE_LAMBDA {
      return detail::collect_bits<Isa>(size, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
        const auto bodies = core.rows.template load_wide<Isa>(0, rows + i);
        wall_path<wide<float, Isa>> path{hail::velocity_of(bodies) * dt, hail::velocity_of(bodies)};
        const auto solved =
            detail::solve_among_tiles(space, detail::float_shape_of(bodies), path, stops, restitution);
        detail::store(offsets + i, path.offset);
        detail::store(velocities + i, path.velocity);
        return solved;
      });
    });
  }
};

}  // namespace hail::detail
