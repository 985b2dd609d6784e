// Saves and restores a whole game state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "hailshot/storage/members.hpp"

namespace hail {

/// Like `to = from`, but each pool in a plain struct or array costs by its peak size and not its capacity.
/// A class with private members is copied whole, unless it has an `assign(const Same&)` of its own.
template <class State>
void copy_state(State& to, const State& from) {
  constexpr bool may_hold_pools = sizeof(State) > 256;
  if constexpr (requires { to.assign(from); }) {
    to.assign(from);
  } else if constexpr (std::is_array_v<State> || requires {
                         to.fill(from[0]);
                         std::tuple_size<State>::value;
                       }) {
    for (std::size_t i = 0; i < sizeof to / sizeof to[0]; ++i) copy_state(to[i], from[i]);
  } else if constexpr (may_hold_pools && std::is_aggregate_v<State> && !std::is_union_v<State>) {
    constexpr std::size_t count = detail::count_members<State>();
    if constexpr (count == 0) {
      to = from;
    } else {
      detail::members<count>::apply(to, [&from](auto&... targets) {
        detail::members<count>::apply(
            from, [&targets...](const auto&... sources) { (copy_state(targets, sources), ...); });
      });
    }
  } else {
    to = from;
  }
}

/// Makes a state as it was when new, for a restart. Unlike `state = {}` it puts no copy on the stack, and
/// unlike `clear()` it makes pools issue the same handles again. Drop any handles kept outside the state.
template <class State>
void reset(State& state) {
  state.~State();
  ::new (static_cast<void*>(&state)) State{};
}

/// The states of the last `Depth` ticks. It is as big as that many states, so make it static or put it on
/// the heap.
template <class State, std::size_t Depth>
class snapshots {
  static_assert(Depth > 0, "hailshot: snapshots need a depth of at least 1");

 public:
  /// Takes the place of the tick `Depth` earlier. Later ticks are forgotten, as their past is being
  /// rewritten.
  void save(std::uint32_t tick, const State& state) {
    for (stamp& other : stamps_) other.held = other.held && tick - other.tick < Depth;
    copy_state(states_[tick % Depth], state);
    stamps_[tick % Depth] = {tick, true};
  }

  /// The state saved for `tick`, or null.
  [[nodiscard]] const State* find(std::uint32_t tick) const {
    const stamp& saved = stamps_[tick % Depth];
    return saved.held && saved.tick == tick ? &states_[tick % Depth] : nullptr;
  }

  /// False, with `state` unchanged, if `tick` is not held.
  [[nodiscard]] bool restore(std::uint32_t tick, State& state) const {
    const State* saved = find(tick);
    if (saved != nullptr) copy_state(state, *saved);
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

  stamp stamps_[Depth]{};
  State states_[Depth];
};

}  // namespace hail
