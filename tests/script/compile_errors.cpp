// Mistakes that would pass in silence do not compile.
#include <hailshot/pool.hpp>
#include <hailshot/script.hpp>

#ifdef SCRIPT_FINISH_BY_VALUE  // error: finish must take (auto& bullet
template <template <class> class F>
struct Body {
  F<float> x{}, y{}, vx{}, vy{};
};
using Bodies = hail::pool<Body, 4>;

void tick(hail::script_player<Bodies, Bodies>& player, Bodies& bodies) {
  player.tick({}, bodies, bodies, {}, [](auto bullet, auto /*shot*/) { bullet.x = 1; });
}
#endif
