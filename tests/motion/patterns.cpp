#include "motion/support.hpp"

#include <algorithm>
#include <memory>
#include <set>
#include <string>

namespace {

template <class T, class Pattern>
std::vector<hail::shot<T>> shots_of(const Pattern& pattern, hail::shot<T> from) {
  std::vector<hail::shot<T>> all;
  pattern.each(from, [&](auto s) { all.push_back(s); });
  CHECK(all.size() == pattern.size());
  return all;
}

template <class Bodies>
bool head(const Bodies& bodies, const std::vector<double>& degrees) {
  std::size_t i = 0;
  for (const auto& b : bodies) {
    if (i == degrees.size() || !points(hail::heading_of(b), degrees[i++])) return false;
  }
  return i == degrees.size();
}

/// The tick of each volley.
std::vector<int> ticks_of(hail::emitter gun, int ticks) {
  std::vector<int> fired;
  for (int tick = 0; tick < ticks; ++tick) {
    for (const int volley : gun.tick()) {
      REQUIRE(volley == static_cast<int>(fired.size()));
      fired.push_back(tick);
    }
  }
  return fired;
}

template <template <class> class F>
struct Petal {
  F<float> x{}, y{}, speed{};
  F<angle> heading{};
};

}  // namespace

TEST_CASE_TEMPLATE("patterns", T, float, fixed) {
  const hail::shot<T> down{.x = 10, .y = 20, .heading = 90_deg, .speed = 2};

  SUBCASE("shapes") {
    CHECK(head(shots_of<T>(hail::ring(4), {}), {0, 90, 180, 270}));
    CHECK(head(shots_of(hail::fan(3, 60_deg), down), {60, 90, 120}));
    CHECK(head(shots_of(hail::fan(2, 300_deg), down), {-60, 240}));
    CHECK(head(shots_of(hail::fan(1, 60_deg), down), {90}));
    CHECK(shots_of(hail::fan(0, 60_deg), down).empty());
    CHECK(shots_of(hail::ring(-3), down).empty());
    CHECK(head(shots_of(hail::spiral(2, 10_deg, 3), down), {120, 300}));
    CHECK(head(shots_of(hail::single(), down), {90}));
  }
  SUBCASE("a fan keeps the sign and the whole turns of its arc") {
    CHECK(head(shots_of(hail::fan(3, -30_deg), down), {105, 90, 75}));
    CHECK(head(shots_of(hail::fan(3, 400_deg), down), {-110, 90, 290}));
    CHECK(head(shots_of(hail::fan(3, angle{-30_deg}), down), {-75, 90, 255}));
    CHECK(head(shots_of(hail::fan(2, 0_deg), down), {90, 90}));
    for (const auto whole : {hail::degrees(360), 30_deg * 12, hail::radians(6.2831853F), 720_deg})
      CHECK(head(shots_of<T>(hail::fan(8, whole), {}), {0, 45, 90, 135, 180, 225, 270, 315}));
    CHECK(head(shots_of<T>(hail::fan(3, -360_deg), {}), {0, -120, -240}));
  }
  SUBCASE("they nest from left to right") {
    const auto all =
        shots_of(hail::ring(2) | hail::ahead(5) | hail::fan(2, 20_deg) | hail::stack(2, 0.5F), down);
    CHECK(head(all, {80, 80, 100, 100, 260, 260, 280, 280}));
    CHECK(is_at(all[3], 10, 25));
    CHECK(is_at(all[4], 10, 15));
    CHECK(real(all[7].speed) == 2.5);
    CHECK(head(shots_of(hail::ring(2) | hail::ahead(5) | hail::aimed(vec2<T>{15, 20}), down), {-45, 45}));
    CHECK((hail::ring(1 << 30) | hail::ring(1 << 30) | hail::ring(1 << 30)).size() == INT32_MAX);
  }
  SUBCASE("aiming at the muzzle keeps the heading") { CHECK(head(shots_of(hail::aimed(down), down), {90})); }
  SUBCASE("a spread fills its range and no more") {
    hail::random random{1};
    std::set<int> headings, speeds, sectors;
    for (const auto& s : shots_of(hail::spread(random, 500, 10_deg, 1), down)) {
      headings.insert(static_cast<int>(hail::to_degrees(s.heading)));
      speeds.insert(static_cast<int>(s.speed * 4));
    }
    CHECK((headings.size() == 20 && *headings.begin() == 80));
    CHECK((speeds.size() == 8 && *speeds.begin() == 4));
    for (const auto& s : shots_of(hail::spread(random, 100, 180_deg), down))
      sectors.insert(hail::sector(s.heading, 8));
    CHECK(sectors.size() == 8);
    for (const auto& s : shots_of(hail::spread(random, 50, -10_deg), down))
      REQUIRE(points(s.heading, 90, 10));
  }
  SUBCASE("fire copies the bullet, sets its course and numbers the volley") {
    typename world<T>::pool bullets;
    const auto pattern = hail::ring(50) | hail::stack(3, 1);
    CHECK(hail::fire(bullets, pattern, down, {.radius = 7},
                     [](auto& b, int i) { b.kind = static_cast<std::uint16_t>(i); }) == 150);
    const auto expected = shots_of(pattern, down);
    for (auto b : bullets) {
      REQUIRE(hail::velocity_of(b) == hail::velocity_of(expected.at(b.kind)));
      REQUIRE((is_at(b, 10, 20, 0) && b.radius == T{7}));
    }
  }
  SUBCASE("bullets split or change course when their fuses end") {
    typename world<T>::pool bullets;
    for (int i = 0; i < 600; ++i) bullets.spawn({.vx = 1});
    hail::fire(bullets, hail::single(), down, {.kind = 1, .fuse = 3});
    hail::fire(bullets, hail::single(), down, {.kind = 2, .fuse = 2});
    for (const std::size_t size : {602U, 602U, 604U, 604U}) {
      hail::burn_fuses(bullets, [&](auto b) {
        if (b.kind == 1) hail::split(bullets, b, hail::fan(3, 90_deg), {.kind = 3});
        if (b.kind == 2) hail::redirect(b, hail::aimed(vec2<T>{0, 20}));
      });
      CHECK(bullets.size() == size);
    }
    std::multiset<int> eighths;
    for (auto b : bullets) {
      if (b.kind != 0) eighths.insert(b.kind * 10 + hail::sector(hail::heading_of(b), 8));
    }
    CHECK(eighths == std::multiset{24, 31, 32, 33});
  }
}

