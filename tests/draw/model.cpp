// Random scenes, against a model that draws one sprite at a time in double precision.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>
#include <vector>

#include <hailshot/draw.hpp>
#include <hailshot/math.hpp>
#include <hailshot/pool.hpp>

#include "support/paths.hpp"

namespace {

template <template <class> class F>
struct Thing {
  F<float> x{}, y{}, along{}, across{};
  F<hail::angle> heading{};
  F<std::uint32_t> number{};
  F<std::uint16_t> kind{}, age{};
};

struct quad {
  int layer;
  std::uint32_t texture, number;
  std::array<std::array<double, 4>, 4> corners;  // x, y, u, v.
  double overlap = 0;                            // With the screen, in pixels.
};

quad model_quad(const hail::value<Thing>& t, const hail::sprite& s, const hail::camera& view) {
  const auto d = [](auto n) { return static_cast<double>(n); };
  const double turn = t.heading.raw * (2 * M_PI / 0x1p32);
  const std::uint32_t shown = t.age / s.ticks_per_frame,
                      frame = s.loops ? shown % s.frames : std::min(shown, s.frames - 1);
  quad q{s.layer, s.texture, t.number, {}};
  double left = 1e9, right = -1e9, top = 1e9, bottom = -1e9;
  for (std::size_t i = 0; i < 4; ++i) {
    const double u = i == 1 || i == 2, v = i >= 2;
    const double x = (u - d(s.pivot.x)) * d(s.width * t.along),
                 y = (v - d(s.pivot.y)) * d(s.height * t.across);
    q.corners[i] = {(d(t.x - view.corner.x) + x * std::cos(turn) - y * std::sin(turn)) * d(view.zoom),
                    (d(t.y - view.corner.y) + x * std::sin(turn) + y * std::cos(turn)) * d(view.zoom),
                    d(s.area.x) + u * d(s.area.width) + frame * d(s.area.width + s.frame_gap),
                    d(s.area.y) + v * d(s.area.height)};
    left = std::min(left, q.corners[i][0]), right = std::max(right, q.corners[i][0]);
    top = std::min(top, q.corners[i][1]), bottom = std::max(bottom, q.corners[i][1]);
  }
  q.overlap = std::min({right, bottom, d(view.width) - left, d(view.height) - top});
  return q;
}

// Vertex formats of five words, of a size that is no multiple of four, and with padding.
struct plain_vertex {
  float x, y, u, v;
  std::uint32_t number;
  static plain_vertex from(hail::corner c) { return {c.x, c.y, c.u, c.v, c.tint}; }
  static constexpr double error = 0.01;
};
struct short_vertex {
  std::int16_t x, y, u, v;
  std::uint16_t number;
  static short_vertex from(hail::corner c) {
    return {std::int16_t(c.x), std::int16_t(c.y), std::int16_t(c.u), std::int16_t(c.v),
            std::uint16_t(c.tint)};
  }
  static constexpr double error = 1.01;
};
struct padded_vertex {
  std::uint8_t marks[3];
  std::uint16_t number;
  double x, y;
  float u, v;
  static padded_vertex from(hail::corner c) {
    return {{1, 2, 3}, std::uint16_t(c.tint), double(c.x), double(c.y), c.u, c.v};
  }
  static constexpr double error = 0.01;
};

template <class Pool, class Vertex, class Look = hail::look>
void check_scene(std::uint64_t seed) {
  CAPTURE(seed);
  hail::random random(seed);
  hail::camera view(320, 200, random.between(0.5F, 2));
  view.corner = {random.between(-50, 50.0F), random.between(-50, 50.0F)};

  std::vector<hail::sprite> sprites(1 + random.below(random.chance(1, 2) ? 8U : 40U));
  hail::sprite_table<40> table;
  const std::uint32_t textures = 1 + random.below(2U) * random.below(5U),
                      most_frames = 1 + random.below(2U) * 4;
  const int layers = 1 + random.below(2) * random.below(3);
  for (std::size_t kind = 0; kind < sprites.size(); ++kind) {
    sprites[kind] = {random.between(2, 40.0F),
                     random.between(2, 40.0F),
                     {random.between(0, 99.0F), random.between(0, 99.0F), random.between(1, 9.0F),
                      random.between(1, 9.0F)},
                     random.below(textures),
                     random.below(layers),
                     {random.fraction(), random.fraction()},
                     1 + random.below(most_frames),
                     1 + random.below(9U),
                     random.fraction(),
                     random.chance(1, 2)};
    table.set(kind, sprites[kind]);
  }

  const auto pool = std::make_unique<Pool>();
  std::vector<hail::handle<Thing>> handles;
  const float spread = random.chance(1, 2) ? 1 : random.between(1, 4.0F);
  const hail::rect seen = view.view();
  for (std::uint32_t number = 0, count = random.below(700U); number < count; ++number) {
    const hail::value<Thing> thing{seen.x + seen.width * (0.5F + random.between(-0.5F, 0.5F) * spread),
                                   seen.y + seen.height * (0.5F + random.between(-0.5F, 0.5F) * spread),
                                   random.between(-2, 2.0F),
                                   random.between(-2, 2.0F),
                                   random.heading(),
                                   number,
                                   std::uint16_t(random.below(sprites.size())),
                                   std::uint16_t(random.next())};
    const bool on_the_edge = std::abs(model_quad(thing, sprites[thing.kind], view).overlap) < 0.01;
    if (!on_the_edge) handles.push_back(pool->spawn(thing));
  }
  const int deaths_in_100 = std::array{0, 2, 50}[random.below(3U)];
  for (const auto handle : handles) {
    if (random.chance(deaths_in_100, 100)) pool->kill(handle);
  }

  std::vector<quad> expected;
  std::as_const(*pool).each([&](auto t) {
    if (const quad q = model_quad(pool->value_of(t), sprites[t.kind], view); q.overlap > 0)
      expected.push_back(q);
  });
  std::stable_sort(expected.begin(), expected.end(), [](const quad& a, const quad& b) {
    return std::pair(a.layer, a.texture) < std::pair(b.layer, b.texture);
  });

  const std::size_t room = 1 + random.below(std::array{10U, 200U, 1500U}[random.below(3U)]);
  std::vector<Vertex> vertices(4 * room), first_path;
  std::vector<std::uint16_t> indices(6 * room);
  const hail::quad_buffer buffer(vertices, indices, [](hail::corner c) { return Vertex::from(c); });
  const auto look = [](auto t) {
    return Look{{t.x, t.y}, t.kind, t.heading, {t.along, t.across}, t.number, t.age};
  };
  test::on_every_path([&] {
    std::size_t next = 0, wrong = 0;
    const auto submit = [&](auto batch) {
      const std::size_t count = batch.vertices.size() / 4, end = next + count;
      REQUIRE((count > 0 && end <= expected.size()));
      // Only a full buffer splits a group.
      CHECK((count == room || end == expected.size() || expected[end].layer != batch.layer ||
             expected[end].texture != batch.texture));
      for (std::size_t i = 0; i < 4 * count; ++i) {
        const Vertex& v = batch.vertices[i];
        const quad& q = expected[next + i / 4];
        const auto& [x, y, u, w] = q.corners[i % 4];
        const double error = std::max({std::abs(double(v.x) - x), std::abs(double(v.y) - y),
                                       std::abs(double(v.u) - u), std::abs(double(v.v) - w)});
        wrong += !(error < Vertex::error) || v.number != q.number || batch.layer != q.layer ||
                 batch.texture != q.texture;
        if constexpr (requires { v.marks; }) wrong += v.marks[0] != 1 || v.marks[1] != 2 || v.marks[2] != 3;
        if (first_path.size() == 4 * next + i) first_path.push_back(v);
        wrong += v.x != first_path[4 * next + i].x || v.y != first_path[4 * next + i].y;
      }
      next = end;
    };
    CHECK(hail::draw(buffer, table, view, submit, hail::drawn(*pool, look)) == expected.size());
    CHECK(next == expected.size());
    CHECK(wrong == 0);
  });
}

}  // namespace

