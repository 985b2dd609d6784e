// Every function gives each lane of a wide value the bits that it gives a plain one.
#include <hailshot/collision/overlap.hpp>
#include <hailshot/math.hpp>
#include <hailshot/motion/homing.hpp>
#include <hailshot/simd/detail/dispatch.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cstring>
#include <limits>
#include <vector>

#include "support/paths.hpp"

using namespace hail::literals;
using hail::angle;
using hail::fixed;
using hail::vec2;
namespace detail = hail::detail;

namespace {

constexpr std::size_t rows = 1024;

/// An edge value one time in three, and otherwise any magnitude.
std::int32_t any_integer(hail::random& random) {
  constexpr std::array<std::int32_t, 12> edges{0,      0,       1,       -1,        2,          32'768,
                                               65'536, -65'536, 1 << 30, INT32_MAX, -INT32_MAX, INT32_MIN};
  const auto any = static_cast<std::int32_t>(random.next());
  return random.chance(1, 3) ? edges[random.below(edges.size())] : any >> random.below(32);
}

template <class T>
T any_number(hail::random& random) {
  using limits = std::numeric_limits<float>;
  constexpr std::array wild{-0.0F,
                            limits::quiet_NaN(),
                            limits::infinity(),
                            -limits::infinity(),
                            limits::max(),
                            -limits::max(),
                            limits::denorm_min(),
                            1e-25F,
                            -1e20F,
                            1e-40F};
  if (std::is_same_v<T, float> && random.chance(1, 8)) return T{wild[random.below(wild.size())]};
  return static_cast<T>(fixed::from_raw(any_integer(random)));
}

/// The arguments for one row, or for several.
template <class T, class Isa>
struct arguments {
  detail::wide_of<T, Isa> a, b, c, d, e, f;
  detail::wide_of<float, Isa> real;
  detail::wide_of<angle, Isa> g, h;
  detail::wide_of<std::int32_t, Isa> n;
};

struct result {
  int line;
  std::uint32_t bits;
};

/// Lists the bits of each number that it is given, for each row. All NaNs count as one.
struct recorder {
  std::vector<result>* first_row;

  template <class X>
  void operator()(const X& x, int line = __builtin_LINE()) const {
    detail::zip_numbers<detail::element<X>>([&](const auto& number) { this->add(number, line); }, x);
  }

  template <class X, class T = detail::element<X>>
  void add(const X& number, int line) const {
    T values[detail::isa_of<X>::lanes];
    detail::store(values, number);
    for (std::size_t lane = 0; lane < std::size(values); ++lane) {
      std::uint32_t bits = 0;
      if (values[lane] == values[lane]) std::memcpy(&bits, &values[lane], sizeof(T));
      first_row[lane].push_back({line, values[lane] == values[lane] ? bits : ~0U});
    }
  }
};

/// Runs `use(arguments, record)` on plain values and on each back end, and compares all that it records.
template <class T, class Use>
void check_lanes(const Use& use) {
  hail::random random{1};
  std::array<std::array<T, rows>, 6> numbers;
  std::array<float, rows> reals;
  std::array<angle, 2 * rows> angles;
  std::array<std::int32_t, rows> integers;
  for (auto& column : numbers) {
    for (T& number : column) number = any_number<T>(random);
  }
  for (float& real : reals) real = any_number<float>(random);
  for (angle& a : angles) a.raw = static_cast<std::uint32_t>(any_integer(random));
  for (std::int32_t& n : integers) n = any_integer(random);

  const auto run = [&]<class Isa>(Isa /*isa*/) {
    std::vector<std::vector<result>> results(rows);
    for (std::size_t i = 0; i < rows; i += Isa::lanes) {
      const auto at = [i](const auto& column, std::size_t skip = 0) {
        return detail::load<Isa>(&column[i + skip]);
      };
      use(arguments<T, Isa>{at(numbers[0]), at(numbers[1]), at(numbers[2]), at(numbers[3]), at(numbers[4]),
                            at(numbers[5]), at(reals), at(angles), at(angles, rows), at(integers)},
          recorder{&results[i]});
    }
    return results;
  };
  const auto plain = run(detail::scalar{});
  test::on_every_path([&] {
    const auto wide = detail::dispatch(run);
    for (std::size_t row = 0; row < rows; ++row) {
      REQUIRE(wide[row].size() == plain[row].size());
      for (std::size_t i = 0; i < plain[row].size(); ++i) {
        if (wide[row][i].bits != plain[row][i].bits)
          FAIL("line ", plain[row][i].line, " differs in row ", row);
      }
    }
  });
}

template <class T>
struct by_velocity {
  T x, y, vx, vy;
};
template <class T, class Angle>
struct by_heading {
  T x, y, speed;
  Angle heading;
};
template <class T, class Angle>
struct by_both {
  T x, y, vx, vy;
  Angle heading;
};

template <class Body, class T, class Isa>
void use_movers(const Body& start, const arguments<T, Isa>& in, recorder record) {
  const auto after = [&](const Body& b, int line = __builtin_LINE()) {
    record(hail::position_of(b), line);
    record(hail::velocity_of(b), line);
    record(hail::heading_of(b), line);
  };
  auto phase = in.h;
  Body b = start;
  record(hail::speed_of(b));
  hail::move(b), after(b);
  hail::move(b = start, in.e), after(b);
  hail::accelerate(b = start, in.e, in.f, -1), after(b);
  hail::accelerate(b = start, {0, in.e}, in.f), after(b);
  hail::accelerate(b = start, {1, 0}, 5), after(b);
  hail::turn(b = start, in.g), after(b);
  hail::turn(b = start, 2_deg), after(b);
  hail::weave(b = start, phase, in.g, in.e), after(b);
  hail::orbit(b = start, phase, in.g, {in.e, 5}, in.f), after(b);
  hail::orbit(b = start, phase, 400_deg, vec2<T>{1, 2}, 9, in.e), after(b);
  hail::home(b = start, vec2{in.e, in.f}, in.g), after(b);
  hail::home(b = start, vec2<T>{}, 3_deg), after(b);
  hail::launch(b = start, 30_deg, in.e), after(b);
  hail::set_velocity(b = start, vec2<T>{3, 4}), after(b);
  record(phase);
}

}  // namespace

