// Finds the first contact of a ray, or of a moving shape. It goes a piece of the ray at a time, and reads the
// square of cells around each piece, so it reads little beyond where the ray stops.
#pragma once

#include <cstdint>
#include <utility>

#include "hailshot/collision/detail/cell_search.hpp"
#include "hailshot/collision/detail/hits.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A query for the targets in a square of cells, by how far along a ray it could first touch each. Distances
/// are dot products with `direction`, which saves normalising that.
struct ray_piece {
  /// Three rays in four stop within their first square.
  static constexpr std::uint32_t side = 4;

  vec2<float> origin, direction;
  float scale;             // A little more than the length of `direction`.
  vec2<float> corner;      // The square's top left.
  float margin = 0;        // The ray's own radius and some slack, times `scale`.
  float passed = 0;        // Targets that end before this have had their turn,
  std::int32_t done = -1;  // and so have keys up to this.

  [[nodiscard]] HAILSHOT_INLINE cell_range cells(const grid_index& index) const {
    return index.square_at(corner, side);
  }
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto keys(const grid_index& index, const auto& targets) const {
    const auto to = targets.circles.centre - origin;
    const auto along = to.x * direction.x + to.y * direction.y,
               aside = to.x * direction.y - to.y * direction.x;
    const auto reach = targets.circles.radius * scale + margin;
    const auto key = index.key_of(hail::greater(0.0F, along - reach), targets.positions);
    return std::pair{key, !(detail::maximum(hail::abs(aside), passed - along) > reach) && key > done};
  }
};

/// The steps of a sweep pass their results through memory unless they are inlined.
template <class G, class Snapshot>
HAILSHOT_FLATTEN auto contact_in_one_call(const G& mover, const Snapshot& targets, std::uint32_t target) {
  return detail::earliest_contact<false>(mover, targets[target]);
}

/// Has `first`, a queue for one contact, consider the `targets` that `mover` may meet first. It gives up, and
/// gives false, where its arithmetic would not be precise or testing all that is on the way would be quicker.
template <class Snapshot, class Shape, class T>
HAILSHOT_INLINE bool walk_ray(const grid_index& index, const Snapshot& targets, const moving<Shape>& mover,
                              contact_queue<T>& first) {
  const bounding_circle<float> start = detail::box_of(mover.shape).circle(is_circle<Shape>);
  const vec2<float> origin = start.centre, way = detail::in_floats(mover.vx, mover.vy);
  // Lengths here are along the ray's main axis, on which `direction` is 1 or -1. A piece is `step` long, so
  // that its square also holds the centres within `reach` of it.
  const float length = hail::greater(hail::abs(way.x), hail::abs(way.y)), most_slack = index.cell / 32;
  const float reach = index.reach + start.radius + most_slack,
              step = index.span_of(ray_piece::side) - 2 * reach;
  if (!(length > 0x1p-40F && start.radius >= 0 && step > index.cell / 2 && index.cell < 0x1p40F))
    return false;
  const auto edge = [&](float at, float speed) { return at - hail::select(speed < 0, reach + step, reach); };
  const vec2<float> direction = way / length, corner{edge(origin.x, way.x), edge(origin.y, way.y)};
  const float squared = hail::length_squared(direction);
  // The scale is a tangent to the root, which is within 2% of it from 1 to 2.
  ray_piece piece{origin, direction, squared * (1 / 2.4F) + 0.601F, corner};

  float to = step, end = length * (1 + relative_slack);
  const auto last_wanted = [&] { return index.key_of(hail::lesser(to, end) * squared, index.position_mask); };
  for (std::uint32_t tries = 32 + index.count / 64; tries != 0; --tries) {
    const float slack = (hail::abs(origin.x) + hail::abs(origin.y) + to) * relative_slack + least_slack<T>;
    if (!(slack < most_slack)) break;
    piece.margin = (start.radius + slack) * piece.scale;
    const std::pair<std::int32_t, std::int32_t> keys = detail::dispatch(two_least_keys{}, &index, &piece);
    if (keys.first <= last_wanted()) {
      const auto target = static_cast<std::uint32_t>(keys.first & index.position_mask);
      first.consider(target, [&] { return detail::contact_in_one_call(mover, targets, target); });
      // A contact's time is rounded, to a step in fixed point.
      end = (static_cast<float>(first.latest_wanted()) * (1 + relative_slack) + least_slack<T> / 8) * length;
      piece.done = keys.first;
      if (keys.second <= last_wanted()) continue;
    }
    if (end <= to) return true;
    // No target is first touched beyond the centre that is farthest along.
    const box<float>& all = index.extent;
    const vec2<float> farthest{hail::select(way.x < 0, all.left, all.right),
                               hail::select(way.y < 0, all.top, all.bottom)};
    if ((to - 2 * most_slack) * squared > hail::dot(farthest - origin, direction)) return true;
    piece = {origin, direction, piece.scale, corner + direction * to, 0, to * squared};
    to += step;
  }
  return false;
}

}  // namespace hail::detail
