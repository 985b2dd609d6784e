// Moves one body among walls: pushes it out of any that it starts in, then sweeps it from wall to wall.
#pragma once

#include <type_traits>

#include "hailshot/collision/detail/wall_sweep.hpp"
#include "hailshot/collision/overlap.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Calls `f(shape)` for each wall that may reach `area`. What is no shape must convert to a box.
template <class Walls, class T, class F>
constexpr void each_wall(const Walls& walls, const box<T>& area, F&& f) {
  const auto visit = [&f]<class Wall = box<T>>(const Wall& wall) {
    if constexpr (is_still<Wall>) {
      static_assert(std::is_same_v<number_of<Wall>, T>,
                    "hailshot: walls must be in the body's number type, float or hail::fixed");
      f(wall);
    } else {
      const box<T>& converted = wall;
      f(converted);
    }
  };
  if constexpr (requires { walls.each_wall(area, visit); }) {
    walls.each_wall(area, visit);
  } else {
    static_assert(
        requires { *walls.begin(); } || requires { walls[0]; },
        "hailshot: walls are a tile_map, shapes or a built grid, in the body's number type, float or "
        "hail::fixed");
    for (const auto& wall : walls) {
      if constexpr (is_still<std::remove_cvref_t<decltype(wall)>>) {
        if (!detail::meet(area, hail::bounds_of(wall))) continue;
      }
      visit(wall);
    }
  }
}

template <class Shape, class Walls>
class wall_solver {
  using T = number_of<Shape>;
  using R = real<T>;
  using point = vec2<R>;

 public:
  struct outcome {
    point offset, velocity;
    touch<R> first{};
    int hits = 0;
  };

  constexpr wall_solver(const Shape& body, const Walls& walls)
      : body_(body), bounds_(hail::bounds_of(body)), walls_(walls), skin_(skin_for(bounds_)) {}

  /// The arguments are as `wall_path` has them.
  [[nodiscard]] constexpr outcome run(point step, point velocity, bool stops, R restitution) const {
    wall_path<R> path{step, velocity};
    touch<R> first;
    survey around = look({}, step);
    if (around.deepest.way.depth > 0) {
      path.offset = leave_walls(around.deepest, stops ? step : point{}, first);
      if (first.hit && stops) return {path.offset, {}, first, 1};
      around = look(path.offset, step);
    }
    int hits = int{first.hit};
    for (int turn = 1;; ++turn) {
      const R time = path.advance(around.first, skin_, stops, restitution);
      if (around.first.hit && hits++ == 0)
        first = {{true, time, around.first.normal}, point_of_impact(path.offset, around)};
      if (turn == most_hits || path.motion == point{}) return {path.offset, path.velocity, first, hits};
      around = look(path.offset, path.motion);
    }
  }

 private:
  /// A body wedged in a narrowing gap would meet walls without end, so the rest of its movement is dropped.
  static constexpr int most_hits = 16;
  /// A body is pushed through at most this many walls, so that one buried in rock does not jump across the
  /// level.
  static constexpr int most_pushes = 4;
  /// The search for a buried body's way out gives up after this many walls in each direction.
  static constexpr int most_walls_searched = 64;

  template <class Wall>
  static constexpr bool has_closed_form = is_box<Wall> && (is_circle<Shape> || is_box<Shape>);

  static constexpr box<T> no_box{1, 1, 0, 0};

  /// The deepest overlap at some offset, the bounds of the offsets that its wall blocks, and that wall if it
  /// is a box.
  struct overlap {
    penetration<R> way;
    rounded_box<R> blocked{};
    box<T> as_box = no_box;
  };

  struct survey {
    /// The first hit, and its wall if that is a box.
    ray_hit<R> first;
    box<T> first_box = no_box;
    overlap deepest;
  };

  /// All that is near the body as it goes from one offset to another.
  [[nodiscard]] constexpr box<T> area_between(point from, point to) const {
    const R slack = skin_ + skin_;
    return {from_real(to_real(bounds_.left) + lesser(from.x, to.x) - slack),
            from_real(to_real(bounds_.top) + lesser(from.y, to.y) - slack),
            from_real(to_real(bounds_.right) + greater(from.x, to.x) + slack),
            from_real(to_real(bounds_.bottom) + greater(from.y, to.y) + slack)};
  }

