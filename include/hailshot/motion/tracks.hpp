// The four shapes of formation. Each track has these members, where a point is an offset from the anchor:
//
//   advance(), advance(dt)            Moves on by one tick, or by `dt` ticks.
//   at(i, count)                      The offset of member `i` of `count`.
//   passes(point, reach, count)       Whether the track may come within `reach`, for plain or wide floats.
//   candidates(point, reach, count)   If so, a bit for each member that may.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/points.hpp"
#include "hailshot/motion/detail/formation_hits.hpp"
#include "hailshot/motion/detail/rarely_set.hpp"
#include "hailshot/motion/detail/wrap.hpp"
#include "hailshot/motion/game_clock.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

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
    return detail::near_segment(detail::to_floats(spacing), static_cast<float>(count - 1),
                                vec2<Float>{point.x - first.x, point.y - first.y}, reach + slack_for(first));
  }

  [[nodiscard]] constexpr std::uint64_t candidates(vec2<float> point, float reach, int /*count*/) const {
    const vec2<float> first = float_swing();
    const auto [middle, half] =
        detail::stretch_near(detail::to_floats(spacing), point - first, reach + slack_for(first));
    return detail::members_between(middle - half, middle + half);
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

  /// A member's place is rounded in proportion to the swing, even where it is near the anchor.
  static constexpr float slack_for(vec2<float> offset) { return detail::taxicab_length(offset) * 0x1p-20F; }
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

  [[nodiscard]] constexpr std::uint64_t candidates(vec2<float> point, float reach, int count) const {
    return detail::members_on(
        detail::stretch_near(detail::to_floats(along), point, reach), static_cast<float>(length),
        static_cast<float>(detail::member_gap(spacing, length, count)), static_cast<float>(phase), count);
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
    return !(hail::abs(inside) > reach);
  }

  [[nodiscard]] constexpr std::uint64_t candidates(vec2<float> point, float reach, int count) const {
    const vec2<float> box = detail::to_floats(size);
    if (!(hail::lesser(box.x, box.y) > 2 * reach)) return detail::all_members;
    const vec2<float> from_middle = point - box / 2;
    const vec2<float> outside = vec2{hail::abs(from_middle.x), hail::abs(from_middle.y)} - box / 2;
    // How far round the track the nearest side comes closest to the point.
    const float half_lap = box.x + box.y;
    const float on_upright = hail::select(from_middle.x < 0, point.y, half_lap + box.y - point.y);
    const float on_level = hail::select(from_middle.y > 0, box.y + point.x, 2 * half_lap - point.x);
    // A member that is in reach round a corner is up to sqrt(5) reaches along the track from there.
    const bool near_corner = !(hail::lesser(outside.x, outside.y) < -reach);
    return detail::members_on({hail::select(outside.x > outside.y, on_upright, on_level),
                               reach * hail::select(near_corner, 2.25F, 1.0F)},
                              static_cast<float>(perimeter()),
                              static_cast<float>(detail::member_gap(spacing, perimeter(), count)),
                              static_cast<float>(phase), count);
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
    // The distance d from the centre is from arm - reach to arm + reach. Squares save the root.
    const float arm = hail::abs(static_cast<float>(radius));
    const Float square = point.x * point.x + point.y * point.y;
    const Float inner = arm - hail::lesser(reach, arm), outer = arm + reach;
    return !(hail::greater(inner * inner - square, square - outer * outer) > 0.0F);
  }

  [[nodiscard]] constexpr std::uint64_t candidates(vec2<float> point, float reach, int count) const {
    const auto arm = static_cast<float>(radius);
    if (!(arm > reach)) return detail::all_members;
    // Seen from the centre, a member within reach is at most a quarter turn times reach / arm to the side.
    const auto members = static_cast<float>(count);
    const float along = static_cast<float>((hail::angle_of(point) - phase).raw >> 8) * 0x1p-24F * members;
    return detail::members_on({along, members / 4 * reach / arm}, members, 1, 0, count);
  }
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
