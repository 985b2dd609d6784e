// Amounts of turn keep their sign and their whole turns, and still go wherever a direction goes.
#include <hailshot/math.hpp>
#include <hailshot/motion/homing.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <functional>
#include <optional>

using namespace hail::literals;
using hail::angle;
using hail::fixed;
using hail::turn_amount;

namespace {

double in_degrees(turn_amount a) { return static_cast<double>(a.steps()) * (360 / 0x1p32); }

struct body {
  float x = 0, y = 0, vx = 1, vy = 0;
};

}  // namespace

namespace game {

struct missile {
  float x = 0, y = 0, speed = 1;
  angle heading{};
};

// These would win over the library's functions if it called its own without their namespace.
void turn(missile&, angle) = delete;
void position_of(missile&) = delete;
void set_position(missile&, hail::vec2<float>) = delete;
void set_velocity(missile&, hail::vec2<float>) = delete;
void velocity_of(const missile&) = delete;
void heading_of(const missile&) = delete;

}  // namespace game

TEST_CASE("an amount divides and scales as a number does") {
  static_assert(180_deg / 4 == 45_deg && 360_deg / 8 == 45_deg && -720_deg / 16 == -45_deg);
  static_assert(hail::half_turn / 2 == 90_deg && hail::circle_over(1) / 4 == 90_deg &&
                hail::circle_over(2) / 4 == 45_deg);
  static_assert((90_deg * 6 + 180_deg) / 8 == 90_deg && (45_deg - 315_deg) * 0.5_fx == -135_deg);
  CHECK(in_degrees(270_deg * 0.1F) == doctest::Approx(27));
  CHECK(in_degrees(hail::radians(-10) / 2) == doctest::Approx(-286.4789));
  CHECK(in_degrees(hail::lerp(0_deg, 360_deg, 0.75F)) == doctest::Approx(270));

  hail::random random{1};
  for (int i = 0; i < 5000; ++i) {
    const fixed degrees = random.between(-5000_fx, 5000), factor = random.between(-40_fx, 40);
    const int divisor = random.between(1, 50) * (i % 2 * 2 - 1);
    const auto exact = static_cast<double>(degrees);
    const turn_amount a = hail::degrees(degrees);
    REQUIRE(std::abs(in_degrees(a) - exact) < 1e-7);
    REQUIRE(std::abs(in_degrees(hail::degrees(exact)) - exact) < 2e-7);
    REQUIRE(std::abs(in_degrees(a / divisor) - exact / divisor) < 2e-7);
    REQUIRE(std::abs(in_degrees(a * divisor) - exact * divisor) < 1e-5);
    REQUIRE((a * factor).steps() == a.steps() * factor.raw / 65536);
    REQUIRE((a * static_cast<float>(factor)).steps() == (a * factor).steps());
    REQUIRE((angle{a} * factor).raw ==
            static_cast<std::uint32_t>(std::int64_t{a.signed_raw()} * factor.raw / 65536));
  }
}

TEST_CASE("a small fraction of a turn adds up") {
  const angle stored = 90_deg;
  angle from_literal{}, from_field{};
  for (int tick = 0; tick < 2400; ++tick) {
    from_literal += 90_deg * (1 / 2400.0F);
    from_field += stored * (1 / 2400.0F);
  }
  CHECK(std::abs(hail::to_degrees(from_literal) - 90) < 0.001F);
  CHECK(from_field == from_literal);
}

TEST_CASE("an amount goes wherever a direction goes") {
  struct {
    angle braced{90_deg}, assigned = -90_deg;
  } fields;
  CHECK(fields.braced.raw == (90_deg).raw);
  CHECK(fields.assigned == 270_deg);
  CHECK(std::optional<angle>{450_deg} == fields.braced);

  const auto constant = 30_deg;
  for (const bool which : {false, true}) {
    CHECK((which ? constant : fields.braced) == hail::select(which, constant, fields.braced));
    CHECK((which ? fields.braced : hail::half_turn) == hail::select(which, fields.braced, hail::half_turn));
    CHECK(hail::select(which, 360_deg, -360_deg) / 4 == (which ? 90_deg : -90_deg));
  }

  auto heading = 0_deg;
  heading = fields.assigned;
  heading += fields.assigned;
  heading -= 90_deg;
  CHECK(heading / 3 == -90_deg);
  CHECK(hail::lerp(fields.assigned, 0_deg, 0.5F) == 315_deg);
  body b;
  hail::weave(b, heading, 90_deg, 1);
  CHECK(heading == 180_deg);
}

