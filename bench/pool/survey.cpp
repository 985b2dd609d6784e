// Every pool and layout on another entity, in float and fixed point, at awkward sizes and in awkward frames.
#include <algorithm>
#include <hailshot/math/fixed.hpp>
#include <hailshot/pool.hpp>
#include <memory>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "support/contest.hpp"

namespace bench {
namespace {

template <class T>
struct sparks {
  template <template <class> class F>
  struct Spark {
    F<T> x{}, y{}, vx{}, vy{};
    F<std::int16_t> life{};
    F<std::uint8_t> colour{};
    F<T> size{};
    F<std::uint64_t> owner{};
  };
  using value = hail::value<Spark>;
};

constexpr auto fall = [](auto&& s) {
  using T = std::remove_cvref_t<decltype(s.x)>;
  s.vy += T(0.125F);
  s.x += s.vx;
  s.y += s.vy;
  return --s.life > 0;
};

template <class T>
struct hand_swapped {
  using value = typename sparks<T>::value;
  std::vector<value> all;

  explicit hand_swapped(std::size_t capacity) { all.reserve(capacity); }
  std::size_t size() const { return all.size(); }
  void spawn(const value& spark) { all.push_back(spark); }
  template <class F>
  void each(F f) {
    for (value& spark : all) f(spark);
  }
  template <class F>
  void step(F f) {
    for (std::size_t i = 0; i < all.size();) {
      if (f(all[i])) {
        ++i;
      } else {
        all[i] = all.back();
        all.pop_back();
      }
    }
  }
};

template <class T>
struct hand_listed {
  using value = typename sparks<T>::value;
  std::vector<value> all;
  std::vector<std::uint32_t> free, active;

  explicit hand_listed(std::size_t capacity) : all(capacity), free(capacity) {
    std::iota(free.rbegin(), free.rend(), 0U);
  }
  std::size_t size() const { return active.size(); }
  void spawn(const value& spark) {
    all[free.back()] = spark;
    active.push_back(free.back());
    free.pop_back();
  }
  template <class F>
  void each(F f) {
    for (const std::uint32_t slot : active) f(all[slot]);
  }
  template <class F>
  void step(F f) {
    std::size_t kept = 0;
    for (const std::uint32_t slot : active) {
      if (f(all[slot])) {
        active[kept++] = slot;
      } else {
        free.push_back(slot);
      }
    }
    active.resize(kept);
  }
};

// One capacity serves every size, so the small sizes are nearly empty big pools.
constexpr std::size_t capacity = 500'000;

enum class job { frame, all_die, read };

template <class T, class Container>
struct trial {
  job what;
  std::size_t count, cursor = 0;
  std::unique_ptr<Container> all;
  std::vector<typename sparks<T>::value> supply{10'007};

  trial(job chosen, std::size_t wanted) : what(job::frame), count(wanted) {
    if constexpr (std::is_default_constructible_v<Container>) {
      all = std::make_unique<Container>();
    } else {
      all = std::make_unique<Container>(capacity);
    }
    std::mt19937 random(3);
    for (auto& spark : supply) {
      const auto life = static_cast<std::int16_t>(chosen == job::all_die ? 1 : 1 + random() % 120);
      spark = {.vx = T(static_cast<int>(random() % 5)),
               .life = life,
               .colour = static_cast<std::uint8_t>(random())};
    }
    for (int i = 0; i < (chosen == job::all_die ? 2 : 120); ++i) (*this)();
    what = chosen;
  }

  std::uint64_t operator()() {
    std::uint64_t sum = 0;
    if (what == job::read) {
      all->each([&](auto&& spark) { sum += spark.x < T(40) ? spark.colour : 0U; });
      return sum;
    }
    all->step(fall);
    for (; all->size() < count; ++sum) {
      if (++cursor == supply.size()) cursor = 0;
      all->spawn(supply[cursor]);
    }
    return sum;
  }
};

template <class T, template <HAILSHOT_ENTITY, std::size_t, class, class...> class Pool, class Layout>
setup pooled(job what, std::size_t count) {
  return with<trial<T, Pool<sparks<T>::template Spark, capacity, Layout>>>(what, count);
}

template <class T>
void add_survey(const std::string& name, job what) {
  for (const std::size_t count : {50U, 5000U, 500'000U}) {
    contest(name, std::to_string(count), count)
        .peer("structs, swap-remove", with<trial<T, hand_swapped<T>>>(what, count))
        .entry("pool, soa", 1, pooled<T, hail::pool, hail::soa>(what, count))
        .entry("pool, hybrid<5>", 1, pooled<T, hail::pool, hail::hybrid<5>>(what, count))
        .entry("pool, aos", 0.8, pooled<T, hail::pool, hail::aos>(what, count));
    contest(name + ", in order", std::to_string(count), count)
        .peer("free and active lists", with<trial<T, hand_listed<T>>>(what, count))
        .entry("ordered_pool, soa", 1, pooled<T, hail::ordered_pool, hail::soa>(what, count))
        .entry("ordered_pool, hybrid<5>", 1, pooled<T, hail::ordered_pool, hail::hybrid<5>>(what, count))
        .entry("ordered_pool, aos", 0.8, pooled<T, hail::ordered_pool, hail::aos>(what, count))
        .entry("slot_pool, aos", 0.8, pooled<T, hail::slot_pool, hail::aos>(what, count))
        .entry("slot_pool, hybrid<5>", 1, pooled<T, hail::slot_pool, hail::hybrid<5>>(what, count))
        .entry("slot_pool, soa", 1, pooled<T, hail::slot_pool, hail::soa>(what, count));
  }
}

}  // namespace

void add_contests() {
  add_survey<float>("sparks", job::frame);
  add_survey<hail::fixed>("fixed-point sparks", job::frame);
  add_survey<float>("all sparks die", job::all_die);
  add_survey<float>("each spark read", job::read);
}

}  // namespace bench
