// The broad phase: lists the pairs of a shot and a target that may meet, in order and once each. It only
// reads the index, and keeps no state between batches.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "hailshot/collision/detail/cell_search.hpp"
#include "hailshot/collision/detail/snapshot.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A shot's place in its block, above a target's position, so that pairs sort in the order of their hits.
using pair_id = std::int32_t;
inline constexpr int position_bits = 21;

HAILSHOT_INLINE constexpr pair_id first_pair_of(std::uint32_t shot) {
  return static_cast<pair_id>(shot << position_bits);
}
HAILSHOT_INLINE constexpr std::uint32_t shot_of(pair_id pair) {
  return static_cast<std::uint32_t>(pair) >> position_bits;
}
HAILSHOT_INLINE constexpr std::uint32_t target_of(pair_id pair) {
  return static_cast<std::uint32_t>(pair) % (1U << position_bits);
}

/// A query for one shot of a block. It needs no circles but those of the outliers.
struct packed_query {
  bounding_box<float> shot;
  quantised_box<std::int32_t> bounds;
  pair_id first_pair;
  std::int32_t after;  // It takes only the positions above this.

  [[nodiscard]] HAILSHOT_INLINE cell_range cells(const grid_index& index) const {
    return index.cells_in(shot.edges(index.reach));
  }
  template <class Isa>
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto keys(const grid_index& index,
                                               const target_vector<Isa>& some) const {
    const auto words = detail::load<Isa>(index.words + some.entry);
    auto may_meet =
        detail::words_may_meet(words, bounds.shot_word()) || bounds.size() > INT8_MAX - index.widest;
    if (some.entry >= index.first_outlier) may_meet = shot.circle(false).may_hit(some.circles);
    return std::pair{some.positions | first_pair, may_meet && some.positions > after};
  }
};

/// Searches for a whole block of shots at once. The cells are chosen so that a usual shot needs only two
/// short runs of entries, one above the other. Its candidates are then a bit for each entry of those, and for
/// each outlier. With `OnePool`, the shots are the targets from position `origin` on, and meet only later
/// ones.
template <class Isa, bool OnePool>
class block_search {
 public:
  HAILSHOT_WIDE_INLINE block_search(const grid_index& index, word_columns shots, std::uint32_t count,
                                    std::uint32_t origin)
      : index_(index), shots_(shots), count_(count), origin_(origin) {}

  /// Fills a batch with the pairs of the shots from `first` on, and gives the first shot that did not fit.
  HAILSHOT_WIDE_INLINE std::uint32_t fill(std::uint32_t first, key_batch& batch) {
    std::uint64_t near_cells = 0, near_outliers = 0;
    if constexpr (has_simd) {
      if (index_.first_outlier != index_.entry_count) near_outliers = test_outliers();
      if (index_.first_outlier != 0) near_cells = test_runs();
    }
    const std::int32_t* const positions = index_.positions;
    const std::uint32_t* const starts = index_.starts;
    const std::uint64_t unusual = unusual_;
    std::size_t size = 0;
    std::uint64_t left = (near_cells | near_outliers | unusual) >> first << first;
    for (; left != 0 && size <= key_batch::room; left &= left - 1) {
      const auto shot = static_cast<std::uint32_t>(std::countr_zero(left));
      if ((unusual >> shot & 1) != 0) [[unlikely]] {
        batch.size = size;
        if (!search_alone(shot, batch)) break;
        size = batch.size;
        continue;
      }
      // An insertion sort in which no branch depends on the order.
      const auto add = [&, before = size](std::size_t entry) HAILSHOT_WIDE_LAMBDA {
        pair_id pair = first_pair_of(shot) | positions[entry];
        for (std::size_t i = before; i < size; ++i)
          pair = hail::greater(std::exchange(batch.keys[i], hail::lesser(batch.keys[i], pair)), pair);
        batch.keys[size++] = pair;
      };
      if ((near_cells >> shot & 1) != 0)
        detail::for_each_bit(in_runs_[shot], [&](std::uint32_t bit) HAILSHOT_WIDE_LAMBDA {
          add(starts[buckets_[bit / longest_run][shot]] + bit % longest_run);
        });
      if ((near_outliers >> shot & 1) != 0)
        detail::for_each_bit(of_outliers_[shot], [&](std::uint32_t bit) HAILSHOT_WIDE_LAMBDA {
          add(index_.first_outlier + bit);
        });
    }
    batch.size = size;
    return left == 0 ? count_ : static_cast<std::uint32_t>(std::countr_zero(left));
  }

 private:
  static constexpr std::uint32_t longest_run = 16;

  /// The position above which a shot meets targets.
  [[nodiscard]] HAILSHOT_INLINE std::int32_t after(std::size_t shot) const {
    return OnePool ? static_cast<std::int32_t>(origin_ + shot) : -1;
  }

