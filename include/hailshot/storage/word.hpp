// What the library's own scratch columns are made of.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/config.hpp"

namespace hail::detail {

/// Any four bytes. An enum aliases no field, which leaves the compiler free to vectorise copies.
enum class word : std::uint32_t {};

// A `fixed` or an `angle` goes by way of its `raw` member, as a whole struct would stay in memory.

template <class T>
HAILSHOT_ABSORBED constexpr word to_word(T value) {
  if constexpr (requires { value.raw; }) {
    return std::bit_cast<word>(value.raw);
  } else {
    return std::bit_cast<word>(value);
  }
}

template <class T>
HAILSHOT_ABSORBED constexpr T from_word(word bits) {
  T value{};
  if constexpr (requires { value.raw; }) {
    value.raw = std::bit_cast<decltype(value.raw)>(bits);
  } else {
    value = std::bit_cast<T>(bits);
  }
  return value;
}

/// Vector loops run on to a multiple of this, so that they need no scalar tail.
inline constexpr std::uint32_t lane_group = HAILSHOT_HAS_VECTORS ? 16 : 1;

template <class Count>
HAILSHOT_ABSORBED constexpr Count padded(Count count) {
  return (count + lane_group - 1) / lane_group * lane_group;
}

}  // namespace hail::detail
