// Dodging: steering that looks along the bullets' paths.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/motion/detail/neighbours.hpp"
#include "hailshot/motion/detail/ratio.hpp"
#include "hailshot/pool/detail/filter.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// Who is dodging.
template <number T = float>
struct dodger {
  vec2<T> position{};
  vec2<T> wish{};          ///< Where the other behaviours would go. It is cut to length 1.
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
      : who_(who), ticks_(static_cast<T>(hail::clamp(who.ticks, 1, 1000))), first_tick_(T{1} / ticks_) {
    moves_.list[wished] = hail::limited(who.wish, T{1});
  }

  /// Rules out leaving the box between two corners, and counts its sides as a little risky.
  template <class Low = vec2<T>, class High = vec2<T>>
  constexpr lookahead& keep_inside(const Low& low_corner, const High& high_corner) {
    const vec2<T> low = detail::as_vec2<T>(low_corner), high = detail::as_vec2<T>(high_corner);
    const T zoom = zoom_for({}, {});
    // The fraction of a trip that is made before the side is reached.
    const auto made = [zoom](T at, T trip, T least, T most) {
      const T room = trip > T{} ? most * zoom - at * zoom : at * zoom - least * zoom;
      return trip == T{} ? T{1} : detail::clamped_ratio(room, hail::abs(trip));
    };
    for (std::size_t i = 0; i < move_count; ++i) {
      const vec2<T> from = who_.position, trip = moves_.list[i] * (who_.speed * zoom) * ticks_;
      const T left =
          T{1} - hail::lesser(made(from.x, trip.x, low.x, high.x), made(from.y, trip.y, low.y, high.y));
      // The square is a mild dislike of walls. The eighth power outweighs a hit when the wall is close.
      const T squared = left * left;
      wall_risk_[i] += squared / 16 + squared * squared * squared * squared * 2;
    }
    return *this;
  }

  /// One threat.
  template <class Point = vec2<T>, class Vector = vec2<T>>
  lookahead& watch(const Point& place, const Vector& motion, T radius) {
    const vec2<T> position = detail::as_vec2<T>(place), velocity = detail::as_vec2<T>(motion);
    const T zoom = zoom_for(position - who_.position, velocity);
    const threat seen{position * zoom - who_.position * zoom, velocity * zoom * ticks_,
                      (who_.radius + radius) * zoom, who_.margin * zoom, who_.speed * zoom};
    detail::dispatch(risk_kernel{}, this, &seen);
    return *this;
  }

  /// Every entity of `pool`. One with no velocity stands still, and one with no radius is a point. A dodger
  /// that is itself in the pool gives its row as `self`, which is left out.
  template <class Pool, class Self = vec2<T>>
  lookahead& watch(const Pool& pool, const Self& self = {}) {
    static_assert(std::is_same_v<T, detail::coordinate<typename Pool::value_type>>, HAILSHOT_SAME_NUMBERS);
    // On each axis, a threat must at some time be within the distance that the dodger can have covered.
    const auto can_reach = [me = detail::to_floats(who_.position), ticks = static_cast<float>(ticks_),
                            speed = static_cast<float>(who_.speed),
                            room = static_cast<float>(who_.radius + who_.margin) +
                                   detail::float_slack<T>](const auto& b) HAILSHOT_WIDE_LAMBDA {
      const auto start = detail::to_floats(hail::position_of(b)) - me;
      const auto end = start + detail::to_floats(detail::velocity_or_zero(b)) * ticks;
      const auto now = room + hail::convert<float>(detail::radius_or_zero(b));
      const auto later = now + speed * ticks;
      const auto spans = [&](const auto& first, const auto& last) HAILSHOT_WIDE_LAMBDA {
        return (first < now || last <= later) && (first > -now || last >= -later);
      };
      return spans(start.x, end.x) && spans(start.y, end.y);
    };
    detail::filter_rows<detail::has_wide_radius<Pool>>(pool, can_reach, [&](const auto& b) {
      if (detail::is_same_entity<Pool>(self, b)) return;
      this->watch(hail::position_of(b), detail::velocity_or_zero(b), detail::radius_or_zero(b));
    });
    return *this;
  }

  /// The move that best trades risk against the wish, at most 1 long. It is the wish itself if that is safe.
  [[nodiscard]] constexpr vec2<T> dodge() const { return moves_.list[best()]; }

