// The native half of hailshot.lua, which checks every argument and is the only caller that games need.
// Whatever it is given, this half stays inside its own memory.
#include <cstdint>
#include <cstring>
#include <utility>

#include <hailshot/collision.hpp>
#include <hailshot/draw/blit.hpp>
#include <hailshot/motion/fire.hpp>
#include <hailshot/pool.hpp>

#include "../sdk.hpp"

namespace {

using hail::fixed;

// hailshot.lua asks for these, so they may be changed here alone.
constexpr int most_pools = 8, most_bullets = 4096, most_targets = 256, most_kinds = 64;
constexpr std::size_t sprite_bytes = 1 << 20;

template <template <class> class F>
struct Bullet {
  F<fixed> x{}, y{}, vx{}, vy{}, radius{};
  F<hail::angle> facing{};
  F<std::uint32_t> born{};
  F<std::uint8_t> kind{};
};

template <template <class> class F>
struct Target {
  F<fixed> x{}, y{}, radius{};
  F<std::int32_t> number{};
};

struct lua_pool {
  hail::pool<Bullet, most_bullets> bullets;
  std::uint32_t tick = 0;
  std::uint64_t earlier_drops = 0;
};

/// As `string.pack` and `string.unpack` lay them out.
struct packed_target {
  float x, y, radius;
};
struct packed_hit {
  float x, y;
  std::int32_t kind, target;
};

PlaydateAPI* playdate;
constinit lua_pool pools[most_pools + 1];  // Pool 0 stands for any other number, and is never fired into.
constinit hail::pool<Target, most_targets> targets;
constinit hail::grid<most_targets> grid;
constinit hail::mono_table<most_kinds + 1, sprite_bytes> sprites;
constinit hail::playdate_screen screen;
constinit hail::random dice;
packed_hit hits[most_bullets];

/// Reads a call's arguments in order.
class arguments {
 public:
  int whole(int lowest, int highest) {
    return hail::clamp(playdate->lua->getArgInt(++read_), lowest, highest);
  }
  bool flag() { return whole(0, 1) == 1; }
  float real() { return playdate->lua->getArgFloat(++read_); }
  fixed length() { return fixed{real()}; }
  hail::angle degrees() { return hail::degrees(real()); }
  lua_pool& pool() { return pools[whole(0, most_pools + 1) % (most_pools + 1)]; }
  LCDBitmap* bitmap() { return playdate->lua->getBitmap(++read_); }
  const char* bytes(std::size_t& count) { return playdate->lua->getArgBytes(++read_, &count); }

