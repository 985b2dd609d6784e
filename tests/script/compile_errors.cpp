// Mistakes do not compile, and the first error names the cause.
#include <hailshot/pool.hpp>
#include <hailshot/script.hpp>

template <template <class> class F>
struct Body {
  F<float> x{}, y{}, vx{}, vy{};
};
using Bodies = hail::pool<Body, 4>;

#ifdef SCRIPT_FINISH_BY_VALUE  // error: finish must take (auto& bullet
void tick(hail::script_player<Bodies, Bodies>& player, Bodies& bodies) {
  player.tick({}, bodies, bodies, {}, [](auto bullet, auto /*shot*/) { bullet.x = 1; });
}
#endif

#ifdef SCRIPT_PLAYER_OF_ENTITIES  // error: takes the types of two pools
hail::script_player<hail::value<Body>, hail::value<Body>> player;
#endif

#ifdef SCRIPT_PLAYER_OF_MIXED_NUMBERS  // error: the same number type
template <template <class> class F>
struct Ship {
  F<hail::fixed> x{}, y{}, vx{}, vy{};
};
hail::script_player<hail::pool<Ship, 4>, Bodies> player;
#endif

#ifdef SCRIPT_VIEW_OF_A_TEMPORARY  // error: name the script first
const hail::script_view list[]{hail::bullet_script{}.wait(1).then(hail::bullet_script{}.vanish())};
#endif
