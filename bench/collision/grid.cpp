// Each job on a grid, as a game would write it with hailshot. The index is rebuilt in every round. This file
// is compiled with the auto-vectoriser off.
#include <array>
#include <hailshot/collision.hpp>

#include "collide_all.hpp"
#include "peers.hpp"

namespace bench {
namespace {

using screen_pools = pooled<5000, 1000>;
using wide_pools = pooled<100000, 10000>;

std::uint64_t sweep_all(screen_pools& now) {
  std::uint64_t sum = 0;
  grid_for(now).sweep(now.shots, now.targets, [&](auto shot, auto target, auto at) {
    score(sum, shot.id, target.id, target.hits);
    benchmark::DoNotOptimize(at.time);
  });
  return sum;
}

std::uint64_t pair_all(screen_pools& now) {
  std::uint64_t sum = 0;
  grid_for(now).pairs(now.targets, [&](auto a, auto b) { score(sum, a.id, b.id, b.hits); });
  return sum;
}

template <std::size_t Count>
std::uint64_t nearest(screen_pools& now) {
  std::uint64_t sum = 0;
  const auto built = grid_for(now).build(now.targets);
  now.shots.each([&](auto shot) {
    std::array<hail::handle<in<float>::Body>, Count> found;
    if constexpr (Count == 1) {
      found[0] = built.nearest(shot);
    } else {
      built.nearest(found, shot);
    }
    for (const auto each : found) sum += now.targets.get(each)->id;
  });
  return sum;
}

std::uint64_t splash(screen_pools& now) {
  std::uint64_t sum = 0;
  const auto built = grid_for(now).build(now.targets);
  now.shots.each([&](auto shot) {
    built.query(hail::circle{shot.x, shot.y, splash_radius},
                [&](auto target) { score(sum, shot.id, target.id, target.hits); });
  });
  return sum;
}

std::uint64_t first_on_ray(screen_pools& now) {
  std::uint64_t sum = 0;
  const auto built = grid_for(now).build(now.targets);
  now.shots.each([&](auto shot) {
    built.ray(shot, {shot.vx * ray_ticks, shot.vy * ray_ticks}, [&](auto target, auto at) {
      use(target.id, at.point, at.normal);
      sum += shot.id;
      return hail::search::stop;
    });
  });
  return sum;
}

template <class Pooled>
void add_overlaps(const recipe& wanted, double target, const char* job = "collide") {
  contest overlaps(job, wanted.name(), std::max(wanted.shots, wanted.targets));
  if (wanted.kind == spread::camps) {
    overlaps.peer("wrapping grid by reach", tuned<by_reach<true>>(wanted));
  } else {
    overlaps.peer("grid by reach", tuned<by_reach<false>>(wanted));
    if (wanted.kind != spread::giants) overlaps.peer("grid by centre", tuned<by_centre>(wanted));
  }
  overlaps.entry("hail::grid", target, in_pools<Pooled>(wanted, collide_all));
}

template <class Peer>
void add_job(const std::string& job, const recipe& wanted, double target,
             std::uint64_t (*play)(screen_pools&)) {
  contest(job, wanted.name(), std::max(wanted.shots, wanted.targets))
      .peer("hand-written grid", tuned<Peer>(wanted))
      .entry("hail::grid", target, in_pools<screen_pools>(wanted, play));
}

}  // namespace

void add_contests() {
  contest("collide on each path", screen.name(), screen.shots)
      .peer("grid by reach", tuned<by_reach<false>>(screen))
      .on_each_path("hail::grid", {2, 3, 4}, in_pools<screen_pools>(screen, collide_all))
      .entry("hail::grid, in fixed point", 2, in_pools<pooled<5000, 1000, hail::fixed>>(screen, collide_all))
      .peer("Boost R-tree", boost_rtree(screen))
      .peer("Box2D tree", box2d_tree(screen));
  add_overlaps<pooled<300, 60>>(small_field, 2);
  add_overlaps<wide_pools>(wide_field, 3);
  for (const spread kind : {spread::clustered, spread::giants, spread::camps})
    add_overlaps<screen_pools>({screen.shots, screen.targets, screen.width, screen.height, kind}, 2);
  add_overlaps<screen_pools>({5000, 4, 1920, 1080}, 2);
  add_overlaps<wide_pools>({500, 10000, 2700, 1520}, 1);
  add_overlaps<screen_pools>({5000, 1000, 200, 200}, 1, "collide in a pile");

  add_job<hand_sweep>("sweep", screen, 2, sweep_all);
  add_job<hand_pairs>("pairs", {0, 1000, 1920, 1080}, 2, pair_all);
  add_job<hand_nearest<1>>("nearest", screen, 2, nearest<1>);
  add_job<hand_nearest<4>>("nearest four", screen, 1, nearest<4>);
  add_job<hand_area>("area query", screen, 1, splash);
  add_job<hand_ray>("first on a ray", screen, 1.5, first_on_ray);
  add_single_contests();
  add_horde_contests();
}

}  // namespace bench
