// Each term is a wish to move: a vector that is about 1 long when the wish is strong. A game weights the
// terms, adds them and any of its own, and gives the sum to `steer`.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/math/body.hpp"
#include "hailshot/math/lanes.hpp"
#include "hailshot/math/random.hpp"
#include "hailshot/motion/sightings.hpp"

namespace hail {
namespace detail {

/// Outside a vector loop, a branch that skips a division or a root pays for itself.
HAILSHOT_INLINE constexpr bool one_at_a_time() { return !HAILSHOT_HAS_VECTORS || lanes_here() == lanes::one; }

/// `part / whole` kept from 0 to 1. A `whole` that is not positive gives 0 or 1.
template <number T>
HAILSHOT_ABSORBED constexpr T share(T part, T whole) {
  if (one_at_a_time()) {
    if (part <= T{}) return {};
    if (part > whole && part > T{1}) return 1;
  }
  if constexpr (std::is_same_v<T, fixed>) {
    const std::int32_t divisor = greater(whole.raw, 1);
    return fixed::from_raw(proper_fraction(clamp(part.raw, 0, divisor), divisor));
  } else {
    return clamp(part / greater(whole, 1e-20F), 0.0F, 1.0F);
  }
}

/// True wherever `within` is. In fixed point it tests a box, which takes no wide products.
template <number T>
HAILSHOT_ABSORBED constexpr bool may_be_within(vec2<T> a, vec2<T> b, T distance) {
  if constexpr (std::is_same_v<T, fixed>) {
    const vec2<T> inside = a - b + vec2{distance, distance};
    return greater(static_cast<std::uint32_t>(inside.x.raw), static_cast<std::uint32_t>(inside.y.raw)) <
           2 * static_cast<std::uint32_t>(distance.raw);
  } else {
    return within(a, b, distance);
  }
}

/// Adds `avoid`'s push from each entity of a shortlist, in order.
template <number T>
HAILSHOT_NOINLINE void add_pushes(vec2<T>& sum, vec2<T> point, T reach,
                                  const shortlist<T, sight::radius>& close) {
  const auto kernel = [](auto path, vec2<T> total, vec2<T> from, T range,
                         const shortlist<T, sight::radius>* list) HAILSHOT_ABSORBED_LAMBDA {
    sighting_columns<T, sight::position, lane_group> pushes;
    constexpr std::size_t width = lesser(path() == cpu_path::avx512 ? 16U : 8U, lane_group);
    const std::size_t count = width == lane_group || list->count <= width ? width : lane_group;
    HAILSHOT_SHORT_VECTOR_LOOP
    for (std::size_t i = 0; i < count; ++i) {
      sighting<T> b = list->seen[i];
      vec2<T> away = from - b.position;
      T closeness = T{1} - share(length(away) - b.radius, range);
      if constexpr (std::is_same_v<T, fixed>)
        closeness = select(within(from, b.position, range + b.radius), closeness, T{});
      pushes.put(i, {select(is_zero(away), vec2<T>{1, 0}, unit(away)) * (closeness * closeness)});
    }
    for (std::size_t i = 0; i < list->count; ++i) total += pushes[i].position;
    return total;
  };
  sum = run_wide(kernel, sum, point, reach, &close);
}

/// Sorts as the distance does, give or take `rank_slack`. It is the bits of its square, as a float.
template <number T>
HAILSHOT_ABSORBED constexpr std::uint32_t distance_rank(vec2<T> a, vec2<T> b) {
  // Below these limits, rounding is too coarse for the slack to cover. Above, `distance` saturates.
  constexpr auto low = std::bit_cast<std::uint32_t>(std::is_same_v<T, fixed> ? 0x1p29F : 0x1p-100F);
  constexpr auto high = std::bit_cast<std::uint32_t>(0x1p126F);
  const auto gap = [](T p, T q) HAILSHOT_ABSORBED_LAMBDA {
    if constexpr (std::is_same_v<T, fixed>) {
      return static_cast<float>((p.raw >> 1) - (q.raw >> 1));
    } else {
      return p - q;
    }
  };
  return clamp(std::bit_cast<std::uint32_t>(length_squared(vec2{gap(a.x, b.x), gap(a.y, b.y)})), low, high);
}

/// Rounding can tie or swap ranks that are a few apart. A whole batch of such ties, end to end, spans less.
inline constexpr std::uint32_t rank_slack = 32 * sighting_batch;

}  // namespace detail

/// Toward `point`: 1 long, or less within `ease` of it.
template <number T>
[[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> lean_to(vec2<T> from, vec2<T> point,
                                                          std::type_identity_t<T> ease = {}) {
  return unit(point - from) * detail::share(distance(point, from), ease);
}

template <class From, class Point = vec2<detail::coordinate<From>>>
requires(detail::other_points<From, Point>) [[nodiscard]] HAILSHOT_ABSORBED
    constexpr auto lean_to(const From& from, const Point& point, detail::coordinate<From> ease = {}) {
  return lean_to(position_of(from), position_of(point), ease);
}

/// Along `heading`, 1 long.
template <number T = float>
[[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> lean(angle heading) {
  return direction<T>(heading);
}

/// Away from each entity of `pool` whose edge is within `range`: 1 long at the edge, fading with the square
/// of the gap. An entity exactly at `point` pushes toward +x.
template <class Pool, class T = detail::coordinate<typename Pool::value_type>, class Point = vec2<T>>
[[nodiscard]] vec2<T> avoid(const Point& point, const Pool& pool, std::type_identity_t<T> range) {
  const vec2<T> from = position_of(point);
  vec2<T> sum{};
  detail::each_shortlist<detail::sight::radius>(
      pool,
      [from, range](detail::sighting<T> b)
          HAILSHOT_ABSORBED_LAMBDA { return detail::may_be_within(from, b.position, range + b.radius); },
      [&](const auto& close) { detail::add_pushes(sum, from, range, close); });
  return sum;
}

/// Inward from each side of the box from `low` to `high` that is within `range`: 1 at the side and beyond.
template <class Point = vec2<float>, class T = detail::coordinate<Point>>
[[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> avoid_walls(const Point& from, vec2<T> low, vec2<T> high,
                                                              std::type_identity_t<T> range) {
  const auto push = [range](T gap) HAILSHOT_ABSORBED_LAMBDA { return T{1} - detail::share(gap, range); };
  return {push(from.x - low.x) - push(high.x - from.x), push(from.y - low.y) - push(high.y - from.y)};
}

/// Toward the nearest entity of `pool` within `range`, 1 long, or zero. The first in loop order wins a tie.
template <class Pool, class T = detail::coordinate<typename Pool::value_type>, class Point = vec2<T>>
[[nodiscard]] vec2<T> seek(const Point& point, const Pool& pool, std::type_identity_t<T> range) {
  const vec2<T> from = position_of(point);
  vec2<T> nearest = from;
  // Ranks settle all but near ties, and only those take a root.
  std::uint32_t best_rank = detail::distance_rank(vec2<T>{}, {greater(T{}, range), T{}});
  T least = range;
  bool least_is_stale = false;
  detail::each_batch<detail::sight::position>(pool, [&, from](const auto& batch) HAILSHOT_ABSORBED_LAMBDA {
    const auto rank = [from](detail::sighting<T> b)
                          HAILSHOT_ABSORBED_LAMBDA { return detail::distance_rank(from, b.position); };
    std::uint32_t limit = best_rank;
    if (detail::sees_in_vectors && !batch.loop.has_gaps()) {
      std::uint32_t lowest = ~0U;
      HAILSHOT_SHORT_VECTOR_LOOP
      for (std::size_t i = 0; i < batch.count; ++i) lowest = lesser(lowest, rank(batch.at(i)));
      if (lowest > limit + detail::rank_slack) return;
      limit = lesser(limit, lowest);
    }
    batch.each_that([rank, limit](detail::sighting<T> b)
                        HAILSHOT_ABSORBED_LAMBDA { return rank(b) <= limit + detail::rank_slack; },
                    [&](detail::sighting<T> b) HAILSHOT_ABSORBED_LAMBDA {
                      if (rank(b) + detail::rank_slack < best_rank) {
                        nearest = b.position, best_rank = rank(b), least_is_stale = true;
                        return;
                      }
                      if (least_is_stale) least = distance(from, nearest), least_is_stale = false;
                      if (!within(from, b.position, least)) return;
                      const T gap = distance(from, b.position);
                      if (gap < least) nearest = b.position;
                      least = lesser(least, gap);
                      best_rank = lesser(best_rank, rank(b));
                    });
  });
  return unit(nearest - from);
}

/// Turns `heading`, which the game keeps, at random by up to `stray` to either side, and leans along it.
template <number T = float>
[[nodiscard]] constexpr vec2<T> wander(angle& heading, random& source, angle stray) {
  heading += source.stray(stray);
  return lean<T>(heading);
}

/// Smooths: `current` moved the fraction `response` of the way to `wish`, which is first cut to length 1.
template <number T>
[[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> steer(vec2<T> current, vec2<T> wish,
                                                        std::type_identity_t<T> response) {
  if (detail::one_at_a_time()) {
    if (within(wish, {}, T{15} / 16) || !(length(wish) > T{1})) return lerp(current, wish, response);
    return lerp(current, unit(wish), response);
  }
  return lerp(current, limited(wish, T{1}), response);
}

}  // namespace hail
