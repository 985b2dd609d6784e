// Prints docs/images/collision.svg. Every hit, contact and path in it comes from the library.
#include <array>
#include <hailshot/hailshot.hpp>
#include <iomanip>
#include <iostream>

namespace {

template <template <class> class F>
struct Body {
  F<float> x{}, y{}, radius{}, vx{}, vy{};
  F<bool> hit{};
};

using point = hail::vec2<float>;
using ink = const char*;
constexpr ink idle = "#55627d", struck = "#ff7a59", asking = "#5fd4ff", marked = "#ffe066", wall = "#39435c";

hail::grid<256> grid;

void draw(hail::circle<float> c, ink colour, float opacity = 1) {
  std::cout << "<circle cx='" << c.x << "' cy='" << c.y << "' r='" << c.radius << "' fill='" << colour
            << "' opacity='" << opacity << "'/>\n";
}
void draw(hail::box<float> b, ink colour, float opacity = 1) {
  std::cout << "<rect x='" << b.left << "' y='" << b.top << "' width='" << b.right - b.left << "' height='"
            << b.bottom - b.top << "' fill='" << colour << "' opacity='" << opacity << "'/>\n";
}
void draw(hail::capsule<float> c, ink colour, float opacity = 1) {
  std::cout << "<path d='M" << c.x0 << ' ' << c.y0 << 'L' << c.x1 << ' ' << c.y1 << "' stroke-width='"
            << 2 * c.radius << "' stroke='" << colour << "' opacity='" << opacity << "'/>\n";
}
void draw(const hail::contact<float>& at) {
  const point tip = at.point + at.normal * 16;
  draw(hail::capsule{at.point.x, at.point.y, tip.x, tip.y, 0.8F}, marked);
  draw(hail::circle{at.point.x, at.point.y, 2.5F}, marked);
}
void label(point at, const auto& text, ink colour, int size) {
  std::cout << "<text x='" << at.x << "' y='" << at.y << "' font-size='" << size << "' fill='" << colour
            << "'>" << text << "</text>\n";
}

void overlaps() {
  hail::pool<Body, 256> bullets;
  for (int row = 0; row < 11; ++row) {
    for (int column = 0; column < 14; ++column) {
      bullets.spawn(
          {static_cast<float>(15 + 20 * column + 10 * (row % 2)), static_cast<float>(20 + 18 * row), 4});
    }
  }
  const auto built = grid.build(bullets);
  const auto ask = [&](auto shape) {
    draw(shape, asking, 0.3F);
    built.query(shape, [](auto b) { b.hit = true; });
  };
  ask(hail::circle{70.0F, 62, 38});
  ask(hail::box{190.0F, 135, 275, 195});
  ask(hail::capsule{40.0F, 185, 260, 35, 9});
  bullets.each([](auto b) { draw(hail::shape_of(b), b.hit ? struck : idle); });
}

void sweep() {
  hail::pool<Body, 4> shots, targets;
  shots.spawn({.x = 20, .y = 130, .radius = 7, .vx = 262, .vy = -50});
  targets.spawn({.x = 245, .y = 70, .radius = 22});
  targets.spawn({.x = 85, .y = 135, .radius = 20});
  targets.spawn({.x = 175, .y = 195, .radius = 14, .vy = -145});
  targets.spawn({.x = 95, .y = 50, .radius = 24});
  const auto draw_path = [](auto b, ink colour) {
    draw(hail::capsule{b.x, b.y, b.x + b.vx, b.y + b.vy, b.radius}, colour, 0.22F);
    draw(hail::shape_of(b), colour);
  };
  targets.each([&](auto t) { draw_path(t, idle); });
  shots.each([&](auto s) { draw_path(s, asking); });
  int order = 0;
  grid.sweep(shots, targets, [&](auto s, auto t, hail::contact<float> at) {
    const point then = point{t.x, t.y} + point{t.vx, t.vy} * at.time;
    draw(hail::circle{then.x, then.y, t.radius}, struck);
    draw(hail::circle{s.x + s.vx * at.time, s.y + s.vy * at.time, s.radius}, asking, 0.7F);
    draw(at);
    label(then + point{0, 5}, ++order, "#141824", 14);
  });
}

void walls() {
  static constexpr std::array level{"............", "...........#", "......##...#", "......##...#",
                                    "...........#", "...........#", "...........#", "############"};
  const auto solid = [](int column, int row) { return level[std::size_t(row)][column] == '#'; };
  const hail::tile_map map{12, 8, 24.0F, solid, point{6, 14}};
  map.each_wall({0, 0, 300, 220}, [](hail::box<float> tile) {
    draw(hail::box{tile.left + 0.5F, tile.top + 0.5F, tile.right - 0.5F, tile.bottom - 0.5F}, wall);
  });
  const auto follow = [&](hail::value<Body> body, hail::at_wall response, ink colour, ink name, int ticks) {
    label({body.x, body.y - 10}, name, colour, 12);
    for (int tick = 0; tick < ticks; ++tick) {
      draw(hail::shape_of(body), colour, 0.55F);
      if (const auto at = move_among(body, map, response)) draw(at);
    }
  };
  follow({30, 24, 5, 12, 5}, hail::at_wall::stop, "#b9c3da", "stop", 12);
  follow({30, 72, 5, 11, 8}, hail::at_wall::bounce, asking, "bounce", 29);
  follow({24, 135, 5, 9, 10}, hail::at_wall::slide, struck, "slide", 14);
}

}  // namespace

int main() {
  std::cout << std::fixed << std::setprecision(1)
            << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 920 250' font-family='sans-serif' "
               "text-anchor='middle' stroke-linecap='round'>\n";
  const std::array<std::pair<ink, void (*)()>, 3> panels{{{"Circles, boxes and capsules", overlaps},
                                                          {"A sweep: hits in order, with normals", sweep},
                                                          {"Walls", walls}}};
  int left = 0;
  for (const auto& [title, draw_panel] : panels) {
    std::cout << "<g transform='translate(" << left << ")'>\n";
    draw(hail::box{0.0F, 0, 300, 250}, "#141824");
    draw_panel();
    label({150, 235}, title, "#e6ebf5", 14);
    std::cout << "</g>\n";
    left += 310;
  }
  std::cout << "</svg>\n";
}
