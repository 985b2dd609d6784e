#include "motion/support.hpp"

#include <algorithm>
#include <memory>

namespace {

template <class Formation>
void advance(Formation& group, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) group.advance();
}

/// Probes around the members of many random formations, and compares `hit` with testing each member.
template <class T, class MakeTrack>
void check_hits(MakeTrack make_track) {
  hail::random random{1};
  int hits = 0;
  for (int trial = 0; trial < 300; ++trial) {
    hail::formation<decltype(make_track(random))> group{.x = random.between(T{-9000}, 9000),
                                                        .y = random.between(T{-50}, 50),
                                                        .radius = random.between(T{}, 6),
                                                        .count = random.between(1, trial % 2 == 0 ? 8 : 64),
                                                        .track = make_track(random)};
    group.kill(random.below(group.count));
    for (int probe = 0; probe < 40; ++probe) {
      advance(group, 3);
      const T radius = random.between(T{}, probe % 8 == 0 ? 80 : 4);
      const T edge = probe % 2 == 0 ? T{1023} / 1024 : random.between(T{}, 3);
      const vec2<T> member = group.at(random.below(group.count));
      const vec2<T> centre = member + hail::polar(random.heading(), (radius + group.radius) * edge);
      int expected = -1;
      group.each([&](int i, vec2<T> at) {
        if (expected < 0 && hail::within(at, centre, radius + group.radius)) expected = i;
      });
      REQUIRE(group.hit(centre, radius) == expected);
      hits += expected >= 0;
    }
  }
  CHECK(hits > 5000);
}

/// The definition of `separate`, over every pair.
template <class Pool>
void check_separation(Pool& pool, double tolerance) {
  using T = decltype(Pool::value_type::x);
  std::vector<typename Pool::value_type> before;
  for (auto b : pool) before.push_back(pool.value_of(b));
  std::make_unique<hail::crowd<Pool::capacity()>>()->separate(pool, T{1} / 2);
  std::size_t index = 0;
  for (auto after : pool) {
    const auto& a = before[index++];
    double x = 0, y = 0, allowed = 0;
    for (const auto& b : before) {
      const double dx = real(a.x) - real(b.x), dy = real(a.y) - real(b.y),
                   reach = real(a.radius) + real(b.radius);
      if (&a == &b || !(dx * dx + dy * dy < reach * reach)) continue;
      const double gap = std::hypot(dx, dy);
      x += dx / gap * (reach - gap) / 4;
      y += dy / gap * (reach - gap) / 4;
      allowed += tolerance * reach * (1 + reach / gap);
    }
    if (!std::isfinite(real(a.x))) continue;
    const double most = real(a.radius);
    REQUIRE(is_at(after, real(a.x) + std::clamp(x, -most, most), real(a.y) + std::clamp(y, -most, most),
                  allowed));
  }
}

template <template <class> class F>
struct Carrier {
  F<float> x{}, y{};
  F<double> radius = 1;
  F<hail::ring_formation<>> escort{};
};

}  // namespace

TEST_CASE_TEMPLATE("a ring's spin keeps its whole turns under a dt", T, float, fixed) {
  for (const int spin : {270, 450, -200, 180}) {
    hail::ring_track<T> ring{.spin = hail::degrees(spin)};
    ring.advance(T{1} / 2);
    CHECK(points(ring.phase, spin / 2.0));
  }
  hail::ring_track<T> ring{.spin = angle{270_deg}};
  CHECK(hail::hash(ring) == hail::hash(ring.radius, angle{270_deg}, ring.phase));
  ring.spin = -ring.spin * 3;
  ring.advance(T{1} / 2);
  CHECK(points(ring.phase, 135));
  CHECK(hail::hash(ring.spin) != hail::hash(angle{ring.spin}));
}

