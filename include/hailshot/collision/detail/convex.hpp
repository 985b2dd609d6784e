// The general routine, which serves any pair of shapes. As in Box2D v3, each shape is a few corners and a
// radius. Shapes do not turn during a tick, so in place of GJK's iteration it builds their Minkowski
// difference outright, and then tests the origin, or a ray from it, against that one rounded polygon.
#pragma once

#include "hailshot/collision/detail/ray_tests.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Everything within `radius` of a core: a point, a line, or a convex polygon that winds as `polygon` does.
template <class R>
struct hull {
  static constexpr int most_corners = 8;
  vec2<R> corners[most_corners];
  int count = 0;
  R radius{};

  /// Leaves out repeats, so that every edge has a direction.
  constexpr void add(vec2<R> corner) {
    if (count == 0 || (corner != corners[count - 1] && corner != corners[0])) corners[count++] = corner;
  }
  [[nodiscard]] constexpr int next(int i) const { return i + 1 == count ? 0 : i + 1; }

  /// The leftmost of the topmost corners, from which the edges turn once round from +x.
  [[nodiscard]] constexpr int top_corner() const {
    int top = 0;
    for (int i = 1; i < count; ++i) {
      if (corners[i].y < corners[top].y || (corners[i].y == corners[top].y && corners[i].x < corners[top].x))
        top = i;
    }
    return top;
  }
};

template <class T>
HAILSHOT_WIDE_INLINE constexpr vec2<real<T>> ahead_of(const oriented_box<T>& b) {
  vec2<T> ahead = hail::direction<element<T>>(b.heading);
  return to_real(ahead.x, ahead.y);
}
template <class T>
HAILSHOT_WIDE_INLINE constexpr vec2<real<T>> half_size_of(const oriented_box<T>& b) {
  return to_real(size_of(b.half_width), size_of(b.half_height));
}

/// For a shape whose bounds exist. A new kind of shape needs a case here, `bounds_of` and `is_still`.
template <class Shape, class R = real<number_of<Shape>>>
constexpr hull<R> hull_of(const Shape& shape) {
  hull<R> result;
  if constexpr (is_circle<Shape>) {
    result.add(to_real(shape.x, shape.y));
    result.radius = to_real(shape.radius);
  } else if constexpr (is_capsule<Shape>) {
    result.add(to_real(shape.x0, shape.y0));
    result.add(to_real(shape.x1, shape.y1));
    result.radius = to_real(shape.radius);
  } else if constexpr (is_box<Shape>) {
    result.add(to_real(shape.left, shape.top));
    result.add(to_real(shape.right, shape.top));
    result.add(to_real(shape.right, shape.bottom));
    result.add(to_real(shape.left, shape.bottom));
  } else if constexpr (is_oriented_box<Shape>) {
    const vec2<R> centre = to_real(shape.x, shape.y), ahead = ahead_of(shape), half = half_size_of(shape);
    const vec2<R> along = stretched(ahead, half.x);
    const vec2<R> across = stretched(perpendicular(ahead), half.y);
    result.add(centre - (along + across));
    result.add(centre + (along - across));
    result.add(centre + (along + across));
    result.add(centre - (along - across));
  } else {
    for (const auto& corner : shape.corners()) result.add(to_real(corner.x, corner.y));
    result.radius = to_real(shape.radius());
  }
  return result;
}

/// A hit, and where on both shapes it is.
template <class R>
struct touch : ray_hit<R> {
  vec2<R> point{};
  R depth{};
};

/// The offsets by which one hull, the mover, would have to move to overlap another. Its entry points stay out
/// of line, so that every pairing shares one copy.
template <class R>
class minkowski_difference {
  using point = vec2<R>;

 public:
  /// Merges the edges of the target and of the mirrored mover in order of direction. `rounding` is the
  /// distance below which two places count as one.
  HAILSHOT_NOINLINE constexpr minkowski_difference(const hull<R>& mover, const hull<R>& target, R rounding)
      : radius_(size_of(mover.radius + target.radius)),
        mover_radius_(lesser(size_of(mover.radius), radius_)),
        rounding_(rounding) {
    hull<R> mirrored = mover;
    for (int i = 0; i < mover.count; ++i) mirrored.corners[i] = -mover.corners[i];
    edge_walk a(mirrored), b(target);
    point previous{1, 0};
    do {
      // Edges more than a quarter turn apart may be opposite, and then their cross product says nothing.
      const bool a_first =
          dot(a.edge, b.edge) < 0 ? dot(a.edge - b.edge, previous) > 0 : cross(a.edge, b.edge) >= 0;
      edge_walk& taken = b.left == 0 || (a.left > 0 && a_first) ? a : b;
      previous = taken.edge;
      sides_[count_++] = {b.corner() + a.corner(), taken.edge, -a.corner()};
      taken.advance();
    } while (a.left > 0 || b.left > 0);
    sides_[count_] = sides_[0];
  }

