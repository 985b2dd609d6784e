// Instructions to move a bullet, test it against the player and cull it, on a Cortex-M7.
#include <cstdint>
#include <cstdio>

#include <hailshot/math/packed.hpp>
#include <hailshot/math/random.hpp>
#include <hailshot/pool.hpp>

#include "board.hpp"
#include "report.hpp"

namespace {

constexpr std::size_t capacity = 1024, population = 1000;
constexpr int frames = 20;

struct plain_bullet {
  float x, y, vx, vy;
};

// Each contestant's `update` gives the number of bullets that touch the player.

struct array_of_structs {
  plain_bullet bullets[capacity];
  std::size_t count;

  void add(plain_bullet b) { bullets[count++] = b; }
  [[nodiscard]] std::size_t size() const { return count; }
  [[gnu::noinline]] int update(hail::vec2<float> player, float reach) {
    int hits = 0;
    plain_bullet* end = bullets + count;
    for (plain_bullet* b = bullets; b != end;) {
      const float x = b->x += b->vx, y = b->y += b->vy;
      hits += (x - player.x) * (x - player.x) + (y - player.y) * (y - player.y) < reach * reach;
      if (x >= -8 && x <= 408 && y >= -8 && y <= 248) {
        ++b;
      } else {
        *b = *--end;
      }
    }
    count = static_cast<std::size_t>(end - bullets);
    return hits;
  }
};

struct struct_of_arrays {
  float xs[capacity], ys[capacity], vxs[capacity], vys[capacity];
  std::size_t count;

  void add(plain_bullet b) {
    xs[count] = b.x, ys[count] = b.y, vxs[count] = b.vx, vys[count] = b.vy, ++count;
  }
  [[nodiscard]] std::size_t size() const { return count; }
  [[gnu::noinline]] int update(hail::vec2<float> player, float reach) {
    int hits = 0;
    std::size_t left = count;
    for (float *px = xs, *py = ys, *vx = vxs, *vy = vys, *end = xs + left; px != end;) {
      const float x = *px += *vx, y = *py += *vy;
      hits += (x - player.x) * (x - player.x) + (y - player.y) * (y - player.y) < reach * reach;
      if (x >= -8 && x <= 408 && y >= -8 && y <= 248) {
        ++px, ++py, ++vx, ++vy;
      } else {
        --left, --end;
        *px = xs[left], *py = ys[left], *vx = vxs[left], *vy = vys[left];
      }
    }
    count = left;
    return hits;
  }
};

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, vx{}, vy{};
};

template <class Pool>
struct float_pool {
  Pool bullets;

  void add(plain_bullet b) { bullets.spawn({b.x, b.y, b.vx, b.vy}); }
  [[nodiscard]] std::size_t size() const { return bullets.size(); }
  [[gnu::noinline]] int update(hail::vec2<float> player, float reach) {
    int hits = 0;
    bullets.step([&](auto b) {
      const float x = b.x += b.vx, y = b.y += b.vy;
      hits += (x - player.x) * (x - player.x) + (y - player.y) * (y - player.y) < reach * reach;
      return x >= -8 && x <= 408 && y >= -8 && y <= 248;
    });
    return hits;
  }
};

template <template <class> class F>
struct Packed {
  F<hail::packed_vec2> position{}, velocity{};
};

template <class Pool>
struct packed_pool {
  Pool bullets;

  void add(plain_bullet b) { bullets.spawn({{b.x, b.y}, {b.vx, b.vy}}); }
  [[nodiscard]] std::size_t size() const { return bullets.size(); }
  [[gnu::noinline]] int update(hail::vec2<float> player, float reach) {
    const hail::packed_box field({-8, -8}, {408, 248});
    const hail::packed_circle hitbox(hail::packed_vec2{player}, reach);
    int hits = 0;
    bullets.step([&](auto b) {
      b.position += b.velocity;
      hits += hitbox.contains(b.position);
      return field.contains(b.position);
    });
    return hits;
  }
};

report results;
int expected_checksum = 0;

/// Every number is a multiple of 1/64, so that all contestants agree exactly. About 0.8% leave each frame.
template <class Contestant>
float run(const char* name, float limit = 0) {
  static Contestant contestant;
  hail::random random(1);
  const auto number = [&](int low, int high) {
    return static_cast<float>(random.between(low * 64, high * 64)) / 64;
  };
  std::uint32_t instructions = 0;
  int checksum = 0;
  for (int frame = 0; frame < frames; ++frame) {
    while (contestant.size() < population) {
      contestant.add({number(-8, 408), number(-8, 248), number(-3, 3), number(-3, 3)});
    }
    const hail::vec2 player{number(0, 400), number(0, 240)};
    const float reach = number(8, 12);
    int hits = 0;
    instructions += board::measure([&] { hits = contestant.update(player, reach); }).instructions;
    checksum += hits * 1000 + static_cast<int>(population - contestant.size());
  }
  if (expected_checksum == 0) expected_checksum = checksum;
  results.agree(checksum == expected_checksum, name);

  char label[80];
  std::snprintf(label, sizeof label, "%s, %u bytes", name,
                static_cast<unsigned>(sizeof contestant / capacity));
  const float each = static_cast<float>(instructions) / (frames * population);
  results.line(label, each, limit);
  return each;
}

}  // namespace

int main() {
  using hail::aos, hail::soa, hail::pool, hail::ordered_pool;
  std::puts("Instructions to move, test and cull a bullet, with the bytes that it takes, handle included");
  const float structs = run<array_of_structs>("float structs by hand");
  const float arrays = run<struct_of_arrays>("float arrays by hand");
  run<float_pool<pool<Bullet, capacity, aos>>>("float pool, aos", structs * 1.1F);
  run<float_pool<pool<Bullet, capacity, soa>>>("float pool, soa", arrays * 1.1F);
  run<packed_pool<pool<Packed, capacity, aos>>>("packed pool, aos", 12.5F);
  run<packed_pool<pool<Packed, capacity, soa>>>("packed pool, soa", 12.5F);
  run<packed_pool<ordered_pool<Packed, capacity, aos>>>("packed ordered_pool, aos");
  run<packed_pool<hail::slot_pool<Packed, capacity>>>("packed slot_pool, aos");
  return results.exit_status();
}
