// One record that moves, collides and draws as a group. Its members' positions are computed, not stored.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/motion/tracks.hpp"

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

  /// Moves every member on by one tick.
  HAILSHOT_ABSORBED constexpr void advance() { track.advance(); }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<number_type> at(int member) const {
    return position_of(*this) + track.at(member, greater(count, 1));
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
  [[nodiscard]] HAILSHOT_ABSORBED constexpr int hit(const Circle& circle) const {
    return hit(position_of(circle), circle.radius);
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr int hit(vec2<number_type> centre,
                                                    number_type other_radius) const {
    const number_type reach = radius + other_radius;
    const vec2<float> point = detail::rough(centre) - detail::rough(position_of(*this));
    // The slack covers rounding on tracks up to some thousand times as big as the reach.
    const std::uint64_t suspects =
        track.suspects(point, static_cast<float>(reach) * 1.03F + 0.06F, greater(count, 1));
    if (suspects == 0) [[likely]]
      return -1;
    for (std::uint64_t left = suspects & living(); left != 0; left &= left - 1) {
      const int member = std::countr_zero(left);
      if (within(at(member), centre, reach)) return member;
    }
    return -1;
  }

  /// Calls `f(row, member)` for each entity of `pool` that overlaps a member, with the first such member.
  template <class Pool, class F>
  void collide(Pool& pool, F&& f) const {
    static_assert(std::is_same_v<decltype(x), decltype(Pool::value_type::x)>, HAILSHOT_SAME_NUMBERS);
    pool.each([&](auto b) {
      if (const int member = hit(b); member >= 0) f(b, member);
    });
  }

 private:
  HAILSHOT_ABSORBED constexpr std::uint64_t living() const {
    return HAILSHOT_CHECK(count >= 0 && count <= detail::most_formation_members,
                          "a formation has 0 to 64 members")
               ? detail::bits_below(count) & ~killed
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