  /// The risk of that move: 0 for none, and about 1 or more for a hit in the next few ticks. Time to bomb.
  [[nodiscard]] constexpr T danger() const { return risk_[best()]; }

 private:
  static constexpr std::size_t move_count = 16, wished = 0, standing = 7;

  /// The wish, six slow moves, standing still, and eight fast moves.
  struct move_table {
    vec2<T> list[move_count];
  };
  static constexpr move_table standard_moves = [] {
    move_table table{};
    for (std::size_t i = wished + 1; i < standing; ++i)
      table.list[i] = hail::direction<T>(hail::circle_over(6) * i) * (T{2} / 5);
    for (std::size_t i = standing + 1; i < move_count; ++i)
      table.list[i] = hail::direction<T>(hail::circle_over(8) * i);
    return table;
  }();

  /// A threat as the dodger sees it. `trip` is its way over the whole time looked ahead, and `reach` is the
  /// distance at which it hits.
  struct threat {
    vec2<T> start, trip;
    T reach, margin, dodger_speed;
  };

  /// Adds a threat's risk to each move, from the time and distance of their closest approach.
  struct risk_kernel {
    template <class Isa>
    HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, lookahead* self, const threat* seen) const {
      using form = detail::wide_of<T, Isa>;
      const vec2<form> start = seen->start, hit{seen->reach, T{}}, graze{seen->reach + seen->margin, T{}};
      for (std::size_t i = 0; i < move_count; i += Isa::lanes) {
        const vec2<form> closing =
            seen->trip - detail::load<Isa>(self->moves_.list + i) * seen->dodger_speed * self->ticks_;
        // No move can change the present, so it looks from the first tick on.
        const form when =
            hail::greater(detail::clamped_dot_ratio(-start, closing, closing), self->first_tick_);
        const vec2<form> miss = start + closing * when;
        const form close = 1 - detail::clamped_dot_ratio(miss, miss, graze);
        const form off_centre = detail::clamped_dot_ratio(miss, miss, hit);
        if (!hail::any(close > 0 || off_centre < 1)) continue;
        // A slow threat hits long before it is closest. This estimate of how long needs no square root.
        const form lead =
            (1 - off_centre * off_centre) *
            detail::clamped_ratio(hit.x, hail::greater(hail::abs(closing.x), hail::abs(closing.y)));
        // A hit counts four times as much as the nearest graze, and one now 512 times as much as one at the
        // end.
        const form soon = 1 - hail::greater(when - lead, T{}) * (T{7} / 8);
        const form harm = hail::select(off_centre < 1, T{1}, T{}) + close * close * T{0.25F};
        detail::store(self->risk_ + i, detail::load<Isa>(self->risk_ + i) + harm * (soon * soon * soon));
      }
    }
  };

  /// Risks depend only on ratios of distances. In fixed point, this power of two shrinks a scene whose trips
  /// would otherwise overflow.
  constexpr T zoom_for([[maybe_unused]] vec2<T> start, [[maybe_unused]] vec2<T> velocity) const {
    if constexpr (std::is_same_v<T, fixed>) {
      const auto span = [&](fixed gap, fixed speed) {
        return hail::abs(gap).raw +
               (std::int64_t{hail::abs(speed).raw} + hail::abs(who_.speed).raw) * static_cast<int>(ticks_);
      };
      const std::int64_t longest = hail::greater(span(start.x, velocity.x), span(start.y, velocity.y));
      return fixed::from_raw(fixed::one_raw >> std::bit_width(static_cast<std::uint64_t>(longest + 1) >> 31));
    } else {
      return 1;
    }
  }

  constexpr std::size_t best() const {
    // Straying from the wish costs so little that it decides only between moves that are about as safe.
    const auto cost = [this](std::size_t i) {
      return risk_[i] + wall_risk_[i] + hail::length_squared(moves_.list[i] - moves_.list[wished]) / 64;
    };
    std::size_t choice = standing;
    T least = cost(choice);
    for (std::size_t i = who_.eight_way ? standing : 0; i < move_count; ++i) {
      const T its = cost(i);
      choice = its < least ? i : choice;
      least = hail::lesser(least, its);
    }
    return choice;
  }

  dodger<T> who_;
  T ticks_;
  T first_tick_;  // As a fraction of the time looked ahead.
  move_table moves_ = standard_moves;
  T risk_[move_count]{}, wall_risk_[move_count]{};
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