TEST_CASE("a type that converts to an angle or a float goes wherever one goes") {
  struct compass {
    angle needle;
    operator angle() const { return needle; }
  };
  const compass south{90_deg};
  CHECK((hail::sin(south) == 1 && hail::cos<fixed>(south) == 0 && hail::to_degrees(south) == 90));
  CHECK(hail::polar(south, 2.0F) == hail::rotated(hail::direction({}) * 2, south));
  CHECK((hail::sector(south, 4) == 1 && hail::turn_toward(south, 270_deg, south) == angle{} * 2));
  CHECK((south == 90_deg && angle{} - south == -90_deg));
  body b;
  hail::launch(b, south, 1);
  hail::turn(b, south);
  hail::home(b, {0, -9}, south);
  CHECK(hail::heading_of(b) == 270_deg);
  angle phase;
  hail::weave(b, phase, south, 1);
  hail::orbit(b, phase, south, {0, 0}, 2);
  CHECK((phase == 180_deg && b.x == -2));
  float nine = 9;
  CHECK((hail::sqrt(std::ref(nine)) == 3 && hail::floor_to_int(std::ref(nine)) == 9));
}

TEST_CASE("an angle takes raw steps in braces") {
  static_assert(angle{90U}.raw == 90 && angle{1 << 30} == 90_deg && angle{0} == angle{} && angle{1}.raw == 1);
  static_assert(!std::is_convertible_v<std::uint32_t, angle>);
}

TEST_CASE("a limit on turning counts by its size") {
  static_assert(hail::turn_toward({}, 179_deg, 360_deg) == 179_deg);
  static_assert(hail::turn_toward({}, 90_deg, -5_deg) == 5_deg &&
                hail::turn_toward({}, 90_deg, 365_deg) == 90_deg);
  body b;
  hail::home(b, {0, 10}, 360_deg);
  CHECK(hail::to_degrees(hail::heading_of(b)) == doctest::Approx(90));
  hail::home(b, {10, 0}, -5_deg);
  CHECK(hail::to_degrees(hail::heading_of(b)) == doctest::Approx(85));
}

TEST_CASE_TEMPLATE("an orbit of half a turn a tick or more runs forward", T, float, fixed) {
  struct {
    T x{}, y{}, vx{}, vy{};
  } b;
  for (const int rate : {180, 450, -180}) {
    angle phase = -hail::degrees(rate);
    hail::orbit(b, phase, hail::degrees(rate), {0, 0}, 1);
    CHECK(static_cast<double>(b.vy) == doctest::Approx(rate / 57.29578).epsilon(1e-4));
  }
}

TEST_CASE("random turns take whole turns and either sign") {
  hail::random random{2};
  std::array<int, 4> between{}, stray{};
  for (int i = 0; i < 4000; ++i) {
    ++between.at(static_cast<std::size_t>(hail::sector(random.between(0_deg, 360_deg), 4)));
    ++stray.at(static_cast<std::size_t>(hail::sector(random.stray(360_deg), 4)));
    REQUIRE(hail::sector(random.stray(-10_deg), 18) == 0);
    REQUIRE(hail::sector(random.between(350_deg, 10_deg), 18) == 0);
  }
  for (const auto& counts : {between, stray}) {
    for (const int count : counts) CHECK(std::abs(count - 1000) < 100);
  }
}

TEST_CASE("the movers never call a game's functions of the same names") {
  game::missile m, target{.x = 0, .y = 10};
  hail::home(m, target, 90_deg);
  hail::move(m);
  hail::accelerate(m, {0, 1}, 5);
  CHECK(hail::distance(m, target) == 9);
  CHECK(hail::speed_of(m) == 2);
}
