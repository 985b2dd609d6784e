// Many against many: overlaps, sweeps, and pairs within one pool. The index is rebuilt in every round.
#include <benchmark/benchmark.h>

#include <cmath>
#include <hailshot/collision.hpp>
#include <random>

#include "hand_grid.hpp"

namespace bench {
namespace {

constexpr float largest_shot = 4, largest_target = 14;

/// Each shot reads the rows of cells that it can reach.
struct by_centre : hand_grid<> {
  using hand_grid::hand_grid;
  std::uint64_t operator()(scene& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (const body& shot : now.shots) {
      const area cells = around(shot.x, shot.y, shot.radius + largest_target);
      for (int row = cells.top; row <= cells.bottom; ++row) {
        for (const disc& target : run(cells.left, cells.right, row)) {
          if (circles_overlap(shot, target))
            score(sum, shot.id, now.targets[target.index].id, now.targets[target.index].hits);
        }
      }
    }
    return sum;
  }
};

/// Each shot reads one cell.
template <bool Wraps>
struct by_reach : hand_grid<Wraps> {
  using hand_grid<Wraps>::hand_grid;
  std::uint64_t operator()(scene& now) {
    this->sort_by_reach(now.targets, largest_shot);
    std::uint64_t sum = 0;
    for (const body& shot : now.shots) {
      const int column = this->column_at(shot.x);
      for (const disc& target : this->run(column, column, this->row_at(shot.y))) {
        if (circles_overlap(shot, target))
          score(sum, shot.id, now.targets[target.index].id, now.targets[target.index].hits);
      }
    }
    return sum;
  }
};

struct hand_sweep : hand_grid<> {
  using hand_grid::hand_grid;
  std::vector<std::pair<float, std::uint32_t>> met;

  std::uint64_t operator()(scene& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (const body& shot : now.shots) {
      const float reach = shot.radius + largest_target + 2;
      const int left = column_at(shot.x + std::min(shot.vx, 0.0F) - reach);
      const int right = column_at(shot.x + std::max(shot.vx, 0.0F) + reach);
      const int bottom = row_at(shot.y + std::max(shot.vy, 0.0F) + reach);
      met.clear();
      for (int row = row_at(shot.y + std::min(shot.vy, 0.0F) - reach); row <= bottom; ++row) {
        for (const disc& target : run(left, right, row)) note(shot, now.targets[target.index], target.index);
      }
      if (met.size() > 1) std::sort(met.begin(), met.end());
      for (const auto& [time, index] : met) {
        score(sum, shot.id, now.targets[index].id, now.targets[index].hits);
        benchmark::DoNotOptimize(time);
      }
    }
    return sum;
  }

