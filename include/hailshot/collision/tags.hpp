// A target's box and position packed in 64 bits, so that one addition tests it against a query.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "hailshot/math/shapes.hpp"
#include "hailshot/pool/simd.hpp"

namespace hail::detail {

/// A box in whole 32nds of a cell, edges included.
struct patch {
  std::int32_t left, top, right, bottom;
};

/// From the lowest bit: a position of 20 bits and its sign, four edges of 10 bits, and a flag in the top bit.
/// A probe holds the opposite edges, so that in `tag + probe` each field is a difference that is negative for
/// a miss. Edges wrap round and carries spill over, which can let a miss through but never loses a hit.
namespace tags {

inline constexpr int position_width = 20;
inline constexpr std::uint32_t most_targets = 1U << position_width;
inline constexpr std::uint32_t position_bits = most_targets - 1;
inline constexpr std::uint64_t always = std::uint64_t{1} << 63;  // For a target wider than `widest_target`.

/// The two together must stay below the 512 at which a difference wraps.
inline constexpr std::int32_t widest_target = 192;
inline constexpr std::int32_t widest_probe = 318;

struct halves {
  std::uint32_t low, high;
  [[nodiscard]] HAILSHOT_ABSORBED constexpr std::uint64_t joined() const {
    return std::bit_cast<std::uint64_t>(*this);
  }
};

HAILSHOT_ABSORBED constexpr halves pack(std::int32_t position, std::int32_t a, std::int32_t b, std::int32_t c,
                                        std::int32_t d) {
  const auto cut = [](std::int32_t field, int bits, int shift) {
    return (static_cast<std::uint32_t>(field) & ((1U << bits) - 1)) << shift;
  };
  return {cut(position, 21, 0) | cut(a, 10, 21), cut(b, 10, 0) | cut(c, 10, 10) | cut(d, 10, 20)};
}

HAILSHOT_ABSORBED constexpr halves tag(patch target, std::uint32_t position) {
  return pack(static_cast<std::int32_t>(position), -target.left, target.right, -target.top, target.bottom);
}

/// It passes only targets from position `first` on.
HAILSHOT_ABSORBED constexpr halves probe(patch query, std::uint32_t first) {
  return pack(-static_cast<std::int32_t>(first), query.right, -query.left, query.bottom, -query.top);
}

inline constexpr std::uint64_t position_sign = pack(most_targets, 0, 0, 0, 0).joined() | always;
inline constexpr std::uint64_t all_signs = pack(0, 512, 512, 512, 512).joined() | position_sign;

/// The listings from `at` up to `end`.
struct run {
  std::uint32_t at, end;
  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t size() const { return end - at; }
  HAILSHOT_ABSORBED run take(std::uint32_t most) {
    const std::uint32_t from = at;
    at = lesser(at + most, end);
    return {from, at};
  }
};

/// What a query asks of a tag: no bit of `signs` may be set in `tag + probe`. A candidate is its position
/// joined with `label`.
struct question {
  std::uint64_t probe, signs;
  std::uint32_t label;
};

/// How many tags of each run are read at once, and how far past a list's room candidates may be written.
template <cpu_path Path>
inline constexpr std::uint32_t sift_width = Path == cpu_path::avx512 ? 8
                                            : HAILSHOT_HAS_VECTORS   ? 4
                                                                     : 1;
inline constexpr std::uint32_t sift_slack = HAILSHOT_HAS_VECTORS ? 32 : 2;

/// For runs of at most `sift_width`.
template <cpu_path Path>
HAILSHOT_ABSORBED std::uint32_t sift_short(const std::uint64_t* listed, run a, run b, question asked,
                                           std::uint32_t* out) {
  const auto [probe, signs, label] = asked;
#if HAILSHOT_X86_PATHS
  if constexpr (Path == cpu_path::avx512) {
    return sift_avx512(listed + a.at, a.size(), listed + b.at, b.size(), probe, signs, position_bits, label,
                       out);
  } else if constexpr (Path == cpu_path::avx2) {
    const std::uint32_t some = sift_avx2(listed + a.at, a.size(), probe, signs, position_bits, label, out);
    return some + sift_avx2(listed + b.at, b.size(), probe, signs, position_bits, label, out + some);
  }
#endif
#if HAILSHOT_HAS_SHUFFLES
  const std::uint32_t kept = sift_portable(listed + a.at, a.size(), probe, signs, position_bits, label, out);
  return kept + sift_portable(listed + b.at, b.size(), probe, signs, position_bits, label, out + kept);
#else
  std::uint32_t kept = 0;
  HAILSHOT_UNROLL_8
  for (std::uint32_t i = 0; i < 2 * sift_width<Path>; ++i) {
    const run& from = i % 2 == 0 ? a : b;
    const std::uint64_t tag = listed[from.at + i / 2];
    out[kept] = (static_cast<std::uint32_t>(tag) & position_bits) | label;
    kept += all(i / 2 < from.size(), static_cast<std::int64_t>((tag + probe) & signs) <= 0);
  }
  return kept;
#endif
}

/// Appends the candidates in two runs to the `found` that `out` holds, and gives the new number. It stops
/// once that passes `room`.
template <cpu_path Path>
HAILSHOT_ABSORBED std::uint32_t sift(const std::uint64_t* listed, run a, run b, question asked,
                                     std::uint32_t* out, std::uint32_t found, std::uint32_t room) {
  constexpr std::uint32_t width = sift_width<Path>;
  while (greater(a.size(), b.size()) > width) [[unlikely]] {
      found += sift_short<Path>(listed, a.take(width), b.take(width), asked, out + found);
      if (found > room) return found;
    }
  return found + sift_short<Path>(listed, a, b, asked, out + found);
}

}  // namespace tags
}  // namespace hail::detail