  /// The further offsets from `offset` at which the body, less its skin, overlaps `wall`.
  template <class Wall>
  [[nodiscard]] constexpr auto blocked_by(const Wall& wall, point offset) const {
    if constexpr (has_closed_form<Wall>) {
      return less_skin(body_, skin_).blocked_by(wall, offset);
    } else {
      const point half = half_size();
      // Both are taken relative to the body's centre, where floats are finest.
      hull<R> inner = hull_of(body_), other = hull_of(wall);
      const bool shrinks_core =
          inner.count > 2 && inner.radius < skin_ + skin_ && lesser(half.x, half.y) > skin_ + skin_;
      const point kept =
          shrinks_core ? point{R{1} - ratio(skin_, half.x), R{1} - ratio(skin_, half.y)} : point{1, 1};
      inner.radius = shrinks_core ? size_of(inner.radius) : greater(inner.radius - skin_, skin_);
      other.radius = size_of(other.radius);
      const point centre = centre_of(body_);
      for (int i = 0; i < inner.count; ++i)
        inner.corners[i] = {(inner.corners[i].x - centre.x) * kept.x,
                            (inner.corners[i].y - centre.y) * kept.y};
      for (int i = 0; i < other.count; ++i) other.corners[i] = other.corners[i] - centre - offset;
      return minkowski_difference<R>(inner, other, halved(halved(skin_)));
    }
  }

  [[nodiscard]] constexpr point half_size() const {
    return {halved(to_real(bounds_.right) - to_real(bounds_.left)),
            halved(to_real(bounds_.bottom) - to_real(bounds_.top))};
  }

  [[nodiscard]] HAILSHOT_NOINLINE HAILSHOT_FLATTEN constexpr survey look(point offset,
                                                                         point motion = {}) const {
    survey found;
    wall_probe<R> probe(motion, skin_);
    detail::each_wall(walls_, area_between(offset, offset + motion), [&]<class Wall>(const Wall& wall) {
      const auto blocked = this->blocked_by(wall, offset);
      const auto [is_first, is_deepest] = probe.test(blocked);
      if constexpr (has_closed_form<Wall>) {
        if (is_first) found.first_box = wall;
        if (is_deepest) found.deepest = {probe.deepest, blocked, wall};
      } else {
        if (is_first) found.first_box = no_box;
        if (is_deepest) found.deepest = {probe.deepest, blocked.bounds()};
      }
    });
    found.first = probe.first;
    return found;
  }

  /// A point on the body at `offset` and on a wall that it touches there: `wanted` if that is one, or else
  /// one near it.
  [[nodiscard]] HAILSHOT_NOINLINE constexpr point point_on_a_wall(point offset, point wanted,
                                                                  point normal) const {
    point best = wanted;
    R least_cost = -1;
    const R slack = skin_ * R{2};
    const box<T> area = area_between(offset, offset);
    detail::each_wall(walls_, area, [&]<class Wall>(const Wall& wall) {
      if (!meet(area, hail::bounds_of(wall))) return;
      point found;
      R cost;
      if constexpr (has_closed_form<Wall>) {
        found = nearest_in(wall, wanted);
        cost = found == wanted ? R{} : factored_vector<R>(found - wanted).length();
        if (cost <= slack) found = wanted;
      } else {
        const touch<R> near_wall = this->blocked_by(wall, offset).contact_at_start({});
        found = near_wall.point + centre_of(body_) + offset;
        cost = size_of(-near_wall.depth - slack) + skin_ * (R{1} - dot(near_wall.normal, normal));
      }
      if (least_cost >= 0 && cost >= least_cost) return;
      best = found;
      least_cost = size_of(cost);
    });
    return best;
  }

