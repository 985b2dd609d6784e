// Numbers at the ends of their range, against arithmetic with more bits.
#include <hailshot/math.hpp>
#include <hailshot/motion/homing.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

using namespace hail::literals;
using hail::fixed;
using hail::vec2;

namespace {

constexpr int samples = 40'000;

/// Every magnitude with either sign, and often a number within a few steps of a power of two.
fixed any_fixed(hail::random& random) {
  const std::uint32_t near_power = (1U << random.below(32)) + random.below(5U) - 2;
  const auto any = static_cast<std::int32_t>(random.next()) >> random.below(32);
  return fixed::from_raw(random.chance(2, 3)
                             ? any
                             : static_cast<std::int32_t>(random.chance(1, 2) ? near_power : 0 - near_power));
}

std::int64_t clamped(std::int64_t steps) { return std::clamp<std::int64_t>(steps, INT32_MIN, INT32_MAX); }

double real(float v) { return static_cast<double>(v); }

/// Whether `got` is within a few parts in a million of `scale` from `wanted`, or a few subnormal steps.
bool near(float got, double wanted, double scale) {
  return std::abs(real(got) - wanted) <= scale * 4e-6 + 0x1p-147;
}

struct body {
  float x, y, vx, vy;
};

}  // namespace

TEST_CASE("fixed arithmetic is 64-bit arithmetic, saturated") {
  hail::random random{1};
  for (int i = 0; i < samples; ++i) {
    const fixed a = any_fixed(random), b = any_fixed(random), t = any_fixed(random);
    const std::int64_t p = a.raw, q = b.raw;
    CAPTURE(p);
    CAPTURE(q);
    REQUIRE((a + b).raw == clamped(p + q));
    REQUIRE((a - b).raw == clamped(p - q));
    REQUIRE((-a).raw == clamped(-p));
    REQUIRE(hail::abs(a).raw == clamped(std::abs(p)));
    REQUIRE((a * b).raw == clamped(p * q / 65536));
    REQUIRE(hail::floor_to_int(a) == std::floor(static_cast<double>(a)));
    REQUIRE(fixed{static_cast<double>(a)} == a);
    const std::int32_t whole = b.raw >> 14;  // Up to four times what a fixed can hold.
    REQUIRE((a + whole).raw == clamped(p + std::int64_t{whole} * 65536));
    REQUIRE((whole - a).raw == clamped(std::int64_t{whole} * 65536 - p));
    const std::int64_t steps = std::int64_t{whole} * 65536;
    REQUIRE(((a < whole) == (p < steps) && (whole <= a) == (steps <= p) && (a == whole) == (p == steps)));
    REQUIRE(hail::lerp(a, whole, t / 4).raw == clamped(p + (steps - p) * (t.raw / 4) / 65536));
    REQUIRE(vec2{a, t} * whole == vec2{a * whole, t * whole});
    REQUIRE(vec2{a, t} / whole == vec2{a / whole, t / whole});
    REQUIRE(hail::limited(vec2{a, t}, b) ==
            (hail::length(vec2{a, t}) > b ? hail::unit(vec2{a, t}) * hail::greater(b, 0) : vec2{a, t}));
    REQUIRE((a * b.raw).raw == clamped(p * q));
    REQUIRE(fixed{a.raw}.raw == clamped(p * 65536));
    REQUIRE((fixed{a} += b) == a + b);
    REQUIRE((fixed{a} -= b) == a - b);
    REQUIRE(hail::lerp(a, b, t).raw == clamped(p + (q - p) * t.raw / 65536));
    if (q == 0) continue;
    REQUIRE((a / b).raw == clamped(p * 65536 / q));
    REQUIRE((a / b.raw).raw == clamped(p / q));
    REQUIRE(((a.raw / 2) / b).raw == clamped(p / 2 * 0x1'0000'0000 / q));
  }
}

