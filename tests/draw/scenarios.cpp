#include <doctest/doctest.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include <hailshot/draw.hpp>
#include <hailshot/pool.hpp>

#include "support/misuse.hpp"

namespace {

using namespace hail::literals;

template <template <class> class F>
struct Bullet {
  F<float> x = 50, y = 50;
  F<char> name = '?';
  F<int> kind = 0;
  F<hail::last_position<>> last{};
};

template <template <class> class F>
struct FixedBullet {
  F<hail::fixed> x{}, y{};
  F<hail::last_position<hail::fixed>> last{};
};

const hail::camera screen(400, 240);
constexpr hail::sprite_table<1> one_sprite{{.width = 8, .height = 4}};
constexpr auto named = [](auto b) {
  return hail::look{.at = {b.x, b.y}, .kind = b.kind, .tint = std::uint32_t(b.name)};
};

/// The names in each batch, with a space after each batch.
template <class... Sources>
std::string batches(hail::sprite_view sprites, std::size_t room, const Sources&... sources) {
  std::vector<hail::instance> buffer(room);
  std::string names;
  const auto submit = [&](auto batch) {
    for (const hail::instance& one : batch.instances) names += static_cast<char>(one.tint);
    names += ' ';
  };
  hail::draw(hail::instance_buffer(buffer), sprites, screen, submit, sources...);
  return names;
}

template <class Source>
std::vector<hail::instance> instances(hail::sprite_view sprites, const Source& source,
                                      const hail::camera& view = screen) {
  std::vector<hail::instance> buffer(64);
  buffer.resize(hail::draw(hail::instance_buffer(buffer), sprites, view, [](auto /*batch*/) {}, source));
  return buffer;
}

template <class Pool>
void spawn(Pool& pool, const std::string& names, const std::string& kinds = "") {
  for (std::size_t i = 0; i < names.size(); ++i)
    pool.spawn({.name = names[i], .kind = kinds.empty() ? 0 : kinds[i] - '0'});
}

}  // namespace

TEST_CASE_TEMPLATE("order-keeping pools never flicker", Pool, hail::ordered_pool<Bullet, 8>,
                   hail::slot_pool<Bullet, 8>) {
  Pool pool;
  spawn(pool, "A");
  const auto b = pool.spawn({.name = 'B'});
  spawn(pool, "CD");
  pool.kill(b);
  spawn(pool, "E");
  for (int frame = 0; frame < 3; ++frame) {
    CHECK(batches(one_sprite, 16, hail::drawn(pool, named)) == "ACDE ");
    pool.step([](auto bullet) { bullet.x += 1; });
  }
}

TEST_CASE("layers come in order, within a pool and across pools") {
  const hail::sprite_table<3> sprites{{.layer = 0}, {.layer = 1}, {.layer = -1}};
  hail::ordered_pool<Bullet, 8> pool, other;
  spawn(pool, "ABCD", "1010");
  spawn(other, "xyz", "120");
  CHECK(batches(sprites, 16, hail::drawn(pool, named)) == "BD AC ");
  CHECK(batches(sprites, 16, hail::drawn(pool, named), hail::look{.at = {1, 1}, .tint = '*'},
                hail::drawn(other, named)) == "y BD*z ACx ");
}

TEST_CASE("one call for each texture that is in use, and one in all for an atlas") {
  hail::ordered_pool<Bullet, 8> pool;
  spawn(pool, "ABCDE", "20202");
  const hail::sprite_table<3> apart{{.texture = 0}, {.texture = 1}, {.texture = 2}}, atlas{{}, {}, {}};
  CHECK(batches(apart, 16, hail::drawn(pool, named)) == "BD ACE ");
  CHECK(batches(atlas, 16, hail::drawn(pool, named)) == "ABCDE ");
}

TEST_CASE_TEMPLATE("what is killed is gone, and is not looked at", Pool, hail::pool<Bullet, 8>,
                   hail::ordered_pool<Bullet, 8>) {
  Pool pool;
  spawn(pool, "AC");
  const auto b = pool.spawn({.name = 'B'});
  CHECK(batches(one_sprite, 16, hail::drawn(pool, named)) == "ACB ");
  pool.kill(b);
  const auto only_the_living = [](auto bullet) {
    CHECK(bullet.name != 'B');
    return named(bullet);
  };
  CHECK(batches(one_sprite, 16, hail::drawn(pool, only_the_living)) == "AC ");
  pool.each([&](auto bullet) {
    pool.kill(bullet);
    CHECK(instances(one_sprite, hail::drawn(pool, named)).size() == pool.size());
  });
  CHECK(batches(one_sprite, 16, hail::drawn(pool, named)).empty());
}

