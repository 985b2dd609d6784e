// The examples of docs/drawing.md.
#include <doctest/doctest.h>

#include <vector>

#include <hailshot/draw.hpp>
#include <hailshot/math.hpp>
#include <hailshot/motion/trail.hpp>
#include <hailshot/pool.hpp>

namespace {

enum Kind : std::uint8_t { pellet, flame, fighter, digit, beam };

template <template <class> class F>
struct Shot {
  F<float> x{}, y{}, vx{}, vy{};
  F<Kind> kind{};
  F<int> age{};
  F<hail::last_position<>> last{};
};

struct Vertex {
  float x, y, u, v;
  std::uint32_t color;
};

constexpr hail::sprite_table<3> sprites{
    {.width = 8, .height = 8, .area = {0, 0, 0.125F, 0.25F}},
    {.width = 16, .height = 8, .area = {0, 0.25F, 0.25F, 0.25F}, .frames = 4, .ticks_per_frame = 5},
    {.width = 16, .height = 16, .area = {0, 0.5F, 0.25F, 0.5F}, .layer = -1},
};

}  // namespace

TEST_CASE("the manual's frame") {
  hail::ordered_pool<Shot, 16> bullets;
  bullets.spawn({.x = 100, .y = 100, .vx = 4, .kind = flame, .age = 5});
  const hail::vec2<float> player{200, 120};
  std::vector<Vertex> sent;
  const auto send_to_gpu = [&](std::uint32_t /*texture*/, auto quads, auto /*triangles*/) {
    sent.insert(sent.end(), quads.begin(), quads.end());
  };

  static Vertex vertices[4 * 4096];
  static std::uint16_t indices[6 * 4096];
  const auto to_vertex = [](hail::corner c) { return Vertex{c.x, c.y, c.u, c.v, c.tint}; };
  const hail::quad_buffer buffer(vertices, indices, to_vertex);

  hail::camera camera(400, 240);
  camera.centre_on(player);

  const auto look = [](auto b) {
    return hail::look{.at = {b.x, b.y}, .kind = b.kind, .facing = {b.vx, b.vy}, .age = b.age};
  };
  const auto submit = [&](auto batch) { send_to_gpu(batch.texture, batch.vertices, batch.indices); };
  const hail::look ship{.at = player, .kind = fighter};
  hail::draw(buffer, sprites, camera, submit, hail::drawn(bullets, look), ship);

  REQUIRE(sent.size() == 8);
  CHECK(sent[0].x == 192);
  CHECK(sent[4].u == 0.25F);

  bullets.step_wide([](auto b) {
    hail::remember(b);
    b.x += b.vx;
    b.y += b.vy;
  });
  const float fraction = 0.25F;  // From hail::tick_clock.
  const auto smooth = [fraction](auto b) { return hail::look{.at = hail::between(b, fraction)}; };

  hail::draw(buffer, sprites, camera, submit, hail::drawn(bullets, smooth));
  CHECK(sent.at(8).x == 97);

  int lines = 0;
  const auto draw_line = [&](hail::vec2<float> /*from*/, hail::vec2<float> /*to*/) { ++lines; };
  bullets.each([&](auto b) {
    hail::outline(hail::oriented_box{b.x, b.y, 8, 2, hail::heading_of(b)}, camera, draw_line);
  });
  CHECK(lines == 4);
}

TEST_CASE("the manual's wide looks, digits and ribbons") {
  const hail::sprite_table<5> table{{}, {}, {}, {.area = {0, 0, 6, 8}, .frames = 10}, {.height = 4}};
  const auto instances = [&](const auto& source) {
    std::vector<hail::instance> all(100);
    all.resize(hail::draw(hail::instance_buffer(all), table, {400, 240}, [](auto /*batch*/) {}, source));
    return all;
  };

  hail::pool<Shot, 100> bullets;
  for (int x = 0; x < 70; ++x) bullets.spawn({.x = static_cast<float>(x), .vy = 2});
  const auto quick_look = [](auto b) {
    return hail::wide_look{.at = {b.x, b.y}, .kind = b.kind, .facing = {b.vx, b.vy}, .age = b.age};
  };
  CHECK(instances(hail::drawn(bullets, quick_look)).size() == 70);

  struct Number {
    float x, y;
    int damage;
  };
  const Number numbers[]{{50, 50, 207}};
  const auto digits = [](auto number, auto add) {
    float x = number.x;
    for (int rest = number.damage; rest > 0; rest /= 10, x -= 6)
      add(hail::look{.at = {x, number.y}, .kind = digit, .age = rest % 10});  // Ten frames, 0 to 9.
  };
  const auto shown = instances(hail::drawn(numbers, digits));
  REQUIRE(shown.size() == 3);
  CHECK((shown[0].area.x == 7 * 6 && shown[1].area.x == 0 && shown[2].area.x == 2 * 6));

  struct Laser {
    hail::trail<8> trail;
  } lasers[1];
  for (const float x : {10.0F, 20.0F, 30.0F}) lasers[0].trail.follow({x, 9});
  const auto curve = [](const auto& laser, auto add) {
    add(hail::ribbon{.points = laser.trail, .kind = beam, .scale = 2});
    add(hail::look{.at = laser.trail[0], .kind = pellet});  // A glow at its head.
  };
  const auto parts = instances(hail::drawn(lasers, curve));
  REQUIRE(parts.size() == 3);
  CHECK(parts[0].origin.x == 20);
  CHECK(parts[0].down.y == doctest::Approx(8).epsilon(1e-4));
}
