// Rotations stored to neighbouring floats, which g++ 12.2 fuses on AVX-512. That takes the whole program off
// that path, so these have a program of their own.
#include <array>
#include <hailshot/math.hpp>
#include <hailshot/pool.hpp>
#include <vector>

#include "support/paths.hpp"

namespace {

using point = hail::vec2<float>;

template <template <class> class F>
struct Paired {
  F<point> at{};
};

template <template <class> class F>
struct Apart {
  F<float> x{}, y{};
};

/// `outcome(pool)` must be the same on every path.
template <class Pool, class Outcome>
void check_paths_agree(Outcome outcome) {
  std::vector<std::uint64_t> hashes;
  test::on_every_path([&] {
    Pool pool;
    hail::random random{1};
    while (pool.room() != 0) pool.spawn(std::bit_cast<typename Pool::value_type>(random.in_circle(3.0F)));
    hashes.push_back(outcome(pool));
    CHECK(hashes.back() == hashes.front());
  });
}

point turned(point p, point by) { return {p.x * by.x - p.y * by.y, p.y * by.x + p.x * by.y}; }

constexpr point turn = hail::direction(hail::degrees(7));

}  // namespace

TEST_CASE("a rotation stored in a field is never fused") {
  check_paths_agree<hail::pool<Paired, 256>>([](auto& pool) {
    pool.step([](auto e) { e.at = turned(e.at, turn); });
    return hail::hash(pool);
  });
}

TEST_CASE("a rotation in a callback's own loop is never fused") {
  check_paths_agree<hail::pool<Apart, 256>>([](auto& pool) {
    std::array<point, 64> trail;
    for (std::size_t i = 0; i < trail.size(); ++i) trail[i] = {0.1F * static_cast<float>(i), 1};
    pool.step([&](auto e) {
      for (point& p : trail) p = turned(p, turn);
      e.x = trail[1].x;
    });
    return hail::hash(trail);
  });
}
