#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/pool/simd.hpp"

namespace hail::detail {

/// Finds the rows of an order-keeping pool, without a write to each row's slot whenever closing a gap shifts
/// it. A slot keeps the ticket that its row drew at spawn. The row's position is that ticket less the number
/// of earlier tickets since removed, which a bitmap with running totals gives in constant time.
template <std::size_t Places>
class ticket_book {
 public:
  /// The ticket for a row appended at `position`.
  [[nodiscard]] HAILSHOT_INLINE std::uint32_t ticket_at_end(std::uint32_t position) const {
    return position + removed_;
  }

  [[nodiscard]] HAILSHOT_INLINE std::uint32_t position_of(std::uint32_t ticket) const {
    if (removed_ == 0) return ticket;
    const page& in = pages_[ticket / 32];
    return ticket - removed_ + in.removed_later + count_bits(in.removed >> (ticket % 32));
  }

  /// Notes a row that is dead, but keeps its position until `gaps_closed`.
  HAILSHOT_INLINE void cancel(std::uint32_t ticket) {
    page& in = pages_[ticket / 32];
    in.cancelled |= 1U << (ticket % 32);
    ++in.cancelled_count;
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
      page& in = pages_[i];
      const std::uint32_t here = in.cancelled_count;
      in = {in.removed | in.cancelled, in.removed_later + later, 0, 0};
      later += here;
    }
    removed_ += later;
  }

  /// Makes each ticket equal to its position.
  void restart(std::uint32_t extent) {
    std::memset(pages_, 0, pages_for(extent) * sizeof(page));
    removed_ = 0;
  }

  void assign(std::uint32_t extent, const ticket_book& other, std::uint32_t other_extent) {
    restart(extent);
    std::memcpy(pages_, other.pages_, other.pages_for(other_extent) * sizeof(page));
    removed_ = other.removed_;
  }

 private:
  struct page {
    std::uint32_t removed;        // A bit for each of 32 tickets.
    std::uint32_t removed_later;  // The number removed on later pages.
    std::uint32_t cancelled;
    std::uint32_t cancelled_count;
  };

  [[nodiscard]] std::size_t pages_for(std::uint32_t extent) const { return (extent + removed_ + 31) / 32; }

  std::uint32_t removed_ = 0;
  page pages_[(Places + Places / 2 + 31) / 32]{};
};

/// For a pool that swaps instead of shifting: a slot's place is its row's position.
struct no_tickets {
  HAILSHOT_INLINE static std::uint32_t ticket_at_end(std::uint32_t position) { return position; }
  HAILSHOT_INLINE static std::uint32_t position_of(std::uint32_t ticket) { return ticket; }
  HAILSHOT_INLINE static void cancel(std::uint32_t /*ticket*/) {}
  static void restart(std::uint32_t /*extent*/) {}
  static void assign(std::uint32_t /*extent*/, const no_tickets& /*other*/, std::uint32_t /*other_extent*/) {}
};

}  // namespace hail::detail
