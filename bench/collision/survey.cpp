// Every job, over a spread of pools, layouts, numbers and sizes.
#include "survey.hpp"

namespace bench {

void add_survey() {
  using namespace survey;
  using hail::fixed;
  const swapping<float, 60> few{"soa", {50}};
  const swapping<float, 5000> columns{"soa", {5000}};
  const swapping<fixed, 5000> fixed_columns{"soa", {5000}};
  const swapping<float, 500000> big{"big soa", {50, 500000}};
  const swapping<float, 5000, hail::aos> structs{"aos", {5000}};
  const swapping<float, 5000, hail::hybrid<3>> hybrid{"hybrid", {5000}};
  const ordered<fixed, 60> in_order{"ordered", {50}};
  const slotted<float, 5000> in_slots{"slot", {5000}};

  // With no grid, the layout decides the speed.
  const auto add_loops = [](const auto&... pools) {
    (one_against_many(pools), ...);
    (laser(pools), ...);
    (sweep_one(pools), ...);
    (bounce(pools), ...);
    (cull(pools), ...);
  };
  add_loops(few, in_order, columns, fixed_columns, big, structs, hybrid, in_slots);

  // A grid works on copies, so one job shows what a layout costs.
  const auto add_grids = [](const auto&... pools) {
    (collide(pools), ...);
    (sweep(pools), ...);
    (pairs(pools), ...);
    (survey::area(pools), ...);
    (ray(pools), ...);
    (nearest(pools), ...);
  };
  add_grids(few, in_order, columns, fixed_columns, decltype(big){"big soa", {500000}});
  // Only one nearly empty scene fits in memory, and a peer's branches would be learnt by heart.
  collide(decltype(big){"big soa", {50}});
  collide(structs);
  collide(hybrid);
  collide(in_slots);
  shapes(columns);
  shapes(in_order);
}

}  // namespace bench
