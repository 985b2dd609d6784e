#include <hailshot/collision.hpp>
#include <hailshot/pool.hpp>

template <template <class> class F>
struct Rock {
  F<float> x{}, y{}, radius{};
};

template <template <class> class F>
struct Gem {
  F<hail::fixed> x{}, y{}, radius{};
};

template <template <class> class F>
struct Spark {
  F<float> x{}, y{};
};

void misuse([[maybe_unused]] hail::grid<8>& grid, [[maybe_unused]] hail::pool<Rock, 8>& rocks) {
#ifdef GRID_TOO_SMALL  // error: this grid is too small
  hail::pool<Rock, 9> more;
  grid.collide(rocks, more, [](auto, auto) {});
#endif
#ifdef NO_SHAPE  // error: collision needs fields x, y and radius
  hail::pool<Spark, 8> sparks;
  grid.collide(sparks, rocks, [](auto, auto) {});
#endif
#ifdef MIXED_NUMBERS  // error: must use the same number type
  hail::pool<Gem, 8> gems;
  grid.collide(rocks, gems, [](auto, auto) {});
#endif
#ifdef SWEEP_WITHOUT_VELOCITY  // error: a sweep needs shots with fields vx and vy
  grid.sweep(rocks, rocks, [](auto, auto, auto) {});
#endif
#ifdef HIT_CALLBACK_ARGUMENTS  // error: a hit callback takes one row for each pool
  grid.collide(rocks, rocks, [](auto) {});
#endif
#ifdef CONTACT_OF_OTHER_NUMBERS  // error: contact must be in the shapes' number type
  const auto flying = hail::shaped(rocks, [](auto r) { return hail::moving{hail::shape_of(r), 1, 0}; });
  grid.sweep(flying, rocks, [](auto, auto, hail::contact<hail::fixed>) {});
#endif
#ifdef WHOLE_NUMBERS_AGAINST_FIXED  // error: must use the same number type
  hail::pool<Gem, 8> gems;
  hail::collide(hail::circle{1, 2, 3}, gems, [](auto) {});
#endif
#ifdef POOL_AGAINST_POOL  // error: use a hail::grid's collide
  hail::collide(rocks, rocks, [](auto, auto) {});
#endif
#ifdef WALLS_OF_OTHER_NUMBERS  // error: in the body's number type
  struct {
    hail::fixed x, y, vx, vy, radius;
  } ball;
  hail::move_among(ball, hail::tile_map{5, 5, 32.0F, [](int, int) { return true; }}, hail::at_wall::stop);
#endif
}
