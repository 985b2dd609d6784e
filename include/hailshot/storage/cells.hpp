#pragma once

#include <cstddef>

#include "hailshot/config.hpp"

namespace hail::detail {

inline constexpr std::size_t cache_line = 64;

/// Long arrays start on a cache line, so that no vector load straddles two.
template <class T, std::size_t N>
inline constexpr std::size_t cells_alignment = HAILSHOT_HAS_VECTORS&& N >= 256 && alignof(T) < cache_line
                                                   ? cache_line
                                                   : alignof(T);

/// Arrays that lie a multiple of 4 KB apart share cache sets and falsely depend on each other's stores.
template <class T, std::size_t N>
inline constexpr std::size_t cells_stagger = N * sizeof(T) % 4096 == 0 && sizeof(T) <= cache_line
                                                 ? cache_line / sizeof(T)
                                                 : 0;

/// Room for N objects, left unwritten. A static one is constant-initialised and takes no bytes in the
/// executable, whatever default values T has.
template <class T, std::size_t N>
union alignas(cells_alignment<T, N>) cells {
  struct nothing {};
  constexpr cells() : none() {}

  nothing none;
  T items[N + cells_stagger<T, N>];
};

}  // namespace hail::detail
