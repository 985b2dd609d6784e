// Searches the index for one query at a time: an area, a piece of a ray, or the surroundings of a point.
//
// A query gives the `cells(index)` that it needs. For a `target_vector`, its `keys(index, targets)` gives a
// key for each target, which ends in its position, and a mask of the candidates. Those are listed in the
// order of their keys, which is loop order unless the query `is_ranked` by a distance.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "hailshot/collision/detail/grid_index.hpp"
#include "hailshot/collision/detail/probe.hpp"
#include "hailshot/collision/detail/ranking.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// It is above every key.
inline constexpr std::int32_t no_key = INT32_MAX;

struct key_batch {
  /// Processors without SIMD have small stacks. A shot that starts within the room may add 64 more.
  static constexpr std::size_t room = has_simd ? 512 : 32, padded = room + (has_simd ? 64 + max_lanes : 1);

  std::size_t size;
  std::int32_t keys[padded];
};

template <class Isa>
struct target_vector {
  bounding_circle<wide_of<float, Isa>> circles;
  wide_of<std::int32_t, Isa> positions;
  std::size_t entry;  // Of the first, unless they come from a scan.
};

/// A query for what one shape may hit. Its keys are positions, with `prefix` for their upper bits.
template <class Probe>
struct shape_query {
  static constexpr bool is_ranked = false;
  Probe probe;
  std::int32_t prefix;

  [[nodiscard]] HAILSHOT_INLINE cell_range cells(const grid_index& index) const {
    return index.cells_in(probe.edges(index.reach));
  }
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto keys(const grid_index& /*index*/, const auto& targets) const {
    return std::pair{targets.positions | prefix, probe.may_hit(targets.circles)};
  }
};

template <class G>
HAILSHOT_INLINE auto query_for(const G& shapes, std::int32_t prefix = 0) {
  return shape_query<decltype(detail::probe_for(shapes))>{detail::probe_for(shapes), prefix};
}

/// Calls `f(keys, are_candidates)` for each vector of the entries in a query's cells, and of the outliers.
template <class Isa, class Query, class F>
HAILSHOT_WIDE_INLINE void test_cells(const grid_index& index, const Query& query, const F& f) {
  const auto test_run = [&](std::size_t entry, std::uint32_t end) HAILSHOT_WIDE_LAMBDA {
    // An empty run is read too, which costs less than a branch that cannot be predicted.
    do {
      const target_vector<Isa> some{index.circles_at<Isa>(entry), detail::load<Isa>(index.positions + entry),
                                    entry};
      const auto [keys, wanted] = query.keys(index, some);
      f(keys, wanted && detail::lane_indices<Isa>() < static_cast<std::int32_t>(end - entry));
    } while ((entry += Isa::lanes) < end);
  };
  index.hash.each_run(query.cells(index), test_run);
  if (index.first_outlier != index.entry_count) test_run(index.first_outlier, index.entry_count);
}

/// Gives the two least keys of a ranked query. The first is usually its answer, and the second proves that.
struct two_least_keys {
  template <class Isa, class Query>
  HAILSHOT_WIDE_INLINE std::pair<std::int32_t, std::int32_t> operator()(Isa /*isa*/, const grid_index* index,
                                                                        const Query* query) const {
    wide_of<std::int32_t, Isa> least = no_key, second = no_key;
    detail::test_cells<Isa>(*index, *query, [&](const auto& all, const auto& wanted) HAILSHOT_WIDE_LAMBDA {
      const auto keys = hail::select(wanted, all, no_key);
      second = detail::minimum(second, detail::maximum(least, keys));
      least = detail::minimum(least, keys);
    });
    return detail::two_least_lanes(least, second);
  }
};

/// Adds a query's candidates from its cells to a batch. It gives false, and adds none, if they are too many.
struct search_cells {
  template <class Isa, class Query>
  HAILSHOT_WIDE_INLINE bool operator()(Isa /*isa*/, const grid_index* index, const Query* query,
                                       key_batch* batch) const {
    // Sorting takes the square of their number, so beyond about the root of the number of targets a scan is
    // quicker.
    const std::size_t most = hail::lesser(32 + (std::size_t{1} << std::bit_width(index->count) / 2),
                                          key_batch::room - batch->size);
    std::int32_t found[key_batch::room + sort_padding];
    std::size_t size = 0;
    detail::test_cells<Isa>(*index, *query, [&](const auto& keys, const auto& wanted) HAILSHOT_WIDE_LAMBDA {
      if (size <= most) size += detail::store_compressed(found + size, keys, detail::bits_of(wanted));
    });
    if (size > most) return false;
    detail::rank_sort<Isa>(found, size, batch->keys + batch->size);
    batch->size += size;
    return true;
  }
};

/// Fills a batch by testing every target from position `from` on, and gives the position to go on from. It
/// leaves out keys above `last`.
struct scan_targets {
  template <class Isa, class Query>
  HAILSHOT_WIDE_INLINE std::uint32_t operator()(Isa /*isa*/, const grid_index* shared, const Query* original,
                                                std::uint32_t from, std::int32_t last,
                                                key_batch* batch) const {
    const grid_index index = *shared;  // Local copies, which the stores cannot alias.
    const Query query = *original;
    std::int32_t unsorted[most_ranked + max_lanes + sort_padding];
    std::int32_t* const found = Query::is_ranked ? unsorted : batch->keys;
    std::size_t size = 0;
    for (; from < index.count && size < (Query::is_ranked ? most_ranked : key_batch::room);
         from += Isa::lanes) {
      const auto positions = detail::lane_indices<Isa>() + static_cast<std::int32_t>(from);
      const auto [keys, wanted] = query.keys(
          index, target_vector<Isa>{index.boxes.boxes_at<Isa>(from).circle(index.are_round), positions, 0});
      const std::uint32_t bits =
          detail::bits_of(wanted && keys <= last && positions < static_cast<std::int32_t>(index.count));
      if (bits != 0) size += detail::store_compressed(found + size, keys, bits);
    }
    if constexpr (Query::is_ranked) detail::rank_sort<Isa>(found, size, batch->keys);
    batch->size = size;
    return from;
  }
};

/// Fills a batch with a query's candidates from position `from` on, and gives the position to go on from.
template <class Query>
HAILSHOT_INLINE std::uint32_t find_candidates(const grid_index& index, const Query& query, std::uint32_t from,
                                              key_batch& batch, std::int32_t last = no_key) {
  batch.size = 0;
  if (from == 0 && index.has_circles && detail::dispatch(search_cells{}, &index, &query, &batch)) [[likely]]
    return index.count;
  return detail::dispatch(scan_targets{}, &index, &query, from, last, &batch);
}

/// Calls `visit(position)` for a query's candidates, mostly in order. That gives the greatest distance that
/// is still wanted, and must not use the grid.
template <class Query, class Visit>
HAILSHOT_INLINE void each_candidate(const grid_index& index, const Query& query, const Visit& visit) {
  key_batch batch;
  std::int32_t last = no_key - 1;
  for (std::uint32_t from = 0; from < index.count;) {
    from = detail::find_candidates(index, query, from, batch, last);
    batch.keys[batch.size] = no_key;
    for (const std::int32_t* key = batch.keys; *key <= last; ++key)
      last = index.key_of(visit(static_cast<std::uint32_t>(*key & index.position_mask)), index.position_mask);
  }
}

}  // namespace hail::detail
