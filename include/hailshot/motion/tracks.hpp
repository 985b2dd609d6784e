// The four shapes of formation. A track gives `advance()`, the offset `at(i, count)` of each member, and two
// steps that narrow down a hit test: `passes(point, reach, count)`, whether the track itself may come within
// `reach` of an offset, and for one that does, `suspects(point, reach, count)`, a bit for each member that
// may. An exact test follows, so both work in float, generously, for both number types.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/motion/path.hpp"

namespace hail {
namespace detail {

inline constexpr int most_formation_members = 64;
inline constexpr std::uint64_t everyone = ~std::uint64_t{0};

/// For a `count` from 0 to 64.
HAILSHOT_ABSORBED constexpr std::uint64_t bits_below(int count) {
  return (std::uint64_t{1} << (count >> 1) << (count - (count >> 1))) - 1;
}

template <class T>
HAILSHOT_ABSORBED constexpr vec2<float> rough(vec2<T> v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

/// A bit for each whole number above `low` and up to `high`.
HAILSHOT_ABSORBED constexpr std::uint64_t bits_between(float low, float high) {
  // The bits of floats clamp as integers, which takes no branch.
  const auto count_up_to = [](float v) {
    constexpr auto most = std::bit_cast<std::int32_t>(float{most_formation_members});
    return static_cast<int>(std::bit_cast<float>(clamp(std::bit_cast<std::int32_t>(v + 1), 0, most)));
  };
  return bits_below(count_up_to(high)) & ~bits_below(count_up_to(low));
}

/// A point and a reach, measured against the line through zero and `step`. All is scaled by the length of
/// `step`, and the reach by a little more, which saves a square root.
struct beside_line {
  vec2<float> step, point;
  float reach;

  /// Whether the line comes within reach, between zero and `last` times `step`.
  HAILSHOT_ABSORBED constexpr bool passes(float last) const {
    // Most lines run along an axis, and then one coordinate rules most points out.
    if (lanes_here() != lanes::many &&
        (step.y == 0 ? abs(point.y) > reach : step.x == 0 && abs(point.x) > reach)) [[likely]]
      return false;
    const float along = dot(step, point);
    return !(greater(greater(-along, along - last * length_squared(step)), abs(cross(step, point))) >
             scaled_reach());
  }

  /// `among(middle, span)` for the multiples of `step` that are within reach.
  template <class Among>
  HAILSHOT_ABSORBED constexpr std::uint64_t suspects(Among among) const {
    const float square = length_squared(step);
    return square > 0 ? among(dot(step, point) / square, scaled_reach() / square) : everyone;
  }

  HAILSHOT_ABSORBED constexpr float scaled_reach() const { return reach * (abs(step.x) + abs(step.y)); }
};

/// Members `spacing` apart on a closed track, the first at `phase`.
template <number T>
struct circuit {
  T length, spacing, phase;

  /// A `wanted` spacing of 0 spreads the members over the whole track.
  HAILSHOT_ABSORBED constexpr circuit(T whole, T wanted, T first, int count)
      : length(whole), spacing(wanted != T{} ? wanted : whole / static_cast<T>(count)), phase(first) {}

  HAILSHOT_ABSORBED constexpr T place(int i) const {
    // Half of the members are on their second lap, which a branch could not predict.
    const T ahead = phase + spacing * static_cast<T>(i);
    const T lapped = ahead - select(ahead >= length, length, T{});
    return lapped >= T{} && lapped < length ? lapped : around(ahead, length);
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
    if (value >= Number{} && value < whole) [[likely]]
      return value;
    return whole > Number{} ? wrapped(value, whole) : Number{};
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
    return swing() + spacing * static_cast<T>(i);
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr bool passes(vec2<float> point, float reach, int count) const {
    return detail::beside_line{detail::rough(spacing), point - detail::rough(swing()), reach}.passes(
        static_cast<float>(count - 1));
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr std::uint64_t suspects(vec2<float> point, float reach,
                                                                   int /*count*/) const {
    return detail::beside_line{detail::rough(spacing), point - detail::rough(swing()), reach}.suspects(
        [](float middle, float span) { return detail::bits_between(middle - span, middle + span); });
  }

  /// How far the line is from where it started.
  [[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> swing() const {
    return velocity * static_cast<T>(lesser(phase, ticks - (phase - ticks)));
  }
};

/// Members that slide along a belt, which runs from the anchor to `along` times `length`, and wrap.
template <number T>
struct conveyor_track {
  using number_type = T;

  vec2<T> along{1, 0};
  T length{};
  T speed{};    ///< Negative is toward the anchor.
  T spacing{};  ///< 0 spreads the members over the whole belt.
  T phase{};    ///< How far along the first member is.

  HAILSHOT_ABSORBED constexpr void advance() { phase = detail::circuit<T>::around(phase + speed, length); }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> at(int i, int count) const {
    return along * detail::circuit<T>{length, spacing, phase, count}.place(i);
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr bool passes(vec2<float> point, float reach, int /*count*/) const {
    return detail::beside_line{detail::rough(along), point, reach}.passes(static_cast<float>(length));
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr std::uint64_t suspects(vec2<float> point, float reach,
                                                                   int count) const {
    return detail::beside_line{detail::rough(along), point, reach}.suspects([&](float middle, float span) {
      return detail::circuit<T>{length, spacing, phase, count}.suspects(middle, span, count);
    });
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
    // g++ would make a branch of `clamp`'s zero.
    const auto gone = [](T far_on, T side) { return lesser(select(far_on > T{}, far_on, T{}), side); };
    return {gone(place - size.y, size.x) - gone(back - size.y, size.x),
            gone(place, size.y) - gone(back, size.y)};
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr bool passes(vec2<float> point, float reach, int /*count*/) const {
    const vec2<float> to_go = detail::rough(size) - point;
    return !(abs(lesser(lesser(point.x, point.y), lesser(to_go.x, to_go.y))) > reach);
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr std::uint64_t suspects(vec2<float> point, float reach,
                                                                   int count) const {
    const vec2<float> box = detail::rough(size);
    const vec2<float> beyond_middle = point - box / 2;
    const vec2<float> outside = vec2{abs(beyond_middle.x), abs(beyond_middle.y)} - box / 2;
    if (!(lesser(box.x, box.y) > 2 * reach)) return detail::everyone;
    // The place on the nearest side. A member in reach round a corner is up to sqrt(5) reaches along from it.
    const float half = box.x + box.y;
    const float on_upright = select(beyond_middle.x < 0, point.y, half + box.y - point.y);
    const float on_level = select(beyond_middle.y > 0, box.y + point.x, 2 * half - point.x);
    return detail::circuit<T>{perimeter(), spacing, phase, count}.suspects(
        select(outside.x > outside.y, on_upright, on_level),
        reach * select(lesser(outside.x, outside.y) < -reach, 1.0F, 2.25F), count);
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

  [[nodiscard]] HAILSHOT_ABSORBED constexpr bool passes(vec2<float> point, float reach, int /*count*/) const {
    const auto arm = static_cast<float>(radius);
    const float off_track = abs(length_squared(point) - (arm * arm + reach * reach));
    return (int{arm > reach} & int{off_track > 2 * arm * reach}) == 0;
  }

  [[nodiscard]] HAILSHOT_ABSORBED constexpr std::uint64_t suspects(vec2<float> point, float reach,
                                                                   int count) const {
    const auto arm = static_cast<float>(radius);
    if (!(arm > reach)) return detail::everyone;
    // Seen from the centre, a member within reach is at most a quarter turn times reach / arm to the side.
    const auto members = static_cast<float>(count);
    const float along = static_cast<float>((angle_of(point) - phase).raw >> 8) * 0x1p-24F * members;
    return detail::circuit<float>{members, 1, 0, count}.suspects(along, members / 4 * reach / arm, count);
  }
};

}  // namespace hail
