// Pairs a collection with the function that says how its elements look.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

namespace hail {
namespace detail {

template <class Things, class LookOf>
struct drawn_things {
  const Things& things;
  LookOf look_of;
};

/// Gives an array or container the interface of a pool's `loop()`.
template <class Things>
struct index_loop {
  const Things& things;

  [[nodiscard]] std::size_t extent() const { return static_cast<std::size_t>(std::size(things)); }
  [[nodiscard]] bool has_gaps() const { return false; }
  [[nodiscard]] bool alive(std::size_t /*i*/) const { return true; }
  [[nodiscard]] bool rows_stayed() const { return true; }
  decltype(auto) operator[](std::size_t i) const { return things[i]; }
};

template <class Things>
concept has_loop = requires(const Things& things) { things.loop(); };

template <class Things>
auto loop_over(const Things& things) {
  if constexpr (has_loop<Things>) {
    return things.loop();
  } else {
    return index_loop<Things>{things};
  }
}

template <class LookOf, class Element, class Add>
concept takes_adder = std::is_invocable_v<const LookOf&, Element&, const Add&>;

/// Calls `add(look)` for each look of an element, with either form of `look_of`.
template <class LookOf, class Element, class Add>
constexpr void each_look(const LookOf& look_of, Element&& element, const Add& add) {
  if constexpr (takes_adder<LookOf, Element, Add>) {
    look_of(element, add);
  } else {
    add(look_of(element));
  }
}

}  // namespace detail

/// A pool, table, array or anything else with `size()` and `[]`, and a function from its element to a `look`.
/// For several sprites or none, the function takes a second parameter, `add`, and calls `add(look)` for each.
/// It must change nothing: it may run more than once for an element.
template <class Things, class LookOf>
[[nodiscard]] detail::drawn_things<Things, LookOf> drawn(const Things& things, LookOf look_of) {
  return {things, look_of};
}

}  // namespace hail
