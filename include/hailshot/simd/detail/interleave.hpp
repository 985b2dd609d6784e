// Transposes between records in memory and a wide value for each of their 32-bit members.
//
// An unzip, which puts the even items of a sequence before the odd ones, moves the lowest bit of each item's
// index to the top. So unzipping n times transposes a matrix whose rows have 2^n items. Shuffles are cheapest
// within a quartet, which is 128 bits of a register, so words move within quartets and then whole quartets
// move.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "hailshot/simd/detail/convert.hpp"
#include "hailshot/simd/wide.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

template <class X>
struct four {
  X first, second, third, fourth;
};

/// The even or odd lanes of each quartet of `x`, and then of the same quartet of `y`.
template <class Isa, bool Odd, class I>
HAILSHOT_WIDE_INLINE I unzip(const I& x, const I& y) {
  if constexpr (Isa::lanes == 4) {
    return Odd ? Isa::odds(x, y) : Isa::evens(x, y);
  } else {
    return Odd ? Isa::odds_in_quartets(x, y) : Isa::evens_in_quartets(x, y);
  }
}

/// Transposes the 4 x 4 words that each quartet of four registers holds.
template <class Isa, class I = typename Isa::ints>
HAILSHOT_WIDE_INLINE four<I> transpose_words(const I& a, const I& b, const I& c, const I& d) {
  const I p = unzip<Isa, false>(a, b), q = unzip<Isa, false>(c, d), r = unzip<Isa, true>(a, b),
          s = unzip<Isa, true>(c, d);
  return {unzip<Isa, false>(p, q), unzip<Isa, false>(r, s), unzip<Isa, true>(p, q), unzip<Isa, true>(r, s)};
}

/// Writes every fourth record, from part `Part` on. A part is 16 bytes, and quartet q of each of `parts`
/// belongs to `records[q]`. Neighbouring parts are joined into whole registers for as long as enough remain.
template <class Isa, std::size_t Part = 0, class I, std::size_t Parts>
HAILSHOT_WIDE_INLINE void store_parts(char* const (&records)[Isa::lanes / 4], const I (&parts)[Parts]) {
  constexpr std::size_t step = Part + Isa::lanes / 4 <= Parts ? Isa::lanes / 4 : 1;
  const auto to = [&](std::size_t q) HAILSHOT_WIDE_LAMBDA { return records[q] + 16 * Part; };
  const I* const from = parts + Part;
  if constexpr (Isa::lanes == 4) {
    Isa::store32(to(0), from[0]);
  } else if constexpr (step == 1 && Isa::lanes == 8) {
    Isa::store_quartets(from[0], to(0), to(1));
  } else if constexpr (step == 1) {
    Isa::store_quartets(from[0], to(0), to(1), to(2), to(3));
  } else if constexpr (step == 2) {
    Isa::store32(to(0), Isa::even_quartets(from[0], from[1]));
    Isa::store32(to(1), Isa::odd_quartets(from[0], from[1]));
  } else {
    const I p = Isa::even_quartets(from[0], from[1]), q = Isa::even_quartets(from[2], from[3]);
    const I r = Isa::odd_quartets(from[0], from[1]), s = Isa::odd_quartets(from[2], from[3]);
    Isa::store32(to(0), Isa::even_quartets(p, q));
    Isa::store32(to(1), Isa::even_quartets(r, s));
    Isa::store32(to(2), Isa::odd_quartets(p, q));
    Isa::store32(to(3), Isa::odd_quartets(r, s));
  }
  if constexpr (Part + step < Parts) detail::store_parts<Isa, Part + step>(records, parts);
}

/// Writes the even or the odd records of `store_interleaved`. Only half of the words fit in the registers.
template <class Isa, bool Odd, std::size_t... Part, std::size_t... Q>
HAILSHOT_WIDE_INLINE void store_half(void* const* records, const std::uint32_t* const* columns,
                                     std::index_sequence<Part...> /*parts*/,
                                     std::index_sequence<Q...> /*quartets*/) {
  using I = typename Isa::ints;
  const I front[]{unzip<Isa, Odd>(Isa::load32(columns[4 * Part]), Isa::load32(columns[4 * Part + 1]))...};
  const I back[]{unzip<Isa, Odd>(Isa::load32(columns[4 * Part + 2]), Isa::load32(columns[4 * Part + 3]))...};
  const I first[]{unzip<Isa, false>(front[Part], back[Part])...};
  detail::store_parts<Isa>({static_cast<char*>(records[4 * Q + Odd])...}, first);
  const I second[]{unzip<Isa, true>(front[Part], back[Part])...};
  detail::store_parts<Isa>({static_cast<char*>(records[4 * Q + Odd + 2])...}, second);
}

/// Writes a record at `records[lane]` for each lane, which holds word `lane` of each column in turn. Few
/// records are unfinished at a time, which suits write-combining memory such as a mapped GPU buffer.
template <class Isa, std::size_t Words>
HAILSHOT_WIDE_INLINE void store_interleaved(void* const* records,
                                            const std::uint32_t* const (&columns)[Words]) {
  static_assert(Words % 4 == 0);
  if constexpr (Isa::lanes == 1) {
    for (std::size_t word = 0; word < Words; ++word)
      std::memcpy(static_cast<char*>(records[0]) + 4 * word, columns[word], 4);
  } else {
    detail::store_half<Isa, false>(records, columns, std::make_index_sequence<Words / 4>{},
                                   std::make_index_sequence<Isa::lanes / 4>{});
    detail::store_half<Isa, true>(records, columns, std::make_index_sequence<Words / 4>{},
                                  std::make_index_sequence<Isa::lanes / 4>{});
  }
}

/// Loads four consecutive members, all of the type of `first`, from `records[indices[lane]]` for each lane.
/// It takes one load a lane, where four gathers would take four.
template <class Isa, class Record, class T, class Indices>
HAILSHOT_WIDE_INLINE four<wide_of<T, Isa>> load_four(const Record* records, T Record::* first,
                                                     Indices indices) {
  static_assert(sizeof(T) == 4);
  const auto address = [&](std::size_t lane)
                           HAILSHOT_WIDE_LAMBDA -> const void* { return &(records[indices[lane]].*first); };
  if constexpr (Isa::lanes == 1) {
    four<T> result;
    std::memcpy(&result, address(0), sizeof result);
    return result;
  } else {
    const auto load = [&](std::size_t r) HAILSHOT_WIDE_LAMBDA {
      if constexpr (Isa::lanes == 4)
        return Isa::load32(address(r));
      else if constexpr (Isa::lanes == 8)
        return Isa::load_quartets(address(r), address(r + 4));
      else
        return Isa::load_quartets(address(r), address(r + 4), address(r + 8), address(r + 12));
    };
    const auto number = [](const typename Isa::ints& words) HAILSHOT_WIDE_LAMBDA {
      return wide<T, Isa>{detail::from_words<T, Isa>(words), 0};
    };
    const auto words = detail::transpose_words<Isa>(load(0), load(1), load(2), load(3));
    return {number(words.first), number(words.second), number(words.third), number(words.fourth)};
  }
}

}  // namespace hail::detail