TEST_CASE("integers of any size saturate a fixed") {
  static_assert(fixed{100'000} == fixed::highest() && fixed{-100'000} == fixed::lowest());
  static_assert(fixed{UINT32_MAX} == fixed::highest() && fixed{UINT64_MAX} == fixed::highest());
  static_assert(fixed{INT64_MIN} == fixed::lowest() && fixed{30'000} < 50'000);
  static_assert(fixed::from_raw(-1) * UINT64_MAX == fixed::lowest() &&
                fixed::lowest() * INT64_MIN == fixed::highest());
  static_assert(fixed::lowest() * UINT32_MAX == fixed::lowest() && fixed{} * INT64_MAX == 0);
  static_assert(hail::lerp(fixed{-20'000}, fixed{20'000}, 0.5_fx) == 0);
  static_assert(hail::lerp(vec2<fixed>{-20'000, 30'000}, {20'000, -30'000}, 0.25_fx) ==
                vec2<fixed>{-10'000, 15'000});
}

TEST_CASE("an integer beside a fixed may be larger than a fixed can hold") {
  static_assert(40'000 / fixed{4} == 10'000 && -40'000 / fixed{-4} == 10'000 &&
                40'000 / fixed{} == fixed::highest());
  static_assert(40'000 * 0.5_fx == 20'000 && 40'000 - fixed{20'000} == 20'000 &&
                UINT64_MAX / -1_fx == fixed::lowest());
  static_assert(fixed::highest() < 40'000 && fixed::highest() != 32'768 && fixed::lowest() > -40'000);
  static_assert(fixed::lowest() == -32'768 && INT64_MIN < fixed::lowest() && UINT32_MAX > fixed::highest());
  static_assert(hail::lerp(0, 40'000, 0.5_fx) == 20'000 &&
                (vec2{0.5_fx, -0.25_fx} *= 40'000) == vec2<fixed>{20'000, -10'000});
}

TEST_CASE("a hand-written distance test in fixed point works across a screen") {
  const fixed reach = 20;
  for (int x = -2000; x <= 2000; ++x) {
    const fixed dx = x, dy = x / 2;
    REQUIRE((dx * dx + dy * dy < reach * reach) == (x * x + (x / 2) * (x / 2) < 400));
  }
}

TEST_CASE("float lengths and directions are right at every magnitude") {
  hail::random random{2};
  for (int i = 0; i < samples / 4; ++i) {
    const int exponent = random.between(-146, 125);
    const vec2 v{std::ldexp(random.between(-2, 2.0F), exponent),
                 std::ldexp(random.between(1, 2.0F), exponent)};
    const double size = std::hypot(real(v.x), real(v.y)), along = real(v.x) / size;
    CAPTURE(exponent);
    REQUIRE(near(hail::length(v), size, size));
    REQUIRE(near(hail::sqrt(v.y), std::sqrt(real(v.y)), std::sqrt(real(v.y))));
    REQUIRE(near(hail::unit(v).x, along, 1));
    REQUIRE(near(hail::limited(v, 5).x, along * std::min(size, 5.0), std::min(size, 5.0)));
    REQUIRE(near(hail::cos(hail::angle_of(v)), along, 2));
    REQUIRE(hail::within(v, {}, static_cast<float>(size * 1.2)));
    REQUIRE_FALSE(hail::within(v, {}, static_cast<float>(size * 0.8)));

    body faster{0, 0, v.x, v.y}, pulled = faster, homing{0, 0, 0, -3};
    hail::accelerate(faster, 1, 5);
    REQUIRE(near(faster.vx, along * std::min(size + 1, 5.0), 5));
    hail::accelerate(pulled, {0, 0}, 5);
    REQUIRE(near(pulled.vx, along * std::min(size, 5.0), std::min(size, 5.0)));
    hail::home(homing, v, 180_deg);
    REQUIRE(near(homing.vx, along * 3, 3));
  }
}

TEST_CASE("floats that are further apart than a float can say still lerp and aim") {
  constexpr float most = std::numeric_limits<float>::max();
  CHECK(hail::lerp(-most, most, 0.5F) == 0);
  CHECK(hail::aim(vec2{-most, 0.0F}, vec2{most, most}) == hail::atan2(1.0F, 2.0F));
  CHECK(hail::length(vec2{most, most}) == most);
  CHECK(near(hail::unit(vec2{most, most}).x, std::sqrt(0.5), 1));
}

TEST_CASE("a fixed-point body stops at the end of the range") {
  struct {
    fixed x = 32'760, y = -32'760, vx = 5, vy = -5;
  } b;
  for (int tick = 0; tick < 3; ++tick) hail::move(b);
  CHECK(hail::position_of(b) == vec2{fixed::highest(), fixed::lowest()});
}

TEST_CASE("a fixed-point weave may swing across the whole range") {
  struct {
    fixed x = 0, y = -30'000, vx = 1, vy = 0;
  } b;
  hail::angle phase = -90_deg;
  hail::weave(b, phase, 180_deg, 30'000);
  CHECK(b.y == 30'000);
}

TEST_CASE("wild values convert and divide to defined results") {
  using limits = std::numeric_limits<float>;
  CHECK(fixed{limits::quiet_NaN()} == 0);
  CHECK(fixed{limits::infinity()} == fixed::highest());
  static_assert(fixed{-limits::max()} == fixed::lowest());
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
  CHECK(hail::length_squared(vec2<fixed>{3, 4}) == 25);
  CHECK(hail::length_squared(vec2<fixed>{182, 0}) == fixed::highest());
  CHECK(hail::length_squared(vec2<fixed>{fixed::lowest(), fixed::lowest()}) == fixed::highest());
  CHECK(hail::cross(vec2<fixed>{200, 201}, vec2<fixed>{200, 200}) == -200);
  CHECK(hail::within(vec2<fixed>{}, vec2<fixed>{3000, 4000}, 5001));
  CHECK_FALSE(hail::within(vec2<fixed>{}, vec2<fixed>{3000, 4000}, 5000));
  CHECK_FALSE(hail::within(vec2<fixed>{-32767, 0}, vec2<fixed>{32767, 0}, 8));
  CHECK_FALSE(hail::within(vec2<fixed>{}, vec2<fixed>{}, -1));
  CHECK_FALSE(hail::within(hail::vec2<float>{}, {}, -1));
}
