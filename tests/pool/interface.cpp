// What people expect of a container.
#include <pthread.h>

#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <numeric>
#include <random>

#include "pool/kinds.hpp"
#include "support/misuse.hpp"

using namespace test;

namespace {

template <template <class> class F>
struct Bullet32 {
  F<float> x{}, y{}, vx{}, vy{}, radius{}, angle{};
  F<std::uint32_t> tint{};
  F<std::uint16_t> kind{}, age{};
};

template <class Kind, std::size_t... N>
constexpr bool bookkeeping_at_most(std::size_t bytes) {
  return ((sizeof(typename Kind::template holding<Bullet32, N>) <= N * (32 + bytes)) && ...);
}
static_assert(bookkeeping_at_most<pool_soa, 256, 512, 1000, 8192, 131072, 1000000>(16));
static_assert(bookkeeping_at_most<ordered_soa, 256, 512, 1000, 8192, 131072, 1000000>(20));
static_assert(bookkeeping_at_most<slot_aos, 256, 512, 1000, 8192, 131072, 1000000>(20));

struct Ours;
struct Theirs;
template <class Pool, class Handle>
constexpr bool accepts = requires(Pool pool, Handle h) { pool.kill(h); };
static_assert(accepts<hail::pool<Thing, 4>, hail::handle<Thing>>);
static_assert(!accepts<hail::pool<Thing, 4>, hail::handle<Bullet32>>);
static_assert(accepts<hail::pool<Thing, 4, hail::tag<Ours>>, hail::handle<Thing, Ours>>);
static_assert(!accepts<hail::pool<Thing, 4, hail::tag<Ours>>, hail::handle<Thing, Theirs>>);
static_assert(sizeof(hail::short_handle<Thing>) == 4);

enum class Team : std::uint8_t { red, blue };
struct Colour {
  std::uint8_t r = 255, g = 255, b = 255;
};

template <template <class> class F>
struct Widest {
  F<Team> team{};
  F<Colour> colour{};
  F<std::array<short, 3>> trail{};
  F<int> a3{}, a4{}, a5{}, a6{}, a7{}, a8{}, a9{};
  F<int> b0{}, b1{}, b2{}, b3{}, b4{}, b5{}, b6{}, b7{}, b8{}, b9{}, c0{}, c1{}, c2{}, c3{}, c4{}, c5{}, c6{},
      c7{}, c8{}, c9{};
  F<int> d0{}, d1{}, d2{}, d3{}, d4{}, d5{}, d6{}, d7{}, d8{}, d9{}, e0{}, e1{}, e2{}, e3{}, e4{}, e5{}, e6{},
      e7{}, e8{}, e9{};
  F<int> f0{}, f1{}, f2{}, f3{}, f4{}, f5{}, f6{}, f7{}, f8{}, f9{}, g0{}, g1{}, g2{}, last = 64;
};

}  // namespace

TEST_CASE_TEMPLATE("64 fields, with enums, structs and arrays among them", Kind, SOME_KINDS) {
  static constinit typename Kind::template holding<Widest, 4> pool;
  static_assert(std::is_trivially_copyable_v<decltype(pool)>);
  const auto first = pool.spawn({});
  const auto second = pool.spawn({.team = Team::blue, .colour = {.g = 7}, .trail = {1, 2, 3}, .e5 = 9});
  const std::uint64_t before = hail::hash(*pool.get(second));
  pool.kill(first);
  pool.step([](auto& wide) { return wide.team == Team::blue; });
  const auto copy = pool.value_of(*pool.get(second));
  CHECK(hail::hash(copy) == before);
  CHECK(
      (copy.colour.r == 255 && copy.colour.g == 7 && copy.trail[2] == 3 && copy.e5 == 9 && copy.last == 64));
}

TEST_CASE_TEMPLATE("range-for and range algorithms", Kind, SOME_KINDS) {
  typename Kind::template of<16> pool;
  const auto& view = pool;
  static_assert(std::ranges::forward_range<decltype(pool)> && std::ranges::sized_range<decltype(view)>);
  const auto handles = fill(pool, 6);
  pool.kill(handles[1]);
  pool.kill(handles[6]);

  CHECK(std::ranges::count_if(view, [](auto thing) { return thing.id % 2 == 0; }) == 2);
  CHECK((*std::ranges::min_element(view, {}, [](auto thing) { return thing.id; })).id == 2);
  CHECK(pool.handle_of(*std::ranges::find_if(pool, [](auto thing) { return thing.id == 4; })) == handles[4]);
  CHECK(std::ranges::find_if(pool, [](auto thing) { return thing.id == 1; }) == pool.end());
  for (auto thing : pool) {
    thing.x = static_cast<float>(thing.id);
    pool.spawn({});
  }
  CHECK(pool.size() == 8);
  CHECK(std::accumulate(view.begin(), view.end(), 0.0F,
                        [](float sum, auto thing) { return sum + thing.x; }) == 14);
  CHECK(view.get(handles[3])->x == 3);
  static_assert(std::is_same_v<decltype(view.get(handles[3])->x), const float&>);
}

TEST_CASE_TEMPLATE("columns hold the live entities in loop order", Kind, pool_soa, ordered_soa,
                   ordered_hybrid, pool_aos) {
  typename Kind::template of<16> pool;
  const auto handles = fill(pool, 5);
  pool.kill(handles[2]);
  const auto columns = pool.columns();
  CHECK(ids(columns.id.begin(), columns.id.end()) == order_of(pool));
  for (float& speed : columns.speed) speed = 5;
  CHECK(pool.get(handles[5])->speed == 5);
}

