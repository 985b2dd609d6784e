#include "motion/support.hpp"

#include <utility>

namespace {

/// Ticks survived, up to 600, under two spirals and aimed fans.
template <class T>
int survival(std::uint64_t seed, bool looks_ahead, bool eight_way) {
  constexpr vec2<T> low{0, 0}, high{240, 240};
  typename world<T>::pool bullets;
  hail::random random{seed};
  const angle start = random.heading();
  vec2<T> ship{120, 200}, wish{};
  for (int tick = 0; tick < 600; ++tick) {
    if (tick % 8 == 0)
      hail::fire(bullets, hail::spiral(7, 13_deg, tick / 8), {120, 40, start, 2}, {.radius = 3});
    if (tick % 20 == 0) {
      hail::fire(bullets, hail::aimed(ship) | hail::fan(5, 40_deg),
                 {.x = random.between(low.x, high.x), .speed = 4});
    }
    wish = hail::steer(wish, hail::lean_to(ship, {120, 190}, 60) + hail::avoid(ship, bullets, 12), T{1} / 4);
    vec2<T> step = wish;
    if (looks_ahead) {
      hail::lookahead<T> look({.position = ship, .wish = wish, .eight_way = eight_way});
      step = look.keep_inside(low, high).watch(bullets).dodge();
    }
    ship += step * 2;
    REQUIRE(is_at(ship, 120, 120, 122));
    bool struck = false;
    bullets.step([&](auto b) {
      hail::move(b);
      struck = struck || hail::within(hail::position_of(b), ship, b.radius + 2);
      return hail::within(hail::position_of(b), {120, 120}, 180);
    });
    if (struck) return tick;
  }
  return 600;
}

}  // namespace

TEST_CASE_TEMPLATE("steering terms", T, float, fixed) {
  typename world<T>::pool things;
  const vec2<T> me{100, 100};
  CHECK(hail::seek(me, things, 50) == vec2<T>{});
  things.spawn({.x = 100, .y = 130});
  things.spawn({.x = 112, .y = 100});
  things.spawn({.x = 88, .y = 100, .radius = 7});

  CHECK(is_at(hail::avoid(me, things, 20), 0.5625 - 0.25, 0));
  CHECK(is_at(hail::seek(me, things, 12), 0, 0, 0));
  // Of two equally near, the first in loop order is chosen.
  CHECK(is_at(hail::seek(me, things, 50), 1, 0));
  CHECK(is_at(hail::avoid_walls(me, {95, 0}, {400, 90}, 20), 0.75, -1));
  CHECK(is_at(hail::lean_to(me, {130, 140}), 0.6, 0.8));
  CHECK(is_at(hail::lean_to(me, {130, 140}, 100), 0.3, 0.4));
  CHECK(is_at(hail::lean<T>(90_deg), 0, 1));
  CHECK(is_at(hail::steer(vec2<T>{1, 0}, {0, 30}, T{1} / 4), 0.75, 0.25));
  CHECK(is_at(hail::steer({}, hail::lean_to({100, 90}, me), 1), 0, 1));

  // Everything is finite at the same spot.
  things.clear();
  things.spawn({.x = 100, .y = 100});
  CHECK(is_at(hail::avoid(me, things, 20), 1, 0));
  CHECK(is_at(hail::seek(me, things, 20) + hail::lean_to(me, me), 0, 0, 0));

  hail::random random{1};
  angle heading;
  int sectors_seen = 0;
  for (int tick = 0; tick < 2000; ++tick) {
    const angle before = heading;
    const vec2<T> wish = hail::wander<T>(heading, random, 20_deg);
    REQUIRE(points(hail::angle_of(wish) - before, 0, 20.01));
    sectors_seen |= 1 << hail::sector(heading, 4);
  }
  CHECK(sectors_seen == 15);
}

TEST_CASE_TEMPLATE("an entity neither avoids nor seeks itself", T, float, fixed) {
  typename world<T>::pool flock, twin;
  const auto first = flock.spawn({.x = 5});
  twin.spawn({.x = 5});
  flock.each([&](auto e) {
    CHECK(hail::avoid(e, flock, 20) == vec2<T>{});
    CHECK(hail::lookahead<T>({.position = {5, 0}}).watch(flock, e).danger() == T{});
    CHECK(hail::lookahead<T>({.position = {5, 0}}).watch(twin, e).danger() > T{});
    CHECK(hail::avoid(e, twin, 20) == vec2<T>{1, 0});
  });
  const auto second = flock.spawn({.x = 5, .y = 12});
  CHECK(is_at(hail::seek(*std::as_const(flock).get(first), flock, 20), 0, 1));
  CHECK(is_at(hail::avoid(*flock.get(first), flock, 20), 0, -0.25));

  flock.get(second)->y = 0;
  CHECK(hail::avoid(*flock.get(first), flock, 20) == vec2<T>{-1, 0});
  CHECK(hail::avoid(*flock.get(second), flock, 20) == vec2<T>{1, 0});
}

