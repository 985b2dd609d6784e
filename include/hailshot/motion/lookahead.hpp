// The steering term that looks along the bullets' paths.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/motion/steering.hpp"

namespace hail {
namespace detail {

/// `dot(a, b) / dot(c, c)` kept from 0 to 1, with no overflow in fixed point.
template <number T>
HAILSHOT_ABSORBED constexpr T dot_share(vec2<T> a, vec2<T> b, vec2<T> c) {
  if constexpr (std::is_same_v<T, fixed>) {
    const auto half_dot = [](vec2<T> p, vec2<T> q) {
      return (std::int64_t{p.x.raw} * q.x.raw >> 1) + (std::int64_t{p.y.raw} * q.y.raw >> 1);
    };
    const std::int64_t whole = half_dot(c, c);
    const int excess = greater(33 - std::countl_zero(static_cast<std::uint64_t>(whole)), 0);
    const std::int64_t part = clamp(half_dot(a, b), 0, whole);
    return share(fixed::from_raw(static_cast<std::int32_t>(part >> excess)),
                 fixed::from_raw(static_cast<std::int32_t>(whole >> excess)));
  } else {
    return share(dot(a, b), dot(c, c));
  }
}

}  // namespace detail

/// Who is dodging.
template <number T = float>
struct dodger {
  vec2<T> position{};
  vec2<T> wish{};          ///< Where the other steering terms would go. It is cut to length 1.
  T radius = 2;            ///< Of the hitbox.
  T speed = 2;             ///< The most that it moves in a tick.
  T margin = 6;            ///< The gap that it would like to keep.
  int ticks = 20;          ///< How far ahead it looks.
  bool eight_way = false;  ///< It can only stand, or move at full speed in eight directions.
};

/// Tries 16 moves against everything that it is shown, each flying straight on, and picks the safest.
/// Make one each tick.
template <number T = float>
class lookahead {
 public:
  constexpr explicit lookahead(const dodger<T>& who)
      : who_(who), ticks_(static_cast<T>(clamp(who.ticks, 1, 1000))) {
    who_.wish = limited(who.wish, T{1});
    for (int i = 0; i < moves; ++i) {
      const vec2<T> trip = option(i) * who.speed * ticks_;
      trip_x_[i] = trip.x;
      trip_y_[i] = trip.y;
    }
  }

  /// Rules out leaving the box from `low` to `high`, and counts its sides as a little risky.
  constexpr lookahead& keep_inside(vec2<T> low, vec2<T> high) {
    const vec2<T> from = who_.position;
    for (int i = 0; i < moves; ++i) {
      // The share of the trip that is made before the side is reached.
      const auto made = [](T at, T trip, T least, T most) {
        return trip == T{} ? T{1} : detail::share(trip > T{} ? most - at : at - least, abs(trip));
      };
      const T left =
          T{1} - lesser(made(from.x, trip_x_[i], low.x, high.x), made(from.y, trip_y_[i], low.y, high.y));
      const T squared = left * left;
      walls_[i] += squared / 16 + squared * squared * squared * squared * 2;
    }
    return *this;
  }

  /// One threat.
  lookahead& watch(vec2<T> position, vec2<T> velocity, T radius) {
    detail::run_wide([](auto /*path*/, lookahead* self, threat seen) { self->weigh(seen); }, this,
                     threat{position - who_.position, velocity * ticks_, who_.radius + radius});
    return *this;
  }

