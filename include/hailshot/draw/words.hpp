// Reads a caller's struct as 32-bit words, in a way that leaves it in registers.
// g++ puts a struct in memory, and so gives up on the loop, if one load spans several of its members. A word
// is therefore read in pieces as wide as the members in it. A wrong guess at those costs only time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hailshot/config.hpp"
#include "hailshot/math/fixed.hpp"

namespace hail::detail {

/// Initialises any one member of that size and alignment. Nested structs and arrays are opened up.
template <std::size_t Size, std::size_t Alignment>
struct leaf {
  static constexpr std::size_t size = Size, alignment = Alignment;
  template <class T>
  requires(!std::is_aggregate_v<T> && sizeof(T) == Size && alignof(T) == Alignment) operator T() const;
};

template <class T, class... Leaves>
concept starts_with = std::is_aggregate_v<T> && requires {
  T{Leaves{}...};
};

/// The width to read byte `At` of T with. `Known` are T's first members, which end at `End`.
template <class T, std::size_t At, std::size_t End = 0, class... Known>
constexpr std::size_t piece_width() {
  std::size_t width = 4;
  const auto follow = [&]<class Next>(Next /*next*/) {
    if constexpr (starts_with<T, Known..., Next>) {
      constexpr std::size_t end =
          (End + Next::alignment - 1) / Next::alignment * Next::alignment + Next::size;
      if constexpr (end > At) {
        width = lesser(Next::alignment, 4);
      } else {
        width = piece_width<T, At, end, Known..., Next>();
      }
    }
  };
  follow(leaf<1, 1>{}), follow(leaf<2, 2>{}), follow(leaf<4, 4>{}), follow(leaf<4, 1>{});
  follow(leaf<8, 4>{}), follow(leaf<12, 4>{}), follow(leaf<16, 4>{});
  return width;
}

template <std::size_t At, class T>
HAILSHOT_ABSORBED std::uint32_t word_from(const T& thing) {
  constexpr std::size_t width = At % 2 != 0 ? 1 : lesser(piece_width<T, At>(), 4 - At % 4);
  std::conditional_t<width == 4, std::uint32_t, std::conditional_t<width == 2, std::uint16_t, std::uint8_t>>
      piece;
  std::memcpy(&piece, reinterpret_cast<const unsigned char*>(&thing) + At, width);
  if constexpr ((At + width) % 4 == 0) {
    return piece;
  } else {
    return piece | word_from<At + width>(thing) << (8 * width);
  }
}

}  // namespace hail::detail