TEST_CASE("steering in fixed point is right across the whole range") {
  CHECK(is_at(hail::lean_to(vec2<fixed>{-30'000, -20'000}, {30'000, 25'000}), 0.8, 0.6));
  CHECK(is_at(hail::avoid_walls(vec2<fixed>{29'990, 0}, {-30'000, -99}, {30'000, 99}, 20), -0.5, 0));

  // Over 1,000 ticks both the threat and the dodger go further than a fixed can say.
  const auto decide = []<class T>(T /*number*/) {
    hail::lookahead<T> look({.speed = 50, .ticks = 1000});
    look.keep_inside({-30'000, -30'000}, {30'000, 30'000}).watch({9000, 4500}, {-90, -45}, 400);
    return std::pair{look.dodge(), real(look.danger())};
  };
  const auto [dodge, danger] = decide(0.0F);
  CHECK(dodge != vec2<float>{});
  CHECK(is_at(decide(fixed{}).first, real(dodge.x), real(dodge.y)));
  CHECK(decide(fixed{}).second == doctest::Approx(danger).epsilon(0.01));
}

TEST_CASE_TEMPLATE("the lookahead minds where bullets are going, not where they are", T, float, fixed) {
  const hail::dodger<T> me{.position = {100, 100}};
  hail::lookahead<T> leaving(me), coming(me), trapped(me);
  CHECK(leaving.watch({110, 100}, {4, 0}, 2).dodge() == vec2<T>{});
  CHECK(leaving.danger() == T{});
  CHECK(std::abs(real(coming.watch({160, 100}, {-5, 0}, 2).dodge().y)) > 0.3);
  CHECK(real(coming.danger()) < 0.1);
  CHECK(real(trapped.watch({160, 100}, {-15, 0}, 45).danger()) > 0.5);

  // It touches on the next tick, although it is closest only after twenty.
  hail::lookahead<T> stuck({.position = {100, 100}, .speed = 0});
  CHECK(real(stuck.watch({121, 100}, {-1, 0}, T{37} / 2).danger()) > 0.8);

  hail::lookahead<T> cornered(me);
  CHECK(cornered.keep_inside({0, 0}, {200, 101}).watch({160, 100}, {-5, 0}, 2).dodge().y < T{});
}

TEST_CASE_TEMPLATE("an autopilot that looks ahead outlives one that only avoids", T, float, fixed) {
  int avoiding = 0;
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    avoiding += survival<T>(seed, false, false);
    CHECK(survival<T>(seed, true, seed == 1) == 600);
  }
  CHECK(avoiding < 600);
}

TEST_CASE("wild bullets do not disturb steering") {
  world<float>::pool things;
  things.spawn({.x = 30, .vx = -3});
  const auto decide = [&] {
    return hail::avoid(vec2<float>{}, things, 50) + hail::seek(vec2<float>{}, things, 50) +
           hail::lookahead<>({}).watch(things).dodge();
  };
  const vec2<float> tame = decide();
  for (const float wild : {not_a_number, infinity, 1e30F}) things.spawn({.x = wild, .vx = wild});
  CHECK(decide() == tame);
}

TEST_CASE_TEMPLATE("anything with x and y serves as a point", T, float, fixed) {
  typename world<T>::pool things;
  things.spawn({.x = 13, .y = 24});
  const by_velocity<T> ship{.x = 10, .y = 20};
  const vec2<T> at = hail::position_of(ship), low{0, 0}, high{50, 50};
  things.each([&](auto thing) {
    CHECK(hail::within(ship, thing, 6));
    CHECK(!hail::within(thing, at, 5));
    CHECK(hail::distance(at, thing) == T{5});
    CHECK(hail::aim(ship, thing) == hail::aim(at, {13, 24}));
    CHECK(is_at(hail::lean_to(ship, thing, 10), 0.3, 0.4));
  });
  CHECK(hail::within(ship, {10, 21}, 2));
  CHECK(is_at(hail::lean_to(ship, {10, 0}), 0, -1));
  CHECK(is_at(hail::seek(ship, things, 9), 0.6, 0.8));
  CHECK(is_at(hail::seek({13, 20}, things, 9), 0, 1));
  CHECK(is_at(hail::avoid(ship, things, 6), -0.15, -0.2));
  CHECK(is_at(hail::avoid_walls(ship, low, high, 20), 0.5, 0));

  constexpr vec2<int> corner{50, 50};
  CHECK(is_at(hail::avoid_walls(ship, {}, corner, 20), 0.5, 0));
  CHECK(hail::lookahead<T>({.position = at}).keep_inside({}, corner).watch(ship, vec2<int>{}, 9).danger() >
        T{});
  CHECK(hail::row_formation<T>{.x = 50, .y = 50, .count = 1}.hit(corner, 1) == 0);
  hail::shot<T> runner;
  T travelled{};
  hail::follow(runner, hail::path<T>::polyline({{0, 0}, {9, 0}}), travelled, 2, ship);
  hail::redirect(runner, hail::aimed(vec2<int>{12, 99}));
  CHECK((is_at(runner, 12, 20) && points(runner.heading, 90)));
}

namespace game {

template <template <class> class F>
struct Bat {
  F<vec2<float>> place{}, flight{};
  F<float> radius = 1;
  F<int> fuse = 1;
  static constexpr auto& hail_position(auto& b) { return b.place; }
  static constexpr auto& hail_velocity(auto& b) { return b.flight; }
};

// An unqualified call in the library would find one of these by argument-dependent lookup, and not compile.
// clang-format off
void position_of(auto&&...) = delete; void set_position(auto&&...) = delete; void velocity_of(auto&&...) = delete;
void set_velocity(auto&&...) = delete; void heading_of(auto&&...) = delete; void speed_of(auto&&...) = delete;
void shot_of(auto&&...) = delete; void launch(auto&&...) = delete; void fire(auto&&...) = delete;
void within(auto&&...) = delete; void distance(auto&&...) = delete; void lean_to(auto&&...) = delete;
// clang-format on

}  // namespace game

TEST_CASE("a game's own field names are followed, and its own functions are not called") {
  hail::pool<game::Bat, 8> bats;
  REQUIRE(hail::fire_all(bats, hail::single(), {.x = 10, .speed = 2}));
  hail::burn_fuses(bats, [&](auto b) { hail::split(bats, b, hail::ring(2) | hail::ahead(5)); });
  const auto loop = bats.loop();
  auto left = loop[0], right = loop[1];
  hail::redirect(left, hail::aimed(right));
  CHECK((is_at(left.place, 5, 0) && is_at(left.flight, 2, 0)));
  CHECK(
      is_at(hail::seek(left, bats, 20) + hail::lean_to(left, right) + hail::avoid(left, bats, 18), 1.75, 0));
  CHECK(is_at(hail::avoid_walls(left, {0, -50}, {90, 50}, 10), 0.5, 0));
  CHECK(hail::lookahead<>({.position = {9, 0}, .speed = 0}).watch(bats).danger() > 0.5F);

  const hail::row_formation<> row{.x = -1, .radius = 1, .count = 2};
  int struck = -1;
  row.collide(bats, [&](auto /*b*/, int member) { struck = member; });
  CHECK((struck == 1 && row.hit(right) == 1));

  float travelled = 0;
  hail::follow(left, hail::path<>::polyline({{0, 0}, {0, 9}}), travelled, 3);
  hail::trail<2> tail;
  tail.follow(left);
  CHECK((is_at(tail[0], 0, 3) && is_at(left.flight, 0, 3)));
}

TEST_CASE_TEMPLATE("a point that dodges a point sees no hit in a miss", T, float, fixed) {
  hail::lookahead<T> look({.radius = 0, .speed = 0, .margin = 0});
  CHECK(look.watch({-20, 5}, {2, 0}, 0).danger() == T{});
}

TEST_CASE("steering far from the origin finds what is a step inside its range, and no more") {
  const fixed step = fixed::from_raw(1);
  for (int i = 0; i < 300; i += 7) {
    const vec2<fixed> me{32'000 + step * i, -32'000};
    world<fixed>::pool things;
    for (int copy = 0; copy < 40; ++copy) things.spawn({.x = me.x + 9, .y = me.y, .radius = 0});
    CHECK(is_at(hail::seek(me, things, 9 + step), 1, 0));
    CHECK(is_at(hail::seek(me, things, 9), 0, 0));
    CHECK(is_at(hail::avoid(vec2{me.x + 9, me.y}, things, 0), 0, 0));
    hail::lookahead<fixed> look({.position = me, .radius = 9 + step * 99, .speed = 0, .margin = 0});
    CHECK(look.watch(things).danger() > 0);
  }
}
