// A tile map as walls.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/collision/contact.hpp"
#include "hailshot/collision/detail/tile_ray.hpp"
#include "hailshot/collision/detail/tile_space.hpp"
#include "hailshot/math/points.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// `columns` x `rows` square tiles, the first with its top left corner at `origin`. `solid(column, row)` says
/// which are walls, so the tiles stay in the game's own form. For tiles in one flat array it may instead take
/// the index `row * columns + column`, which is quicker in wide loops. Outside the map there are none.
template <number T, class Solid>
struct tile_map {
  int columns = 0, rows = 0;
  T tile_size = 1;
  Solid solid;
  vec2<T> origin{};

  [[nodiscard]] constexpr box<T> box_of(int column, int row) const {
    return detail::tile_box(*this, vec2{column, row});
  }

  /// Calls `f(box)` for each solid tile that `area` reaches.
  template <class F>
  constexpr void each_wall(const box<T>& area, F&& f) const {
    if (!has_tiles()) return;
    // The tile that an edge lies in, from -1 before the map or for NaN, to 2^30.
    const auto tile_at = [this](T place, T start) {
      const auto tiles = tiles_to(place, start);
      return tiles >= 0 ? static_cast<int>(hail::lesser(tiles, 1 << 30)) : -1;
    };
    const int left = hail::greater(tile_at(area.left, origin.x), 0);
    const int right = hail::lesser(tile_at(area.right, origin.x), columns - 1);
    const int bottom = hail::lesser(tile_at(area.bottom, origin.y), rows - 1);
    for (int row = hail::greater(tile_at(area.top, origin.y), 0); row <= bottom; ++row) {
      for (int column = left; column <= right; ++column) {
        if (detail::is_solid(*this, detail::key_of(*this, vec2{column, row}))) f(box_of(column, row));
      }
    }
  }

  /// Whether `area` reaches no solid tile.
  [[nodiscard]] constexpr bool is_open(const box<T>& area) const {
    bool open = true;
    each_wall(area, [&open](const box<T>& /*wall*/) { open = false; });
    return open;
  }

  /// Whether a point, or each of a wide row's, lies in a solid tile. A tile owns its left and top edges.
  template <class Point = vec2<T>, class Isa = detail::isa_of<detail::coordinate<Point>>>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr detail::wide_of<bool, Isa> contains(const Point& point) const {
    if (!has_tiles()) return false;
    const auto place = detail::as_vec2<T>(point);
    const auto across = tiles_to(place.x, origin.x), down = tiles_to(place.y, origin.y);
    using Count = std::conditional_t<std::is_same_v<T, fixed>, int, float>;
    const auto on_map = detail::all(across >= 0, across < static_cast<Count>(columns), down >= 0,
                                    down < static_cast<Count>(rows));
    vec2 tile{hail::convert<int>(hail::select(on_map, across, 0)),
              hail::convert<int>(hail::select(on_map, down, 0))};
    return on_map && detail::is_solid(*this, detail::key_of(*this, tile));
  }

  /// The first contact of a point that goes from `from` by `by`, which may be infinite. If it starts in a
  /// wall, the time is 0, and the normal and depth are the shortest way to an open tile.
  template <class From = vec2<T>, class By = vec2<T>>
  [[nodiscard]] HAILSHOT_FLATTEN constexpr contact<T> ray(const From& from, const By& by) const {
    if (!has_tiles() || !HAILSHOT_CHECK((columns | rows) < 1 << 24,
                                        "a ray needs a tile map of under 16,777,216 columns and rows"))
      return {};
    const vec2<T> start = detail::as_vec2<T>(from), way = detail::as_vec2<T>(by);
    const auto shot = detail::with_finite_motion(moving{circle<T>{start.x, start.y, {}}, way.x, way.y});
    return detail::as_contact(detail::cast_among_tiles(*this, shot));
  }

 private:
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr bool has_tiles() const {
    return HAILSHOT_CHECK(tile_size > 0, "a tile map's tile_size must be above zero") && columns > 0 &&
           rows > 0;
  }

  /// How many tiles lie between `start` and `place`. It is negative before `start`, and whole in fixed point.
  template <class X>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto tiles_to(const X& place, T start) const {
    if constexpr (std::is_same_v<T, fixed>) {
      const auto steps = hail::convert<std::uint32_t>(place.raw) - static_cast<std::uint32_t>(start.raw);
      const auto tiles = detail::minimum(steps / static_cast<std::uint32_t>(tile_size.raw), 1U << 30);
      return hail::select(place.raw < start.raw, -1, hail::convert<std::int32_t>(tiles));
    } else {
      return (place - start) / tile_size;
    }
  }
};

template <class Size, class Solid>
tile_map(int, int, Size, Solid) -> tile_map<detail::number_among<Size>, Solid>;
template <class Size, class Solid, number T = detail::number_among<Size>>
tile_map(int, int, Size, Solid, vec2<T>) -> tile_map<T, Solid>;

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