TEST_CASE("random scenes come out as the model has them, with the same bits on every path") {
  for (std::uint64_t seed = 0; seed < 200; seed += 4) {
    check_scene<hail::ordered_pool<Thing, 700>, plain_vertex>(seed);
    check_scene<hail::ordered_pool<Thing, 700>, plain_vertex, hail::wide_look>(seed + 1);
    check_scene<hail::pool<Thing, 700, hail::aos>, short_vertex>(seed + 2);
    check_scene<hail::slot_pool<Thing, 700>, padded_vertex>(seed + 3);
  }
}

TEST_CASE("the usual vertex layouts hold what the vertex function gives") {
  const hail::sprite_table<2> sprites{{.width = 6, .area = {1, 2, 3, 4}}, {.height = 9, .layer = -1}};
  hail::random random(1);
  std::vector<hail::look> looks(150);
  for (hail::look& one : looks)
    one = {{random.between(-20, 400), 50}, random.below(2), random.heading(), 1, random.next()};
  const auto vertices = [&](auto to_vertex) {
    std::vector<decltype(to_vertex(hail::corner{}))> all(600);
    std::vector<int> indices(900);
    hail::draw(
        hail::quad_buffer(all, indices, to_vertex), sprites, {400, 240}, [](auto /*batch*/) {},
        hail::drawn(looks, [](hail::look l) { return l; }));
    return all;
  };
  // A function pointer is always called for each corner.
  const auto check = [&](auto to_vertex) {
    test::on_every_path([&] { CHECK(vertices(to_vertex) == vertices(+to_vertex)); });
  };
  check([](hail::corner c) { return std::array{c.x, c.y, c.u, c.v}; });
  check(
      [](hail::corner c) { return std::array{c.x, c.y, c.red(), c.green(), c.blue(), c.alpha(), c.u, c.v}; });
  check([](hail::corner c) {
    const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
    return std::array{bits(c.x), bits(c.y), c.tint, bits(c.u), bits(c.v)};
  });
}

