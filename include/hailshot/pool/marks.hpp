// A dead row keeps its place, marked, until its pool may move rows. These are the two ways to be rid of
// marks.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "hailshot/pool/simd.hpp"

namespace hail::detail {

/// An enum, unlike a `char`, aliases no field, which leaves the compiler free to vectorise a loop that stores
/// it.
enum class mark : std::uint8_t { live = 0, dead = 0xFF };

/// Marks are scanned this many at a time. An array of them is padded to a multiple of it with live ones.
inline constexpr std::uint32_t mark_block = 8 * sizeof(std::size_t);

/// Lists the positions of dead marks, from the highest down, a batch at a time.
class dead_positions {
 public:
  dead_positions(const mark* marks, std::uint32_t extent, std::uint32_t dead)
      : marks_(marks), unscanned_((extent + mark_block - 1) / mark_block * mark_block), unfound_(dead) {}

  /// False once none are left. Marks of earlier batches may be changed meanwhile.
  bool next_batch() {
    if (unfound_ == 0) return false;
    if constexpr (HAILSHOT_HAS_VECTORS) {
      run_wide([](auto path, dead_positions* self) { self->scan<path()>(); }, this);
    } else {
      scan_words();
    }
    return count_ != 0;
  }
  [[nodiscard]] const std::uint32_t* begin() const { return batch_; }
  [[nodiscard]] const std::uint32_t* end() const { return batch_ + count_; }

 private:
  template <cpu_path Path>
  HAILSHOT_INLINE void scan() {
    std::uint32_t base = unscanned_;
    std::size_t count = 0;
    while (base != 0 && count < mark_block) {
      base -= mark_block;
      auto bits = static_cast<std::size_t>(top_bits<mark_block, Path>(marks_ + base));
      const auto take_highest = [&] {
        const auto highest = static_cast<std::uint32_t>(std::countl_zero(bits | 1U)) ^ (mark_block - 1);
        batch_[count] = base + highest;
        count += bits != 0;
        bits &= ~(std::size_t{1} << highest);
      };
      // Few blocks hold more than two deaths, so taking two blindly leaves a branch that predicts well.
      take_highest();
      take_highest();
      while (bits != 0) take_highest();  // NOLINT(bugprone-infinite-loop): it clears a bit.
    }
    unscanned_ = base;
    count_ = static_cast<std::uint32_t>(count);
    unfound_ -= count_;
  }

  /// Without vectors a batch is one position. The search needs no bound, as a dead mark is known to be left.
  HAILSHOT_INLINE void scan_words() {
    using four_marks HAILSHOT_MAY_ALIAS = std::uint32_t;
    const auto* words = reinterpret_cast<const four_marks*>(marks_) + unscanned_ / 4;
    const std::uint32_t partial = unscanned_ % 4;
    std::uint32_t found = partial == 0 ? 0 : *words & ~(~0U << 8 * partial);
    if (found == 0 && unscanned_ % 8 >= 4) found = *--words;
    if (found == 0) {
      while ((words[-1] | words[-2]) == 0) words -= 2;
      found = *--words;
      if (found == 0) found = *--words;
    }
    const auto base = reinterpret_cast<const mark*>(words) - marks_;
    batch_[0] = unscanned_ = static_cast<std::uint32_t>(base + 3 - std::countl_zero(found) / 8);
    count_ = 1;
    --unfound_;
  }

