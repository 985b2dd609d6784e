// The native functions that fire, move, collide and draw the pools of a Lua game.
#include "bridge.hpp"

#include <cstring>
#include <utility>

#include <hailshot/collision.hpp>
#include <hailshot/draw/blit.hpp>
#include <hailshot/motion.hpp>

namespace bridge {
namespace {

template <template <class> class F>
struct Target {
  F<fixed> x{}, y{}, radius{};
  F<std::int32_t> number{};
};

/// As `string.pack` and `string.unpack` lay them out.
struct target_record {
  float x, y, radius;
};
struct hit_record {
  float x, y;
  std::int32_t kind, target;
};

constinit hail::pool<Target, most_targets> targets;
constinit hail::grid<most_targets> grid;
constinit hail::mono_table<most_kinds + 1, sprite_bytes> sprites;
constinit hail::playdate_screen screen;
hit_record hits[most_bullets];

int limits(lua_State* /*state*/) {
  return give(most_pools, most_bullets, most_targets, most_kinds, most_emitters);
}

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
    return refuse(fault);
  }
  sprites.set(kind, sheet, sprite);
  return 0;
}

int create(lua_State* /*state*/) {
  arguments next;
  lua_pool& pool = next.pool();
  if (next.flag()) {
    pool.bullets.emplace<packed_pool>();
  } else {
    pool.bullets.emplace<plain_pool>();
  }
  pool.largest_radius = {};
  return 0;
}

int clear(lua_State* /*state*/) {
  arguments().pool().visit([](auto& bullets) { bullets.clear(); });
  return 0;
}

int count(lua_State* /*state*/) {
  std::size_t size = 0;
  std::uint64_t dropped = 0;
  arguments().pool().visit([&](const auto& bullets) { size = bullets.size(), dropped = bullets.dropped(); });
  return give(size, hail::lesser(dropped, INT32_MAX / 2));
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
  const fixed radius = next.length();
  const std::uint8_t kind = next.kind();
  pool.largest_radius = hail::greater(pool.largest_radius, radius);

  std::size_t fired = 0;
  pool.visit([&](auto& bullets) {
    const auto shoot = [&](const auto& shape) {
      return hail::fire(bullets, shape | stack | spread, from,
                        {.radius = radius, .born = pool.tick, .kind = kind},
                        [](auto& b, int) { b.heading = hail::angle_of(hail::velocity_of(b)); });
    };
    fired = arc >= 360 ? shoot(hail::ring(count)) : shoot(hail::fan(count, hail::degrees(arc)));
  });
  return give(fired);
}

void move_and_cull(plain_pool& bullets, int margin) {
  const auto edge = static_cast<std::uint32_t>(fixed{margin}.raw);
  const std::uint32_t width = LCD_COLUMNS * fixed::one_raw + 2 * edge,
                      height = LCD_ROWS * fixed::one_raw + 2 * edge;
  bullets.step([=](auto b) {
    const fixed x = b.x += b.vx, y = b.y += b.vy;
    // As unsigned numbers, one comparison tests two edges.
    return static_cast<std::uint32_t>(x.raw) + edge <= width &&
           static_cast<std::uint32_t>(y.raw) + edge <= height;
  });
}

void move_and_cull(packed_pool& bullets, int margin) {
  const hail::packed_box field({-margin, -margin}, {LCD_COLUMNS + margin, LCD_ROWS + margin});
  bullets.step([=](auto b) {
    hail::move(b);
    return field.contains(b.position);
  });
}

