// Moves 32-bit words between columns, where arithmetic vectorises, and records, which renderers want.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "hailshot/config.hpp"
#include "hailshot/pool/simd.hpp"

namespace hail::detail {

#if HAILSHOT_HAS_SHUFFLES

/// Four vectors, each of `Lanes` / 4 quartets. A quartet is four neighbouring words of one record.
/// Vectors go by reference, as passing wide ones by value would depend on the caller's instruction set.
template <std::size_t Lanes>
struct quartets {
  using vector = typename vector_of<std::uint32_t, 4 * Lanes>::type;
  vector a, b, c, d;

  /// Swaps each quartet's word k of vector r with its word r of vector k.
  template <std::size_t... I>
  HAILSHOT_INLINE void transpose(std::index_sequence<I...> /*lanes*/) {
    const vector ab_low = __builtin_shufflevector(a, b, (I / 4 * 4 + I % 4 / 2 + I % 2 * Lanes)...);
    const vector ab_high = __builtin_shufflevector(a, b, (I / 4 * 4 + I % 4 / 2 + I % 2 * Lanes + 2)...);
    const vector cd_low = __builtin_shufflevector(c, d, (I / 4 * 4 + I % 4 / 2 + I % 2 * Lanes)...);
    const vector cd_high = __builtin_shufflevector(c, d, (I / 4 * 4 + I % 4 / 2 + I % 2 * Lanes + 2)...);
    a = __builtin_shufflevector(ab_low, cd_low, (I / 4 * 4 + I % 2 + I % 4 / 2 * Lanes)...);
    b = __builtin_shufflevector(ab_low, cd_low, (I / 4 * 4 + I % 2 + I % 4 / 2 * Lanes + 2)...);
    c = __builtin_shufflevector(ab_high, cd_high, (I / 4 * 4 + I % 2 + I % 4 / 2 * Lanes)...);
    d = __builtin_shufflevector(ab_high, cd_high, (I / 4 * 4 + I % 2 + I % 4 / 2 * Lanes + 2)...);
  }
};

/// Fills `to` with the quartets at `from(first)`, `from(first + 4)` and so on.
template <std::size_t Lanes, class From, std::size_t... I>
HAILSHOT_INLINE void load_quartets(typename quartets<Lanes>::vector& to, const From& from, std::size_t first,
                                   std::index_sequence<I...> /*lanes*/) {
  if constexpr (Lanes == 4) {
    std::memcpy(&to, from(first), 16);
  } else {
    typename quartets<Lanes / 2>::vector low, high;
    load_quartets<Lanes / 2>(low, from, first, std::make_index_sequence<Lanes / 2>{});
    load_quartets<Lanes / 2>(high, from, first + Lanes / 2, std::make_index_sequence<Lanes / 2>{});
    to = __builtin_shufflevector(low, high, I...);
  }
}

template <class Vector, class To, std::size_t... Q>
HAILSHOT_INLINE void store_quartets(const Vector& from, const To& to, std::size_t first,
                                    std::index_sequence<Q...> /*quartets*/) {
  const auto store = [](void* at, const quartets<4>::vector& quartet) { std::memcpy(at, &quartet, 16); };
  (store(to(first + 4 * Q), __builtin_shufflevector(from, from, 4 * Q, 4 * Q + 1, 4 * Q + 2, 4 * Q + 3)),
   ...);
}

template <cpu_path Path>
inline constexpr std::size_t lanes_on = Path == cpu_path::avx512 ? 16
                                        : Path == cpu_path::avx2 ? 8
                                                                 : 4;

#else

template <cpu_path Path>
inline constexpr std::size_t lanes_on = 1;

#endif

/// Reads four words from each of `from(first)` to `from(first + Lanes - 1)` into four columns.
template <std::size_t Lanes, class Word, std::size_t Count, class From>
HAILSHOT_INLINE void records_to_columns(Word (*columns)[Count], std::size_t first, const From& from) {
#if HAILSHOT_HAS_SHUFFLES
  constexpr auto lanes = std::make_index_sequence<Lanes>{};
  quartets<Lanes> q;
  load_quartets<Lanes>(q.a, from, first, lanes);
  load_quartets<Lanes>(q.b, from, first + 1, lanes);
  load_quartets<Lanes>(q.c, from, first + 2, lanes);
  load_quartets<Lanes>(q.d, from, first + 3, lanes);
  q.transpose(lanes);
  std::memcpy(columns[0] + first, &q.a, sizeof q.a);
  std::memcpy(columns[1] + first, &q.b, sizeof q.b);
  std::memcpy(columns[2] + first, &q.c, sizeof q.c);
  std::memcpy(columns[3] + first, &q.d, sizeof q.d);
#else
  for (std::size_t k = 0; k < 4; ++k) columns[k][first] = from(first)[k];
#endif
}

/// The reverse: writes four words to each of `to(first)` to `to(first + Lanes - 1)`.
template <std::size_t Lanes, std::size_t Count, class To>
HAILSHOT_INLINE void columns_to_records(const std::uint32_t (*columns)[Count], std::size_t first,
                                        const To& to) {
#if HAILSHOT_HAS_SHUFFLES
  quartets<Lanes> q;
  std::memcpy(&q.a, columns[0] + first, sizeof q.a);
  std::memcpy(&q.b, columns[1] + first, sizeof q.b);
  std::memcpy(&q.c, columns[2] + first, sizeof q.c);
  std::memcpy(&q.d, columns[3] + first, sizeof q.d);
  q.transpose(std::make_index_sequence<Lanes>{});
  constexpr auto each = std::make_index_sequence<Lanes / 4>{};
  store_quartets(q.a, to, first, each);
  store_quartets(q.b, to, first + 1, each);
  store_quartets(q.c, to, first + 2, each);
  store_quartets(q.d, to, first + 3, each);
#else
  for (std::size_t k = 0; k < 4; ++k) std::memcpy(to(first) + 4 * k, &columns[k][first], 4);
#endif
}

}  // namespace hail::detail
