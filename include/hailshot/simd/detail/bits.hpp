// Masks as integers, with a bit for each row.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/simd/wide.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// The lowest `count` bits, for a count from 0 to 64.
HAILSHOT_INLINE constexpr std::uint64_t low_mask(std::size_t count) {
  return count < 64 ? (std::uint64_t{1} << count) - 1 : ~std::uint64_t{0};
}

/// `std::rotr`, whose count has different types in different standard libraries.
HAILSHOT_INLINE constexpr std::uint32_t rotate_right(std::uint32_t bits, int by) {
  return bits >> (by & 31) | bits << (-by & 31);
}

/// Rounds up to a multiple of every back end's lanes.
template <class Count>
HAILSHOT_INLINE constexpr Count round_up_to_lanes(Count count) {
  return static_cast<Count>((count + Count{max_lanes - 1}) / Count{max_lanes} * Count{max_lanes});
}

/// Bit i is lane i.
template <class Isa>
HAILSHOT_WIDE_INLINE std::uint32_t bits_of(const wide<bool, Isa>& mask) {
  return Isa::bits(mask.lanes) & ~mask.idle;
}
HAILSHOT_INLINE constexpr std::uint32_t bits_of(bool condition) { return condition; }

/// The reverse of `bits_of`.
template <class Isa>
HAILSHOT_WIDE_INLINE wide_of<bool, Isa> mask_of(std::uint32_t bits) {
  if constexpr (Isa::lanes == 1) {
    return (bits & 1U) != 0;
  } else {
    static constexpr std::int32_t weights[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                               256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const auto weight = Isa::load32(weights);
    return {Isa::equal(Isa::bit_and(Isa::splat(static_cast<std::int32_t>(bits)), weight), weight), 0};
  }
}

/// The number of set bits in one vector's mask. Back ends with four lanes have no instruction for it.
template <class Isa>
HAILSHOT_WIDE_INLINE constexpr std::uint32_t count_bits(std::uint32_t bits) {
  if constexpr (Isa::lanes == 1) {
    return bits;
  } else if constexpr (Isa::lanes == 4) {
    return 0x4332322132212110U >> (4 * bits) & 15U;  // A table with four bits an entry.
  } else {
    return static_cast<std::uint32_t>(std::popcount(std::uint64_t{bits}));
  }
}

/// Tests `count` rows, at most 64, and gives a bit for each. `test(i)` gives the mask of the vector that
/// starts at row i. The last vector may reach past `count`, so those rows must be readable.
template <class Isa, class Test>
HAILSHOT_WIDE_INLINE std::uint64_t collect_bits(std::size_t count, Test&& test) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < count; i += Isa::lanes) bits |= std::uint64_t{detail::bits_of(test(i))} << i;
  return bits & detail::low_mask(count);
}

/// Calls `f(i)` for each set bit, from the lowest up.
template <class Bits, class F>
HAILSHOT_WIDE_INLINE void for_each_bit(Bits bits, F&& f) {
  for (; bits != 0; bits &= bits - 1) f(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

}  // namespace hail::detail