int step(lua_State* /*state*/) {
  arguments next;
  lua_pool& pool = next.pool();
  ++pool.tick;
  pool.visit([&](auto& bullets) { move_and_cull(bullets, next.whole(0, 10'000)); });
  return 0;
}

/// A box that holds the centre of every bullet that may hit a target. It rules out most in a few
/// instructions.
struct nearby {
  hail::box<fixed> plain;
  hail::packed_box packed{{}, {}};

  nearby() = default;
  nearby(const hail::circle<fixed>& target, fixed largest_radius) {
    const fixed reach = target.radius + largest_radius + 1;
    plain = hail::box_around(target.x, target.y, reach, reach);
    packed = {{plain.left, plain.top}, {plain.right, plain.bottom}};
  }

  auto holds(const auto& b) const {
    if constexpr (requires { b.position; }) {
      return packed.contains(b.position);
    } else {
      return hail::in_view(plain, b, 0);
    }
  }
};

/// Up to this many targets, testing each is quicker on a Playdate than building the grid.
constexpr std::size_t few_targets = 32;
constinit nearby boxes[few_targets]{};

/// Calls `hit(bullet, number)` for the first target that each bullet overlaps.
template <class Pool>
void find_hits(Pool& bullets, fixed largest_radius, auto hit) {
  if (targets.size() > few_targets) {
    return grid.collide(bullets, targets, [&](auto b, auto target) {
      hit(b, target.number);
      return hail::search::stop;
    });
  }
  std::size_t count = 0;
  for (const auto target : targets) boxes[count++] = {hail::shape_of(target), largest_radius};
  const auto test_exactly = [&](auto b) {
    for (const auto target : targets) {
      if (hail::overlaps(hail::shape_of(b), hail::shape_of(target))) return hit(b, target.number);
    }
  };
  const auto near_any = [count](auto b) {
    auto any = boxes[0].holds(b);
    for (std::size_t i = 1; i < count; ++i) any = any || boxes[i].holds(b);
    return any;
  };
  if (count == 1) bullets.each_if([box = boxes[0]](auto b) { return box.holds(b); }, test_exactly);
  if (count > 1) bullets.each_if(near_any, test_exactly);
}

/// Each bullet hits one target at most, so the hits always fit.
int collide(lua_State* /*state*/) {
  arguments next;
  lua_pool& pool = next.pool();
  const std::string_view records = next.bytes();
  const bool keep = next.flag();
  targets.clear();
  targets.spawn_many(records.size() / sizeof(target_record), [&](std::size_t i) {
    target_record t{};
    std::memcpy(&t, records.data() + i * sizeof t, sizeof t);
    return hail::value<Target>{fixed{t.x}, fixed{t.y}, fixed{t.radius}, static_cast<std::int32_t>(i + 1)};
  });

  hit_record* end = hits;
  pool.visit([&](auto& bullets) {
    find_hits(bullets, pool.largest_radius, [&](auto b, std::int32_t target) {
      const auto [x, y] = hail::position_of(b);
      *end++ = {static_cast<float>(x), static_cast<float>(y), b.kind, target};
      if (!keep) bullets.kill(b);
    });
  });
  give_bytes(std::span<const hit_record>(hits, end));
  return 1;
}

/// Takes a byte for each pool to draw.
int draw(lua_State* /*state*/) {
  const std::string_view numbers = arguments().bytes();
  // Each place in the list is two sources, one for each sort of pool, and at least one of them is empty.
  static constinit plain_pool no_plain;
  static constinit packed_pool no_packed;
  const auto source = [&]<class Pool>(std::size_t i, Pool& none) {
    const lua_pool& pool =
        pools[i < numbers.size() ? (static_cast<unsigned char>(numbers[i]) - 1U) % most_pools : 0];
    const Pool* const bullets = i < numbers.size() ? std::get_if<Pool>(&pool.bullets) : nullptr;
    return hail::drawn(bullets != nullptr ? *bullets : none, [tick = pool.tick](auto b) {
      if constexpr (std::is_same_v<Pool, packed_pool>) {
        return hail::mono_look{b.position, b.kind, b.heading, tick - b.born};
      } else {
        return hail::mono_look{{b.x, b.y}, b.kind, b.heading, tick - b.born};
      }
    });
  };
  const auto nth_source = [&]<std::size_t I>(std::integral_constant<std::size_t, I>) {
    if constexpr (I % 2 == 0) {
      return source(I / 2, no_plain);
    } else {
      return source(I / 2, no_packed);
    }
  };
  screen.begin(playdate->graphics->getFrame());
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    screen.draw(sprites, nth_source(std::integral_constant<std::size_t, I>{})...);
  }(std::make_index_sequence<std::size_t{2} * most_pools>{});
  screen.end(playdate->graphics->markUpdatedRows);
  return 0;
}

void add_functions(PlaydateAPI* api) {
  playdate = api;
  add_function("hailshot_native.limits", limits);
  add_function("hailshot_native.seed", seed);
  add_function("hailshot_native.setSprite", set_sprite);
  add_function("hailshot_native.create", create);
  add_function("hailshot_native.clear", clear);
  add_function("hailshot_native.count", count);
  add_function("hailshot_native.fire", fire);
  add_function("hailshot_native.step", step);
  add_function("hailshot_native.collide", collide);
  add_function("hailshot_native.draw", draw);
  add_script_functions();
}

}  // namespace
}  // namespace bridge

/// A game with native code of its own moves this into its own handler.
PLAYDATE_ENTRY int eventHandler(PlaydateAPI* api, PDSystemEvent event, std::uint32_t /*argument*/) {
  if (event == kEventInitLua) bridge::add_functions(api);
  return 0;
}
