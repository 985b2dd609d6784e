// One record that moves, collides and draws as a group. Its members' positions are computed, not stored.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/motion/detail/formation_hits.hpp"
#include "hailshot/motion/tracks.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// `count` circles of `radius`, at most 64, on a track that is anchored at `x`, `y`.
template <class Track>
struct formation {
  using number_type = typename Track::number_type;

  number_type x{}, y{};
  number_type radius{};
  std::int32_t count = 0;
  Track track{};
  std::uint64_t killed = 0;  ///< A bit for each member. The others keep their places.

  /// Moves every member on by one tick, or by `dt` ticks.
  constexpr void advance() { track.advance(); }
  constexpr void advance(number_type dt) { track.advance(dt); }

  [[nodiscard]] constexpr vec2<number_type> at(int member) const {
    const vec2<number_type> anchor{x, y};
    if constexpr (requires { track.at(member, count, anchor); }) {
      return track.at(member, count, anchor);
    } else {
      return anchor + track.at(member, hail::greater(count, 1));
    }
  }

  [[nodiscard]] constexpr int size() const { return std::popcount(living()); }
  [[nodiscard]] constexpr bool empty() const { return living() == 0; }
  [[nodiscard]] constexpr bool alive(int member) const {
    return member >= 0 && member < detail::most_formation_members && (living() >> member & 1U) != 0;
  }

  /// False if the member was dead already, or never was.
  constexpr bool kill(int member) {
    if (!alive(member)) return false;
    killed |= std::uint64_t{1} << member;
    return true;
  }

  /// Calls `f(member, position)` for each live member, in order.
  template <class F>
  constexpr void each(F&& f) const {
    for (std::uint64_t left = living(); left != 0; left &= (left - 1) & ~killed) {
      const int member = std::countr_zero(left);
      f(member, at(member));
    }
  }

  /// The first live member that overlaps `circle`, anything with `x`, `y` and `radius`, or -1.
  template <class Circle>
  [[nodiscard]] constexpr int hit(const Circle& circle) const {
    return hit(circle, detail::as_number<number_type>(circle.radius));
  }

  template <class Point = vec2<number_type>>
  [[nodiscard]] constexpr int hit(const Point& point, number_type other_radius) const {
    const vec2<number_type> centre = detail::as_vec2<number_type>(point);
    const number_type reach = radius + other_radius;
    if (!near_track(centre, reach)) [[likely]]
      return -1;
    return first_within(centre, reach);
  }

  /// Calls `f(row, member)` for each entity of `pool` that overlaps a member, with the first such member.
  template <class Pool, class F>
  void collide(Pool& pool, F&& f) const {
    static_assert(std::is_same_v<number_type, detail::coordinate<typename Pool::value_type>>,
                  HAILSHOT_SAME_NUMBERS);
    // This formation may be a field of one of the pool's entities.
    const formation& self = detail::after_closing_gaps(pool, *this);
    const auto reach_of = [&self]<class Row>(const Row& b) HAILSHOT_WIDE_LAMBDA {
      return detail::coordinate<Row>(self.radius + detail::as_number<number_type>(b.radius));
    };
    const auto is_near = [&self, reach_of](const auto& b) HAILSHOT_WIDE_LAMBDA {
      return self.near_track(hail::position_of(b), reach_of(b));
    };
    detail::placed_members<formation> members;
    const auto test = [&](auto b) {
      const std::uint64_t hits = members.within(self, hail::position_of(b), reach_of(b)) & self.living();
      if (hits != 0) f(b, std::countr_zero(hits));
    };
    if constexpr (detail::has_wide_radius<Pool>) {
      pool.each_if(is_near, test);
    } else {
      pool.each([&](auto b) { is_near(b) ? test(b) : void(); });
    }
  }

 private:
  /// The broad phase. It works in float for both number types, and errs toward a hit.
  template <class T>
  HAILSHOT_WIDE_INLINE constexpr auto near_track(const vec2<T>& centre, const T& reach) const {
    const vec2<float> anchor = detail::to_floats(vec2{x, y});
    const auto loose = hail::convert<float>(reach) * 1.001F + (0.06F + detail::rounding_within(anchor));
    return track.passes(detail::to_floats(centre) - anchor, loose, hail::greater(count, 1));
  }

  /// Out of line, it leaves the registers to the test that most points fail.
  HAILSHOT_NOINLINE HAILSHOT_FLATTEN constexpr int first_within(vec2<number_type> centre,
                                                                number_type reach) const {
    for (std::uint64_t left = living(); left != 0; left &= left - 1) {
      const int member = std::countr_zero(left);
      if (hail::within(at(member), centre, reach)) return member;
    }
    return -1;
  }

  constexpr std::uint64_t living() const {
    return HAILSHOT_CHECK(count >= 0 && count <= detail::most_formation_members,
                          "a formation has 0 to 64 members")
               ? detail::low_mask(static_cast<std::size_t>(count)) & ~killed
               : 0;
  }
};

template <number T = float>
using row_formation = formation<row_track<T>>;
template <number T = float>
using conveyor_formation = formation<conveyor_track<T>>;
template <number T = float>
using patrol_formation = formation<patrol_track<T>>;
template <number T = float>
using ring_formation = formation<ring_track<T>>;

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
