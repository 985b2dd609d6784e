// Lets arithmetic take one form in a vector loop and another elsewhere. Both must give the same bits, so a
// wrong guess costs only time.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/config.hpp"

namespace hail::detail {

enum class lanes : std::uint8_t { unknown, one, many };

#if HAILSHOT_KNOWS_LANES
/// g++ folds a product that overflows only where float arithmetic cannot trap, as in the library's vector
/// loops. It settles that after inlining, and leaves no code.
HAILSHOT_INLINE bool folds_overflow() {
  float huge = 0x1p100F;
  return __builtin_constant_p(huge * huge);
}

/// The two casts emit nothing. Given a lone float, g++ would move it to an integer register and back.
HAILSHOT_INLINE float masked_in_place(float v, int mask) {
  int __attribute__((vector_size(16))) bits;
  __asm__("" : "=x"(bits) : "0"(v));
  __asm__("" : "=x"(v) : "0"(bits & mask));
  return v;
}
#endif

/// How many values the calling code works on at a time.
HAILSHOT_INLINE constexpr lanes lanes_here() {
#if HAILSHOT_KNOWS_LANES
  if (!std::is_constant_evaluated()) return folds_overflow() ? lanes::many : lanes::one;
#endif
  return lanes::unknown;
}

}  // namespace hail::detail
