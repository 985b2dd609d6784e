#include <doctest/doctest.h>

#include <cstring>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "blit_checks.hpp"
#include "support/misuse.hpp"

using hail::ink;

TEST_CASE("the blitter agrees with a per-pixel model") {
  const auto expect = [](bool holds, const char* claim) {
    if (!holds) FAIL(std::string(claim));
  };
  blit_model::check<hail::playdate_screen>(300, expect);
  blit_model::check<hail::mono_screen<61, 19>>(500, expect);
  blit_model::check<hail::mono_screen<32, 300>>(200, expect);
}

namespace {

/// A 32 x 8 screen and a table, for cases that can be read off one row.
struct strip {
  hail::mono_table<3, 16384> sprites;
  hail::mono_screen<32, 8> screen;
  alignas(4) std::uint8_t pixels[32]{};

  /// Kind 0 shows its turn as a bar of one to four pixels.
  strip() {
    sprites.set(0, {.width = 4, .height = 1, .pivot = {0, 0}, .turns = 4},
                [](int x, int, int, int turn) { return x <= turn ? ink::light : ink::clear; });
  }

  std::uint32_t top_row(const auto&... sources) {
    screen.begin(pixels, ink::dark);
    screen.draw(sprites, sources...);
    screen.end([](int, int) {});
    return std::uint32_t{pixels[0]} << 24 | std::uint32_t{pixels[1]} << 16 | std::uint32_t{pixels[2]} << 8 |
           pixels[3];
  }
};

}  // namespace

TEST_CASE_FIXTURE(strip, "a look takes every number type, and a direction in place of an angle") {
  using hail::mono_look;
  CHECK(top_row(mono_look{.at = {4, 0}}) == 0x08000000);
  CHECK(top_row(mono_look{.at = {4.9F, 0.9F}, .facing = {0, 3}}) == 0x0C000000);
  CHECK(top_row(mono_look{.at = hail::vec2<hail::fixed>{4, 0}, .facing = hail::half_turn}) == 0x0E000000);
  CHECK(top_row(mono_look{.at = hail::packed_vec2{-0.5F, 0.0F}, .facing = hail::packed_vec2{1, -9}}) ==
        0xE0000000);
  CHECK(top_row(hail::look{.at = {8, 0}, .facing = {-1, 0}}) == 0x00E00000);
}

TEST_CASE_FIXTURE(strip, "wild positions and kinds with no sprite draw nothing") {
  using limits = std::numeric_limits<float>;
  for (const float wild : {limits::quiet_NaN(), -limits::quiet_NaN(), limits::infinity(), -limits::infinity(),
                           1e30F, -1e30F, 65536.0F, -65536.0F, -49152.0F, -98304.0F, 4294967296.0F}) {
    CHECK(top_row(hail::mono_look{.at = {wild, 0}}, hail::mono_look{.at = {0, wild}}) == 0);
  }
  CHECK(top_row(hail::mono_look{.at = {INT32_MAX, 0}}, hail::mono_look{.at = {0, INT32_MIN}}) == 0);
  CHECK(top_row(hail::mono_look{.kind = 2}) == 0);
}

TEST_CASE_FIXTURE(strip, "a bitmap is cut into frames, and its mask may be missing") {
  const std::uint8_t data[] = {0b1001'0110, 0xFF}, mask[] = {0b1111'0011, 0};
  sprites.set(1, hail::mono_bitmap{8, 1, 2, data, mask}, {.pivot = {0, 0}, .frames = 2});
  CHECK(top_row(hail::mono_look{.kind = 1}) == 0x90000000);
  CHECK(top_row(hail::mono_look{.kind = 1, .age = 1}) == 0x20000000);
  sprites.set(1, hail::mono_bitmap{8, 1, 2, data}, {.pivot = {0, 0}});
  CHECK(top_row(hail::mono_look{.kind = 1}) == 0x96000000);
  CHECK(sprites.bytes_used() == 5 * 768);
}

TEST_CASE_FIXTURE(strip, "every int is a layer of its own") {
  const auto set = [&](int kind, int layer, ink colour) {
    sprites.set(kind, {.width = 1, .height = 1, .layer = layer}, [=](int, int, int, int) { return colour; });
  };
  for (const int lower : {INT32_MIN, INT32_MAX - 1}) {
    set(1, lower + 1, ink::light);
    set(2, lower, ink::dark);
    CHECK(top_row(hail::mono_look{.kind = 1}, hail::mono_look{.kind = 2}) == 0x80000000);
  }
}

