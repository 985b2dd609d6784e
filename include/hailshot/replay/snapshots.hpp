// Copies a whole game state, for rollback.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>

#include "hailshot/replay/detail/walk.hpp"

namespace hail {
namespace detail::meta {

template <class Result, class Owner>
Owner assigner_of(Result (Owner::*)(const Owner&));

/// A class's `assign(const Same&)` is its way to be copied, unless it is inherited and would miss data.
template <class T>
concept copies_itself =
    (!plain_struct<T> || library_container<T>) && same_data<T, decltype(meta::assigner_of(&T::assign))>;

/// A struct that is big enough to gain from copying its pools one by one, and whose members are all known.
template <class T>
concept copied_by_member = sizeof(T) > 256 && plain_struct<T> && !lists_fields<T> &&
                           form_of<T> == form::record && !meta::has_unnamed_union<T>();

template <class Part, class Whole>
bool lies_in(const Part& part, const Whole& whole) {
  const auto address = [](const auto& thing) {
    return reinterpret_cast<std::uintptr_t>(&reinterpret_cast<const volatile char&>(thing));
  };
  return address(part) - address(whole) < sizeof(Whole);
}

}  // namespace detail::meta

/// Like `to = from`, but each pool in a plain struct or array costs by its peak size and not its capacity.
/// A class with private members is copied whole, unless it has an `assign(const Same&)` of its own.
template <class State>
void copy_state(State& to, const State& from) {
  if constexpr (detail::meta::copies_itself<State>) {
    to.assign(from);
  } else if constexpr (std::is_array_v<State> ||
                       (detail::meta::standard_tuple<State> && detail::meta::range<State>)) {
    std::size_t i = 0;
    for (auto& element : to) hail::copy_state(element, from[i++]);
  } else if constexpr (!detail::meta::copied_by_member<State>) {
    to = from;
  } else if constexpr (!std::is_copy_assignable_v<State>) {
    detail::meta::each_member(
        [](auto /*label*/, auto& target, auto& source) { hail::copy_state(target, source); }, to, from);
  } else {
    // Only a const reference binds to a bit-field, and then to a copy of it. Assignment covers those.
    bool has_bit_field = false;
    const auto copy = [&]<class Member>(auto /*label*/, const Member& target, const Member& source) {
      has_bit_field = has_bit_field || !detail::meta::lies_in(target, to);
      if (!has_bit_field) hail::copy_state(const_cast<Member&>(target), source);
    };
    detail::meta::each_member(copy, std::as_const(to), from);
    if (has_bit_field) to = from;
  }
}

/// Makes a state as it was when new, for a restart. Unlike `state = {}` it puts no copy on the stack, and
/// unlike `clear()` it makes pools issue the same handles again. Drop any handles kept outside the state.
template <class State>
void reset(State& state) {
  if constexpr (std::is_array_v<State>) {
    for (auto& element : state) hail::reset(element);
  } else {
    state.~State();
    ::new (static_cast<void*>(&state)) State{};
  }
}

/// The states of the last `Depth` ticks. It is as big as that many states, so make it static or put it on
/// the heap. It starts as all zeros, so a static one takes no room in the executable.
template <class State, std::size_t Depth>
class snapshots {
  static_assert(Depth > 0, "hailshot: snapshots need a depth of at least 1");

 public:
  /// Takes the place of the tick `Depth` earlier. Later ticks are forgotten, as their past is being
  /// rewritten. Ticks may wrap.
  void save(std::uint32_t tick, const State& state) {
    // At most Depth - 1 earlier ticks stay, so one place is always free.
    std::size_t place = 0;
    for (std::size_t i = Depth; i-- > 0;) {
      stamps_[i].held = stamps_[i].held && tick - stamps_[i].tick - 1 < Depth - 1;
      if (!stamps_[i].held) place = i;
    }
    if (states_[place]) {
      hail::copy_state(states_[place]->state, state);
    } else if constexpr (std::is_default_constructible_v<State>) {
      hail::copy_state(states_[place].emplace().state, state);
    } else {
      states_[place].emplace(state);
    }
    stamps_[place] = {tick, true};
  }

  /// The state saved for `tick`, or null.
  [[nodiscard]] const State* find(std::uint32_t tick) const {
    for (std::size_t i = 0; i < Depth; ++i) {
      if (stamps_[i].held && stamps_[i].tick == tick) return &states_[i]->state;
    }
    return nullptr;
  }

  /// False, with `state` unchanged, if `tick` is not held.
  [[nodiscard]] bool restore(std::uint32_t tick, State& state) const {
    const State* saved = find(tick);
    if (saved != nullptr) hail::copy_state(state, *saved);
    return saved != nullptr;
  }

  void clear() {
    for (stamp& each : stamps_) each = {};
  }

 private:
  struct stamp {
    std::uint32_t tick = 0;
    bool held = false;
  };

  /// Its own default constructor leaves the unused room of pools unwritten. It also lets State be an array.
  struct holder {
    holder() {}  // NOLINT(modernize-use-equals-default)
    explicit holder(const State& first) : state(first) {}
    State state;
  };

  stamp stamps_[Depth]{};
  std::optional<holder> states_[Depth]{};
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
