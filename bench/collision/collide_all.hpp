// Shots against targets, as a game would write it with hailshot.
#pragma once

#include <hailshot/collision.hpp>

#include "scenes.hpp"

namespace bench {

template <std::size_t N>
inline hail::grid<N> grid_of;

auto& grid_for(auto& now) { return grid_of<decltype(now.targets)::capacity()>; }

inline constexpr auto collide_all = [](auto& now) {
  std::uint64_t sum = 0;
  grid_for(now).collide(now.shots, now.targets,
                        [&](auto shot, auto target) { score(sum, shot.id, target.id, target.hits); });
  return sum;
};

}  // namespace bench
