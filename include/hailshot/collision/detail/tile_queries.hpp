// Finds and reads a map's tiles, for one place or a vector of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hailshot/math/vec2.hpp"
#include "hailshot/simd/detail/arithmetic.hpp"
#include "hailshot/simd/detail/interleave.hpp"
#include "hailshot/simd/detail/memory.hpp"
#include "hailshot/simd/select.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// What a map's `solid` takes for a tile: its column and row, or else the one index `row * columns + column`.
template <class Map, class Index>
HAILSHOT_WIDE_INLINE constexpr auto key_of(const Map& map, const vec2<Index>& tile) {
  if constexpr (requires { map.solid(0, 0); }) {
    return tile;
  } else {
    return tile.y * map.columns + tile.x;
  }
}

template <class Map>
using tile_key = decltype(detail::key_of(std::declval<const Map&>(), vec2<int>{}));

/// For a tile on the map, or one in each lane. A game's `solid` is plain code, so it takes lanes one by one.
template <class Map, class Key, class Isa = isa_of<Key>>
HAILSHOT_WIDE_INLINE constexpr wide_of<bool, Isa> is_solid(const Map& map, const Key& key) {
  if constexpr (Isa::lanes > 1) {
    element<Key> keys[Isa::lanes];
    detail::store(keys, key);
    const auto flag = [&](std::size_t lane)
                          HAILSHOT_WIDE_LAMBDA { return int{detail::is_solid(map, keys[lane])}; };
    return wide<int, Isa>{detail::build_words<Isa>(flag, std::make_index_sequence<Isa::lanes>{}), 0} != 0;
  } else if constexpr (std::is_same_v<Key, int>) {
    return static_cast<bool>(map.solid(static_cast<std::uint32_t>(key)));
  } else {
    return static_cast<bool>(map.solid(key.x, key.y));
  }
}

/// Where the line before tile number `tiles` lies.
template <class T, class Index>
HAILSHOT_WIDE_INLINE constexpr auto tile_edge(T start, T tile_size, const Index& tiles) {
  if constexpr (std::is_same_v<T, fixed>) {
    return fixed::saturated(start.raw + std::int64_t{tile_size.raw} * tiles);
  } else {
    return start + tile_size * hail::convert<float>(tiles);
  }
}

/// The tiles that a path reaches. If it is not wholly `on_map`, they are just the first tile.
template <class Isa>
struct tile_range {
  using index = wide_of<int, Isa>;
  index left, top, right, bottom;
  wide_of<bool, Isa> on_map;

  /// The widest range that `each_solid` takes.
  static constexpr int most_across = 4;

  /// `across` is a power of two.
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto fit_in(int across) const {
    return on_map && ((right - left) | (bottom - top)) < across;
  }

  /// If the range fits in 2 x 2, these are all of its tiles.
  template <class Map>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto corners(const Map& map) const {
    return four<wide_of<tile_key<Map>, Isa>>{
        detail::key_of(map, vec2{left, top}), detail::key_of(map, vec2{right, top}),
        detail::key_of(map, vec2{left, bottom}), detail::key_of(map, vec2{right, bottom})};
  }

  /// Calls `f(column, row, exists)` with the next solid tile of each `wanted` lane, row by row, until no lane
  /// has one left.
  template <class Map, class F>
  HAILSHOT_WIDE_INLINE void each_solid(const Map& map, const wide_of<bool, Isa>& wanted, const F& f) const {
    index bits = 0;
    for (int down = 0; hail::any(wanted && top + down <= bottom); ++down) {
      for (int across = 0; hail::any(wanted && left + across <= right); ++across) {
        const index column = detail::minimum(left + across, right), row = detail::minimum(top + down, bottom);
        const auto is_new = wanted && column == left + across && row == top + down;
        bits |= hail::select(is_new && detail::is_solid(map, detail::key_of(map, vec2{column, row})),
                             1 << (most_across * down + across), 0);
      }
    }
    for (; hail::any(bits != 0); bits &= bits - 1) {
      // A float's exponent says which bit is the lowest.
      const index place = (detail::bit_cast<int>(hail::convert<float>(bits & -bits)) >> 23) - 127;
      f(left + (place & 3), top + (place >> 2), bits != 0);
    }
  }
};

