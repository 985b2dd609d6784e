// One emitter at the origin, with no edges, for any kind of bullet.
#pragma once

#include <cstdint>
#include <vector>

#include <doctest/doctest.h>

#include <hailshot/math.hpp>
#include <hailshot/motion/movers.hpp>
#include <hailshot/pool.hpp>
#include <hailshot/script.hpp>

namespace scripts {

template <template <class> class F>
struct Body {
  F<float> x{}, y{}, vx{}, vy{};
  F<hail::bullet_label> label{};
};

template <template <template <class> class> class Entity = Body>
struct stage {
  using number = decltype(hail::value<Entity>::x);

  hail::pool<Entity, 4> ships;
  hail::ordered_pool<Entity, 256> bullets;
  hail::script_player<decltype(ships), decltype(bullets), hail::script_limits{64, 8, 12}> player;
  hail::handle<Entity> ship = ships.spawn({});

  void play(std::span<const hail::script_view> list, int ticks,
            hail::script_input<number> input = {{100, 0}}) {
    for (int i = 0; i < ticks; ++i) {
      player.tick(list, ships, bullets, input, [](auto& b, hail::script_shot shot) { b.label = shot.label; });
      ships.each([](auto s) { hail::move(s); });
      bullets.each([](auto b) { hail::move(b); });
    }
  }

  /// Starts a script and plays it.
  void run(const auto& script, int ticks, hail::script_input<number> input = {{100, 0}}) {
    const hail::script_view list[]{script};
    REQUIRE(player.start(list, 0, ship));
    play(list, ticks, input);
  }

  hail::value<Entity> bullet(int index = 0) {
    REQUIRE(static_cast<std::size_t>(index) < bullets.size());
    return hail::value_of(*std::next(bullets.begin(), index));
  }
};

template <class T>
bool is_near(hail::vec2<T> found, float x, float y, float margin = 0.01F) {
  return hail::within(hail::vec2{static_cast<float>(found.x), static_cast<float>(found.y)}, {x, y}, margin);
}

}  // namespace scripts
