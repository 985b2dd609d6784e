#include "motion/support.hpp"

#include <algorithm>
#include <numbers>

#define BODIES by_velocity<float>, by_velocity<fixed>, by_heading<float>, by_heading<fixed>, by_both<float>

namespace {

template <template <class> class F>
struct Missile {
  F<float> x{}, y{}, vx{}, vy{};
  F<world<float>::pool::handle_type> target{};
  F<angle> rate{};
};

template <class Body>
Body launched(angle heading, double speed) {
  Body b;
  hail::launch(b, heading, static_cast<decltype(b.x)>(speed));
  return b;
}

}  // namespace

TEST_CASE_TEMPLATE("the movers agree with plain geometry", Body, BODIES) {
  using T = decltype(Body::x);

  SUBCASE("E9: slow speeds are mirrored") {
    for (const double speed : {0.25, -0.25}) {
      Body b = launched<Body>(0_deg, speed);
      b.x = 100;
      for (int tick = 0; tick < 8; ++tick) hail::move(b);
      CHECK(is_at(b, 100 + 8 * speed, 0, 0));
    }
  }
  SUBCASE("accelerating stops at the limits and keeps the course") {
    Body b = launched<Body>(37_deg, 1);
    for (int tick = 1; tick <= 600; ++tick) {
      hail::accelerate(b, T{1} / 16, 6);
      REQUIRE(std::abs(real(hail::speed_of(b)) - std::min(1 + tick / 16.0, 6.0)) < 0.005);
    }
    CHECK(points(hail::heading_of(b), 37, 0.05));
    for (int tick = 0; tick < 20; ++tick) hail::accelerate(b, -1, 6, 2);
    CHECK(real(hail::speed_of(b)) == doctest::Approx(2).epsilon(0.001));
    for (int tick = 0; tick < 20; ++tick) hail::accelerate(b, -1, 6);
    CHECK(hail::velocity_of(b) == vec2<T>{});
    hail::accelerate(b, 1, 6);
    CHECK(points(hail::heading_of(b), requires { b.heading; } ? 37 : 0, 0.05));
  }
  SUBCASE("a slow, a resting and a very fast body accelerate") {
    for (const double speed : {0.0, 0.001, 3.0, 30'000.0}) {
      Body b = launched<Body>(0_deg, speed);
      hail::accelerate(b, 2, 32'767);
      CHECK(is_at(hail::velocity_of(b), speed + 2, 0, 2e-5 + speed * 2e-6));
      hail::accelerate(b, 0, 1);
      CHECK(is_at(hail::velocity_of(b), 1, 0, 2e-5));
    }
  }
  SUBCASE("gravity has a top speed") {
    Body b = launched<Body>(0_deg, 3);
    hail::accelerate(b, {0, 4}, 10);
    CHECK(is_at(hail::velocity_of(b), 3, 4));
    for (int tick = 0; tick < 100; ++tick) hail::accelerate(b, {0, 4}, 10);
    CHECK(is_at(hail::velocity_of(b), 0, 10));
  }
  SUBCASE("turning closes a circle") {
    Body b = launched<Body>(0_deg, 2);
    for (int tick = 0; tick < 120; ++tick) {
      hail::turn(b, 3_deg);
      hail::move(b);
      if (tick == 29) CHECK(points(hail::heading_of(b), 90, 0.05));
    }
    CHECK(is_at(b, 0, 0, 0.1));
  }
  SUBCASE("weaving is a sine wave about the course") {
    Body b = launched<Body>(90_deg, 1);
    angle phase;
    for (int tick = 1; tick <= 1000; ++tick) {
      hail::weave(b, phase, 7_deg, 20);
      hail::move(b);
      REQUIRE(is_at(b, -20 * std::sin(tick * 7 * std::numbers::pi / 180), tick, 0.005));
    }
  }
  SUBCASE("an orbit follows its centre, and lets go along the circle") {
    Body b;
    angle phase;
    for (int tick = 1; tick <= 30; ++tick) hail::orbit(b, phase, 3_deg, {static_cast<T>(tick), 5}, 40);
    CHECK(is_at(b, 30, 45));
    CHECK(points(hail::heading_of(b), 180));
    CHECK(is_at(hail::velocity_of(b), -40 * std::numbers::pi / 60, 0));
  }
  SUBCASE("E7: homing turns the short way at its rate") {
    Body b = launched<Body>(350_deg, 3);
    for (const double expected : {355, 0, 5, 10, 10}) {
      hail::home(b, hail::polar(10_deg, T{500}), 5_deg);
      CHECK(points(hail::heading_of(b), expected));
    }
    CHECK(real(hail::speed_of(b)) == doctest::Approx(3).epsilon(0.0001));
  }
  SUBCASE("E8: homing on its own position holds the course") {
    Body b = launched<Body>(120_deg, 3);
    const auto before = hail::velocity_of(b);
    hail::home(b, {0, 0}, 5_deg);
    CHECK(hail::velocity_of(b) == before);
  }
}

TEST_CASE("a body with a speed can reverse") {
  by_heading<float> b{.speed = 1};
  for (int tick = 0; tick < 5; ++tick) hail::accelerate(b, -1, 4, -2);
  CHECK(is_at(hail::velocity_of(b), -2, 0));
}

TEST_CASE_TEMPLATE("a homing bullet whose target dies keeps its course or takes a new target", T, float,
                   fixed) {
  typename world<T>::pool enemies;
  const auto first = enemies.spawn({.x = 30, .y = 40});
  by_velocity<T> b{.vx = 3, .vy = 4};
  enemies.kill(first);
  const auto newcomer = enemies.spawn({.x = -100});
  REQUIRE(newcomer.slot == first.slot);
  CHECK_FALSE(hail::home(b, enemies, first, 180_deg));
  CHECK(is_at(hail::velocity_of(b), 3, 4, 0));
  CHECK(hail::home(b, enemies, newcomer, 180_deg));
  CHECK(is_at(hail::velocity_of(b), -5, 0));
}

TEST_CASE("home_all equals homing one by one, and retargets only the lost") {
  world<float>::pool enemies;
  hail::random random{1};
  std::vector<world<float>::pool::handle_type> targets(5);
  for (auto& target : targets) target = enemies.spawn({.x = random.between(0, 99.0F), .y = 70});
  enemies.kill(targets[0]);
  hail::ordered_pool<Missile, 600> together;
  together.spawn_many(600, [&](std::size_t i) {
    return hail::value<Missile>{
        .vx = random.between(-3, 3.0F), .vy = 1, .target = targets[i % 5], .rate = 1_deg * (i % 7)};
  });
  auto apart = together;

  hail::home_all(together, enemies, 4_deg);
  apart.each([&](auto b) { hail::home(b, enemies, b.target, 4_deg); });
  CHECK(hail::hash(together) == hail::hash(apart));

  int lost = 0;
  hail::home_all(
      together, enemies, [](auto b) { return b.rate; }, [&](auto /*b*/) { return ++lost, targets[1]; });
  apart.each([&](auto b) {
    if (b.target == targets[0]) b.target = targets[1];
    hail::home(b, enemies, b.target, b.rate);
  });
  CHECK(lost == 120);
  CHECK(hail::hash(together) == hail::hash(apart));
}

TEST_CASE("each kind gets its own function, once, and the last takes the rest") {
  world<float>::pool things;
  for (int i = 0; i < 200; ++i) things.spawn({.kind = static_cast<std::uint16_t>(i % 5)});
  things.step(hail::by_kind(
      [](auto b) {
        b.x += 1;
        b.kind = 2;
      },
      [](auto /*b*/) { return false; }, [](auto& b) { b.x += 10; }));
  CHECK(things.size() == 160);
  int once = 0;
  for (auto b : things) {
    CHECK((b.x == 1 || b.x == 10));
    once += b.x == 1;
  }
  CHECK(once == 40);
}

TEST_CASE_TEMPLATE("paths are followed at an even speed", T, float, fixed) {
  using path = hail::path<T>;

  SUBCASE("a polyline keeps its corners and carries on past its ends") {
    static constexpr path route = path::polyline({{0, 0}, {30, 40}, {30, 40}, {30, 140}});
    static_assert(route.length() == T{150});
    CHECK(is_at(route.at(25), 15, 20));
    CHECK(is_at(route.at(50), 30, 40));
    CHECK(is_at(route.at(-5), -3, -4));
    CHECK(is_at(route.at(160), 30, 150));
    CHECK(is_at(route.mirrored(100).at(25), 185, 20));
    CHECK(is_at(route.flipped(100).at(25), 15, 180));

    by_velocity<T> b;
    T travelled{};
    int ticks = 0;
    while (hail::follow(b, route, travelled, 2, {100, 0})) ++ticks;
    CHECK(ticks == 75);
    CHECK(is_at(b, 130, 142));
    CHECK(is_at(hail::velocity_of(b), 0, 2));
    while (hail::follow(b, route, travelled, -2)) --ticks;
    CHECK(ticks == -1);
  }
  SUBCASE("a spline is smooth and passes through its points") {
    const std::vector<vec2<T>> through{{0, 0}, {200, 40}, {230, 70}, {180, 200}, {900, 300}};
    const path route = path::spline(through);
    std::vector<double> nearest(through.size(), 1e9);
    for (T travelled{}; travelled < route.length() + 1; travelled += 1) {
      REQUIRE(real(hail::distance(route.at(travelled), route.at(travelled + 1))) ==
              doctest::Approx(1).epsilon(0.01));
      REQUIRE(real(hail::dot(route.direction_at(travelled), route.direction_at(travelled + 1))) > 0.93);
      for (std::size_t i = 0; i < through.size(); ++i) {
        nearest[i] = std::min(nearest[i], real(hail::distance(route.at(travelled), through[i])));
      }
    }
    CHECK(*std::max_element(nearest.begin(), nearest.end()) < 0.51);
  }
  SUBCASE("a loop never ends") {
    const path square = path::polyline({{0, 0}, {100, 0}, {100, 100}, {0, 100}}).looped();
    by_heading<T> b;
    T travelled{};
    for (int tick = 0; tick < 1000; ++tick) REQUIRE(hail::follow(b, square, travelled, 45));
    CHECK(is_at(b, 100, 100));
    CHECK(is_at(square.at(-10), 0, 10));
    CHECK(path::spline({{0, 0}, {100, 0}, {50, 80}}).looped().loops());
  }
  SUBCASE("legs of very different lengths match a plain walk") {
    hail::random random{1};
    std::vector<vec2<T>> through(1);
    for (int i = 0; i < 128; ++i)
      through.push_back(through.back() + random.in_circle(T{1} + (i % 16 == 0 ? 400 : 0)));
    const path route = path::polyline(through);
    double start = 0;
    for (std::size_t i = 0; i + 1 < through.size(); ++i) {
      const double size = real(hail::distance(through[i], through[i + 1]));
      const auto middle = (through[i] + through[i + 1]) / 2;
      REQUIRE(is_at(route.at(static_cast<T>(start + size / 2)), real(middle.x), real(middle.y), 0.01));
      start += size;
    }
  }
  SUBCASE("bad paths are reported") {
    CHECK(is_at(path::spline({{3, 4}}).looped().at(9), 3, 4));
    CHECK(is_at(path{}.at(9), 0, 0));
    CHECK(test::reports("at least one point", [] { static_cast<void>(path::spline({})); }));
    CHECK(test::reports("too many points",
                        [] { static_cast<void>(path::polyline(std::vector<vec2<T>>(130))); }));
  }
}

TEST_CASE("wild values do no harm on paths") {
  CHECK(
      test::reports("finite", [] { static_cast<void>(hail::path<>::spline({{0, 0}, {not_a_number, 1}})); }));
  CHECK(test::reports("32,767",
                      [] { static_cast<void>(hail::path<fixed>::polyline({{0, 0}, {20'000, 0}, {0, 0}})); }));
  const auto route = hail::path<>::polyline({{0, 0}, {0, 10}}).looped();
  for (const float wild : {not_a_number, infinity, -1e30F}) CHECK(is_at(route.at(wild), 0, 5, 5));
  CHECK(std::isnan(hail::path<>::polyline({{0, 0}, {0, 10}}).at(not_a_number).y));
}

TEST_CASE("a timeline spawns each member on its tick") {
  static constexpr hail::wave<char> stage[] = {{.at = 5, .count = 3, .every = 2, .what = 'a'},
                                               {.at = 0, .what = 'b'},
                                               {.at = 7, .count = 2, .what = 'c'},
                                               {.at = 99, .count = 0, .what = 'd'}};
  hail::timeline time;
  std::string log;
  const auto note = [&](char what, int member) { log += what + std::to_string(member); };
  while (time.play(stage, note)) log += '.';
  CHECK(log == "b0.....a0..a1c0c1..a2");
  CHECK(time.tick == 10);
}

TEST_CASE_TEMPLATE("a velocity homes as a heading does, at any rate", T, float, fixed) {
  hail::random random{8};
  for (int i = 0; i < 3000; ++i) {
    // Whole quarter turns put the target dead ahead, abeam and dead astern.
    const angle course = i % 2 == 0 ? random.heading() : hail::quarter_turn * random.below(4);
    const angle bearing = i % 2 == 0 ? random.heading() : hail::quarter_turn * random.below(4);
    const angle rate =
        i % 3 == 0 ? hail::quarter_turn * random.below(4) : angle{random.next() >> random.below(12)};
    const vec2<T> target = hail::polar(bearing, random.between(1, T{30'000}));
    by_heading<T> model{.heading = course, .speed = 5};
    by_velocity<T> body;
    hail::launch(body, course, 5);
    hail::home(model, target, rate);
    hail::home(body, target, rate);
    REQUIRE(
        is_at(hail::velocity_of(body), real(hail::velocity_of(model).x), real(hail::velocity_of(model).y)));
  }
}
