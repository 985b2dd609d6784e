#include <doctest/doctest.h>

#include <limits>
#include <string>

#include <hailshot/collision/scan.hpp>
#include <hailshot/motion/patterns.hpp>
#include <hailshot/pool.hpp>

#include "packed_checks.hpp"

using hail::packed_vec2;

TEST_CASE("packed arithmetic agrees with wide integers") {
  check_packed_arithmetic([](bool holds, const char* claim) {
    if (!holds) FAIL(std::string(claim));
  });
}

TEST_CASE("packing rounds to the nearest step and tames wild values") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  static_assert(packed_vec2{3, -2} + packed_vec2{0.5F, 0.25F} == packed_vec2{3.5F, -1.75F});
  CHECK(packed_vec2{0.01F, -0.01F} == packed_vec2{1.0F / 64, -1.0F / 64});
  CHECK(packed_vec2{0.007F, -0.007F} == packed_vec2{});
  CHECK(packed_vec2{infinity, -1e30F} == packed_vec2{1'000'000, -512});
  CHECK(packed_vec2{std::numeric_limits<float>::quiet_NaN(), 1.0F} == packed_vec2{0, 1});
  CHECK(hail::vec2<float>(packed_vec2{hail::vec2<hail::fixed>{7, -9}}) == hail::vec2{7.0F, -9.0F});
}

template <template <class> class F>
struct Shot {
  F<hail::packed_vec2> position{}, velocity{};
};

TEST_CASE("packed bullets live in an ordinary pool") {
  static hail::pool<Shot, 2048, hail::aos> shots;
  shots.spawn({.position = {200, 20}, .velocity = {0.0F, 1.5F}});
  shots.spawn({.position = {400, 20}, .velocity = {500, 0}});

  const hail::packed_box field({-8, -8}, {408, 248});
  const hail::packed_circle player({200, 200}, 5);
  int hits = 0;
  for (int frame = 0; frame < 160; ++frame) {
    shots.step([&](auto b) {
      b.position += b.velocity;
      hits += player.contains(b.position);
      return field.contains(b.position);
    });
    CHECK(shots.size() == (frame < 152 ? 1 : 0));
  }
  CHECK(hits == 7);
}

TEST_CASE("packed bullets come from patterns, collide and hash") {
  hail::ordered_pool<Shot, 8> shots;
  hail::ring(4).each(hail::shot<float>{100, 100, {}, 10}, [&](const auto& s) {
    shots.spawn({{s.x, s.y}, packed_vec2{hail::polar(s.heading, s.speed)}});
  });
  const std::uint64_t before = hail::hash(shots);
  shots.step([](auto b) { b.position += b.velocity; });
  CHECK(hail::hash(shots) != before);

  const auto circle_of = [](auto b) { return hail::circle{b.position.x(), b.position.y(), 2}; };
  int hits = 0;
  hail::collide(hail::circle<hail::fixed>{100, 112, 1}, hail::shaped(shots, circle_of), [&](auto b) {
    CHECK(b.velocity == packed_vec2{0, 10});
    ++hits;
  });
  CHECK(hits == 1);
}