  void note(const body& shot, const body& target, std::uint32_t index) {
    const float dx = target.x - shot.x, dy = target.y - shot.y, reach = shot.radius + target.radius;
    const float vx = shot.vx - target.vx, vy = shot.vy - target.vy;
    const float a = vx * vx + vy * vy, b = dx * vx + dy * vy, c = dx * dx + dy * dy - reach * reach;
    const float across = dx * vy - dy * vx;
    const float discriminant = a * reach * reach - across * across;
    if (discriminant <= 0 && c >= 0) return;
    if (c < 0) {
      met.emplace_back(0, index);
    } else if (b > 0) {
      const float time = (b - std::sqrt(discriminant)) / a;
      if (time < 1) met.emplace_back(time, index);
    }
  }
};

/// Each body is tested against the rest of its row and the rows below.
struct hand_pairs : hand_grid<> {
  using hand_grid::hand_grid;
  std::uint64_t operator()(scene& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (int row = 0; row < rows; ++row) {
      for (const disc& a : run(0, columns - 1, row)) {
        const auto test = [&](std::span<const disc> others) {
          for (const disc& b : others) {
            if (circles_overlap(a, b))
              score(sum, now.targets[a.index].id, now.targets[b.index].id, now.targets[b.index].hits);
          }
        };
        const area cells = around(a.x, a.y, a.radius + largest_target);
        test({&a + 1, std::to_address(run(cells.right, cells.right, row).end())});
        for (int below = row + 1; below <= cells.bottom; ++below) test(run(cells.left, cells.right, below));
      }
    }
    return sum;
  }
};

hail::grid<20000> grid;

constexpr auto collide_all = [](auto& now) {
  std::uint64_t sum = 0;
  grid.collide(now.shots, now.targets,
               [&](auto shot, auto target) { score(sum, shot.id, target.id, target.hits); });
  return sum;
};

constexpr auto sweep_all = [](auto& now) {
  std::uint64_t sum = 0;
  grid.sweep(now.shots, now.targets, [&](auto shot, auto target, hail::contact<float> at) {
    score(sum, shot.id, target.id, target.hits);
    benchmark::DoNotOptimize(at.time);
  });
  return sum;
};

constexpr auto pair_all = [](auto& now) {
  std::uint64_t sum = 0;
  grid.pairs(now.targets, [&](auto a, auto b) { score(sum, a.id, b.id, b.hits); });
  return sum;
};

using small_pools = pooled<300, 60>;
using screen_pools = pooled<5000, 1000>;
using wide_pools = pooled<100000, 20000>;

template <class Pooled>
contest add_overlaps(const recipe& wanted, double target, const char* job = "collide") {
  contest overlaps(job, wanted.name(), std::max(wanted.shots, wanted.targets));
  if (wanted.kind == spread::camps) {
    overlaps.peer("wrapping grid by reach", tuned<by_reach<true>>(wanted));
  } else {
    overlaps.peer("grid by reach", tuned<by_reach<false>>(wanted));
    if (wanted.kind != spread::giants) overlaps.peer("grid by centre", tuned<by_centre>(wanted));
  }
  return overlaps.entry("hail::grid", target, in_pools<Pooled>(wanted, collide_all));
}

template <class Pooled>
void add_standard(const recipe& wanted, double target) {
  add_overlaps<Pooled>(wanted, target)
      .peer("Boost R-tree", boost_rtree(wanted))
      .peer("Box2D tree", box2d_tree(wanted));
  contest("sweep", wanted.name(), wanted.shots)
      .peer("grid by centre", tuned<hand_sweep>(wanted))
      .entry("hail::grid", 2, in_pools<Pooled>(wanted, sweep_all));
}

template <class Pooled>
void add_pairs(const recipe& wanted) {
  contest("pairs", wanted.name(), wanted.targets)
      .peer("grid by centre", tuned<hand_pairs>(wanted))
      .entry("hail::grid", 2, in_pools<Pooled>(wanted, pair_all));
}

/// Ten screens one after another, against the same ten side by side as one scene.
void add_scaling() {
  const auto ten_screens = [] {
    std::vector<scene> all = screen.scenes();
    all.resize(10);
    return all;
  };
  contest("collide, ten times the entities", "50000 x 10000", 10 * screen.shots)
      .peer("hail::grid, a tenth at a time",
            [=]() -> round {
              return [play = in_pools<screen_pools>(ten_screens(), collide_all)] {
                std::uint64_t sum = 0;
                for (int i = 0; i < 10; ++i) sum += play();
                return sum;
              };
            })
      .entry("hail::grid", 10.0 / 13, [=] {
        scene whole;
        int placed = 0;
        for (const scene& part : ten_screens()) {
          const auto add = [&](std::vector<body>& to, const std::vector<body>& from) {
            for (body b : from) {
              b.x += static_cast<float>(placed % 2) * (screen.width + 20);
              b.y += std::floor(static_cast<float>(placed) / 2) * (screen.height + 20);
              to.push_back(b);
            }
          };
          add(whole.shots, part.shots);
          add(whole.targets, part.targets);
          ++placed;
        }
        // Neighbours in a pool must not be neighbours in the field.
        std::mt19937 random{1};
        std::shuffle(whole.shots.begin(), whole.shots.end(), random);
        std::shuffle(whole.targets.begin(), whole.targets.end(), random);
        return in_pools<wide_pools>(std::vector{whole}, collide_all);
      });
}

}  // namespace

void add_pair_contests() {
  add_standard<small_pools>(small_field, 2);
  add_standard<screen_pools>(screen, 3);
  add_standard<wide_pools>(wide_field, 3);
  for (const spread kind : {spread::clustered, spread::giants, spread::camps}) {
    add_overlaps<screen_pools>({screen.shots, screen.targets, screen.width, screen.height, kind}, 1);
  }
  add_overlaps<screen_pools>({20, 1000, 1920, 1080}, 1);
  add_overlaps<screen_pools>({5000, 4, 1920, 1080}, 1);
  const recipe pile{300, 1000, 2, 2};
  add_overlaps<screen_pools>({5000, 1000, 200, 200}, 1, "collide in 200 x 200");
  add_overlaps<screen_pools>({5000, 1000, 80, 80}, 1, "collide in 80 x 80");
  add_overlaps<screen_pools>(pile, 0, "collide on one spot");
  contest("sweep on one spot", pile.name(), pile.targets)
      .peer("grid by centre", tuned<hand_sweep>(pile))
      .entry("hail::grid", 0, in_pools<screen_pools>(pile, sweep_all));
  add_overlaps<wide_pools>({500, 20000, 3840, 2160}, 1);
  contest("collide in fixed point", screen.name(), screen.shots)
      .peer("grid by reach, in floats", tuned<by_reach<false>>(screen))
      .entry("hail::grid", 2, in_pools<pooled<5000, 1000, hail::fixed>>(screen, collide_all));
  add_scaling();
  add_pairs<small_pools>({0, 60, 400, 240});
  add_pairs<screen_pools>({0, 1000, 1920, 1080});
  add_pairs<wide_pools>({0, 10000, 7680, 4320});
  add_pairs<wide_pools>({0, 20000, 3840, 2160});
}

}  // namespace bench