TEST_CASE("a ring fired into a nearly full pool") {
  hail::ordered_pool<Petal, 16> petals;
  hail::fire(petals, hail::stack(11, 0), {});
  CHECK_FALSE(hail::fire_all(petals, hail::ring(8), {.speed = 1}));
  CHECK((petals.size() == 11 && petals.dropped() == 8));
  CHECK(hail::fire(petals, hail::ring(8), {.speed = 1}) == 5);
  CHECK(petals.dropped() == 11);
  petals.step([](auto b) { return b.speed == 1; });
  CHECK(head(petals, {0, 45, 90, 135, 180}));
  CHECK(hail::fire_all(petals, hail::ring(11), {}));
}

TEST_CASE_TEMPLATE("a volley spawned as a block equals one spawned shot by shot", Pool,
                   hail::pool<Petal, 300>, hail::ordered_pool<Petal, 300, hail::evict_oldest>,
                   hail::pool<Petal, 20'000>) {
  const auto block = std::make_unique<Pool>(), singly = std::make_unique<Pool>();
  hail::random random{1};
  for (int tick = 0; tick < 60; ++tick) {
    const auto pattern = hail::ring(random.below(150));
    const hail::shot<float> from{.speed = static_cast<float>(tick)};
    REQUIRE(hail::fire(*block, pattern, from) ==
            hail::fire(*singly, pattern, from, {}, [](auto& /*b*/, int /*i*/) {}));
    std::vector<typename Pool::handle_type> handles[2];
    for (Pool* pool : {block.get(), singly.get()}) {
      auto& own = handles[pool == block.get()];
      for (auto b : *pool) own.push_back(pool->handle_of(b));
      for (std::size_t i = 0; i < own.size(); i += 4) REQUIRE(pool->kill(own[i]));
    }
    REQUIRE(handles[0] == handles[1]);
    REQUIRE(hail::hash(*block, block->dropped()) == hail::hash(*singly, singly->dropped()));
  }
}

TEST_CASE("a pattern and its finish take turns by 64 shots, on every processor") {
  hail::pool<Petal, 100> petals;
  int made = 0;
  const auto counted = hail::pattern{100, [&](auto& /*shot*/, int /*i*/) { ++made; }};
  CHECK(hail::fire(petals, counted, {}, {},
                   [&](auto& /*b*/, int i) { REQUIRE(made == (i < 64 ? 64 : 100)); }) == 100);
}

TEST_CASE("finish sees only the bullets that fit, in a volley of any length") {
  for (const int count : {4, 12}) {
    hail::pool<Petal, 3> petals;
    std::vector<int> seen;
    CHECK(hail::fire(petals, hail::ring(count), {}, {}, [&](auto& /*b*/, int i) { seen.push_back(i); }) == 3);
    CHECK(seen == std::vector{0, 1, 2});
    CHECK(petals.dropped() == static_cast<std::uint64_t>(count - 3));
  }
}

