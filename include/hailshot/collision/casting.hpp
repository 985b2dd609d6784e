// Follows one moving shape through the grid's index, reading only the cells along its path.
#pragma once

#include <cstdint>

#include "hailshot/collision/may_hit.hpp"
#include "hailshot/collision/ranking.hpp"
#include "hailshot/collision/shots.hpp"
#include "hailshot/collision/window.hpp"

namespace hail::detail {

/// The next contact of a thin shape with still targets, for the usual case. It estimates in vectors how soon
/// each target could be met, and works out a contact only for those that could be the next.
template <class Mover, class Target>
class next_on_path {
  using T = number_of<Mover>;

 public:
  enum class outcome : std::uint8_t { found, none, unsure };

  explicit next_on_path(const Mover& moved) : mover_(moved) {}

  /// The rank and the contact of the last that was found.
  rank_key reached = 0;
  contact<T> met{true};

  outcome find(const indexed_shapes<Target>& targets) {
    if (!targets.table.has_radii) return outcome::unsure;
    return run_wide(
        [](auto path, next_on_path* self, const indexed_shapes<Target>* indexed) {
          return self->template walk<path()>(*indexed);
        },
        this, &targets);
  }

 private:
  /// More than a time is ever rounded by.
  static constexpr float instant = std::is_same_v<T, float> ? 0x1p-20F : 0x1p-15F;
  /// Beyond this many contacts for one answer, a batch is quicker.
  static constexpr int most_contacts = 12;

  /// The path along one axis, in steps.
  struct course {
    float start, speed, margin;
    std::int32_t backward = std::bit_cast<std::int32_t>(speed) >> 31;
    float trailing = start - static_cast<float>(backward | 1) * margin;
    float pace = 1 / speed;

    /// The first of three cells that hold what is within `margin` at time `now`, and what lies ahead.
    [[nodiscard]] HAILSHOT_ABSORBED std::int32_t first_cell(float now) const {
      return (static_cast<std::int32_t>(trailing + speed * now) >> cell_shift) + 2 * backward;
    }
    /// When they no longer do.
    [[nodiscard]] HAILSHOT_ABSORBED float leaves(std::int32_t first) const {
      const float leading = start + (start - trailing);
      return (static_cast<float>((first + 3 + 3 * backward) * cell_steps) - leading) * pace;
    }
  };

