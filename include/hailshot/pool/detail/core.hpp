// A pool's state and the rules that keep it whole, shared by all three kinds of pool.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hailshot/pool/detail/age_list.hpp"
#include "hailshot/pool/detail/callback.hpp"
#include "hailshot/pool/detail/compact.hpp"
#include "hailshot/pool/detail/index_remap.hpp"
#include "hailshot/pool/detail/loop_token.hpp"
#include "hailshot/pool/detail/marks.hpp"
#include "hailshot/pool/detail/slot_table.hpp"
#include "hailshot/pool/handle.hpp"
#include "hailshot/simd/detail/dispatch.hpp"
#include "hailshot/storage/detail/storage.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// What happens to the other entities when one is removed.
enum class removal : std::uint8_t {
  swap,   // The last row moves into the gap.
  shift,  // Later rows move down.
  unlist  // Rows stay in their slots, and only the list of slots shifts.
};

/// These have types of their own, so the compiler knows that no store to a field can change them.
enum class counter : std::uint32_t {};
enum class flag : std::uint8_t { no, yes };

HAILSHOT_INLINE constexpr counter plus(counter count, std::uint32_t more) {
  return counter{static_cast<std::uint32_t>(count) + more};
}

/// A position is an entity's turn in a loop. Positions below `extent` hold a live entity or a gap.
/// Inside a loop, a kill only makes a gap; the slot is released and the gap closed when the outermost loop
/// ends. Outside, the slot is released at once, and an order-keeping pool leaves the gap until it needs it
/// closed. So neither handles nor order depend on how many read-only loops a game runs.
///
/// Positions from `extent` to `ready` hold the most recently freed slots, each with that position as its
/// place, so a spawn there writes only the row. A pool that swaps keeps all its free slots so. The others do
/// only when all their entities die at once, and move those slots to their free list before any row shifts.
template <removal Removal, HAILSHOT_ENTITY Entity, std::size_t N, class Options>
struct pool_core {
  static constexpr bool keeps_order = Removal != removal::swap;
  static constexpr bool rows_move = Removal != removal::unlist;

  // Spare positions let a full pool alternate kills and spawns without closing a gap for each. They cost at
  // most four bytes an entity.
  static constexpr std::size_t spare_for_rows =
      4 * N / (storage<Entity, 1, typename Options::layout_type>::row_bytes + 6);
  static constexpr std::size_t places = N + (!keeps_order                          ? 0
                                             : rows_move && spare_for_rows < N / 4 ? spare_for_rows
                                                                                   : N / 4);

  using held = pool_core&;
  using half = typename Options::handle_half;
  using handle_type = handle<Entity, typename Options::tag_type, half>;
  using index = std::conditional_t<(N < 0x10000), std::uint16_t, std::uint32_t>;
  using rows_type = storage<Entity, rows_move ? places : N, typename Options::layout_type>;
  static constexpr bool is_columnar = rows_move && rows_type::has_columns;

  // The counters come first: the compiler can then tell that no byte-sized field overlaps them.
  counter gaps{};
  counter moves{};  // Changes whenever rows may have moved, so that iterators and `get` results can tell.
  flag killed{};    // Set by each kill in a loop, to tell `step` that gaps may lie ahead.
  std::uint32_t extent = 0;
  std::uint32_t ready = 0;
  std::uint32_t withheld = 0;  // The capacity less the limit, so that a new pool is all zeros.
  loop_token loop;
  std::uint64_t dropped = 0;
  alignas(array_alignment<mark, N>) mark marks[(places + mark_block - 1) / mark_block * mark_block]{};
  slot_table<N, half> slots;
  uninitialised_array<index, places> slot_at;
  HAILSHOT_EMPTY_OK std::conditional_t<keeps_order, free_list<N>, no_free_list> free_slots;
  HAILSHOT_EMPTY_OK std::conditional_t<keeps_order, index_remap<places>, no_remap> remap;
  HAILSHOT_EMPTY_OK std::conditional_t<Options::evicts, age_list<N, index>, no_ages> ages;
  rows_type rows;

