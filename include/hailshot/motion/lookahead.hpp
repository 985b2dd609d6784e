// The steering term that looks along the bullets' paths.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/motion/steering.hpp"

namespace hail {
namespace detail {

/// How many bits of `wide`, which is from 0 to 2^62, lie above the lowest 31. A float's exponent counts them,
/// as few processors can in a vector.
HAILSHOT_ABSORBED constexpr int excess_bits(std::int64_t wide) {
  const auto high = static_cast<std::int32_t>(wide >> 32);
  const auto next = static_cast<std::int32_t>(static_cast<std::uint32_t>(wide) >> 31);
  // With no two neighbouring bits set, rounding cannot reach the next power of two.
  const float rough = static_cast<float>(high & ~(high >> 1)) * 2 + static_cast<float>(next);
  return greater((std::bit_cast<std::int32_t>(rough) >> 23) - 126, 0);
}

/// `dot(a, b) / dot(c, c)` kept from 0 to 1, with no overflow in fixed point.
template <number T>
HAILSHOT_ABSORBED constexpr T dot_share(vec2<T> a, vec2<T> b, vec2<T> c) {
  if constexpr (std::is_same_v<T, fixed>) {
    const auto half_dot = [](vec2<T> p, vec2<T> q) HAILSHOT_ABSORBED_LAMBDA {
      return (std::int64_t{p.x.raw} * q.x.raw >> 1) + (std::int64_t{p.y.raw} * q.y.raw >> 1);
    };
    const std::int64_t whole = half_dot(c, c);
    const std::int64_t excess = excess_bits(whole);
    const std::int64_t part = clamp(half_dot(a, b), 0, whole);
    return share(fixed::from_raw(static_cast<std::int32_t>(part >> excess)),
                 fixed::from_raw(static_cast<std::int32_t>(whole >> excess)));
  } else {
    return share(dot(a, b), dot(c, c));
  }
}

inline constexpr int dodges = 16, first_eight_way = 7;

/// A place for the wish, six slow moves, standing, and eight fast moves.
template <number T>
struct dodge_table {
  T x[dodges]{}, y[dodges]{};

  constexpr dodge_table() {
    for (int i = 1; i < dodges; ++i) {
      const vec2<T> move = i < first_eight_way    ? direction<T>(circle_over(6) * i) * (T{2} / 5)
                           : i == first_eight_way ? vec2<T>{}
                                                  : direction<T>(circle_over(8) * i);
      x[i] = move.x;
      y[i] = move.y;
    }
  }
};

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
      : who_(who), ticks_(static_cast<T>(clamp(who.ticks, 1, 1000))), first_(T{1} / ticks_) {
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
    threats one;
    one.seen.put(one.count++, {position, radius, velocity});
    weigh_all(one);
    return *this;
  }

  /// Every entity of `pool`. One with no velocity stands still, and one with no radius is a point.
  template <class Pool>
  lookahead& watch(const Pool& pool) {
    static_assert(std::is_same_v<T, detail::coordinate<typename Pool::value_type>>, HAILSHOT_SAME_NUMBERS);
    const auto can_reach = [who = who_, ticks = ticks_](detail::sighting<T> b) HAILSHOT_ABSORBED_LAMBDA {
      vec2<T> start = b.position - who.position;
      vec2<T> end = start + b.velocity * ticks;
      const T now = who.radius + who.margin + b.radius;
      const T later = now + who.speed * ticks;
      const auto spans = [&](T first, T last) HAILSHOT_ABSORBED_LAMBDA {
        if constexpr (!HAILSHOT_HAS_VECTORS)
          return int{(first < now || last < later) && (first > -now || last > -later)};
        return (int{first < now} | int{last < later}) & (int{first > -now} | int{last > -later});
      };
      if (!HAILSHOT_HAS_VECTORS && !spans(start.x, end.x)) return false;
      return (spans(start.x, end.x) & spans(start.y, end.y)) != 0;
    };
    detail::each_shortlist<detail::sight::velocity>(pool, can_reach,
                                                    [this](const threats& close) { weigh_all(close); });
    return *this;
  }

  /// The move that best trades risk against the wish, at most 1 long. It is the wish itself if that is safe.
  [[nodiscard]] constexpr vec2<T> dodge() const { return option(best()); }

  /// The risk of that move: 0 for none, and about 1 or more for a hit in the next few ticks. Time to bomb.
  [[nodiscard]] constexpr T danger() const { return risk_[best()]; }

 private:
  static constexpr int moves = detail::dodges, first_eight_way = detail::first_eight_way;
  static constexpr detail::dodge_table<T> table{};
  using threats = detail::shortlist<T, detail::sight::velocity>;

  /// Relative to the dodger, with `trip` for the whole time looked ahead.
  struct threat {
    vec2<T> start, trip;
    T reach;
  };

  constexpr vec2<T> option(int i) const { return i == 0 ? who_.wish : vec2<T>{table.x[i], table.y[i]}; }

  HAILSHOT_NOINLINE void weigh_all(const threats& close) {
    const auto kernel = [](auto /*path*/, lookahead* self, const threats* list) HAILSHOT_ABSORBED_LAMBDA {
      for (std::size_t i = 0; i < list->count; ++i) {
        detail::sighting<T> b = list->seen[i];
        self->weigh(
            {b.position - self->who_.position, b.velocity * self->ticks_, self->who_.radius + b.radius});
      }
    };
    detail::run_wide(kernel, this, &close);
  }

  HAILSHOT_ABSORBED void weigh(threat seen) {
    vec2<T> hit{seen.reach, T{}};
    vec2<T> graze{seen.reach + who_.margin, T{}};
    for (int i = 0; i < moves; ++i) {
      vec2<T> closing = seen.trip - vec2<T>{detail::read(trip_x_[i]), detail::read(trip_y_[i])};
      const T when = greater(detail::dot_share(-seen.start, closing, closing), first_);
      vec2<T> miss = seen.start + closing * when;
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
    T least = cost(choice);
    for (int i = who_.eight_way ? first_eight_way : 0; i < moves; ++i) {
      const T its = cost(i);
      choice = select(its < least, i, choice);
      least = lesser(least, its);
    }
    return choice;
  }

  constexpr T cost(int i) const { return risk_[i] + walls_[i] + length_squared(option(i) - who_.wish) / 64; }

  dodger<T> who_;
  T ticks_;
  T first_;  // The share of that time at which it starts to look, as no move can change the present.
  T trip_x_[moves]{}, trip_y_[moves]{}, risk_[moves]{}, walls_[moves]{};
};

}  // namespace hail
