// What the surveys share: an entity that nothing was tuned to, the peers' containers and maths, and the
// contests that set a job on each sort of pool.
#pragma once

#include <array>
#include <random>

#include "motion/common.hpp"

namespace bench::survey {

template <class T>
struct wasps {
  template <template <class> class F>
  struct Wasp {
    F<T> x{}, y{}, vx{}, vy{}, radius = 2, travelled{};
    F<angle> curl{}, phase{};
    F<std::uint8_t> kind{};
    F<std::uint16_t> fuse{};
    F<std::uint64_t> owner{};
  };
};
template <class T>
using wasp = hail::value<wasps<T>::template Wasp>;

/// Every pool has this capacity, so the small contests run on a nearly empty one.
inline constexpr std::size_t capacity = 500'000;

// ---- What the peers compute with: <cmath> in float, and a table of 4,096 sines in fixed point ----

inline const auto sines = [] {
  std::array<fixed, 4096> table;
  for (std::size_t i = 0; i < table.size(); ++i)
    table[i] = fixed{std::sin(static_cast<float>(i) * pi / 2048)};
  return table;
}();

template <class T>
vec2<T> direction_by_hand(angle a) {
  if constexpr (std::is_same_v<T, fixed>) {
    return {sines[(a.raw + 0x40080000) >> 20], sines[(a.raw + 0x80000) >> 20]};
  } else {
    const float radians = static_cast<float>(a.signed_raw()) * (pi * 0x1p-31F);
    return {std::cos(radians), std::sin(radians)};
  }
}

inline float length_by_hand(float x, float y) { return std::sqrt(x * x + y * y); }
inline fixed length_by_hand(fixed x, fixed y) {
  const std::int64_t square = std::int64_t{x.raw} * x.raw + std::int64_t{y.raw} * y.raw;
  return fixed::from_raw(static_cast<std::int32_t>(std::sqrt(static_cast<double>(square))));
}

// ---- The peers' containers ----

template <class Value>
struct structs {
  using value_type = Value;
  std::vector<Value> all{capacity};
  std::size_t count = 0;

  std::size_t size() const { return count; }
  Value& operator[](std::size_t i) { return all[i]; }
  void spawn(const Value& value) {
    if (count < capacity) all[count++] = value;
  }
  void clear() { count = 0; }
  void step(auto f) {
    for (Value& value : std::span(all).first(count)) f(value);
  }
};

template <class Value>
struct listed_structs {
  using value_type = Value;
  std::vector<Value> all{capacity};
  std::vector<std::uint32_t> active = std::vector<std::uint32_t>(capacity), unused = active;
  std::size_t count = 0;

  listed_structs() { std::iota(unused.begin(), unused.end(), 0U); }
  std::size_t size() const { return count; }
  Value& operator[](std::size_t i) { return all[active[i]]; }
  void spawn(const Value& value) {
    if (count == capacity) return;
    all[active[count] = unused[count]] = value;
    ++count;
  }
  void clear() {
    std::copy_n(active.begin(), count, unused.begin());
    count = 0;
  }
  void step(auto f) {
    const std::size_t fetched = count > 10'000 ? count - 24 : 0;
    for (std::size_t i = 0; i < fetched; ++i) {
      __builtin_prefetch(&all[active[i + 24]]);
      f(all[active[i]]);
    }
    for (const std::uint32_t slot : std::span(active).subspan(fetched, count - fetched)) f(all[slot]);
  }
};

/// Leaves the first `count` free slots in no order, as some minutes of play would.
template <class Container>
void wear(Container& all, std::size_t count) {
  if constexpr (requires { all.unused; }) {
    std::shuffle(all.unused.data(), all.unused.data() + count, std::minstd_rand{});
  } else if constexpr (requires { typename Container::handle_type; }) {
    std::vector<typename Container::handle_type> handles(count);
    for (auto& handle : handles) handle = all.spawn({});
    std::shuffle(handles.begin(), handles.end(), std::minstd_rand{});
    for (const auto handle : handles) all.kill(handle);
  }
}

template <class Container, class T = decltype(Container::value_type::x)>
std::shared_ptr<Container> swarm(std::size_t count) {
  auto all = std::make_shared<Container>();
  wear(*all, count);
  hail::random random{11};
  for (std::size_t i = 0; i < count; ++i) {
    const vec2<T> velocity = hail::polar(random.heading(), T{1} + static_cast<T>(i % 29) / 8);
    all->spawn({.x = random.between(0, T{400}),
                .y = random.between(0, T{240}),
                .vx = velocity.x,
                .vy = velocity.y,
                .travelled = random.between(0, T{900}),
                .curl = angle{(1 + random.below(40U)) << 20},
                .phase = angle{random.below(4096U) << 20},
                .kind = random.below<std::uint8_t>(4),
                .fuse = random.below<std::uint16_t>(200)});
  }
  return all;
}

// ---- Contests. A job has `by_hand(container, count)` and `with_hailshot(pool, count)`. ----

/// The job that steps every entity, with `Row::by_hand` or `Row::with_hailshot`.
template <class Row>
struct stepping {
  static void by_hand(auto& all, std::size_t /*count*/) {
    all.step([](auto& w) { Row::by_hand(w); });
  }
  static void with_hailshot(auto& all, std::size_t /*count*/) { all.step(Row::with_hailshot); }
};

std::uint64_t probe(const auto& w) { return coarse(static_cast<float>(w.x + w.vx * 2 - w.vy * 2)) + w.fuse; }

template <class Job, class Container>
setup doing(std::size_t count) {
  return [=]() -> round {
    return [count, all = swarm<Container>(count)] {
      if constexpr (requires { typename Container::handle_type; }) {
        Job::with_hailshot(*all, count);
        return all->size() + probe(std::as_const(*all).loop()[7]);
      } else {
        Job::by_hand(*all, count);
        return all->size() + probe((*all)[7]);
      }
    };
  };
}

/// How many sorts of pool a job is set on. The last adds two whose loops are those of `soa`.
enum class spread { soa_and_slots, usual, every_pool };

template <class Job, class T, spread Spread = spread::usual>
void add_job(const std::string& job, double soa_target, std::initializer_list<std::size_t> counts) {
  const std::string name = "Survey: " + job + (std::is_same_v<T, fixed> ? ", fixed" : ", float");
  const auto in_pool = []<class Layout>(Layout /*layout*/, std::size_t count) {
    return doing<Job, hail::pool<wasps<T>::template Wasp, capacity, Layout>>(count);
  };
  for (const std::size_t count : counts) {
    contest unordered = sized(name, count);
    unordered.peer("Array of structs", doing<Job, structs<wasp<T>>>(count))
        .entry("pool, soa", count < 1000 ? 1 : soa_target, in_pool(hail::soa{}, count));
    if constexpr (Spread >= spread::usual) unordered.entry("pool, aos", 0.8, in_pool(hail::aos{}, count));
    if constexpr (Spread == spread::every_pool)
      unordered.entry("pool, hybrid", 1, in_pool(hail::hybrid<7>{}, count));

    contest ordered = sized(name + ", in order", count);
    ordered.peer("Free and active lists", doing<Job, listed_structs<wasp<T>>>(count))
        .entry("slot_pool", 0.8, doing<Job, hail::slot_pool<wasps<T>::template Wasp, capacity>>(count));
    if constexpr (Spread == spread::every_pool)
      ordered.entry("ordered_pool", 1,
                    doing<Job, hail::ordered_pool<wasps<T>::template Wasp, capacity>>(count));
  }
}

}  // namespace bench::survey
