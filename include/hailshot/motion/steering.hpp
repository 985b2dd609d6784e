// Steering behaviours. Each returns a desired velocity, which is about 1 long when the urge is strong. A game
// weights them, adds them and any of its own, and gives the sum to `steer`. Those that read no pool and no
// generator also work in a wide loop.
#pragma once

#include <cstddef>
#include <type_traits>

#include "hailshot/math/body.hpp"
#include "hailshot/math/random.hpp"
#include "hailshot/motion/detail/neighbours.hpp"
#include "hailshot/motion/detail/ratio.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// Toward `point`: 1 long, or less within `ease` of it.
template <class From = vec2<float>, class Point = vec2<detail::body_number<From>>, class Ease = int>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto lean_to(const From& from, const Point& point,
                                                          const Ease& ease = 0) {
  using T = detail::shared_number<From, Point>;
  using vector = vec2<detail::form_for<T, detail::coordinate<From>, detail::coordinate<Point>, Ease>>;
  const vector start = detail::as_vec2<T>(from), end = detail::as_vec2<T>(point);
  vector toward = hail::unit(detail::way_between(start, end));
  if constexpr (std::is_same_v<T, fixed>) {
    if (!hail::any(hail::within(start, end, ease))) return toward;  // This saves a slow root.
  }
  return detail::stretched(toward,
                           detail::clamped_ratio(hail::distance(end, start), detail::as_number<T>(ease)));
}

/// For a `from` in braces.
template <number T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<T> lean_to(vec2<T> from, vec2<T> point,
                                                             std::type_identity_t<T> ease = {}) {
  return hail::lean_to<vec2<T>, vec2<T>, T>(from, point, ease);
}

/// Along `heading`, 1 long.
template <number T = float, detail::angle_like Angle = angle>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto lean(const Angle& heading) {
  return hail::direction<T>(heading);
}

/// Away from each entity of `pool` whose edge is within `range`: 1 long at the edge, fading with the square
/// of the gap. If `point` is a row of the pool, it does not avoid itself.
template <class Pool, class T = detail::coordinate<typename Pool::value_type>, class Point = vec2<T>>
[[nodiscard]] vec2<T> avoid(const Point& point, const Pool& pool, std::type_identity_t<T> range) {
  const vec2<T> from = detail::as_vec2<T>(point);
  // Neighbours wait until a vector is full, so that their roots and directions are taken together. Their
  // pushes are added in loop order, so that every processor rounds alike.
  vec2<T> places[detail::max_lanes]{}, pushes[detail::max_lanes], total{}, from_same_spot{1, 0};
  T radii[detail::max_lanes]{};
  std::size_t waiting = 0;
  const auto find_pushes = [&]<class Isa>(Isa /*isa*/) HAILSHOT_WIDE_LAMBDA {
    for (std::size_t i = 0; i < waiting; i += Isa::lanes) {
      auto away = from - detail::load<Isa>(places + i);
      auto closeness = 1 - detail::clamped_ratio(hail::length(away) - detail::load<Isa>(radii + i), range);
      auto direction = hail::select(detail::is_zero(away), from_same_spot, hail::unit(away));
      detail::store(pushes + i, direction * (closeness * closeness));
    }
  };
  const auto flush = [&] {
    if (waiting != 0) detail::dispatch(find_pushes);
    for (std::size_t i = 0; i < waiting; ++i) total += pushes[i];
    waiting = 0;
  };
  detail::filter_rows<detail::has_wide_radius<Pool>>(
      pool,
      [from, reach = static_cast<float>(range)](const auto& b) HAILSHOT_WIDE_LAMBDA {
        return detail::may_be_within(b, from, reach + hail::convert<float>(detail::radius_or_zero(b)));
      },
      [&](const auto& b) {
        if (std::is_same_v<T, fixed> && !hail::within(b, from, range + detail::radius_or_zero(b))) return;
        if (detail::is_same_entity<Pool>(point, b)) {
          flush();
          from_same_spot.x = -1;  // Later rows push the other way, so two on one spot part.
          return;
        }
        places[waiting] = hail::position_of(b);
        radii[waiting] = detail::radius_or_zero(b);
        if (++waiting == detail::max_lanes) flush();
      });
  flush();
  return total;
}

/// Inward from each side of the box between two corners that is within `range`: 1 at the side and beyond.
template <class Point = vec2<float>, class T = detail::body_number<Point>, class Low = vec2<T>,
          class High = vec2<T>, class Range = T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto avoid_walls(const Point& from, const Low& low_corner,
                                                              const High& high_corner, const Range& range) {
  using form = detail::form_for<T, detail::coordinate<Point>, detail::coordinate<Low>,
                                detail::coordinate<High>, Range>;
  const vec2<form> at = detail::as_vec2<T>(from), low = detail::as_vec2<T>(low_corner),
                   high = detail::as_vec2<T>(high_corner);
  const auto push = [&range](const form& gap) HAILSHOT_WIDE_LAMBDA {
    return 1 - detail::clamped_ratio(gap, detail::as_number<T>(range));
  };
  return vec2<form>{push(at.x - low.x) - push(high.x - at.x), push(at.y - low.y) - push(high.y - at.y)};
}

/// Toward the nearest entity of `pool` within `range`, 1 long, or zero. The first in loop order wins a tie.
/// If `point` is a row of the pool, it does not seek itself.
template <class Pool, class T = detail::coordinate<typename Pool::value_type>, class Point = vec2<T>>
[[nodiscard]] vec2<T> seek(const Point& point, const Pool& pool, std::type_identity_t<T> range) {
  const vec2<T> from = detail::as_vec2<T>(point);
  vec2<T> nearest = from;
  T least = range;
  pool.each_if([&](const auto& b)
                   HAILSHOT_WIDE_LAMBDA { return detail::may_be_within(b, from, static_cast<float>(least)); },
               [&](const auto& b) {
                 if (!hail::within(b, from, least)) return;
                 const T gap = hail::distance(from, b);
                 if (!(gap < least) || detail::is_same_entity<Pool>(point, b)) return;
                 nearest = hail::position_of(b);
                 least = gap;
               });
  return hail::unit(nearest - from);
}

/// Turns `heading`, which the game keeps, at random by up to `stray` to either side, and leans along it.
template <number T = float, detail::angular Heading, detail::angle_like Turn = angle>
[[nodiscard]] constexpr vec2<T> wander(Heading& heading, random& source, Turn stray) {
  heading += source.stray(stray);
  return hail::lean<T>(heading);
}

/// Smooths: `current` moved the fraction `response` of the way to `wish`, which is first cut to length 1.
template <detail::numeric Current, detail::numeric Wish, class Response>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto steer(const vec2<Current>& current, const vec2<Wish>& wish,
                                                        const Response& response) {
  return hail::lerp(current, hail::limited(wish, 1), detail::as_number<detail::element<Wish>>(response));
}

/// For a vector in braces.
template <number T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<T> steer(vec2<T> current, vec2<T> wish,
                                                           std::type_identity_t<T> response) {
  return hail::steer<T, T, T>(current, wish, response);
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
