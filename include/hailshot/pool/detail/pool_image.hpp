// What a save needs of a pool's inside, in one form for every kind, layout and capacity of pool.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>

#include "hailshot/pool/pool.hpp"
#include "hailshot/storage/table.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// 32-bit numbers at any alignment.
template <class Byte, std::size_t Stride = 4>
struct number_list {
  Byte* bytes = nullptr;

  std::uint32_t operator[](std::size_t index) const {
    std::uint32_t number = 0;
    std::memcpy(&number, bytes + Stride * index, 4);
    return number;
  }
  void set(std::size_t index, std::uint32_t number) const { std::memcpy(bytes + Stride * index, &number, 4); }
  [[nodiscard]] number_list from(std::size_t index) const { return {bytes + Stride * index}; }

  template <class Index>
  void copy_from(const Index* from, std::size_t count) const {
    if constexpr (sizeof(Index) == Stride) std::memcpy(bytes, from, Stride * count);
    for (std::size_t i = 0; sizeof(Index) != Stride && i < count; ++i) set(i, from[i]);
  }
  template <class Index>
  void copy_to(Index* to, std::size_t count) const {
    if constexpr (sizeof(Index) == Stride) std::memcpy(to, bytes, Stride * count);
    for (std::size_t i = 0; sizeof(Index) != Stride && i < count; ++i) to[i] = static_cast<Index>((*this)[i]);
  }
};

struct pool_summary {
  std::uint32_t size = 0;
  std::uint32_t slots = 0;  // How many have ever been used.
  std::uint32_t limit = 0;  // The limit plus one, or 0 if it is the capacity, so that it follows a new one.
  std::uint64_t dropped = 0;
  bool has_ages = false;

  [[nodiscard]] std::uint64_t table_bytes() const {
    return 12 * std::uint64_t{slots} + (has_ages ? 8 * std::uint64_t{size} : 0);
  }
};

/// Each ordering comes with its inverse, so that one pass with no scratch memory proves it a permutation.
template <class Byte>
struct slot_tables : pool_summary {
  number_list<Byte> slot_at;  // The live slots in loop order, then the free ones in order of reuse.
  number_list<Byte, 8> generation, position_of;  // By slot, in pairs as a `slot_table` has them.
  number_list<Byte> by_age;                      // The live positions, oldest first.
  number_list<Byte> age_of;                      // By position.

  slot_tables(const pool_summary& pool, Byte* bytes) : pool_summary(pool) {
    if (bytes == nullptr || slots == 0) return;
    slot_at = {bytes};
    generation = {bytes + std::size_t{4} * slots};
    position_of = {generation.bytes + 4};
    by_age = {bytes + std::size_t{12} * slots};
    if (has_ages) age_of = {by_age.bytes + std::size_t{4} * size};
  }

  void place(std::uint32_t slot, std::uint32_t position) const {
    slot_at.set(position, slot);
    position_of.set(slot, position);
  }

  [[nodiscard]] bool are_consistent() const {
    if (size > slots) return false;
    HAILSHOT_UNROLL_8
    for (std::size_t slot = 0; slot < slots; ++slot) {
      if (position_of[slot] >= slots || slot_at[position_of[slot]] != slot || generation[slot] == 0)
        return false;
    }
    for (std::uint32_t age = 0; has_ages && age < size; ++age) {
      if (by_age[age] >= size || age_of[by_age[age]] != age) return false;
    }
    return true;
  }
};

template <class Container>
concept has_handles = requires { typename Container::handle_type; };

struct pool_image {
  template <class Pool>
  using core_of = std::remove_cvref_t<decltype(pool_access::core(std::declval<Pool&>()))>;
  template <class Pool>
  static constexpr bool evicts = !std::is_empty_v<decltype(core_of<Pool>::ages)>;

  /// It only takes an address, so the pool or table need not have been constructed.
  template <class Container>
  static auto& rows(Container& container) {
    if constexpr (has_handles<Container>) {
      return container.core_.rows;
    } else {
      return container.rows_;
    }
  }

  // ---- Saving ----

  template <class Pool>
  static pool_summary summary(const Pool& pool) {
    const auto& core = pool_access::core(pool);
    const auto limit = static_cast<std::uint32_t>(pool.limit());
    return {core.size(), core.slots.touched(), limit == Pool::capacity() ? 0 : limit + 1, core.dropped,
            evicts<Pool>};
  }

