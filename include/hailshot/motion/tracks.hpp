// The four shapes of formation. A track gives `advance()`, the offset `at(i, count)` of each member, and
// `suspects(point, reach, count)`: a bit for each member that may be within `reach` of an offset.
// Suspects only narrow down an exact test, so they are found in float, generously, for both number types.
#pragma once

#include <cstdint>

#include "hailshot/motion/path.hpp"

namespace hail {
namespace detail {

inline constexpr int most_formation_members = 64;
inline constexpr std::uint64_t everyone = ~std::uint64_t{0};

HAILSHOT_ABSORBED constexpr std::uint64_t bits_below(int count) {
  return count >= most_formation_members ? everyone : (std::uint64_t{1} << count) - 1;
}

template <class T>
HAILSHOT_ABSORBED constexpr vec2<float> rough(vec2<T> v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

/// A bit for each whole number above `low` and up to `high`.
HAILSHOT_ABSORBED constexpr std::uint64_t bits_between(float low, float high) {
  constexpr float most = most_formation_members;
  return bits_below(static_cast<int>(clamp(high + 1, 0.0F, most))) &
         ~bits_below(static_cast<int>(clamp(low + 1, 0.0F, most)));
}

/// Members `spacing` apart on a closed track, the first at `phase`.
template <number T>
struct circuit {
  T length, spacing, phase;

  /// A `wanted` spacing of 0 spreads the members over the whole track.
  HAILSHOT_ABSORBED constexpr circuit(T whole, T wanted, T first, int count)
      : length(whole), spacing(wanted != T{} ? wanted : whole / static_cast<T>(count)), phase(first) {}

  HAILSHOT_ABSORBED constexpr T place(int i) const {
    return around(phase + spacing * static_cast<T>(i), length);
  }

  /// The members within `reach` of the place `along`.
  HAILSHOT_ABSORBED constexpr std::uint64_t suspects(float along, float reach, int count) const {
    const auto lap = static_cast<float>(length);
    const auto gap = static_cast<float>(spacing);
    if (!(gap > 0 && gap * static_cast<float>(count - 1) <= lap && 2 * reach < lap)) return everyone;
    float low = along - reach - static_cast<float>(phase);
    low += select(low < 0, lap, 0.0F);
    if (!(low > -lap && low < 2 * lap)) return everyone;
    low = around(low, lap);
    const float per_gap = 1 / gap;
    return bits_between(low * per_gap, (low + 2 * reach) * per_gap) |
           bits_between(-1, (low + 2 * reach - lap) * per_gap);
  }

  template <class Number>
  HAILSHOT_ABSORBED static constexpr Number around(Number value, Number whole) {
    return whole > Number{} ? wrapped(value - select(value >= whole, whole, Number{}), whole) : Number{};
  }
};

}  // namespace detail

/// A line of members `spacing` apart that moves at `velocity` for `ticks` ticks, then back, and so on.
template <number T>
struct row_track {
  using number_type = T;

  vec2<T> spacing{16, 0};
  vec2<T> velocity{};
  std::int32_t ticks = 0;
  std::int32_t phase = 0;  ///< From 0 to twice `ticks`.

  HAILSHOT_ABSORBED constexpr void advance() { phase = phase + 1 - ticks >= ticks ? 0 : phase + 1; }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> at(int i, int /*count*/) const {
    return velocity * static_cast<T>(lesser(phase, ticks - (phase - ticks))) + spacing * static_cast<T>(i);
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr std::uint64_t suspects(vec2<float> point, float reach,
                                                                   int count) const {
    const vec2<float> step = detail::rough(spacing);
    const vec2<float> from_first = point - detail::rough(at(0, count));
    const float square = length_squared(step);
    const float aside = cross(step, from_first);
    if (aside * aside > reach * reach * square) return 0;
    if (!(square > 0)) return detail::everyone;
    const float inverse = detail::inverse_root(square);
    const float along = dot(step, from_first) * inverse;
    return detail::bits_between((along - reach) * inverse, (along + reach) * inverse);
  }
};

/// Members that slide along a belt, which runs `length` from the anchor toward `heading`, and wrap.
template <number T>
struct conveyor_track {
  using number_type = T;

