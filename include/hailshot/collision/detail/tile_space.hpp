// Finds and reads a map's tiles, for one place or a vector of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/detail/bounds.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A map's `solid` takes a tile's column and row, or else the one index `row * columns + column`.
template <class Map>
concept takes_places = requires(const Map& map) { map.solid(0, 0); };

template <class Map, class Index>
HAILSHOT_WIDE_INLINE constexpr auto key_of(const Map& map, const vec2<Index>& tile) {
  if constexpr (takes_places<Map>) {
    return tile;
  } else {
    return tile.y * map.columns + tile.x;
  }
}

/// Bit i is `flag(i)`. `count` is a multiple of four, since x86 joins that many with three instructions.
template <class Flag>
HAILSHOT_WIDE_INLINE std::uint64_t pack_flags(std::size_t count, const Flag& flag) {
  std::uint64_t bits = 0;
  HAILSHOT_UNROLL_2
  for (std::size_t i = 0; i < count; i += 4)
    bits |= std::uint64_t{flag(i) + 2U * flag(i + 1) + 4U * (flag(i + 2) + 2U * flag(i + 3))} << i;
  return bits;
}

/// For a tile on the map, or one in each lane. A game's `solid` is plain code, so it takes lanes one by one.
template <class Map, class Key, class Isa = isa_of<Key>>
HAILSHOT_WIDE_INLINE constexpr wide_of<bool, Isa> is_solid(const Map& map, const Key& key) {
  if constexpr (Isa::lanes > 1) {
    element<Key> keys[Isa::lanes];
    detail::store(keys, key);
    return detail::mask_of<Isa>(static_cast<std::uint32_t>(detail::pack_flags(
        Isa::lanes, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA { return detail::is_solid(map, keys[i]); })));
  } else if constexpr (std::is_same_v<Key, int>) {
    return static_cast<bool>(map.solid(static_cast<std::uint32_t>(key)));
  } else {
    return static_cast<bool>(map.solid(key.x, key.y));
  }
}

/// The box of a tile, or of one in each lane.
template <class Map, class Index, class T = form_for<decltype(Map::tile_size), Index>>
HAILSHOT_WIDE_INLINE constexpr box<T> tile_box(const Map& map, const vec2<Index>& tile) {
  const auto edge = [&map](element<T> start, const Index& tiles) HAILSHOT_WIDE_LAMBDA {
    if constexpr (std::is_same_v<T, fixed>) {
      return fixed::saturated(start.raw + std::int64_t{map.tile_size.raw} * tiles);
    } else {
      return start + map.tile_size * hail::convert<float>(tiles);
    }
  };
  return {edge(map.origin.x, tile.x), edge(map.origin.y, tile.y), edge(map.origin.x, tile.x + 1),
          edge(map.origin.y, tile.y + 1)};
}

/// More than the two skins around a path in which the wall solver looks for walls.
inline constexpr float wall_slack = 0x1p-8F;

/// The tiles from `first` to `last`. They are on the map even if the area that they stand for is not.
template <class Isa>
struct tile_range {
  wide_of<vec2<int>, Isa> first, last;
  wide_of<bool, Isa> fits;
};

/// A map measured in tiles, as floats whatever its own numbers are. It only rules tiles out, with a margin,
/// so its rounding changes no result.
template <class Map>
struct tile_space {
  const Map& map;
  /// Whether the map has tiles, and so few that floats count them exactly.
  bool is_usable = map.tile_size > 0 && map.columns > 0 && map.rows > 0 && (map.columns | map.rows) < 1 << 24;
  float tile_size = is_usable ? static_cast<float>(map.tile_size) : 1, per_unit = 1 / tile_size;
  vec2<float> origin = detail::in_floats(map.origin),
              size = detail::in_floats(is_usable ? vec2{map.columns, map.rows} : vec2<int>{});
  /// In the map's units: `wall_slack`, and more than the rounding of any coordinate on the map.
  float slack = wall_slack +
                (hail::abs(origin.x) + hail::abs(origin.y) + (size.x + size.y) * tile_size) * relative_slack;

  /// The tiles that `area` may reach. They fit if all are on the map, and they number no more than `most`, a
  /// power of two, each way.
  template <class V, class Isa = isa_of<V>>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr tile_range<Isa> tiles_in(const box<V>& area, int most) const {
    vec2<V> low = vec2<V>{area.left - (origin.x + slack), area.top - (origin.y + slack)} * per_unit;
    vec2<V> high = vec2<V>{area.right - (origin.x - slack), area.bottom - (origin.y - slack)} * per_unit;
    const auto on_map =
        0 <= low.x && low.x <= high.x && high.x < size.x && 0 <= low.y && low.y <= high.y && high.y < size.y;
    if (Isa::lanes == 1 && !hail::any(on_map)) return {};
    const auto tile = [&](const V& place) HAILSHOT_WIDE_LAMBDA {
      return hail::convert<int>(Isa::lanes == 1 ? place : hail::select(on_map, place, 0.0F));
    };
    vec2 first{tile(low.x), tile(low.y)}, last{tile(high.x), tile(high.y)};
    return {first, last, on_map && ((last.x - first.x) | (last.y - first.y)) < most};
  }
};

}  // namespace hail::detail
