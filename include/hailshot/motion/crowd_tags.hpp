// Where a crowd is thin, most discs near a run of others touch none of them. Short tags sift those out.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/math/fixed.hpp"
#include "hailshot/pool/simd.hpp"

namespace hail::detail {

/// So many discs are shoved at a time. Twice as many tags fill the same vector.
template <cpu_path Path>
inline constexpr std::size_t crowd_lanes = !HAILSHOT_HAS_VECTORS      ? 1
                                           : Path == cpu_path::avx512 ? 16
                                                                      : 8;

inline constexpr std::size_t crowd_tag_padding = 2 * crowd_lanes<cpu_path::avx512>;

constexpr std::size_t crowd_tags_for(std::size_t discs) {
  return HAILSHOT_HAS_VECTORS ? discs + crowd_tag_padding : 1;
}

/// A tag counts sevenths of a cell, across plus 256 times down, so one subtraction finds both distances.
template <class Disc>
HAILSHOT_ABSORBED void tag_discs(std::uint16_t* tags, const Disc* discs, std::size_t count, int cell_bits) {
  for (std::size_t i = 0; i < count; ++i)
    tags[i] = static_cast<std::uint16_t>((discs[i].x * 7 >> cell_bits) + (discs[i].y * 7 >> cell_bits << 8));
  std::memset(tags + count, 0, crowd_tag_padding * sizeof *tags);
}

/// A bit for each disc of a vector from `begin` that may be under a cell's width from one of the lanes from
/// `first`, other than itself.
template <cpu_path Path>
HAILSHOT_ABSORBED std::uint32_t close_to_lanes(const std::uint16_t* tags, std::size_t first,
                                               std::size_t begin) {
  constexpr std::size_t width = crowd_lanes<Path>, sifted = 2 * width;
  // A window on this has its one mark where a lane would meet itself.
  static constexpr struct marked {
    std::uint16_t items[3 * sifted]{};
    constexpr marked() { items[sifted + width - 1] = 1; }
  } self;
  const std::uint16_t* const window =
      self.items + width - 1 + clamp(static_cast<std::ptrdiff_t>(begin + sifted - first), 0, sifted + width);
  std::uint16_t others[sifted], least[sifted];
  for (std::size_t i = 0; i < sifted; ++i)
    others[i] = static_cast<std::uint16_t>(tags[begin + i] + 0x0808), least[i] = 1;
  HAILSHOT_UNROLL_8
  for (std::size_t lane = 0; lane < width; ++lane) {
    const std::uint16_t own = tags[first + lane], *const is_self = window - lane;
    for (std::size_t i = 0; i < sifted; ++i)
      least[i] = lesser(least[i], static_cast<std::uint16_t>(((others[i] - own) & 0xF0F0) | is_self[i]));
  }
  std::uint8_t flags[sifted];
  for (std::size_t i = 0; i < sifted; ++i) flags[i] = least[i] == 0 ? 0xFF : 0;
  return static_cast<std::uint32_t>(top_bits<sifted, Path>(flags));
}

/// What `close_to_lanes` finds in some runs. They are all sifted before any is used, so that no branch waits.
template <cpu_path Path>
class close_discs {
 public:
  HAILSHOT_ABSORBED void sift(const std::uint16_t* tags, std::size_t first, std::size_t begin,
                              std::size_t end) {
    for (; begin < end && !overflowed(); begin += sifted, ++count_) {
      begins_[count_] = begin;
      bits_[count_] = close_to_lanes<Path>(tags, first, begin) & ~0U >> (32 - lesser(end - begin, sifted));
    }
  }

  [[nodiscard]] HAILSHOT_ABSORBED bool overflowed() const { return count_ == room; }

  template <class F>
  HAILSHOT_ABSORBED void each(const F& f) const {
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::uint32_t left = bits_[i]; left != 0; left &= left - 1)
        f(begins_[i] + static_cast<std::size_t>(std::countr_zero(left)));
    }
  }

 private:
  static constexpr std::size_t sifted = 2 * crowd_lanes<Path>, room = 12;

  std::size_t count_ = 0, begins_[room];
  std::uint32_t bits_[room];
};

}  // namespace hail::detail
