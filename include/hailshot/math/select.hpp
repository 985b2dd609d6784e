// Choices that stay free of branches, so that loops which make them still vectorise.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/config.hpp"
#include "hailshot/math/vec2.hpp"

namespace hail {

/// `condition ? yes : no` for float, fixed, angle or any other four bytes. g++ will not vectorise a `?:`
/// or an `if` that has float arithmetic on one side only, in case the arithmetic traps.
template <class T>
requires(sizeof(T) == 4) [[nodiscard]] HAILSHOT_ABSORBED constexpr T
    select(bool condition, T yes, std::type_identity_t<T> no) {
  if constexpr (requires { yes.raw; }) {
    // Taken as a whole, a struct would stay in memory.
    no.raw = select(condition, yes.raw, no.raw);
    return no;
  } else {
    const std::uint32_t mask = 0U - std::uint32_t{condition};
    return std::bit_cast<T>((std::bit_cast<std::uint32_t>(yes) & mask) |
                            (std::bit_cast<std::uint32_t>(no) & ~mask));
  }
}

template <number T>
[[nodiscard]] HAILSHOT_ABSORBED constexpr vec2<T> select(bool condition, vec2<T> yes, vec2<T> no) {
  return {select(condition, yes.x, no.x), select(condition, yes.y, no.y)};
}

}  // namespace hail
