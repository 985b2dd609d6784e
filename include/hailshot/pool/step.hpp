// The loop behind `step`, shaped so that compilers vectorise the user's callback with no change in meaning.
#pragma once

#include <cstddef>

#include "hailshot/pool/core.hpp"
#include "hailshot/pool/dispatch.hpp"

namespace hail::detail {

/// Visits a run of rows with no gaps, and gives the position at which it stopped.
/// Verdicts are stored without a branch. If the callback kills by any other means, a gap may lie ahead, so
/// the run ends; for a callback that cannot, the compiler drops that test and is left with a loop that it can
/// vectorise.
template <class Core, class F>
HAILSHOT_INLINE std::size_t step_run(Core& core, F& f, std::size_t first, std::size_t count) {
  core.disturbed = flag::no;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t position = first + i;
    const bool keep = visit(f, core.rows[position]);
    if (core.disturbed == flag::yes) {
      if (!keep) core.kill_in_loop(position);
      return position + 1;
    }
    core.marks[position] = keep ? mark::live : mark::dead;
    core.gaps = plus(core.gaps, !keep);
  }
  return first + count;
}

/// Takes as many rows as fill whole vectors: a long run of 64s, then 16 at a time.
struct step_kernel {
  template <class Path, class Core, class F>
  HAILSHOT_INLINE std::size_t operator()(Path /*path*/, Core* core, F* f, std::size_t extent) const {
    constexpr std::size_t wide = Path::value == cpu_path::portable ? 16 : 64;
    std::size_t position = step_run(*core, *f, 0, extent / wide * wide);
    if constexpr (wide > 16) {
      while (core->disturbed == flag::no && position + 16 <= extent)
        position = step_run(*core, *f, position, 16);
    }
    return position;
  }
};

/// The counterpart of `step_run` without vectors, where a branch is cheaper than storing every verdict.
/// Beside packed arithmetic the loop's own instructions count, so such rows go in eights.
template <class Core, class F>
HAILSHOT_INLINE std::size_t step_without_vectors(Core& core, F& f, std::size_t extent) {
  constexpr std::size_t group = Core::rows_type::has_packed_field && Core::places >= 256 ? 8 : 1;
  const std::size_t end = extent / group * group;
  std::uint32_t gaps = 0;
  core.disturbed = flag::no;
  for (std::size_t first = 0; first != end; first += group) {
    HAILSHOT_UNROLL_8
    for (std::size_t i = 0; i < group; ++i) {
      const std::size_t position = first + i;
      const bool keep = visit(f, core.rows[core.row_at(position)]);
      if (core.disturbed == flag::yes) {
        if (!keep) core.kill_in_loop(position);
        return position + 1;
      }
      if (!keep) {
        core.marks[position] = mark::dead;
        ++gaps;
      }
      core.gaps = tally{gaps};
    }
  }
  return end;
}

template <class Core, class F>
HAILSHOT_INLINE void step_rows(Core& core, F& f, std::size_t extent, bool outermost) {
  std::size_t position = 0;
  if constexpr (HAILSHOT_HAS_VECTORS && HAILSHOT_WIDE_CALLBACKS && Core::rows_move &&
                Core::rows_type::has_columns && Core::places >= 16) {
    if (outermost && extent >= 16) position = run_wide(step_kernel{}, &core, &f, extent);
  } else if constexpr (!HAILSHOT_HAS_VECTORS && HAILSHOT_WIDE_CALLBACKS) {
    if (outermost) position = step_without_vectors(core, f, extent);
  }
  for (; position < extent; ++position) {
    if (!core.is_gap(position) && !visit(f, core.rows[core.row_at(position)])) core.kill_in_loop(position);
  }
}

}  // namespace hail::detail
