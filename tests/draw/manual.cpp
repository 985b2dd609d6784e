// The examples of docs/drawing.md.
#include <doctest/doctest.h>

#include <vector>

#include <hailshot/draw.hpp>
#include <hailshot/pool.hpp>

namespace {

enum Kind : std::uint8_t { pellet, flame, fighter };

template <template <class> class F>
struct Bullet {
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
  hail::ordered_pool<Bullet, 16> bullets;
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

  bullets.step([](auto b) {
    hail::remember(b);
    b.x += b.vx;
    b.y += b.vy;
  });
  const float fraction = 0.25F;  // From hail::tick_clock.
  const auto smooth = [fraction](auto b) { return hail::look{.at = hail::between(b, fraction)}; };

  hail::draw(buffer, sprites, camera, submit, hail::drawn(bullets, smooth));
  CHECK(sent.at(8).x == 97);
}
