// One pool of mixed kinds, with a function for each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hailshot/config.hpp"
#include "hailshot/math/fixed.hpp"

namespace hail {
namespace detail {

template <std::size_t Kind, class F>
struct kind_entry {
  F f;

  /// Runs `f` if `chosen` has this kind's bit.
  template <class Bits, class Row>
  HAILSHOT_ABSORBED void offer(Bits chosen, Row& b, bool& keep) const {
    if ((chosen >> Kind & 1U) == 0) return;
    if constexpr (std::is_void_v<decltype(f(b))>) {
      f(b);
    } else {
      keep = static_cast<bool>(f(b));
    }
  }
};

template <class Kinds, class... F>
struct kind_table;

template <std::size_t... Kind, class... F>
struct kind_table<std::index_sequence<Kind...>, F...> : kind_entry<Kind, F>... {
  // A vector loop runs each function under a mask. Compilers will do that for any number of separate tests,
  // but g++ for only four arms of a `switch` and clang for none, so the kind becomes a bit that they cannot
  // see through.
  template <class Row>
  HAILSHOT_ABSORBED auto operator()(Row&& b) const {
    using bits = std::conditional_t<(sizeof...(F) > 32), std::uint64_t, std::uint32_t>;
    const bits upward = ~bits{0} << lesser(static_cast<unsigned>(b.kind), sizeof...(F) - 1);
    const bits chosen = upward ^ upward << 1;
    bool keep = true;
    (kind_entry<Kind, F>::offer(chosen, b, keep), ...);
    if constexpr (!(std::is_void_v<std::invoke_result_t<const F&, Row&>> && ...)) return keep;
  }
};

}  // namespace detail

/// A callback for `step` that gives each row to the function at the place of its `kind` field, an integer
/// or enum counted from 0. The last function also takes every higher kind. A `false` from one kills.
template <class... Functions>
[[nodiscard]] constexpr auto by_kind(Functions... functions) {
  static_assert(sizeof...(Functions) >= 1 && sizeof...(Functions) <= 64,
                "hailshot: by_kind takes 1 to 64 functions");
  return detail::kind_table<std::index_sequence_for<Functions...>, Functions...>{{functions}...};
}

}  // namespace hail
