// Finds the hits between some shots and the indexed targets. It only reads, and knows no pool or callback.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "hailshot/collision/judges.hpp"

namespace hail::detail {

/// Lists hits in the judge's order, a batch at a time. A batch holds whole shots, or part of one that has too
/// many.
template <class Shots, class Target, class Judge>
class hit_finder {
 public:
  hit_finder(const indexed_shapes<Target>& indexed, const Shots& fired)
      : targets_(indexed), shots_(fired), waiting_(all_shots()) {}

  /// Finds the next batch, which may be empty. False once there are no more.
  bool find() {
    if (waiting_ == 0) return false;
    run_wide([](auto path, hit_finder* self) { self->template fill<path()>(); }, this);
    return true;
  }
  [[nodiscard]] const Judge& batch() const { return judge_; }

  /// Whether the batch held only part of its shot's hits.
  [[nodiscard]] bool is_partial() const { return after_ != 0; }
  [[nodiscard]] std::uint32_t current_shot() const {
    return static_cast<std::uint32_t>(std::countr_zero(waiting_));
  }
  void finish_shot() {
    waiting_ &= waiting_ - 1;
    after_ = 0;
  }

  /// Goes on from after a hit of the batch, also if the targets have been indexed anew.
  void restart_after(std::uint32_t hit) {
    waiting_ = all_shots() & (~std::uint64_t{0} << shot_of(judge_.pair(hit)));
    after_ = judge_.rank(hit);
    aimed_ = false;
  }

 private:
  using shot_type = typename Shots::shape_type;
  static constexpr std::uint32_t room = Judge::room;
  static constexpr bool aims_ahead = Shots::is_block && HAILSHOT_HAS_VECTORS;

  [[nodiscard]] std::uint64_t all_shots() const { return ~std::uint64_t{0} >> (block_shapes - shots_.count); }

  template <cpu_path Path>
  HAILSHOT_ABSORBED void fill() {
    const Shots shots = shots_;
    if constexpr (aims_ahead) {
      if (!aimed_) take_aim<Path>(shots);
    }
    std::uint32_t candidates[room + tags::sift_slack];
    candidate_list list{candidates, 0, room};
    const bucket_table* const table = &targets_.table;
    for (const bool gathers = after_ == 0 && table->plan.bucket_mask != 0; gathers && waiting_ != 0;
         waiting_ &= waiting_ - 1) {
      if constexpr (aims_ahead) {
        const bool crowded =
            table->plan.column_shift < (Path == cpu_path::avx512 ? cell_shift - 1 : cell_shift);
        list.size = crowded ? run_apart<Path>(gather_regular<2>{}, table, &aims_, &waiting_, list)
                            : run_apart<Path>(gather_regular<1>{}, table, &aims_, &waiting_, list);
        if (waiting_ == 0) break;
      }
      const std::uint32_t shot = current_shot();
      const candidate_list share{candidates, list.size, lesser(room, list.size + table->most_candidates)};
      const std::uint32_t size = run_apart<Path>(
          gather{table->plan.patch_of(shots.area(shot)), Judge::first_target(shots, shot), label_of(shot)},
          table, share);
      if (size > share.room) break;
      list.size = size;
    }
    const bool scans = list.size == 0 && waiting_ != 0;
    if (scans) {
      list.size = run_apart<Path>(
          [](auto path, hit_finder* self, std::uint32_t* out) {
            std::uint32_t found = 0;
            do {
              found = self->template scan<path()>(out, found);
            } while (!Judge::is_timed && self->waiting_ != 0 && self->after_ == 0 &&
                     self->targets_.table.plan.bucket_mask == 0);
            return found;
          },
          this, +candidates);
    }
    judge_.judge(shots, targets_.shapes, candidates, list.size,
                 scans            ? disorder::none
                 : table->repeats ? disorder::repeats
                                  : disorder::shuffled);
  }