  /// Whether the shapes overlap where they are.
  [[nodiscard]] HAILSHOT_NOINLINE constexpr bool holds_origin() const {
    bool inside = true;
    for (int i = 0; i < count_; ++i) {
      if (cross(sides_[i].start, sides_[i].direction) > 0) continue;
      if (radius_ == 0) return false;
      if (is_shorter(place_at(nearest_on(i)), radius_)) return true;
      inside = false;
    }
    return inside;
  }

  /// The shortest way apart, which is along the axis of greatest separation. Of two that are as short, it
  /// takes the one against `motion`.
  [[nodiscard]] HAILSHOT_NOINLINE constexpr penetration<R> way_out(point motion = {}) const {
    const factored_vector<R> away(-place_at(nearest()));
    penetration<R> best{reach_along(away.direction()), away.direction()};
    // That axis suits a corner, but it is noise if the origin is on the outline, so a side wins a near tie.
    R margin = rounding_;
    for (int i = 0; i < count_ && count_ > 1; ++i) {
      const point normal = normal_of(i);
      const R depth = dot(sides_[i].start, normal);
      if (depth < best.depth + margin || (depth == best.depth && dot(motion, normal) < 0)) {
        best = {depth, normal};
        margin = {};
      }
    }
    return {best.depth + radius_, best.normal};
  }

  /// The contact of shapes that overlap already. For others the depth is minus their distance.
  [[nodiscard]] HAILSHOT_NOINLINE constexpr touch<R> contact_at_start(point motion) const {
    const penetration<R> way = way_out(motion);
    touch<R> found{{true, {}, way.normal}, {}, way.depth};
    if (const chord line = chord_along(rescaled(way.normal), {});
        way.depth > radius_ + rounding_ && line.exists) {
      // The cores overlap. Blending two places so that they give the origin blends their sources into one
      // point.
      const point from = source_of(line.in), to = source_of(line.out);
      found.point = from + (to - from) * fraction(-line.in_along, line.out_along - line.in_along);
    } else {
      found.point = source_of(nearest()) + place_at(nearest()) * fraction(mover_radius_, radius_);
    }
    return found;
  }

  /// The first contact of shapes that do not overlap yet. Its point is on the mover before it moves.
  [[nodiscard]] HAILSHOT_NOINLINE constexpr touch<R> cast(const ray<R>& path) const {
    if (path.motion == point{}) return {};
    touch<R> found = radius_ > rounding_ ? cast_at_rounded(path) : cast_at_core(path);
    found.point = found.point - stretched(found.normal, mover_radius_);
    return found;
  }

  [[nodiscard]] constexpr rounded_box<R> bounds() const {
    return {
        {-reach_along({-1, 0}), -reach_along({0, -1})}, {reach_along({1, 0}), reach_along({0, 1})}, radius_};
  }

 private:
  struct side {
    /// The direction is `rescaled`. The source is the mover's corner that gave `start`.
    point start, direction, source;
  };

  /// A fraction of the way along a side.
  struct place {
    int side = 0;
    R part{};
  };

  /// Where a line through the origin enters and leaves the core, and how far along the line that is.
  struct chord {
    bool exists = false;
    place in, out;
    R in_along{}, out_along{};
  };

  struct edge_walk {
    const hull<R>& shape;
    int at, left;
    point edge{};

    constexpr explicit edge_walk(const hull<R>& walked)
        : shape(walked), at(walked.top_corner()), left(walked.count > 1 ? walked.count : 0) {
      look_ahead();
    }
    [[nodiscard]] constexpr point corner() const { return shape.corners[at]; }
    constexpr void look_ahead() {
      if (left > 0) edge = rescaled(shape.corners[shape.next(at)] - corner());
    }
    constexpr void advance() {
      at = shape.next(at);
      left = greater(left - 1, 0);
      look_ahead();
    }
  };

  [[nodiscard]] constexpr point edge_of(int i) const { return sides_[i + 1].start - sides_[i].start; }
  [[nodiscard]] constexpr point normal_of(int i) const {
    return -perpendicular(factored_vector<R>(sides_[i].direction).direction());
  }
  [[nodiscard]] constexpr point place_at(place p) const {
    return sides_[p.side].start + edge_of(p.side) * p.part;
  }
  [[nodiscard]] constexpr point source_of(place p) const {
    return sides_[p.side].source + (sides_[p.side + 1].source - sides_[p.side].source) * p.part;
  }

  /// How far the core reaches in a direction: its support function.
  [[nodiscard]] constexpr R reach_along(point direction) const {
    R reach = dot(sides_[0].start, direction);
    for (int i = 1; i < count_; ++i) reach = greater(reach, dot(sides_[i].start, direction));
    return reach;
  }

  [[nodiscard]] constexpr place nearest_on(int i) const {
    return {i, fraction(-dot(sides_[i].start, sides_[i].direction), dot(edge_of(i), sides_[i].direction))};
  }

