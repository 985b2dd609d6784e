// g++ must vectorise this `step` for AVX-512 at a plain -O2. Every mover is in it, so any one could stop
// that.
#include "hailshot/motion.hpp"
#include "hailshot/pool.hpp"

#ifndef NUMBER
#define NUMBER float
#endif

// Under another name, the field leaves the movers only a velocity to work on.
#ifndef HEADING
#define HEADING heading
#endif

using namespace hail::literals;

template <template <class> class F>
struct Bullet {
  F<NUMBER> x{}, y{}, vx{}, vy{};
  F<hail::angle> phase{}, HEADING{};
  F<std::uint8_t> kind{};
};

void step_every_mover(hail::pool<Bullet, 1024>& bullets, hail::vec2<NUMBER> target) {
  const auto by_kind =
      hail::by_kind([](auto b) { hail::accelerate(b, 1, 4); },
                    [](auto b) {
                      hail::accelerate(b, {0, 1}, 4);
                    },
                    [](auto b) { hail::turn(b, b.phase); }, [](auto b) { hail::weave(b, b.phase, 3_deg, 9); },
                    [](auto b) {
                      hail::orbit(b, b.phase, 3_deg, {5, 5}, 9);
                    },
                    [target](auto b) { hail::home(b, target, 3_deg); });
  bullets.step([by_kind](auto b) {
    by_kind(b);
    hail::move(b);
    return b.y < 240;
  });
}
