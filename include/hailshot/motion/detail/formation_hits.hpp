// What a formation needs to collide with a pool.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/motion/detail/neighbours.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A set of a formation's members has one bit for each.
inline constexpr int most_formation_members = 64;

/// Where `thing` will be in a loop over `pool`. Opening one closes the pool's gaps, which moves the thing if
/// it lies in one of the rows.
template <class Pool, class T>
const T& after_closing_gaps(Pool& pool, const T& thing) {
  const auto* bytes = reinterpret_cast<const char*>(&thing);
  auto& core = pool_access::unsettled_core(pool);
  const auto follow = [&](const auto* array) {
    const std::size_t row =
        (reinterpret_cast<std::uintptr_t>(&thing) - reinterpret_cast<std::uintptr_t>(array)) / sizeof *array;
    if (!core.rows_move || row >= core.extent || core.is_gap(row)) return;
    const std::uint32_t slot = core.slot_at.items[row];
    const auto loop = pool.loop();
    bytes -= (row - core.position_of(slot)) * sizeof *array;
  };
  if (core.gap_count() != 0) core.rows.with_arrays([&](const auto*... arrays) { (follow(arrays), ...); });
  return *reinterpret_cast<const T*>(bytes);
}

/// The narrow phase of many tests against one formation, whose members it places only once.
template <class Formation, class T = typename Formation::number_type>
class placed_members {
 public:
  /// A bit for each member, dead or alive, that is within `reach` of `centre`. The members are placed again
  /// if the formation has moved since the last call.
  std::uint64_t within(const Formation& group, vec2<T> centre, T reach) {
    const void *mine = &placed_, *theirs = &group;
    if (std::memcmp(mine, theirs, sizeof group - sizeof group.killed) != 0) place(group);
    return detail::dispatch(kernel{}, this, centre.x, centre.y, reach);
  }

 private:
  struct kernel {
    template <class Isa>
    HAILSHOT_WIDE_INLINE std::uint64_t operator()(Isa /*isa*/, const placed_members* self, T x, T y,
                                                  T reach) const {
      return detail::collect_bits<Isa>(self->count_, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
        vec2 member{detail::load<Isa>(self->xs_.items + i), detail::load<Isa>(self->ys_.items + i)};
        return hail::within(member, vec2{x, y}, reach);
      });
    }
  };

  HAILSHOT_NOINLINE HAILSHOT_FLATTEN void place(const Formation& shared) {
    std::memcpy(&placed_, &shared, sizeof shared);
    Formation group = shared;  // A local copy stays in registers.
    count_ = static_cast<std::size_t>(hail::clamp(group.count, 0, most_formation_members));
    // The last vector is padded with zeros.
    for (std::size_t i = 0; i < count_; i += max_lanes) {
      std::memset(static_cast<void*>(xs_.items + i), 0, max_lanes * sizeof(T));
      std::memset(static_cast<void*>(ys_.items + i), 0, max_lanes * sizeof(T));
    }
    for (std::size_t i = 0; i < count_; ++i)
      hail::set_position(xy_fields{xs_.items[i], ys_.items[i]}, group.at(static_cast<int>(i)));
  }

  Formation placed_{};
  std::size_t count_ = 0;
  scratch_array<T, most_formation_members> xs_, ys_;
};

}  // namespace hail::detail
