// Instructions to draw a masked sprite on a Cortex-M7, from a pool of 1,000 at random places.
#include <cstdint>
#include <cstdio>
#include <cstring>

#include <hailshot/draw/blit.hpp>
#include <hailshot/math/random.hpp>
#include <hailshot/pool.hpp>

#include "board.hpp"
#include "report.hpp"

namespace {

constexpr int population = 1000, kinds = 4, row_bytes = 52;

template <template <class> class F>
struct Packed {
  F<hail::packed_vec2> position{}, velocity{};
  F<std::uint8_t> kind{};
};

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{};
  F<std::uint8_t> kind{};
};

hail::pool<Packed, population, hail::aos> packed;
hail::pool<Bullet, population> floats;
hail::mono_table<kinds> sprites;
hail::playdate_screen screen;
alignas(4) std::uint8_t frame[240 * row_bytes], expected[sizeof frame];
std::uint8_t image[64 * 8], mask[64 * 8];
report results;

/// The usual way: bytes, shifted as they are drawn.
template <int Size>
[[gnu::noinline]] void draw_by_hand() {
  constexpr int bytes = Size / 8;
  for (const auto b : packed) {
    const int x = hail::floor_to_int(b.position.x()) - Size / 2,
              y = hail::floor_to_int(b.position.y()) - Size / 2;
    const int shift = 8 - (x & 7);
    const auto merge = [](std::uint8_t& to, int opaque, int light) {
      to = static_cast<std::uint8_t>((to & ~opaque) | light);
    };
    const auto draw = [&](std::ptrdiff_t row, std::ptrdiff_t column, bool left, bool right) {
      const std::ptrdiff_t at = (y + row) * row_bytes + (x >> 3) + column;
      const int opaque = mask[row * bytes + column] << shift, light = image[row * bytes + column] << shift;
      if (left) merge(expected[at], opaque >> 8, light >> 8);
      if (right) merge(expected[at + 1], opaque, light);
    };
    const bool inside = x >= 0 && x <= 400 - Size && y >= 0 && y <= 240 - Size;
    for (int column = 0; column < bytes; ++column) {
      if (inside) {
#pragma GCC unroll 8
        for (int row = 0; row < Size; ++row) draw(row, column, true, true);
        continue;
      }
      const int at = (x >> 3) + column;
      for (int row = hail::greater(0, -y); row < hail::lesser(Size, 240 - y); ++row) {
        draw(row, column, at >= 0 && at < 50, at >= -1 && at < 49);
      }
    }
  }
}

template <class Draw>
void count(const char* name, float limit, Draw draw) {
  screen.touch(0, 239);
  std::memset(frame, 0, sizeof frame);
  screen.begin(frame);
  results.line(name, static_cast<float>(board::measure(draw).instructions) / population, limit);
  results.agree(std::memcmp(frame, expected, sizeof frame) == 0, name);
}

/// With `to_the_edges` the centres cover the whole screen, so that some sprites are clipped.
template <int Size>
void run(bool to_the_edges, float limit = 0) {
  hail::random random(Size);
  for (int i = 0; i < Size * Size / 8; ++i) {
    mask[i] = static_cast<std::uint8_t>(random.next());
    image[i] = static_cast<std::uint8_t>(random.next() & mask[i]);
  }
  for (int kind = 0; kind < kinds; ++kind)
    sprites.set(kind, hail::mono_bitmap{Size, Size, Size / 8, image, mask});

  packed.clear();
  floats.clear();
  const float margin = to_the_edges ? 0 : Size / 2;
  for (int i = 0; i < population; ++i) {
    const hail::packed_vec2 at{random.between(margin, 400 - margin), random.between(margin, 240 - margin)};
    const auto kind = random.below<std::uint8_t>(kinds);
    packed.spawn({.position = at, .kind = kind});
    floats.spawn({static_cast<float>(at.x()), static_cast<float>(at.y()), kind});
  }

  std::printf("%d x %d, %s\n", Size, Size,
              to_the_edges ? "centres anywhere on the screen" : "wholly on the screen");
  std::memset(expected, 0, sizeof expected);
  results.line("  bytes by hand",
               static_cast<float>(board::measure([] { draw_by_hand<Size>(); }).instructions) / population);
  count("  packed, one kind", limit,
        [] { screen.draw(sprites[0], hail::drawn(packed, [](auto b) { return b.position; })); });
  count("  float, one kind", limit,
        [] { screen.draw(sprites[0], hail::drawn(floats, [](auto b) { return hail::vec2{b.x, b.y}; })); });
  count("  packed, mixed kinds", 0, [] {
    screen.draw(sprites, hail::drawn(packed, [](auto b) { return hail::mono_look{b.position, b.kind}; }));
  });
  count("  float, mixed kinds", 0, [] {
    screen.draw(sprites, hail::drawn(floats, [](auto b) { return hail::mono_look{{b.x, b.y}, b.kind}; }));
  });
}

}  // namespace

int main() {
  std::puts("Instructions to draw a sprite");
  run<8>(false, 68);
  run<8>(true);
  run<16>(false);
  run<16>(true);
  run<64>(true);
  return results.exit_status();
}
