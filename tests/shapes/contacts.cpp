// Contacts at the edges of what is possible: overlaps at the start, no thickness, and the ends of the range.
#include <hailshot/collision/hit_rules.hpp>
#include <hailshot/math/body.hpp>
#include <limits>

#include "shapes/referee.hpp"

namespace tags {
struct ground;
namespace {
template <int Number>
struct team {};
}  // namespace
}  // namespace tags

namespace {

using hail::box;
using hail::capsule;
using hail::circle;
using hail::fixed;
using hail::moving;
using test::close_to;

template <class T>
moving<circle<T>> ray(T x, std::type_identity_t<T> y, std::type_identity_t<T> by_x,
                      std::type_identity_t<T> by_y) {
  return {{x, y, 0}, by_x, by_y};
}

TEST_CASE_TEMPLATE("shapes that start overlapped get the shortest way out", T, float, fixed) {
  const auto sunk = sweep(moving{box<T>{10, -16, 26, T{0.0005F}}, 3, 0}, box<T>{0, 0, 400, 16});
  CHECK((sunk.time == 0 && sunk.normal == hail::vec2<T>{0, -1}));
  CHECK((close_to(sunk.depth, 0.0005) && close_to(sunk.point, 18, 0.00025)));

  const auto skewered = sweep(circle<T>{30, 10, 2}, capsule<T>{0, 0, 90, 30, 1});
  CHECK((close_to(skewered.depth, 3) && close_to(dot(skewered.normal, hail::vec2<T>{3, 1}), 0)));
  CHECK(sweep(moving{circle<T>{0, 0, 1}, 9, 0}, circle<T>{5, 0, 1}).depth == 0);
}

TEST_CASE_TEMPLATE("nothing without thickness slips along a seam", T, float, fixed) {
  const box<T> upper{40, 0, 56, 16}, lower{40, 16, 56, 32}, diagonal{56, 16, 72, 32};
  for (const box<T>& wall : {upper, lower}) {
    const auto at = sweep(ray<T>(0, 16, 100, 0), wall);
    CHECK((at.hit && close_to(at.time, 0.4) && close_to(at.point, 40, 16) && close_to(at.normal, -1, 0)));
    CHECK(close_to(sweep(moving{box<T>{-9, 16, 0, 16}, 100, 0}, wall).time, 0.4));
    CHECK(close_to(sweep(moving{capsule<T>{-9, 16, 0, 16, 0}, 100, 0}, wall).time, 0.4));
    CHECK(sweep(moving{wall, -100, 0}, circle<T>{0, 16, 0}));
    CHECK(sweep(ray<T>(50, 16, 1, 0), wall));
    CHECK(overlaps(capsule<T>{0, 16, 100, 16, 0}, wall));
  }
  CHECK(sweep(ray<T>(66, 6, -20, 20), diagonal));
  CHECK(sweep(ray<T>(0, 5, 100, 0), circle<T>{50, 0, 5}));
}

TEST_CASE_TEMPLATE("a bare point on an outline only touches it, whatever kind of shape it is", T, float,
                   fixed) {
  const auto check = [](const auto& target, bool has_inside) {
    for (const T y : {T{0}, T{1}}) {
      const auto agrees = [&](const auto& point) {
        const bool inside = has_inside && y == 1;
        return overlaps(point, target) == inside && overlaps(target, point) == inside &&
               sweep(point, target).hit == inside &&
               sweep(moving{point, 0, 2}, target).hit == (has_inside || y == 0);
      };
      CHECK(agrees(circle<T>{4, y, 0}));
      CHECK(agrees(box<T>{4, y, 4, y}));
      CHECK(agrees(capsule<T>{4, y, 4, y, 0}));
      CHECK(agrees(hail::oriented_box<T>{4, y, 0, 0}));
    }
  };
  check(circle<T>{4, 4, 4}, true);
  check(box<T>{0, 0, 8, 8}, true);
  check(box<T>{0, 0, 8, 0}, false);
  check(capsule<T>{0, 4, 8, 4, 4}, true);
  check(capsule<T>{0, 0, 8, 0, 0}, false);
  check(hail::polygon<T>{{0, 0}, {8, 0}, {4, 8}}, true);
}

TEST_CASE_TEMPLATE("a ray at the joint of two lines, or of two polygons, hits one", T, float, fixed) {
  test::maker<T> numbers;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const hail::vec2<T> joint{numbers.place(), numbers.place()};
    const hail::angle heading = numbers.heading();
    const auto near = [&](int x, int y) { return joint + hail::rotated(hail::vec2{T(x), T(y)}, heading); };
    const auto from = near(-30, 0), by = near(30, 0) - from, up = near(3, -9), down = near(-2, 7),
               back = near(9, 0);
    const auto shot = ray(from.x, from.y, by.x, by.y);
    CHECK((sweep(shot, capsule{joint.x, joint.y, up.x, up.y, T{}}) ||
           sweep(shot, capsule{down.x, down.y, joint.x, joint.y, T{}})));
    CHECK(
        (sweep(shot, hail::polygon<T>{joint, up, back}) || sweep(shot, hail::polygon<T>{joint, down, back})));
  }
}

