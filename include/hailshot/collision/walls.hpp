// Moves a circle or a box among walls.
#pragma once

#include <cstdint>

#include "hailshot/collision/bodies.hpp"
#include "hailshot/collision/contact.hpp"
#include "hailshot/collision/tiles.hpp"
#include "hailshot/math/body.hpp"

namespace hail {

enum class at_wall : std::uint8_t { stop, slide, bounce };

template <number T>
struct travel {
  /// How far the body got this tick, and its velocity afterwards.
  vec2<T> offset{}, velocity{};
  /// The first wall that it met, if any, and how many it met.
  contact<T> first{};
  int hits = 0;
};

namespace detail {

template <class Walls, class T, class F>
HAILSHOT_ABSORBED constexpr void each_wall(const Walls& walls, const box<T>& area, F&& f) {
  if constexpr (requires { walls.each_wall(area, f); }) {
    walls.each_wall(area, f);
  } else {
    static_assert(
        requires { box<T>{*walls.begin()}; } || requires { box<T>{walls[0]}; },
        "hailshot: walls are a tile_map, boxes or a built grid, in the body's number type, float or "
        "hail::fixed");
    for (const box<T>& wall : walls) {
      if (meet(area, wall)) f(wall);
    }
  }
}

/// Walls are met by the body less a thin skin, and the body is then backed out by that much. So it rests
/// exactly on a wall, and rounding cannot make it catch on the seam between two.
template <class Shape, class Walls>
class wall_mover {
  using T = number_of<Shape>;
  using R = real<T>;
  using point = vec2<R>;

 public:
  constexpr wall_mover(const moving<Shape>& moved_body, const Walls& all_walls)
      : body_(moved_body), walls_(all_walls), skin_(skin_for(bounds_of(moved_body.shape))) {}

  constexpr travel<T> run(at_wall response) {
    get_clear();
    travel<T> result;
    point velocity = motion_of(body_);
    R time_left = 1;
    for (; result.hits < most_hits; ++result.hits) {
      const point motion = velocity * time_left;
      const entry<R> wall = first_wall(motion);
      if (!wall.hit) {
        offset_ += motion;
        break;
      }
      const R closing = -dot(motion, wall.normal);
      const R back = closing > 0 ? lesser(wall.time, ratio(skin_, closing)) : R{};
      offset_ += motion * (wall.time - back) + scaled(wall.normal, skin_ - closing * back);
      if (result.hits == 0)
        result.first =
            as_contact(touch<R>{{true, wall.time - back, wall.normal}, surface_point(wall.normal)});
      time_left = time_left * (R{1} - wall.time + back);
      const point inward = scaled(wall.normal, dot(velocity, wall.normal));
      velocity = response == at_wall::stop    ? point{}
                 : response == at_wall::slide ? velocity - inward
                                              : velocity - inward - inward;
    }
    result.offset = narrow(offset_);
    result.velocity = narrow(velocity);
    return result;
  }

  static constexpr R skin_for(const box<T>& bounds) {
    if constexpr (std::is_same_v<T, float>) {
      return greater(
          0x1p-10F,
          greater(greater(-bounds.left, bounds.right), greater(-bounds.top, bounds.bottom)) * 0x1p-21F);
    } else {
      return widen(fixed::from_raw(64));
    }
  }

  /// Bounds for the body on its way from `from` to `to`, as offsets from where it started.
  [[nodiscard]] constexpr box<T> area(point from, point to) const {
    const box<T> start = bounds_of(body_.shape);
    const R slack = skin_ + skin_;
    return {narrow(widen(start.left) + lesser(from.x, to.x) - slack),
            narrow(widen(start.top) + lesser(from.y, to.y) - slack),
            narrow(widen(start.right) + greater(from.x, to.x) + slack),
            narrow(widen(start.bottom) + greater(from.y, to.y) + slack)};
  }

 private:
  /// After this many walls in one tick, the rest of the movement is dropped.
  static constexpr int most_hits = 16;

