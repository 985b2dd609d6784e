// Moves 32-bit words between columns, where arithmetic vectorises, and records, which renderers want.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "hailshot/config.hpp"
#include "hailshot/pool/simd.hpp"

namespace hail::detail {

template <class Step, std::size_t... I>
HAILSHOT_ABSORBED void unrolled(const Step& step, std::index_sequence<I...> /*steps*/) {
  (step(I), ...);
}
template <std::size_t Count, class Step>
HAILSHOT_ABSORBED void unrolled(const Step& step) {
  unrolled(step, std::make_index_sequence<Count>{});
}

#if HAILSHOT_HAS_SHUFFLES

/// Four vectors, each of `Lanes` / 4 quartets. A quartet is four neighbouring words of one record.
/// Vectors go by reference, as passing wide ones by value would depend on the caller's instruction set.
template <std::size_t Lanes>
struct quartets {
  using vector = typename vector_of<std::uint32_t, 4 * Lanes>::type;
  vector a, b, c, d;

  HAILSHOT_ABSORBED void load(const void* to_a, const void* to_b, const void* to_c, const void* to_d) {
    std::memcpy(&a, to_a, sizeof a);
    std::memcpy(&b, to_b, sizeof b);
    std::memcpy(&c, to_c, sizeof c);
    std::memcpy(&d, to_d, sizeof d);
  }

  /// Swaps each quartet's word k of vector r with its word r of vector k.
  template <std::size_t... I>
  HAILSHOT_ABSORBED void transpose(std::index_sequence<I...> /*lanes*/) {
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

/// Deals the quartets of two vectors out: the even ones into `x`, and the odd ones into `y`.
template <class Vector, std::size_t... I>
HAILSHOT_ABSORBED void deal(Vector& x, Vector& y, std::index_sequence<I...> /*lanes*/) {
  const Vector even = __builtin_shufflevector(x, y, (I / 4 * 8 + I % 4)...);
  y = __builtin_shufflevector(x, y, (I / 4 * 8 + I % 4 + 4)...);
  x = even;
}

/// Writes quartet q of each of the `Lanes` / 4 vectors at `from`, side by side, to `to(q)`.
template <std::size_t Lanes, class Vector, class To>
HAILSHOT_ABSORBED void store_side_by_side(Vector* from, const To& to) {
  constexpr auto lanes = std::make_index_sequence<Lanes>{};
  if constexpr (Lanes >= 8) deal(from[0], from[1], lanes);
  if constexpr (Lanes == 16) {
    deal(from[2], from[3], lanes);
    deal(from[0], from[2], lanes);
    deal(from[1], from[3], lanes);
  }
  unrolled<Lanes / 4>([&](std::size_t q)
                          HAILSHOT_ABSORBED_LAMBDA { std::memcpy(to(q), from + q, sizeof *from); });
}

/// Fills `to` with the quartets at `from(first)`, `from(first + 4)` and so on.
template <std::size_t Lanes, class From, std::size_t... I>
HAILSHOT_ABSORBED void load_quartets(typename quartets<Lanes>::vector& to, const From& from,
                                     std::size_t first, std::index_sequence<I...> /*lanes*/) {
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
HAILSHOT_ABSORBED void store_apart(const Vector& from, const To& to, std::index_sequence<Q...> /*quartets*/) {
  const auto store = [](void* at, const quartets<4>::vector& quartet) { std::memcpy(at, &quartet, 16); };
  (store(to(Q), __builtin_shufflevector(from, from, 4 * Q, 4 * Q + 1, 4 * Q + 2, 4 * Q + 3)), ...);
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
HAILSHOT_ABSORBED void records_to_columns(Word (*columns)[Count], std::size_t first, const From& from) {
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

/// The reverse, for all of the columns: writes a record at each of `to(first)` to `to(first + Lanes - 1)`.
/// `Together` promises that the records are neighbours, which allows the widest stores.
template <std::size_t Lanes, bool Together, std::size_t Words, std::size_t Count, class To>
HAILSHOT_ABSORBED void columns_to_records(const std::uint32_t (&columns)[Words][Count], std::size_t first,
                                          const To& to) {
#if HAILSHOT_HAS_SHUFFLES
  // Vector r * parts + p holds part p of the records r, r + 4 and so on.
  constexpr std::size_t parts = (Words + 3) / 4, run = Lanes / 4;
  typename quartets<Lanes>::vector all[4 * parts];
  // The last part overlaps the one before if the words are not a multiple of four.
  const auto word_of = [](std::size_t p)
                           HAILSHOT_ABSORBED_LAMBDA { return p + 1 < parts ? 4 * p : Words - 4; };
  unrolled<parts>([&](std::size_t p) HAILSHOT_ABSORBED_LAMBDA {
    quartets<Lanes> q;
    q.load(columns[word_of(p)] + first, columns[word_of(p) + 1] + first, columns[word_of(p) + 2] + first,
           columns[word_of(p) + 3] + first);
    q.transpose(std::make_index_sequence<Lanes>{});
    all[p] = q.a, all[parts + p] = q.b, all[2 * parts + p] = q.c, all[3 * parts + p] = q.d;
  });
  if constexpr (Together && Words % 4 == 0) {
    unrolled<4 * parts / run>([&](std::size_t i) HAILSHOT_ABSORBED_LAMBDA {
      store_side_by_side<Lanes>(all + run * i,
                                [&](std::size_t q) { return to(first + 4 * q) + 16 * run * i; });
    });
  } else {
    constexpr std::size_t runs = parts / run;
    unrolled<4>([&](std::size_t r) HAILSHOT_ABSORBED_LAMBDA {
      unsigned char* places[run];
      unrolled<run>([&](std::size_t q) HAILSHOT_ABSORBED_LAMBDA { places[q] = to(first + r + 4 * q); });
      unrolled<parts>([&](std::size_t p) HAILSHOT_ABSORBED_LAMBDA {
        const auto place = [&](std::size_t q) { return places[q] + 4 * word_of(p); };
        if (Words % 4 != 0 || p >= runs * run) {
          store_apart(all[r * parts + p], place, std::make_index_sequence<run>{});
        } else if (p % run == 0) {
          store_side_by_side<Lanes>(all + r * parts + p, place);
        }
      });
    });
  }
#else
  for (std::size_t k = 0; k < Words; ++k) std::memcpy(to(first) + 4 * k, &columns[k][first], 4);
#endif
}

}  // namespace hail::detail
