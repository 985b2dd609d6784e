// Turn a batch of candidate pairs into hits, in order and once each.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "hailshot/collision/may_hit.hpp"
#include "hailshot/collision/ranking.hpp"
#include "hailshot/collision/run_sort.hpp"
#include "hailshot/collision/shots.hpp"

namespace hail::detail {

/// A candidate is a shot's place in its block, above a target's position.
HAILSHOT_ABSORBED constexpr std::uint32_t label_of(std::uint32_t shot) {
  return shot << tags::position_width;
}
HAILSHOT_ABSORBED constexpr std::uint32_t shot_of(std::uint32_t candidate) {
  return candidate >> tags::position_width;
}
HAILSHOT_ABSORBED constexpr std::uint32_t target_of(std::uint32_t candidate) {
  return candidate & tags::position_bits;
}

/// Calls `f(i, shot, target)` for each candidate, and for padding after them, in a loop that can vectorise.
/// The shapes are copied side by side first, which is quicker than gathering them in vectors.
template <class Shots, class Target, class F>
HAILSHOT_ABSORBED void each_pair(const Shots& shots, shape_columns<Target> targets,
                                 const std::uint32_t* candidates, std::uint32_t count, const F& f) {
  using shot_type = typename Shots::shape_type;
  for (std::uint32_t first = 0; first < count; first += block_shapes) {
    const std::uint32_t some = lesser(count - first, block_shapes);
    word movers[block_shapes * words_in<shot_type>], others[block_shapes * words_in<Target>];
    pad_shapes<shot_type>(movers, some);
    pad_shapes<Target>(others, some);
    for (std::size_t i = 0; i < some; ++i) {
      if constexpr (Shots::is_block) store_shape(movers + i, shots[shot_of(candidates[first + i])]);
      store_shape(others + i, targets[target_of(candidates[first + i])]);
    }
    HAILSHOT_SHORT_VECTOR_LOOP
    for (std::size_t i = 0; i < padded(some); ++i)
      f(first + i, Shots::is_block ? load_shape<shot_type>(movers + i) : shots[0],
        load_shape<Target>(others + i));
  }
}

/// Before a costly test, drops the candidates that `may_hit` rules out. Gives how many remain.
template <class Judge, class Shots, class Target>
HAILSHOT_ABSORBED std::uint32_t keep_likely(const Shots& shots, shape_columns<Target> targets,
                                            std::uint32_t* candidates, std::uint32_t count) {
  if constexpr (HAILSHOT_HAS_VECTORS) {
    std::uint32_t passed[Judge::room];
    each_pair(shots, targets, candidates, count,
              [&](std::size_t i, const auto& shot, const Target& target)
                  HAILSHOT_ABSORBED_LAMBDA { passed[i] = may_hit(shot, Judge::as_seen(target)); });
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < count; kept += passed[i++]) candidates[kept] = candidates[i];
    return kept;
  } else {
    return count;
  }
}

// A judge takes candidates in some `state` of disorder. If they are `screened`, they have passed `may_hit`.

/// Orders overlaps by shot and then by target. With `OnePool`, shots are targets too, and pair only with
/// later ones.
template <bool OnePool>
class overlap_judge {
 public:
  /// Candidates are judged this many at a time. No result depends on it.
  static constexpr std::uint32_t room = HAILSHOT_HAS_VECTORS ? 256 : 32;
  static constexpr bool is_timed = false, is_one_pool = OnePool;

  template <class Shots>
  HAILSHOT_ABSORBED static std::uint32_t first_target(const Shots& shots, std::uint32_t shot) {
    if constexpr (OnePool) return shots.first + shot + 1;
    return 0;
  }
  template <class Target>
  HAILSHOT_ABSORBED static auto as_seen(const Target& target) {
    return at_start(target);
  }

  template <class Shots, class Target>
  HAILSHOT_ABSORBED void judge(const Shots shots, shape_columns<Target> targets, std::uint32_t* candidates,
                               std::uint32_t count, disorder state, bool screened) {
    using shot_type = typename Shots::shape_type;
    using seen_type = decltype(as_seen(Target{}));
    if (may_hit_is_exact<shot_type, seen_type> && screened) {
      std::memcpy(hits_, candidates, count * sizeof hits_[0]);
      size_ = count;
      return;
    }
    if constexpr (!overlap_vectorises<shot_type, seen_type>) {
      if (!screened) count = keep_likely<overlap_judge>(shots, targets, candidates, count);
    }
    run_sorter<std::int32_t, room + 1> sorter;
    std::int32_t* const keys = sorter.keys();
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t shot = shot_of(candidates[i]);
      const std::uint32_t target = target_of(candidates[i]);
      keys[kept] = static_cast<std::int32_t>(candidates[i]);
      kept += all(target >= first_target(shots, shot), overlaps(shots[shot], as_seen(targets[target])));
    }
    size_ = sorter.template sort < Shots::is_block ? tags::position_width : 0, 0 > (kept, state, hits_);
  }

  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t size() const { return size_; }
  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t pair(std::uint32_t hit) const {
    return static_cast<std::uint32_t>(hits_[hit]);
  }
  /// A hit's place among those of its shot.
  [[nodiscard]] rank_key rank(std::uint32_t hit) const { return rank_of(0.0F, target_of(pair(hit))); }

  /// Gives `f(arguments...)`. The judge of sweeps adds the hit's contact.
  template <class F, class... Arguments>
  HAILSHOT_ABSORBED bool report(std::uint32_t /*hit*/, F& f, Arguments... arguments) const {
    return detail::report(f, arguments...);
  }

 private:
  std::uint32_t size_ = 0;
  std::int32_t hits_[room + lane_group];
};