TEST_CASE_TEMPLATE("a formation may collide with the pool that holds it", Layout, hail::soa, hail::aos) {
  hail::ordered_pool<Carrier, 8, Layout> ships;
  const auto sunk = ships.spawn({});
  const auto flagship = ships.spawn({.x = -50, .escort = {.radius = 1, .count = 4, .track = {.radius = 10}}});
  for (const float x : {10.0F, 10.5F, -10.0F}) ships.spawn({.x = x});
  ships.kill(sunk);
  std::vector<int> hit;
  ships.get(flagship)->escort.collide(ships, [&](auto /*ship*/, int member) {
    hit.push_back(member);
    ships.get(flagship)->escort.kill(member);
  });
  CHECK(hit == std::vector{0, 2});
}

TEST_CASE_TEMPLATE("a formation may collide with the pool that holds it, in a copy made inside a loop", Pool,
                   hail::pool<Carrier, 8>, hail::ordered_pool<Carrier, 8>) {
  Pool ships, copy;
  const auto sunk = ships.spawn({});
  const auto flagship = ships.spawn({.x = -50, .escort = {.radius = 1, .count = 4, .track = {.radius = 10}}});
  if (Pool::keeps_order) ships.spawn({.x = 99});
  ships.each([&](auto /*ship*/) {
    if (ships.kill(sunk)) copy = ships;
  });
  std::vector<int> hit;
  copy.get(flagship)->x = -10;
  copy.get(flagship)->escort.collide(copy, [&](auto /*ship*/, int member) {
    hit.push_back(member);
    copy.spawn({});
  });
  CHECK(hit == std::vector{2});
}

TEST_CASE("a radius may be a double") {
  hail::pool<Carrier, 20> ships;
  ships.spawn({.radius = 3});
  const vec2<float> me{0, 13};
  CHECK(is_at(hail::avoid(me, ships, 20), 0, 0.25));
  hail::lookahead<> together({.position = {0, 6}}), alone({.position = {0, 6}});
  CHECK(together.watch(ships).danger() == alone.watch({}, {}, 3).danger());
  CHECK(together.danger() > 0);
  CHECK(hail::ring_formation<>{.radius = 1, .count = 1, .track = {.radius = 3.5F}}.hit(*ships.begin()) == 0);
}

TEST_CASE_TEMPLATE("formations move as described", T, float, fixed) {
  hail::row_formation<T> row{
      .x = 10, .y = 50, .radius = 3, .count = 4, .track = {.velocity = {0, -2}, .ticks = 5}};
  for (const double y : {48, 46, 44, 42, 40, 42, 44, 46, 48, 50, 48}) {
    row.advance();
    CHECK(is_at(row.at(3), 58, y, 0));
  }

  hail::conveyor_formation<T> belt{
      .count = 6, .track = {.along = {0, 1}, .length = 64, .speed = T{-1} / 2, .spacing = 8}};
  advance(belt, 4);
  CHECK(is_at(belt.at(0), 0, 62, 0));
  CHECK(is_at(belt.at(5), 0, 38, 0));

  hail::patrol_formation<T> patrol{.x = 5, .y = 5, .count = 2, .track = {.size = {20, 10}, .speed = 1}};
  advance(patrol, 4);
  CHECK((is_at(patrol.at(0), 5, 9, 0) && is_at(patrol.at(1), 25, 11, 0)));
  advance(patrol, 10);
  CHECK((is_at(patrol.at(0), 9, 15, 0) && is_at(patrol.at(1), 21, 5, 0)));
  advance(patrol, 46);
  CHECK(is_at(patrol.at(0), 5, 5, 0));

  hail::ring_formation<T> ring{.x = 100, .radius = 2, .count = 4, .track = {.radius = 30, .spin = 9_deg}};
  advance(ring, 10);
  CHECK((is_at(ring.at(0), 100, 30) && is_at(ring.at(1), 70, 0)));

  typename world<T>::pool shots;
  for (const int x : {70, 71, 100}) shots.spawn({.x = static_cast<T>(x)});
  ring.collide(shots, [&](auto b, int member) {
    ring.kill(member);
    shots.kill(b);
  });
  CHECK((shots.size() == 2 && ring.size() == 3 && !ring.alive(1) && !ring.empty()));
  CHECK_FALSE((ring.kill(1) || ring.kill(-1) || ring.kill(4) || ring.kill(64)));
  ring.count = 65;
  CHECK(test::reports("0 to 64", [&] { static_cast<void>(ring.size()); }));
}

