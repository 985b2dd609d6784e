// Many against many: overlaps, sweeps, and pairs within one pool. The index is rebuilt in every round.
#include <cmath>
#include <random>

#include "jobs.hpp"
#include "peers.hpp"

namespace bench {
namespace {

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
      .peer("grid by centre", tuned<hand_sweep<>>(wanted))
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
      .peer("grid by centre", tuned<hand_sweep<>>(pile))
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
