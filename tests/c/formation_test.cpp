#include <doctest/doctest.h>
#include <hailshot/c/level.h>

#include <hailshot/motion/formation.hpp>
#include <random>

namespace {

using hail::fixed;

fixed from_256ths(int value) {
  fixed number;
  number.raw = value * 256;
  return number;
}

/// The C++ position is exact, and the shim's is its whole part. A mirrored conveyor rounds towards its
/// anchor.
template <class Formation>
void compare(hail_formation shim, Formation original, int rounding = 0) {
  REQUIRE(hail_formation_size(&shim) == original.count);
  for (int frame = 0; frame < 530; ++frame) {
    for (hail_byte i = 0; i < hail_formation_size(&shim); ++i) {
      hail_box box{};
      hail_formation_place(&shim, i, &box);
      REQUIRE(box.x == static_cast<hail_byte>((original.at(i).x.raw + rounding) >> 16));
      REQUIRE(box.y == static_cast<hail_byte>((original.at(i).y.raw + rounding) >> 16));
    }
    hail_formation_step(&shim);
    original.advance();
  }
}

}  // namespace

TEST_CASE("the shim's formations go where the C++ ones do") {
  std::mt19937 random(3);
  const auto pick = [&](unsigned low, unsigned high) {
    return static_cast<hail_byte>(low + random() % (high - low + 1));
  };
  for (int round = 0; round < 12; ++round) {
    CAPTURE(round);
    const hail_byte x = pick(0, 127), y = pick(0, 127), count = pick(1, 8), spacing = pick(1, 20),
                    frames = pick(1, 255);
    const int speed = 4 * pick(0, 255) - 511;
    const hail_formation row = {
        HAIL_ROW,
        x,
        y,
        {{count, spacing, frames, static_cast<hail_byte>(speed), static_cast<hail_byte>(speed >> 8), 0, 0}}};
    compare(row,
            hail::row_formation<fixed>{
                .x = x,
                .y = y,
                .count = count,
                .track = {.spacing = {spacing, 0}, .velocity = {0, from_256ths(speed)}, .ticks = frames}});

    const auto direction = static_cast<hail_byte>(round % 4);
    const hail::vec2<fixed> tracks[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    compare(
        HAIL_MAKE_CONVEYOR(x, y, count, direction),
        hail::conveyor_formation<fixed>{
            .x = x,
            .y = y,
            .count = count,
            .track = {.along = tracks[direction], .length = 64, .speed = from_256ths(-128), .spacing = 8}},
        direction % 2 == 0 ? 0 : 0xFFFF);

    const hail_byte width = round % 4 == 1 ? 0 : pick(1, 60), height = round % 6 < 2 ? 0 : pick(1, 60);
    compare(HAIL_MAKE_PATROL(x, y, width, height),
            hail::patrol_formation<fixed>{
                .x = x, .y = y, .count = 1, .track = {.size = {width, height}, .speed = 1}});
  }
}

TEST_CASE("a row with a negative speed goes up first") {
  hail_formation row = HAIL_MAKE_ROW(10, 100, 1, 16, 8, -64);
  for (int frame = 0; frame < 8; ++frame) hail_formation_step(&row);
  CHECK(row.y == 98);
}

TEST_CASE("boxes that only touch do not overlap, also across the screen's edge") {
  const auto overlap = [](hail_box a, hail_box b) { return hail_overlap(&a, &b) + hail_overlap(&b, &a); };
  CHECK(overlap({10, 10, 4, 4}, {13, 13, 2, 2}) == 2);
  CHECK(overlap({10, 10, 4, 4}, {14, 10, 4, 4}) == 0);
  CHECK(overlap({10, 10, 4, 4}, {10, 14, 4, 4}) == 0);
  CHECK(overlap({253, 0, 4, 4}, {0, 0, 1, 1}) == 2);
  CHECK(overlap({252, 0, 4, 4}, {0, 0, 1, 1}) == 0);
  CHECK(overlap({10, 10, 4, 4}, {11, 11, 0, 0}) == 0);
}

TEST_CASE("an entity stream stops at its end or at a byte that is no kind") {
  const hail_byte stream[] = {HAIL_CONVEYOR, 1, 2, 3, HAIL_UP, HAIL_END, 99};
  hail_entity entity;
  entity.formation.as.conveyor.phase = 77;
  CHECK(hail_level_read(stream, &entity) == stream + 5);
  CHECK(entity.formation.as.conveyor.direction == HAIL_UP);
  CHECK(entity.formation.as.conveyor.phase == 0);
  CHECK(hail_level_read(stream + 5, &entity) == nullptr);
  CHECK(hail_level_read(stream + 6, &entity) == nullptr);
}
