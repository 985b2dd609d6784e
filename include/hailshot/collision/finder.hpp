// Finds the hits between some shots and the indexed targets. It only reads, and knows no pool or callback.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "hailshot/collision/judges.hpp"
#include "hailshot/collision/matching.hpp"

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

  [[nodiscard]] std::uint64_t all_shots() const { return low_bits(shots_.count); }

  template <cpu_path Path>
  HAILSHOT_ABSORBED void fill() {
    const Shots shots = shots_;
    const bucket_table& table = targets_.table;
    std::uint32_t candidates[room + tags::sift_slack];
    std::uint32_t count = 0;
    // Without an index, candidates come in the order of their targets.
    disorder state = Judge::is_timed ? disorder::shuffled : disorder::none;
    if (after_ == 0 && table.plan.bucket_mask != 0) {
      bool repeats = table.repeats;
      count = gather_shots<Path>(shots, candidates, repeats);
      if (count != 0) state = repeats ? disorder::repeats : disorder::shuffled;
    } else if constexpr (aims_ahead) {
      if (after_ == 0 && targets_.shapes.count <= block_shapes) {
        if (!aimed_) waiting_ = matches_.template find<Path>(shots, targets_.shapes, waiting_);
        aimed_ = true;
        count = matches_.template list<Path>(waiting_, candidates);
      }
    }
    const std::uint64_t waited = waiting_;
    const bool scans = count == 0 && waited != 0;
    if (scans && (!Judge::is_timed || (after_ == 0 && table.plan.bucket_mask == 0))) {
      count = run_apart<Path>(
          [](auto path, hit_finder* self, std::uint32_t* out) { return self->template scan<path()>(out); },
          this, +candidates);
    }
    if constexpr (Judge::is_timed) {
      if (scans && waiting_ == waited) {
        state = disorder::none;
        count = run_apart<Path>([](auto path, hit_finder* self,
                                   std::uint32_t* out) { return self->template scan_by_time<path()>(out); },
                                this, +candidates);
      }
    }
    judge_.judge(shots, targets_.shapes, candidates, count, state, scans);
  }

  /// Lists candidates from the index, for as many whole shots as fit. Sets `repeats` if one may have read a
  /// bucket twice.
  template <cpu_path Path>
  HAILSHOT_ABSORBED std::uint32_t gather_shots(const Shots& shots, std::uint32_t* out, bool& repeats) {
    const bucket_table* const table = &targets_.table;
    if constexpr (aims_ahead) {
      if (!aimed_) take_aim(shots);
    }
    candidate_list list{out, 0, room};
    for (; waiting_ != 0; waiting_ &= waiting_ - 1) {
      if constexpr (aims_ahead) {
        const bool crowded = Path == cpu_path::avx512
                                 ? table->plan.column_shift < cell_shift - 1
                                 : Judge::is_one_pool || table->plan.column_shift < cell_shift;
        list.size = crowded ? run_apart<Path>(gather_regular<2>{}, table, &aims_, &waiting_, list)
                            : run_apart<Path>(gather_regular<1>{}, table, &aims_, &waiting_, list);
        if (waiting_ == 0) break;
      }
      const std::uint32_t shot = current_shot();
      const candidate_list share{out, list.size, lesser(room, list.size + table->most_candidates)};
      const patch covered = table->plan.patch_of(shots.area(shot));
      repeats |= table->plan.may_share_buckets(table->plan.cells_of_query(covered));
      const std::uint32_t size =
          run_apart<Path>(gather{covered, Judge::first_target(shots, shot), label_of(shot)}, table, share);
      if (size > share.room) break;
      list.size = size;
    }
    return list.size;
  }

  /// Works out for all shots at once where each must look.
  HAILSHOT_ABSORBED void take_aim(const Shots& shots) {
    aimed_ = true;
    aims_.longest = 2 * targets_.table.most_candidates;
    const cell_plan plan = targets_.table.plan;
    // Clang will not vectorise stores of two widths into one object.
    tags::halves probes[block_shapes];
    for (std::uint32_t i = 0; i < padded(shots.count); ++i) {
      const patch covered = plan.patch_of(shots.area(i));
      const cell_range cells = plan.cells_of_query(covered);
      const std::uint32_t upper = plan.bucket_of(cells.left, cells.top);
      const std::uint32_t lower = (upper + plan.row_step) & plan.bucket_mask;
      const bool regular = all(cells.rows() == 2, cells.columns() <= plan.clearance(1),
                               covered.right - covered.left <= tags::widest_probe,
                               greater(upper, lower) + cells.columns() <= plan.bucket_mask + 1);
      aims_.uppers[i] = select(regular, upper, aims::irregular);
      aims_.columns[i] = cells.columns();
      aims_.lowers[i] = lower;
      aims_.labels[i] = label_of(i);
      probes[i] = tags::probe(covered, Judge::first_target(shots, i));
    }
    std::memcpy(aims_.probes, probes, sizeof probes);
  }

  /// Lists candidates in order by testing every target: for the current shot, or with no index for as many as
  /// fit. A sweep's shot is listed whole or not at all.
  template <cpu_path Path>
  HAILSHOT_ABSORBED std::uint32_t scan(std::uint32_t* out) {
    const Shots shots = shots_;
    const shape_columns<Target> targets = targets_.shapes;
    const bool goes_on = targets_.table.plan.bucket_mask == 0;
    std::uint64_t waiting = waiting_;
    std::uint32_t found = 0;
    std::uint32_t resumed = after_ == 0 ? 0 : position_in(after_) + 1;
    after_ = 0;
    do {
      const auto shot = static_cast<std::uint32_t>(std::countr_zero(waiting));
      const auto test = [shape = shots[shot]](const Target& target)
                            HAILSHOT_ABSORBED_LAMBDA { return may_hit(shape, Judge::as_seen(target)); };
      const std::uint32_t from = greater(resumed, Judge::first_target(shots, shot)), before = found;
      resumed = 0;
      for (std::uint32_t first = from / block_shapes * block_shapes; first < targets.count;
           first += block_shapes) {
        const std::uint64_t bits = test_columns<Path>(targets, first, test, greater(from, first) - first);
        if (targets.count > 4 * block_shapes && bits == 0) continue;
        found = list_bits<Path>(bits, label_of(shot) | first, out, found, room);
        if (found < room) [[likely]]
          continue;
        waiting_ = waiting;
        if constexpr (Judge::is_timed) return before;
        after_ = rank_of(0.0F, target_of(out[room - 1]));
        return room;
      }
      waiting &= waiting - 1;
    } while (goes_on && waiting != 0);
    waiting_ = waiting;
    return found;
  }

  /// Lists the next hits of a sweep's current shot, however many it has.
  template <cpu_path Path>
  HAILSHOT_ABSORBED std::uint32_t scan_by_time(std::uint32_t* out) {
    using T = number_of<Target>;
    const Shots shots = shots_;
    const std::uint32_t shot = current_shot();
    const shot_type shape = shots[shot];
    const shape_columns<Target> targets = targets_.shapes;
    ranking<lesser(room, 64)> earliest(after_);
    // In a pile most hits are at time 0. Going on from the last finds them in order, and rules the rest out.
    std::uint32_t first = after_ == 0 ? 0 : position_in(after_) / block_shapes * block_shapes;
    for (std::uint32_t done = 0; done < targets.count; done += block_shapes, first += block_shapes) {
      if (first >= targets.count) first = 0;
      const measure_window wanted = earliest.wanted_for(first, first + block_shapes - 1);
      if (wanted.lowest > wanted.highest) continue;
      const word* const block = targets.block(first);
      constexpr bool in_vectors = sweep_vectorises<shot_type, Target> && HAILSHOT_HAS_VECTORS;
      [[maybe_unused]] T times[in_vectors ? block_shapes : 1];
      const auto test = [&](std::size_t i) HAILSHOT_ABSORBED_LAMBDA {
        const auto target = Judge::as_seen(load_shape<Target>(block + i));
        if constexpr (in_vectors) {
          const contact<float> met = sweep_circles(shape, target);
          const auto time = std::bit_cast<std::int32_t>(times[i] = met.time);
          return all(met.hit, time >= wanted.lowest, time <= wanted.highest);
        } else {
          return may_hit(shape, target);
        }
      };
      const std::uint32_t count = lesser(targets.count - first, block_shapes);
      for (auto bits = test_groups<Path>(test, 0, padded(count)) & low_bits(count); bits != 0;
           bits &= bits - 1) {
        const auto i = static_cast<std::uint32_t>(std::countr_zero(bits));
        contact<T> met{true};
        if constexpr (in_vectors) {
          met.time = times[i];
        } else {
          met = sweep(shape, Judge::as_seen(targets[first + i]));
        }
        if (met && met.time >= shots.from && met.time < shots.until)
          earliest.offer(rank_of(met.time, first + i));
      }
    }
    std::uint32_t found = 0;
    for (const rank_key ranked : earliest) out[found++] = label_of(shot) | position_in(ranked);
    if (earliest.full()) {
      after_ = earliest.last();
    } else {
      finish_shot();
    }
    return found;
  }

  const indexed_shapes<Target>& targets_;
  Shots shots_;
  std::uint64_t waiting_;  // A bit for each shot that is not done.
  rank_key after_ = 0;     // If the current shot is partly done, the rank that it has reached.
  bool aimed_ = false;
  std::conditional_t<aims_ahead, aims, bool> aims_;
  std::conditional_t<aims_ahead, matches<Judge>, bool> matches_;
  Judge judge_;
};

}  // namespace hail::detail