  // ---- Finding entities ----

  HAILSHOT_INLINE bool in_loop() const { return loop && !loop.is_stale(this); }
  HAILSHOT_INLINE std::size_t limit() const { return N - withheld; }
  HAILSHOT_INLINE std::uint32_t gap_count() const { return static_cast<std::uint32_t>(gaps); }
  HAILSHOT_INLINE std::uint32_t size() const { return extent - gap_count(); }
  HAILSHOT_INLINE std::size_t room() const {
    const std::size_t used = in_loop() ? extent : size();
    return used < limit() ? limit() - used : 0;
  }
  HAILSHOT_INLINE bool is_gap(std::size_t position) const { return marks[position] != mark::live; }

  /// The end of a run of positions with no gap. It looks only a short way, so a loop that asks often stays
  /// linear.
  HAILSHOT_INLINE std::size_t end_of_run(std::size_t first, std::size_t end) const {
    constexpr std::size_t longest_run = 256;
    const std::size_t count = end - first < longest_run ? end - first : longest_run;
    const void* gap = std::memchr(marks + first, static_cast<int>(mark::dead), count);
    return gap == nullptr ? first + count : static_cast<std::size_t>(static_cast<const mark*>(gap) - marks);
  }

  HAILSHOT_INLINE std::uint32_t position_of(std::uint32_t slot) const {
    return remap.position_of(slots.place(slot));
  }
  HAILSHOT_INLINE std::size_t row_at(std::size_t position) const {
    if constexpr (rows_move) {
      return position;
    } else {
      return slot_at.items[position];
    }
  }
  HAILSHOT_INLINE std::size_t row_of(std::uint32_t slot) const {
    return rows_move ? position_of(slot) : slot;
  }

  /// The entities at `Isa::lanes` positions from `first` on.
  template <class Isa>
  HAILSHOT_WIDE_INLINE auto load_wide(std::size_t first) const {
    if constexpr (Isa::lanes == 1) {
      return rows[row_at(first)];
    } else if constexpr (rows_move) {
      return rows.template load_wide<Isa>(first, consecutive{});
    } else {
      return rows.template load_wide<Isa>(0, slot_at.items + first);
    }
  }

  /// Gives `f(row)` for a wide row of the entities from `first` on, and stores the fields that `f` assigns
  /// to.
  template <class Isa, class F>
  HAILSHOT_WIDE_INLINE wide_of<bool, Isa> update_wide(std::size_t first, F& f) {
    if constexpr (Isa::lanes == 1) {
      return detail::update_row(f, rows, row_at(first));
    } else {
      auto values = load_wide<Isa>(first);
      const auto keep = detail::call_wide<Isa>(
          f, members<field_count<Entity>>::apply(values, assemble<wide_row<Entity, Isa>>{}));
      if constexpr (rows_move) {
        rows.template store_wide<Isa, true>(first, consecutive{}, values);
      } else {
        rows.template store_wide<Isa, true>(0, slot_at.items + first, values);
      }
      return keep;
    }
  }

  /// Gives `f(row)` for a read-only wide row of the entities from `first` on.
  template <class Isa, class F>
  HAILSHOT_WIDE_INLINE wide_of<bool, Isa> test_wide(std::size_t first, F& f) const {
    const auto values = load_wide<Isa>(first);
    if constexpr (Isa::lanes == 1) {
      return static_cast<bool>(f(values));
    } else {
      return detail::call_wide<Isa>(
          f, members<field_count<Entity>>::apply(values, assemble<const_wide_row<Entity, Isa>>{}));
    }
  }

  HAILSHOT_INLINE handle_type handle_for(std::uint32_t slot) const {
    return {static_cast<half>(slot), slots.generation(slot)};
  }
  HAILSHOT_INLINE bool in_use(std::size_t slot) const {
    return slot < slots.touched() && slots.place(slot) < remap.serial_at_end(extent);
  }
  HAILSHOT_INLINE bool holds(handle_type h) const {
    return in_use(h.slot) && slots.generation(h.slot) == h.generation;
  }
  HAILSHOT_INLINE bool alive(handle_type h) const {
    return holds(h) && !(loop && is_gap(position_of(h.slot)));
  }

