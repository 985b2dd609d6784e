#include <doctest/doctest.h>

#include <cmath>
#include <hailshot/math/vec2.hpp>
#include <limits>
#include <random>
#include <vector>

namespace {

using hail::fixed;
using namespace hail::literals;
using point = hail::vec2<fixed>;

static_assert(std::is_trivially_copyable_v<point> && sizeof(point) == 8);
static_assert(1.5_fx * 2.5_fx == 3.75_fx && 3_fx / 2 == 1.5_fx && 2 * 0.25_fx + 1 == 1.5_fx);

/// The edges of the range, then values of every magnitude.
std::vector<fixed> samples() {
  std::vector<fixed> all{fixed::lowest(),    fixed::highest(),   0, 1, -1,
                         fixed::from_raw(1), fixed::from_raw(-1)};
  std::mt19937 random{1};
  for (int i = 0; i < 96; ++i)
    all.push_back(fixed::from_raw(static_cast<std::int32_t>(random()) >> (i % 32)));
  return all;
}

TEST_CASE("fixed-point arithmetic agrees with 64-bit integers") {
  const std::vector<fixed> all = samples();
  for (const fixed a : all) {
    const std::int64_t wide = a.raw;
    CHECK(hail::abs(a) == fixed::saturated(std::abs(wide)));
    CHECK(hail::floor_to_int(a) == std::floor(static_cast<double>(a)));
    CHECK(fixed{static_cast<double>(a)} == a);
    for (const fixed b : all) {
      CHECK((a + b).raw == static_cast<std::int32_t>(wide + b.raw));
      CHECK((a - b).raw == static_cast<std::int32_t>(wide - b.raw));
      CHECK((a * b).raw == static_cast<std::int32_t>(wide * b.raw / 65536));
      if (b == 0) continue;
      CHECK(a / b == fixed::saturated(wide * 65536 / b.raw));
      CHECK(a / b.raw == fixed::saturated(wide / b.raw));
    }
  }
}

TEST_CASE("wild values convert and divide to defined results") {
  using limits = std::numeric_limits<float>;
  CHECK(fixed{limits::quiet_NaN()} == 0);
  CHECK(fixed{limits::infinity()} == fixed::highest());
  CHECK(fixed{-1e30F} == fixed::lowest());
  CHECK(fixed{32767.999999} == fixed::highest());
  CHECK(fixed{0.1F}.raw == 6554);
  CHECK(fixed{-0.1F}.raw == -6554);
  CHECK(1_fx / 0 == fixed::highest());
  CHECK(-1_fx / 0_fx == fixed::lowest());
  CHECK(0_fx / 0 == 0);
  CHECK(static_cast<int>(-1.5_fx) == -1);
  CHECK(hail::floor_to_int(-1.5F) == -2);
  CHECK(hail::floor_to_int(limits::quiet_NaN()) == -(1 << 30));
}

TEST_CASE("fixed-point distances do not overflow") {
  CHECK(hail::length_squared(point{3, 4}) == 25);
  CHECK(hail::length_squared(point{182, 0}) == fixed::highest());
  CHECK(hail::length_squared(point{fixed::lowest(), fixed::lowest()}) == fixed::highest());
  CHECK(hail::cross(point{200, 201}, point{200, 200}) == -200);
  CHECK(hail::within(point{}, point{3000, 4000}, 5001));
  CHECK_FALSE(hail::within(point{}, point{3000, 4000}, 5000));
  CHECK_FALSE(hail::within(point{-32767, 0}, point{32767, 0}, 8));
  CHECK_FALSE(hail::within(point{}, point{}, -1));
  CHECK_FALSE(hail::within(hail::vec2<float>{}, {}, -1));
}

}  // namespace
