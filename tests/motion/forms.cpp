// An optimised build has quicker forms of some arithmetic, `fire` and `collide`. No result may differ.
#include "motion/support.hpp"

#include <array>
#include <memory>

namespace {

template <class T>
struct motes {
  template <template <class> class F>
  struct Mote {
    F<T> x{}, y{}, vx{}, vy{}, radius = 2;
    F<angle> curl{};
  };
  using value = hail::value<Mote>;
  using pool = hail::ordered_pool<Mote, 2048>;
};
using mote = motes<fixed>::value;

/// Either sign, and every magnitude that a fixed can have.
constexpr fixed any_size(hail::random& random) {
  const int shift = random.below(34);
  const auto bits = static_cast<std::int32_t>(random.next());
  return shift < 32 ? fixed::from_raw(bits >> shift) : shift == 32 ? fixed::lowest() : fixed::highest();
}

constexpr mote any_mote(hail::random& r) {
  return {any_size(r), any_size(r), any_size(r), any_size(r), any_size(r), r.heading()};
}

constexpr auto churn = [](auto&& m) {
  hail::turn(m, m.curl);
  m.x += hail::length(hail::position_of(m));
  m.y += hail::sqrt(m.radius);
  m.curl += hail::angle_of(hail::velocity_of(m));
  m.radius += hail::polar(m.curl, m.x).y + m.vx;
  hail::accelerate(m, m.y, hail::abs(m.radius));
};

constexpr std::size_t constant_count = 64;
constexpr auto at_compile_time = [] {
  hail::random random{1};
  std::array<mote, constant_count> all;
  for (mote& m : all) churn(m = any_mote(random));
  return all;
}();

template <class Pattern, class T>
void check_fired(const Pattern& pattern, hail::shot<T> from) {
  const auto fired = std::make_unique<typename motes<T>::pool>();
  const auto listed = std::make_unique<typename motes<T>::pool>();
  pattern.each(from, [&](auto s) {
    const vec2<T> velocity = hail::velocity_of(s);
    listed->spawn({s.x, s.y, velocity.x, velocity.y, 7, 9_deg});
  });
  REQUIRE(hail::fire(*fired, pattern, from, {.radius = 7, .curl = 9_deg}) == listed->size());
  REQUIRE(hail::hash(*fired, fired->dropped()) == hail::hash(*listed, listed->dropped()));
}

}  // namespace

TEST_CASE("fixed point is the same in a vector loop, one row at a time and at compile time") {
  const auto stepped = std::make_unique<motes<fixed>::pool>();
  const auto singly = std::make_unique<motes<fixed>::pool>();
  hail::random random{1};
  for (int round = 0; round < 100; ++round) {
    stepped->clear();
    while (stepped->room() != 0) stepped->spawn(any_mote(random));
    singly->assign(*stepped);
    stepped->step(churn);
    singly->each(churn);
    REQUIRE(hail::hash(*stepped) == hail::hash(*singly));
    for (std::size_t i = 0; round == 0 && i < constant_count; ++i)
      REQUIRE(std::bit_cast<std::array<int, 6>>(hail::value_of(singly->loop()[i])) ==
              std::bit_cast<std::array<int, 6>>(at_compile_time[i]));
  }
}

TEST_CASE_TEMPLATE("a formation's collide sees what its callback has moved or killed", T, float, fixed) {
  const auto play = [](auto guards, bool row_by_row) {
    const auto all = std::make_unique<typename motes<T>::pool>();
    hail::random random{3};
    while (all->size() < 1000) all->spawn({.x = random.between(T{-60}, 60), .y = random.between(T{-60}, 60)});
    std::vector<int> log;
    const auto on_hit = [&](auto b, int member) {
      log.push_back(static_cast<int>(all->handle_of(b).slot) * 64 + member);
      guards.x += random.between(T{-3}, 3);
      if (random.chance(1, 20)) guards.kill(member);
      all->each([&](auto other) {
        other.y += random.between(T{-3}, 3);
        if (random.chance(1, 500)) all->kill(other);
      });
    };
    if (row_by_row) {
      all->each([&](auto b) {
        if (const int member = guards.hit(b); member >= 0) on_hit(b, member);
      });
    } else {
      guards.collide(*all, on_hit);
    }
    CHECK(log.size() > 20);
    return log;
  };
  const hail::ring_formation<T> ring{.radius = 4, .count = 16, .track = {.radius = 40}};
  const hail::row_formation<T> row{.x = -50, .radius = 4, .count = 9, .track = {.spacing = {12, 0}}};
  CHECK(play(ring, false) == play(ring, true));
  CHECK(play(row, false) == play(row, true));
}

TEST_CASE_TEMPLATE("a volley made side by side equals one listed shot by shot", T, float, fixed) {
  hail::random random{2};
  for (int trial = 0; trial < 300; ++trial) {
    const hail::shot<T> from{random.between(T{}, 400), 20, random.heading(), random.between(T{-2}, 5)};
    const vec2<T> target = trial % 4 == 0 ? hail::position_of(from) : vec2<T>{30, 200};
    const auto star = hail::aimed(target) | hail::spiral(random.below(60), 7_deg, trial) | hail::ahead(5.5F);
    const auto blades = hail::fan(random.below(15), 50_deg);
    check_fired(star | (blades | hail::stack(random.below(8), 0.3F)), from);
  }
}