  static constexpr std::uint32_t nowhere = ~std::uint32_t{0};

  /// The position that a row views, or `nowhere` if its entity has been removed.
  HAILSHOT_INLINE std::uint32_t find(const const_row<Entity>& viewed) const {
    const std::size_t at = rows.index_of(viewed);
    if (!HAILSHOT_CHECK(at < (rows_move ? places : N), "that row belongs to another pool")) return nowhere;
    if constexpr (rows_move) {
      return at < extent && (loop || !is_gap(at)) ? static_cast<std::uint32_t>(at) : nowhere;
    } else {
      return in_use(at) ? position_of(static_cast<std::uint32_t>(at)) : nowhere;
    }
  }

  // ---- Spawning and killing ----

  HAILSHOT_INLINE handle_type spawn(const value<Entity>& entity) {
    if ((loop || extent + withheld >= N) && !make_room()) return {};
    if (extent >= ready) find_slot(extent);
    const std::uint32_t position = extent;
    const std::uint32_t slot = slot_at.items[position];
    const handle_type spawned = handle_for(slot);
    ages.add(slot);
    rows.store(rows_move ? position : slot, entity);
    extent = position + 1;
    return spawned;
  }

  /// Takes `count` new positions, whose rows the caller must write. `extent` must stay within N.
  HAILSHOT_INLINE void claim(std::uint32_t count) {
    const std::uint32_t first = extent, end = first + count;
    for (std::uint32_t position = first > ready ? first : ready; position < end; ++position)
      find_slot(position);
    for (std::uint32_t position = first; position < end; ++position) ages.add(slot_at.items[position]);
    extent = end;
  }

  HAILSHOT_INLINE void leave_gap(std::size_t position) {
    marks[position] = mark::dead;
    gaps = plus(gaps, 1);
  }

  /// False if the entity was dead already.
  HAILSHOT_INLINE bool kill_in_loop(std::size_t position) {
    if (is_gap(position)) return false;
    leave_gap(position);
    killed = flag::yes;
    return true;
  }

  /// False if the entity was dead already.
  HAILSHOT_INLINE bool kill(std::uint32_t position) {
    return in_loop() ? kill_in_loop(position) : kill_outside_loop(position);
  }

  void clear() {
    settle();
    if (loop) {
      std::memset(marks, static_cast<int>(mark::dead), extent);
      gaps = counter{extent};
      killed = flag::yes;
      return;
    }
    if (keeps_order && gap_count() != 0) {
      // Only slots need closing up, as no row will be kept.
      std::uint32_t kept = 0;
      for (std::uint32_t position = 0, end = extent; position < end; ++position) {
        slot_at.items[kept] = slot_at.items[position];
        kept += !is_gap(position);
      }
      return remove_all(kept);
    }
    remove_all(extent);
  }

  // ---- Loops ----

  /// The outermost loop starts with no gaps, and gets a token for `close_loop`. An inner one gets an empty
  /// token.
  HAILSHOT_INLINE loop_token open_loop() {
    settle();
    if (loop) return {};
    close_gaps();
    return loop = loop_token::open(this);
  }

  HAILSHOT_INLINE void close_loop(loop_token token) {
    token.close();
    if (HAILSHOT_CHECK(loop == token, "a pool was assigned to inside one of its loops")) sweep();
  }

  /// If the pool is a copy that was made inside a loop, this finishes what the end of that loop would have
  /// done.
  HAILSHOT_INLINE void settle() {
    if (loop && loop.is_stale(this)) sweep();
  }

  /// Outside a loop only.
  HAILSHOT_INLINE void close_gaps() {
    if constexpr (keeps_order) {
      if (gap_count() != 0) shift_down();
    }
  }