TEST_CASE("a slot pool's columns are by slot, and its entities never move") {
  hail::slot_pool<Thing, 16, hail::soa> pool;
  const auto handles = fill(pool, 5);
  const int* const address = &pool.get(handles[5])->id;
  pool.kill(handles[2]);
  pool.spawn({.id = 6});
  pool.sort_by([](auto thing) { return -thing.id; });
  const std::span<int> by_slot = pool.columns().id;
  ids found;
  for (const auto slot : pool.slots()) found.push_back(by_slot[slot]);
  CHECK(found == ids{6, 5, 4, 3, 1});
  CHECK(&pool.get(handles[5])->id == address);
}

TEST_CASE_TEMPLATE("the result of get follows its entity", Kind, SOME_KINDS) {
  typename Kind::template of<16> pool;
  const auto handles = fill(pool, 3);
  const auto last = pool.get(handles[3]);
  pool.kill(handles[1]);
  pool.spawn({.id = 4});
  pool.each([](auto) {});
  CHECK(last->id == 3);
  CHECK(pool.kill(*last));
  CHECK(!last);
}

TEST_CASE_TEMPLATE("read-only loops change no later order or handle", Kind, SOME_KINDS) {
  const auto play = [](int draws) {
    typename Kind::template of<16> pool;
    auto handles = fill(pool, 12);
    for (std::size_t i = 0; i < 60; ++i) {
      pool.kill(handles[handles.size() - 1 - i * 5 % 11]);
      for (int draw = 0; draw < draws; ++draw) pool.each([](auto) {});
      if (i % 3 != 0) handles.push_back(pool.spawn({.id = static_cast<int>(i)}));
    }
    return std::pair(handles, order_of(pool));
  };
  CHECK(play(0) == play(1));
}

TEST_CASE_TEMPLATE("sorting by a float puts NaNs last and keeps ties", Kind, SOME_KINDS) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const float special[] = {0.0F, -0.0F, infinity, -infinity, std::nanf(""), -std::nanf(""), 1e-42F};
  const auto pool = std::make_unique<typename Kind::template of<1000>>();
  std::mt19937 random(1);
  for (const int count : {2, 100, 1000}) {
    pool->clear();
    std::vector<float> xs;
    for (int id = 0; id < count; ++id) {
      xs.push_back(id % 3 == 0 ? special[random() % 7] : std::normal_distribution<float>(0, 500)(random));
      pool->spawn({.id = id, .x = xs.back()});
    }
    ids expected = order_of(*pool);
    std::ranges::stable_sort(expected, {}, [&](int id) {
      const float x = xs[static_cast<std::size_t>(id)];
      return std::pair(std::isnan(x), std::isnan(x) ? 0 : x);
    });
    pool->sort_by([](auto thing) { return thing.x; });
    CHECK(order_of(*pool) == expected);
    pool->sort_by([](auto thing) { return (std::int64_t{thing.id} - 50) * 0x1'0000'0001; });
    CHECK(order_of(*pool) == sorted(expected));
  }
}

TEST_CASE("spawning many with eviction") {
  hail::ordered_pool<Thing, 3, hail::evict_oldest> pool;
  const hail::value<Thing> four[] = {{.id = 1}, {.id = 2}, {.id = 3}, {.id = 4}};
  CHECK(!pool.spawn_all(four));
  CHECK(pool.spawn_many(four) == 4);
  CHECK(pool.spawn_all(std::span(four).first(2)));
  CHECK(order_of(pool) == ids{4, 1, 2});
  CHECK(pool.dropped() == 4);
}

TEST_CASE_TEMPLATE("misuse reaches the hook and changes nothing", Kind, SOME_KINDS) {
  typename Kind::template of<16> pool, other;
  const auto handles = fill(pool, 3);
  const auto others = fill(other, 3);
  const auto in_loop = [&](auto action) { return [&pool, action] { pool.each([&](auto) { action(); }); }; };

  CHECK(reports("another pool", [&] { pool.kill(*other.get(others[1])); }));
  CHECK(reports("another pool", [&] { CHECK(!other.handle_of(*pool.get(handles[1]))); }));
  CHECK(reports("no live entity", [&] { static_cast<void>(*pool.get({})); }));
  CHECK(reports("sorted inside", in_loop([&] { pool.sort_by([](auto thing) { return -thing.id; }); })));
  CHECK(reports("columns", in_loop([&] { static_cast<void>(pool.columns()); })));
  CHECK(reports("assigned to inside", in_loop([&] { pool.assign(other); })));
  CHECK(reports("assigned to", in_loop([&] { pool = other; })));
  CHECK(order_of(pool) == ids{1, 2, 3});

  CHECK(reports("range-for", [&] {
    for (auto thing : pool) pool.kill(thing);
  }));
  CHECK(reports("const pool", [&] { std::as_const(pool).each([&](auto thing) { pool.kill(thing); }); }));
  CHECK(pool.size() == 1);
}

TEST_CASE_TEMPLATE("no operation puts a pool on the stack", Kind, SOME_KINDS) {
  using Pool = typename Kind::template of<30'000>;
  constexpr std::size_t stack_bytes = 262'144;
  static_assert(sizeof(Pool) > 3 * stack_bytes);
  static Pool pool, saved;
  const auto use = [](void*) -> void* {
    fill(pool, 30'000);
    saved = pool;
    pool.step([](auto thing) { return thing.id % 2 == 0; });
    pool.sort_by([](auto thing) { return -thing.id; });
    std::make_unique<Pool>()->assign(pool);
    pool.clear();
    pool = saved;
    return nullptr;
  };
  pthread_attr_t small_stack;
  pthread_attr_init(&small_stack);
  pthread_attr_setstacksize(&small_stack, stack_bytes);
  pthread_t thread;
  REQUIRE(pthread_create(&thread, &small_stack, use, nullptr) == 0);
  pthread_join(thread, nullptr);
  CHECK(pool.size() == 30'000);
}
