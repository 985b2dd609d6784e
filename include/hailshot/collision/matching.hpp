// Candidates among one block of targets, for which no index pays.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/collision/judges.hpp"
#include "hailshot/storage/cells.hpp"

namespace hail::detail {

/// For each of a block of shots, a bit for each target whose bounds meet its own.
template <class Judge>
class matches {
 public:
  /// Looks at the shots that have a bit in `waiting`, and gives those that have any candidate.
  template <cpu_path Path, class Shot, class Target>
  HAILSHOT_ABSORBED std::uint64_t find(shot_block<Shot> shots, shape_columns<Target> targets,
                                       std::uint64_t waiting) {
    alignas(cache_line) word shot_bounds[block_shapes * 4], target_bounds[block_shapes * 4];
    HAILSHOT_SHORT_VECTOR_LOOP
    for (std::size_t i = 0; i < padded(shots.count); ++i) store_bounds(shot_bounds + i, shots[i]);
    HAILSHOT_SHORT_VECTOR_LOOP
    for (std::size_t i = 0; i < padded(targets.count); ++i)
      store_bounds(target_bounds + i, Judge::as_seen(load_shape<Target>(targets.words + i)));
    if (targets.count <= 8) {
      // So few would leave most lanes idle. Most shots can be dropped a vector at a time.
      std::uint64_t close = 0;
      for (std::uint32_t i = 0; i < targets.count; ++i)
        close |=
            meeting<Path>(load_shape<box<float>>(target_bounds + i), shot_bounds, 0, padded(shots.count));
      waiting &= close;
    }
    return waiting == 0
               ? 0
               : run_apart<Path>(compare{targets.count}, +shot_bounds, +target_bounds, waiting, +bits_);
  }

  /// Lists the candidates of as many waiting shots as fit, in order, and clears their bits.
  template <cpu_path Path>
  HAILSHOT_ABSORBED std::uint32_t list(std::uint64_t& waiting, std::uint32_t* out) const {
    std::uint32_t found = 0;
    std::uint64_t left = waiting;
    for (; left != 0 && found + block_shapes <= Judge::room; left &= left - 1) {
      const auto shot = static_cast<std::uint32_t>(std::countr_zero(left));
      found = list_bits<Path>(bits_[shot], label_of(shot), out, found, Judge::room);
    }
    waiting = left;
    return found;
  }

 private:
  /// Adding zero turns -0 into 0, so that no difference of equal edges is negative.
  template <class Shape>
  HAILSHOT_ABSORBED static void store_bounds(word* at, const Shape& shape) {
    const box<float> bounds = rough_bounds(shape);
    store_shape(at, box<float>{bounds.left, bounds.top, bounds.right + 0.0F, bounds.bottom + 0.0F});
  }

  /// A bit for each of the boxes from `start` up to `end` that meets `a`, and perhaps for some with a NaN.
  template <cpu_path Path>
  HAILSHOT_ABSORBED static std::uint64_t meeting(box<float> a, const word* boxes, std::size_t start,
                                                 std::size_t end) {
    std::uint64_t bits = 0;
    for (std::size_t first = start; first < end; first += 16) {
      // The signs of differences come sooner than a chain of comparisons.
      std::int32_t flags[16];
      for (std::size_t i = 0; i < 16; ++i) {
        const auto b = load_shape<box<float>>(boxes + first + i);
        const auto sign = [](float gap) HAILSHOT_ABSORBED_LAMBDA { return std::bit_cast<std::int32_t>(gap); };
        flags[i] = (sign(b.right - a.left) | sign(a.right - b.left) | sign(b.bottom - a.top) |
                    sign(a.bottom - b.top)) >>
                   31;
      }
      bits |= std::uint64_t{signs_of_16<Path>(flags) ^ 0xFFFF} << first;
    }
    return bits;
  }

  struct compare {
    std::uint32_t target_count;

    template <class Path>
    HAILSHOT_ABSORBED std::uint64_t operator()(Path /*path*/, const word* shots, const word* targets,
                                               std::uint64_t waiting, std::uint64_t* out) const {
      const std::uint64_t listed = low_bits(target_count);
      const std::size_t end = padded(target_count);
      std::uint64_t matched = 0;
      for (; waiting != 0; waiting &= waiting - 1) {
        const auto shot = static_cast<std::size_t>(std::countr_zero(waiting));
        const std::size_t start = Judge::is_one_pool ? shot / lane_group * lane_group : 0;
        std::uint64_t bits =
            meeting<Path::value>(load_shape<box<float>>(shots + shot), targets, start, end) & listed;
        if constexpr (Judge::is_one_pool) bits &= ~std::uint64_t{1} << shot;
        out[shot] = bits;
        matched |= std::uint64_t{bits != 0} << shot;
      }
      return matched;
    }
  };

  std::uint64_t bits_[block_shapes];
};

}  // namespace hail::detail