  const mark* marks_;
  std::uint32_t unscanned_;
  std::uint32_t unfound_;
  std::uint32_t count_ = 0;
  std::uint32_t batch_[HAILSHOT_HAS_VECTORS ? 2 * mark_block : 1];
};

template <class Mark>
std::uint32_t count_dead(const Mark* marks, std::size_t extent) {
  return run_wide(
      [](auto path, const mark* first, std::size_t count) {
        std::uint32_t dead = 0;
        for (std::size_t i = 0; i < count; i += mark_block) {
          dead += static_cast<std::uint32_t>(std::popcount(top_bits<mark_block, path()>(first + i)));
        }
        return dead;
      },
      marks, extent);
}

inline constexpr std::size_t squeeze_group = 16;

template <cpu_path Path, class T>
inline constexpr bool compresses = (Path != cpu_path::portable) &&
                                   (sizeof(T) <= 8) && std::has_single_bit(sizeof(T));

/// Moves the kept elements of a group down to `to`. It may overwrite the rest of a group's worth there.
template <cpu_path Path, class T>
HAILSHOT_INLINE void squeeze_lane(T* to, const T* from, std::uint32_t keep) {
#if HAILSHOT_X86_PATHS
  if constexpr (compresses<Path, T> && Path == cpu_path::avx512) {
    return compress_avx512<sizeof(T)>(to, from, static_cast<std::uint16_t>(keep));
  } else if constexpr (compresses<Path, T>) {
    constexpr std::size_t part = sizeof(T) == 8 ? 4 : 8;
    HAILSHOT_UNROLL_8
    for (std::size_t i = 0; i < squeeze_group; i += part) {
      const std::uint32_t kept = keep >> i & ((1U << part) - 1);
      compress_avx2<sizeof(T)>(to, from + i, kept);
      to += std::popcount(kept);
    }
    return;
  }
#endif
  for (std::size_t i = 0; i < squeeze_group; ++i, keep >>= 1) {
    *to = from[i];
    to += keep & 1U;
  }
}

template <cpu_path Path, class T>
HAILSHOT_INLINE void shift_lane(T* to, const T* from) {
  // Copying through a small buffer is a few vector moves, where memmove would be a call.
  constexpr std::size_t bytes = squeeze_group * sizeof(T);
  constexpr std::size_t chunk = Path == cpu_path::avx512 && bytes % 64 == 0     ? 64
                                : Path != cpu_path::portable && bytes % 32 == 0 ? 32
                                                                                : 16;
  HAILSHOT_UNROLL_8
  for (std::size_t done = 0; done < bytes; done += chunk) {
    typename vector_of<char, chunk>::type buffer;
    std::memcpy(&buffer, reinterpret_cast<const char*>(from) + done, chunk);
    std::memcpy(reinterpret_cast<char*>(to) + done, &buffer, chunk);
  }
}

/// Closes the gaps in every lane, keeping the order, and makes the marks live again. Lanes have `Places`
/// elements, and those past `extent` may be overwritten.
template <cpu_path Path, std::size_t Places, class... T>
HAILSHOT_INLINE void squeeze(mark* marks, std::size_t extent, T*... lanes) {
  constexpr std::uint32_t all = (1U << squeeze_group) - 1;
  constexpr std::size_t grouped = Places / squeeze_group * squeeze_group;
  const auto kept_at = [marks](std::size_t at) {
    return all ^ static_cast<std::uint32_t>(top_bits<squeeze_group, Path>(marks + at));
  };
  const std::size_t end = extent < grouped ? extent : grouped;
  std::size_t from = 0;
  while (from < end && kept_at(from) == all) from += squeeze_group;
  std::size_t to = from;
  for (; from < end; from += squeeze_group) {
    const std::uint32_t keep = kept_at(from);
    std::memset(marks + from, 0, squeeze_group);
    if (!(compresses<Path, T> && ...) && keep == all) {
      (shift_lane<Path>(lanes + to, lanes + from), ...);
      to += squeeze_group;
    } else {
      (squeeze_lane<Path>(lanes + to, lanes + from, keep), ...);
      to += Path == cpu_path::portable ? count_bits(keep) : static_cast<std::uint32_t>(std::popcount(keep));
    }
  }
  for (; from < extent; ++from) {
    ((lanes[to] = lanes[from]), ...);
    to += std::exchange(marks[from], mark::live) == mark::live;
  }
}

}  // namespace hail::detail