  /// Works out for all shots at once where each must look. Against a few targets, it drops those that miss
  /// them all.
  template <cpu_path Path>
  HAILSHOT_ABSORBED void take_aim(const Shots& shots) {
    aimed_ = true;
    aims_.longest = 2 * targets_.table.most_candidates;
    const shape_columns<Target> targets = targets_.shapes;
    if (targets.count <= 2 * tags::sift_width<Path> && after_ == 0) {
      std::uint64_t close = 0;
      for (std::uint32_t i = 0; i < targets.count; ++i) {
        const auto bounds = bounds_of(targets[i]);
        close |= test_columns<Path>(shots, 0, [bounds](const shot_type& shot) HAILSHOT_ABSORBED_LAMBDA {
          return meet(bounds, bounds_of(shot));
        });
      }
      waiting_ &= close;
      if (waiting_ == 0) return;
    }
    const cell_plan plan = targets_.table.plan;
    // Clang will not vectorise stores of two widths into one object.
    tags::halves probes[block_shapes];
    for (std::uint32_t i = 0; i < padded(shots.count); ++i) {
      const patch covered = plan.patch_of(shots.area(i));
      const cell_range cells = plan.cells_of_query(covered);
      const std::uint32_t upper = plan.bucket_of(cells.left, cells.top);
      const std::uint32_t lower = (upper + plan.row_step) & plan.bucket_mask;
      const bool regular = all(cells.rows() == 2, covered.right - covered.left <= tags::widest_probe,
                               greater(upper, lower) + cells.columns() <= plan.bucket_mask + 1);
      aims_.uppers[i] = select(regular, upper, aims::irregular);
      aims_.columns[i] = cells.columns();
      aims_.lowers[i] = lower;
      aims_.labels[i] = label_of(i);
      probes[i] = tags::probe(covered, Judge::first_target(shots, i));
    }
    std::memcpy(aims_.probes, probes, sizeof probes);
  }

  /// Tests every target against the current shot, and adds as many of its next hits as fit to the `found` in
  /// `out`.
  template <cpu_path Path>
  HAILSHOT_ABSORBED std::uint32_t scan(std::uint32_t* out, std::uint32_t found) {
    const Shots shots = shots_;
    const std::uint32_t shot = current_shot();
    const shot_type shape = shots[shot];
    const shape_columns<Target> targets = targets_.shapes;
    const std::uint32_t from = Judge::is_timed ? 0
                               : after_ != 0   ? position_in(after_) + 1
                                               : Judge::first_target(shots, shot);
    ranking<Judge::is_timed ? lesser(room, 64) : 1> earliest(after_);
    for (std::uint32_t first = from / block_shapes * block_shapes; first < targets.count;
         first += block_shapes) {
      [[maybe_unused]] const measure_window times = earliest.wanted_for(first, first + block_shapes - 1);
      const auto test = [&](const Target& target) HAILSHOT_ABSORBED_LAMBDA {
        if constexpr (Judge::is_timed && sweep_vectorises<shot_type, Target> && HAILSHOT_HAS_VECTORS) {
          // Ruling most out by time here keeps the many passes over a pile of targets cheap.
          const contact<float> met = sweep_circles(shape, Judge::as_seen(target));
          const auto time = std::bit_cast<std::int32_t>(met.time);
          return all(met.hit, time >= times.lowest, time <= times.highest);
        } else {
          return may_hit(shape, Judge::as_seen(target));
        }
      };
      const std::uint64_t still_wanted = ~std::uint64_t{0} << (greater(from, first) - first);
      for (std::uint64_t bits = test_columns<Path>(targets, first, test) & still_wanted; bits != 0;
           bits &= bits - 1) {
        const std::uint32_t target = first + static_cast<std::uint32_t>(std::countr_zero(bits));
        if constexpr (Judge::is_timed) {
          const auto met = sweep(shape, Judge::as_seen(targets[target]));
          if (met && met.time >= shots.from && met.time < shots.until)
            earliest.offer(rank_of(met.time, target));
        } else {
          out[found++] = label_of(shot) | target;
          if (found < room) continue;
          after_ = rank_of(0.0F, target);
          return found;
        }
      }
    }
    if constexpr (Judge::is_timed) {
      for (const rank_key ranked : earliest) out[found++] = label_of(shot) | position_in(ranked);
      if (earliest.full()) {
        after_ = earliest.last();
        return found;
      }
    }
    finish_shot();
    return found;
  }

  const indexed_shapes<Target>& targets_;
  Shots shots_;
  std::uint64_t waiting_;  // A bit for each shot that is not done.
  rank_key after_ = 0;     // If the current shot is partly done, the rank that it has reached.
  bool aimed_ = false;
  std::conditional_t<aims_ahead, aims, bool> aims_;
  Judge judge_;
};

}  // namespace hail::detail
