#include "hailshot/motion.hpp"
#include "hailshot/pool.hpp"

template <template <class> class F>
struct Gem {
  F<float> x{}, y{}, radius{};
};

void misuse([[maybe_unused]] hail::pool<Gem, 8>& gems, [[maybe_unused]] hail::crowd<4>& crowd) {
#ifdef MOTION_NO_VELOCITY  // error: a moving body needs fields vx and vy
  gems.step([](auto gem) { hail::move(gem); });
#endif
#ifdef MOTION_FRACTIONAL_RATE  // error: an emitter counts whole volleys and ticks
  static_cast<void>(hail::per_second(2.5F));
#endif
#ifdef MOTION_SMALL_CROWD  // error: a crowd needs at least the capacity of the pool
  crowd.separate(gems);
#endif
}