  /// Kills the entities that a wide loop has found dead, and gives their number. If that is the only loop, a
  /// swapping pool removes them at once, while their rows are still in the cache. That moves only rows which
  /// the loop has finished with, and gives the order that `sweep` would.
  HAILSHOT_NOINLINE std::uint32_t kill_listed(const position_list& dead, bool outermost) {
    const std::uint32_t before = size();
    if (keeps_order || !outermost || gap_count() != 0) {
      dead.each([this](std::uint32_t position) { kill_in_loop(position); });
    } else if constexpr (!keeps_order) {
      extent = release_listed<false>(dead, extent);
      moves = plus(moves, 1);
    }
    return before - size();
  }

  /// Gives every row its position as its serial number. There must be no gaps.
  void renumber(std::uint32_t old_extent) {
    remap.restart(old_extent);
    for (std::uint32_t position = 0, end = extent; position < end; ++position)
      slots.place(slot_at.items[position]) = position;
  }

  /// Copies only what `other` has in use.
  void assign(const pool_core& other) {
    remap.assign(extent, other.remap, other.extent);
    if (gap_count() != 0 || other.gap_count() != 0)
      std::memcpy(marks, other.marks, extent > other.extent ? extent : other.extent);
    std::memcpy(slot_at.items, other.slot_at.items,
                (other.extent > other.ready ? other.extent : other.ready) * sizeof(index));
    slots.assign(other.slots);
    free_slots = other.free_slots;
    ages.assign(other.ages, slots.touched());
    rows.copy_rows(0, other.rows, 0, rows_move ? other.extent : slots.touched());
    gaps = other.gaps;
    moves = plus(moves, 1);
    extent = other.extent;
    ready = other.ready;
    withheld = other.withheld;
    dropped = other.dropped;
    loop = {};
    if (other.loop) sweep();
  }

 private:
  /// For a spawn inside a loop, or when `extent` has reached the limit. Counts a drop if there is no room.
  HAILSHOT_NOINLINE bool make_room() {
    settle();
    if constexpr (Options::evicts) {
      while (!loop && size() >= limit() && limit() != 0) remove(position_of(ages.oldest()), ages.oldest());
    }
    if ((loop ? extent : size()) >= limit()) {
      ++dropped;
      return false;
    }
    if (extent == places) close_gaps();
    return true;
  }

  /// Out of line, so that a callback which kills stays small.
  HAILSHOT_NOINLINE bool kill_outside_loop(std::uint32_t position) {
    const std::uint32_t slot = slot_at.items[position];
    if (loop) {  // The pool is a copy that was made inside a loop.
      if (is_gap(position)) return false;
      sweep();
      position = position_of(slot);
    }
    remove(position, slot);
    return true;
  }

  /// Gives a slot to the first position that lacks one.
  HAILSHOT_INLINE void find_slot(std::uint32_t position) {
    if constexpr (keeps_order) {
      slot_at.items[position] = static_cast<index>(free_slots.take(slots, remap.serial_at_end(position)));
    } else if (!Options::evicts || position == ready) {
      slot_at.items[position] = static_cast<index>(slots.add(position));
      ready = position + 1;
    }
  }

  HAILSHOT_INLINE void list_ready_slots() {
    if constexpr (keeps_order) {
      for (; ready > extent; --ready) free_slots.give(slots, slot_at.items[ready - 1]);
      ready = 0;
    }
  }

  HAILSHOT_INLINE void release(std::uint32_t slot) {
    ages.remove(slot);
    slots.retire(slot);
    if constexpr (keeps_order) free_slots.give(slots, slot);
  }

  /// Moves the last row to a dead one's position, and the dead one's slot to the last position.
  HAILSHOT_INLINE void fill_from(std::uint32_t position, std::uint32_t slot, std::uint32_t last) {
    const index moved = slot_at.items[last];
    slot_at.items[position] = moved;
    slot_at.items[last] = static_cast<index>(slot);
    slots.place(moved) = position;
    slots.place(slot) = last;
    rows.move_row(position, last);
  }

