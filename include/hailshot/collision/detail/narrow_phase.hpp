// The narrow phase: gives the broad phase's pairs their exact tests, and passes the hits on in order.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/detail/broad_phase.hpp"
#include "hailshot/collision/detail/circle_sweep.hpp"
#include "hailshot/collision/detail/hits.hpp"
#include "hailshot/collision/detail/indexed_pool.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// The shapes of a vector of a batch's pairs from `i` on. Lanes past its end get the first shot and target.
template <class Isa, class Shot, class Target>
HAILSHOT_WIDE_INLINE auto gather_pairs(const key_batch& batch, std::size_t i, word_columns shots,
                                       word_columns targets) {
  const auto in_batch = detail::lane_indices<Isa>() < static_cast<std::int32_t>(batch.size - i);
  const auto pairs = hail::select(in_batch, detail::load<Isa>(batch.keys + i), 0);
  const auto reader = [](const auto& at) HAILSHOT_WIDE_LAMBDA {
    return [at](const std::uint32_t* column)
               HAILSHOT_WIDE_LAMBDA { return detail::load_indexed(column, at); };
  };
  return std::pair{shots.load<Shot>(reader(pairs >> position_bits)),
                   targets.load<Target>(reader(pairs & (first_pair_of(1) - 1)))};
}

/// Gives a bit for each overlap among up to 64 of a batch's pairs from `first` on.
template <class Shots, class Targets, class A = typename Shots::shape_type,
          class B = typename Targets::shape_type>
HAILSHOT_INLINE std::uint64_t test_pairs(const Shots& shots, const Targets& targets, const key_batch& batch,
                                         std::size_t first) {
  const std::size_t count = hail::lesser(batch.size - first, 64);
  // For circles and boxes alone, gathering the shapes takes as long as testing them one by one.
  if constexpr (has_simd && is_still<A> && is_still<B> && has_wide_overlap<A, B> &&
                (sizeof(A) > 16 || sizeof(B) > 16)) {
    return detail::dispatch([&]<class Isa>(Isa /*isa*/) HAILSHOT_WIDE_LAMBDA {
      return detail::collect_bits<Isa>(count, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
        const auto [a, b] = detail::gather_pairs<Isa, A, B>(batch, first + i, shots.shapes, targets.shapes);
        return hail::overlaps(a, b);
      });
    });
  } else {
    return detail::collect_bits<scalar>(count, [&](std::size_t i) {
      return detail::any_overlap(shots[shot_of(batch.keys[first + i])],
                                 targets[target_of(batch.keys[first + i])]);
    });
  }
}

/// Calls `visit(shot, target)` for each overlap of a block of shots. If that gives false, the shot is done.
/// With `OnePool`, the shots are a part of the targets.
template <bool OnePool = false, class Targets, class Shots, class Visit>
HAILSHOT_INLINE void each_overlap(const Targets& targets, const Shots& shots, const Visit& visit) {
  const auto shapes = targets.shapes();
  // Copied shapes are tested ahead, with no branch to mispredict. Others are read from their rows, which a
  // callback may change, so they must wait for their turn.
  constexpr bool tests_ahead = Shots::keeps_shapes && decltype(shapes)::keeps_shapes;
  key_batch batch;
  for (pair_id next = 0; shot_of(next) < shots.count;) {
    const std::uint64_t build = targets.refresh();
    next = detail::broad_phase<OnePool>(targets.index(), shots, next, batch);
    std::uint32_t done_shot = UINT32_MAX;
    for (std::size_t first = 0; first < batch.size && targets.builds() == build; first += 64) {
      std::uint64_t hits = detail::low_mask(batch.size - first);
      if constexpr (tests_ahead) hits = detail::test_pairs(shots, shapes, batch, first);
      for (; hits != 0; hits &= hits - 1) {
        const pair_id pair = batch.keys[first + static_cast<std::size_t>(std::countr_zero(hits))];
        const std::uint32_t shot = shot_of(pair), target = target_of(pair);
        if (shot == done_shot || (!tests_ahead && !detail::any_overlap(shots[shot], shapes[target])))
          continue;
        if (!visit(shots.first + shot, target)) done_shot = shot;
        if (targets.builds() != build) [[unlikely]] {
          next = pair + 1;
          break;
        }
      }
    }
    if (shot_of(next) == done_shot) next = first_pair_of(done_shot + 1);
  }
}

/// Calls `visit(target)`, until it gives false, for each target that `area` overlaps.
template <class Targets, class G, class Visit>
HAILSHOT_INLINE void each_in_area(const Targets& targets, const G& area, const Visit& visit) {
  const auto shapes = targets.shapes();
  key_batch batch;
  for (std::uint32_t next = 0; next < targets.count();) {
    const std::uint64_t build = targets.refresh();
    next = detail::find_candidates(targets.index(), detail::query_for(area), next, batch);
    for (std::size_t i = 0; i < batch.size; ++i) {
      const auto target = static_cast<std::uint32_t>(batch.keys[i]);
      if (detail::any_overlap(area, shapes[target]) && !visit(target)) return;
      if (targets.builds() != build) [[unlikely]] {
        next = target + 1;
        break;
      }
    }
  }
}