TEST_CASE("emitters keep exact rates") {
  CHECK(ticks_of(hail::every(6), 60) == std::vector{0, 6, 12, 18, 24, 30, 36, 42, 48, 54});
  CHECK(ticks_of(hail::per_second(7), 600).size() == 70);
  const auto fast = ticks_of(hail::per_second(150), 60);
  CHECK(fast.size() == 150);
  for (int tick = 0; tick < 60; ++tick) CHECK(std::count(fast.begin(), fast.end(), tick) == 3 - tick % 2);
  for (int count = 1; count < 200; count += 13) {
    const auto fired = ticks_of(hail::per_second(count, 50), 200);
    for (std::size_t i = 0; i < fired.size(); ++i) REQUIRE(fired[i] == static_cast<int>(i) * 50 / count);
  }
}

TEST_CASE("emitters wait, burst and end") {
  CHECK(ticks_of(hail::every(2).bursts(3, 10).after(5).times(7), 100) ==
        std::vector{5, 7, 9, 19, 21, 23, 33});
  CHECK(ticks_of(hail::per_second(600).bursts(2, 1), 2) == std::vector{0, 0, 1, 1});
  CHECK(ticks_of(hail::every(1).times(0), 9).empty());
  CHECK(ticks_of({}, 9).empty());
  CHECK(test::reports("period", [] { static_cast<void>(hail::every(0)); }));
  CHECK(test::reports("volleys", [] { static_cast<void>(hail::per_second(-1)); }));
  CHECK(test::reports("burst", [] { static_cast<void>(hail::every(1).bursts(0, 1)); }));
}

