// Finds the indexed targets that one shape hits.
#pragma once

#include <cstdint>

#include "hailshot/collision/finder.hpp"

namespace hail::detail {

/// Bounds, in floats, that stand for whatever lies in them.
struct piece_of_path {
  box<float> bounds;
};

/// Lists positions in order, a batch at a time: those of the targets that a still shape overlaps where they
/// start, or whose bounds may meet a `piece_of_path`.
template <class Shape, class Target>
class target_finder {
 public:
  target_finder(const indexed_shapes<Target>& indexed, const Shape& sought)
      : targets_(indexed), shape_(sought) {}

  /// Finds the next batch, which may be empty. False once there are no more.
  bool find() {
    if (lowest_ >= targets_.shapes.count) return false;
    run_wide([](auto path, target_finder* self) { self->template fill<path()>(); }, this);
    return true;
  }
  [[nodiscard]] const std::uint32_t* begin() const { return positions_; }
  [[nodiscard]] const std::uint32_t* end() const { return positions_ + found_; }

  /// Goes on from `position`, also if the targets have been indexed anew.
  void restart_at(std::uint32_t position) { lowest_ = position; }

 private:
  static constexpr bool is_piece = std::is_same_v<Shape, piece_of_path>;

  template <cpu_path Path>
  HAILSHOT_INLINE void fill() {
    const Shape shape = shape_;
    const shape_columns<Target> targets = targets_.shapes;
    std::uint32_t lowest = lowest_;
    std::uint32_t candidates = too_many;
    if (!scanning_) {
      box<float> bounds;
      if constexpr (is_piece) {
        bounds = shape.bounds;
      } else {
        bounds = rough_bounds(shape);
      }
      candidates = gather<Path>(targets_.table, targets.count, targets_.table.plan.patch_of(bounds), 0, 0,
                                positions_, 0);
    }
    scanning_ = candidates == too_many;
    if (scanning_) {
      std::uint32_t next = lowest / block_shapes * block_shapes;
      const auto test = [shape](const Target& target) HAILSHOT_INLINE_LAMBDA {
        if constexpr (is_piece) {
          return meet(shape.bounds, rough_bounds(target));
        } else {
          return may_hit(shape, at_start(target));
        }
      };
      candidates = scan_targets<Path>(targets, test, next, 0, positions_, 0);
      lowest_ = next;
    } else {
      sort_candidates(positions_, candidates);
      lowest_ = targets.count;
    }

    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < candidates; ++i) {
      const std::uint32_t position = pair_code::target(positions_[i]);
      bool is_hit = position >= lowest;
      if constexpr (!is_piece) is_hit = all(is_hit, overlaps(shape, at_start(targets[position])));
      positions_[kept] = position;
      kept += is_hit;
      lowest = greater(lowest, position + 1);
    }
    found_ = kept;
  }

  const indexed_shapes<Target>& targets_;
  Shape shape_;
  std::uint32_t lowest_ = 0;  // Positions below this have been listed.
  std::uint32_t found_ = 0;
  bool scanning_ = false;
  std::uint32_t positions_[candidate_room + candidate_slack];
};

/// Calls `visit(bounds, from, until)` for pieces of a path in turn, until it gives false. Whatever `mover`
/// first meets at a time from `from` up to `until` meets `bounds`. So a long ray reads only the cells along
/// it, and only until it is stopped.
template <class Shape, class Visit>
void walk_path(const moving<Shape>& mover, const cell_plan& plan, std::uint32_t target_count, Visit&& visit) {
  using T = number_of<Shape>;
  const box<float> whole = rough_bounds(mover);
  const box<float> start = rough_bounds(mover.shape);
  const vec2<float> way{static_cast<float>(mover.vx), static_cast<float>(mover.vy)};
  const float cell = cell_steps / plan.steps_per_unit;
  const float piece_length = greater(3 * cell, greater(start.right - start.left, start.bottom - start.top));
  const float needed = greater(absolute(way.x), absolute(way.y)) / piece_length;
  // Within these limits the rounding of times and places is far less than the slack.
  const float slack = cell / 8;
  const float farthest = greater(greater(-whole.left, whole.right), greater(-whole.top, whole.bottom));
  const bool splits = all(needed > 1, needed < static_cast<float>(lesser(target_count / 16, 1024)),
                          farthest < cell * 0x1p15F);
  if (!splits) {
    visit(whole, T{0}, T{2});
    return;
  }
  const int pieces = static_cast<int>(needed) + 1;
  for (int piece = 0; piece < pieces; ++piece) {
    const T from = T(piece) / T(pieces);
    const T until = T(piece + 1) / T(pieces);
    const vec2<float> a = way * static_cast<float>(from);
    const vec2<float> b = way * static_cast<float>(until);
    const box<float> covered{start.left + lesser(a.x, b.x), start.top + lesser(a.y, b.y),
                             start.right + greater(a.x, b.x), start.bottom + greater(a.y, b.y)};
    if (!visit(widened(covered, slack, slack), from, piece + 1 == pieces ? T{2} : until)) return;
  }
}

}  // namespace hail::detail