  /// The middle of the side of the body that faces the wall, unless that hangs over the wall's end.
  [[nodiscard]] constexpr point point_of_impact(point offset, const survey& met) const {
    const point half = half_size(), normal = met.first.normal;
    const point middle = centre_of(body_) + offset - point{half.x * normal.x, half.y * normal.y};
    if (is_circle<Shape> ||
        (exists(met.first_box) && larger_component(nearest_in(met.first_box, middle) - middle) <= skin_))
      return middle;
    return point_on_a_wall(offset, middle, normal);
  }

  struct escape {
    bool found = false;
    point offset{};
    int walls = 0;
  };

  /// Leaves the deepest wall by the shortest way, again and again.
  [[nodiscard]] constexpr escape push_out(overlap deepest) const {
    point offset{};
    for (int push = 1; push < most_pushes; ++push) {
      const auto after = [&](penetration<R> way) {
        return offset + stretched(way.normal, way.depth + skin_);
      };
      penetration<R> chosen = deepest.way;
      overlap next = look(after(chosen)).deepest;
      // The shortest way may lead through a seam, straight into the next wall.
      if (next.way.depth >= deepest.way.depth) {
        R least_cost{};
        for (int side = 0; side < 4; ++side) {
          const penetration<R> way = deepest.blocked.through_side(side);
          const overlap left = look(after(way)).deepest;
          const R cost = way.depth + left.way.depth + left.way.depth;
          if (side > 0 && !(cost < least_cost)) continue;
          least_cost = cost;
          chosen = way;
          next = left;
        }
      }
      offset = after(chosen);
      if (!(next.way.depth > 0)) return {true, offset, push};
      deepest = next;
    }
    return {};
  }

  /// The shortest of the four straight ways out, through however many walls.
  [[nodiscard]] HAILSHOT_NOINLINE constexpr escape march_out(const overlap& start) const {
    escape best;
    for (int side = 0; side < 4; ++side) {
      overlap deepest = start;
      point offset{};
      for (int walls = 1; walls <= most_walls_searched && deepest.way.depth > 0; ++walls) {
        const penetration<R> way = deepest.blocked.through_side(side);
        offset += stretched(way.normal, way.depth + skin_);
        if (best.found && larger_component(offset) >= larger_component(best.offset)) break;
        deepest = look(offset).deepest;
        if (!(deepest.way.depth > 0)) best = {true, offset, walls};
      }
    }
    return best;
  }

  [[nodiscard]] HAILSHOT_NOINLINE constexpr bool centre_is_in_a_wall() const {
    const vec2<T> centre = from_real(centre_of(body_));
    const circle<T> speck{centre.x, centre.y, from_real(skin_)};
    bool inside = false;
    detail::each_wall(walls_, hail::bounds_of(speck),
                      [&](const auto& wall) { inside = inside || hail::overlaps(speck, wall); });
    return inside;
  }

  /// For a body that starts in a wall. Gives the offset that frees it, and fills in the contact unless the
  /// body only lay on the surface. A body whose centre is in a wall is not pushed toward `forbidden`.
  HAILSHOT_NOINLINE constexpr point leave_walls(const overlap& start, point forbidden,
                                                touch<R>& first) const {
    const escape pushed = push_out(start);
    if (pushed.found && larger_component(pushed.offset) <= skin_ * R{2} * R{2}) return pushed.offset;
    const escape way = pushed.found ? pushed : march_out(start);
    const factored_vector<R> out(way.found ? way.offset : stretched(start.way.normal, start.way.depth));
    const point centre = centre_of(body_), normal = out.direction();
    const bool is_simple = is_circle<Shape> && exists(start.as_box);
    first = {{true, {}, normal},
             is_simple ? nearest_in(start.as_box, centre) : point_on_a_wall({}, centre, normal),
             out.length()};

    if (dot(forbidden, first.normal) > 0 && centre_is_in_a_wall()) return {};
    // A body that is only wedged between two walls stays between them.
    const bool moves = pushed.found || (way.found && way.walls <= most_pushes && centre_is_in_a_wall());
    return moves ? way.offset : point{};
  }

  const Shape& body_;
  box<T> bounds_;
  const Walls& walls_;
  R skin_;
};

}  // namespace hail::detail
