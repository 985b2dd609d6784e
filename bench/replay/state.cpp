// What a game does with its whole state: snapshots, saves and loads.
#include <cstring>
#include <vector>

#include "hailshot/math/random.hpp"
#include "hailshot/replay.hpp"
#include "support/contest.hpp"

namespace bench {
namespace {

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, vx{}, vy{}, radius = 2, spin{};
  F<std::uint32_t> tint{}, kind{};
};
using bullet = hail::value<Bullet>;

/// `count` bullets after many deaths and births, so that their slots are in no order.
template <class Pool>
void fill(Pool& pool, std::size_t count) {
  hail::random random{1};
  for (int round = 0; round < 20; ++round) {
    pool.each([&](auto b) {
      if (random.below(4) == 0) pool.kill(b);
    });
    while (pool.size() < count) pool.spawn({random.between(0, 1920.0F), random.between(0, 1080.0F)});
  }
}

struct game {
  hail::pool<Bullet, 65'536> bullets;
  hail::random random;
};
constexpr std::size_t few = 5000, many = 100'000;

/// Saves into a ring of eight and restores the oldest, by assignment or with `snapshots`.
template <bool Assigns>
struct rollback {
  game now;
  std::conditional_t<Assigns, game[8], hail::snapshots<game, 8>> saved;
  std::uint32_t tick = 0;

  rollback() { fill(now.bullets, few); }

  std::uint64_t operator()() {
    ++tick;
    if constexpr (Assigns) {
      saved[tick % 8] = now;
      if (tick > 7) now = saved[(tick - 7) % 8];
    } else {
      saved.save(tick, now);
      if (tick > 7 && !saved.restore(tick - 7, now)) return 0;
    }
    return now.bullets.size();
  }
};

/// The floor for a save or a load: the live bytes alone, with no handles, names or checks.
struct raw_copy {
  std::vector<bullet> from{many}, to{many};

  std::uint64_t operator()() {
    std::memcpy(to.data(), from.data(), many * sizeof(bullet));
    return to.size();
  }
};

template <class Pool>
struct saved_pool {
  Pool bullets;
  std::vector<std::byte> bytes;
  bool loads;

  explicit saved_pool(bool load) : loads(load) {
    fill(bullets, many);
    bytes.resize(hail::saved_size(bullets));
    hail::save(bullets, bytes);
  }

  std::uint64_t operator()() {
    const bool done = loads ? static_cast<bool>(hail::load(bullets, bytes)) : hail::save(bullets, bytes) != 0;
    return done ? bullets.size() : 0;
  }
};

}  // namespace

void add_contests() {
  contest("Snapshot and restore", "5000 of 65536", few)
      .peer("Assignment", with<rollback<true>>())
      .entry("hailshot", 2, with<rollback<false>>());

  constexpr std::size_t capacity = 131'072;
  constexpr double within_four_times = 0.25;
  for (const bool loads : {false, true}) {
    contest(loads ? "Load" : "Save", std::to_string(many), many)
        .peer("memcpy of the live bytes", with<raw_copy>())
        .entry("pool", within_four_times, with<saved_pool<hail::pool<Bullet, capacity>>>(loads))
        .entry("ordered_pool", within_four_times,
               with<saved_pool<hail::ordered_pool<Bullet, capacity>>>(loads))
        .entry("pool, aos", within_four_times,
               with<saved_pool<hail::pool<Bullet, capacity, hail::aos>>>(loads))
        .entry("slot_pool", within_four_times, with<saved_pool<hail::slot_pool<Bullet, capacity>>>(loads));
  }
}

}  // namespace bench
