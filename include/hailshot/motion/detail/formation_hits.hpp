// The parts of a formation's hit test. The broad phase works in float for both number types and errs toward a
// hit, as the exact narrow phase follows.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/math/points.hpp"
#include "hailshot/motion/detail/wrap.hpp"
#include "hailshot/simd/detail/bits.hpp"
#include "hailshot/simd/detail/dispatch.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A set of a formation's members has one bit for each.
inline constexpr int most_formation_members = 64;
inline constexpr std::uint64_t all_members = ~std::uint64_t{0};

/// The members whose numbers are above `low` and up to `high`.
HAILSHOT_INLINE constexpr std::uint64_t members_between(float low, float high) {
  // Clamping a float's bits as an integer takes no branch, and is safe for NaN.
  const auto count_up_to = [](float number) {
    constexpr auto most = std::bit_cast<std::int32_t>(float{most_formation_members});
    return static_cast<std::size_t>(static_cast<int>(
        std::bit_cast<float>(hail::clamp(std::bit_cast<std::int32_t>(number + 1), 0, most))));
  };
  return detail::low_mask(count_up_to(high)) & ~detail::low_mask(count_up_to(low));
}

template <class T>
HAILSHOT_WIDE_INLINE constexpr vec2<form_for<float, T>> to_floats(const vec2<T>& v) {
  return {hail::convert<float>(v.x), hail::convert<float>(v.y)};
}

/// The sum of the sizes of x and y. It is at least the length, and takes no square root.
template <class Float>
HAILSHOT_WIDE_INLINE constexpr Float taxicab_length(const vec2<Float>& v) {
  return hail::abs(v.x) + hail::abs(v.y);
}

/// Whether the segment from zero to `last * step` may come within `reach` of `point`.
template <class Float>
HAILSHOT_WIDE_INLINE constexpr auto near_segment(vec2<float> step, float last, const vec2<Float>& point,
                                                 const Float& reach) {
  // Every distance here is scaled by the length of `step`.
  const Float along = point.x * step.x + point.y * step.y;
  const Float aside = point.y * step.x - point.x * step.y;
  const Float beyond_ends = hail::greater(-along, along - last * hail::length_squared(step));
  return !(hail::greater(beyond_ends, hail::abs(aside)) > reach * detail::taxicab_length(step));
}

/// A stretch of a track, as its middle and half its length.
struct stretch {
  float middle, half;
};

/// The multiples of `step` that may be within `reach` of `point`.
HAILSHOT_INLINE constexpr stretch stretch_near(vec2<float> step, vec2<float> point, float reach) {
  constexpr float whole_track = 0x1p60F;
  const float square = hail::length_squared(step);
  if (!(square > 0)) return {0, whole_track};
  return {hail::dot(step, point) / square, reach * detail::taxicab_length(step) / square};
}

/// Of `count` members `gap` apart on a closed track, the first at `phase`, those that may be on `part` of it.
HAILSHOT_INLINE constexpr std::uint64_t members_on(stretch part, float lap, float gap, float phase,
                                                   int count) {
  // A place is rounded in proportion to the lap, even where it is near the anchor.
  const float half = part.half + lap * 0x1p-20F;
  if (!(gap > 0 && gap * static_cast<float>(count - 1) <= lap && 2 * half < lap)) return all_members;
  float low = part.middle - half - phase;
  low += lap * static_cast<float>(low < 0);
  if (!(low > -lap && low < 2 * lap)) return all_members;
  low = detail::wrapped_sum(low, 0.0F, 0, lap);
  const float per_gap = 1 / gap;
  return detail::members_between(low * per_gap, (low + 2 * half) * per_gap) |
         detail::members_between(-1, (low + 2 * half - lap) * per_gap);
}

/// The narrow phase of many tests against one formation, whose members it places only once.
template <class Formation, class T = typename Formation::number_type>
class placed_members {
 public:
  /// A bit for each member, dead or alive, that is within `reach` of `centre`. The members are placed again
  /// if the formation has moved since the last call.
  std::uint64_t within(const Formation& group, vec2<T> centre, T reach) {
    const void *mine = &placed_, *theirs = &group;
    if (std::memcmp(mine, theirs, sizeof group - sizeof group.killed) != 0) place(group);
    return detail::dispatch(kernel{}, this, centre.x, centre.y, reach);
  }

 private:
  struct kernel {
    template <class Isa>
    HAILSHOT_WIDE_INLINE std::uint64_t operator()(Isa /*isa*/, const placed_members* self, T x, T y,
                                                  T reach) const {
      std::uint64_t bits = 0;
      for (std::size_t i = 0; i < self->count_; i += Isa::lanes) {
        vec2 member{detail::load<Isa>(self->xs_ + i), detail::load<Isa>(self->ys_ + i)};
        bits |= std::uint64_t{detail::bits_of(hail::within(member, vec2{x, y}, reach))} << i;
      }
      return bits;
    }
  };

  HAILSHOT_NOINLINE void place(const Formation& group) {
    std::memcpy(&placed_, &group, sizeof group);
    count_ = static_cast<std::size_t>(hail::clamp(group.count, 0, most_formation_members));
    for (std::size_t i = 0; i < count_; ++i)
      hail::set_position(xy_fields{xs_[i], ys_[i]}, group.at(static_cast<int>(i)));
  }

  Formation placed_{};
  std::size_t count_ = 0;
  T xs_[most_formation_members]{}, ys_[most_formation_members]{};
};

}  // namespace hail::detail
