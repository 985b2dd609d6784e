// Slow motion, fast motion and freezes.
#include "motion/support.hpp"

#include "hailshot/replay.hpp"

namespace {

/// A stage with a timeline, an emitter and fuses, in which every position is a whole number of quarters.
template <class T>
struct skirmish {
  hail::ordered_pool<world<T>::template Thing, 256> bullets;
  hail::game_clock clock;
  hail::timeline stage;
  hail::emitter gun = hail::per_second(25).bursts(3, 5);

  void count_tick() {
    static constexpr hail::wave<int> waves[] = {{.at = 2, .count = 4, .every = 3, .what = 7}};
    stage.play(waves,
               [&](int what, int member) { bullets.spawn({.x = static_cast<T>(what * member), .vy = 1}); });
    for (const int volley : gun.tick())
      hail::fire(bullets, hail::ring(4), {.x = static_cast<T>(volley), .speed = 2}, {.fuse = 6});
    hail::burn_fuses(bullets, [&](auto b) { hail::split(bullets, b, hail::ring(2)); });
  }

  void update(T dt) {
    for (int ticks = clock.advance(dt); ticks > 0; --ticks) count_tick();
    bullets.each([dt](auto b) { hail::move(b, dt); });
  }
};

}  // namespace

TEST_CASE_TEMPLATE("four updates at a quarter speed equal one, and a freeze changes nothing", T, float,
                   fixed) {
  skirmish<T> untimed, whole, quartered;
  for (int tick = 0; tick < 40; ++tick) {
    untimed.count_tick();
    untimed.bullets.each([](auto b) { hail::move(b); });
    whole.update(1);
    for (int part = 0; part < 4; ++part) {
      quartered.update(T{1} / 4);
      quartered.update(0);
    }
    REQUIRE(hail::hash(quartered) == hail::hash(whole));
    REQUIRE(hail::hash(untimed.bullets, untimed.gun) == hail::hash(whole.bullets, whole.gun));
  }
  CHECK(whole.bullets.size() > 60);
}

TEST_CASE("a clock starts each tick in the update that enters it") {
  for (int tenths = 1; tenths <= 35; ++tenths) {
    CAPTURE(tenths);
    hail::game_clock clock;
    int total = 0;
    for (int update = 1; update <= 2000; ++update) {
      total += clock.advance(static_cast<float>(tenths) / 10);
      REQUIRE(total == (update * tenths + 9) / 10);
    }
    CHECK(clock.now == static_cast<std::uint32_t>(total));
  }
}

TEST_CASE("a clock takes any dt without harm") {
  hail::game_clock clock{.now = UINT32_MAX};
  CHECK(clock.advance(not_a_number) + clock.advance(-infinity) + clock.advance(-1) + clock.advance(-0.5_fx) ==
        0);
  CHECK((clock.advance(infinity) == 32'767 && clock.advance(INT64_MAX) == 32'767 && clock.advance(3U) == 3));
  CHECK((clock.now == 65'536 && clock.wait == 0));
  CHECK((clock.advance(0.5) == 1 && clock.advance(0.5_fx) == 0 && clock.advance(1.5_fx) == 2));
}

TEST_CASE("a countdown by several ticks is due once, and never wraps") {
  std::uint8_t small = 200;
  CHECK_FALSE((hail::count_down(small, 0) || hail::count_down(small, -5) || hail::count_down(small, 199)));
  CHECK((small == 1 && hail::count_down(small, 256) && small == 0 && !hail::count_down(small, 1)));
  int fuse = 5;
  CHECK((hail::count_down(fuse, std::int64_t{1} << 32) && fuse == 0));
  std::int64_t large = INT64_MAX, negative = -3;
  CHECK((!hail::count_down(large, 7) && large == INT64_MAX - 7 && !hail::count_down(negative, 7) &&
         negative == -3));
}

TEST_CASE_TEMPLATE("formations move smoothly at any speed", T, float, fixed) {
  const auto check = [](auto track) {
    hail::formation<decltype(track)> whole{.x = 5, .radius = 1, .count = 3, .track = track};
    auto slow = whole, fast = whole;
    for (int tick = 1; tick <= 70; ++tick) {
      whole.advance();
      for (int part = 0; part < 4; ++part) {
        const vec2<T> before = slow.at(2);
        slow.advance(0);
        slow.advance(T{1} / 4);
        REQUIRE(real(hail::distance(before, slow.at(2))) == doctest::Approx(0.5).epsilon(0.01));
        REQUIRE(slow.hit(slow.at(2), 0) == 2);
      }
      REQUIRE(is_at(slow.at(2), real(whole.at(2).x), real(whole.at(2).y)));
      if (tick % 35 == 0) fast.advance(35);
    }
    CHECK(is_at(fast.at(2), real(whole.at(2).x), real(whole.at(2).y)));
  };
  check(hail::row_track<T>{.velocity = {0, -2}, .ticks = 6});
  check(hail::conveyor_track<T>{.length = 600, .speed = 2});
  check(hail::patrol_track<T>{.size = {20, 10}, .speed = -2});
  check(hail::ring_track<T>{.radius = 40, .spin = hail::radians(0.05F)});
}

TEST_CASE("a row's hash covers its fraction of a tick, and is otherwise that of its other members") {
  hail::row_track<float> row{.ticks = 6};
  row.advance(1);
  CHECK(hail::hash(row) == hail::hash(row.spacing, row.velocity, 6, 1));
  row.advance(0.5F);
  CHECK(hail::hash(row) != hail::hash(row.spacing, row.velocity, 6, 1));

  std::vector<std::byte> bytes(hail::saved_size(row));
  hail::row_track<float> loaded;
  CHECK((hail::save(row, bytes) != 0 && hail::load(loaded, bytes) && hail::hash(loaded) == hail::hash(row)));
}

TEST_CASE_TEMPLATE("a body on a path keeps its velocity through slow motion and a freeze", T, float, fixed) {
  const auto route = hail::path<T>::polyline({{0, 0}, {8, 0}, {8, 4}});
  by_velocity<T> b;
  T travelled{};
  for (int part = 0; part < 10; ++part) CHECK(hail::follow(b, route, travelled, 4, {}, T{1} / 4));
  CHECK(hail::follow(b, route, travelled, 4, {}, 0));
  CHECK((is_at(b, 8, 2, 0) && hail::velocity_of(b) == vec2<T>{0, 4}));
  CHECK_FALSE(hail::follow(b, route, travelled, 4, {}, 1));
}
