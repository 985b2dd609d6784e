#pragma once

#include <cstddef>

#include "hailshot/simd/detail/backends.hpp"

namespace hail::detail {

inline constexpr std::size_t cache_line = 64;

/// Long arrays start on a cache line, so that no vector load straddles two.
template <class T, std::size_t N>
inline constexpr std::size_t array_alignment =
    has_simd && N >= 256 && alignof(T) < cache_line ? cache_line : alignof(T);

/// Arrays that lie a multiple of 4 KB apart share cache sets and falsely depend on each other's stores.
template <class T, std::size_t N>
inline constexpr std::size_t array_stagger =
    N * sizeof(T) % 4096 == 0 && sizeof(T) <= cache_line ? cache_line / sizeof(T) : 0;

/// Room for N objects, left unwritten. A static one is constant-initialised and takes no bytes in the
/// executable, whatever default values T has.
template <class T, std::size_t N>
union alignas(array_alignment<T, N>) uninitialised_array {
  struct nothing {};
  constexpr uninitialised_array() : none() {}

  nothing none;
  T items[N + array_stagger<T, N>];
};

/// The same for a local variable, which g++ would fill with zeros if its constructor were `constexpr`.
template <class T, std::size_t N>
union scratch_array {
  scratch_array() {}

  T items[N];
};

}  // namespace hail::detail