TEST_CASE_TEMPLATE("a formation's hit test equals testing every member", T, float, fixed) {
  const auto size = [](hail::random& r, int most) { return r.chance(1, 12) ? T{} : r.between(T{}, most); };
  check_hits<T>([&](hail::random& r) {
    return hail::row_track<T>{r.in_circle(size(r, 30)), r.in_circle(T{2}), r.below(40)};
  });
  check_hits<T>([&](hail::random& r) {
    return hail::conveyor_track<T>{r.in_circle(size(r, 2)), size(r, 2000), r.between(T{-9}, 9),
                                   r.chance(1, 2) ? T{} : r.between(T{-5}, 30), size(r, 50)};
  });
  check_hits<T>([&](hail::random& r) {
    return hail::patrol_track<T>{
        {size(r, 300), size(r, 40)}, r.between(T{-9}, 9), r.chance(1, 2) ? T{} : size(r, 20), size(r, 50)};
  });
  check_hits<T>(
      [&](hail::random& r) { return hail::ring_track<T>{size(r, 300) - 20, r.heading(), r.heading()}; });
}

TEST_CASE_TEMPLATE("a row goes on for as many ticks as an int holds, and then comes back", T, float, fixed) {
  const T creep{0x1p-16F};
  hail::row_formation<T> row{.x = -20'000, .count = 1, .track = {.velocity = {1, 0}, .ticks = INT32_MAX}};
  advance(row, 50'000);
  CHECK(is_at(row.at(0), 30'000, 0, 0));
  CHECK(row.hit({30'000, 0}, 1) == 0);

  row.track = {.velocity = {creep, 0}, .ticks = INT32_MAX, .phase = INT32_MAX - 1};
  advance(row, 1 + 0x10000);
  CHECK(is_at(row.at(0), 12'767, 0, 0.01));
  row.track.phase = -3;  // As an unsigned number, one short of twice `ticks`.
  row.advance();
  CHECK(row.track.phase == 0);
}

TEST_CASE("tracks that span the fixed-point range do not overflow") {
  hail::conveyor_formation<fixed> belt{
      .x = -15'000,
      .count = 4,
      .track = {.length = 32'000, .speed = 2000, .spacing = 20'000, .phase = 31'000}};
  belt.advance();
  CHECK((is_at(belt.at(0), -14'000, 0, 0) && is_at(belt.at(3), 14'000, 0, 0)));

  const hail::row_formation<fixed> row{
      .x = -30'000, .radius = 1, .count = 7, .track = {.spacing = {10'000, 0}}};
  CHECK(is_at(row.at(6), 30'000, 0, 0));
  CHECK(row.hit({30'000, 0}, 1) == 6);

  const hail::ring_formation<fixed> ring{.count = 64, .track = {.radius = 30'000, .phase = 1_deg}};
  for (int member = 0; member < 64; ++member) REQUIRE(ring.hit(ring.at(member), 0.01_fx) == member);

  const hail::patrol_track<fixed> too_long{.size = {10'000, 7000}};
  CHECK(test::reports("perimeter", [&] { static_cast<void>(too_long.perimeter()); }));

  const auto lap = hail::path<fixed>::polyline({{0, 0}, {16'380, 0}}).looped();
  by_velocity<fixed> runner;
  fixed travelled = 32'750;
  CHECK(hail::follow(runner, lap, travelled, 30));
  CHECK(is_at(runner, 20, 0, 0));
}

TEST_CASE("a formation finds members that are huge or all but on one spot") {
  for (const float gap : {1e-22F, 1e-15F, 1e-9F}) {
    const hail::row_formation<> huddle{.radius = 2, .count = 8, .track = {.spacing = {gap, 0}}};
    CHECK(huddle.hit({-2.5F, 0}, 1) == 0);
  }
  const hail::row_formation<> giants{.radius = 1e12F, .count = 8, .track = {.spacing = {3, 4}}};
  CHECK(giants.hit({0, 9e11F}, 1) == 0);
  const hail::row_formation<> sparse{.radius = 2, .count = 8, .track = {.spacing = {1e20F, 0}}};
  CHECK(sparse.hit({2e20F, 1}, 1) == 2);
}

TEST_CASE("a timeline ends at its last tick, and repeats no wave") {
  const hail::wave<int> stage[] = {{.at = INT32_MAX - 2, .count = 9, .every = 1}};
  hail::timeline time{INT32_MAX - 2};
  int spawned = 0;
  bool more = true;
  for (int tick = 0; tick < 9; ++tick)
    more = time.play(stage, [&](int /*what*/, int /*member*/) { ++spawned; });
  CHECK((spawned == 2 && !more));
}

TEST_CASE("a formation misses wild points") {
  const hail::ring_formation<> ring{.radius = 2, .count = 8, .track = {.radius = 30}};
  const hail::row_formation<> row{.radius = 2, .count = 8};
  const hail::patrol_formation<> patrol{.radius = 2, .count = 8, .track = {.size = {9, 9}}};
  const hail::conveyor_formation<> belt{.radius = 2, .count = 8, .track = {.length = 9}};
  for (const float wild : {not_a_number, infinity, -1e30F}) {
    CHECK(ring.hit({wild, 0}, 1) + row.hit({wild, 0}, 1) + patrol.hit({wild, 0}, 1) +
              belt.hit({wild, 0}, 1) ==
          -4);
  }
}

TEST_CASE_TEMPLATE("separation equals its definition", T, float, fixed) {
  hail::random random{2};
  for (int scene = 0; scene < 8; ++scene) {
    CAPTURE(scene);
    typename world<T>::pool horde;
    const vec2<T> field = scene == 1 ? vec2<T>{3000, 10} : scene == 2 ? vec2<T>{10, 3000} : vec2<T>{200, 150};
    for (int i = 0; i < (scene == 3 ? 5 : 600); ++i) {
      const T camp = static_cast<T>(scene == 4 ? i % 3 * 9000 - 9000 : 0);
      const T radius = scene == 5 && i % 50 == 0 ? random.between(T{40}, 300)
                       : scene == 6              ? T{5}
                                                 : random.between(T{2}, 7);
      horde.spawn({.x = camp + random.between(-field.x, field.x),
                   .y = random.between(-field.y, field.y) - camp,
                   .radius = radius});
    }
    if constexpr (std::is_same_v<T, float>) {
      for (const float wild : {not_a_number, infinity, 1e30F, -2e30F}) {
        if (scene == 7) horde.spawn({.x = wild});
      }
    }
    check_separation(horde, 0.002);
  }
}

TEST_CASE_TEMPLATE("stacked enemies part, the same way each run, and the dead push nobody", T, float, fixed) {
  const auto crowd = std::make_unique<hail::crowd<1500>>();
  const auto run = [&](int count) {
    typename world<T>::pool horde;
    for (int i = 0; i < count; ++i) horde.spawn({.x = 50, .y = 50, .radius = 4});
    for (int tick = 0; tick < 200; ++tick) crowd->separate(horde);
    double least = 1e9;
    for (auto a : horde) {
      REQUIRE(is_at(a, 50, 50, 60));
      for (auto b : horde) {
        if (&a.x != &b.x)
          least = std::min(least, real(hail::distance(hail::position_of(a), hail::position_of(b))));
      }
    }
    CHECK(least > 7.5);
    return hail::hash(horde);
  };
  CHECK(run(2) == run(2));
  run(80);

  typename world<T>::pool pair;
  const auto kept = pair.spawn({});
  const auto killed = pair.spawn({.x = 1});
  pair.each([&](auto /*b*/) {
    pair.kill(killed);
    crowd->separate(pair);
  });
  CHECK(is_at(*pair.get(kept), 0, 0, 0));
}