  /// Writes the tables as they will be once any open loop has ended.
  template <class Pool>
  static void write_tables(const Pool& pool, const slot_tables<std::byte>& tables) {
    const slot_tables<std::byte> to = tables;  // No store of bytes can change a local copy.
    const auto& core = pool_access::core(pool);
    core.slots.write_pairs(to.generation.bytes);
    if constexpr (Pool::keeps_order) {
      std::size_t next = 0;
      for (std::size_t at = 0, end = 0; at < core.extent; at = end + (end == at)) {
        end = core.end_of_run(at, core.extent);
        to.slot_at.from(next).copy_from(core.slot_at.items + at, end - at);
        next += end - at;
      }
      if (core.loop) next = core.extent;  // Outside a loop, the slots of gaps are in the free list already.
      for (std::size_t at = core.extent; at < core.ready; ++at)
        to.slot_at.set(next++, core.slot_at.items[at]);
      core.free_slots.each(core.slots,
                           [list = to.slot_at, next](std::uint32_t slot) mutable { list.set(next++, slot); });
    } else {
      to.slot_at.copy_from(core.slot_at.items, to.slots);
    }
    if (core.loop) {  // The slots of what it has killed are freed as `list_dead` gives them.
      std::uint32_t last = core.extent;
      detail::list_dead(core.marks, core.extent, core.gap_count(), [&](const auto& dead) {
        dead.each([&](std::uint32_t position) {
          const std::uint32_t slot = core.slot_at.items[position];
          if constexpr (!Pool::keeps_order) tables.place(tables.slot_at[last - 1], position);
          tables.place(slot, --last);
          tables.generation.set(slot, core.slots.next_generation(slot));
        });
      });
    }
    if constexpr (Pool::keeps_order) {  // Its slots hold serial numbers and links, and not positions.
      HAILSHOT_UNROLL_8
      for (std::size_t at = 0; at < to.slots; ++at)
        to.position_of.set(to.slot_at[at], static_cast<std::uint32_t>(at));
    }
    if constexpr (evicts<Pool>) {
      core.ages.each([to, age = std::uint32_t{0}](std::uint32_t slot) mutable {
        if (to.position_of[slot] >= to.size) return;
        to.by_age.set(age, to.position_of[slot]);
        to.age_of.set(to.position_of[slot], age++);
      });
    }
  }

  /// Gives the rows of the next `room.size()` entities, or null if each row is simply its position. It lists
  /// them in `room`, and moves `position` past them. They are in the order of the tables, if those are
  /// written.
  template <class Pool>
  static const std::byte* list_rows(const Pool& pool, const slot_tables<std::byte>& written,
                                    std::size_t& position, std::span<std::uint32_t> room) {
    const auto& core = pool_access::core(pool);
    if (core.gap_count() == 0 && core_of<Pool>::rows_move) return nullptr;
    if (core.gap_count() == 0) {
      number_list<std::byte>{std::as_writable_bytes(room).data()}.copy_from(core.slot_at.items + position,
                                                                            room.size());
      position += room.size();
    } else if (!Pool::keeps_order && written.slot_at.bytes != nullptr) {
      for (std::uint32_t& row : room) row = core.position_of(written.slot_at[position++]);
    } else {
      for (std::uint32_t& row : room) {
        while (core.is_gap(position)) ++position;
        row = static_cast<std::uint32_t>(core.row_at(position++));
      }
    }
    return std::as_bytes(room).data();
  }

  // ---- Loading. The caller writes the rows afterwards. ----

  /// Whether such a pool can give every live entity its handle, and keep every dead one dead. Free slots past
  /// its capacity can be forgotten.
  template <class Pool>
  static bool fits(const slot_tables<const std::byte>& from) {
    for (std::size_t slot = Pool::capacity(); slot < from.slots; ++slot) {
      if (from.position_of[slot] < from.size) return false;
    }
    if constexpr (sizeof(typename core_of<Pool>::half) == 2) {
      for (std::size_t slot = 0; slot < from.slots && slot < Pool::capacity(); ++slot) {
        if (from.generation[slot] > 0xFFFF) return false;
      }
    }
    return true;
  }

  /// The tables must be consistent, and fit. Gives each entity's row, or null if that is its position.
  template <class Pool>
  static const std::byte* restore(Pool& pool, const slot_tables<const std::byte> from) {
    using index = typename core_of<Pool>::index;
    constexpr auto capacity = static_cast<std::uint32_t>(Pool::capacity());
    const auto moves = detail::plus(pool.core_.moves, 1);
    auto& core = *::new (static_cast<void*>(&pool.core_)) core_of<Pool>;
    core.moves = moves;
    core.dropped = from.dropped;
    if (from.limit != 0 && from.limit <= capacity) pool.set_limit(from.limit - 1);
    if (from.slots == 0) return nullptr;

    core.slots.read_pairs(from.slots < capacity ? from.slots : capacity, from.generation.bytes);
    from.slot_at.copy_to(core.slot_at.items, from.size);
    core.extent = core.ready = from.size;
    // Every free slot goes after the live ones, as when all entities have died at once.
    for (std::uint32_t at = from.size; at < from.slots; ++at) {
      if (from.slot_at[at] >= capacity) continue;
      core.slots.place(from.slot_at[at]) = core.ready;
      core.slot_at.items[core.ready++] = static_cast<index>(from.slot_at[at]);
    }
    for (std::uint32_t age = 0; evicts<Pool> && age < from.size; ++age)
      core.ages.add(from.slot_at[from.has_ages ? from.by_age[age] : age]);
    return core_of<Pool>::rows_move ? nullptr : from.slot_at.bytes;
  }

  template <class Table>
  static void resize(Table& table, std::size_t size) {
    table.size_ = size;
  }
};

}  // namespace hail::detail
