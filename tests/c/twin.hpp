// The operations of script.c on the C++ pools, and the comparison of the two.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <hailshot/pool.hpp>
#include <random>
#include <span>
#include <vector>

#include "c/script.h"

namespace twin {

using u16 = std::uint16_t;
using entity = std::array<u16, 3>;

template <template <class> class F>
struct Thing {
  F<u16> id{};
  F<std::uint8_t> age{}, seen{};
};

template <template <class> class F>
struct Shot {
  F<u16> id{}, x{}, y{}, vx{}, vy{};
};

template <class Pool>
struct things {
  Pool pool;
  u16 ids = 0;

  void add(unsigned count) {
    for (; count != 0; --count) pool.spawn({.id = ++ids});
  }

  void run(unsigned operation, unsigned argument) {
    if (operation == SCRIPT_SPAWN) add(argument % 16);
    if (operation == SCRIPT_CLEAR) pool.clear();
    pool.each([&](auto thing) {
      if (operation == SCRIPT_KILL && thing.id % 5U == argument % 5) pool.kill(thing);
      if (operation != SCRIPT_LOOP || thing.id % 2 != 0) return;
      const unsigned roll = (argument + thing.id + ++thing.age) % 7;
      if (roll == 0 && pool.kill(thing)) add(2);
      pool.each([&](auto other) {
        if (other.id != (thing.id ^ 3)) return;
        if (roll == 1) pool.kill(other);
        if (roll == 2) ++other.seen;
      });
    });
  }

  std::vector<entity> dump() {
    std::vector<entity> all;
    pool.each([&](auto thing) { all.push_back({thing.id, thing.age, thing.seen}); });
    return all;
  }
};

struct shots {
  hail::pool<Shot, SCRIPT_BULLET_CAPACITY> pool;
  u16 ids = 0;

  void run(unsigned operation, unsigned argument) {
    for (unsigned count = operation == SCRIPT_FIRE ? argument % 32 : 0; count != 0; --count) {
      const auto place = [&](int factor) { return static_cast<u16>(ids * factor % 128 << 8); };
      const auto speed = [&](int factor) { return static_cast<u16>(ids * factor % 1024 - 512); };
      ++ids;
      pool.spawn({.id = ids, .x = place(37), .y = place(11), .vx = speed(97), .vy = speed(59)});
    }
    if (operation != SCRIPT_MOVE) return;
    const auto shows = [](u16 position, int size) {
      return static_cast<std::int16_t>(position) >> 8 > -size;
    };
    pool.step([&](auto shot) {
      shot.x = static_cast<u16>(shot.x + shot.vx);
      shot.y = static_cast<u16>(shot.y + shot.vy);
      return shot.id % 256U != argument && shows(shot.x, SCRIPT_BULLET_WIDTH) &&
             shows(shot.y, SCRIPT_BULLET_HEIGHT);
    });
  }

  std::vector<entity> dump() {
    std::vector<entity> all;
    pool.each([&](auto shot) { all.push_back({shot.id, shot.x, shot.y}); });
    return all;
  }
};

/// Runs seeded operations on the C++ pools and on a build of script.c, comparing them after each.
/// `dump` gives the part of script_out that script_dump filled.
inline void compare_with(const std::function<void(unsigned)>& run,
                         const std::function<std::vector<u16>(unsigned)>& dump) {
  things<hail::pool<Thing, SCRIPT_CAPACITY>> swapped;
  things<hail::slot_pool<Thing, SCRIPT_CAPACITY>> slotted;
  shots bullets;
  const auto compare = [&](auto& ours, unsigned which) {
    const std::vector<u16> out = dump(which);
    std::vector<entity> expected = ours.dump(), actual;
    for (std::size_t i = 1; i < out.size(); i += 3) actual.push_back({out[i], out[i + 1], out[i + 2]});
    if (which != SCRIPT_SLOT_POOL) {  // the only one that promises an order
      std::sort(expected.begin(), expected.end());
      std::sort(actual.begin(), actual.end());
    }
    REQUIRE(actual == expected);
    REQUIRE(out[0] == ours.pool.dropped());
  };

  constexpr std::array<unsigned, 8> mix{SCRIPT_SPAWN, SCRIPT_SPAWN, SCRIPT_KILL, SCRIPT_LOOP,
                                        SCRIPT_LOOP,  SCRIPT_FIRE,  SCRIPT_MOVE, SCRIPT_MOVE};
  std::mt19937 random(7);
  for (int i = 0; i < 1000; ++i) {
    CAPTURE(i);
    const unsigned operation = random() % 50 == 0 ? unsigned{SCRIPT_CLEAR} : mix[random() % mix.size()];
    const auto argument = static_cast<unsigned>(random() % 256);
    run(operation | argument << 8);
    swapped.run(operation, argument);
    slotted.run(operation, argument);
    bullets.run(operation, argument);
    compare(swapped, SCRIPT_SWAP_POOL);
    compare(slotted, SCRIPT_SLOT_POOL);
    compare(bullets, SCRIPT_BULLETS);
  }
  CHECK(swapped.pool.dropped() > 0);
  CHECK(bullets.pool.dropped() > 0);
}

}  // namespace twin
