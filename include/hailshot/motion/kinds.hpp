// One pool of mixed kinds, with a function for each.
#pragma once

#include <cstddef>

#include "hailshot/storage/layout.hpp"

namespace hail {
namespace detail {

template <std::size_t Kind, class First, class... Rest>
struct kind_table {
  First first;
  kind_table<Kind + 1, Rest...> rest;

  constexpr explicit kind_table(First own, Rest... others) : first(own), rest(others...) {}

  template <class Row>
  HAILSHOT_ABSORBED bool operator()(const Row& b) const {
    return static_cast<unsigned>(b.kind) == Kind ? visit(first, b) : rest(b);
  }
};

template <std::size_t Kind, class Last>
struct kind_table<Kind, Last> {
  Last last;

  constexpr explicit kind_table(Last own) : last(own) {}

  template <class Row>
  HAILSHOT_ABSORBED bool operator()(const Row& b) const {
    return visit(last, b);
  }
};

}  // namespace detail

/// A callback for `step` that gives each row to the function at the place of its `kind` field, an integer
/// or enum counted from 0. The last function also takes every higher kind. A `false` from one kills.
template <class... Functions>
[[nodiscard]] constexpr auto by_kind(Functions... functions) {
  return detail::kind_table<0, Functions...>{functions...};
}

}  // namespace hail
