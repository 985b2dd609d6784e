// The four shapes of formation. Each track has these members, where a point is an offset from the anchor:
//
//   advance(), advance(dt)        Moves on by one tick, or by `dt` ticks.
//   at(i, count)                  The offset of member `i` of `count`.
//   passes(point, reach, count)   Whether the track may come within `reach`, for plain or wide floats.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/points.hpp"
#include "hailshot/motion/detail/rarely_set.hpp"
#include "hailshot/motion/detail/wrap.hpp"
#include "hailshot/motion/game_clock.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// The sum of the sizes of x and y. It is at least the length, and takes no square root.
HAILSHOT_INLINE constexpr float taxicab_length(vec2<float> v) { return hail::abs(v.x) + hail::abs(v.y); }

/// More than a place is rounded by, if it is worked out from offsets of this size. A fixed-point sine is the
/// coarsest step, at 2^-15 of a ring's radius.
HAILSHOT_INLINE constexpr float rounding_within(vec2<float> v) {
  return detail::taxicab_length(v) * 0x1p-13F;
}

/// Whether the segment from zero to `last * step` may come within `reach` of `point`.
template <class Float>
HAILSHOT_WIDE_INLINE constexpr auto near_segment(vec2<float> step, float last, const vec2<Float>& point,
                                                 const Float& reach) {
  // Every distance here is scaled by the length of `step`.
  const Float along = point.x * step.x + point.y * step.y;
  const Float aside = point.y * step.x - point.x * step.y;
  const Float beyond_ends = hail::greater(-along, along - last * hail::length_squared(step));
  return !(hail::greater(beyond_ends, hail::abs(aside)) >
           (reach + detail::rounding_within(step) * last) * detail::taxicab_length(step));
}

/// The gap between members on a closed track. A `spacing` of 0 spreads them over its whole `length`.
template <number T>
HAILSHOT_INLINE constexpr T member_gap(T spacing, T length, int count) {
  return spacing != T{} ? spacing : length / static_cast<T>(count);
}

/// An amount that can also be made from a direction, which counts as the shorter way round. Within half a
/// turn either way, it has that direction's hash.
struct turn_rate : turn_amount {
  constexpr turn_rate() = default;
  template <angle_like Turn>
  constexpr turn_rate(const Turn& rate) : turn_amount(detail::raw_of(rate), detail::turns_of(rate)) {}

