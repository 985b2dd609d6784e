// Each job on a grid, as a game would write it with hailshot. The index is rebuilt in every round.
#pragma once

#include <benchmark/benchmark.h>

#include <array>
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

inline constexpr auto sweep_all = [](auto& now) {
  std::uint64_t sum = 0;
  grid_for(now).sweep(now.shots, now.targets, [&](auto shot, auto target, auto at) {
    score(sum, shot.id, target.id, target.hits);
    benchmark::DoNotOptimize(at.time);
  });
  return sum;
};

inline constexpr auto pair_all = [](auto& now) {
  std::uint64_t sum = 0;
  grid_for(now).pairs(now.targets, [&](auto a, auto b) { score(sum, a.id, b.id, b.hits); });
  return sum;
};

inline constexpr auto nearest_one = [](auto& now) {
  std::uint64_t sum = 0;
  const auto built = grid_for(now).build(now.targets);
  now.shots.each([&](auto shot) { sum += now.targets.get(built.nearest({shot.x, shot.y}))->id; });
  return sum;
};

inline constexpr auto nearest_four = [](auto& now) {
  std::uint64_t sum = 0;
  const auto built = grid_for(now).build(now.targets);
  now.shots.each([&](auto shot) {
    std::array<typename decltype(built)::handle_type, 4> found;
    built.nearest(found, {shot.x, shot.y});
    for (const auto each : found) sum += now.targets.get(each)->id;
  });
  return sum;
};

inline constexpr auto splash = [](auto& now) {
  std::uint64_t sum = 0;
  const auto built = grid_for(now).build(now.targets);
  now.shots.each([&](auto shot) {
    built.query(hail::circle{shot.x, shot.y, splash_radius},
                [&](auto target) { score(sum, shot.id, target.id, target.hits); });
  });
  return sum;
};

inline constexpr auto first_on_ray = [](auto& now) {
  std::uint64_t sum = 0;
  const auto built = grid_for(now).build(now.targets);
  now.shots.each([&](auto shot) {
    built.ray({shot.x, shot.y}, {shot.vx * ray_ticks, shot.vy * ray_ticks}, [&](auto target, auto at) {
      use(target.id, at.point, at.normal);
      sum += shot.id;
      return hail::search::stop;
    });
  });
  return sum;
};

}  // namespace bench
