// Homing and crowds on each sort of pool and each path, against taking the entities one by one.
#include "motion/support.hpp"

#include <bit>
#include <memory>

#include "support/paths.hpp"

namespace {

template <class T>
struct kinds {
  template <template <class> class F>
  struct Dart {
    F<T> x{}, y{}, radius{}, vx{}, vy{};
    F<hail::handle<world<T>::template Thing>> target{};
  };
  template <template <class> class F>
  struct Arrow {
    F<T> x{}, y{}, radius{}, speed{};
    F<angle> heading{};
    F<hail::handle<world<T>::template Thing>> target{};
  };
};

/// Some scenes lie on a ring around the origin, so that nearly every distance ties. Some have gaps.
template <class Pool, class T = decltype(Pool::value_type::x)>
std::unique_ptr<Pool> scene(hail::random& random) {
  auto pool = std::make_unique<Pool>();
  const T ring = random.chance(1, 2) ? random.between(T{}, 50) : T{};
  std::vector<typename Pool::handle_type> doomed;
  for (int left = random.below(random.chance(1, 2) ? 40 : 700); left > 0; --left) {
    typename Pool::value_type made{.radius = random.between(T{}, 5)};
    hail::set_position(made, ring > T{} ? hail::polar(random.heading(), ring) : random.in_circle(T{150}));
    hail::set_velocity(made, random.in_circle(T{3}));
    const auto handle = pool->spawn(made);
    if (random.chance(1, 4)) doomed.push_back(handle);
  }
  if (random.chance(1, 2)) doomed.clear();
  for (const auto handle : doomed) pool->kill(handle);
  return pool;
}

}  // namespace

#define EACH_SORT                                                                                    \
  hail::pool<kinds<float>::Dart, 700>, hail::ordered_pool<kinds<fixed>::Dart, 700, hail::hybrid<3>>, \
      hail::slot_pool<kinds<float>::Arrow, 700>

TEST_CASE_TEMPLATE("home_all equals home on each entity, bit for bit", Pool, EACH_SORT) {
  using T = decltype(Pool::value_type::x);
  hail::random random{2};
  typename world<T>::pool targets;
  std::vector<typename world<T>::pool::handle_type> handles(9);
  for (auto& handle : handles) handle = targets.spawn({random.between(T{-99}, 99), 20});
  targets.kill(handles[3]);
  const auto own_rate = [](auto b) { return 1_deg * static_cast<int>(b.radius); };
  for (int trial = 0; trial < 20; ++trial) {
    const auto together = scene<Pool>(random);
    together->each([&](auto b) { b.target = handles[random.below(handles.size())]; });
    const auto apart = std::make_unique<Pool>(*together);
    test::on_every_path([&] {
      hail::home_all(*together, targets, 9_deg);
      hail::home_all(*together, targets, own_rate);
      apart->each([&](auto b) {
        hail::home(b, targets, b.target, 9_deg);
        hail::home(b, targets, b.target, own_rate(b));
      });
      CHECK(hail::hash(*together) == hail::hash(*apart));
    });
  }
}

namespace {

template <template <class> class F>
struct Mite {
  static constexpr float radius = 4;
  F<float> x{}, y{};
};

}  // namespace

TEST_CASE("a crowd takes a radius that is a static member") {
  const auto crowd = std::make_unique<hail::crowd<64>>();
  test::on_every_path([&] {
    hail::pool<Mite, 64> mites;
    for (int i = 0; i < 64; ++i)
      mites.spawn({static_cast<float>(i % 2 * 4), static_cast<float>(i - i % 2) * 10});
    crowd->separate(mites);
    for (auto mite : mites) CHECK(hail::abs(mite.x - 2) == doctest::Approx(3).epsilon(0.01));
  });
}

TEST_CASE_TEMPLATE("a crowd, thin or thick, parts the same way on every path", Pool, EACH_SORT) {
  using T = decltype(Pool::value_type::x);
  hail::random random{3};
  const auto crowd = std::make_unique<hail::crowd<700>>();
  for (int trial = 0; trial < 100; ++trial) {
    const auto before = scene<Pool>(random);
    const T spread = random.between(T{1} / 8, 3);
    before->each([spread](auto b) { hail::set_position(b, hail::position_of(b) * spread); });
    std::vector<std::uint64_t> hashes;
    test::on_every_path([&] {
      const auto after = std::make_unique<Pool>(*before);
      crowd->separate(*after);
      hashes.push_back(hail::hash(*after));
      CHECK(hashes.back() == hashes.front());
    });
  }
}
