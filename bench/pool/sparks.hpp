// The survey's entity, and the hand-written containers that it is timed in. Neither has handles.
#pragma once

#include <algorithm>
#include <cstdint>
#include <hailshot/pool.hpp>
#include <span>
#include <vector>

namespace bench {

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

template <class T>
struct hand_swapped {
  using value = typename sparks<T>::value;
  std::vector<value> all;
  std::size_t count = 0;

  explicit hand_swapped(std::size_t capacity) : all(capacity) {}
  std::size_t size() const { return count; }
  void spawn(const value& spark) { all[count++] = spark; }
  void spawn_many(std::span<const value> burst) {
    std::copy(burst.begin(), burst.end(), all.data() + count);
    count += burst.size();
  }
  void assign(const hand_swapped& other) {
    count = other.count;
    std::copy_n(other.all.data(), count, all.data());
  }
  template <class F>
  void each(F f) {
    for (value& spark : std::span(all.data(), count)) f(spark);
  }
  template <class F>
  void step(F f) {
    value *spark = all.data(), *end = spark + count;
    while (spark != end) {
      if (f(*spark)) {
        ++spark;
      } else {
        *spark = *--end;
      }
    }
    count = static_cast<std::size_t>(end - all.data());
  }
  template <class Key>
  void sort_by(Key key) {
    std::stable_sort(all.data(), all.data() + count,
                     [&](const value& a, const value& b) { return key(a) < key(b); });
  }
};

template <class T>
struct hand_listed {
  using value = typename sparks<T>::value;
  std::vector<value> all;
  std::vector<std::uint32_t> free, active;
  std::size_t count = 0, free_count = 0;

  explicit hand_listed(std::size_t capacity) : all(capacity), free(capacity), active(capacity) {}
  std::size_t size() const { return count; }
  void spawn(const value& spark) {
    const std::uint32_t slot = free_count != 0 ? free[--free_count] : static_cast<std::uint32_t>(count);
    active[count++] = slot;
    all[slot] = spark;
  }
  void spawn_many(std::span<const value> burst) {
    for (const value& spark : burst) spawn(spark);
  }
  void assign(const hand_listed& other) {
    count = other.count;
    free_count = other.free_count;
    std::copy_n(other.all.data(), count + free_count, all.data());
    std::copy_n(other.active.data(), count, active.data());
    std::copy_n(other.free.data(), free_count, free.data());
  }
  template <class F>
  void each(F f) {
    for (const std::uint32_t slot : std::span(active.data(), count)) f(all[slot]);
  }
  template <class F>
  void step(F f) {
    std::size_t kept = 0, freed = free_count;
    for (const std::uint32_t slot : std::span(active.data(), count)) {
      if (f(all[slot])) {
        active[kept++] = slot;
      } else {
        free[freed++] = slot;
      }
    }
    count = kept;
    free_count = freed;
  }
  template <class Key>
  void sort_by(Key key) {
    std::stable_sort(active.data(), active.data() + count,
                     [&](std::uint32_t a, std::uint32_t b) { return key(all[a]) < key(all[b]); });
  }
};

}  // namespace bench
