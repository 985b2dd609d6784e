#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Some of the positions in one span of a pool, held as the bit masks that a wide loop produces. Deaths
/// cannot be predicted, so nothing here branches on a mask.
class position_list {
 public:
  /// The rows that one mask covers.
  static constexpr std::size_t block = 64;
  /// Long enough for the processor's prefetcher to get going, and short enough for the rows to stay in its
  /// cache.
  static constexpr std::size_t span = 256 * block;

  HAILSHOT_INLINE position_list() { masks_[0] = 0; }

  /// Adds `base + i` for each set bit i, above all earlier positions.
  HAILSHOT_INLINE void add(std::size_t base, std::uint64_t bits) {
    bases_[top_ + 1] = static_cast<std::uint32_t>(base);
    masks_[top_ + 1] = bits;
    top_ += bits != 0;
  }

  /// Calls `f(position)` from the highest down.
  template <class F>
  HAILSHOT_INLINE void each(F&& f) const {
    std::size_t i = top_;
    for (std::uint64_t bits = masks_[i]; bits != 0;) {
      const auto highest = static_cast<std::uint32_t>(std::countl_zero(bits)) ^ 63U;
      f(bases_[i] + highest);
      bits ^= std::uint64_t{1} << highest;
      const std::size_t spent = bits == 0;
      bits |= masks_[i - 1] & (std::uint64_t{0} - spent);
      i -= spent;
    }
  }

 private:
  std::size_t top_ = 0;
  // Only the first mask is empty, and it ends `each`.
  std::uint32_t bases_[1 + span / block];
  std::uint64_t masks_[1 + span / block];
};

/// Calls `f(first, end)` for each span of the positions from `first` to `end`, from the highest span down.
template <class F>
HAILSHOT_INLINE void each_span(std::size_t first, std::size_t end, F&& f) {
  while (end != first) {
    const std::size_t start = end - 1 - (end - 1 - first) % position_list::span;
    f(start, end);
    end = start;
  }
}

}  // namespace hail::detail