  HAILSHOT_INLINE void remove(std::uint32_t position, std::uint32_t slot) {
    if constexpr (keeps_order) {
      list_ready_slots();
      leave_gap(position);
      remap.remove_later(slots.place(slot));
    } else {
      fill_from(position, slot, --extent);
    }
    release(slot);
    moves = plus(moves, 1);
  }

  /// Empties the pool, whose slots in use are those at the first `count` positions.
  void remove_all(std::uint32_t count) {
    for (std::uint32_t position = 0; position < count; ++position) {
      const std::uint32_t slot = slot_at.items[position];
      ages.remove(slot);
      slots.retire(slot);
      if constexpr (keeps_order) slots.place(slot) = position;
    }
    remap.restart(extent);
    if (gap_count() != 0) std::memset(marks, 0, extent);
    gaps = counter{};
    extent = 0;
    ready = ready > count ? ready : count;
    moves = plus(moves, 1);
  }

  /// Ends a loop, and removes what it killed. Going from the highest position down, the last row is never a
  /// gap still to come.
  HAILSHOT_NOINLINE void sweep() {
    loop = {};
    if (gap_count() == 0) return;
    if (gap_count() == extent) return remove_all(extent);
    list_ready_slots();
    std::uint32_t last = extent;
    detail::list_dead(marks, extent, gap_count(),
                      [&](const auto& dead) { last = release_listed<true>(dead, last); });
    if constexpr (keeps_order) {
      shift_down();
    } else {
      extent = last;
      gaps = counter{};
      moves = plus(moves, 1);
    }
  }

  /// Frees the slots of a batch of dead rows. A swapping pool fills their gaps from the rows below `last`,
  /// and gives its new end.
  template <bool Marked, class Batch>
  HAILSHOT_INLINE std::uint32_t release_listed(const Batch& dead, std::uint32_t last) {
    // Up to about this many rows stay in a level 2 cache.
    constexpr std::size_t cached = 0x80000 / (rows_type::row_bytes + 12);
    if (has_simd && N > cached && extent > cached) prefetch_for(dead, last);
    dead.each([&](std::uint32_t position) {
      const std::uint32_t slot = slot_at.items[position];
      if constexpr (keeps_order) {
        remap.remove(slots.place(slot));
      } else {
        fill_from(position, slot, --last);
        if constexpr (Marked) marks[position] = mark::live;
      }
      release(slot);
    });
    return last;
  }

  template <class Batch>
  HAILSHOT_INLINE void prefetch_for(const Batch& dead, std::uint32_t last) {
    dead.each([&](std::uint32_t position) {
      HAILSHOT_PREFETCH(&slot_at.items[position]);
      if constexpr (!keeps_order) rows.prefetch_row(position);
    });
    dead.each([&](std::uint32_t position) {
      HAILSHOT_PREFETCH(&slots.place(slot_at.items[position]));
      if constexpr (!keeps_order) HAILSHOT_PREFETCH(&slots.place(slot_at.items[--last]));
    });
  }

  HAILSHOT_NOINLINE void shift_down() {
    detail::dispatch(compact_kernel{}, this);
    const std::uint32_t old_extent = extent;
    const bool spent = remap.needs_restart(gap_count(), size());
    extent = size();
    gaps = counter{};
    moves = plus(moves, 1);
    if (spent) {
      renumber(old_extent);
    } else {
      remap.gaps_closed(old_extent);
    }
  }

  struct compact_kernel {
    template <class Isa>
    HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, pool_core* self) const {
      const auto compact_with_slots = [self](auto*... arrays) HAILSHOT_WIDE_LAMBDA {
        detail::compact<Isa, places>(self->marks, self->extent, &self->slot_at.items[0], arrays...);
      };
      if constexpr (rows_move) {
        self->rows.with_arrays(compact_with_slots);
      } else {
        compact_with_slots();
      }
    }
  };
};

}  // namespace hail::detail