  /// Every entity of `pool`. One with no velocity stands still, and one with no radius is a point.
  template <class Pool>
  lookahead& watch(const Pool& pool) {
    static_assert(std::is_same_v<T, detail::coordinate<typename Pool::value_type>>, HAILSHOT_SAME_NUMBERS);
    const auto can_reach = [who = who_, ticks = ticks_](auto b) {
      const vec2<T> start = position_of(b) - who.position;
      const vec2<T> end = start + drift_of(b) * ticks;
      const T now = who.radius + who.margin + detail::extent_of(b);
      const T later = now + who.speed * ticks;
      const auto spans = [&](T first, T last) {
        if constexpr (!HAILSHOT_HAS_VECTORS)
          return int{(first < now || last < later) && (first > -now || last > -later)};
        return (int{first < now} | int{last < later}) & (int{first > -now} | int{last > -later});
      };
      if (!HAILSHOT_HAS_VECTORS && !spans(start.x, end.x)) return false;
      return (spans(start.x, end.x) & spans(start.y, end.y)) != 0;
    };
    detail::sift(pool, can_reach,
                 [this](auto b) { this->watch(position_of(b), drift_of(b), detail::extent_of(b)); });
    return *this;
  }

  /// The move that best trades risk against the wish, at most 1 long. It is the wish itself if that is safe.
  [[nodiscard]] constexpr vec2<T> dodge() const { return option(best()); }

  /// The risk of that move: 0 for none, and about 1 or more for a hit in the next few ticks. Time to bomb.
  [[nodiscard]] constexpr T danger() const { return risk_[best()]; }

 private:
  static constexpr int moves = 16;
  static constexpr int first_eight_way = 7;

  /// Relative to the dodger, with `trip` for the whole time looked ahead.
  struct threat {
    vec2<T> start, trip;
    T reach;
  };

  template <class Row>
  HAILSHOT_ABSORBED static constexpr vec2<T> drift_of(const Row& b) {
    if constexpr (detail::self_moving<Row>) {
      return velocity_of(b);
    } else {
      return {};
    }
  }

  /// The wish, six slow moves, standing, and eight fast moves.
  constexpr vec2<T> option(int i) const {
    if (i == 0) return who_.wish;
    if (i < first_eight_way) return direction<T>(circle_over(6) * i) * (T{2} / 5);
    return i == first_eight_way ? vec2<T>{} : direction<T>(circle_over(8) * i);
  }

  HAILSHOT_ABSORBED void weigh(threat seen) {
    const vec2<T> hit{seen.reach, T{}};
    const vec2<T> graze{seen.reach + who_.margin, T{}};
    // The present is left out, as no move can change it.
    const T first = T{1} / ticks_;
    for (int i = 0; i < moves; ++i) {
      const vec2<T> closing = seen.trip - vec2<T>{trip_x_[i], trip_y_[i]};
      const T when = greater(detail::dot_share(-seen.start, closing, closing), first);
      const vec2<T> miss = seen.start + closing * when;
      if constexpr (!HAILSHOT_HAS_VECTORS && std::is_same_v<T, float>) {
        // A clear miss would add exactly 0.
        if (dot(miss, miss) > greater(greater(dot(hit, hit), dot(graze, graze)), 1e-20F)) continue;
      }
      const T close = T{1} - detail::dot_share(miss, miss, graze);
      const T off_centre = detail::dot_share(miss, miss, hit);
      const T struck = select(off_centre < T{1}, T{1}, T{});
      // A slow threat hits long before it is closest. This estimate of how long needs no square root.
      const T lead = (T{1} - off_centre * off_centre) *
                     detail::share(seen.reach, greater(abs(closing.x), abs(closing.y)));
      const T soon = T{1} - greater(when - lead, T{}) * (T{7} / 8);
      risk_[i] += (struck + close * close / 4) * (soon * soon * soon);
    }
  }

  constexpr int best() const {
    int choice = first_eight_way;
    for (int i = who_.eight_way ? first_eight_way : 0; i < moves; ++i) {
      if (cost(i) < cost(choice)) choice = i;
    }
    return choice;
  }

  constexpr T cost(int i) const { return risk_[i] + walls_[i] + length_squared(option(i) - who_.wish) / 64; }

  dodger<T> who_;
  T ticks_;
  T trip_x_[moves]{}, trip_y_[moves]{}, risk_[moves]{}, walls_[moves]{};
};

}  // namespace hail
