// The scenes of the collision benchmarks, and what their contestants share.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <hailshot/math/shapes.hpp>
#include <hailshot/pool.hpp>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "support/contest.hpp"

namespace bench {

template <class T>
struct in {
  template <template <class> class F>
  struct Body {
    F<T> x{}, y{}, radius{}, vx{}, vy{};
    F<std::uint32_t> id{}, hits{};
  };
};
using body = hail::value<in<float>::Body>;

struct scene {
  std::vector<body> shots, targets;
};

enum class spread { even, clustered, giants, camps };

/// Shots have a radius from 2 and a speed up to 24 each way; targets a radius from 6 and a speed up to 2.
struct recipe {
  std::size_t shots, targets;
  float width, height;
  spread kind = spread::even;
  float largest_shot = 4, largest_target = 14;

  [[nodiscard]] std::string name() const;
  /// So many different scenes that no branch predictor learns them.
  [[nodiscard]] std::vector<scene> scenes() const;
};

inline constexpr recipe small_field{300, 60, 400, 240};
inline constexpr recipe screen{5000, 1000, 1920, 1080};
inline constexpr recipe wide_field{100000, 10000, 7680, 4320};

inline constexpr int splash_radius = 60, ray_ticks = 32;

/// What every contestant does for a hit. The checksum does not depend on the order.
inline void score(std::uint64_t& sum, std::uint32_t shot_id, std::uint32_t target_id,
                  std::uint32_t& target_hits) {
  ++target_hits;
  sum += std::uint64_t{shot_id + 1} * (target_id + 1);
}

/// What every contestant does with a contact.
void use(std::uint32_t target_id, auto point, auto normal) {
  benchmark::DoNotOptimize(target_id);
  const auto spark = point + normal;
  benchmark::DoNotOptimize(spark.x + spark.y);
}

inline bool circles_overlap(const auto& a, const auto& b) {
  const float dx = a.x - b.x, dy = a.y - b.y, reach = a.radius + b.radius;
  return dx * dx + dy * dy < reach * reach;
}

/// A round that gives `play` the next of the scenes.
template <class Scene, class Play>
round in_turn(std::vector<Scene> scenes, Play play) {
  return
      [all = std::make_shared<std::vector<Scene>>(std::move(scenes)), play, next = std::size_t{0}]() mutable {
        next = next + 1 == all->size() ? 0 : next + 1;
        return play((*all)[next]);
      };
}

/// Times `make(cell)` for cell sizes from 12 to 128, and sets the fastest up afresh.
round with_best_cell(const std::function<round(float)>& make);

/// The scenes in pools.
template <class Scene>
std::vector<Scene> copies_of(const std::vector<scene>& scenes) {
  const auto fill = []<class Bodies>(Bodies& to, const std::vector<body>& from) {
    for (const body& b : from) {
      typename Bodies::value_type copy;
      using T = decltype(copy.x);
      std::tie(copy.x, copy.y, copy.radius, copy.vx, copy.vy, copy.id) =
          std::tuple(T{b.x}, T{b.y}, T{b.radius}, T{b.vx}, T{b.vy}, b.id);
      to.spawn(copy);
    }
  };
  std::vector<Scene> all(scenes.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    fill(all[i].shots, scenes[i].shots);
    fill(all[i].targets, scenes[i].targets);
  }
  return all;
}

/// A hand-written grid: `Peer{recipe, cell}`, called with each scene.
template <class Peer>
setup tuned(const recipe& wanted) {
  return [wanted] {
    const std::vector<scene> all = wanted.scenes();
    return with_best_cell([&](float cell) { return in_turn(all, Peer{wanted, cell}); });
  };
}

/// A scene in pools.
template <std::size_t Shots, std::size_t Targets, class T = float>
struct pooled {
  hail::pool<in<T>::template Body, Shots> shots;
  hail::pool<in<T>::template Body, Targets> targets;
};

template <class Pooled, class Play>
round in_pools(const std::vector<scene>& scenes, Play play) {
  return in_turn(copies_of<Pooled>(scenes), play);
}

template <class Pooled, class Play>
setup in_pools(const recipe& wanted, Play play) {
  return [=] { return in_pools<Pooled>(wanted.scenes(), play); };
}

setup boost_rtree(const recipe& wanted);
setup box2d_tree(const recipe& wanted);

void add_single_contests();
void add_horde_contests();

}  // namespace bench
