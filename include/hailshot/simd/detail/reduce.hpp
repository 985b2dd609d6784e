// Combines the lanes of a wide value into one plain value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "hailshot/simd/detail/arithmetic.hpp"
#include "hailshot/simd/detail/memory.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Two arrangements of `x`'s lanes for one round of a reduction. `Step` is 1 in the first round and doubles
/// in each, and after the last the first lane has met every other once.
template <std::size_t Step, class X, class Isa = isa_of<X>, class T = element<X>>
HAILSHOT_WIDE_INLINE std::pair<X, X> paired_lanes(const X& x) {
  const auto words = detail::to_words(x);
  const auto pair_of = [](const auto& a, const auto& b) HAILSHOT_WIDE_LAMBDA {
    return std::pair<X, X>{X{detail::from_words<T, Isa>(a), 0}, X{detail::from_words<T, Isa>(b), 0}};
  };
  if constexpr (Isa::lanes == 4) {
    return pair_of(Isa::evens(words, words), Isa::odds(words, words));
  } else if constexpr (Step < 4) {
    return pair_of(Isa::evens_in_quartets(words, words), Isa::odds_in_quartets(words, words));
  } else {
    return pair_of(Isa::even_quartets(words, words), Isa::odd_quartets(words, words));
  }
}

template <class X>
HAILSHOT_WIDE_INLINE element<X> first_lane(const X& x) {
  element<X> lanes[isa_of<X>::lanes];
  detail::store(lanes, x);
  return lanes[0];
}

/// `combine` must not care about order.
template <std::size_t Step = 1, class X, class Combine>
HAILSHOT_WIDE_INLINE element<X> reduce_lanes(const X& x, const Combine& combine) {
  if constexpr (Step < isa_of<X>::lanes) {
    const std::pair<X, X> halves = detail::paired_lanes<Step>(x);
    return detail::reduce_lanes<2 * Step>(combine(halves.first, halves.second), combine);
  } else {
    return detail::first_lane(x);
  }
}

/// The two least of all, given the two least of each lane.
template <std::size_t Step = 1, class X>
HAILSHOT_WIDE_INLINE std::pair<element<X>, element<X>> two_least_lanes(const X& least, const X& second) {
  if constexpr (Step < isa_of<X>::lanes) {
    const std::pair<X, X> a = detail::paired_lanes<Step>(least), b = detail::paired_lanes<Step>(second);
    return detail::two_least_lanes<2 * Step>(
        detail::minimum(a.first, a.second),
        detail::minimum(detail::maximum(a.first, a.second), detail::minimum(b.first, b.second)));
  } else {
    return {detail::first_lane(least), detail::first_lane(second)};
  }
}

// These are for numbers of four bytes, none of which is NaN.

template <class X>
HAILSHOT_WIDE_INLINE element<X> least_lane(const X& x) {
  return detail::reduce_lanes(
      x, [](const X& a, const X& b) HAILSHOT_WIDE_LAMBDA { return detail::minimum(a, b); });
}
template <class X>
HAILSHOT_WIDE_INLINE element<X> greatest_lane(const X& x) {
  return detail::reduce_lanes(
      x, [](const X& a, const X& b) HAILSHOT_WIDE_LAMBDA { return detail::maximum(a, b); });
}
template <class X>
HAILSHOT_WIDE_INLINE element<X> sum_of_lanes(const X& x) {
  return detail::reduce_lanes(x, [](const X& a, const X& b) HAILSHOT_WIDE_LAMBDA { return a + b; });
}

}  // namespace hail::detail