TEST_CASE("a batch ends where the buffer or the index type does") {
  const auto pool = std::make_unique<hail::ordered_pool<Bullet, 20'000>>();
  spawn(*pool, "0123456789");
  CHECK(batches(one_sprite, 4, hail::drawn(*pool, named)) == "0123 4567 89 ");

  spawn(*pool, std::string(19'990, 'x'));
  std::vector<hail::vec2<float>> vertices(80'000);
  std::vector<std::uint16_t> indices(120'000);
  const hail::quad_buffer buffer(vertices, indices, [](hail::corner c) { return hail::vec2{c.x, c.y}; });
  std::vector<std::size_t> sizes;
  const auto submit = [&](auto batch) {
    sizes.push_back(batch.vertices.size() / 4);
    CHECK(batch.indices.size() == sizes.back() * 6);
    CHECK(batch.indices[batch.indices.size() - 2] == batch.vertices.size() - 1);
  };
  CHECK(hail::draw(buffer, one_sprite, screen, submit, hail::drawn(*pool, named)) == 20'000);
  CHECK(sizes == std::vector<std::size_t>{16'384, 3616});
}

TEST_CASE_TEMPLATE("between ticks", Pool, hail::pool<Bullet, 4>, hail::pool<FixedBullet, 4>) {
  Pool pool;
  const auto centres = [&](float fraction) {
    std::vector<float> all;
    const auto look = [fraction](auto b) { return hail::look{.at = hail::between(b, fraction)}; };
    for (const auto& one : instances(one_sprite, hail::drawn(pool, look))) all.push_back(one.origin.x + 4);
    return all;
  };
  const auto mover = pool.spawn({.x = 10});
  pool.step([](auto b) {
    hail::remember(b);
    b.x += 4;
  });
  pool.spawn({.x = 200});
  CHECK(centres(0) == std::vector<float>{10, 200});
  CHECK(centres(0.5F) == std::vector<float>{12, 200});
  CHECK(centres(1) == std::vector<float>{14, 200});
  hail::teleport(*pool.get(mover), 200, 0);
  CHECK(centres(0.5F) == std::vector<float>{200, 200});
}

TEST_CASE("a sprite turns about its pivot, by an angle or along a direction") {
  const hail::sprite_table<1> sprites{{.width = 8, .height = 4, .pivot = {0, 0.5F}}};
  const hail::instance turned =
      instances(sprites, hail::look{.at = {100, 50}, .facing = 90_deg, .scale = {2, 1}})[0];
  CHECK(turned.origin == hail::vec2{102.0F, 50.0F});
  CHECK(turned.across == hail::vec2{0.0F, 16.0F});
  CHECK(turned.down == hail::vec2{-4.0F, 0.0F});
  CHECK(instances(sprites, hail::look{.at = {9, 9}, .facing = {3_fx, 4_fx}})[0].across.y ==
        doctest::Approx(6.4).epsilon(1e-4));
  CHECK(instances(sprites, hail::look{.at = {9, 9}, .facing = {0, 0}})[0].across == hail::vec2{8.0F, 0.0F});
}

TEST_CASE("frames loop or stay on the last, at any age") {
  const hail::sprite strip{.area = {0, 0, 9, 9}, .frames = 3, .ticks_per_frame = 7, .frame_gap = 1};
  hail::sprite once = strip;
  once.loops = false;
  const hail::sprite_table<2> sprites{strip, once};
  for (const int age : {-1, 0, 6, 7, 20, 21, 49, 1000, 8'388'607, 8'388'608, 100'000'019, INT32_MAX}) {
    const int frame = hail::greater(age, 0) / 7;
    CHECK(instances(sprites, hail::look{.kind = 0, .age = age})[0].area.x ==
          static_cast<float>(frame % 3 * 10));
    CHECK(instances(sprites, hail::look{.kind = 1, .age = age})[0].area.x ==
          static_cast<float>(hail::lesser(frame, 2) * 10));
  }
  CHECK(instances(sprites, hail::look{.kind = 1, .age = std::int64_t{1} << 32})[0].area.x == 20);
}

TEST_CASE("an area within 0 to 1 gives corners within it") {
  const auto check = [](const hail::sprite& sprite) {
    const hail::sprite_table<1> sprites{sprite};
    for (const std::uint32_t frame : {0U, sprite.frames - 1}) {
      const hail::rect area = instances(sprites, hail::look{.age = frame})[0].area;
      for (const float edge : {area.x, area.x + area.width, area.y, area.y + area.height})
        CHECK((edge >= 0 && edge <= 1));
      const float exact = sprite.area.x + static_cast<float>(frame) * (sprite.area.width + sprite.frame_gap);
      CHECK(hail::abs(area.x - exact) < 1e-6F);
    }
  };
  for (std::uint32_t frames = 1; frames < 100; ++frames) {
    CAPTURE(frames);
    const float part = 1 / static_cast<float>(frames), last = part * static_cast<float>(frames - 1);
    check({.area = {0, last, part, part}, .frames = frames});
    check({.area = {1, 1 - last, -part, -part}, .frames = frames, .loops = false});
    check({.area = {part / 3, 0, part * 2 / 3, 1}, .frames = frames, .frame_gap = part / 3});
    check({.area = {last + part, last + part, -part, -part}});
  }
  const hail::sprite_table<1> repeating{{.area = {0.5F, -1, 0.75F, 3}}};
  const hail::rect kept = instances(repeating, hail::look{})[0].area;
  CHECK((kept.x == 0.5F && kept.y == -1 && kept.width == 0.75F && kept.height == 3));
}

TEST_CASE("a direction of any length gives the same facing") {
  for (const float length : {1e-42F, 1e-25F, 1e-15F, 1.0F, 1e15F, 1e20F, 3e38F}) {
    CAPTURE(length);
    const auto across = instances(one_sprite, hail::look{.facing = {-length, length}})[0].across;
    CHECK(hail::distance(across, {-5.65685F, 5.65685F}) < 1e-3F);
  }
}

namespace game {
struct callback {
  void operator()(auto... /*anything*/) const {}
};
// Argument-dependent lookup would prefer these to the library's own.
void outline(const hail::capsule<float>&, const hail::camera&, callback&) = delete;
void draw(const hail::instance_buffer<hail::instance>&, hail::sprite_view, const hail::camera&, callback&,
          std::span<const hail::drawable>) = delete;
}  // namespace game

TEST_CASE("a game's own functions are not taken for the library's") {
  hail::instance records[1];
  hail::outline(hail::circle{5.0F, 5, 5}, screen, game::callback{});
  CHECK(hail::draw(hail::instance_buffer(records), one_sprite, screen, game::callback{}, hail::look{}) == 1);
}

TEST_CASE("the camera culls by each sprite's drawn size, on all four sides") {
  const hail::sprite_table<2> sprites{{.width = 8, .height = 4}, {.width = 500, .height = 500}};
  hail::camera view(400, 240, 2);
  view.centre_on(hail::vec2{1100_fx, 1060_fx});
  CHECK(view.to_screen({1000, 1000}) == hail::vec2{0.0F, 0.0F});
  CHECK(view.to_world({400, 240}) == hail::vec2{1200.0F, 1120.0F});
  CHECK(view.view().width == 200);
  const auto shows = [&](int x, int y) {
    return !instances(sprites, hail::look{.at = {x, y}}, view).empty();
  };
  CHECK((shows(997, 1050) && shows(1203, 1050) && shows(1100, 999) && shows(1100, 1121)));
  CHECK(!(shows(996, 1050) || shows(1204, 1050) || shows(1100, 998) || shows(1100, 1122)));
}

TEST_CASE("wild values draw nothing, and never reach the vertex function") {
  std::vector<hail::look> looks{{.at = {5, 5}}};
  for (const float wild :
       {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1e30F}) {
    looks.insert(
        looks.end(),
        {{.at = {wild, 5}}, {.at = {5, wild}}, {.scale = wild}, {.at = {5, 5}, .facing = {wild, 1}}});
  }
  hail::vec2<int> vertices[64];
  std::uint8_t indices[96];
  const hail::quad_buffer buffer(vertices, indices,
                                 [](hail::corner c) { return hail::vec2{int(c.x), int(c.y)}; });
  CHECK(hail::draw(
            buffer, one_sprite, screen, [](auto /*batch*/) {},
            hail::drawn(looks, [](hail::look l) { return l; })) == 4);
}

TEST_CASE("replacing a sprite regroups the table, and a kind with no sprite is not drawn") {
  hail::sprite_table<4> sprites{{.layer = 1}, {.layer = 2}, {.layer = 3}};
  hail::table<Bullet, 4> table;
  for (const int kind : {0, 1, 2, 3}) table.push_back({.name = static_cast<char>('A' + kind), .kind = kind});
  for (int layer = 4; layer < 20; ++layer) sprites.set(0, {.layer = layer});
  CHECK(batches(sprites, 16, hail::drawn(table, named)) == "B C A ");
  sprites.set(1, {.layer = 19});
  CHECK(batches(sprites, 16, hail::drawn(table, named)) == "C AB ");
}

TEST_CASE("an absurd sprite hides no other") {
  const hail::sprite_table<3> sprites{
      {}, {.width = 1e30F}, {.height = std::numeric_limits<float>::infinity()}};
  hail::ordered_pool<Bullet, 8> pool;
  spawn(pool, "ABCD", "0120");
  CHECK(batches(sprites, 8, hail::drawn(pool, named)) == "AD ");
}

TEST_CASE("an entity gives any number of sprites, which take their places by layer") {
  const hail::sprite_table<2> sprites{{}, {.layer = 1}};
  const std::string words[]{"Boss", "", std::string(70, 'x'), "Arm"};
  const auto letters = [](const std::string& word, auto add) {
    for (const char letter : word) add(hail::look{.kind = letter < 'a', .tint = std::uint32_t(letter)});
  };
  CHECK(batches(sprites, 100, hail::drawn(words, letters)) == "oss" + words[2] + "rm BA ");
  CHECK(batches(sprites, 73, hail::drawn(words, letters)) == "oss" + words[2] + " rm BA ");
}

TEST_CASE("a vertex function that copies all but one corner's fields is obeyed") {
  struct vertex {
    float x, y, u, v;
    std::uint32_t tint;
  };
  std::vector<vertex> vertices(400);
  std::vector<int> indices(600);
  const auto to_vertex = [](hail::corner c) {
    return vertex{c.x, c.y, c.u, c.v, c.x == 94 && c.u + c.v == 2 ? 0 : c.tint};
  };
  std::vector<hail::look> looks;
  for (int x = 10; x < 110; ++x) looks.push_back({.at = {x, 9}});
  hail::draw(
      hail::quad_buffer(vertices, indices, to_vertex), one_sprite, screen, [](auto /*batch*/) {},
      hail::drawn(looks, [](hail::look l) { return l; }));
  CHECK(std::count_if(vertices.begin(), vertices.end(), [](vertex v) { return v.tint == hail::white; }) ==
        399);
  CHECK(vertices[4 * 80 + 2].tint == 0);
}

TEST_CASE("submit may move the buffer to other vertices") {
  const hail::sprite_table<3> sprites{{}, {.layer = 1}, {.layer = 2}};
  hail::ordered_pool<Bullet, 16> pool;
  spawn(pool, "ABCDEFGHI", "012222222");
  std::vector<std::vector<std::uint32_t>> mapped{std::vector<std::uint32_t>(12)};
  int indices[18];
  hail::quad_buffer buffer(mapped[0], indices, [](hail::corner c) { return c.tint; });
  std::string names;
  const auto submit = [&](auto batch) {
    for (std::size_t i = 0; i < batch.vertices.size(); i += 4) names += static_cast<char>(batch.vertices[i]);
    names += ' ';
    buffer.set_vertices(mapped.emplace_back(mapped.size() % 2 == 0 ? 12U : 8U));
  };
  CHECK(hail::draw(buffer, sprites, screen, submit, hail::drawn(pool, named)) == 9);
  CHECK(names == "A B CDE FG HI ");
  CHECK(mapped[3][0] == 'F');
}

TEST_CASE("a source that submit empties is read no further") {
  hail::instance records[10];
  std::vector<int> things(200);
  const auto release = [&](auto /*batch*/) { things = std::vector<int>(); };
  CHECK(hail::draw(hail::instance_buffer(records), one_sprite, screen, release,
                   hail::drawn(things, [](int x) { return hail::look{.at = {x, 0}}; })) == 64);

  hail::pool<Bullet, 200> pool;
  spawn(pool, std::string(200, 'x'));
  CHECK(test::reports("removed or moved", [&] {
    const auto clear = [&](auto /*batch*/) { pool.clear(); };
    CHECK(hail::draw(hail::instance_buffer(records), one_sprite, screen, clear, hail::drawn(pool, named)) ==
          64);
  }));
}

TEST_CASE("misuse is reported, and the rest is drawn") {
  hail::sprite_table<2> sprites{{}, {.layer = 1}};
  hail::ordered_pool<Bullet, 8> pool;
  spawn(pool, "ABC", "090");
  CHECK(test::reports("beyond the sprite table",
                      [&] { CHECK(batches(sprites, 4, hail::drawn(pool, named)) == "AC "); }));
  CHECK(
      test::reports("beyond the sprite table", [&] { batches(sprites, 4, hail::look{.kind = 1LL << 32}); }));
  CHECK(test::reports("no room", [&] { batches(sprites, 0, hail::look{}); }));
  CHECK(test::reports("capacity", [&] { sprites.set(-1, {}); }));
  CHECK(test::reports("at least one frame", [&] { sprites.set(0, {.frames = 0}); }));

  const int many[300]{};  // With two layers they are read twice.
  int calls = 0;
  const auto fickle = [&](int /*thing*/) { return hail::look{.kind = ++calls > 150}; };
  CHECK(test::reports("changed during a draw", [&] { batches(sprites, 300, hail::drawn(many, fickle)); }));
}