TEST_CASE_FIXTURE(strip, "an entity may add several looks") {
  hail::pool<blit_model::Thing, 4> things;
  things.spawn({.x = 4});
  const auto twice = [](auto thing, auto add) {
    add(hail::mono_look{.at = {thing.x, 0}});
    add(hail::look{.at = {thing.x + 4, 0}});
  };
  CHECK(top_row(hail::drawn(things, twice)) == 0x08800000);
}

TEST_CASE_FIXTURE(strip, "touched rows are reported twice and erased once") {
  const auto frame = [&](int first, int last) {
    std::vector<std::pair<int, int>> runs;
    screen.begin(pixels, ink::light);
    screen.touch(first, last);
    screen.end([&](int a, int b) { runs.emplace_back(a, b); });
    return runs;
  };
  using runs = std::vector<std::pair<int, int>>;
  CHECK(frame(0, -1) == runs{{0, 7}});
  CHECK(frame(-5, 1) == runs{{0, 1}});
  std::memset(pixels, 0, sizeof pixels);
  CHECK(frame(6, 99) == runs{{0, 1}, {6, 7}});
  CHECK((pixels[7] == 0xFF && pixels[8] == 0));
}

TEST_CASE_FIXTURE(strip, "misuse is named and changes nothing") {
  const auto light = [](int, int, int, int) { return ink::light; };
  const std::uint8_t data[4]{};
  CHECK(test::reports("out of room", [&] { sprites.set(0, {.width = 400, .height = 240}, light); }));
  CHECK(test::reports("width and height", [&] { sprites.set(0, {.width = 0, .height = 1}, light); }));
  CHECK(test::reports("frames and turns",
                      [&] { sprites.set(0, {.width = 1, .height = 1, .turns = -1}, light); }));
  CHECK(
      test::reports("pivot", [&] { sprites.set(0, {.width = 1, .height = 1, .pivot = {1e9F, 0}}, light); }));
  CHECK(test::reports("beyond", [&] { sprites.set(3, {.width = 1, .height = 1}, light); }));
  CHECK(test::reports("divide", [&] { sprites.set(0, hail::mono_bitmap{8, 4, 1, data}, {.frames = 3}); }));
  CHECK(test::reports("divide", [&] { sprites.set(0, hail::mono_bitmap{8, 4, 1, data}, {.height = 5}); }));
  CHECK(test::reports("hold its width", [&] { sprites.set(0, hail::mono_bitmap{9, 4, 1, data}); }));
  CHECK(test::reports("beyond", [&] { top_row(hail::mono_look{.kind = -1}); }));
  CHECK(test::reports("begin()", [&] { screen.draw(sprites, hail::mono_look{}); }));
  CHECK(test::reports("multiple of 4", [&] { screen.begin(pixels + 1, ink::light); }));
  CHECK(top_row(hail::mono_look{}) == 0x80000000);
}

TEST_CASE("a frame erases, draws and reports its rows") {
  const std::vector<std::uint8_t> both_planes(16, 0xFF);
  const std::uint8_t *const data = both_planes.data(), *const mask = data;
  std::vector<std::uint8_t> pixels(std::size_t{52} * 240, 0x55);
  std::uint8_t* const frame = pixels.data();
  hail::pool<blit_model::Thing, 4> things;
  things.spawn({.x = 12, .y = 4});
  int rows = 0;
  const auto mark_updated_rows = [&](int first, int last) { rows += last - first + 1; };

  static hail::mono_table<4> sprites;
  static hail::playdate_screen screen;
  sprites.set(0, hail::mono_bitmap{16, 8, 2, data, mask}, {.layer = 1, .frames = 2, .ticks_per_frame = 4});

  screen.begin(frame, hail::ink::dark);
  screen.draw(sprites, hail::drawn(things, [](auto t) {
                return hail::mono_look{.at = {t.x, t.y}, .kind = t.kind, .age = t.age};
              }));
  screen.end(mark_updated_rows);

  CHECK(rows == 240);
  CHECK(std::count(pixels.begin(), pixels.end(), 0xFF) == 8);
  CHECK(std::count(pixels.begin(), pixels.end(), 0) == 52 * 240 - 8);
}
