// Operators that a game expects of its fields, plain or wide.
#include <doctest/doctest.h>

#include <hailshot/math.hpp>
#include <hailshot/pool.hpp>

#include "support/paths.hpp"

namespace {

using namespace hail::literals;

struct own_vector {
  float x, y;
  friend own_vector operator-(own_vector a, own_vector b) { return {a.x - b.x, a.y - b.y}; }
  own_vector& operator+=(own_vector b) { return *this = {x + b.x, y + b.y}; }
};

/// Only its `*` and its unary `-` work as `hail::vec2`'s do.
struct quirky_vector {
  float x, y;
  friend quirky_vector operator-(quirky_vector a) { return {-a.x, -a.y}; }
  friend quirky_vector operator*(quirky_vector a, float n) { return {a.x * n, a.y * n}; }
  friend quirky_vector operator/(quirky_vector a, float n) { return a * (1 / n); }
  friend quirky_vector operator+(quirky_vector a, quirky_vector b) {
    return {a.x + b.x > 9 ? 0 : a.x + b.x, a.y + b.y};
  }
  friend float operator*(quirky_vector a, quirky_vector b) { return a.x * b.x + a.y * b.y; }
  friend bool operator==(quirky_vector a, quirky_vector b) { return hail::within(a, b, 3); }
  void operator/=(float n) { *this = *this / n; }
};

template <template <class> class F>
struct Kite {
  F<quirky_vector> at{}, pace{};
  F<float> mass{};
  F<bool> home{};
};

template <template <class> class F>
struct Tank {
  F<own_vector> at{}, to_go{};
  F<hail::fixed> fuel{};
  F<hail::angle> aim{};
  F<int> id{};
};

}  // namespace

TEST_CASE("increments, compound assignments and a game's own vector work on every row") {
  test::on_every_path([] {
    hail::pool<Tank, 32> tanks;
    for (int id = 0; id < 19; ++id) tanks.spawn({.at = {1, 2}, .fuel = 2.5_fx, .aim = 20_deg, .id = id});
    const own_vector goal{10, 20}, wind{1, 1};
    tanks.step_wide([&](auto t) {
      ++t.fuel;
      t.fuel--;
      t.fuel++;
      t.aim *= 4;
      t.aim /= 2;
      t.at += wind;
      t.to_go = hail::select(t.id > 17, goal, goal - t.at);
      hail::where(t.id == 1, t.at) = own_vector{};
      t.at.y = hail::select(t.id == 2, 0.5, t.at.y);
      hail::where(t.id > 9, t.id) %= 10;
    });
    int id = 0;
    for (const auto t : tanks) {
      CHECK((t.fuel == 3.5_fx && t.aim == hail::angle{20_deg} * 2 && t.id == id % 10));
      CHECK((t.to_go.x == (id > 17 ? 10.0F : 8.0F) && t.at.y == (id == 1 ? 0.0F : id == 2 ? 0.5F : 3.0F)));
      ++id;
    }
  });
}

TEST_CASE("a game's own operators and the functions of vectors give a wide loop the bits of a plain one") {
  const auto update = [](auto k) {
    k.at = k.at + k.pace / k.mass + quirky_vector{1, 2} * k.mass;
    k.pace /= 3;
    k.pace = hail::select(k.mass > 0, k.pace + hail::unit(k.at), hail::polar(30_deg, k.mass));
    k.home = k.at == -k.pace * 2;
    k.mass +=
        k.at * k.pace + hail::length(k.at) + hail::dot(hail::unit(k.pace), k.at) + hail::limited(k.at, 2).x;
  };
  hail::pool<Kite, 100> start;
  hail::random random{1};
  const auto any = [&] { return random.between(-6, 6.0F); };
  while (start.room() != 0) start.spawn({{any(), any()}, {any(), any()}, any()});
  auto plain = start;
  plain.step(update);
  test::on_every_path([&] {
    auto wide = start;
    wide.step_wide(update);
    CHECK(hail::hash(wide) == hail::hash(plain));
  });
}