  static constexpr point scaled(point direction, R length) {
    return {length * direction.x, length * direction.y};
  }

  /// Where the body, less its skin, overlaps `wall`, relative to `offset`. It is never thinner than a skin,
  /// so that even a point cannot slip along a seam.
  [[nodiscard]] constexpr rounded_box<R> blocked_by(const box<T>& wall, point offset) const {
    rounded_box<R> blocked = obstacle(body_.shape, wall);
    point inset{};
    if constexpr (is_circle<Shape>) {
      blocked.radius = greater(blocked.radius - skin_, skin_);
    } else {
      const auto inset_for = [this](T low, T high) {
        return lesser(skin_, halved(widen(high) - widen(low)) - skin_);
      };
      inset = {inset_for(body_.shape.left, body_.shape.right),
               inset_for(body_.shape.top, body_.shape.bottom)};
    }
    return {blocked.low + inset - offset, blocked.high - inset - offset, blocked.radius};
  }

  struct way_out {
    R depth{};
    point normal{};
  };

  /// Straight out through side 0, 1, 2 or 3.
  static constexpr way_out through_side(const rounded_box<R>& blocked, int side) {
    const way_out ways[] = {{-blocked.low.x, {-1, 0}},
                            {blocked.high.x, {1, 0}},
                            {-blocked.low.y, {0, -1}},
                            {blocked.high.y, {0, 1}}};
    return {ways[side].depth + blocked.radius, ways[side].normal};
  }

  /// Its depth is not above zero if the origin is outside already.
  static constexpr way_out shortest_way_out(const rounded_box<R>& blocked) {
    way_out best = through_side(blocked, 0);
    for (int side = 1; side < 4; ++side) {
      if (through_side(blocked, side).depth < best.depth) best = through_side(blocked, side);
    }
    const point corner = blocked.nearest({});
    if (best.depth <= 0 || corner.x == 0 || corner.y == 0) return best;
    const heading<R> away(-corner);
    return {blocked.radius - away.length(), away.direction()};
  }

  struct overlap {
    way_out way;
    rounded_box<R> blocked{};
  };

  [[nodiscard]] constexpr overlap deepest_at(point offset) const {
    overlap deepest;
    each_wall(walls_, area(offset, offset), [&](const box<T>& wall) {
      const rounded_box<R> blocked = blocked_by(wall, offset);
      const way_out way = shortest_way_out(blocked);
      if (way.depth > deepest.way.depth) deepest = {way, blocked};
    });
    return deepest;
  }

  /// Pushes out a body that starts in a wall. One that is buried too deep is left where it is.
  constexpr void get_clear() {
    point offset{};
    for (int push = 0; push < 4; ++push) {
      const overlap deepest = deepest_at(offset);
      if (!(deepest.way.depth > 0)) {
        offset_ = offset;
        return;
      }
      const auto after = [&](way_out way) { return offset + scaled(way.normal, way.depth + skin_); };
      const auto depth_after = [&](way_out way) { return deepest_at(after(way)).way.depth; };
      // The shortest way may lead through a seam, straight into the next wall.
      way_out chosen = deepest.way;
      if (depth_after(chosen) >= deepest.way.depth) {
        R least_cost{};
        for (int side = 0; side < 4; ++side) {
          const way_out way = through_side(deepest.blocked, side);
          const R left = depth_after(way);
          const R cost = way.depth + left + left;
          if (side == 0 || cost < least_cost) {
            least_cost = cost;
            chosen = way;
          }
        }
      }
      offset = after(chosen);
    }
  }

