// The loops behind `step`, shaped so that compilers vectorise the user's callback with no change in meaning.
//
// The two fast loops test for no gaps. If the callback kills other than by its verdict, one may lie ahead, so
// they stop and give the position that they reached. For a callback that cannot, the compiler drops that test
// too.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>

#include "hailshot/pool/core.hpp"
#include "hailshot/pool/dispatch.hpp"
#include "hailshot/pool/loop.hpp"

namespace hail::detail {

/// Calls a user's callback on a row, and gives its verdict, which is true if it returns nothing.
/// The row is built in place where it can be, as a debug build pays for each copy; `auto&` needs an lvalue.
template <class F, class Rows>
HAILSHOT_FLATTEN HAILSHOT_INLINE bool visit(F& f, Rows& rows, std::size_t at) {
  using row_type = decltype(rows[at]);
  static_assert(std::is_invocable_v<F&, row_type&>,
                "hailshot: the callback must take one row, as in [](auto b) {...}");
  using verdict = std::remove_cvref_t<std::invoke_result_t<F&, row_type&>>;
  static_assert(std::is_void_v<verdict> || std::is_integral_v<verdict>,
                "hailshot: a step callback returns true to keep the entity, false to kill it, or nothing");
  if constexpr (!std::is_void_v<verdict> && std::is_invocable_v<F&, row_type>) {
    return static_cast<bool>(f(rows[at]));
  } else {
    row_type viewed = rows[at];
    if constexpr (std::is_void_v<decltype(f(viewed))>) {
      f(viewed);
      return true;
    } else {
      return static_cast<bool>(f(viewed));
    }
  }
}

/// Stores every verdict, so that the loop has no branch.
template <class Core, class F>
HAILSHOT_INLINE std::size_t step_branchless(Core& core, F& f, std::size_t first, std::size_t count) {
  core.disturbed = flag::no;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t position = first + i;
    HAILSHOT_ASSUME(position < Core::places);
    const flattened<F> flat{f};
    const bool keep = visit(flat, core.rows, core.row_at(position));
    if (core.disturbed == flag::yes) {
      if (!keep) core.kill_in_loop(position);
      return position + 1;
    }
    if constexpr (HAILSHOT_STORES_EVERY_VERDICT ||
                  !std::is_void_v<std::invoke_result_t<F&, decltype(core.rows[0])&>>) {
      core.marks[position] = keep ? mark::live : mark::dead;
      core.gaps = plus(core.gaps, keep ? 0U : 1U);  // With `!keep`, g++ cannot vectorise `return a || b`.
    }
  }
  return first + count;
}

/// Takes as many rows as fill whole vectors: a long run of 64s, then 16 at a time.
template <cpu_path Path, class Core, class F>
HAILSHOT_INLINE std::size_t step_vectors(Core& core, F& f, std::size_t extent) {
  constexpr std::size_t wide = Path == cpu_path::portable ? 16 : 64;
  std::size_t position = step_branchless(core, f, 0, extent / wide * wide);
  if constexpr (wide > 16) {
    while (core.disturbed == flag::no && position + 16 <= extent)
      position = step_branchless(core, f, position, 16);
  }
  return position;
}

/// Whether a loop may work from a local copy of a callback, whose captures then stay in registers.
template <class F>
inline constexpr bool cheap_to_copy =
    std::is_trivially_copy_constructible_v<F>&& std::is_trivially_destructible_v<F> &&
    sizeof(std::decay_t<F>) <= 256;  // A plain function has no size.

/// Nothing else can see a temporary callback, so it may be copied out and back.
template <bool Temporary>
struct step_kernel {
  template <class Path, class Core, class F>
  HAILSHOT_INLINE std::size_t operator()(Path /*path*/, Core* core, F* f, std::size_t extent) const {
    typename Core::held held = *core;
    if constexpr (Temporary && cheap_to_copy<F>) {
      F local = *f;
      const std::size_t position = step_vectors<Path::value>(held, local, extent);
      ::new (static_cast<void*>(f)) F(local);
      return position;
    } else {
      return step_vectors<Path::value>(held, *f, extent);
    }
  }
};

/// For rows that are not in columns, where a branch is cheaper than storing every verdict. Compilers would
/// vectorise a loop over records too, but picking their fields apart makes a light callback twice as slow.
template <class Core, class F>
HAILSHOT_INLINE std::size_t step_scalar(Core& core, F& f, std::size_t extent) {
  // A small processor has room to unroll only packed arithmetic, beside which the loop's own instructions
  // count.
  constexpr std::size_t group = Core::places < 256                  ? 1
                                : HAILSHOT_HAS_VECTORS              ? 4
                                : Core::rows_type::has_packed_field ? 8
                                                                    : 1;
  const std::size_t end = extent / group * group;
  const std::size_t fetch_end = fetch_limit<Core, group>(end);
  std::uint32_t gaps = 0;
  core.disturbed = flag::no;
  for (std::size_t first = 0; first != end; first += group) {
    if (first < fetch_end) fetch_ahead<group>(core, first);
    HAILSHOT_UNROLL_8
    for (std::size_t i = 0; i < group; ++i) {
      const std::size_t position = first + i;
      const bool keep = visit(f, core.rows, core.row_at(position));
      if (core.disturbed == flag::yes) {
        if (!keep) core.kill_in_loop(position);
        return position + 1;
      }
      if (!keep) {
        core.marks[position] = mark::dead;
        core.gaps = tally{++gaps};
      }
    }
  }
  return end;
}

template <class Core, class F>
HAILSHOT_INLINE void step_rows(Core& core, F&& f, std::size_t extent, [[maybe_unused]] bool gapless) {
  std::size_t position = 0;
  if constexpr (HAILSHOT_WIDE_CALLBACKS && HAILSHOT_HAS_VECTORS && Core::is_columnar && Core::places >= 16) {
    constexpr bool temporary = std::is_class_v<F> && !std::is_const_v<F>;
    if (gapless && extent >= 16) position = run_wide(step_kernel<temporary>{}, &core, &f, extent);
  } else if constexpr (HAILSHOT_WIDE_CALLBACKS) {
    if (gapless) position = step_scalar(core, f, extent);
  }
  for (; position < extent; ++position) {
    if (!core.is_gap(position) && !visit(f, core.rows, core.row_at(position))) core.kill_in_loop(position);
  }
}

}  // namespace hail::detail
