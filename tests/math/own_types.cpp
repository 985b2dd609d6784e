// An entity that declares where its position and velocity are behaves as one with the usual field names.
#include <hailshot/hailshot.hpp>

#include <doctest/doctest.h>

#include <memory>
#include <vector>

using namespace hail::literals;

namespace {

template <template <class> class F>
struct Usual {
  F<float> x{}, y{}, vx{}, vy{}, radius = 3;
};

template <template <class> class F>
struct Rocket {
  F<hail::vec2<float>> pos{};
  F<float> dx{}, dy{}, radius = 3;

  static constexpr auto& hail_position(auto& r) { return r.pos; }
  static constexpr auto hail_velocity(auto& r) { return hail::xy_fields{r.dx, r.dy}; }
};

template <template <class> class F>
struct UsualHeaded {
  F<float> x{}, y{}, speed{}, radius = 3;
  F<hail::angle> heading{};
};

/// As another library would declare it.
struct Vector2 {
  float x, y;
};

constexpr Vector2 operator*(Vector2 v, double n) {
  return {v.x * static_cast<float>(n), v.y * static_cast<float>(n)};
}
constexpr Vector2 operator*(int n, Vector2 v) { return v * n; }
constexpr Vector2 operator/(Vector2 v, double n) { return v * (1 / n); }

template <template <class> class F>
struct Tank {
  F<Vector2> place{};
  F<float> pace{}, radius = 3;
  F<hail::angle> bearing{};

  static constexpr auto& hail_position(auto& t) { return t.place; }
  static constexpr auto& hail_speed(auto& t) { return t.pace; }
  static constexpr auto& hail_heading(auto& t) { return t.bearing; }
};

/// Uses each part of the library, and lists all that it sees.
template <template <template <class> class> class Entity>
std::vector<float> play() {
  struct world {
    hail::pool<Entity, 64> things;
    hail::grid<64> grid;
    hail::crowd<64> crowd;
  };
  const auto memory = std::make_unique<world>();
  auto& things = memory->things;
  auto& grid = memory->grid;
  std::vector<float> seen;
  const auto see = [&](const auto& point) {
    seen.insert(seen.end(), {hail::position_of(point).x, hail::position_of(point).y});
  };
  const auto see_first = [&](const auto& row, const auto&... /*rest*/) { see(row); };
  const Vector2 player{120, 90};

  hail::fire(things, hail::ring(40) | hail::ahead(12), {100, 100, 0_deg, 2});
  things.step_wide([&](auto b) {
    hail::accelerate(b, 0.5F, 6);
    hail::home(b, player, 9_deg);
    hail::move(b);
    return hail::in_view(hail::box<float>{90, 0, 400, 240}, b, 1);
  });
  hail::split(things, *things.begin(), hail::fan(3, 40_deg));
  memory->crowd.separate(things);

  const hail::tile_map walls{16, 16, 16.0F, [](int column, int /*row*/) { return column == 7; }};
  things.each([&](auto b) { hail::move_among(b, walls, hail::at_wall::bounce); });

  hail::collide(*things.begin(), things, see_first);
  grid.collide(things, things, see_first);
  grid.sweep(things, things, see_first);
  {
    const auto built = grid.build(things);
    see(*things.get(built.nearest(player)));
    see(*things.get(built.nearest(*things.begin())));
  }
  hail::ring_formation<>{100, 100, 3, 8, {15}}.collide(things, see_first);
  see(hail::avoid(player, things, 50));
  see(hail::seek(player, things, 50));
  see(hail::lookahead<>({.position = {115, 95}}).watch(things).dodge());

  float travelled = 0;
  hail::follow(*things.begin(), hail::path<>::polyline({{0, 0}, {30, 40}}), travelled, 5);
  hail::camera camera(400, 240);
  camera.centre_on(*things.begin());
  see(camera.corner);
  things.each([&](auto b) { see(b), see(hail::velocity_of(b)), see(hail::look{.at = b}.at); });
  return seen;
}

}  // namespace

TEST_CASE("a position in a vector and a velocity under other names serve everywhere") {
  const std::vector<float> usual = play<Usual>();
  CHECK(usual.size() > 200);
  CHECK(play<Rocket>() == usual);
}

TEST_CASE("a heading and a speed under other names serve everywhere") {
  CHECK(play<Tank>() == play<UsualHeaded>());
}

TEST_CASE("a vec2 keeps its own operators beside those of a vector that it converts to") {
  const hail::vec2<float> v{3, 4};
  CHECK(v * 0.5 == hail::vec2<float>{1.5F, 2});
  CHECK(2 * v == hail::vec2<float>{6, 8});
  CHECK(v / 4.0 == hail::vec2<float>{0.75F, 1});
  const Vector2 own = v;
  CHECK((2 * own / 4.0).y == 2);
}

TEST_CASE("anything with x and y is a point") {
  struct mouse_position {
    int x, y;
  };
  const mouse_position mouse{3, 4};
  hail::value<Rocket> rocket;
  CHECK(hail::distance(rocket, mouse) == 5);
  CHECK(hail::distance(mouse, hail::vec2<hail::fixed>{}) == 5);
  CHECK(hail::distance(mouse_position{}, mouse) == 5);
  CHECK(hail::aim(Vector2{3, 0}, mouse) == 90_deg);
  hail::set_position(rocket, mouse);
  hail::set_velocity(rocket, Vector2{1, 0});
  hail::accelerate(rocket, Vector2{0, 2}, 9);
  hail::move(rocket, 2);
  CHECK(hail::within(rocket, {5, 8}, 0.001F));
}