TEST_CASE_TEMPLATE("what has thickness slides along a surface, and a ray may leave one", T, float, fixed) {
  for (const box<T>& floor : {box<T>{0, 0, 99, 16}, box<T>{0, 0, 99, 0}}) {
    CHECK_FALSE(sweep(moving{box<T>{10, -16, 26, 0}, 3, 0}, floor));
    CHECK_FALSE(sweep(moving{circle<T>{10, -4, 4}, 3, 0}, floor));
  }
  const hail::oriented_box<T> turned{8, 8, 8, 8, hail::quarter_turn};
  for (const int x : {0, 5, 16}) {
    CHECK_FALSE(sweep(ray<T>(T(x), 0, 3, -4), box<T>{0, 0, 16, 16}));
    CHECK_FALSE(sweep(ray<T>(T(x), 0, 3, -4), turned));
  }
}

TEST_CASE_TEMPLATE("nothing without thickness is crossed unseen", T, float, fixed) {
  const auto is_seen = [](auto shot, const auto& target) {
    for (int tick = 0; tick < 40; ++tick, shot.shape.x += shot.vx, shot.shape.y += shot.vy) {
      if (sweep(shot, target)) return true;
    }
    return false;
  };
  CHECK(is_seen(ray<T>(0, 0, 4, 0), box<T>{20, -5, 20, 5}));
  CHECK(is_seen(ray<T>(0, 0, 4, 0), box<T>{20, 0, 20, 0}));
  CHECK(is_seen(ray<T>(0, 0, 4, 3), circle<T>{20, 15, 0}));
  CHECK(is_seen(ray<T>(0, 0, 4, 4), box<T>{20, 0, 40, 20}));
  // Each line passes through a place where the shot ends a tick, give or take rounding.
  test::maker<T> numbers;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const hail::angle heading = numbers.heading();
    const auto by = hail::polar(heading, T{3.7F}), side = hail::polar(heading + hail::degrees(70), T{9});
    const auto shot = ray(numbers.place(), numbers.place(), by.x, by.y);
    const auto at = hail::position_of(shot.shape) + by * T{7};
    CHECK(is_seen(shot, capsule{at.x - side.x, at.y - side.y, at.x + side.x, at.y + side.y, T{}}));
    CHECK(is_seen(shot, hail::oriented_box{at.x, at.y, T{9}, T{}, heading + hail::degrees(50)}));
  }
}

TEST_CASE("a ray of any length hits, and nearer things first") {
  const auto check = [](float length, const auto& near, const auto& far) {
    const auto by = hail::vec2<float>{1, 0} * length;
    const auto first = sweep(ray(0.0F, 0, by.x, by.y), near), second = sweep(ray(0.0F, 0, by.x, by.y), far);
    CHECK((first && second && first.time < second.time));
    CHECK((close_to(first.point, 45, 0, 0.01) && close_to(first.normal, -1, 0)));
    CHECK_FALSE(sweep(ray(0.0F, 0, -by.x, by.y), near));
  };
  for (const float length :
       {1e20F, std::numeric_limits<float>::max(), std::numeric_limits<float>::infinity()}) {
    check(length, circle{50, 0, 5}, circle{60, 0, 5});
    check(length, box{45, -5, 55, 5}, box{55, -5, 65, 5});
    check(length, capsule{50, -5, 50, 5, 5}, capsule{60, -5, 60, 5, 0});
    check(length, hail::oriented_box{50, 0, 9, 5, hail::quarter_turn}, hail::oriented_box{60, 0, 5, 5});
  }
}

TEST_CASE("fixed-point sweeps are right from one end of the range to the other") {
  const moving shot{circle<fixed>{-32000, -32000, 700}, 32000, 32000};
  const auto head_on = sweep(shot, moving{circle<fixed>{32000, 32000, 700}, -32000, -32000});
  CHECK((close_to(head_on.time, 1 - 1400 / std::hypot(64000, 64000)) && close_to(head_on.point, 0, 0, 0.01)));
  const box<fixed> world{fixed::lowest(), fixed::lowest(), fixed::highest(), fixed::highest()};
  const auto inside = sweep(hail::oriented_box<fixed>{32000, 0, 10, 10}, world);
  CHECK((close_to(inside.depth, 778, 0.01) && close_to(inside.normal, 1, 0)));
  const auto longest =
      sweep(ray<fixed>(32767, 0, fixed::lowest(), 0), capsule<fixed>{9, -32000, 9, 32000, 0});
  CHECK(close_to(longest.point, 9, 0, 0.01));
}

template <template <class> class F>
struct Enemy {
  F<int> health{};
};

TEST_CASE("hit rules tell the handles of two tagged pools apart") {
  const hail::handle<Enemy> plain{0, 1};
  const hail::handle<Enemy, tags::ground> walker{0, 1};
  const hail::handle<Enemy, tags::team<1>> red{0, 1};
  const hail::handle<Enemy, tags::team<2>> blue{0, 1};
  hail::pierce<Enemy, 5> pierce;
  hail::hit_timers<Enemy, 5> timers;
  for (const bool fresh : {true, false}) {
    const auto check = [&](auto target) {
      CHECK(pierce.hit(target) == fresh);
      CHECK(timers.every(target, 0, 10) == fresh);
    };
    check(plain);
    check(walker);
    check(red);
    check(blue);
  }
  // They are part of a game's hash, so every compiler must give the same: FNV-1a of "tagsground" and
  // "team<1>".
  CHECK(hail::detail::tag_fingerprint<tags::ground> == 0xD60EEF297DD91CFBU);
  CHECK(hail::detail::tag_fingerprint<tags::team<1>> == 0xC2FD8AD7CED93697U);
}

}  // namespace