  template <cpu_path Path>
  HAILSHOT_ABSORBED outcome walk(const indexed_shapes<Target>& targets) {
    const bucket_table& table = targets.table;
    const cell_plan& plan = table.plan;
    const trail path = with_slack<T>(trail_of(mover_));
    const vec2<float> start{path.start.x, path.start.y};
    const float squared = length_squared(path.way);
    const float size = abs(start.x) + abs(start.y) + abs(path.way.x) + abs(path.way.y);
    // Within these limits the slack is about a step at most.
    const float margin =
        trail_of(mover_).start.radius * plan.steps_per_unit + static_cast<float>(plan.reach + 4);
    if (!(squared > 0x1p-40F && size * plan.steps_per_unit < 0x1p17F && size < 0x1p40F &&
          plan.steps_per_unit < 0x1p11F && margin < 0.8F * cell_steps))
      return outcome::unsure;

    // Distances are measured in the time that they take.
    const vec2<float> pace = path.way * (1 / squared);
    const float time_per_unit = 1.002F * inverse_root(squared);
    const course across{start.x * plan.steps_per_unit, path.way.x * plan.steps_per_unit, margin};
    const course down{start.y * plan.steps_per_unit, path.way.y * plan.steps_per_unit, margin};
    const rank_key after = reached;
    rank_key best = rank_of(after_the_tick<T>, 0);
    float now = after == 0 ? 0 : static_cast<float>(measure_in<T>(after)) - instant;
    float wanted = after_the_tick<float>;
    int contacts = 0;
    for (std::uint32_t windows = plan.bucket_mask / 16 + 8; windows != 0; --windows) {
      window seen;
      float until = 1 + 2 * instant;
      const vec2<float> from = start + path.way * now;
      if (plan.bucket_mask == 0) {
        seen.open_on_all(table);
      } else {
        const int narrowing = cell_shift - plan.column_shift;
        const std::int32_t left = across.first_cell(now), top = down.first_cell(now);
        if (!seen.open_on(table, left << narrowing, top, std::size_t{3} << narrowing)) break;
        until = lesser(lesser(until, across.leaves(left)), down.leaves(top));
      }
      seen.start(table, [&](std::size_t i) HAILSHOT_ABSORBED_LAMBDA {
        const vec2<float> to = in_floats(std::bit_cast<T>(table.xs[i]), std::bit_cast<T>(table.ys[i])) - from;
        const float reach = (std::bit_cast<float>(table.radii[i]) + path.start.radius) * time_per_unit;
        const float along = dot(to, pace), aside = cross(to, pace), behind = along - abs(along);
        const float soonest = along - reach;
        const bool misses = aside * aside + 0.25F * (behind * behind) > reach * reach;
        return std::bit_cast<float>(
            std::bit_cast<std::int32_t>(0.5F * (soonest + abs(soonest)) + window::least_measure) |
            (misses ? -1 : 0));
      });
      for (; now + seen.floor() <= lesser(wanted, until); seen.advance()) {
        if (++contacts > most_contacts) return outcome::unsure;
        const contact<T> found = sweep(mover_, at_start(targets.shapes[seen.position()]));
        if (const rank_key ranked = rank_of(found.time, seen.position());
            found && ranked > after && ranked < best) {
          best = ranked;
          met.time = found.time;
          met.point = {found.point.x, found.point.y};
          met.normal = {found.normal.x, found.normal.y};
          wanted = static_cast<float>(found.time) + instant;
        }
      }
      if (wanted < until) {
        reached = best;
        return outcome::found;
      }
      if (until >= 1 + 2 * instant) return outcome::none;
      now = until - 2 * instant;
    }
    return outcome::unsure;
  }

  Mover mover_;
};

/// Calls `visit(lone_shot)` for the pieces of a path in turn, until it gives false. So a long ray reads only
/// the cells along it, and only until it is stopped.
template <class Shape, class Visit>
HAILSHOT_ABSORBED void walk_path(const moving<Shape>& mover, cell_plan plan, Visit&& visit) {
  using T = number_of<Shape>;
  lone_shot<moving<Shape>> piece{mover, rough_bounds(mover)};
  const box<float> whole = piece.covered;
  const box<float> start = rough_bounds(mover.shape);
  const vec2<float> way{static_cast<float>(mover.vx), static_cast<float>(mover.vy)};
  const float cell = cell_steps / plan.steps_per_unit;
  const float piece_length = greater(3 * cell, greater(start.right - start.left, start.bottom - start.top));
  const float needed = greater(absolute(way.x), absolute(way.y)) / piece_length;
  // Within these limits the rounding of times and places is far less than the slack.
  const float slack = cell / 8;
  const float farthest = greater(greater(-whole.left, whole.right), greater(-whole.top, whole.bottom));
  const bool splits = all(needed > 1, needed < static_cast<float>(lesser(plan.bucket_mask / 32, 1024)),
                          farthest < cell * 0x1p15F);
  const int pieces = splits ? static_cast<int>(needed) + 1 : 1;
  for (int done = 1; done <= pieces; ++done, piece.from = piece.until) {
    const T until = T(done) / T(pieces);
    piece.until = done == pieces ? after_the_tick<T> : until;
    if (splits) {
      const vec2<float> a = way * static_cast<float>(piece.from);
      const vec2<float> b = way * static_cast<float>(until);
      piece.covered = {start.left + lesser(a.x, b.x) - slack, start.top + lesser(a.y, b.y) - slack,
                       start.right + greater(a.x, b.x) + slack, start.bottom + greater(a.y, b.y) + slack};
    }
    if (!visit(piece)) return;
  }
}

}  // namespace hail::detail
