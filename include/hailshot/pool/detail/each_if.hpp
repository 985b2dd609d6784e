// The loop behind `each_if`. It searches afresh after each action, which may have changed what the test
// reads.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/pool/detail/loop.hpp"
#include "hailshot/simd/detail/dispatch.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Gives the first position from `first` to `end` that passes the test, or `end`. There must be no gap
/// between the two, and at least a vector of rows.
struct find_kernel {
  template <class Isa, class Core, class Test>
  HAILSHOT_WIDE_INLINE std::size_t operator()(Isa /*isa*/, const Core* core, const Test* test,
                                              std::size_t first, std::size_t end) const {
    const auto passed_at = [&](std::size_t at) HAILSHOT_WIDE_LAMBDA {
      return detail::bits_of(core->template test_wide<Isa>(at, *test));
    };
    // The first and last vectors overlap their neighbours, so that those between are aligned and no rows are
    // left over.
    const std::size_t last = end - Isa::lanes;
    std::uint32_t passed = passed_at(first);
    if (passed == 0) {
      for (first |= Isa::lanes - 1, ++first; first < last; first += Isa::lanes) {
        passed = passed_at(first);
        if (passed != 0) break;
      }
    }
    if (passed == 0) passed = passed_at(first = last);
    return passed == 0 ? end : first + static_cast<std::size_t>(std::countr_zero(passed));
  }
};

template <class Core, class Test, class Action>
void visit_matches(Core& core, const Test& test, Action& action) {
  static_cast<void>(callback_check<Action, decltype(core.rows[0])>{});
  if constexpr (has_simd && (!HAILSHOT_WIDE_CALLBACKS || Core::places < max_lanes)) {
    // Never run, but compiled, so that every build and capacity refuses the same tests.
    if (core.extent > Core::places) core.template test_wide<baseline>(0, test);
  }
  const open_loop<Core> open(core);
  bool gaps_ahead = open.has_gaps();
  for (std::size_t position = 0; position < open.extent(); ++position) {
    if (!open.alive(position)) continue;
    // Trying one plain row first keeps a run of matches cheap.
    if (!core.template test_wide<scalar>(position, test)) {
      if constexpr (!has_simd || !HAILSHOT_WIDE_CALLBACKS || Core::places < max_lanes) {
        while (!gaps_ahead && position + 1 < open.extent() &&
               !core.template test_wide<scalar>(position + 1, test))
          ++position;
        continue;
      } else {
        const std::size_t end = gaps_ahead ? core.end_of_run(position, open.extent()) : open.extent();
        if (end - position < max_lanes) continue;
        position = detail::dispatch(find_kernel{}, &core, &test, position, end);
        if (position == end) {
          --position;
          continue;
        }
      }
    }
    const std::uint32_t gaps = core.gap_count();
    detail::visit_row(action, core.rows, core.row_at(position));
    if (!open.rows_stayed()) return;
    gaps_ahead |= core.gap_count() != gaps + !open.alive(position);
  }
}

}  // namespace hail::detail