TEST_CASE("a game's own container may be shorter than a vector, with no warning from the optimiser") {
  struct {
    float xs[6]{1, 2, 3};
    std::size_t used = 3;
    [[nodiscard]] std::size_t size() const { return used; }
    float operator[](std::size_t i) const { return xs[i]; }
  } few;
  hail::instance records[6];
  const auto source = hail::drawn(few, [](float x) { return hail::look{.at = {x, x}}; });
  CHECK(hail::draw(
            hail::instance_buffer(records), hail::sprite_table<1>{hail::sprite{}}, {9, 9},
            [](auto /*batch*/) {}, source) == 3);
}

namespace {

struct own_vector {
  hail::fixed x, y;
};

template <template <class> class F>
struct Spark {
  F<own_vector> place{}, velocity{};
  F<hail::last_position<hail::fixed>> last{};
  F<std::int8_t> age{};
  static constexpr auto& hail_position(auto& s) { return s.place; }
};

template <template <class> class F>
struct Mote {
  F<float> left{}, top{};
  F<hail::vec2<float>> velocity{};
  F<hail::last_position<>> last{};
  F<std::int8_t> age{};
  static constexpr auto hail_position(auto& m) { return hail::xy_fields{m.left, m.top}; }
};

}  // namespace

TEST_CASE_TEMPLATE("wide looks match plain ones, between ticks and with a game's own positions", Pool,
                   hail::pool<Spark, 100>, hail::pool<Mote, 100>) {
  const hail::sprite_table<1> sprites{{.width = 2, .height = 2, .frames = 5}};
  const auto instances = [&](const auto& source) {
    std::vector<hail::instance> all(100);
    hail::draw(hail::instance_buffer(all), sprites, {400, 240}, [](auto /*batch*/) {}, source);
    return all;
  };
  test::on_every_path([&] {
    Pool pool;
    int count = 0;
    const auto spawn = [&](int more) {
      for (; more > 0; --more, ++count) {
        auto made = *pool.get(pool.spawn({.velocity = {0, 3}, .age = std::int8_t(count - 9)}));
        hail::teleport(made, count, 10);
      }
    };
    spawn(20);
    pool.step_wide([](auto b) {
      hail::remember(b);
      hail::teleport(b, hail::position_of(b).x, 40);
    });
    spawn(20);
    pool.step_wide([](auto b) {
      const auto before = b.last;
      hail::remember(b);
      hail::where(b.age < 11, b.last) = before;
      hail::set_position(b, hail::vec2{hail::position_of(b).x, hail::position_of(b).y + 8});
    });
    spawn(40);

    const auto plain = instances(hail::drawn(pool, [](auto b) {
      return hail::look{.at = hail::between(b, 0.25F), .facing = b.velocity, .age = b.age};
    }));
    const auto wide = instances(hail::drawn(pool, [](auto b) {
      return hail::wide_look{.at = hail::between(b, 0.25F), .facing = b.velocity, .age = b.age};
    }));
    const auto still = instances(hail::drawn(pool, [](auto b) { return hail::wide_look{.at = b}; }));
    CHECK(hail::hash(plain) == hail::hash(wide));
    for (std::size_t i = 0; i < 80; ++i) {
      CHECK(wide[i].origin.y + 1 == doctest::Approx(i < 20 ? 48 : i < 40 ? 12 : 10));
      CHECK(still[i].origin == hail::vec2{float(i) - 1, i < 20 ? 47.0F : i < 40 ? 17.0F : 9.0F});
    }
  });
}