  /// Gives the shots that may hit any. If there are more outliers than bits, those become unusual.
  HAILSHOT_WIDE_INLINE std::uint64_t test_outliers() {
    const grid_index index = index_;
    const std::uint64_t may_meet = detail::collect_bits<Isa>(count_, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
      const auto shots = shots_.boxes_at<Isa>(i).circle(false);
      wide_of<std::uint32_t, Isa> bits = 0;
      for (std::size_t entry = index.entry_count; entry-- > index.first_outlier;) {
        auto passed = index.circles_at(entry).may_hit(shots);
        if constexpr (OnePool)
          passed = passed && index.positions[entry] > detail::lane_indices<Isa>() + after(i);
        bits = bits << 1 | bits >> 31 | hail::select(passed, 1U, 0U);
      }
      detail::store(of_outliers_ + i, bits);
      return bits != 0U;
    });
    if (index.entry_count - index.first_outlier > 32) unusual_ = may_meet;
    return may_meet;
  }

  /// An unusual shot gets empty runs.
  HAILSHOT_WIDE_INLINE void find_runs() {
    const grid_index index = index_;
    const auto table_width = static_cast<std::int32_t>(index.hash.columns());
    unusual_ |= detail::collect_bits<Isa>(count_, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
      const auto shot = shots_.boxes_at<Isa>(i);
      const auto bounds = index.steps(shot.edges()), cells = index.steps(shot.edges(index.reach)).cells();
      const auto width = cells.right - cells.left + 1;
      const auto is_unusual = cells.bottom - cells.top > 1 ||
                              (cells.left & (table_width - 1)) + width > table_width ||
                              bounds.size() > INT8_MAX - index.widest;
      detail::store(buckets_[0] + i, index.hash.bucket_of(cells.left, cells.top));
      detail::store(buckets_[1] + i, index.hash.bucket_of(cells.left, cells.top + 1));
      detail::store(widths_ + i, hail::select(is_unusual || !shot.exists(), 0, width));
      detail::store(words_ + i, bounds.shot_word());
      return is_unusual && shot.exists();
    });
  }

  /// Gives the shots with any candidate in their runs. No branch or address depends on what the tests find.
  HAILSHOT_WIDE_INLINE std::uint64_t test_runs() {
    find_runs();
    const grid_index index = index_;
    for (std::size_t shot = 0, end = count_; shot < end; ++shot) {
      const auto test = [&](std::size_t entry) HAILSHOT_WIDE_LAMBDA {
        auto may_meet = detail::words_may_meet(detail::load<Isa>(index.words + entry), words_[shot]);
        if constexpr (OnePool)
          may_meet = may_meet && detail::load<Isa>(index.positions + entry) > after(shot);
        return detail::bits_of(may_meet);
      };
      const std::uint32_t* const upper = index.starts + buckets_[0][shot];
      const std::uint32_t* const lower = index.starts + buckets_[1][shot];
      std::uint32_t upper_size = upper[widths_[shot]] - *upper, lower_size = lower[widths_[shot]] - *lower;
      std::uint32_t upper_bits = test(*upper), lower_bits = test(*lower);
      if (upper_size > Isa::lanes || lower_size > Isa::lanes) [[unlikely]] {
        if (hail::greater(upper_size, lower_size) > longest_run) {
          unusual_ |= std::uint64_t{1} << shot;
          upper_size = lower_size = 0;
        }
        for (std::uint32_t done = Isa::lanes; done < hail::greater(upper_size, lower_size);
             done += Isa::lanes) {
          upper_bits |= test(*upper + done) << done;
          lower_bits |= test(*lower + done) << done;
        }
      }
      lower_bits &= (1U << lower_size) - 1;
      in_runs_[shot] = (upper_bits & ((1U << upper_size) - 1)) | lower_bits << longest_run;
    }
    return detail::collect_bits<Isa>(
        count_, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA { return detail::load<Isa>(in_runs_ + i) != 0U; });
  }

  HAILSHOT_WIDE_INLINE bool search_alone(std::uint32_t shot, key_batch& batch) const {
    const bounding_box<float> bounds = shots_.boxes_at(shot);
    const packed_query query{bounds, index_.steps(bounds.edges()), first_pair_of(shot), after(shot)};
    return detail::dispatch_on(Isa{}, search_cells{}, &index_, &query, &batch);
  }

  const grid_index& index_;
  word_columns shots_;
  std::uint32_t count_, origin_;
  /// A bit for each shot that needs a search of its own. Without SIMD all do, which spares a small stack the
  /// arrays.
  std::uint64_t unusual_ = has_simd ? 0 : detail::low_mask(count_);
  static constexpr std::size_t most = has_simd ? block_shots : 1;
  std::int32_t buckets_[2][most], widths_[most];
  std::uint32_t words_[most], in_runs_[most], of_outliers_[most];
};

/// It names no pool or shape, so a program compiles it only once.
template <bool OnePool>
struct search_block {
  std::uint32_t origin;

  template <class Isa>
  HAILSHOT_WIDE_INLINE std::uint32_t operator()(Isa /*isa*/, const grid_index* index, word_columns shots,
                                                std::uint32_t first, std::uint32_t count,
                                                key_batch* batch) const {
    return block_search<Isa, OnePool>(*index, shots, count, origin).fill(first, *batch);
  }
};

/// Fills `batch` with the next pairs of a block of shots, from the pair `from` on, and gives the pair to go
/// on from. A batch holds whole shots, or else a part of just one.
template <bool OnePool = false, class Shots>
HAILSHOT_INLINE pair_id broad_phase(const grid_index& index, const Shots& shots, pair_id from,
                                    key_batch& batch) {
  const std::uint32_t shot = shot_of(from);
  std::uint32_t target = target_of(from);
  if (index.is_sorted && target == 0) {
    const std::uint32_t end =
        detail::dispatch(search_block<OnePool>{shots.first}, &index, shots.boxes, shot, shots.count, &batch);
    if (end != shot) return first_pair_of(end);
  }
  if constexpr (OnePool) target = hail::greater(target, shots.first + shot + 1);
  target = detail::find_candidates(index, detail::query_for(shots[shot], first_pair_of(shot)), target, batch);
  return target < index.count ? first_pair_of(shot) + static_cast<pair_id>(target) : first_pair_of(shot + 1);
}

}  // namespace hail::detail
