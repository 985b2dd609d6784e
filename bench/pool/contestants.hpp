// Ways to hold bullets. Each has `size`, `spawn` and `update`, which gives the number of hits.
#pragma once

#include <plf_colony.h>

#include <memory>
#include <numeric>
#if HAVE_ENTT
#include <entt/entity/registry.hpp>
#endif

#include "pool/scene.hpp"
#include "support/contest.hpp"

namespace bench {

template <class Pool>
struct hailshot_pool {
  std::unique_ptr<Pool> pool = std::make_unique<Pool>();

  explicit hailshot_pool(std::size_t /*capacity*/) {}
  std::size_t size() const { return pool->size(); }
  auto spawn(const bullet& b) { return pool->spawn(b); }
  void kill(hail::handle<Bullet> h) { pool->kill(h); }
  void clear() { pool->clear(); }
  std::uint32_t tint_of(hail::handle<Bullet> h) const {
    const auto b = pool->get(h);
    return b ? b->tint : 0;
  }
  int update(circle player) {
    int hits = 0;
    pool->step([&](auto b) { return advance(b, player, hits); });
    return hits;
  }
};

struct structs_with_swap {
  std::vector<bullet> bullets;
  std::size_t count = 0;

  explicit structs_with_swap(std::size_t capacity) : bullets(capacity) {}
  std::size_t size() const { return count; }
  void spawn(const bullet& b) { bullets[count++] = b; }
  int update(circle player) {
    int hits = 0;
    bullet *b = bullets.data(), *end = b + count;
    while (b != end) {
      if (advance(*b, player, hits)) {
        ++b;
      } else {
        *b = *--end;
      }
    }
    count = static_cast<std::size_t>(end - bullets.data());
    return hits;
  }
};

struct arrays_with_swap {
  std::vector<float> x, y, vx, vy, radius, angle;
  std::vector<std::uint32_t> tint;
  std::vector<std::uint16_t> kind, flags;
  std::size_t count = 0;

  // The uneven lengths keep the arrays out of each other's cache sets.
  explicit arrays_with_swap(std::size_t n)
      : x(n + 16),
        y(n + 16),
        vx(n + 16),
        vy(n + 16),
        radius(n + 16),
        angle(n + 16),
        tint(n + 16),
        kind(n + 32),
        flags(n + 32) {}
  std::size_t size() const { return count; }
  void put(std::size_t i, const bullet& b) {
    x[i] = b.x, y[i] = b.y, vx[i] = b.vx, vy[i] = b.vy, radius[i] = b.radius, angle[i] = b.angle;
    tint[i] = b.tint, kind[i] = b.kind, flags[i] = b.flags;
  }
  void spawn(const bullet& b) { put(count++, b); }
  int update(circle player) {
    int hits = 0;
    std::size_t n = count;
    for (std::size_t i = 0; i < n;) {
      struct {
        float x, y, vx, vy, radius;
      } b{x[i], y[i], vx[i], vy[i], radius[i]};
      if (advance(b, player, hits)) {
        x[i] = b.x, y[i] = b.y;
        ++i;
      } else {
        --n;
        put(i, {x[n], y[n], vx[n], vy[n], radius[n], angle[n], tint[n], kind[n], flags[n]});
      }
    }
    count = n;
    return hits;
  }
};

struct structs_with_flag {
  std::vector<bullet> bullets;
  std::vector<std::uint8_t> alive;
  std::vector<std::uint32_t> free;

  explicit structs_with_flag(std::size_t capacity) : bullets(capacity), alive(capacity), free(capacity) {
    std::iota(free.rbegin(), free.rend(), 0U);
  }
  std::size_t size() const { return bullets.size() - free.size(); }
  void spawn(const bullet& b) {
    bullets[free.back()] = b;
    alive[free.back()] = 1;
    free.pop_back();
  }
  int update(circle player) {
    int hits = 0;
    bullet* const all = bullets.data();
    std::uint8_t* const flags = alive.data();
    for (std::uint32_t i = 0, n = static_cast<std::uint32_t>(bullets.size()); i < n; ++i) {
      if (flags[i] != 0 && !advance(all[i], player, hits)) {
        flags[i] = 0;
        free.push_back(std::uint32_t{i});
      }
    }
    return hits;
  }
};

/// The usual way to keep spawn order. The active list is compacted in the same pass.
struct free_and_active_lists {
  std::vector<bullet> bullets;
  std::vector<std::uint32_t> free, active;
  std::size_t free_count, count = 0;

