// A grid with a pool's entities in it, and everything that can be asked of one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "hailshot/collision/detail/narrow_phase.hpp"
#include "hailshot/collision/detail/nearest.hpp"
#include "hailshot/collision/detail/raycast.hpp"
#include "hailshot/collision/hit_buffer.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

struct anything {
  template <class Row>
  constexpr bool operator()(const Row& /*row*/) const {
    return true;
  }
};

template <class Point, class T>
concept point_for = point<Point> || std::is_convertible_v<const Point&, vec2<T>>;

}  // namespace detail

/// What `grid.build(targets)` gives. It sees the targets' shapes as they were then, and never reports one
/// that has died since. It counts as an open loop over their pool, so keep it in a block that ends when its
/// queries do.
template <class Shaped>
class built_grid {
  using bodies = detail::bodies<Shaped>;
  using T = typename bodies::T;

 public:
  using handle_type = decltype(std::declval<bodies&>().loop.handle_at(0));

  built_grid(const detail::grid_memory& memory, const Shaped& shaped_targets, detail::grid_use use = {})
      : targets_(memory, shaped_targets, use) {}

  /// Calls `f(shot, target)` for each overlapping pair, in the order of two nested loops with the shots
  /// outside.
  template <class Shots, class F>
  void collide(Shots&& shots, F&& f) const {
    const detail::bodies firing(detail::still(shots));
    search_range(firing, 0, firing.count(), reporter(firing, f));
  }

  /// The same, with the search split into jobs as for a parallel `step`. `f` runs on the calling thread.
  template <class ParallelFor, std::size_t Room, class Shots, class F>
  void collide(ParallelFor&& parallel_for, hit_buffer<Room>& buffer, Shots&& shots, F&& f) const {
    const detail::bodies firing(detail::still(shots));
    const auto search = [&](std::uint32_t first, std::uint32_t end, const auto& visit) {
      search_range(firing, first, end, visit);
    };
    targets_.refresh();  // The jobs must only read the grid.
    buffer.search_in_jobs(parallel_for, firing.count(), search, reporter(firing, f));
  }

  /// Calls `f(a, b)` once for each overlapping pair of targets, `a` being the earlier in loop order.
  template <class F>
  void pairs(F&& f) const {
    for (std::uint32_t first = 0; first < targets_.count(); first += detail::block_shots)
      detail::each_overlap<true>(targets_, targets_.shapes().block_at(first), reporter(targets_, f));
  }

  /// Calls `f(shot, target, contact)` for each pair that meets during this tick: shot by shot, earliest
  /// first.
  template <class Shots, class F>
  void sweep(Shots&& shots, F&& f) const {
    const detail::bodies firing(hail::swept(shots));
    static_assert(detail::moves<typename decltype(firing)::shape_type>,
                  "hailshot: a sweep needs shots with fields vx and vy, a heading and a speed, or a "
                  "hail::moving shape");
    detail::bodies paths(hail::swept(targets_.source));
    std::uint64_t prepared = 0;
    const auto prepare = [&] {
      if (prepared != targets_.builds()) targets_.add_velocities(paths);
      return prepared = targets_.builds();
    };
    for (std::uint32_t first = 0; first < firing.count() && targets_.count() != 0;
         first += detail::block_shots)
      detail::each_contact(targets_, targets_.shapes_as(paths), prepare,
                           detail::shot_block(firing, first, firing.count()), reporter(firing, f));
  }

  /// Calls `f(target)`, in loop order, for each target that `area` overlaps: a shape or several, or a row
  /// with the fields of one.
  template <class Area, class F>
  void query(const Area& area, F&& f) const {
    const auto shape = detail::still_argument<T>(area);
    const std::uint64_t area_mask = detail::mask_of_argument(area);
    detail::each_in_area(targets_, shape, [&](std::uint32_t target) {
      return !targets_.takes(target, area_mask) || detail::report(f, targets_.loop[target]);
    });
  }