  angle heading{};
  T length{};
  T speed{};    ///< Negative is toward the anchor.
  T spacing{};  ///< 0 spreads the members over the whole belt.
  T phase{};    ///< How far along the first member is.

  HAILSHOT_ABSORBED constexpr void advance() { phase = detail::circuit<T>::around(phase + speed, length); }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> at(int i, int count) const {
    return polar(heading, detail::circuit<T>{length, spacing, phase, count}.place(i));
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr std::uint64_t suspects(vec2<float> point, float reach,
                                                                   int count) const {
    const vec2<float> belt = direction(heading);
    if (abs(cross(belt, point)) > reach) return 0;
    const float along = dot(belt, point);
    if (along < -reach || along > static_cast<float>(length) + reach) return 0;
    return detail::circuit<T>{length, spacing, phase, count}.suspects(along, reach, count);
  }
};

/// Members that go round a rectangle whose top left corner is the anchor: down, right, up, left.
template <number T>
struct patrol_track {
  using number_type = T;

  vec2<T> size{};
  T speed{};    ///< Negative goes the other way round.
  T spacing{};  ///< 0 spreads the members all the way round.
  T phase{};    ///< How far round the first member is.

  HAILSHOT_ABSORBED constexpr void advance() {
    phase = detail::circuit<T>::around(phase + speed, perimeter());
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> at(int i, int count) const {
    const T place = detail::circuit<T>{perimeter(), spacing, phase, count}.place(i);
    const T back = place - (size.x + size.y);
    return {clamp(place - size.y, T{}, size.x) - clamp(back - size.y, T{}, size.x),
            clamp(place, T{}, size.y) - clamp(back, T{}, size.y)};
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr std::uint64_t suspects(vec2<float> point, float reach,
                                                                   int count) const {
    const vec2<float> box = detail::rough(size);
    const vec2<float> outside{abs(point.x - box.x / 2) - box.x / 2, abs(point.y - box.y / 2) - box.y / 2};
    if (abs(greater(outside.x, outside.y)) > reach) return 0;
    const detail::circuit<T> round{perimeter(), spacing, phase, count};
    const float half = box.x + box.y;
    std::uint64_t found = 0;
    if (abs(point.x) <= reach) found |= round.suspects(point.y, reach, count);
    if (abs(point.y - box.y) <= reach) found |= round.suspects(box.y + point.x, reach, count);
    if (abs(point.x - box.x) <= reach) found |= round.suspects(half + box.y - point.y, reach, count);
    if (abs(point.y) <= reach) found |= round.suspects(2 * half - point.x, reach, count);
    return found;
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr T perimeter() const { return (size.x + size.y) * 2; }
};

/// Members evenly round a circle about the anchor, which turns by `spin` each tick.
template <number T>
struct ring_track {
  using number_type = T;

  T radius{};
  angle spin{};
  angle phase{};  ///< The direction of the first member.

  HAILSHOT_ABSORBED constexpr void advance() { phase += spin; }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> at(int i, int count) const {
    return polar(phase + circle_over(count) * i, radius);
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr std::uint64_t suspects(vec2<float> point, float reach,
                                                                   int count) const {
    const auto arm = static_cast<float>(radius);
    if (!(arm > reach)) return detail::everyone;
    const float square = length_squared(point);
    if (abs(square - (arm * arm + reach * reach)) > 2 * arm * reach) return 0;
    // Seen from the centre, a member within reach is at most a quarter turn times reach / arm to the side.
    const auto members = static_cast<float>(count);
    const float along = static_cast<float>((angle_of(point) - phase).raw >> 8) * 0x1p-24F * members;
    return detail::circuit<float>{members, 1, 0, count}.suspects(along, members / 4 * reach / arm, count);
  }
};

}  // namespace hail
