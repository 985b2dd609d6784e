#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/pool/detail/core.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// An open loop over a pool, by position. While one lives, no row moves and the loop rules hold.
/// Over a const pool it only reads, so several threads may have one.
template <class Core>
class open_loop {
  static constexpr bool writes = !std::is_const_v<Core>;

 public:
  HAILSHOT_INLINE explicit open_loop(Core& core) : core_(core) {
    if constexpr (writes) token_ = core.open_loop();
    extent_ = core.extent;
    moves_ = core.moves;
  }
  HAILSHOT_INLINE ~open_loop() {
    if constexpr (writes) {
      if (token_) core_.close_loop(token_);
    }
  }
  open_loop(const open_loop&) = delete;
  open_loop& operator=(const open_loop&) = delete;

  /// The positions to visit are those below this. Entities spawned since the loop opened lie beyond.
  [[nodiscard]] HAILSHOT_INLINE std::size_t extent() const { return extent_; }
  [[nodiscard]] HAILSHOT_INLINE bool is_outermost() const { return static_cast<bool>(token_); }
  /// False promises that every position is alive. A gap's row can still be read, and holds stale values.
  [[nodiscard]] HAILSHOT_INLINE bool has_gaps() const { return core_.gap_count() != 0; }
  [[nodiscard]] HAILSHOT_INLINE bool alive(std::size_t position) const { return !core_.is_gap(position); }
  HAILSHOT_INLINE auto operator[](std::size_t position) const { return core_.rows[core_.row_at(position)]; }
  /// Copies of the `Isa::lanes` entities from `first` on, with a wide value for each field.
  template <class Isa>
  HAILSHOT_WIDE_INLINE auto load_wide(std::size_t first) const {
    return core_.template load_wide<Isa>(first);
  }
  /// For a position that was alive when the loop opened.
  [[nodiscard]] HAILSHOT_INLINE auto handle_at(std::size_t position) const {
    return core_.handle_for(core_.slot_at.items[position]);
  }
  /// Nothing stops a const pool from being changed by another name. This reports it, and gives false.
  [[nodiscard]] HAILSHOT_INLINE bool rows_stayed() const {
    return writes || HAILSHOT_CHECK(core_.moves == moves_,
                                    "entities were removed or moved during a loop over a const pool");
  }
  /// False if the entity was dead already.
  HAILSHOT_INLINE bool kill(std::size_t position) const
    requires writes
  {
    return core_.kill_in_loop(position);
  }

 private:
  Core& core_;
  std::uint32_t extent_;
  counter moves_;
  loop_token token_;  // Empty unless this is the outermost loop.
};

// A `slot_pool`'s rows lie scattered, so a loop over more than the nearest cache holds fetches them early.
inline constexpr std::size_t fetch_distance = 24;

/// A loop over `extent` positions calls `fetch_ahead<Count>` at those below this.
template <class Core, std::size_t Count>
HAILSHOT_INLINE constexpr std::size_t fetch_limit(std::size_t extent) {
  constexpr std::size_t reach = fetch_distance + Count;
  constexpr std::size_t cached = 0x10000 / Core::rows_type::row_bytes + reach;
  return !Core::rows_move && Core::places > cached && extent > cached ? extent - reach : 0;
}

template <std::size_t Count, class Core>
HAILSHOT_INLINE void fetch_ahead(const Core& core, std::size_t position) {
  if constexpr (fetch_limit<Core, Count>(Core::places) != 0) {
    HAILSHOT_UNROLL_8
    for (std::size_t i = 0; i < Count; ++i) core.rows.prefetch(core.row_at(position + fetch_distance + i));
  }
}

}  // namespace hail::detail
