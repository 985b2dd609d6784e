// The nine combinations of pool and layout, and the entity that most tests store.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <hailshot/pool.hpp>
#include <vector>

namespace test {

template <template <class> class F>
struct Thing {
  F<int> id{};
  F<float> x{}, speed = 2;
  F<std::uint8_t> layer{};
  F<hail::handle<Thing>> target{};
};

template <template <HAILSHOT_ENTITY, std::size_t, class...> class Pool, class Layout>
struct kind {
  template <std::size_t N, class... Options>
  using of = typename Pool<Thing, N, Layout, Options...>::type;
  template <HAILSHOT_ENTITY Entity, std::size_t N, class... Options>
  using holding = typename Pool<Entity, N, Layout, Options...>::type;
};

template <HAILSHOT_ENTITY Entity, std::size_t N, class... Options>
struct swapping : std::type_identity<hail::pool<Entity, N, Options...>> {};
template <HAILSHOT_ENTITY Entity, std::size_t N, class... Options>
struct ordered : std::type_identity<hail::ordered_pool<Entity, N, Options...>> {};
template <HAILSHOT_ENTITY Entity, std::size_t N, class... Options>
struct slotted : std::type_identity<hail::slot_pool<Entity, N, Options...>> {};

using pool_soa = kind<swapping, hail::soa>;
using pool_aos = kind<swapping, hail::aos>;
using pool_hybrid = kind<swapping, hail::hybrid<2>>;
using ordered_soa = kind<ordered, hail::soa>;
using ordered_aos = kind<ordered, hail::aos>;
using ordered_hybrid = kind<ordered, hail::hybrid<2>>;
using slot_soa = kind<slotted, hail::soa>;
using slot_aos = kind<slotted, hail::aos>;
using slot_hybrid = kind<slotted, hail::hybrid<2>>;

#define ORDERED_KINDS ordered_soa, ordered_aos, ordered_hybrid, slot_soa, slot_aos, slot_hybrid
#define ALL_KINDS pool_soa, pool_aos, pool_hybrid, ORDERED_KINDS
/// Each pool and each layout once.
#define SOME_KINDS pool_soa, ordered_hybrid, slot_aos

using ids = std::vector<int>;

template <class Pool>
ids order_of(const Pool& pool) {
  ids found;
  pool.each([&](auto thing) { found.push_back(thing.id); });
  return found;
}

inline ids sorted(ids list) {
  std::sort(list.begin(), list.end());
  return list;
}

template <class Pool>
ids members_of(const Pool& pool) {
  return sorted(order_of(pool));
}

/// Spawns ids 1 to `count`. The handle of id i is at index i, after a null one.
template <class Pool>
auto fill(Pool& pool, int count) {
  std::vector<typename Pool::handle_type> handles(1);
  for (int id = 1; id <= count; ++id) handles.push_back(pool.spawn({.id = id}));
  return handles;
}

}  // namespace test

TYPE_TO_STRING(test::pool_soa);
TYPE_TO_STRING(test::pool_aos);
TYPE_TO_STRING(test::pool_hybrid);
TYPE_TO_STRING(test::ordered_soa);
TYPE_TO_STRING(test::ordered_aos);
TYPE_TO_STRING(test::ordered_hybrid);
TYPE_TO_STRING(test::slot_soa);
TYPE_TO_STRING(test::slot_aos);
TYPE_TO_STRING(test::slot_hybrid);
