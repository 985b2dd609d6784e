// Finds the pairs between a block of shots and the indexed targets. It only reads, and knows no pool or
// callback.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/collision/buckets.hpp"

namespace hail::detail {

template <class Shape>
struct indexed_shapes {
  bucket_table table;
  shape_columns<Shape> shapes;
};

/// A shot's place in its block, above the position bits of a tag. Pairs sort by shot and then by target.
namespace pair_code {
inline constexpr int shot_shift = 22;
HAILSHOT_INLINE constexpr std::uint32_t of(std::uint32_t shot, std::uint32_t target) {
  return (shot << shot_shift) + (target << tags::position_shift);
}
HAILSHOT_INLINE constexpr std::uint32_t shot(std::uint32_t pair) { return pair >> shot_shift; }
HAILSHOT_INLINE constexpr std::uint32_t target(std::uint32_t pair) {
  return (pair & tags::position_bits) >> tags::position_shift;
}
}  // namespace pair_code

/// `test_block` for a block of columns in which `count` or more shapes remain.
template <cpu_path Path, class Test>
HAILSHOT_INLINE std::uint64_t test_columns(const Test& test, std::uint32_t count) {
  if (count >= block_shapes) return test_block<Path, true>(test, 0, block_shapes);
  return test_block<Path, true>(test, 0, padded(count)) & ((std::uint64_t{1} << count) - 1);
}

/// Like `gather`, but tests every target from the block at `next` on, in order, for as long as `out` has
/// room.
template <cpu_path Path, class Target, class Test>
HAILSHOT_INLINE std::uint32_t scan_targets(shape_columns<Target> targets, const Test& test,
                                           std::uint32_t& next, std::uint32_t label, std::uint32_t* out,
                                           std::uint32_t found) {
  for (; next < targets.count && found + block_shapes <= candidate_room + candidate_slack;
       next += block_shapes) {
    const word* const block = targets.block(next);
    const auto test_at = [&](std::size_t i)
                             HAILSHOT_INLINE_LAMBDA { return test(load_shape<Target>(block + i)); };
    for (auto bits = test_columns<Path>(test_at, targets.count - next); bits != 0; bits &= bits - 1) {
      out[found++] = label + pair_code::of(0, next + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
  }
  return found;
}

/// Lists pairs in order, a batch at a time. A still `Shot` is paired with the targets that it overlaps where
/// they start; a moving one with those whose bounds it meets. With `OnePool`, shot i is the target at
/// `first_shot + i`, and is paired only with later ones.
template <class Shot, class Target, bool OnePool = false>
class pair_finder {
 public:
  pair_finder(const indexed_shapes<Target>& indexed, const word* shot_block, std::uint32_t shot_count,
              std::uint32_t first_shot = 0)
      : targets_(indexed), shots_(shot_block), shot_count_(shot_count), first_shot_(first_shot) {}

  /// Finds the next batch, which may be empty. False once there are no more.
  bool find() {
    if (!has_more()) return false;
    run_wide([](auto path, pair_finder* self) { self->template fill<path()>(); }, this);
    return true;
  }
  [[nodiscard]] const std::uint32_t* begin() const { return pairs_; }
  [[nodiscard]] const std::uint32_t* end() const { return pairs_ + found_; }

  [[nodiscard]] bool has_more() const { return shot_ < shot_count_; }
  /// The next batch starts with this shot's pairs, of which the last batch may have had some.
  [[nodiscard]] std::uint32_t current_shot() const { return shot_; }

  /// Goes on from `pair`, also if the targets have been indexed anew.
  void restart_at(std::uint32_t pair) {
    shot_ = pair_code::shot(pair);
    lowest_ = pair;
    progress_ = 0;
    aimed_ = scanning_ = false;
  }
  void skip_shot() {
    ++shot_;
    progress_ = 0;
    scanning_ = false;
  }

 private:
  static constexpr std::uint32_t several_cells = ~std::uint32_t{0};
  static constexpr std::uint32_t aims_kept = HAILSHOT_HAS_VECTORS ? block_shapes : 1;

  struct aim {
    std::uint32_t bucket;
    tags::halves probe;
  };

  HAILSHOT_INLINE Shot shot_at(std::uint32_t i) const { return load_shape<Shot>(shots_ + i); }
  HAILSHOT_INLINE std::uint32_t first_target(std::uint32_t shot) const {
    return OnePool ? first_shot_ + shot + 1 : 0;
  }

  HAILSHOT_INLINE static aim aim_of(const cell_plan& plan, const Shot& shot, std::uint32_t first) {
    const patch covered = plan.patch_of(rough_bounds(shot));
    const cell_range cells = plan.cells_of_query(covered);
    const bool one_cell = all(cells.left == cells.right, cells.top == cells.bottom);
    return {select(one_cell, plan.bucket_of(cells.left, cells.top), several_cells),
            tags::probe(covered, first)};
  }

  template <cpu_path Path>
  HAILSHOT_INLINE void fill() {
    const bucket_table table = targets_.table;
    const std::uint32_t shot_count = shot_count_;
    if (HAILSHOT_HAS_VECTORS && !aimed_) take_aim(table.plan);

    std::uint32_t found = 0;
    std::uint32_t shot = shot_;
    std::uint32_t progress = progress_;
    for (; shot < shot_count; ++shot, progress = 0) {
      const aim aimed = HAILSHOT_HAS_VECTORS ? aim{buckets_[shot], {lows_[shot], highs_[shot]}}
                                             : aim_of(table.plan, shot_at(shot), first_target(shot));
      if (aimed.bucket == several_cells) [[unlikely]] {
        if (!search_widely<Path>(shot, progress, found)) break;
        continue;
      }
      const std::uint32_t start = table.starts[aimed.bucket];
      const std::uint32_t end = table.starts[aimed.bucket + 1];
      std::uint32_t at = start + progress;
      do {
        if (found >= candidate_room) [[unlikely]] {
          shot_ = shot;
          progress_ = at - start;
          return confirm(found);
        }
        found += tags::sift<Path>(table.tags + at, end - at, aimed.probe.joined(), tags::all_signs,
                                  pair_code::of(shot, 0), pairs_ + found);
        at += tags::sift_width<Path>;
      } while (at < end);
    }
    shot_ = shot;
    progress_ = progress;
    confirm(found);
  }

  HAILSHOT_INLINE void take_aim(const cell_plan plan) {
    const word* const shots = shots_;
    const std::uint32_t count = padded(shot_count_);
    const std::uint32_t first = first_target(0);
    for (std::uint32_t i = 0; i < count; ++i) {
      const aim aimed = aim_of(plan, load_shape<Shot>(shots + i), OnePool ? first + i : 0);
      buckets_[i] = aimed.bucket;
      lows_[i] = aimed.probe.low;
      highs_[i] = aimed.probe.high;
    }
    aimed_ = true;
  }

  /// For a shot that is larger than the margin. False if the batch ends before the shot's candidates do.
  template <cpu_path Path>
  HAILSHOT_INLINE bool search_widely(std::uint32_t shot, std::uint32_t& progress, std::uint32_t& found) {
    const Shot shape = shot_at(shot);
    const shape_columns<Target> targets = targets_.shapes;
    if (!scanning_) {
      const std::uint32_t total =
          gather<Path>(targets_.table, targets.count, targets_.table.plan.patch_of(rough_bounds(shape)),
                       first_target(shot), pair_code::of(shot, 0), pairs_, found);
      if (total != too_many) {
        sort_candidates(pairs_ + found, total - found);
        found = total;
        return true;
      }
      if (found != 0) return false;
      scanning_ = true;
      progress = first_target(shot) / block_shapes * block_shapes;
    }
    const auto test = [shape](const Target& target)
                          HAILSHOT_INLINE_LAMBDA { return may_hit(shape, as_seen(target)); };
    found = scan_targets<Path>(targets, test, progress, pair_code::of(shot, 0), pairs_, found);
    scanning_ = progress < targets.count;
    return !scanning_;
  }

  HAILSHOT_INLINE static auto as_seen(const Target& target) {
    if constexpr (is_moving<Shot>) {
      return target;
    } else {
      return at_start(target);
    }
  }

  /// Keeps the candidates that are real, and drops repeats.
  HAILSHOT_INLINE void confirm(std::uint32_t candidates) {
    const shape_columns<Target> targets = targets_.shapes;
    const word* const shots = shots_;
    const std::uint32_t first = first_target(0);
    std::uint32_t lowest = lowest_;
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < candidates; ++i) {
      const std::uint32_t pair = pairs_[i];
      const std::uint32_t shot = pair_code::shot(pair);
      const std::uint32_t target = pair_code::target(pair);
      bool real_pair = all(pair >= lowest, !OnePool || target >= first + shot);
      if constexpr (is_still<Shot>)
        real_pair = all(real_pair, overlaps(load_shape<Shot>(shots + shot), as_seen(targets[target])));
      pairs_[kept] = pair;
      kept += real_pair;
      lowest = greater(lowest, pair + 1);
    }
    lowest_ = lowest;
    found_ = kept;
  }

  const indexed_shapes<Target>& targets_;
  const word* shots_;
  std::uint32_t shot_count_;
  std::uint32_t first_shot_;
  std::uint32_t shot_ = 0;
  std::uint32_t progress_ = 0;  // Through the current shot's bucket, or through all targets while scanning.
  std::uint32_t lowest_ = 0;    // Pairs below this have been listed.
  std::uint32_t found_ = 0;
  bool aimed_ = false;
  bool scanning_ = false;
  std::uint32_t buckets_[aims_kept], lows_[aims_kept], highs_[aims_kept];
  std::uint32_t pairs_[candidate_room + candidate_slack];
};

}  // namespace hail::detail
