// Many against many.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/built_grid.hpp"
#include "hailshot/collision/scan.hpp"
#include "hailshot/storage/detail/uninitialised_array.hpp"

namespace hail {

/// Working memory for colliding with up to `N` targets. It picks its own cells at each build and holds no
/// game state, so one grid serves any pools in turn, and stays out of snapshots.
template <std::size_t N>
class grid {
  static_assert(N > 0 && N <= 1 << 20, "hailshot: a grid's capacity must be from 1 to 1,048,576");

 public:
  constexpr grid() {}

  [[nodiscard]] static constexpr std::size_t capacity() { return N; }

  /// Indexes a pool once, for any number of queries and shot pools.
  template <class Targets>
  [[nodiscard]] auto build(Targets&& targets) {
    return built_grid(memory_for(targets), detail::as_shaped(targets));
  }

  /// Calls `f(shot, target)` for each overlapping pair, in the order of two nested loops with the shots
  /// outside.
  template <class Shots, class Targets, class F>
  void collide(Shots&& shots, Targets&& targets, F&& f) {
    const detail::bodies firing(detail::still(shots));
    if (firing.count() != 0)
      built_grid(memory_for(targets), detail::still(targets), use_by(firing)).collide(shots, f);
  }

  /// The same, with the search split into jobs as for a parallel `step`. `f` runs on the calling thread.
  template <class ParallelFor, std::size_t Room, class Shots, class Targets, class F>
  void collide(ParallelFor&& parallel_for, hit_buffer<Room>& buffer, Shots&& shots, Targets&& targets,
               F&& f) {
    const detail::bodies firing(detail::still(shots));
    if (firing.count() != 0)
      built_grid(memory_for(targets), detail::still(targets), use_by(firing))
          .collide(parallel_for, buffer, shots, f);
  }

  /// Calls `f(a, b)` once for each overlapping pair within one pool, `a` being the earlier in loop order.
  template <class Pool, class F>
  void pairs(Pool&& pool, F&& f) {
    const detail::bodies all(detail::still(pool));
    if (all.count() != 0) built_grid(memory_for(pool), all.source, use_by(all)).pairs(f);
  }

  /// Calls `f(shot, target, contact)` for each pair that meets as both move by their velocities: shot by
  /// shot, earliest first.
  template <class Shots, class Targets, class F>
  void sweep(Shots&& shots, Targets&& targets, F&& f) {
    const detail::bodies firing(hail::swept(shots));
    if (firing.count() != 0)
      built_grid(memory_for(targets), hail::swept(targets), use_by(firing)).sweep(shots, f);
  }

  /// Hashes and snapshots of a struct that holds a grid pass over it.
  void assign(const grid& /*other*/) {}
  friend constexpr void hail_fields(std::type_identity<grid> /*scratch*/, auto /*field*/) {}

 private:
  /// Estimates the shots' size from a sample. Larger ones are found all the same, but more slowly.
  template <class Bodies>
  static detail::grid_use use_by(const Bodies& shots) {
    detail::grid_use use{shots.count()};
    float largest = 0;
    for (std::uint32_t i = 0; i < 16 && use.is_worth_sorting(); ++i) {
      // Steps of the golden ratio spread evenly, with no period that spawn order could match.
      const std::uint32_t fraction = i * 0x9E3779B9U;
      const auto position = static_cast<std::size_t>(std::uint64_t{fraction} * shots.count() >> 32);
      const float size = hail::clamp(detail::box_of(shots.shape(position)).reach(), 0.0F, 0x1p60F);
      // The second largest, so that one giant does not count, and a little more for those not sampled.
      use.shot_reach = hail::greater(use.shot_reach, 1.1F * hail::lesser(size, largest));
      largest = hail::greater(largest, size);
    }
    return use;
  }

  template <class Targets>
  detail::grid_memory memory_for(Targets& targets) {
    using pool_type = std::remove_reference_t<decltype(detail::as_shaped(targets).pool)>;
    static_assert(pool_type::capacity() <= N,
                  "hailshot: this grid is too small; give it at least the capacity of the targets' pool");
    const detail::word_columns all{columns_.items, stride};
    return {&builds_, {all[8], stride}, {all, {all[4], stride}, all[7], starts_.items, positions_.items}};
  }

  template <class T, std::size_t Count>
  using array = detail::uninitialised_array<T, Count>;

  static constexpr std::size_t most = detail::most_positions(N);
  // A vector may start at the end of a column's data.
  static constexpr std::size_t stride = detail::round_up_to_lanes(most) + detail::max_lanes;

  std::uint64_t builds_ = 0;
  /// Four for the boxes, three for the circles, one for the packed bounds, and then the shapes.
  array<std::uint32_t, (8 + detail::most_shape_words) * stride> columns_;
  array<std::int32_t, stride> positions_;
  array<std::uint32_t, detail::spatial_hash::starts_for(detail::grid_index::most_buckets(most))> starts_;
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
