// The plain loop behind `each`.
#pragma once

#include <cstddef>
#include <type_traits>

#include "hailshot/pool/detail/loop.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Goes in runs that hold no gap. For a callback that cannot kill, the compiler leaves each run a bare loop.
template <class Core, class F>
HAILSHOT_INLINE void visit_rows(Core& core, F& f) {
  static_cast<void>(callback_check<F, decltype(core.rows[0])>{});
  constexpr std::size_t fetched_run = 16;
  const open_loop<Core> open(core);
  const counter moves = core.moves;
  const std::size_t fetch_end = fetch_limit<Core, fetched_run>(open.extent());
  bool gaps_ahead = open.has_gaps();
  for (std::size_t position = 0; position < open.extent();) {
    if (!open.alive(position)) {
      ++position;
      continue;
    }
    std::size_t end = open.extent();
    if (gaps_ahead) {
      end = position + 1;
    } else if (position < fetch_end) {
      fetch_ahead<fetched_run>(core, position);
      end = position + fetched_run;
    }
    const counter gaps = core.gaps;
    do {
      detail::visit_row(f, core.rows, core.row_at(position));
      if (core.gaps != gaps || (std::is_const_v<Core> && core.moves != moves)) {
        if (!open.rows_stayed()) return;
        const bool killed_only_itself = core.gaps == plus(gaps, 1) && !open.alive(position);
        gaps_ahead |= !killed_only_itself;
        ++position;
        break;
      }
    } while (++position != end);
  }
}

}  // namespace hail::detail
