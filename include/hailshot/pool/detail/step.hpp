// The plain loop behind `step`.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "hailshot/pool/detail/auto_vectorise.hpp"
#include "hailshot/pool/detail/callback.hpp"
#include "hailshot/pool/detail/loop.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// An unrolled loop that tests for no gaps. If the callback calls `kill`, one may lie ahead, so the loop
/// stops. It gives the position that it reached.
template <class Core, class F>
HAILSHOT_INLINE std::size_t step_unrolled(Core& core, F& f, std::size_t extent) {
  // A small processor has room to unroll only packed arithmetic, beside which the loop's own instructions
  // count.
  constexpr std::size_t group = Core::places < 256                  ? 1
                                : has_simd                          ? 4
                                : Core::rows_type::has_packed_field ? 8
                                                                    : 1;
  const std::size_t end = extent / group * group;
  const std::size_t fetch_end = fetch_limit<Core, group>(end);
  // With its helpers inlined, a callback's constant work moves out of the loop. A small processor lacks the
  // room.
  std::conditional_t<has_simd, const flattened<F>, F&> flat{f};
  std::uint32_t gaps = 0;
  core.killed = flag::no;
  for (std::size_t first = 0; first != end; first += group) {
    if (first < fetch_end) fetch_ahead<group>(core, first);
    HAILSHOT_UNROLL_8
    for (std::size_t i = 0; i < group; ++i) {
      const std::size_t position = first + i;
      const bool keep = detail::update_row(flat, core.rows, core.row_at(position));
      if (core.killed == flag::yes) {
        if (!keep) core.kill_in_loop(position);
        return position + 1;
      }
      if (!keep) {
        core.marks[position] = mark::dead;
        core.gaps = counter{++gaps};
      }
    }
  }
  return end;
}

/// `gapless` promises that no position below `extent` is a gap yet.
template <class Core, class F>
HAILSHOT_INLINE void step_rows(Core& core, F&& f, std::size_t extent, [[maybe_unused]] bool gapless) {
  std::size_t position = 0;
  // Compilers would vectorise a loop over records too, but taking them apart makes a light callback twice as
  // slow.
  if constexpr (may_vectorise && Core::is_columnar && Core::places >= 16) {
    constexpr bool temporary = std::is_class_v<F> && !std::is_const_v<F>;
    if (gapless && extent >= 16)
      position = detail::run_vectorised(step_vectors<temporary>{}, &core, &f, extent);
  } else if constexpr (HAILSHOT_WIDE_CALLBACKS) {
    if (gapless) position = detail::step_unrolled(core, f, extent);
  }
  for (; position < extent; ++position) {
    if (!core.is_gap(position) && !detail::update_row(f, core.rows, core.row_at(position)))
      core.kill_in_loop(position);
  }
}

}  // namespace hail::detail
