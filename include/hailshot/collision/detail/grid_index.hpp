// The build: chooses the size of the cells, and sorts the targets into a spatial hash.
// Every choice here affects only the speed. Any cells give the same hits in the same order.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/collision/detail/columns.hpp"
#include "hailshot/collision/detail/quantiser.hpp"
#include "hailshot/collision/detail/spatial_hash.hpp"
#include "hailshot/math/roots.hpp"
#include "hailshot/simd/detail/dispatch.hpp"
#include "hailshot/simd/detail/reduce.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Each target is entered in the cell of its centre, and a query looks as far around itself as the largest
/// target reaches. So that a few giants do not set that reach, they are kept apart as outliers, which every
/// query tests.
struct grid_index {
  /// With more buckets than targets, a query meets few targets from cells that share its buckets.
  static constexpr std::uint32_t most_buckets(std::size_t targets) {
    return std::bit_ceil(
        hail::greater(static_cast<std::uint32_t>(targets + targets / 4), spatial_hash::least_buckets));
  }

  // The grid's memory. The boxes go by position in the pool, and `starts` by bucket. The rest go by entry,
  // which is a target's place in the sorted order. The sort borrows two columns of the circles.
  word_columns boxes, circles;
  std::uint32_t* words;  // The packed bounds.
  std::uint32_t* starts;
  std::int32_t* positions;

  std::uint32_t count = 0;
  std::int32_t position_mask = 0;  // The bits that a position can have.
  bool are_round = false;          // Whether the targets are circles at rest.
  /// Unless it `is_sorted`, the rest is unset. Unless it `has_circles`, only the outliers have them.
  bool is_sorted = false, has_circles = false;
  spatial_hash hash{};
  quantiser steps{};
  box<float> extent{};      // Around all centres.
  float reach = 0;          // Targets that reach farther from their centres are outliers.
  std::int32_t widest = 0;  // The size of the largest target that is not, in steps.
  float cell = 0;           // The side of a cell.
  float spacing = 0;        // The side of the square that a usual target has to itself.
  /// Entries are the targets in cells, and then the outliers. Targets that hit nothing have none.
  std::uint32_t first_outlier = 0, entry_count = 0;

  /// Sorts the targets so that a shot of up to `shot_reach` has to read only two rows of cells.
  void sort_for_shots(float shot_reach) {
    detail::dispatch(measure_targets{}, this);
    sort(tightest_cell(shot_reach));
  }

  /// Sorts the targets for any queries. Rays and searches for the nearest would cross many empty cells if
  /// those were no larger than sparse targets.
  void sort_for_queries() {
    // A run of three cells then nearly always fits eight lanes, and three such runs hold the nearest target.
    constexpr float per_cell = 1.4F;
    detail::dispatch(measure_targets{}, this);
    const float tightest = tightest_cell(reach / 2);
    const float area = hail::clamp(extent.right - extent.left, tightest, 0x1p40F) *
                       hail::clamp(extent.bottom - extent.top, tightest, 0x1p40F);
    float size = hail::clamp(hail::sqrt(per_cell * area / static_cast<float>(count + 1)), tightest,
                             reach > 0x1p-20F ? 64 * tightest : 0x1p40F);
    // That takes the targets to be spread evenly. If they are in clusters, try smaller cells a few times.
    for (int tries = 4;; --tries) {
      sort(size);
      const float crowding = hail::greater(others_in_bucket(), per_cell / 2);
      spacing = cell / hail::sqrt(crowding);
      if (crowding < 3 * per_cell || size < 1.25F * tightest || tries == 0) break;
      size = hail::greater(tightest, spacing * hail::sqrt(per_cell));
    }
    fill_circles(0, first_outlier);
    has_circles = true;
  }

  template <class Isa = scalar>
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto circles_at(std::size_t entry) const {
    return circles.load<bounding_circle<float>>(words_at<Isa>{entry});
  }

  [[nodiscard]] HAILSHOT_INLINE cell_range cells_in(const box<float>& area) const {
    const auto [left, top, right, bottom] = steps(area).cells();
    // A box that is inside out gives a huge count, and the hash cuts that down to its own size.
    return {as_unsigned(left), as_unsigned(top), as_unsigned(right - left + 1),
            as_unsigned(bottom - top + 1)};
  }

  /// `side` x `side` cells that hold the square from `corner` whose sides are `span_of(side)` long.
  [[nodiscard]] HAILSHOT_INLINE cell_range square_at(vec2<float> corner, std::uint32_t side) const {
    return {as_unsigned(steps.cell_at(corner).left), as_unsigned(steps.cell_at(corner).top), side, side};
  }
  /// It allows two steps for rounding.
  [[nodiscard]] HAILSHOT_INLINE float span_of(std::uint32_t side) const {
    return (static_cast<float>(side) - 1.07F) * cell;
  }

  /// A float that is not negative, with a position for its lowest bits, so that one integer tells both.
  template <class V, class Position>
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto key_of(const V& measure, const Position& position) const {
    return (detail::bit_cast<std::int32_t>(measure) & (INT32_MAX & ~position_mask)) | position;
  }

