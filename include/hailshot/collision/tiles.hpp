// A tile map as walls.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/math/shapes.hpp"

namespace hail {

/// `columns` x `rows` square tiles, the first with its top left corner at `origin`. `solid(column, row)` says
/// which are walls, so the tiles stay in the game's own form. Outside the map there are none.
template <number T, class Solid>
struct tile_map {
  int columns = 0, rows = 0;
  T tile_size = 1;
  Solid solid;
  vec2<T> origin{};

  [[nodiscard]] constexpr box<T> box_of(int column, int row) const {
    const auto edge = [this](T start, int tiles) {
      if constexpr (std::is_same_v<T, fixed>) {
        return fixed::saturated(start.raw + std::int64_t{tile_size.raw} * tiles);
      } else {
        return start + tile_size * static_cast<float>(tiles);
      }
    };
    return {edge(origin.x, column), edge(origin.y, row), edge(origin.x, column + 1), edge(origin.y, row + 1)};
  }

  /// Calls `f(box)` for each solid tile that `area` reaches.
  template <class F>
  constexpr void each_wall(const box<T>& area, F&& f) const {
    if (!HAILSHOT_CHECK(tile_size > 0, "a tile map's tile_size must be above zero")) return;
    const int left = greater(tile_at(area.left, origin.x), 0);
    const int right = lesser(tile_at(area.right, origin.x), columns - 1);
    const int bottom = lesser(tile_at(area.bottom, origin.y), rows - 1);
    for (int row = greater(tile_at(area.top, origin.y), 0); row <= bottom; ++row) {
      for (int column = left; column <= right; ++column) {
        if (solid(column, row)) f(box_of(column, row));
      }
    }
  }

  /// A quick look. True promises that `each_wall` would find nothing.
  [[nodiscard]] HAILSHOT_ABSORBED constexpr bool is_open(const box<T>& area) const {
    if (!(tile_size > 0)) return false;
    const int left = tile_at(area.left, origin.x), right = tile_at(area.right, origin.x);
    const int top = tile_at(area.top, origin.y), bottom = tile_at(area.bottom, origin.y);
    if (left < 0 || top < 0 || right >= columns || bottom >= rows ||
        static_cast<unsigned>((right - left) | (bottom - top)) > 1)
      return false;
    // Four corners take less time than a loop of one or two turns, which no processor can predict.
    const auto at = [this](int column, int row) { return static_cast<bool>(solid(column, row)); };
    return !detail::any(at(left, top), at(right, top), at(left, bottom), at(right, bottom));
  }

 private:
  /// Before the first tile it gives any negative number.
  [[nodiscard]] HAILSHOT_ABSORBED constexpr int tile_at(T place, T start) const {
    if constexpr (std::is_same_v<T, fixed>) {
      const std::uint32_t tiles =
          detail::steps_between(place, start) / static_cast<std::uint32_t>(tile_size.raw);
      return place < start ? -1 : static_cast<int>(lesser(tiles, INT32_MAX));
    } else {
      return static_cast<int>(clamp((place - start) / tile_size + 1, 0.0F, 0x1p30F)) - 1;
    }
  }
};

template <class Size, class Solid>
tile_map(int, int, Size, Solid) -> tile_map<detail::number_among<Size>, Solid>;
template <class Size, class Solid, number T = detail::number_among<Size>>
tile_map(int, int, Size, Solid, vec2<T>) -> tile_map<T, Solid>;

namespace detail {

/// A quicker look than `is_open`, at a box on its way and a little more than a wall's skin around it. It
/// gives up on maps that reach beyond 4,096 tiles from zero, where rounding could exceed that.
template <class T, class Solid>
HAILSHOT_ABSORBED constexpr bool is_plainly_open(const tile_map<T, Solid>& map, box<T> start, vec2<T> way) {
  const auto plain = [](T value) HAILSHOT_ABSORBED_LAMBDA {
    if constexpr (std::is_same_v<T, fixed>) {
      return static_cast<float>(value.raw);
    } else {
      return value;
    }
  };
  const float per_unit = 1 / plain(map.tile_size);
  const float farthest = abs(plain(map.origin.x)) + abs(plain(map.origin.y)) + plain(1024);
  struct lines {
    std::uint32_t low, high;
  };
  const auto lines_of = [&](T low, T high, T speed, T origin) HAILSHOT_ABSORBED_LAMBDA {
    // Adding this leaves 256ths of a tile in the low bits. What is negative, huge or NaN comes out huge.
    constexpr float anchor = 0x1.8p15F;
    const auto line_at = [&](float place, int margin) HAILSHOT_ABSORBED_LAMBDA {
      return (std::bit_cast<std::uint32_t>(place * per_unit + anchor) -
              (std::bit_cast<std::uint32_t>(anchor) - static_cast<std::uint32_t>(margin))) >>
             8;
    };
    const float half = 0.5F * plain(speed), middle = half - plain(origin);
    return lines{line_at(plain(low) + middle - abs(half), -3), line_at(plain(high) + middle + abs(half), 3)};
  };
  if (!(map.tile_size > 0 && farthest * per_unit < 4096)) return false;
  const auto [left, right] = lines_of(start.left, start.right, way.x, map.origin.x);
  const auto [top, bottom] = lines_of(start.top, start.bottom, way.y, map.origin.y);
  if (((right - left) | (bottom - top)) > 1 || (right | bottom) >= 4096) return false;
  if (static_cast<int>(right) >= map.columns || static_cast<int>(bottom) >= map.rows) return false;
  const auto at = [&map](std::uint32_t column, std::uint32_t row) HAILSHOT_ABSORBED_LAMBDA {
    return static_cast<bool>(map.solid(static_cast<int>(column), static_cast<int>(row)));
  };
  return !any(at(left, top), at(right, top), at(left, bottom), at(right, bottom));
}

}  // namespace detail
}  // namespace hail