  /// The place on the core's outline that is nearest to the origin.
  [[nodiscard]] constexpr place nearest() const {
    place best;
    R least{};
    for (int i = 0; i < count_; ++i) {
      const place here = nearest_on(i);
      if (i > 0 && !is_shorter(place_at(here), least)) continue;
      best = here;
      least = factored_vector<R>(place_at(here)).length();
    }
    return best;
  }

  /// Each corner is judged once to be left of the line, right of it, or within `slack` of it. So shapes that
  /// share a corner agree about it, and no line passes between them.
  [[nodiscard]] constexpr chord chord_along(point direction, R slack) const {
    const auto beside = [&](int i) {
      const R distance = cross(sides_[i].start, direction);
      return absolute(distance) <= slack ? R{} : distance;
    };
    chord found;
    bool enters = false, leaves = false;
    for (int i = 0; i < count_; ++i) {
      const R from = beside(i), to = beside(i + 1);
      if ((from < 0 && to < 0) || (from > 0 && to > 0)) continue;
      const place here{i, fraction(from, from - to)};
      const R along = dot(place_at(here), direction);
      // A side that lies along the line counts only until one that crosses it is found.
      if (from < to || (!enters && from == to && (!found.exists || along < found.in_along))) {
        found.in = here;
        found.in_along = along;
      }
      if (from > to || (!leaves && from == to && (!found.exists || along > found.out_along))) {
        found.out = here;
        found.out_along = along;
      }
      enters = enters || from < to;
      leaves = leaves || from > to;
      found.exists = true;
    }
    return found;
  }

  /// The same rules as the slab test's, for sides at any angle.
  [[nodiscard]] constexpr touch<R> cast_at_core(const ray<R>& path) const {
    const point way = rescaled(path.motion), aside = perpendicular(way);
    if (!path.grazes && !(reach_along(aside) > 0 && reach_along(-aside) > 0)) return {};
    const chord line = chord_along(way, path.grazes ? halved(rounding_) : R{});
    if (!line.exists) return {};
    const point ahead = factored_vector<R>(way).direction();
    const bool end_on = reach_along(aside) + reach_along(-aside) <= rounding_;
    const point in = end_on ? -ahead : normal_of(line.in.side),
                out = end_on ? ahead : normal_of(line.out.side);
    const R gap_at_start = -dot(place_at(line.in), in), gap_at_end = gap_at_start + dot(path.motion, in);
    const bool flat = reach_along(in) + reach_along(-in) <= rounding_;
    const bool passes_at_once = flat || line.out_along - line.in_along <= rounding_;
    const bool arrives = passes_at_once ? gap_at_end <= rounding_ : gap_at_end < 0;
    const bool has_left =
        flat ? gap_at_start < -rounding_ : dot(place_at(line.out), out) <= halved(rounding_);
    if (!arrives || has_left) return {};
    if (gap_at_start < -rounding_) return contact_at_start(path.motion);  // It starts on an edge.
    const bool at_corner = line.in.part == 0 || line.in.part == 1;
    return {{true, fraction(line.in_along, dot(path.motion, way)), in, at_corner}, source_of(line.in)};
  }

  /// The earliest hit on a side that faces the ray, moved out by the radius, or on the circle round a corner.
  [[nodiscard]] constexpr touch<R> cast_at_rounded(const ray<R>& path) const {
    const point way = rescaled(path.motion);
    touch<R> first;
    for (int i = 0; i < count_; ++i) {
      const side& here = sides_[i];
      if (absolute(cross(here.start, way)) <= radius_) {
        const ray_hit<R> corner = enter_circle(here.start, radius_, path);
        if (corner.hit && (!first.hit || corner.time < first.time))
          first = {{true, corner.time, corner.normal, true}, here.source};
      }
      if (cross(way, here.direction) > 0 || cross(here.start, here.direction) >= 0) continue;
      const point normal = normal_of(i);
      const R gap = -dot(here.start, normal) - radius_, closing = -dot(path.motion, normal);
      if (closing > 0 ? !(gap < closing) : !(path.grazes && gap <= 0)) continue;
      const R time = fraction(gap, closing);
      const R along = dot(path.motion * time - here.start, here.direction),
              length = dot(edge_of(i), here.direction);
      if (along >= 0 && along <= length && (!first.hit || time <= first.time))
        first = {{true, time, normal}, source_of({i, fraction(along, length)})};
    }
    return first;
  }

  /// The first side is repeated after the last.
  side sides_[2 * hull<R>::most_corners + 1];
  int count_ = 0;
  R radius_, mover_radius_, rounding_;
};

constexpr auto rounding_between(const auto& a, const auto& b) {
  return greater(rounding_in(bounds_of(a)), rounding_in(bounds_of(b)));
}

constexpr auto convex_difference(const auto& mover, const auto& target) {
  return minkowski_difference(hull_of(mover), hull_of(target), rounding_between(mover, target));
}

}  // namespace hail::detail
