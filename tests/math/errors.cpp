#include <hailshot/collision/removal.hpp>
#include <hailshot/motion/movers.hpp>
#include <hailshot/pool.hpp>

template <template <class> class F>
struct Spark {
  F<hail::vec2<hail::fixed>> pos{}, vel{};
  F<hail::lifetime> life{};

  static constexpr auto& hail_position(auto& s) { return s.pos; }
#ifdef VELOCITY_IS_A_COPY  // error: must return auto& to a field
  static constexpr auto hail_velocity(auto& s) { return s.vel; }
#else
  static constexpr auto& hail_velocity(auto& s) { return s.vel; }
#endif
};

void update(hail::pool<Spark, 64>& sparks) {
  sparks.step_wide([](auto s) {
    hail::move(s);
#ifdef FLOAT_BESIDE_WIDE_FIXED  // error: a float does not turn into a hail::fixed
    s.pos.x += 0.5F;
#endif
#ifdef WIDE_FIXED_IN_BRACES  // error: write hail::convert<hail::fixed>(x)
    s.pos.x = hail::fixed{hail::convert<float>(s.pos.y)};
#endif
#ifdef NUMBER_FOR_A_TURN  // error: a bare number is no angle
    hail::turn(s, 90);
#endif
#ifdef LIFETIME_IN_FRACTIONS  // error: a counter takes whole ticks
    s.life.tick(0.5F);
#endif
  });
}

struct Vector2 {
  float x, y;
};

template <template <class> class F>
struct Kite {
  F<Vector2> pos{}, vel{};

#ifdef POSITION_UNDECLARED  // error: a_point_needs_x_and_y_or_a_hail_position
#else
  static constexpr auto& hail_position(auto& k) { return k.pos; }
#endif
  static constexpr auto& hail_velocity(auto& k) { return k.vel; }
};

void update(hail::pool<Kite, 64>& kites) {
  kites.step_wide([](auto k) {
    hail::move(k);
#ifdef PLAIN_COPY_OF_A_WIDE_VECTOR  // error: a wide vector holds several rows' vectors
    const Vector2 before = k.pos;
#endif
  });
#ifdef LENGTH_OF_A_CIRCLE  // error: a vector is a struct of just x and y
  static_cast<void>(hail::length(hail::circle{1, 2, 3}));
#endif
#ifdef FLOAT_DOT_FIXED  // error: dot needs its vectors in one number type
  static_cast<void>(hail::dot(Vector2{}, hail::vec2<hail::fixed>{}));
#endif
}

void mistake_angles() {
#ifdef DEGREES_IN_BRACES  // error: 90_deg
  static_cast<void>(hail::angle{90});
#endif
#ifdef AMOUNT_IN_BRACES  // error: a bare number is no angle
  static_cast<void>(hail::turn_amount{90});
#endif
#ifdef RADIANS_FOR_A_BOX  // error: a bare number is no angle
  static_cast<void>(hail::oriented_box{0.0F, 0.0F, 4.0F, 2.0F, 0.5F});
#endif
}
