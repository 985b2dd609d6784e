#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "hailshot/config.hpp"

namespace hail::detail {

/// Finds the rows of an order-keeping pool, without a write to each row's slot whenever closing a gap shifts
/// it. A slot keeps the ticket that its row drew at spawn. The row's position is that ticket less the number
/// of earlier tickets since removed, which two levels of running totals give in constant time.
template <std::size_t Places>
class ticket_book {
 public:
  /// The ticket for a row appended at `position`.
  [[nodiscard]] HAILSHOT_INLINE std::uint32_t ticket_at_end(std::uint32_t position) const {
    return position + removed_;
  }

  [[nodiscard]] HAILSHOT_INLINE std::uint32_t position_of(std::uint32_t ticket) const {
    return ticket - removed_ + pages_[ticket / page_size].removed_later + removed_on_page_[ticket];
  }

  /// Notes a row that is dead, but keeps its position until `gaps_closed`.
  HAILSHOT_INLINE void cancel_later(std::uint32_t ticket) {
    pages_[ticket / page_size].cancelled |= 1U << (ticket % page_size);
  }

  /// Quicker than `cancel_later`, but no position may be asked for until `gaps_closed`.
  HAILSHOT_INLINE void cancel(std::uint32_t ticket) {
    if constexpr (HAILSHOT_HAS_VECTORS) {
      std::uint8_t* const counts = removed_on_page_ + ticket / page_size * page_size;
      const auto last = static_cast<std::int8_t>(ticket % page_size);
      for (std::int8_t t = 0; t < std::int8_t{page_size}; ++t)
        counts[t] = static_cast<std::uint8_t>(counts[t] + (t <= last));
    } else {
      cancel_later(ticket);
    }
  }

  /// True if so many tickets are spent that the pool must `restart` and issue its `rows_left` rows new ones.
  /// That costs two slot writes for each removal, at most.
  [[nodiscard]] bool worn_out(std::uint32_t gaps, std::uint32_t rows_left) const {
    return removed_ + gaps > rows_left / 2;
  }

  /// `extent` counts the rows and the gaps that were just closed.
  void gaps_closed(std::uint32_t extent) {
    std::uint32_t later = 0;
    for (std::size_t i = pages_for(extent); i-- > 0;) {
      if (pages_[i].cancelled != 0) count_cancelled(i);
      pages_[i].removed_later = later;
      later += removed_on_page_[i * page_size];
    }
    removed_ = later;
  }

  /// Makes each ticket equal to its position.
  void restart(std::uint32_t extent) {
    std::memset(pages_, 0, pages_for(extent) * sizeof(page));
    std::memset(removed_on_page_, 0, pages_for(extent) * page_size);
    removed_ = 0;
  }

  void assign(std::uint32_t extent, const ticket_book& other, std::uint32_t other_extent) {
    const std::size_t mine = pages_for(extent), theirs = other.pages_for(other_extent);
    const std::size_t pages = mine > theirs ? mine : theirs;  // Those past the last in use hold zeros.
    std::memcpy(pages_, other.pages_, pages * sizeof(page));
    std::memcpy(removed_on_page_, other.removed_on_page_, pages * page_size);
    removed_ = other.removed_;
  }

 private:
  static constexpr std::uint32_t page_size = 32;
  static constexpr std::size_t page_count = (Places + Places / 2 + page_size - 1) / page_size;

  struct page {
    std::uint32_t removed_later;  // The number removed on later pages.
    std::uint32_t cancelled;      // A bit for each ticket.
  };

  [[nodiscard]] std::size_t pages_for(std::uint32_t extent) const {
    return (extent + removed_ + page_size - 1) / page_size;
  }

  void count_cancelled(std::size_t index) {
    const auto first = static_cast<std::uint32_t>(index * page_size);
    std::uint32_t cancelled = std::exchange(pages_[index].cancelled, 0U);
    if constexpr (HAILSHOT_HAS_VECTORS) {
      for (; cancelled != 0; cancelled &= cancelled - 1)
        cancel(first + static_cast<std::uint32_t>(std::countr_zero(cancelled)));
    } else {  // One pass down the page is then quicker than one for each ticket.
      std::uint32_t found = 0;
      for (auto t = static_cast<std::uint32_t>(std::bit_width(cancelled)); t-- > 0;) {
        found += cancelled >> t & 1U;
        removed_on_page_[first + t] = static_cast<std::uint8_t>(removed_on_page_[first + t] + found);
      }
    }
  }

  std::uint32_t removed_ = 0;
  page pages_[page_count]{};
  std::uint8_t
      removed_on_page_[page_count * page_size]{};  // The number removed from each ticket to its page's end.
};

/// For a pool that swaps instead of shifting: a slot's place is its row's position.
struct no_tickets {
  HAILSHOT_INLINE static std::uint32_t ticket_at_end(std::uint32_t position) { return position; }
  HAILSHOT_INLINE static std::uint32_t position_of(std::uint32_t ticket) { return ticket; }
  static void restart(std::uint32_t /*extent*/) {}
  static void assign(std::uint32_t /*extent*/, const no_tickets& /*other*/, std::uint32_t /*other_extent*/) {}
};

}  // namespace hail::detail