 private:
  int read_ = 0;
};

template <class... Integers>
int give(Integers... values) {
  (playdate->lua->pushInt(static_cast<int>(values)), ...);
  return sizeof...(values);
}

int limits(lua_State* /*state*/) { return give(most_pools, most_bullets, most_targets, most_kinds); }

int seed(lua_State* /*state*/) {
  dice = hail::random(static_cast<std::uint32_t>(arguments().whole(INT32_MIN, INT32_MAX)));
  return 0;
}

/// Gives a message if the sprite is refused.
int set_sprite(lua_State* /*state*/) {
  arguments next;
  const int kind = next.whole(1, most_kinds);
  hail::mono_bitmap sheet;
  if (LCDBitmap* const bitmap = next.bitmap()) {
    std::uint8_t *mask = nullptr, *data = nullptr;
    playdate->graphics->getBitmapData(bitmap, &sheet.width, &sheet.height, &sheet.row_bytes, &mask, &data);
    sheet.mask = mask;
    sheet.data = data;
  }
  const hail::mono_sprite sprite{.layer = next.whole(INT16_MIN, INT16_MAX),
                                 .pivot = {next.real(), next.real()},
                                 .frames = next.whole(0, INT16_MAX),
                                 .ticks_per_frame = next.whole(0, INT16_MAX),
                                 .loops = next.flag(),
                                 .turns = next.whole(0, INT16_MAX)};
  if (const char* fault =
          sheet.data == nullptr ? "that is not an image" : sprites.fault_in(kind, sheet, sprite)) {
    playdate->lua->pushString(fault);
    return 1;
  }
  sprites.set(kind, sheet, sprite);
  return 0;
}

int clear(lua_State* /*state*/) {
  arguments next;
  lua_pool& pool = next.pool();
  pool.bullets.clear();
  if (next.flag()) pool.earlier_drops = pool.bullets.dropped();
  return 0;
}

int count(lua_State* /*state*/) {
  const lua_pool& pool = arguments().pool();
  return give(pool.bullets.size(), hail::lesser(pool.bullets.dropped() - pool.earlier_drops, INT32_MAX));
}

int fire(lua_State* /*state*/) {
  arguments next;
  lua_pool& pool = next.pool();
  const hail::shot<fixed> from{next.length(), next.length(), next.degrees(), next.length()};
  const int count = next.whole(0, most_bullets);
  const float arc = next.real();
  const int depth = next.whole(0, most_bullets / hail::greater(count, 1));
  const auto stack = hail::stack(depth, next.length());
  const auto spread = hail::spread(dice, 1, next.degrees());
  const hail::value<Bullet> bullet{.radius = next.length(),
                                   .born = pool.tick,
                                   .kind = static_cast<std::uint8_t>(next.whole(1, most_kinds))};
  const auto shoot = [&](const auto& shape) {
    return hail::fire(pool.bullets, shape | stack | spread, from, bullet,
                      [](auto& b, int) { b.facing = hail::atan2(b.vy, b.vx); });
  };
  return give(&pool == pools ? 0
              : arc >= 360   ? shoot(hail::ring(count))
                             : shoot(hail::fan(count, hail::degrees(arc))));
}

int step(lua_State* /*state*/) {
  arguments next;
  lua_pool& pool = next.pool();
  const auto margin = static_cast<std::uint32_t>(fixed{next.whole(0, 10'000)}.raw);
  const std::uint32_t width = LCD_COLUMNS * fixed::one_raw + 2 * margin,
                      height = LCD_ROWS * fixed::one_raw + 2 * margin;
  ++pool.tick;
  pool.bullets.step([=](auto b) {
    const fixed x = b.x += b.vx, y = b.y += b.vy;
    // As unsigned numbers, one comparison tests two edges.
    return static_cast<std::uint32_t>(x.raw) + margin <= width &&
           static_cast<std::uint32_t>(y.raw) + margin <= height;
  });
  return 0;
}

/// Each bullet hits one target at most, so the hits always fit.
int collide(lua_State* /*state*/) {
  arguments next;
  auto& bullets = next.pool().bullets;
  std::size_t size = 0;
  const char* const bytes = next.bytes(size);
  const bool keep = next.flag();
  targets.clear();
  targets.spawn_many(bytes == nullptr ? 0 : size / sizeof(packed_target), [&](std::size_t i) {
    packed_target t{};
    std::memcpy(&t, bytes + i * sizeof t, sizeof t);
    return hail::value<Target>{fixed{t.x}, fixed{t.y}, fixed{t.radius}, static_cast<std::int32_t>(i + 1)};
  });

  packed_hit* end = hits;
  const auto hit = [&](auto b, std::int32_t target) {
    *end++ = {static_cast<float>(b.x), static_cast<float>(b.y), b.kind, target};
    if (!keep) bullets.kill(b);
  };
  if (targets.size() == 1) {
    hail::collide(hail::shape_of(*targets.begin()), bullets, [&](auto b) { hit(b, 1); });
  } else {
    grid.collide(bullets, targets, [&](auto b, auto target) {
      hit(b, target.number);
      return hail::search::stop;
    });
  }
  playdate->lua->pushBytes(reinterpret_cast<const char*>(hits),
                           static_cast<std::size_t>(end - hits) * sizeof *end);
  return 1;
}

/// Takes a byte for each pool to draw.
int draw(lua_State* /*state*/) {
  std::size_t size = 0;
  const char* const numbers = arguments().bytes(size);
  const auto source = [&](std::size_t i) {
    const lua_pool& pool =
        pools[numbers != nullptr && i < size ? static_cast<unsigned char>(numbers[i]) % (most_pools + 1) : 0];
    return hail::drawn(pool.bullets, [tick = pool.tick](auto b) {
      return hail::mono_look{{b.x, b.y}, b.kind, b.facing, tick - b.born};
    });
  };
  screen.begin(playdate->graphics->getFrame());
  [&]<std::size_t... I>(std::index_sequence<I...>) { screen.draw(sprites, source(I)...); }
  (std::make_index_sequence<most_pools>{});
  screen.end(playdate->graphics->markUpdatedRows);
  return 0;
}

}  // namespace

/// A game with native code of its own moves this into its own handler.
PLAYDATE_ENTRY int eventHandler(PlaydateAPI* api, PDSystemEvent event, std::uint32_t /*argument*/) {
  if (event != kEventInitLua) return 0;
  playdate = api;
  static constexpr std::pair<const char*, lua_CFunction> functions[]{
      {"hailshot_native.limits", limits},
      {"hailshot_native.seed", seed},
      {"hailshot_native.setSprite", set_sprite},
      {"hailshot_native.clear", clear},
      {"hailshot_native.count", count},
      {"hailshot_native.fire", fire},
      {"hailshot_native.step", step},
      {"hailshot_native.collide", collide},
      {"hailshot_native.draw", draw}};
  for (const auto& [name, function] : functions) {
    const char* problem = nullptr;
    if (api->lua->addFunction(function, name, &problem) == 0)
      api->system->error("Cannot add %s: %s", name, problem);
  }
  return 0;
}
