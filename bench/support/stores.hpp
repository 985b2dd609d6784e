// The containers that hand-written peers use, and a way to fill them and pools alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include <hailshot/math/random.hpp>
#include <hailshot/pool.hpp>

namespace bench {

/// Slots in the order that a long game leaves them in.
inline std::vector<std::uint32_t> scattered_slots(std::size_t count) {
  std::vector<std::uint32_t> slots(count);
  std::iota(slots.begin(), slots.end(), 0U);
  hail::random random{count};
  for (std::size_t i = count; i > 1; --i) std::swap(slots[i - 1], slots[random.below(i)]);
  return slots;
}

/// Structs that never move, and a list of the live ones: the peer of `slot_pool`.
template <class Value>
class active_list {
 public:
  using value_type = Value;

  explicit active_list(const std::vector<Value>& values)
      : slots_(values.size()), active_(scattered_slots(values.size())) {
    for (std::size_t i = 0; i < size(); ++i) (*this)[i] = values[i];
  }
  [[nodiscard]] std::size_t size() const { return active_.size(); }
  Value& operator[](std::size_t i) { return slots_[active_[i]]; }
  const Value& operator[](std::size_t i) const { return slots_[active_[i]]; }

 private:
  std::vector<Value> slots_;
  std::vector<std::uint32_t> active_;
};

template <class Store>
concept is_pool = requires { Store::keeps_order; };

/// A vector, an `active_list` or a pool whose loops give `values` in order.
template <class Store>
std::shared_ptr<Store> filled(const std::vector<typename Store::value_type>& values) {
  if constexpr (is_pool<Store>) {
    auto pool = std::make_shared<Store>();
    std::vector<typename Store::handle_type> earlier;
    earlier.reserve(values.size());
    for (const auto& value : values) earlier.push_back(pool->spawn(value));
    for (const std::uint32_t i : scattered_slots(values.size())) pool->kill(earlier[i]);
    pool->spawn_many(values);
    pool->each([](auto /*row*/) {});  // Closes the gaps, as a game's `step` does.
    return pool;
  } else {
    return std::make_shared<Store>(values);
  }
}

/// The entity at a place in the loop order.
template <class Store>
decltype(auto) nth(Store& store, std::size_t i) {
  if constexpr (is_pool<Store>) {
    return store.loop()[i];
  } else {
    return store[i];
  }
}

}  // namespace bench
