// The grid with no compiler extensions, which stands in for MSVC.
#include "collide_all.hpp"
#include "peers.hpp"

void bench::add_contests() {
  contest("collide in standard C++", screen.name(), screen.shots)
      .peer("grid by reach", tuned<by_reach<false>>(screen))
      .entry("hail::grid", 2.5, in_pools<pooled<5000, 1000>>(screen, collide_all));
}
