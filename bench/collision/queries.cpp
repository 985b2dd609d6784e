// One query for each shot of a scene, on an index that is rebuilt in every round.
#include "jobs.hpp"
#include "peers.hpp"

namespace bench {
namespace {

template <class Peer, class Pooled, class Play>
void add(const std::string& job, const recipe& wanted, Play play, double target = 2) {
  contest(job, wanted.name(), wanted.shots)
      .peer("hand-written grid", tuned<Peer>(wanted))
      .entry("hail::grid", target, in_pools<Pooled>(wanted, play));
}

}  // namespace

void add_query_contests() {
  using screen_pools = pooled<5000, 1000>;
  add<hand_nearest<1>, pooled<300, 60>>("nearest", small_field, nearest_one);
  add<hand_nearest<1>, screen_pools>("nearest", screen, nearest_one);
  add<hand_nearest<1>, pooled<100000, 10000>>("nearest", wide_field, nearest_one);
  add<hand_nearest<1>, pooled<100000, 10000>>("nearest in a horde", {20000, 10000, 2700, 1520}, nearest_one);
  add<hand_nearest<4>, screen_pools>("nearest four", screen, nearest_four);
  add<hand_area, screen_pools>("area query", screen, splash);
  add<hand_ray<>, screen_pools>("first on a ray", screen, first_on_ray);
  add<hand_ray<false>, screen_pools>("first on a ray, against a smaller job", screen, first_on_ray, 0);
}

}  // namespace bench
