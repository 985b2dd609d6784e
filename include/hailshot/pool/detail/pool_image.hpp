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
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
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
concept has_handles = requires {
  typename Container::handle_type;
};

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
  static void write_tables(const Pool& pool, const slot_tables<std::byte> to) {
    const auto& core = pool_access::core(pool);
    const std::uint32_t extent = core.extent;
    core.slots.write_pairs(to.generation.bytes);
    if constexpr (Pool::keeps_order) {
      std::uint32_t next = 0;
      for (std::uint32_t at = 0; at < extent; ++at) {
        if (!core.is_gap(at)) to.place(core.slot_at.items[at], next++);
      }
      if (core.loop) next = extent;  // Outside a loop, the slots of gaps are in the free list already.
      for (std::uint32_t at = extent; at < core.ready; ++at) to.place(core.slot_at.items[at], next++);
      core.free_slots.each(core.slots, [to, next](std::uint32_t slot) mutable { to.place(slot, next++); });
    } else {
      copy_indices<4, sizeof(core.slot_at.items[0])>(to.slot_at.bytes, core.slot_at.items, to.slots);
    }
    if (core.loop) {  // The slots of what it has killed are freed as `list_dead` gives them.
      std::uint32_t last = extent;
      detail::list_dead(core.marks, extent, core.gap_count(), [&](const auto& dead) {
        dead.each([&](std::uint32_t position) {
          const std::uint32_t slot = core.slot_at.items[position];
          if constexpr (!Pool::keeps_order) to.place(to.slot_at[last - 1], position);
          to.place(slot, --last);
          to.generation.set(slot, core.slots.next_generation(slot));
        });
      });
    }
    if constexpr (evicts<Pool>) {
      core.ages.each([to, age = std::uint32_t{0}](std::uint32_t slot) mutable {
        if (to.position_of[slot] >= to.size) return;
        to.by_age.set(age, to.position_of[slot]);
        to.age_of.set(to.position_of[slot], age++);
      });
    }
  }

  /// Lists the rows of the next entities from `position` on, and moves `position` past them. They are in the
  /// order of the tables, if those have been written. It gives null if each row is simply its position.
  template <class Pool>
  static const std::byte* list_rows(const Pool& pool, const slot_tables<std::byte>& written,
                                    std::size_t& position, std::span<std::uint32_t> rows) {
    const auto& core = pool_access::core(pool);
    if (core_of<Pool>::rows_move && core.gap_count() == 0) return nullptr;
    if (core.gap_count() == 0) {
      copy_indices<4, sizeof(core.slot_at.items[0])>(rows.data(), core.slot_at.items + position, rows.size());
      position += rows.size();
    } else if (!Pool::keeps_order && written.slot_at.bytes != nullptr) {
      for (std::uint32_t& row : rows) row = core.position_of(written.slot_at[position++]);
    } else {
      for (std::size_t listed = 0; listed < rows.size(); listed += !core.is_gap(position++))
        rows[listed] = static_cast<std::uint32_t>(core.row_at(position));
    }
    return std::as_bytes(rows).data();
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
    copy_indices<sizeof(index), 4>(core.slot_at.items, from.slot_at.bytes, from.size);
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

 private:
  /// Copies numbers of `From` bytes to numbers of `To` bytes.
  template <std::size_t To, std::size_t From>
  static void copy_indices(void* to, const void* from, std::size_t count) {
    if constexpr (To == From) {
      std::memcpy(to, from, To * count);
    } else {
      for (std::size_t i = 0; i < count; ++i) {
        const std::int32_t index = detail::read_word<From>(static_cast<const char*>(from) + From * i);
        std::memcpy(static_cast<char*>(to) + To * i, &index, To);
      }
    }
  }
};

}  // namespace hail::detail