  friend constexpr void hail_fields(std::type_identity<turn_rate> /*type*/, auto field) {
    hail_fields(std::type_identity<turn_amount>{}, field);
  }
  friend constexpr void hail_hash(auto& hasher, const turn_rate& rate) {
    hasher.add(rate.raw, rarely_set{static_cast<std::uint32_t>(rate.turns)});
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
  std::int32_t phase = 0;         ///< From 0 to twice `ticks`. Past 2^31 it counts on as an unsigned number.
  detail::rarely_set subticks{};  ///< The fraction of a tick that `advance(dt)` has added to `phase`.

  constexpr void advance() {
    const std::int64_t next = elapsed() + 1;
    phase = next < cycle() ? static_cast<std::int32_t>(next) : 0;
  }

  constexpr void advance(T dt) {
    if (ticks <= 0) return;
    const detail::duration<> passed = detail::duration_of(dt);
    const std::uint32_t sum = subticks.value + static_cast<std::uint32_t>(passed.subticks);
    const std::int64_t next = elapsed() + passed.ticks + (sum >> detail::subtick_bits);
    subticks.value = sum % detail::subticks_per_tick;
    phase = static_cast<std::int32_t>(next < cycle() ? next : next % cycle());
  }

  /// How far the line is from where it started.
  [[nodiscard]] constexpr vec2<T> swing() const {
    if constexpr (std::is_same_v<T, fixed>) {
      return at(0, 1);
    } else {
      return float_swing();
    }
  }

  /// It takes the anchor too, as in fixed point a member can be in range when its offset is not.
  [[nodiscard]] constexpr vec2<T> at(int i, int /*count*/, vec2<T> anchor = {}) const {
    if constexpr (std::is_same_v<T, fixed>) {
      const detail::duration<> out = time_out();
      const auto place = [&](fixed start, std::int64_t speed, std::int64_t gap) {
        return fixed::saturated(start.raw + speed * out.ticks +
                                speed * out.subticks / detail::subticks_per_tick + gap * i);
      };
      return {place(anchor.x, velocity.x.raw, spacing.x.raw), place(anchor.y, velocity.y.raw, spacing.y.raw)};
    } else {
      return anchor + (float_swing() + spacing * static_cast<float>(i));
    }
  }

  template <class Float>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto passes(const vec2<Float>& point, const Float& reach,
                                                           int count) const {
    const vec2<float> first = float_swing();
    return detail::near_segment(detail::to_floats(spacing), static_cast<float>(count - 1), point - first,
                                reach + detail::rounding_within(first));
  }

 private:
  constexpr std::int64_t cycle() const { return 2 * std::int64_t{ticks}; }

  constexpr std::int64_t elapsed() const {
    const std::int64_t as_unsigned = static_cast<std::uint32_t>(phase);
    return as_unsigned < cycle() ? as_unsigned : phase;
  }

  /// The time that it takes to go straight out to where the line is now.
  constexpr detail::duration<> time_out() const {
    const std::int64_t now = elapsed(), left = cycle() - now;
    const auto part = static_cast<std::int32_t>(subticks.value);
    if (now < left) return {static_cast<std::int32_t>(now), part};
    return {static_cast<std::int32_t>(left), -part};
  }

  constexpr vec2<float> float_swing() const {
    const detail::duration<> out = time_out();
    return detail::to_floats(velocity) *
           (static_cast<float>(out.ticks) + static_cast<float>(out.subticks) / detail::subticks_per_tick);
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

  constexpr void advance(T dt = 1) { phase = detail::wrapped_sum(phase, speed * dt, 1, length); }

  [[nodiscard]] constexpr vec2<T> at(int i, int count) const {
    return along * detail::wrapped_sum(phase, detail::member_gap(spacing, length, count), i, length);
  }

  template <class Float>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto passes(const vec2<Float>& point, const Float& reach,
                                                           int /*count*/) const {
    return detail::near_segment(detail::to_floats(along), static_cast<float>(length), point, reach);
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

  constexpr void advance(T dt = 1) { phase = detail::wrapped_sum(phase, speed * dt, 1, perimeter()); }

  [[nodiscard]] constexpr T perimeter() const {
    if constexpr (std::is_same_v<T, fixed>) {
      if (!HAILSHOT_CHECK(std::int64_t{size.x.raw} + size.y.raw <= INT32_MAX / 2,
                          "a patrol's perimeter must be under 32,768 in fixed point")) {
        return {};
      }
    }
    return (size.x + size.y) * 2;
  }

  [[nodiscard]] constexpr vec2<T> at(int i, int count) const {
    const T lap = perimeter();
    const T out = detail::wrapped_sum(phase, detail::member_gap(spacing, lap, count), i, lap);
    const T back = out - (size.x + size.y);
    const auto covered = [](T distance, T side) { return hail::clamp(distance, T{}, side); };
    return {covered(out - size.y, size.x) - covered(back - size.y, size.x),
            covered(out, size.y) - covered(back, size.y)};
  }

  template <class Float>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto passes(const vec2<Float>& point, const Float& reach,
                                                           int /*count*/) const {
    const vec2<float> box = detail::to_floats(size);
    const Float inside =
        hail::lesser(hail::lesser(point.x, point.y), hail::lesser(box.x - point.x, box.y - point.y));
    return !(hail::abs(inside) > reach + detail::rounding_within(box));
  }
};

/// Members evenly round a circle about the anchor, which turns by `spin` each tick.
template <number T>
struct ring_track {
  using number_type = T;

  T radius{};
  detail::turn_rate spin{};
  angle phase{};  ///< The direction of the first member.

  constexpr void advance() { phase += spin; }
  constexpr void advance(T dt) { phase += spin * dt; }

  [[nodiscard]] constexpr vec2<T> at(int i, int count) const {
    return hail::polar(phase + angle{hail::circle_over(count)} * i, radius);
  }

  template <class Float>
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto passes(const vec2<Float>& point, const Float& reach,
                                                           int /*count*/) const {
    // The distance from the centre is within `loose` of `arm`. Comparing their squares saves the root.
    const float arm = hail::abs(static_cast<float>(radius));
    const Float loose = reach + detail::rounding_within({arm, arm});
    return !(hail::abs(hail::length_squared(point) - arm * arm) > loose * (loose + 2 * arm));
  }
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
