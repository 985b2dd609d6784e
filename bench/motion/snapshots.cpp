// Snapshots of a pool of bullets.
#include "hailshot/replay.hpp"
#include "motion/common.hpp"

namespace bench {
namespace {

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, vx{}, vy{}, radius = 2, spin{};
  F<std::uint32_t> tint{}, kind{};
};

constexpr std::size_t count = 5000;
constexpr std::size_t capacity = 65'536;
using plain_bullet = hail::value<Bullet>;
using bullet_pool = hail::pool<Bullet, capacity>;

vec2<float> anywhere(hail::random& random) {
  return {random.between(0, 1920.0F), random.between(0, 1080.0F)};
}

std::vector<plain_bullet> storm() {
  hail::random random{1};
  std::vector<plain_bullet> bullets(count);
  for (plain_bullet& b : bullets) {
    hail::set_position(b, anywhere(random));
    hail::set_velocity(b, random.in_circle(3.0F));
  }
  return bullets;
}

struct game {
  bullet_pool bullets;
  hail::random random;
  hail::emitter gun;
};

/// Saves into a ring of eight and restores the oldest, by assignment or with `snapshots`.
template <bool Assigns>
struct rollback {
  game now;
  std::conditional_t<Assigns, game[8], hail::snapshots<game, 8>> saved;
  std::uint32_t tick = 0;

  rollback() { now.bullets.spawn_many(storm()); }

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

}  // namespace

void add_snapshot_contests() {
  contest("Save and restore", "5000 of 65536", count)
      .peer("Assignment", with<rollback<true>>())
      .entry("hailshot", 2, with<rollback<false>>());
}

}  // namespace bench