  /// Calls `f(target, contact)`, nearest first, for each target that `body` would meet on its way. The
  /// targets stand still.
  template <class Body, class F>
  void cast(const Body& body, F&& f) const {
    const auto mover = detail::moving_argument<T>(body);
    const std::uint64_t body_mask = detail::mask_of_argument(body);
    // Most rays are stopped by their first hit, so that is found alone.
    detail::contact_queue<T> hits(1);
    const auto fill = [&] {
      targets_.refresh();
      detail::consider_all<false>(targets_.index(), targets_.shapes(), mover, hits);
    };
    targets_.refresh();
    bool is_found = false;
    if constexpr (detail::is_moving<std::remove_const_t<decltype(mover)>>)
      is_found = detail::walk_ray(targets_.index(), targets_.shapes(), mover, hits);
    if (!is_found) fill();
    hits.report(targets_, fill, [&](std::uint32_t target, const contact<T>& at) {
      return !targets_.takes(target, body_mask) || detail::report(f, targets_.loop[target], at);
    });
  }

  /// `cast` for a point that goes from `from` by `by`.
  template <detail::point_for<T> From = vec2<T>, detail::point_for<T> By = vec2<T>, class F>
  void ray(const From& from, const By& by, F&& f) const {
    const vec2<T> start = detail::position_in<T>(from), way = detail::position_in<T>(by);
    cast(moving{circle<T>{start.x, start.y, {}}, way.x, way.y}, f);
  }

  /// The live target whose centre is nearest to `from`, of those less than `range` away for which
  /// `filter(target)` holds, or the null handle. The earlier in loop order wins a tie. `filter` must only
  /// read.
  template <class Filter = detail::anything, detail::point_for<T> Point = vec2<T>>
  [[nodiscard]] HAILSHOT_INLINE handle_type nearest(const Point& from, T range = detail::unlimited<T>,
                                                    const Filter& filter = {}) const {
    targets_.refresh();
    const vec2<T> at = detail::position_in<T>(from);
    const std::int32_t target = detail::clearly_nearest(targets_.index(), at, range);
    if (target >= 0 && accepts(filter, static_cast<std::uint32_t>(target))) [[likely]]
      return targets_.loop.handle_at(static_cast<std::size_t>(target));
    handle_type found{};
    nearest(std::span(&found, 1), at, range, filter);
    return found;
  }

  /// Fills `out` with the nearest such targets, nearest first, and gives how many there were.
  template <class Filter = detail::anything, detail::point_for<T> Point = vec2<T>>
  HAILSHOT_NOINLINE std::size_t nearest(std::span<handle_type> out, const Point& from,
                                        T range = detail::unlimited<T>, const Filter& filter = {}) const {
    targets_.refresh();
    std::size_t count = 0;
    for (std::uint64_t first_key = 0; count < out.size();) {
      const auto accept = [&](detail::rank ranked) {
        return ranked.key >= first_key && accepts(filter, ranked.position());
      };
      detail::ranking<> found(out.size() - count);
      detail::find_nearest(targets_.index(), targets_.shapes(), detail::position_in<T>(from), range, found,
                           accept);
      for (const detail::rank ranked : found) out[count++] = targets_.loop.handle_at(ranked.position());
      if (!found.full()) break;
      first_key = found.last().key + 1;
    }
    return count;
  }

  /// Calls `f(shape)` for each shape of the live targets that `area` overlaps.
  template <class F>
  void each_wall(const box<T>& area, F&& f) const {
    query(area, [&](const auto& wall) {
      detail::any_part(targets_.source.shape_of(wall), [&](const auto& part) {
        f(detail::at_start(part));
        return false;
      });
    });
  }

 private:
  /// Gives a function that reports a hit to `f` if both are alive and their masks allow it. That gives false
  /// if the shot is to have no more.
  template <class Shots, class F>
  HAILSHOT_INLINE auto reporter(const Shots& shots, F& f) const {
    return [this, &shots, &f](std::uint32_t shot, std::uint32_t target, const auto&... at) {
      return shots.alive(shot) && (!targets_.takes(target, shots.mask(shot)) ||
                                   detail::report(f, shots.loop[shot], targets_.loop[target], at...));
    };
  }

  template <class Shots, class Visit>
  void search_range(const Shots& shots, std::uint32_t first, std::uint32_t end, const Visit& visit) const {
    for (; first < end && targets_.count() != 0; first += detail::block_shots)
      detail::each_overlap(targets_, detail::shot_block(shots, first, end), visit);
  }

  template <class Filter>
  HAILSHOT_INLINE bool accepts(const Filter& filter, std::uint32_t target) const {
    const auto viewed = targets_.loop[target];
    return targets_.alive(target) && static_cast<bool>(filter(viewed));
  }

  detail::indexed_pool<Shaped> targets_;
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