  explicit free_and_active_lists(std::size_t capacity)
      : bullets(capacity), free(capacity), active(capacity), free_count(capacity) {
    std::iota(free.rbegin(), free.rend(), 0U);
  }
  std::size_t size() const { return count; }
  void spawn(const bullet& b) { bullets[active[count++] = free[--free_count]] = b; }
  int update(circle player) {
    int hits = 0;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t slot = active[i];
      if (advance(bullets[slot], player, hits)) {
        active[kept++] = slot;
      } else {
        free[free_count++] = slot;
      }
    }
    count = kept;
    return hits;
  }
};

struct colony {
  plf::colony<bullet> bullets;

  explicit colony(std::size_t capacity) { bullets.reserve(capacity); }
  std::size_t size() const { return bullets.size(); }
  void spawn(const bullet& b) { bullets.insert(b); }
  int update(circle player) {
    int hits = 0;
    for (auto b = bullets.begin(); b != bullets.end();) {
      if (advance(*b, player, hits)) {
        ++b;
      } else {
        b = bullets.erase(b);
      }
    }
    return hits;
  }
};

#if HAVE_ENTT
/// One component, reached through its storage, which spares the registry's look-up on each call.
struct entt_registry {
  entt::registry registry;
  entt::storage_for_t<bullet>& bullets = registry.storage<bullet>();

  explicit entt_registry(std::size_t capacity) {
    bullets.reserve(capacity);
    registry.storage<entt::entity>().reserve(capacity);
  }
  std::size_t size() const { return bullets.size(); }
  entt::entity spawn(const bullet& b) {
    const entt::entity entity = registry.create();
    bullets.emplace(entity, b);
    return entity;
  }
  void kill(entt::entity entity) {
    bullets.erase(entity);
    registry.storage<entt::entity>().erase(entity);
  }
  void clear() { registry.clear(); }
  std::uint32_t tint_of(entt::entity entity) const {
    return bullets.contains(entity) ? bullets.get(entity).tint : 0;
  }
  int update(circle player) {
    int hits = 0;
    registry.view<bullet>().each([&](entt::entity entity, bullet& b) {
      if (!advance(b, player, hits)) kill(entity);
    });
    return hits;
  }
};
#endif

/// A frame: move, count the hits on the player, remove what left the field, and spawn as many.
template <class Contestant>
class frame {
 public:
  frame(std::size_t count, float speed) : scene_(count, speed), bullets_(count) {
    // Most of the first bullets have been replaced by then, as in a game that has run for some seconds.
    for (int i = 0; i < (speed == usual_speed ? 300 : 10); ++i) (*this)();
  }

  std::uint64_t operator()() {
    const auto hits = static_cast<std::uint64_t>(bullets_.update(scene_.next_player()));
    const std::size_t missing = scene_.count() - bullets_.size();
    for (std::size_t i = 0; i < missing; ++i) bullets_.spawn(scene_.next());
    return hits << 32 | missing;
  }

 private:
  scene scene_;
  Contestant bullets_;
};

template <class Contestant>
setup play(std::size_t count, float speed = usual_speed) {
  return with<frame<Contestant>>(count, speed);
}

template <std::size_t N>
using swapping = hailshot_pool<hail::pool<Bullet, N>>;
template <std::size_t N>
using ordered = hailshot_pool<hail::ordered_pool<Bullet, N>>;
template <std::size_t N>
using slotted = hailshot_pool<hail::slot_pool<Bullet, N>>;

}  // namespace bench
