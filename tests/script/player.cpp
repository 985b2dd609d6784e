// The builder and the player.
#include <limits>

#include <hailshot/motion/fire.hpp>
#include <hailshot/replay.hpp>

#include "stage.hpp"
#include "support/allocations.hpp"
#include "support/misuse.hpp"

namespace scripts {
namespace {

using namespace hail::literals;
using hail::bullet_script;
using hail::position_of;
using hail::script_rand;
using hail::script_rank;
using hail::velocity_of;

template <template <class> class F>
struct FixedPolar {
  F<hail::fixed> x{}, y{}, speed{};
  F<hail::angle> heading = 90_deg;
  F<hail::bullet_label> label{};
};

template <template <class> class F>
struct Headed {
  F<float> x{}, y{}, vx{}, vy{};
  F<hail::angle> heading{};
  F<hail::bullet_label> label{};
};

/// One bullet along +x, which plays `script`.
constexpr auto shot_with(const auto& script, double speed = 1) {
  return bullet_script{}.point_gun(0_deg).fire(hail::single(), speed, "shot", script);
}

TEST_CASE("a bullet rests at the muzzle for the tick on which it is fired") {
  stage<> s;
  constexpr auto script = bullet_script{}.wait(2).fire(hail::single(), 3, "big");
  const hail::script_view list[]{script};
  s.run(script, 2);
  CHECK(s.bullets.empty());
  s.play(list, 1);
  CHECK(is_near(position_of(s.bullet()), 0, 0));
  CHECK(s.bullet().label == hail::label_of("big"));
  CHECK_FALSE(s.player.playing(s.ship));
  s.play(list, 10);
  CHECK(is_near(position_of(s.bullet()), 0, 30));
  CHECK(s.player.peak() == 0);
}

TEST_CASE("a script fires the shots that hail::fire makes of a pattern") {
  constexpr auto shots = hail::ring(5) | hail::ahead(20) | hail::fan(3, 40_deg) | hail::stack(2, 0.5F) |
                         hail::pattern{1, [](auto& shot, int) { shot.speed *= 2; }};
  constexpr auto script = bullet_script{}.aim_gun(30_deg).fire(shots, 2);
  stage<> s, direct;
  s.run(script, 1);
  hail::fire(direct.bullets, shots, {0, 0, 30_deg, 2});
  REQUIRE(s.bullets.size() == 30);
  for (int i = 0; i < 30; ++i) {
    CHECK(is_near(position_of(s.bullet(i)), direct.bullet(i).x, direct.bullet(i).y));
    CHECK(is_near(velocity_of(s.bullet(i)), direct.bullet(i).vx, direct.bullet(i).vy));
  }
}

TEST_CASE_TEMPLATE("gradual changes follow a plain model, in any kind of body", Stage, stage<>,
                   stage<FixedPolar>) {
  const auto script =
      shot_with(bullet_script{}.turn(450_deg, 100).wait(7).accelerate(-2, 70).drift(0, 1, 40));
  const hail::script_view list[]{script};
  Stage s;
  s.run(script, 2);
  hail::vec2<float> at{1, 0};
  for (int tick = 1; tick <= 130; ++tick) {
    const auto part = [&](int start, int ticks) {
      return hail::clamp(static_cast<float>(tick - start) / static_cast<float>(ticks), 0, 1);
    };
    at += hail::polar(hail::degrees(450 * part(0, 100)), 1 - 3 * part(7, 70)) + hail::vec2{0.0F, part(7, 40)};
    s.play(list, 1);
    CHECK(is_near(position_of(s.bullet()), at.x, at.y, 0.02F));
  }
  CHECK(is_near(velocity_of(s.bullet()), 0, -1, 1e-4F));
}

TEST_CASE("a heading beside a velocity is kept pointing along it") {
  const auto script = shot_with(bullet_script{}.turn(90_deg, 10).wait(10).drift(-4, 0, 8));
  const hail::script_view list[]{script};
  stage<Headed> s;
  s.run(script, 1);
  for (int tick = 0; tick < 20; ++tick) {
    s.play(list, 1);
    const auto b = s.bullet();
    CHECK(is_near(hail::polar(b.heading, hail::speed_of(b)), b.vx, b.vy));
  }
  CHECK(is_near(velocity_of(s.bullet()), -4, 1));
}

TEST_CASE("a bullet that has stopped remembers its heading") {
  stage<> s;
  s.run(shot_with(bullet_script{}.turn(-90_deg).accelerate(0, 5).wait(50).accelerate(2)), 60);
  CHECK(is_near(velocity_of(s.bullet()), 0, -2));
}

TEST_CASE("aim and turn_to take the shorter way, whatever turns came before") {
  stage<> s;
  s.run(bullet_script{}.accelerate(1).turn(720_deg).turn_to(180_deg, 10), 6);
  CHECK(is_near(velocity_of(*s.ships.get(s.ship)), -0.7071F, 0.7071F));
  stage<> other;
  other.run(bullet_script{}.aim().fire(hail::single(), 2), 1);
  CHECK(is_near(velocity_of(other.bullet()), 2, 0));
}

TEST_CASE("a bullet's script needs no label, and the target may be any point") {
  struct {
    int x = 0, y = 100;
  } const mouse;
  stage<> s;
  s.run(bullet_script{}.fire(hail::single(), 2, bullet_script{}.aim()), 3, {.target = mouse});
  CHECK(is_near(velocity_of(s.bullet()), 0, 2, 0.1F));
}

TEST_CASE("a script goes on from a course that the game has changed") {
  const auto script = shot_with(bullet_script{}.wait(10).accelerate(3));
  const hail::script_view list[]{script};
  stage<> s;
  s.run(script, 5);
  s.bullets.each([](auto b) { b.vx = -b.vx; });
  s.play(list, 10);
  CHECK(is_near(velocity_of(s.bullet()), -3, 0));
}

TEST_CASE("repeat runs its count, cut to a whole number, and loops nest") {
  constexpr auto one = bullet_script<4>{}.fire(hail::single(), 1);
  constexpr auto script = bullet_script{}.repeat(3, bullet_script{}.repeat(10 * script_rank - 1, one));
  for (const auto& [rank, count] : {std::pair{0.0, 0U}, {0.1, 0U}, {0.29, 3U}, {1.0, 27U}}) {
    stage<> s;
    s.run(script, 1, {.rank = rank});
    CHECK(s.bullets.size() == count);
  }
}

TEST_CASE("each use of script_rand draws from the player's generator") {
  stage<> s;
  s.player.random = hail::random{7};
  s.run(bullet_script{}.point_gun(-90_deg * script_rand).fire(hail::single(), 1 + script_rand / 2), 1);
  hail::random model{7};
  const float turn = model.fraction(), extra = model.fraction();
  const auto expected = hail::polar(hail::degrees(-90 * turn), 1 + extra / 2);
  CHECK(is_near(velocity_of(s.bullet()), expected.x, expected.y));
}

TEST_CASE("scripts on one emitter share its course, and stop ends them") {
  const auto spin = bullet_script{}.turn(90_deg, 10),
             gun = bullet_script{}.wait(10).fire(hail::single(), 1).wait(99);
  const hail::script_view list[]{spin, gun};
  stage<> s;
  const auto other = s.ships.spawn({});
  s.player.start(list, 0, s.ship);
  s.player.start(list, 1, other);
  s.player.start(list, 1, s.ship);
  s.play(list, 11);
  CHECK(is_near(velocity_of(s.bullet(0)), -1, 0));
  CHECK(is_near(velocity_of(s.bullet(1)), 0, 1));
  s.player.stop(s.ship);
  CHECK_FALSE(s.player.playing(s.ship));
  CHECK(s.player.playing(other));
}

TEST_CASE("an emitter that the game kills stops playing in the next tick") {
  const auto script = bullet_script{}.wait(99);
  const hail::script_view list[]{script};
  stage<> s;
  s.run(script, 2);
  s.ships.kill(s.ship);
  s.play(list, 1);
  CHECK_FALSE(s.player.playing(s.ship));
}

TEST_CASE("a change is made at once if its formula comes to no ticks") {
  constexpr auto script = bullet_script{}.turn(90_deg, 20 * script_rank).fire(hail::single(), 1);
  for (const double rank : {0.0, 0.5}) {
    stage<> s;
    s.run(script, 1, {.rank = rank});
    CHECK(is_near(velocity_of(s.bullet()), rank == 0 ? -1 : 0, rank == 0 ? 0 : 1));
  }
}

TEST_CASE("both parts of a drift take the same random time") {
  stage<> s;
  s.run(bullet_script{}.drift(3, 3, 10 + 90 * script_rand), 9);
  const auto velocity = velocity_of(*s.ships.get(s.ship));
  CHECK((velocity.x > 0 && velocity.x == velocity.y));
}

TEST_CASE("vanish kills the body and ends all its scripts") {
  const auto leave = shot_with(bullet_script{}.wait(3).vanish()).wait(1).vanish();
  const auto idle = bullet_script{}.wait(1000);
  const hail::script_view list[]{leave, idle};
  stage<> s;
  const auto other = s.ships.spawn({});
  for (const std::size_t which : {1U, 0U, 1U}) s.player.start(list, which, s.ship);
  s.player.start(list, 1, other);
  s.play(list, 4);
  CHECK_FALSE(s.ships.alive(s.ship));
  CHECK_FALSE(s.player.playing(s.ship));
  CHECK(s.player.playing(other));
  CHECK(s.bullets.size() == 1);
  s.play(list, 1);
  CHECK(s.bullets.empty());
}

TEST_CASE("a full player drops whole shots, and gets back the room of dead bullets") {
  const auto script = bullet_script{}.fire(hail::ring(70), 1, "", bullet_script{}.turn(90_deg, 9999));
  const hail::script_view list[]{script};
  stage<> s;
  s.run(script, 3);
  CHECK(s.bullets.size() == 64);
  CHECK(s.player.dropped() == 6);
  s.bullets.clear();
  const auto bystander = s.bullets.spawn({.vx = 5});
  s.play(list, 32);
  CHECK(s.bullets.get(bystander)->vx == 5);
  s.run(script, 1);
  CHECK(s.bullets.size() == 65);
  for (int i = 0; i < 8; ++i) CHECK(s.player.start(list, 0, s.ship));
  CHECK_FALSE(s.player.start(list, 0, s.ship));
}

TEST_CASE("attach gives a script to a bullet that the game fired") {
  const auto script = bullet_script{}.wait(2).turn(90_deg);
  const hail::script_view list[]{script};
  stage<> s;
  REQUIRE(s.player.attach(list, 0, s.bullets.spawn({.vx = 2})));
  s.play(list, 5);
  CHECK(is_near(position_of(s.bullet()), 4, 6));
}

TEST_CASE("a script that never waits is cut short in each tick, and others still play") {
  const auto endless = bullet_script{}.forever({}), gun = bullet_script{}.fire(hail::ring(3), 1);
  const hail::script_view list[]{endless, gun};
  stage<> s;
  s.player.start(list, 0, s.ship);
  s.player.start(list, 1, s.ship);
  s.play(list, 2);
  CHECK(s.player.stalls == 2);
  CHECK(s.bullets.size() == 3);
}

TEST_CASE_TEMPLATE("wild numbers are safe", Stage, stage<>, stage<FixedPolar>) {
  using limits = std::numeric_limits<double>;
  for (const double wild :
       {limits::quiet_NaN(), limits::infinity(), -limits::infinity(), 1e300, -1e9, 1e-320}) {
    const auto steer =
        bullet_script{}.turn(script_rank, script_rand).accelerate(1 / script_rank, 2).drift(wild, -wild, 9);
    Stage s;
    s.run(bullet_script{}.then(steer).turn_gun(wild).fire(hail::single(), script_rank, "", steer).wait(wild),
          40, {.rank = wild, .rand = wild});
    CHECK(s.bullets.size() == 1);
  }
}

TEST_CASE("a rollback or a load in the middle of a script plays on the same, with no heap") {
  constexpr auto seed =
      bullet_script{}.turn(300_deg * script_rand, 50).wait(20).fire(hail::ring(2), 1).vanish();
  constexpr auto script = bullet_script{}.forever(bullet_script{}.fire(hail::ring(3), 2, "", seed).wait(4));
  const hail::script_view list[]{script};
  stage<> s, copy;
  s.run(script, 30);
  const test::allocation_counter allocations;
  hail::copy_state(copy, s);
  const auto saved = hail::hash(s);
  s.play(list, 40);
  const auto first = hail::hash(s);
  hail::copy_state(s, copy);
  CHECK(hail::hash(s) == saved);
  s.play(list, 40);
  CHECK(allocations.count() == 0);
  CHECK(hail::hash(s) == first);
  CHECK(first != saved);

  std::vector<std::byte> bytes(hail::saved_size(copy));
  REQUIRE(hail::save(copy, bytes) == bytes.size());
  REQUIRE(hail::load(s, bytes));
  s.play(list, 40);
  CHECK(hail::hash(s) == first);
}

TEST_CASE("one pool can hold emitters and bullets, and finish may kill the body that is firing") {
  const auto script = bullet_script{}.accelerate(1).fire(hail::ring(4), 2, "", bullet_script{}.turn(90_deg));
  const hail::script_view list[]{script};
  hail::pool<Body, 16> all;
  hail::script_player<decltype(all), decltype(all), hail::script_limits{8, 2}> player;
  const auto ship = all.spawn({});
  player.start(list, 0, ship);
  for (int tick = 0; tick < 2; ++tick)
    player.tick(list, all, all, {}, [&](const auto&, auto) { all.kill(ship); });
  REQUIRE(all.size() == 4);
  for (const auto b : all) CHECK(hail::speed_of(b) == doctest::Approx(2));
  CHECK(is_near(velocity_of(*all.begin()), -2, 0));
}

TEST_CASE("misuse is named") {
  stage<> s;
  CHECK(test::reports("larger capacity", [&] { bullet_script<1>{}.wait(1).wait(1); }));
  CHECK(test::reports("aim_gun", [&] { bullet_script{}.fire(hail::aimed(hail::vec2{5.0F, 9.0F}), 1); }));
  CHECK(test::reports("script_rand",
                      [&] { bullet_script{}.fire(hail::spread(s.player.random, 3, 9_deg), 1); }));
  CHECK(test::reports("several top actions", [&] { bullet_script{}.then({.threads = 2}); }));
  const hail::script_view list[]{{.registers = 13}, {.threads = 2}};
  CHECK(test::reports("more registers", [&] { s.player.start(list, 0, s.ship); }));
  CHECK(test::reports("several top actions", [&] { s.player.attach(list, 1, {}); }));
  CHECK(test::reports("not in the list", [&] { s.player.start(list, 2, s.ship); }));
}

}  // namespace
}  // namespace scripts