/// Has `hits` consider each of the `targets` that `mover` may meet. Unless `TargetsMove`, they stand still.
template <bool TargetsMove, class Snapshot, class G, class T>
HAILSHOT_NOINLINE void consider_all(const grid_index& index, const Snapshot& targets, const G& mover,
                                    contact_queue<T>& hits) {
  detail::each_candidate(index, detail::query_for(mover), [&](std::uint32_t target) {
    hits.consider(target, [&] { return detail::earliest_contact<TargetsMove>(mover, targets[target]); });
    return largest_float;
  });
}

template <class Shape>
concept float_circle = std::is_same_v<Shape, circle<float>> || std::is_same_v<Shape, moving<circle<float>>>;

/// The contacts of a batch of float circles, which are worked out a vector at a time.
template <class Target>
struct circle_batch {
  /// The time, point, normal and depth of each. A negative time says that `hail::sweep` must be asked.
  float columns[6][key_batch::padded];

  /// It also takes the misses out of the batch.
  template <class Isa>
  HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, word_columns shots, word_columns targets,
                                       key_batch* batch) {
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < batch->size; i += Isa::lanes) {
      const auto [shot, target] =
          detail::gather_pairs<Isa, moving<circle<float>>, Target>(*batch, i, shots, targets);
      const auto found = detail::sweep_circles(shot, target);
      const auto bits = static_cast<std::uint32_t>(detail::bits_of(found.hit || !found.is_usual) &
                                                   detail::low_mask(batch->size - i));
      std::size_t column = 0;
      [&](const auto&... numbers) HAILSHOT_WIDE_LAMBDA {
        (detail::store_compressed(columns[column++] + kept, numbers, bits), ...);
      }(hail::select(found.is_usual, found.time, -1.0F), found.point.x, found.point.y, found.normal.x,
        found.normal.y, found.depth);
      kept += detail::store_compressed(batch->keys + kept, detail::load<Isa>(batch->keys + i), bits);
    }
    batch->size = kept;
  }

  HAILSHOT_INLINE contact<float> operator[](std::size_t i) const {
    return {
        true, columns[0][i], {columns[1][i], columns[2][i]}, {columns[3][i], columns[4][i]}, columns[5][i]};
  }
};

/// Calls `visit(shot, target, contact)` for each contact of a block of shots: shot by shot, earliest first.
/// If that gives false, the shot is done. `prepare()` makes sure that the grid holds `paths`, the moving
/// targets.
template <class Targets, class Paths, class Prepare, class Shots, class Visit>
void each_contact(const Targets& targets, const Paths& paths, const Prepare& prepare, const Shots& shots,
                  const Visit& visit) {
  constexpr bool in_vectors =
      has_simd && float_circle<typename Shots::shape_type> && float_circle<typename Paths::shape_type>;
  [[maybe_unused]] std::conditional_t<in_vectors, circle_batch<typename Paths::shape_type>, bool> circles;
  key_batch batch;
  const auto contact_at = [&](std::size_t i) {
    if constexpr (in_vectors) {
      if (circles[i].time >= 0) [[likely]]
        return circles[i];
    }
    return detail::earliest_contact<true>(shots[shot_of(batch.keys[i])], paths[target_of(batch.keys[i])]);
  };
  for (pair_id next = 0; shot_of(next) < shots.count;) {
    const std::uint64_t build = prepare();
    std::uint32_t shot = shot_of(next);
    const auto deliver = [&](std::uint32_t target, const auto& at) {
      return visit(shots.first + shot, target, at);
    };
    // A shot's contacts come from the batch if that holds all its pairs, and otherwise from a search of its
    // own.
    const auto report_in_order = [&](std::size_t& i, bool from_batch) {
      contact_queue<typename Targets::T> hits;
      const auto fill = [&] {
        prepare();
        detail::consider_all<true>(targets.index(), paths, shots[shot], hits);
      };
      if (!from_batch) fill();
      for (; from_batch && shot_of(batch.keys[i]) == shot; ++i)
        hits.consider(target_of(batch.keys[i]), [&] { return contact_at(i); });
      hits.report(targets, fill, deliver);
    };
    next = detail::broad_phase(targets.index(), shots, next, batch);
    std::size_t i = 0;
    if (target_of(next) != 0) {
      report_in_order(i, false);
      next = first_pair_of(shot + 1);
      continue;
    }
    if constexpr (in_vectors) detail::dispatch(circles, shots.shapes, paths.shapes, &batch);
    batch.keys[batch.size] = first_pair_of(block_shots);
    while (i < batch.size && targets.builds() == build) {
      shot = shot_of(batch.keys[i]);
      if (shot_of(batch.keys[i + 1]) == shot) {
        report_in_order(i, true);
      } else if (const auto at = contact_at(i++)) {
        deliver(target_of(batch.keys[i - 1]), at);
      }
    }
    if (targets.builds() != build) next = first_pair_of(shot + 1);
  }
}

}  // namespace hail::detail