/// The tile from 0 to `last` that is nearest to a place measured in tiles. NaN gives 0.
template <class V>
HAILSHOT_WIDE_INLINE constexpr auto nearest_tile(const V& place, float last) {
  return hail::convert<std::int32_t>(detail::minimum(V(last), detail::maximum(V(0.0F), place)));
}

/// Slack for rounding, as a part of the coordinates. It is some dozens of a float's last bits.
inline constexpr float tile_rounding = 0x1p-18F;
/// More than the two skins around a path in which the wall solver looks for walls.
inline constexpr float wall_slack = 0x1p-8F;

/// A map measured in tiles, as floats whatever its own numbers are. It only rules tiles out, with a margin,
/// so its rounding changes no result.
template <class Map>
struct tile_space {
  float per_unit;
  vec2<float> origin, size;
  /// In the map's units: `wall_slack`, and more than the rounding of any coordinate on the map.
  float slack;

  HAILSHOT_WIDE_INLINE constexpr explicit tile_space(const Map& tiles)
      : per_unit(1 / static_cast<float>(tiles.tile_size)),
        origin{static_cast<float>(tiles.origin.x), static_cast<float>(tiles.origin.y)},
        size{static_cast<float>(tiles.columns), static_cast<float>(tiles.rows)},
        slack(wall_slack + (hail::abs(origin.x) + hail::abs(origin.y) +
                            (size.x + size.y) * static_cast<float>(tiles.tile_size)) *
                               tile_rounding) {}

  /// Whether a map has tiles, and so few that floats count them exactly.
  [[nodiscard]] static constexpr bool suits(const Map& tiles) {
    return tiles.tile_size > 0 && tiles.columns > 0 && tiles.rows > 0 &&
           (tiles.columns | tiles.rows) < 1 << 24;
  }

  /// The tiles that may be reached by the box from `low` to `high`.
  template <class V, class Isa = isa_of<V>>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr tile_range<Isa> reached_by(const vec2<V>& low,
                                                                          const vec2<V>& high) const {
    const V x0 = (low.x - (origin.x + slack)) * per_unit, x1 = (high.x - (origin.x - slack)) * per_unit;
    const V y0 = (low.y - (origin.y + slack)) * per_unit, y1 = (high.y - (origin.y - slack)) * per_unit;
    const auto on_map = 0 <= x0 && x0 <= x1 && x1 < size.x && 0 <= y0 && y0 <= y1 && y1 < size.y;
    if constexpr (Isa::lanes == 1) {
      if (!on_map) return {};
    }
    const auto tile = [&](const V& place) HAILSHOT_WIDE_LAMBDA {
      return hail::convert<std::int32_t>(Isa::lanes == 1 ? place : hail::select(on_map, place, 0.0F));
    };
    return {tile(x0), tile(y0), tile(x1), tile(y1), on_map};
  }

  /// The same for a box that goes by `motion`.
  template <class V>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto reached_by(const vec2<V>& low, const vec2<V>& high,
                                                               const vec2<V>& motion) const {
    // Half of the motion, and its size, give the path's two ends with no branch on its sign.
    vec2<V> half = motion * 0.5F, reach{hail::abs(half.x), hail::abs(half.y)};
    return reached_by(low + (half - reach), high + (half + reach));
  }
};

template <class X>
HAILSHOT_WIDE_INLINE constexpr auto as_floats(const vec2<X>& v) {
  return vec2{hail::convert<float>(v.x), hail::convert<float>(v.y)};
}

}  // namespace hail::detail