 private:
  /// It has a little to spare for rounding.
  [[nodiscard]] float tightest_cell(float shot_reach) const {
    return hail::clamp(2.1F * (reach + shot_reach), 0x1p-20F, 0x1p60F);
  }

  /// Finds the extent and the reach. It halves the reach for as long as that leaves few outliers.
  struct measure_targets {
    template <class Isa>
    HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, grid_index* self) const {
      using floats = wide_of<float, Isa>;
      const word_columns targets = self->boxes;
      const std::size_t end = self->count, most_outliers = 16 + end / 64;
      box<floats> all{largest_float, largest_float, -largest_float, -largest_float};
      floats largest = 0.0F;
      for (std::size_t i = 0; i < end; i += Isa::lanes) {
        const bounding_box<floats> target = targets.boxes_at<Isa>(i);
        // For a target that hits nothing, this is inside out by so much that it adds nothing.
        const floats none = hail::select(target.exists(), 0.0F, -largest_float);
        const box<floats> at = bounding_box<floats>{target.centre, {none, none}}.edges();
        all = {detail::minimum(all.left, at.left), detail::minimum(all.top, at.top),
               detail::maximum(all.right, at.right), detail::maximum(all.bottom, at.bottom)};
        largest = detail::maximum(largest, target.reach());
      }
      self->extent = {detail::least_lane(all.left), detail::least_lane(all.top),
                      detail::greatest_lane(all.right), detail::greatest_lane(all.bottom)};
      for (std::size_t outliers = 0; outliers <= most_outliers;) {
        self->reach = detail::greatest_lane(largest);
        if (self->reach <= 0) return;
        const float half = hail::lesser(self->reach, largest_float) / 2;
        wide_of<std::int32_t, Isa> larger = 0;
        largest = 0.0F;
        for (std::size_t i = 0; i < end; i += Isa::lanes) {
          const floats size = targets.boxes_at<Isa>(i).reach();
          larger += hail::select(size > half, 1, 0);
          largest = detail::maximum(largest, hail::select(size > half, 0.0F, size));
        }
        outliers = static_cast<std::size_t>(detail::sum_of_lanes(larger));
      }
    }
  };

  /// Leaves each target's bucket and packed bounds in the borrowed columns, and gives the size of the widest.
  struct find_buckets {
    template <class Isa>
    HAILSHOT_WIDE_INLINE std::int32_t operator()(Isa /*isa*/, const grid_index* self) const {
      const grid_index index = *self;
      const auto outlier = static_cast<std::int32_t>(index.hash.buckets());
      wide_of<std::int32_t, Isa> sizes = 0;
      for (std::size_t i = 0; i < index.count; i += Isa::lanes) {
        const auto target = index.boxes.boxes_at<Isa>(i);
        const auto home = index.steps.cell_at(target.centre), bounds = index.steps(target.edges());
        const auto in_cells = target.exists() && target.reach() <= index.reach;
        const auto apart = hail::select(target.exists(), outlier, outlier + 1);
        detail::store(index.circles[0] + i,
                      as_unsigned(hail::select(in_cells, index.hash.bucket_of(home.left, home.top), apart)));
        detail::store(index.circles[1] + i, bounds.target_word());
        sizes = detail::maximum(sizes, hail::select(in_cells, bounds.size(), 0));
      }
      return detail::greatest_lane(sizes);
    }
  };

  HAILSHOT_NOINLINE void sort(float cell_size) {
    is_sorted = true;
    cell = cell_size;
    steps = quantiser(extent, cell);
    const quantised_box<std::int32_t> all = steps(extent).cells();
    hash = spatial_hash(starts, all.right + 1, all.bottom + 1, most_buckets(count));
    widest = detail::dispatch(find_buckets{}, this);
    hash.sort(circles[0], count, [index = *this](std::size_t i, std::size_t entry) {
      index.words[entry] = index.circles[1][i];
      index.positions[entry] = static_cast<std::int32_t>(i);
    });
    first_outlier = starts[hash.buckets()];
    entry_count = starts[hash.buckets() + 1];
    fill_circles(first_outlier, entry_count);
  }

  void fill_circles(std::size_t entry, std::size_t end) const {
    for (const grid_index index = *this; entry < end; ++entry)
      index.circles.store(entry,
                          index.boxes.boxes_at(as_unsigned(index.positions[entry])).circle(index.are_round));
  }

  /// With how many others an average target shares its bucket.
  [[nodiscard]] float others_in_bucket() const {
    std::uint64_t sum = 0;
    for (std::size_t bucket = 0, end = hash.buckets(); bucket < end; ++bucket) {
      const std::uint64_t size = starts[bucket + 1] - starts[bucket];
      sum += size * size;
    }
    return static_cast<float>(sum - first_outlier) / static_cast<float>(first_outlier + 1);
  }
};

}  // namespace hail::detail
