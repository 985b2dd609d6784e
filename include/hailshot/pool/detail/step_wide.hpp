// The loop behind `step_wide`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "hailshot/pool/detail/loop.hpp"
#include "hailshot/pool/detail/position_list.hpp"
#include "hailshot/simd/detail/dispatch.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Tells the compiler that the callback reaches the rows only through the loop. It then keeps what the
/// callback reads through references, such as `dt`, in registers. g++ takes the hint from here, and clang
/// from a parameter.
template <class Core>
struct unaliased {
  Core* __restrict core;
};

/// A bit for each row of a group that stays alive. As an enum, it aliases no field.
enum class kept_bits : std::uint16_t { all = 0xFFFF };
inline constexpr std::size_t kept_group = 16;

template <class Core, class F>
inline constexpr bool can_kill = returns_keep_flag<F, decltype(std::declval<Core&>().rows[0])>();

/// Updates whole groups of rows from the position `first` on, and stores which of them stay alive.
struct step_wide_kernel {
  template <class Isa, class Core, class F>
  HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, unaliased<Core> pool, F* f, std::size_t first,
                                       std::size_t groups, kept_bits* kept) const {
    run<Isa>(pool.core, *f, first, groups, kept);
  }

  template <class Isa, class Core, class F>
  HAILSHOT_WIDE_INLINE static void run(Core* __restrict core, F& callback, std::size_t first,
                                       std::size_t groups, kept_bits* __restrict kept) {
    std::conditional_t<std::is_const_v<F> && cheap_to_copy<F>, F, F&> f = callback;
    for (std::size_t group = 0; group != groups; ++group) {
      std::uint32_t bits = 0;
      HAILSHOT_UNROLL_2
      for (std::size_t i = 0; i < kept_group; i += Isa::lanes)
        bits |= detail::bits_of(core->template update_wide<Isa>(first + group * kept_group + i, f)) << i;
      if constexpr (can_kill<Core, F>) kept[group] = static_cast<kept_bits>(bits);
    }
  }
};

/// Updates the positions from `first` to `end`, which hold no gap and fit one span, and lists those that die.
template <class Core, class F>
HAILSHOT_INLINE void step_wide_span(Core& core, F& f, std::size_t first, std::size_t end,
                                    position_list& dead) {
  constexpr std::size_t groups_per_block = position_list::block / kept_group;
  kept_bits kept[position_list::span / kept_group + groups_per_block];
  std::size_t groups = 0;
  if constexpr (HAILSHOT_WIDE_CALLBACKS && Core::places >= kept_group) {
    groups = (end - first) / kept_group;
    detail::dispatch(step_wide_kernel{}, unaliased<Core>{&core}, &f, first, groups, &kept[0]);
  } else if (first > end) {
    // Never run, but compiled, so that every build and capacity refuses the same callbacks.
    core.template update_wide<baseline>(first, f);
  }
  for (std::size_t position = first + groups * kept_group; position != end;) {
    const std::size_t base = position, group_end = end - base < kept_group ? end : base + kept_group;
    std::uint32_t dying = 0;
    for (; position != group_end; ++position) {
      if (!detail::update_row(f, core.rows, core.row_at(position))) dying |= 1U << (position - base);
    }
    kept[groups++] = static_cast<kept_bits>(~dying & 0xFFFFU);
  }
  if constexpr (!can_kill<Core, F>) return;
  for (std::size_t i = 0; i < groups_per_block; ++i) kept[groups + i] = kept_bits::all;
  for (std::size_t group = 0; group < groups; group += groups_per_block) {
    std::uint64_t bits;
    std::memcpy(&bits, kept + group, sizeof bits);
    dead.add(first + group * kept_group, ~bits);
  }
}

/// Updates the live positions from `first` to `end`, and passes each span's dead ones to `kill`. The spans go
/// from the last to the first, so that a dead row's gap can be filled at once from rows that are finished.
/// Only a loop inside another can meet gaps.
template <class Core, class F, class Kill>
void step_wide_range(Core& core, F& f, std::size_t first, std::size_t end, const Kill& kill) {
  const bool has_gaps = core.gap_count() != 0;
  while (first < end) {
    const std::size_t run_end = has_gaps ? core.end_of_run(first, end) : end;
    detail::each_span(first, run_end, [&](std::size_t span_first, std::size_t span_end) {
      position_list dead;
      detail::step_wide_span(core, f, span_first, span_end, dead);
      kill(dead);
    });
    first = run_end == first ? first + 1 : run_end;
  }
}

template <class Core, class F>
void step_wide_rows(Core& core, F&& f) {
  const open_loop<Core> open(core);
  // Nothing else can see a temporary callback, so the kernel may copy it.
  constexpr bool temporary =
      !std::is_reference_v<F> && std::is_invocable_v<const F&, decltype(core.rows[0])&>;
  std::conditional_t<temporary, const std::remove_reference_t<F>&, F&> callback = f;
  std::size_t size = core.size();
  detail::step_wide_range(core, callback, 0, open.extent(), [&](const position_list& dead) {
    size -= core.kill_listed(dead, open.is_outermost());
  });
  static_cast<void>(HAILSHOT_CHECK(core.size() == size,
                                   "a step_wide callback spawned or killed; return false, or use each_if"));
}

}  // namespace hail::detail
