// The headline: one frame of a bullet hell.
#include <string>

#include "pool/contestants.hpp"
#include "support/contest.hpp"

namespace bench {
namespace {

contest& add_entt(contest& to, [[maybe_unused]] std::size_t count, [[maybe_unused]] float speed) {
#if HAVE_ENTT
  return to.peer("EnTT", play<entt_registry>(count, speed));
#else
  return to.absent("EnTT");
#endif
}

template <std::size_t N>
void add_frames(double target) {
  contest usual("frame", std::to_string(N), N);
  add_entt(usual, N, usual_speed)
      .peer("structs, swap-remove", play<structs_with_swap>(N))
      .peer("parallel arrays, swap-remove", play<arrays_with_swap>(N))
      .peer("structs, alive flag", play<structs_with_flag>(N))
      .peer("plf::colony", play<colony>(N))
      .entry("pool", target, play<swapping<N>>(N))
      .entry("pool, aos", 0.8, play<hailshot_pool<hail::pool<Bullet, N, hail::aos>>>(N));

  contest("frame in spawn order", std::to_string(N), N)
      .peer("free and active lists", play<free_and_active_lists>(N))
      .entry("ordered_pool", 2, play<ordered<N>>(N))
      .entry("slot_pool", 1, play<slotted<N>>(N));

  contest deadly("frame in which 30% die", std::to_string(N), N);
  add_entt(deadly, N, deadly_speed)
      .entry("pool", 1, play<swapping<N>>(N, deadly_speed))
      .entry("ordered_pool", 1, play<ordered<N>>(N, deadly_speed))
      .entry("slot_pool", 1, play<slotted<N>>(N, deadly_speed));
}

}  // namespace

void add_contests() {
  add_frames<512>(5);
  add_frames<8192>(5);
  add_frames<131'072>(3);
  add_frames<1'000'000>(2);
}

}  // namespace bench
