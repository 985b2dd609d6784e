// The few operations that no compiler derives from a plain loop. They use built-ins, as <immintrin.h> would
// more than double the time that hailshot takes to compile.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/pool/dispatch.hpp"

namespace hail::detail {

/// Written out, because `std::popcount` is a library call on processors that lack the instruction.
HAILSHOT_INLINE constexpr std::uint32_t count_bits(std::uint32_t x) {
  x -= (x >> 1) & 0x55555555U;
  x = (x & 0x33333333U) + ((x >> 2) & 0x33333333U);
  return (((x + (x >> 4)) & 0x0F0F0F0FU) * 0x01010101U) >> 24;
}

template <class T, std::size_t Bytes>
struct vector_of {
#if HAILSHOT_X86_PATHS || HAILSHOT_HAS_SHUFFLES
  // NOLINTNEXTLINE(modernize-use-using): g++ drops the attribute from an alias.
  typedef T type __attribute__((vector_size(Bytes)));
#else
  using type = T[Bytes / sizeof(T)];
#endif
};

#if HAILSHOT_X86_PATHS
HAILSHOT_AVX512 inline std::uint64_t top_bits_avx512(const void* bytes) {
  vector_of<char, 64>::type loaded;
  std::memcpy(&loaded, bytes, 64);
  return __builtin_ia32_cvtb2mask512(loaded);
}

HAILSHOT_AVX2 inline std::uint32_t top_bits_avx2(const void* bytes) {
  vector_of<char, 32>::type loaded;
  std::memcpy(&loaded, bytes, 32);
  return static_cast<std::uint32_t>(__builtin_ia32_pmovmskb256(loaded));
}

HAILSHOT_AVX2 inline std::uint32_t signs_avx2(const std::int32_t* flags) {
  vector_of<float, 32>::type loaded;
  std::memcpy(&loaded, flags, 32);
  return static_cast<std::uint32_t>(__builtin_ia32_movmskps256(loaded));
}

HAILSHOT_AVX512 inline std::uint32_t signs_avx512(const std::int32_t* flags) {
  vector_of<int, 64>::type loaded;
  std::memcpy(&loaded, flags, 64);
  return __builtin_ia32_cvtd2mask512(loaded);
}

/// to[i] = table[at[i]] for 16 four-byte elements, from a table of 32.
HAILSHOT_AVX512 inline void look_up_avx512(void* to, const void* table, const void* at) {
  vector_of<int, 64>::type low, high, places;
  std::memcpy(&low, table, 64);
  std::memcpy(&high, static_cast<const char*>(table) + 64, 64);
  std::memcpy(&places, at, 64);
#if HAILSHOT_CLANG
  low = __builtin_ia32_vpermi2vard512(low, places, high);
#else
  low = __builtin_shuffle(low, high, places);
#endif
  std::memcpy(to, &low, 64);
}

/// Packs those of 16 elements of `Size` bytes whose bit is set in `keep`. It writes 16 elements.
template <std::size_t Size>
HAILSHOT_AVX512 inline void compress_avx512(void* to, const void* from, std::uint16_t keep) {
  if constexpr (Size == 8) {
    vector_of<long long, 64>::type low, high;
    std::memcpy(&low, from, 64);
    std::memcpy(&high, static_cast<const char*>(from) + 64, 64);
    low = __builtin_ia32_compressdi512_mask(low, low, static_cast<std::uint8_t>(keep));
    high = __builtin_ia32_compressdi512_mask(high, high, static_cast<std::uint8_t>(keep >> 8));
    std::memcpy(to, &low, 64);
    std::memcpy(static_cast<char*>(to) + std::ptrdiff_t{8} * std::popcount(keep & 0xFFU), &high, 64);
  } else {
    using element = std::conditional_t<Size == 4, int, std::conditional_t<Size == 2, short, char>>;
    typename vector_of<element, 16 * Size>::type loaded;
    std::memcpy(&loaded, from, sizeof loaded);
    if constexpr (Size == 4) loaded = __builtin_ia32_compresssi512_mask(loaded, loaded, keep);
    if constexpr (Size == 2) loaded = __builtin_ia32_compresshi256_mask(loaded, loaded, keep);
    if constexpr (Size == 1) loaded = __builtin_ia32_compressqi128_mask(loaded, loaded, keep);
    std::memcpy(to, &loaded, sizeof loaded);
  }
}

/// For each choice among 8 elements, their indices, four bits each.
struct choices_of_8 {
  std::uint32_t indices[256]{};
  constexpr choices_of_8() {
    for (std::uint32_t keep = 1; keep < 256; ++keep)
      indices[keep] = indices[keep & (keep - 1)] << 4 | static_cast<std::uint32_t>(std::countr_zero(keep));
  }
};

/// The same for 8 elements, or 4 of eight bytes.
template <std::size_t Size>
HAILSHOT_AVX2 inline void compress_avx2(void* to, const void* from, std::uint32_t keep) {
  static constexpr choices_of_8 choices;
  using words = vector_of<int, 32>::type;
  if constexpr (Size == 8) keep = ((keep & 1) | (keep & 2) << 1 | (keep & 4) << 2 | (keep & 8) << 3) * 3;
  const words order =
      (words{} + static_cast<int>(choices.indices[keep])) >> words{0, 4, 8, 12, 16, 20, 24, 28};
  if constexpr (Size >= 4) {
    words loaded;
    std::memcpy(&loaded, from, sizeof loaded);
    loaded = __builtin_ia32_permvarsi256(loaded, order);
    std::memcpy(to, &loaded, sizeof loaded);
  } else {
    using half = vector_of<int, 16>::type;
    using bytes = vector_of<char, 16>::type;
    const words places = Size == 2 ? (order & 7) * 0x0202 + 0x0100 : order & 7;
    auto picks = reinterpret_cast<bytes>(__builtin_ia32_packusdw128(
        half{places[0], places[1], places[2], places[3]}, half{places[4], places[5], places[6], places[7]}));
    if constexpr (Size == 1)
      picks = HAILSHOT_SHUFFLE(bytes, picks, picks, 0, 2, 4, 6, 8, 10, 12, 14, 0, 0, 0, 0, 0, 0, 0, 0);
    vector_of<long long, 16>::type loaded{};
    std::memcpy(&loaded, from, 8 * Size);
    picks = __builtin_ia32_pshufb128(reinterpret_cast<bytes>(loaded), picks);
    std::memcpy(to, &picks, 8 * Size);
  }
}

/// Of the first `count` of 8 keys, and the first `other_count` of 8 more, picks those for which `(key +
/// probe) & signs` is not above zero. Packs `(key & bits) | label` for each into `out`, of which it writes 16
/// elements, and gives how many it picked.
HAILSHOT_AVX512 inline std::uint32_t sift_avx512(const std::uint64_t* keys, std::uint32_t count,
                                                 const std::uint64_t* other_keys, std::uint32_t other_count,
                                                 std::uint64_t probe, std::uint64_t signs, std::uint32_t bits,
                                                 std::uint32_t label, std::uint32_t* out) {
  using wide = vector_of<long long, 64>::type;
  using narrow = vector_of<int, 64>::type;
  vector_of<std::uint64_t, 64>::type first, second;
  std::memcpy(&first, keys, sizeof first);
  std::memcpy(&second, other_keys, sizeof second);
  constexpr int less_or_equal = 2;
  const std::uint16_t picked = __builtin_ia32_kunpckhi(
      __builtin_ia32_cmpq512_mask(reinterpret_cast<wide>((second + probe) & signs), wide{}, less_or_equal,
                                  static_cast<std::uint8_t>(__builtin_ia32_bzhi_si(0xFF, other_count))),
      __builtin_ia32_cmpq512_mask(reinterpret_cast<wide>((first + probe) & signs), wide{}, less_or_equal,
                                  static_cast<std::uint8_t>(__builtin_ia32_bzhi_si(0xFF, count))));
  narrow values = HAILSHOT_SHUFFLE(narrow, reinterpret_cast<narrow>(first), reinterpret_cast<narrow>(second),
                                   0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
  values = (values & static_cast<int>(bits)) | static_cast<int>(label);
  values = __builtin_ia32_compresssi512_mask(values, values, picked);
  std::memcpy(out, &values, sizeof values);
  return static_cast<std::uint32_t>(std::popcount(std::uint64_t{picked}));
}

/// The same for the first `count` of 4 keys. It writes 4 elements.
HAILSHOT_AVX2 inline std::uint32_t sift_avx2(const std::uint64_t* keys, std::uint32_t count,
                                             std::uint64_t probe, std::uint64_t signs, std::uint32_t bits,
                                             std::uint32_t label, std::uint32_t* out) {
  using narrow = vector_of<int, 32>::type;
  // For each choice among the keys, where their low halves lie. The last row is padding.
  static constexpr int orders[17][4] = {{},     {0},       {2},       {0, 2},      {4},    {0, 4},
                                        {2, 4}, {0, 2, 4}, {6},       {0, 6},      {2, 6}, {0, 2, 6},
                                        {4, 6}, {0, 4, 6}, {2, 4, 6}, {0, 2, 4, 6}};
  vector_of<std::uint64_t, 32>::type loaded;
  std::memcpy(&loaded, keys, sizeof loaded);
  const auto above = reinterpret_cast<vector_of<long long, 32>::type>((loaded + probe) & signs) > 0;
  const auto refused = static_cast<std::uint32_t>(
      __builtin_ia32_movmskpd256(reinterpret_cast<vector_of<double, 32>::type>(above)));
  const std::uint32_t picked = __builtin_ia32_bzhi_si(~refused, count);
  narrow order;
  std::memcpy(&order, reinterpret_cast<const char*>(&orders) + picked * sizeof orders[0], sizeof order);
  const narrow values =
      (__builtin_ia32_permvarsi256(reinterpret_cast<narrow>(loaded), order) & static_cast<int>(bits)) |
      static_cast<int>(label);
  std::memcpy(out, &values, sizeof values / 2);
  return static_cast<std::uint32_t>(std::popcount(picked));
}
#endif

#if HAILSHOT_HAS_SHUFFLES
/// `sift_avx2` for any processor with vectors.
HAILSHOT_INLINE std::uint32_t sift_portable(const std::uint64_t* keys, std::uint32_t count,
                                            std::uint64_t probe, std::uint64_t signs, std::uint32_t bits,
                                            std::uint32_t label, std::uint32_t* out) {
  using wide = vector_of<std::uint64_t, 16>::type;
  using narrow = vector_of<int, 16>::type;
  wide first, second;
  std::memcpy(&first, keys, sizeof first);
  std::memcpy(&second, keys + 2, sizeof second);
  const auto a = reinterpret_cast<narrow>((first + probe) & signs),
             b = reinterpret_cast<narrow>((second + probe) & signs);
  const narrow highs = HAILSHOT_SHUFFLE(narrow, a, b, 1, 3, 5, 7);
  const narrow picked = (((HAILSHOT_SHUFFLE(narrow, a, b, 0, 2, 4, 6) | highs) == 0) | highs >> 31) &
                        (narrow{0, 1, 2, 3} < static_cast<int>(count));
  const narrow values = (HAILSHOT_SHUFFLE(narrow, reinterpret_cast<narrow>(first),
                                          reinterpret_cast<narrow>(second), 0, 2, 4, 6) &
                         static_cast<int>(bits)) |
                        static_cast<int>(label);
  // Each pair is packed by itself, and the second is written where the first ends.
  const auto pairs = reinterpret_cast<wide>((values & picked) |
                                            (HAILSHOT_SHUFFLE(narrow, values, values, 1, 1, 3, 3) & ~picked));
  const auto ones = reinterpret_cast<wide>(picked & 1);
  const auto counts = reinterpret_cast<narrow>(ones + (ones >> 32));
  const std::uint64_t low = pairs[0], high = pairs[1];
  std::memcpy(out, &low, sizeof low);
  std::memcpy(out + static_cast<std::uint32_t>(counts[0]), &high, sizeof high);
  return static_cast<std::uint32_t>(counts[0] + counts[2]);
}
#endif

/// Bit i of the result is the top bit of byte i, for 16, 32 or 64 bytes.
template <std::size_t Count, cpu_path Path>
HAILSHOT_INLINE std::uint64_t top_bits(const void* bytes) {
#if HAILSHOT_X86_PATHS
  if constexpr (Count == 64 && Path == cpu_path::avx512) {
    return top_bits_avx512(bytes);
  } else if constexpr (Count == 32 && Path != cpu_path::portable) {
    return top_bits_avx2(bytes);
  } else if constexpr (Count == 16) {
    vector_of<char, 16>::type loaded;
    std::memcpy(&loaded, bytes, 16);
    return static_cast<std::uint32_t>(__builtin_ia32_pmovmskb128(loaded));
  } else
#endif
      if constexpr (Count > sizeof(std::size_t)) {
    return top_bits<Count / 2, Path>(bytes) |
           top_bits<Count / 2, Path>(static_cast<const char*>(bytes) + Count / 2) << (Count / 2);
  } else {
    static_assert(std::endian::native == std::endian::little,
                  "hailshot: big-endian processors are not supported");
    // The product gathers each byte's top bit in the word's top byte.
    std::size_t word;
    std::memcpy(&word, bytes, Count);
    constexpr auto spread = static_cast<std::size_t>(Count == 8 ? 0x0002040810204081 : 0x00204081);
    word = (word & static_cast<std::size_t>(0x8080808080808080)) * spread;
    return word >> (7 * Count);
  }
}

/// Bit i of the result is set if flag i, which is 0 or -1, is -1.
template <cpu_path Path>
HAILSHOT_ABSORBED std::uint32_t signs_of_16(const std::int32_t* flags) {
#if HAILSHOT_X86_PATHS
  if constexpr (Path == cpu_path::avx512) return signs_avx512(flags);
  if constexpr (Path == cpu_path::avx2) return signs_avx2(flags) | signs_avx2(flags + 8) << 8;
  vector_of<int, 16>::type parts[4];
  std::memcpy(parts, flags, sizeof parts);
  return static_cast<std::uint32_t>(__builtin_ia32_pmovmskb128(__builtin_ia32_packsswb128(
      __builtin_ia32_packssdw128(parts[0], parts[1]), __builtin_ia32_packssdw128(parts[2], parts[3]))));
#else
  std::int8_t bytes[16];
  for (std::size_t i = 0; i < 16; ++i) bytes[i] = static_cast<std::int8_t>(flags[i]);
  return static_cast<std::uint32_t>(top_bits<16, Path>(bytes));
#endif
}

}  // namespace hail::detail