TEST_CASE("times and bursts count from now, however many volleys have gone before") {
  for (const std::uint32_t before : {0U, 10U, 0x7FFF'FFFEU, 0xFFFF'FFFDU, 0xFFFF'FFFFU}) {
    CAPTURE(before);
    hail::emitter gun = hail::every(1);
    gun.fired = before;
    const auto play = [&](hail::emitter changed) {
      std::string log;
      for (std::uint32_t tick = 0, next = before; tick < 12; ++tick) {
        const hail::volleys due = changed.tick();
        for (const int volley : due) REQUIRE(volley == static_cast<int>(next++ & INT32_MAX));
        log += due ? 'x' : '.';
      }
      return log;
    };
    CHECK(play(gun.times(3)) == "xxx.........");
    CHECK(play(gun.bursts(3, 3)) == "xxx..xxx..xx");
    CHECK(play(gun.bursts(3, 3).times(7)) == "xxx..xxx..x.");
  }
}

TEST_CASE("bursts keep their length when the count of volleys wraps") {
  hail::emitter gun = hail::every(1).bursts(7, 2);
  gun.fired = 0xFFFF'FFFFU / 7 * 7 - 7;
  for (int tick = 0; tick < 40; ++tick) REQUIRE(static_cast<bool>(gun.tick()) == (tick % 8 != 7));
}

TEST_CASE("an emitter's hash covers where its bursts start, and is otherwise that of its counters") {
  hail::emitter gun = hail::every(4).bursts(3, 9);
  gun.tick();
  CHECK(hail::hash(gun) == hail::hash(1, 4, 3, 9, 0, 1, 0, 3));
  CHECK(hail::hash(gun.bursts(3, 9)) != hail::hash(gun));
}

TEST_CASE_TEMPLATE("a bullet splits only if there is room for a child", Pool, hail::pool<Petal, 8>,
                   hail::ordered_pool<Petal, 8, hail::evict_oldest>) {
  Pool petals;
  const auto children = [&] {
    return std::count_if(petals.begin(), petals.end(), [](auto b) { return b.speed == 2; });
  };
  const auto shards = hail::stack(2, 1) | hail::ring(1);
  hail::fire(petals, hail::ring(5), {.speed = 1});
  std::vector<std::size_t> made;
  petals.each([&](auto b) { made.push_back(hail::split(petals, b, shards)); });
  CHECK(made == std::vector<std::size_t>{2, 1, 0, 0, 0});
  CHECK((petals.size() == 6 && petals.dropped() == 7 && children() == 1));

  // Outside a loop, the parent's own room is free at once.
  petals.spawn({});
  const auto parent = petals.spawn({.speed = 2});
  CHECK(hail::split(petals, *petals.get(parent), hail::single()) == 1);
  CHECK((!petals.alive(parent) && petals.size() == 8));

  Pool crowded = petals;
  crowded.set_limit(4);
  const auto last = crowded.handle_of(crowded.loop()[7]);
  const std::size_t fitted = hail::split(crowded, *crowded.get(last), hail::single());
  CHECK((fitted == std::size_t{Pool::keeps_order} && crowded.alive(last) == (fitted == 0)));

  petals.each([&](auto b) {
    petals.kill(b);
    CHECK(hail::split(petals, b, shards) == 0);
  });
  CHECK(petals.dropped() == 7);
}

TEST_CASE("a huge volley fills the pool, and the rest is refused at once") {
  hail::pool<Petal, 16> petals;
  CHECK(hail::fire(petals, hail::ring(1 << 15) | hail::ring(1 << 15), {}) == 16);
  CHECK(petals.dropped() == (1U << 30) - 16);
}

TEST_CASE("a tall stack keeps gaining speed in fixed point") {
  CHECK(shots_of<fixed>(hail::stack(40'001, 0.125F), {}).back().speed == 5000);
}

TEST_CASE("a pause or a full pool leaves no backlog, and tapping is no faster than holding") {
  hail::emitter paused = hail::every(5), blocked = paused, tapped = paused;
  hail::ordered_pool<Petal, 16> petals;
  hail::fire(petals, hail::ring(16), {});
  for (int tick = 0; tick < 110; ++tick) {
    if (tick == 100) petals.clear();
    CHECK(paused.tick(tick >= 100).count == (tick >= 100 && tick % 5 == 0 ? 1 : 0));
    if (blocked.tick()) hail::fire(petals, hail::single(), {});
    tapped.tick(tick % 2 == 0);
  }
  CHECK(petals.size() == 2);
  CHECK(tapped.fired == 19);
}

TEST_CASE("a turret follows its owner and stops when it dies") {
  world<float>::pool enemies, bullets;
  const auto owner = enemies.spawn({.x = 100, .y = 50, .vx = 1});
  hail::turret<world<float>::pool::handle_type> turret{
      .owner = owner, .offset = {0, 8}, .gun = hail::every(10)};
  for (int tick = 0; tick < 60; ++tick) {
    if (tick == 25) {
      enemies.kill(owner);
      REQUIRE(enemies.spawn({.x = 7}).slot == owner.slot);
    }
    const bool going = turret.tick(enemies, [&](vec2<float> muzzle, int /*volley*/) {
      hail::fire(bullets, hail::single(), {muzzle.x, muzzle.y, 90_deg, 1});
    });
    CHECK(going == (tick < 25));
    enemies.step([](auto e) { hail::move(e); });
    bullets.step([](auto b) { hail::move(b); });
  }
  REQUIRE(bullets.size() == 3);
  int fired_on = 0;
  for (auto b : bullets) {
    CHECK(is_at(b, 100 + fired_on, 58 + 60 - fired_on));
    fired_on += 10;
  }
}

namespace {
template <template <class> class F>
struct Laser {
  F<float> x{}, y{};
  F<angle> heading{};
};
}  // namespace

TEST_CASE("a pattern also places things that point but do not move") {
  hail::pool<Laser, 4> lasers;
  REQUIRE(hail::fire(lasers, hail::fan(2, 40_deg), {10, 20, 90_deg}) == 2);
  CHECK(is_at(*lasers.begin(), 10, 20));
  CHECK(points((*lasers.begin()).heading, 70));
}

TEST_CASE_TEMPLATE("volleys of every size give the same bullets in every layout, up to a full pool", T, float,
                   fixed) {
  hail::pool<world<T>::template Thing, 300> columns;
  hail::pool<world<T>::template Thing, 300, hail::aos> records;
  for (int count = 1; count < 28; ++count) {
    const hail::shot<T> from{static_cast<T>(count), 7, 5_deg * count, 3};
    REQUIRE(hail::fire(columns, hail::ring(count), from) == hail::fire(records, hail::ring(count), from));
  }
  REQUIRE(columns.size() == 300);
  CHECK(columns.dropped() == records.dropped());
  const auto a = columns.loop();
  const auto b = records.loop();
  for (std::size_t i = 0; i < 300; ++i) {
    REQUIRE(hail::position_of(a[i]) == hail::position_of(b[i]));
    REQUIRE(hail::velocity_of(a[i]) == hail::velocity_of(b[i]));
  }
}

namespace {

struct owner {
  int team = 0;
  friend int read(const owner& o) { return -o.team; }
};

template <template <class> class F>
struct Owned {
  F<float> x{}, y{}, vx{}, vy{};
  F<owner> by{};
};

}  // namespace

TEST_CASE("fire copies a field whatever functions the game has for its type") {
  hail::pool<Owned, 4> bullets;
  hail::fire(bullets, hail::single(), {}, {.by = {2}});
  CHECK(read((*bullets.begin()).by) == -2);
}
