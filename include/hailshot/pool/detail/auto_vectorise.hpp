// Gives the compiler's auto-vectoriser its chance with the plain callbacks of `step` and `spawn_block`.
// Whether it takes the chance depends on the callback and the compiler, so nothing else in the library relies
// on this file.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>

#include "hailshot/pool/detail/callback.hpp"
#include "hailshot/pool/detail/core.hpp"
#include "hailshot/simd/cpu_path.hpp"

#include "hailshot/detail/macros.hpp"

// At -O2, g++ gives up on a loop that needs an overlap test, that does float arithmetic after `&&`, or whose
// branches its redundancy pass has multiplied. These options lift those limits for one function, and change
// no value. Before g++ 12 they would reset the command line's options.
#if HAILSHOT_GNU && !defined(__clang__) && __GNUC__ >= 12
#define HAILSHOT_WITH_VECTORISER(...)                                                             \
  [[gnu::optimize("tree-vectorize", "vect-cost-model=dynamic", "no-trapping-math", "no-tree-pre", \
                  "no-tree-loop-distribute-patterns", __VA_ARGS__),                               \
    gnu::noipa]]
// Only flattening inlines across such options, and it passes over any function that g++ has cloned.
#define HAILSHOT_FLATTEN_FIRST [[gnu::flatten, gnu::noclone]] inline
// A function with no float of its own would take its float options from the callback that it inlines.
#define HAILSHOT_KEEP_OPTIONS() \
  float unused;                 \
  __asm__ volatile("" : "=r"(unused))
#else
#define HAILSHOT_WITH_VECTORISER(...)
#define HAILSHOT_FLATTEN_FIRST HAILSHOT_FLATTEN HAILSHOT_INLINE
#define HAILSHOT_KEEP_OPTIONS() static_cast<void>(0)
#endif

namespace hail::detail {

#if defined(__OPTIMIZE__) || defined(_MSC_VER)
inline constexpr bool may_vectorise = HAILSHOT_WIDE_CALLBACKS && has_simd;
#else
inline constexpr bool may_vectorise = false;
#endif

/// Calls `f` as one flat function, however many helpers it has, so that a loop can take it in whole.
template <class F>
struct flattened {
  F& f;

  template <class... Arguments>
  HAILSHOT_FLATTEN_FIRST auto operator()(Arguments... arguments) const -> decltype(f(arguments...)) {
    return f(arguments...);
  }
};

// Each of these runs `loop(rows, arguments...)`, where `rows` is how many rows are worth a turn of the main
// loop.
template <class Loop, class... Arguments>
HAILSHOT_WITH_VECTORISER("tree-vectorize")
HAILSHOT_FLATTEN HAILSHOT_NOINLINE auto run_portable(Loop& loop, Arguments... arguments) {
  HAILSHOT_KEEP_OPTIONS();
  return flattened<Loop>{loop}(std::integral_constant<std::size_t, 16>{}, arguments...);
}

#if HAILSHOT_GNU && HAILSHOT_X86_LANES == 16
template <class Loop, class... Arguments>
HAILSHOT_FOR_AVX2 HAILSHOT_WITH_VECTORISER("tree-vectorize") HAILSHOT_FLATTEN HAILSHOT_NOINLINE
    auto run_avx2(Loop& loop, Arguments... arguments) {
  HAILSHOT_KEEP_OPTIONS();
  return flattened<Loop>{loop}(std::integral_constant<std::size_t, 64>{}, arguments...);
}

template <class Loop, class... Arguments>
HAILSHOT_FOR_AVX512 HAILSHOT_WITH_VECTORISER("fp-contract=off") HAILSHOT_FLATTEN HAILSHOT_NOINLINE
    auto run_avx512(Loop& loop, Arguments... arguments) {
  HAILSHOT_KEEP_OPTIONS();
  return flattened<Loop>{loop}(std::integral_constant<std::size_t, 64>{}, arguments...);
}
#endif

template <class Loop, class... Arguments>
HAILSHOT_INLINE auto run_vectorised(Loop&& loop, Arguments... arguments) {
#if HAILSHOT_GNU && HAILSHOT_X86_LANES == 16
  const cpu_path path = hail::active_path();
  // Before 12.3, g++'s vectoriser fuses multiply-adds on AVX-512 whatever it is told (GCC bug 107647).
#if defined(__clang__) || __GNUC__ * 100 + __GNUC_MINOR__ >= 1203
  if constexpr (widest_path == cpu_path::avx512) {
    if (path == cpu_path::avx512) return detail::run_avx512(loop, arguments...);
  }
#endif
  if (path >= cpu_path::avx2) return detail::run_avx2(loop, arguments...);
#endif
  return detail::run_portable(loop, arguments...);
}

/// Stores every keep flag, so that the loop has no branch. It tests for no gaps: if the callback calls
/// `kill`, one may lie ahead, so the loop stops. It gives the position that it reached.
template <class Core, class F>
HAILSHOT_INLINE std::size_t step_branchless(Core& core, F& f, std::size_t first, std::size_t count) {
#if defined(__clang__)
  constexpr bool stores_flags = detail::returns_keep_flag<F, decltype(core.rows[0])>();
#else
  constexpr bool stores_flags =
      true;  // Even idle stores pay, as they make g++ work on four vectors at a time.
#endif
  core.killed = flag::no;
  counter gaps = core.gaps;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t position = first + i;
#if defined(__clang__)
    __builtin_assume(position < Core::places);  // The range tells clang that the columns do not overlap.
#endif
    const flattened<F> flat{f};
    const bool keep = detail::update_row(flat, core.rows, core.row_at(position));
    if (core.killed == flag::yes) {
      if (!keep) core.kill_in_loop(position);
      return position + 1;
    }
    if constexpr (stores_flags) {
      core.marks[position] = keep ? mark::live : mark::dead;
      core.gaps = gaps = plus(gaps, keep ? 0U : 1U);  // With `!keep`, g++ cannot vectorise `return a || b`.
    }
  }
  return first + count;
}

/// Takes as many rows as fill whole vectors. Nothing else can see a `Temporary` callback, so it may be
/// copied.
template <bool Temporary>
struct step_vectors {
  template <class Rows, class Core, class F>
  HAILSHOT_INLINE std::size_t operator()(Rows rows, Core* pointer, F* f, std::size_t extent) const {
    typename Core::held core = *pointer;
    std::conditional_t<Temporary && cheap_to_copy<F>, F, F&> local = *f;
    std::size_t position = detail::step_branchless(core, local, 0, extent / rows * rows);
    if constexpr (Rows::value > 16) {
      while (core.killed == flag::no && position + 16 <= extent)
        position = detail::step_branchless(core, local, position, 16);
    }
    if constexpr (Temporary && cheap_to_copy<F>) ::new (static_cast<void*>(f)) F(local);
    return position;
  }
};

/// Stores `make(i)` in the row `first + i`, for whole groups of rows.
template <std::size_t Group>
struct fill_vectors {
  template <class Rows, class Core, class Make>
  HAILSHOT_INLINE void operator()(Rows /*rows*/, Core* core, Make make, std::size_t first,
                                  std::size_t groups) const {
    for (std::size_t done = 0; done < groups * Group; done += Group) {
      for (std::size_t i = 0; i < Group; ++i) core->rows.store(first + done + i, make(done + i));
    }
  }
};

}  // namespace hail::detail

#undef HAILSHOT_WITH_VECTORISER
#undef HAILSHOT_FLATTEN_FIRST
#undef HAILSHOT_KEEP_OPTIONS
