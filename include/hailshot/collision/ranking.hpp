// Puts entities in order of time or distance in a fixed amount of memory.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/math/fixed.hpp"

namespace hail::detail {

/// Sorts by a measure that is not negative, and then by position. It is never zero.
using rank_key = std::uint64_t;

template <number T>
constexpr rank_key rank_of(T measure, std::uint32_t position) {
  return (rank_key{std::bit_cast<std::uint32_t>(measure) & INT32_MAX} << 32 | position) + 1;
}
constexpr std::uint32_t position_in(rank_key ranked) { return static_cast<std::uint32_t>(ranked - 1); }
template <number T>
constexpr T measure_in(rank_key ranked) {
  return std::bit_cast<T>(static_cast<std::uint32_t>(ranked >> 32));
}

/// A range of measures, as their bits, ends included.
struct measure_window {
  std::int32_t lowest, highest;
};

/// Keeps the lowest of the ranks offered to it, in order and once each. More than fit take another pass.
template <std::uint32_t Capacity>
class ranking {
 public:
  static constexpr std::uint32_t capacity = Capacity;

  /// Keeps `wanted` ranks, or `capacity` if that is less, from those above `after`.
  explicit ranking(rank_key after = 0, std::size_t wanted = capacity)
      : after_(after), room_(static_cast<std::uint32_t>(lesser(wanted, capacity))) {
    ranks_[0] = 0;  // At -O1, g++ cannot tell that `last` waits for an offer.
  }

  [[nodiscard]] bool full() const { return size_ == room_; }
  [[nodiscard]] bool wants(rank_key offered) const {
    return offered > after_ && (!full() || offered < last());
  }

  /// The measures that it could want for positions from `first` to `last_position`.
  [[nodiscard]] measure_window wanted_for(std::uint32_t first, std::uint32_t last_position) const {
    return {
        static_cast<std::int32_t>(after_ >> 32) + int{after_ != 0 && position_in(after_) >= last_position},
        full() ? static_cast<std::int32_t>(last() >> 32) - int{position_in(last()) <= first} : INT32_MAX};
  }

  void offer(rank_key offered) {
    if (!wants(offered)) return;
    std::uint32_t at = size_;
    while (at > 0 && ranks_[at - 1] > offered) --at;
    if (at > 0 && ranks_[at - 1] == offered) return;
    if (!full()) ranks_[size_++] = offered;
    for (; at < size_; ++at) {
      const rank_key displaced = ranks_[at];
      ranks_[at] = offered;
      offered = displaced;
    }
  }

  [[nodiscard]] rank_key last() const { return ranks_[size_ - 1]; }
  [[nodiscard]] const rank_key* begin() const { return ranks_; }
  [[nodiscard]] const rank_key* end() const { return ranks_ + size_; }

 private:
  rank_key after_;
  std::uint32_t room_;
  std::uint32_t size_ = 0;
  rank_key ranks_[capacity];
};

}  // namespace hail::detail
