// Distances along a closed route, which wrap at its length.
#pragma once

#include <cstdint>

#include "hailshot/math/fixed.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

// Both give `start + count * step`, brought into [0, length) by adding whole lengths. NaN, or a length that
// is not positive, gives 0. Nearly every sum is on its first or second lap, which takes no division.

HAILSHOT_INLINE constexpr float wrapped_sum(float start, float step, int count, float length) {
  const float sum = start + step * static_cast<float>(count);
  float rest = sum - hail::select(sum >= length, length, 0.0F);
  if (rest >= 0 && rest < length) [[likely]]
    return rest;
  if (length > 0) rest = sum - static_cast<float>(hail::floor_to_int(sum / length)) * length;
  return rest >= 0 && rest < length ? rest : 0;
}

/// The sum may be out of a `fixed`'s range.
HAILSHOT_INLINE constexpr fixed wrapped_sum(fixed start, fixed step, int count, fixed length) {
  const std::int64_t lap = length.raw, sum = start.raw + std::int64_t{step.raw} * count;
  std::int64_t rest = sum - lap * (sum >= lap);
  if (rest < 0 || rest >= lap) [[unlikely]]
    rest = lap > 0 ? (sum % lap + lap) % lap : 0;
  return fixed::from_raw(static_cast<std::int32_t>(rest));
}

}  // namespace hail::detail