/// Orders contacts by shot, then by time and then by target.
template <class T, bool TargetsMove>
class sweep_judge {
  static constexpr int index_width = 7;
  static constexpr int time_shift = index_width + tags::position_width;
  static constexpr int shot_shift = time_shift + 30;

 public:
  static constexpr std::uint32_t room = HAILSHOT_HAS_VECTORS ? 1 << index_width : 12;
  static constexpr bool is_timed = true, is_one_pool = false;

  template <class Shots>
  HAILSHOT_ABSORBED static std::uint32_t first_target(const Shots& /*shots*/, std::uint32_t /*shot*/) {
    return 0;
  }
  template <class Target>
  HAILSHOT_ABSORBED static auto as_seen(const Target& target) {
    if constexpr (TargetsMove) {
      return as_moving(target);
    } else {
      return as_moving(at_start(target));
    }
  }

  template <class Shots, class Target>
  HAILSHOT_ABSORBED void judge(const Shots shots, shape_columns<Target> targets, std::uint32_t* candidates,
                               std::uint32_t count, disorder state, bool screened) {
    using shot_type = typename Shots::shape_type;
    const auto note = [this, &shots](std::size_t i, const contact<T>& found) HAILSHOT_ABSORBED_LAMBDA {
      times_[i] = select(all(found.hit, found.time >= shots.from), found.time, after_the_tick<T>);
      places_[0][i] = found.point.x;
      places_[1][i] = found.point.y;
      places_[2][i] = found.normal.x;
      places_[3][i] = found.normal.y;
    };
    if constexpr (sweep_vectorises<shot_type, Target> && HAILSHOT_HAS_VECTORS) {
      each_pair(shots, targets, candidates, count,
                [&](std::size_t i, const shot_type& shot, const Target& target)
                    HAILSHOT_ABSORBED_LAMBDA { note(i, sweep_circles(shot, as_seen(target))); });
    } else {
      if (!screened) count = keep_likely<sweep_judge>(shots, targets, candidates, count);
      for (std::uint32_t i = 0; i < count; ++i)
        note(i, sweep(shots[shot_of(candidates[i])], as_seen(targets[target_of(candidates[i])])));
    }

    run_sorter<std::int64_t, room + 1> sorter;
    std::int64_t* const keys = sorter.keys();
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      keys[kept] = std::int64_t{shot_of(candidates[i])} << shot_shift |
                   std::int64_t{std::bit_cast<std::int32_t>(times_[i])} << time_shift |
                   target_of(candidates[i]) << index_width | i;
      kept += times_[i] < shots.until;
    }
    size_ = sorter.template sort < Shots::is_block ? shot_shift : 0, index_width > (kept, state, hits_);
  }

  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t size() const { return size_; }
  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t pair(std::uint32_t hit) const {
    return label_of(static_cast<std::uint32_t>(hits_[hit] >> shot_shift)) |
           target_of(static_cast<std::uint32_t>(hits_[hit] >> index_width));
  }
  [[nodiscard]] rank_key rank(std::uint32_t hit) const {
    return rank_of(times_[index_of(hit)], target_of(pair(hit)));
  }

  template <class F, class... Arguments>
  HAILSHOT_ABSORBED bool report(std::uint32_t hit, F& f, Arguments... arguments) const {
    const std::size_t i = index_of(hit);
    return detail::report(
        f, arguments...,
        contact<T>{true, times_[i], {places_[0][i], places_[1][i]}, {places_[2][i], places_[3][i]}});
  }

 private:
  [[nodiscard]] HAILSHOT_ABSORBED std::size_t index_of(std::uint32_t hit) const {
    return hits_[hit] & ((1 << index_width) - 1);
  }

  std::uint32_t size_ = 0;
  std::int64_t hits_[room + lane_group];
  T times_[room];
  T places_[4][room];
};

}  // namespace hail::detail
