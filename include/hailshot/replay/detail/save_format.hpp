// The constants and the checksum of the save format, which docs/saves.md describes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "hailshot/simd/detail/dispatch.hpp"
#include "hailshot/simd/detail/memory.hpp"
#include "hailshot/simd/wide.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail::meta {

inline constexpr char save_magic[8] = {'H', 'A', 'I', 'L', 'S', 'A', 'V', 'E'};
inline constexpr std::uint32_t save_version = 1;
inline constexpr std::size_t save_header_size = 20, save_checksum_size = 4;

/// Rows are saved in blocks, so that they stay in the cache from one field to the next.
inline constexpr std::uint32_t save_block_rows = 2048;

/// The first byte of a node. The values are part of the format.
// clang-format off
enum class node : std::uint8_t {
  boolean, u8, u16, u32, u64, i8, i16, i32, i64, f32, f64, fixed,
  bytes, record, array, optional, table, pool
};
// clang-format on

constexpr bool is_number(node kind) { return kind <= node::fixed; }

constexpr std::uint32_t number_size(node kind) {
  constexpr std::uint8_t sizes[] = {1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 4};
  return sizes[static_cast<std::size_t>(kind)];
}

template <class T>
T peek(const std::byte* at, std::size_t index = 0) {
  T number;
  std::memcpy(&number, at + index * sizeof(T), sizeof(T));
  return number;
}

template <class T>
void poke(std::byte* at, T number) {
  std::memcpy(at, &number, sizeof(T));
}

/// It is one-to-one, so damage within one word is always found. The factor is a prime near 2^32 over the
/// golden ratio.
template <class Words>
HAILSHOT_WIDE_INLINE Words checksum_step(const Words& sum, const Words& word) {
  const Words product = (sum + word) * std::uint32_t{0x9E3779B1};
  return product ^ (product >> 15);
}

/// Chains of steps run side by side, each taking its own word of every group. It is a template so that only
/// a file that saves compiles its kernels.
template <std::size_t Chains = 64>  // Enough to hide the multiplier's latency with 16 lanes.
std::uint32_t save_checksum(const std::byte* bytes, std::size_t size) {
  std::uint32_t chains[Chains]{};
  const std::size_t grouped = size - size % sizeof chains;
  detail::dispatch([&]<class Isa>(Isa /*isa*/) HAILSHOT_WIDE_LAMBDA {
    if constexpr (Isa::lanes == 1) {
      for (std::size_t i = 0; i < grouped / 4; ++i)
        chains[i % Chains] = meta::checksum_step(chains[i % Chains], meta::peek<std::uint32_t>(bytes, i));
    } else {
      [&]<std::size_t... I>(std::index_sequence<I...>) HAILSHOT_WIDE_LAMBDA {
        wide<std::uint32_t, Isa> sums[] = {detail::load<Isa>(chains + I * Isa::lanes)...};
        for (const std::byte* group = bytes; group != bytes + grouped; group += sizeof chains)
          ((sums[I] = meta::checksum_step(sums[I], {Isa::load32(group + 4 * I * Isa::lanes), 0})), ...);
        (detail::store(chains + I * Isa::lanes, sums[I]), ...);
      }(std::make_index_sequence<Chains / Isa::lanes>{});
    }
  });
  std::uint32_t sum = 0;
  for (const std::uint32_t chain : chains) sum = meta::checksum_step(sum, chain);
  for (std::size_t i = grouped; i < size; ++i)
    sum = meta::checksum_step(sum, std::to_integer<std::uint32_t>(bytes[i]));
  return sum;
}

}  // namespace hail::detail::meta
