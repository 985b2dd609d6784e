// What each type of Tiled object becomes in a level's entity stream.
#include <hailshot/c/level.h>

#include "place.hpp"

namespace level {
namespace {

constexpr int last_pixel = screen_size - 1;

/// Keeps the low byte of each number.
template <class... Numbers>
bytes record(Numbers... numbers) {
  return {static_cast<hail_byte>(numbers)...};
}

bytes row(place& object, int x, int y) {
  const int count = object.property("count", {1, 32}),
            spacing = object.property("spacing", {1, last_pixel}, 16);
  const int frames = object.property("frames", {1, 255}), speed = object.property("speed", {-16, 16, 256});
  if (const int last = x + (count - 1) * spacing; last > last_pixel) {
    object.refuse("its last member would be off the screen, at x = " + std::to_string(last));
  }
  return record(HAIL_ROW, x, y, count, spacing, frames, speed, speed >> 8);
}

bytes conveyor(place& object, int x, int y) {
  const int count = object.property("count", {1, 8}, 8);
  return record(HAIL_CONVEYOR, x, y, count, object.choice("direction", {"left", "right", "up", "down"}));
}

bytes patrol(place& object, hail_byte x, hail_byte y) {
  const auto width = static_cast<hail_byte>(object.pixels("width", last_pixel - x));
  const auto height = static_cast<hail_byte>(object.pixels("height", last_pixel - y));
  hail_formation f = HAIL_MAKE_PATROL(x, y, width, height);
  for (int steps = object.property("progress", {0, 2.0 * (width + height)}, 0); steps > 0; --steps) {
    hail_formation_step(&f);
  }
  return record(HAIL_PATROL, f.x, f.y, width, height, f.as.patrol.direction, f.as.patrol.until_turn);
}

bytes turret(place& object, int x, int y) {
  const int count = object.property("count", {1, 255}), period = object.property("period", {1, 255});
  const int speed = object.property("speed", {1 / 16.0, 255 / 16.0, 16});
  return record(HAIL_TURRET, x, y, count, period, speed, object.property("spin", {-128, 127}, 0));
}

bytes marker(place& object, int x, int y) {
  const int tag = object.property("tag", {0, 255});
  return record(HAIL_MARKER, x, y, tag, object.property("value", {0, 255}, 0));
}

}  // namespace

bytes entity_from(place& object, const std::string& type) {
  const auto x = static_cast<hail_byte>(object.pixels("x", last_pixel));
  const auto y = static_cast<hail_byte>(object.pixels("y", last_pixel));
  if (type == "player") return record(HAIL_PLAYER, x, y);
  if (type == "row") return row(object, x, y);
  if (type == "conveyor") return conveyor(object, x, y);
  if (type == "patrol") return patrol(object, x, y);
  if (type == "coin") return record(HAIL_COIN, x, y);
  if (type == "turret") return turret(object, x, y);
  if (type == "marker") return marker(object, x, y);
  object.refuse("unknown entity " + in_quotes(type) +
                "; set its Type or Class to player, row, conveyor, patrol, coin, turret or marker");
}

}  // namespace level
