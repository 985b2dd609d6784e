#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/storage/cells.hpp"

namespace hail::detail {

/// What handles point at. A slot in use holds a `place` of its owner's choosing, and its generation changes
/// each time that it is released. Free slots form a stack.
template <std::size_t N, class Generation>
class slot_table {
 public:
  /// The most slots that have been in use at once. Those beyond have never been written.
  [[nodiscard]] std::uint32_t touched() const { return touched_; }

  [[nodiscard]] HAILSHOT_INLINE bool in_use(std::size_t slot) const {
    return slot < touched_ && slots_.items[slot].place < free_bit;
  }
  [[nodiscard]] HAILSHOT_INLINE bool matches(std::uint32_t slot, Generation generation) const {
    return in_use(slot) && slots_.items[slot].generation == generation;
  }
  [[nodiscard]] HAILSHOT_INLINE Generation generation(std::uint32_t slot) const {
    return slots_.items[slot].generation;
  }
  [[nodiscard]] HAILSHOT_INLINE std::uint32_t place(std::uint32_t slot) const {
    return slots_.items[slot].place;
  }
  HAILSHOT_INLINE std::uint32_t& place(std::uint32_t slot) { return slots_.items[slot].place; }

  /// Fewer than N must be in use.
  HAILSHOT_INLINE std::uint32_t acquire(std::uint32_t place) {
    return take(touched_, free_count_, tops_, place);
  }

  /// Acquires `count` slots for the places from `first` on, and calls `f(i, slot)` for each. It works on
  /// copies of the counters, which stay in registers.
  template <class F>
  HAILSHOT_INLINE void acquire_many(std::uint32_t first, std::uint32_t count, F f) {
    std::uint32_t touched = touched_, free_count = free_count_, tops[strands];
    std::memcpy(tops, tops_, sizeof tops);
    for (std::uint32_t i = 0; i < count; ++i) f(i, take(touched, free_count, tops, first + i));
    touched_ = touched;
    free_count_ = free_count;
    std::memcpy(tops_, tops, sizeof tops);
  }

  HAILSHOT_INLINE void release(std::uint32_t slot) {
    entry& freed = slots_.items[slot];
    const auto next = static_cast<Generation>(freed.generation + 1U);
    freed.generation = next == 0 ? Generation{1} : next;  // Generation 0 is the null handle's.
    std::uint32_t& top = tops_[free_count_++ % strands];
    freed.place = top + free_bit;
    top = slot;
  }

  void assign(const slot_table& other) {
    touched_ = other.touched_;
    free_count_ = other.free_count_;
    std::memcpy(tops_, other.tops_, sizeof tops_);
    std::memcpy(slots_.items, other.slots_.items, touched_ * sizeof(entry));
  }

 private:
  static constexpr std::uint32_t free_bit = 1U << 31;

  // In a big pool, each link of the stack is a cache miss. Weaving it from several lists lets the misses
  // overlap.
  static constexpr std::uint32_t strands = N > 0x4000 ? 16 : 1;

  struct entry {
    Generation generation;
    std::uint32_t place;  // If free: `free_bit` plus the next slot of its strand.
  };

  HAILSHOT_INLINE std::uint32_t take(std::uint32_t& touched, std::uint32_t& free_count, std::uint32_t* tops,
                                     std::uint32_t place) {
    std::uint32_t slot = touched;
    if (free_count == 0) {
      ++touched;
      slots_.items[slot].generation = 1;
    } else {
      std::uint32_t& top = tops[--free_count % strands];
      slot = top;
      top = slots_.items[slot].place - free_bit;
      if constexpr (strands > 1) HAILSHOT_PREFETCH(&slots_.items[top]);
    }
    slots_.items[slot].place = place;
    return slot;
  }

  std::uint32_t touched_ = 0;
  std::uint32_t free_count_ = 0;
  std::uint32_t tops_[strands]{};
  cells<entry, N> slots_;
};

}  // namespace hail::detail
