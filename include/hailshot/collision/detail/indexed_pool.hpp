// Keeps a pool's entities in a grid for as long as queries need them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/detail/grid_index.hpp"
#include "hailshot/collision/detail/snapshot.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A grid's memory, whatever its capacity.
struct grid_memory {
  std::uint64_t* builds;  // Counts the times that the rest was written.
  word_columns shapes;
  grid_index index;
};

/// What a grid is built for: `shots` of about one size, or by default any queries.
struct grid_use {
  std::uint32_t shots = 0;
  float shot_reach = 0;

  /// For a few shots, testing every target a vector at a time takes less time than sorting them.
  [[nodiscard]] bool is_worth_sorting() const { return shots > (has_simd ? 12 : 4); }
};

/// An open loop over the targets, with their snapshot and index. A callback may use the same grid for
/// something else, so a query calls `refresh` before it reads either. Short of that, queries write nothing,
/// and threads may share them.
template <class Shaped>
class indexed_pool : public bodies<Shaped> {
 public:
  indexed_pool(const grid_memory& memory, const Shaped& targets, grid_use use)
      : bodies<Shaped>(targets), memory_(memory), use_(use) {
    rebuild();
  }

  [[nodiscard]] HAILSHOT_INLINE const grid_index& index() const { return memory_.index; }
  /// Changes whenever the grid is written.
  [[nodiscard]] HAILSHOT_INLINE std::uint64_t builds() const { return *memory_.builds; }

  [[nodiscard]] HAILSHOT_INLINE auto shapes() const { return shapes_as<bodies<Shaped>>(*this); }
  /// After `add_velocities`, the snapshot holds the shapes of `paths` too.
  template <class Bodies>
  [[nodiscard]] HAILSHOT_INLINE snapshot<Bodies> shapes_as(const Bodies& paths) const {
    const centring how = use_.shots == 0 ? centring::middle : centring::smallest;
    return {paths, 0, this->count(), memory_.shapes, index().boxes, how};
  }

  /// Takes the grid back if it has been built for something else meanwhile. Gives `builds()`.
  HAILSHOT_INLINE std::uint64_t refresh() const {
    if (builds() != own_build_) [[unlikely]]
      rebuild();
    return own_build_;
  }

  /// Sets targets that were built standing still moving by their present velocities. They start where they
  /// were built and their boxes only grow, so the index still serves every other query.
  template <class Paths>
  void add_velocities(const Paths& paths) const {
    refresh();
    if constexpr (!std::is_same_v<typename Paths::shape_type, typename bodies<Shaped>::shape_type>) {
      for (std::uint32_t i = 0; i < this->count(); ++i) {
        auto path = paths.shape(i);
        if constexpr (snapshot<Paths>::keeps_shapes) path.shape = shapes()[i];
        shapes_as(paths).set(i, path);
      }
      sort(false);
    }
  }

 private:
  HAILSHOT_NOINLINE void rebuild() const {
    memory_.index.count = this->count();
    memory_.index.position_mask = static_cast<std::int32_t>(std::bit_ceil(this->count()) - 1);
    shapes().take();
    sort(is_circle<typename bodies<Shaped>::shape_type>);
  }

  void sort(bool are_round) const {
    memory_.index.are_round = are_round;
    own_build_ = ++*memory_.builds;
    if (use_.is_worth_sorting()) memory_.index.sort_for_shots(use_.shot_reach);
    if (use_.shots == 0) memory_.index.sort_for_queries();
  }

  mutable grid_memory memory_;
  grid_use use_;
  mutable std::uint64_t own_build_ = 0;
};

}  // namespace hail::detail