TEST_CASE("wide fixed point matches plain") {
  check_lanes<fixed>([](const auto& in, recorder record) {
    const auto count = hail::convert<std::uint32_t>(in.n);
    record(in.a + in.b), record(in.a - in.b), record(-in.a), record(in.a * in.b), record(in.a / in.b);
    record(in.a + 3), record(0.5_fx - in.a), record(in.a + in.n), record(1.5_fx * in.a), record(7 / in.a);
    record(in.a * in.n), record(in.n * 2.5_fx), record(in.a * count), record(in.a * INT64_MAX);
    record(in.n / in.a), record(40'000 / in.a), record(in.n - in.a), record(hail::lerp(in.a, in.n, in.b));
    record(in.a / in.n), record(in.a / count), record(in.a / 3), record(100_fx / in.n);
    record(in.a < in.b), record(in.a <= in.n), record(0 > in.a), record(in.a >= 1_fx), record(in.a == in.b),
        record(in.a != 0);
    record(hail::convert<fixed>(in.real)), record(hail::convert<fixed>(count)),
        record(hail::convert<bool>(in.a));
    record(hail::convert<float>(in.a)), record(hail::convert<int>(in.a)),
        record(hail::convert<std::uint8_t>(in.a));
    auto sum = in.a;
    sum += in.b, sum *= 3, sum -= 1, sum /= in.c;
    hail::where(in.n > 0, sum) = 0;
    record(hail::select(in.a > 0, sum, 2));
  });
}

TEST_CASE("wide fixed-point roots are exact when all in a vector are short") {
  check_lanes<fixed>([](const auto& in, recorder record) {
    const auto x = in.a.raw >> 14, y = in.b.raw >> 14;
    record(hail::sqrt(fixed::from_raw(in.a.raw >> 7)));
    record(hail::length(vec2{fixed::from_raw(3 * x), fixed::from_raw(4 * x + y % 2)}));
    record(hail::length(vec2{fixed::from_raw(x), fixed::from_raw(y)}));
  });
}

TEST_CASE("wide angles and amounts match plain") {
  check_lanes<fixed>([](const auto& in, recorder record) {
    const auto amount = hail::degrees(in.a);
    record(amount), record(hail::degrees(in.n)), record(hail::degrees(in.real)),
        record(hail::radians(in.real));
    record(in.g + in.h), record(in.g - 30_deg), record(-in.g), record(in.g == in.h), record(in.g != 90_deg);
    record(in.g * in.n), record(in.g * in.real), record(in.a * in.g), record(in.g / in.n), record(in.g / 3);
    record(amount + 720_deg), record(-amount), record(amount - in.g), record(amount / in.n),
        record(amount / 7);
    record(amount * in.n), record(amount * in.real), record(-400_deg * in.b), record(360_deg / in.n);
    record(hail::select(in.n > 0, 360_deg, -90_deg) / 4), record(hail::select(in.n > 0, amount, in.g));
    record(hail::circle_over(in.n)), record(hail::sector(in.g, in.n)), record(hail::sector(in.g, 16));
    record(hail::to_degrees(in.g)), record(hail::to_degrees<fixed>(in.g)), record(hail::to_radians(in.g));
    record(hail::turn_toward(in.g, in.h, amount)), record(hail::turn_toward(in.g, 90_deg, in.h));
    record(hail::lerp(in.g, in.h, in.real));
    auto heading = in.g;
    heading += amount, heading -= 5_deg;
    hail::where(in.n > 0, heading) = hail::half_turn;
    record(heading);
  });
}

TEST_CASE_TEMPLATE("wide maths matches plain", T, float, fixed) {
  check_lanes<T>([](const auto& in, recorder record) {
    const vec2 u{in.a, in.b}, v{in.c, in.d};
    const vec2<T> p{3, -4};
    record(hail::lesser(in.a, in.b)), record(hail::greater(T{1}, in.b)), record(hail::abs(in.a));
    record(hail::clamp(in.a, -5, in.b)), record(hail::clamp(T{2}, in.a, 9)), record(hail::floor_to_int(in.a));
    record(hail::lerp(in.a, in.b, in.c)), record(hail::lerp(p, v, in.e)), record(hail::lerp(u, p, T{1} / 3));
    record(u + v), record(p - u), record(-u), record(u * 2), record(in.e * p), record(p / in.e),
        record(u == v), record(u != p);
    record(hail::dot(u, v)), record(hail::dot(p, v)), record(hail::cross(u, v)), record(hail::cross(u, p));
    record(hail::length_squared(u)), record(hail::perpendicular(u)), record(hail::select(in.n > 0, u, p));
    record(hail::within(u, v, in.e)), record(hail::within(u, p, 400)), record(hail::within(p, {1, 1}, in.e));
    record(hail::sqrt(in.a)), record(hail::length(u)), record(hail::distance(u, v)),
        record(hail::distance(p, v));
    record(hail::unit(u)), record(hail::limited(u, in.e)), record(hail::limited(u, 5)),
        record(hail::limited(p, in.e));
    record(hail::sin<T>(in.g)), record(hail::cos<T>(in.g)), record(hail::direction<T>(in.h));
    record(hail::polar(in.g, in.a)), record(hail::polar(30_deg, in.a)), record(hail::polar(in.g, T{2}));
    record(hail::rotated(u, in.g)), record(hail::rotated(p, in.g)), record(hail::rotated(u, 7_deg));
    record(hail::atan2(in.a, in.b)), record(hail::atan2(T{1}, in.b)), record(hail::angle_of(u));
    record(hail::aim(u, v)), record(hail::aim(u, p)), record(hail::aim(p, v));
  });
}

TEST_CASE("wide shapes overlap as plain ones do") {
  check_lanes<float>([](const auto& in, recorder record) {
    using number = decltype(in.a);
    const hail::circle<number> ball{in.a, in.b, in.real};
    const hail::box<number> wall{in.c, in.d, in.e, in.f};
    const hail::capsule<number> laser{in.c, in.d, in.e, in.f, 9};
    const hail::oriented_box<number> plank{in.c, in.d, in.e, in.f, in.g}, other{in.a, in.b, in.real, 9, in.h};
    record(overlaps(ball, wall)), record(overlaps(laser, ball)), record(overlaps(ball, plank));
    record(overlaps(plank, other)), record(overlaps(wall, bounds_of(other)));
  });
}

TEST_CASE_TEMPLATE("wide movers match plain", T, float, fixed) {
  check_lanes<T>([](const auto& in, recorder record) {
    using number = decltype(in.a);
    use_movers(by_velocity<number>{in.a, in.b, in.c, in.d}, in, record);
    use_movers(by_heading<number, decltype(in.h)>{in.a, in.b, in.c, in.h}, in, record);
    use_movers(by_both<number, decltype(in.h)>{in.a, in.b, in.c, in.d, in.h}, in, record);
  });
}
