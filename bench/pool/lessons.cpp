// Comparisons that show why hailshot is built as it is, and when to choose another layout.
#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include "pool/contestants.hpp"

namespace bench {
namespace {

// clang-format off
#define FOUR(name) name##0{}, name##1{}, name##2{}, name##3{}
#define SIXTEEN(name) FOUR(name##0), FOUR(name##1), FOUR(name##2), FOUR(name##3)
#define ENTITY(name, ...) \
  template <template <class> class F> struct name { F<float> x{}, y{}, vx{}, vy{} __VA_OPT__(,) __VA_ARGS__; }
ENTITY(Bytes16, );
ENTITY(Bytes32, FOUR(a));
ENTITY(Bytes64, FOUR(a), FOUR(b), FOUR(c));
ENTITY(Bytes128, FOUR(a), FOUR(b), FOUR(c), SIXTEEN(d));
ENTITY(Bytes256, FOUR(a), FOUR(b), FOUR(c), SIXTEEN(d), SIXTEEN(e), SIXTEEN(f));
// clang-format on

constexpr std::size_t crowd = 50'000;

enum class access { move, copy_all, look_up };

template <HAILSHOT_ENTITY Entity, class Layout, access Access>
struct layout_trial {
  using words = std::array<std::uint32_t, sizeof(hail::value<Entity>) / 4>;

  hail::pool<Entity, crowd, Layout> pool;
  std::vector<hail::handle<Entity>> handles;
  std::vector<words> copies{crowd};

  layout_trial() {
    scene supply(crowd, usual_speed);
    while (pool.room() > 0) {
      const bullet& b = supply.next();
      handles.push_back(pool.spawn({.x = b.x, .y = b.y, .vx = b.vx, .vy = b.vy}));
    }
    std::shuffle(handles.begin(), handles.end(), std::mt19937(2));
  }

  std::uint64_t operator()() {
    words* out = copies.data();
    if constexpr (Access == access::move) {
      pool.step([](auto e) { e.x += e.vx, e.y += e.vy; });
      return std::bit_cast<std::uint32_t>(pool.get(handles[0])->x);
    } else if constexpr (Access == access::copy_all) {
      pool.each([&](auto e) { *out++ = std::bit_cast<words>(pool.value_of(e)); });
    } else {
      for (const auto handle : handles) *out++ = std::bit_cast<words>(pool.value_of(*pool.get(handle)));
    }
    return copies.back()[1];
  }
};

template <HAILSHOT_ENTITY Entity, access Access>
void add_layout_trial(const std::string& job) {
  contest(job, std::to_string(sizeof(hail::value<Entity>)) + " bytes", crowd)
      .peer("aos", with<layout_trial<Entity, hail::aos, Access>>())
      .entry("soa", 0, with<layout_trial<Entity, hail::soa, Access>>())
      .entry("hybrid<4>", 0, with<layout_trial<Entity, hail::hybrid<4>, Access>>());
}

template <HAILSHOT_ENTITY... Entities>
void add_layout_trials() {
  (add_layout_trial<Entities, access::move>("layouts: update four fields"), ...);
  (add_layout_trial<Entities, access::copy_all>("layouts: copy out every field"), ...);
  (add_layout_trial<Entities, access::look_up>("layouts: every field, in random order"), ...);
}

constexpr std::size_t volley = 8192;

template <bool Shifts>
struct erasing_table {
  hail::table<Bullet, volley, hail::aos> bullets;

  explicit erasing_table(std::size_t /*capacity*/) {}
  std::size_t size() const { return bullets.size(); }
  void spawn(const bullet& b) { bullets.push_back(b); }
  int update(circle player) {
    int hits = 0;
    for (std::size_t i = 0; i < bullets.size();) {
      if (auto b = bullets[i]; advance(b, player, hits)) {
        ++i;
      } else {
        Shifts ? bullets.erase(i) : bullets.swap_erase(i);
      }
    }
    return hits;
  }
};

struct new_and_delete {
  std::vector<std::unique_ptr<bullet>> bullets;

  explicit new_and_delete(std::size_t capacity) { bullets.reserve(capacity); }
  std::size_t size() const { return bullets.size(); }
  void spawn(const bullet& b) { bullets.push_back(std::make_unique<bullet>(b)); }
  int update(circle player) {
    int hits = 0;
    std::erase_if(bullets, [&](const auto& b) { return !advance(*b, player, hits); });
    return hits;
  }
};

/// Looks for a free slot from the start on each spawn.
struct scanning_for_a_slot : structs_with_flag {
  using structs_with_flag::structs_with_flag;
  void spawn(const bullet& b) {
    const auto slot = std::find(alive.begin(), alive.end(), 0);
    bullets[static_cast<std::size_t>(slot - alive.begin())] = b;
    *slot = 1;
    free.pop_back();
  }
};

}  // namespace

void add_contests() {
  add_layout_trials<Bytes16, Bytes32, Bytes64, Bytes128, Bytes256>();

  for (const auto& [deaths, speed] :
       {std::pair{"0.6% die", usual_speed}, std::pair{"30% die", deadly_speed}}) {
    contest("removal from a table of 8192", deaths, volley)
        .peer("shifting erase", play<erasing_table<true>>(volley, speed))
        .entry("swap-remove", 0, play<erasing_table<false>>(volley, speed));
    contest("allocation for 8192", deaths, volley)
        .peer("new and delete", play<new_and_delete>(volley, speed))
        .entry("pool", 0, play<swapping<volley>>(volley, speed));
    contest("finding a slot among 8192", deaths, volley)
        .peer("scanning", play<scanning_for_a_slot>(volley, speed))
        .entry("free list", 0, play<structs_with_flag>(volley, speed));
  }
}

}  // namespace bench