  [[nodiscard]] constexpr entry<R> first_wall(point motion) const {
    entry<R> first;
    if (motion == point{}) return first;
    // At a seam, the side of one wall must win over the corner of the next, whatever the rounding.
    const R handicap = ratio(halved(skin_), greater(absolute(motion.x), absolute(motion.y)) + skin_);
    R first_due{};
    each_wall(walls_, area(offset_, offset_ + motion), [&](const box<T>& wall) {
      const rounded_box<R> blocked = blocked_by(wall, offset_);
      const way_out way = shortest_way_out(blocked);
      const entry<R> found =
          way.depth > 0 ? entry<R>{dot(motion, way.normal) < 0, {}, way.normal} : enter_box(blocked, motion);
      const R due = found.at_corner ? found.time + handicap : found.time;
      if (found.hit && (!first.hit || due < first_due)) {
        first = found;
        first_due = due;
      }
    });
    return first;
  }

  /// The middle of the side of the body that faces a wall.
  [[nodiscard]] constexpr point surface_point(point normal) const {
    const box<T> bounds = bounds_of(body_.shape);
    const point half{halved(widen(bounds.right) - widen(bounds.left)),
                     halved(widen(bounds.bottom) - widen(bounds.top))};
    return centre_of(body_.shape) + offset_ - point{half.x * normal.x, half.y * normal.y};
  }

  moving<Shape> body_;
  const Walls& walls_;
  R skin_;
  point offset_{};
};

/// What a body covers on its way, and a skin around that.
template <class Walls, class Shape>
HAILSHOT_ABSORBED constexpr auto path_area(const moving<Shape>& body) {
  const auto path = bounds_of(body);
  const auto slack = narrow(wall_mover<Shape, Walls>::skin_for(path));
  return widened(path, slack, slack);
}

/// A quick look. True promises that there is no wall in the path's area.
template <class Shape, class Walls>
HAILSHOT_ABSORBED constexpr bool has_open_path(const moving<Shape>& body, const Walls& walls) {
  const vec2 way{body.vx, body.vy};
  if constexpr (requires { is_plainly_open(walls, bounds_of(body), way); }) {
    return is_plainly_open(walls, bounds_of(body.shape), way);
  } else if constexpr (requires { walls.is_open(bounds_of(body)); }) {
    return walls.is_open(path_area<Walls>(body));
  } else {
    return false;
  }
}

template <class Shape, class Walls>
HAILSHOT_NOINLINE HAILSHOT_FLATTEN constexpr auto travel_near_walls(const moving<Shape>& body,
                                                                    const Walls& walls, at_wall response) {
  const auto area = path_area<Walls>(body);
  bool close = false;
  if (exists(area) && exists(bounds_of(body.shape)))
    each_wall(walls, area, [&close](const auto& /*wall*/) { close = true; });
  return close ? wall_mover<Shape, Walls>(body, walls).run(response)
               : travel<number_of<Shape>>{{body.vx, body.vy}, {body.vx, body.vy}};
}

}  // namespace detail

/// One tick of a moving circle or box among `walls`: a `tile_map`, a range of boxes, or a grid built over
/// boxes.
template <class Shape, class Walls>
[[nodiscard]] HAILSHOT_ABSORBED constexpr auto travel_among(const moving<Shape>& body, const Walls& walls,
                                                            at_wall response) {
  static_assert(!detail::is_capsule<Shape>, "hailshot: only circles and boxes move among walls");
  if (!detail::has_open_path(body, walls)) [[unlikely]]
    return detail::travel_near_walls(moving{body.shape, body.vx, body.vy}, walls, response);
  return travel<detail::number_of<Shape>>{{body.vx, body.vy}, {body.vx, body.vy}};
}

/// Moves a row, or any struct, by its velocity among walls, and updates its position and course. Gives the
/// first contact.
template <class Body, class Walls, class ShapeOf = detail::shape_from_fields>
HAILSHOT_ABSORBED constexpr auto move_among(Body&& body, const Walls& walls, at_wall response,
                                            ShapeOf shape_of = {}) {
  const auto velocity = velocity_of(body);
  const auto moved = travel_among(moving{shape_of(body), velocity.x, velocity.y}, walls, response);
  body.x += moved.offset.x;
  body.y += moved.offset.y;
  if (moved.hits != 0) set_velocity(body, moved.velocity);
  return moved.first;
}

}  // namespace hail
