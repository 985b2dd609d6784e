// Puts short lists in order, in a fixed amount of memory.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "hailshot/math/fixed.hpp"
#include "hailshot/simd/detail/memory.hpp"
#include "hailshot/storage/detail/uninitialised_array.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// The room that `rank_sort` needs after the last key.
inline constexpr std::size_t sort_padding = max_lanes + 4;

/// Sorts distinct keys that are not negative by counting those below each, so that no branch depends on them.
template <class Isa>
HAILSHOT_WIDE_INLINE void rank_sort(std::int32_t* keys, std::size_t count, std::int32_t* sorted) {
  using ints = wide_of<std::int32_t, Isa>;
  // The padding all goes to the place after the last key.
  for (std::size_t i = 0; i < 4; i += Isa::lanes) detail::store(keys + count + i, ints(INT32_MAX));
  const std::size_t padded = (count + Isa::lanes - 1) / Isa::lanes * Isa::lanes;
  for (std::size_t first = 0; first < count; first += Isa::lanes) {
    const ints some = detail::load<Isa>(keys + first);
    const auto below = [&](std::size_t i) HAILSHOT_WIDE_LAMBDA { return (keys[i] - some) >> 31; };
    ints rank = 0;
    for (std::size_t i = 0; i < padded; i += 4)
      rank -= (below(i) + below(i + 1)) + (below(i + 2) + below(i + 3));
    std::int32_t ranks[Isa::lanes];
    detail::store(ranks, rank);
    HAILSHOT_UNROLL_8
    for (std::size_t lane = 0; lane < Isa::lanes; ++lane) sorted[ranks[lane]] = keys[first + lane];
  }
}

/// One word that sorts by a measure that is not negative, whose bits then sort as it does, and next by
/// position.
struct rank {
  std::uint64_t key;

  template <number T>
  HAILSHOT_INLINE static rank of(T measure, std::uint32_t position) {
    return {std::uint64_t{std::bit_cast<std::uint32_t>(measure) & INT32_MAX} << 32 | position};
  }
  template <number T>
  [[nodiscard]] HAILSHOT_INLINE T measure() const {
    return std::bit_cast<T>(static_cast<std::uint32_t>(key >> 32));
  }
  [[nodiscard]] HAILSHOT_INLINE std::uint32_t position() const { return static_cast<std::uint32_t>(key); }
};

/// More than this take another pass. Where a pass ends can show if a callback moves entities, so it is the
/// same on every processor.
inline constexpr std::size_t most_ranked = 32;

/// The lowest of the ranks offered, in order, by insertion sort. An `Item` is a `rank`, or derives from one.
template <class Item = rank>
class ranking {
 public:
  explicit ranking(std::size_t wanted) { restart(wanted); }
  HAILSHOT_INLINE void restart(std::size_t wanted) {
    room_ = hail::lesser(wanted, most_ranked);
    size_ = 0;
  }

  [[nodiscard]] HAILSHOT_INLINE std::size_t room() const { return room_; }
  [[nodiscard]] HAILSHOT_INLINE bool full() const { return size_ == room_; }
  [[nodiscard]] HAILSHOT_INLINE bool wants(rank offered) const { return !full() || offered.key < last().key; }

  /// An item is made here and then offered, as copying one that has just been written stalls a processor.
  [[nodiscard]] HAILSHOT_INLINE Item* spare() { return storage_.items + size_; }
  /// If the ranking is full, the last item drops out.
  HAILSHOT_INLINE void offer_spare() {
    for (std::size_t at = size_; at > 0 && storage_.items[at - 1].key > storage_.items[at].key; --at)
      std::swap(storage_.items[at - 1], storage_.items[at]);
    size_ += !full();
  }

  [[nodiscard]] HAILSHOT_INLINE const Item& last() const { return storage_.items[size_ - 1]; }
  [[nodiscard]] HAILSHOT_INLINE const Item* begin() const { return storage_.items; }
  [[nodiscard]] HAILSHOT_INLINE const Item* end() const { return storage_.items + size_; }

 private:
  std::size_t room_, size_;
  scratch_array<Item, most_ranked + 1> storage_;
};

}  // namespace hail::detail
