// One thread against two, with oneTBB as the job system.
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <hailshot/motion.hpp>
#include <string>

#include "pool/scene.hpp"
#include "support/contest.hpp"

namespace bench {
namespace {

template <std::size_t N, bool Parallel>
struct homing {
  hail::pool<Bullet, N> bullets;
  scene supply{N, usual_speed};
  tbb::task_arena two_cores{2};

  std::uint64_t operator()() {
    const std::size_t missing =
        bullets.spawn_many(bullets.room(), [&](std::size_t) { return supply.next(); });
    const circle player = supply.next_player();
    const auto update = [player](auto b) {
      hail::home(b, player, hail::degrees(2));
      b.x += b.vx;
      b.y += b.vy;
      return (b.x >= 0) & (b.x < field_width) & (b.y >= 0) & (b.y < field_height);
    };
    if constexpr (Parallel) {
      const auto parallel_for = [](std::size_t count, const auto& job) {
        tbb::parallel_for(std::size_t{0}, count, job);
      };
      two_cores.execute([&] { bullets.step(parallel_for, update); });
    } else {
      bullets.step(update);
    }
    return missing;
  }
};

template <std::size_t N>
void add_homing(double target) {
  contest("homing on two cores", std::to_string(N), N)
      .peer("step", with<homing<N, false>>())
      .entry("step on oneTBB", target, with<homing<N, true>>());
}

}  // namespace

void add_contests() {
  add_homing<50'000>(0);
  add_homing<1'000'000>(1.7);
}

}  // namespace bench
