// A target's box and position packed in 64 bits, so that one addition tests it against a query.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "hailshot/pool/simd.hpp"

namespace hail::detail {

/// A box in whole 32nds of a cell, edges included.
struct patch {
  std::int32_t left, top, right, bottom;
};

/// From the lowest bit: two flags, a position of 20 bits and its sign, four edges of 9 bits, and a flag in
/// the top bit. A probe holds the opposite edges, so that in `tag + probe` each field is a difference that is
/// negative for a miss. Edges wrap round and carries spill over, which can let a miss through but never loses
/// a hit.
namespace tags {

inline constexpr std::uint32_t later_column = 1;  // The target is in the cell to the left too.
inline constexpr std::uint32_t later_row = 2;     // The target is in the cell above too.
inline constexpr int position_shift = 2;
inline constexpr std::uint32_t most_targets = 1U << 20;
inline constexpr std::uint32_t position_bits = (most_targets - 1) << position_shift;
inline constexpr std::uint64_t always = std::uint64_t{1} << 63;  // For a target wider than `widest_target`.

/// The two together must stay below the 256 at which a difference wraps.
inline constexpr std::int32_t widest_target = 96;
inline constexpr std::int32_t widest_probe = 158;

struct halves {
  std::uint32_t low, high;
  [[nodiscard]] HAILSHOT_INLINE constexpr std::uint64_t joined() const {
    return std::uint64_t{high} << 32 | low;
  }
};

HAILSHOT_INLINE constexpr halves pack(std::int32_t position, std::int32_t a, std::int32_t b, std::int32_t c,
                                      std::int32_t d) {
  const auto cut = [](std::int32_t field, int bits, int shift) {
    return (static_cast<std::uint32_t>(field) & ((1U << bits) - 1)) << shift;
  };
  return {cut(position, 21, position_shift) | cut(a, 9, 23), cut(b, 9, 0) | cut(c, 9, 9) | cut(d, 9, 18)};
}

HAILSHOT_INLINE constexpr halves tag(patch target, std::uint32_t position) {
  return pack(static_cast<std::int32_t>(position), -target.left, target.right, -target.top, target.bottom);
}

/// It passes only targets from position `first` on.
HAILSHOT_INLINE constexpr halves probe(patch query, std::uint32_t first) {
  return pack(-static_cast<std::int32_t>(first), query.right, -query.left, query.bottom, -query.top);
}

inline constexpr std::uint64_t position_sign = pack(most_targets, 0, 0, 0, 0).joined() | always;
inline constexpr std::uint64_t all_signs = pack(0, 256, 256, 256, 256).joined() | position_sign;

/// How many tags one `sift` reads, and how many results it may write.
template <cpu_path Path>
inline constexpr std::uint32_t sift_width = Path != cpu_path::portable ? 8
                                            : HAILSHOT_HAS_VECTORS     ? 4
                                                                       : 1;
inline constexpr std::uint32_t widest_sift = 8;

/// Of the next `count` tags, or `sift_width` if that is less, takes those for which no bit of `signs` is set
/// in `tag + probe`. Writes the position bits of each, joined with `label`, to `out`, and gives how many.
template <cpu_path Path>
HAILSHOT_INLINE std::uint32_t sift(const std::uint64_t* from, std::uint32_t count, std::uint64_t probe,
                                   std::uint64_t signs, std::uint32_t label, std::uint32_t* out) {
#if HAILSHOT_X86_PATHS
  if constexpr (Path == cpu_path::avx512)
    return sift_avx512(from, count, probe, signs, position_bits, label, out);
  if constexpr (Path == cpu_path::avx2)
    return sift_avx2(from, count, probe, signs, position_bits, label, out);
#endif
  std::uint32_t kept = 0;
  HAILSHOT_UNROLL_8
  for (std::uint32_t i = 0; i < sift_width<Path>; ++i) {
    out[kept] = (static_cast<std::uint32_t>(from[i]) & position_bits) | label;
    kept += static_cast<std::uint32_t>(i < count) &
            static_cast<std::uint32_t>(static_cast<std::int64_t>((from[i] + probe) & signs) <= 0);
  }
  return kept;
}

}  // namespace tags
}  // namespace hail::detail
