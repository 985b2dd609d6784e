// A stage as a table of waves.
#pragma once

#include <cstdint>

namespace hail {

/// `count` members, the first on tick `at` and the others `every` ticks apart. `what` is the game's own.
template <class What>
struct wave {
  int at = 0;
  int count = 1;
  int every = 0;
  What what{};
};

/// A place in a stage. Set `tick` to skip or repeat, and leave `play` uncalled to hold the stage for a boss.
struct timeline {
  std::int32_t tick = 0;

  /// Plays one tick: calls `spawn(what, member)` for each member now due, in the table's order. `waves` is
  /// an array or other range of `wave`, in any order. Gives false once no member is still to come.
  /// A stage ends at tick 2^31 - 1, which is not played.
  template <class Waves, class Spawn>
  constexpr bool play(const Waves& waves, Spawn&& spawn) {
    if (tick == INT32_MAX) return false;
    const std::int64_t now = tick++;
    bool more = false;
    for (const auto& w : waves) {
      const std::int64_t since = now - w.at, last = w.every > 0 ? (std::int64_t{w.count} - 1) * w.every : 0;
      if (since > last || w.count <= 0) continue;
      more = more || since < last;
      if (since < 0) continue;
      if (w.every <= 0) {
        for (int member = 0; member < w.count; ++member) spawn(w.what, member);
      } else if (since % w.every == 0) {
        spawn(w.what, static_cast<int>(since / w.every));
      }
    }
    return more;
  }
};

}  // namespace hail
