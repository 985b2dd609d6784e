// The movers on each sort of pool, in float and fixed point, from few entities to many.
#include "motion/survey.hpp"

namespace bench {
namespace {

using namespace survey;

template <class T>
struct accelerating {
  static void by_hand(auto& w) {
    if (const T speed = length_by_hand(w.vx, w.vy); speed > T{}) {
      const T scale = std::min(speed + T{0.125F}, T{5}) / speed;
      w.vx *= scale;
      w.vy *= scale;
    }
  }
  static constexpr auto with_hailshot = [](auto w) { hail::accelerate(w, T{0.125F}, 5); };
};

template <class T>
struct turning {
  static void by_hand(auto& w) {
    const auto [c, s] = direction_by_hand<T>(w.curl);
    hail::set_velocity(w, {w.vx * c - w.vy * s, w.vx * s + w.vy * c});
  }
  static constexpr auto with_hailshot = [](auto w) { hail::turn(w, w.curl); };
};

template <class T>
struct weaving {
  static void by_hand(auto& w) {
    const T before = direction_by_hand<T>(w.phase).y;
    w.phase += w.curl;
    if (const T speed = length_by_hand(w.vx, w.vy); speed > T{}) {
      const T side = (direction_by_hand<T>(w.phase).y - before) * 20 / speed;
      w.x -= w.vy * side;
      w.y += w.vx * side;
    }
  }
  static constexpr auto with_hailshot = [](auto w) { hail::weave(w, w.phase, w.curl, 20); };
};

template <class T>
struct orbiting {
  static void by_hand(auto& w) {
    constexpr angle rate{10 << 20};
    w.phase += rate;
    const vec2<T> arm = direction_by_hand<T>(w.phase) * w.travelled;
    hail::set_position(w, vec2<T>{200, 120} + arm);
    hail::set_velocity(w, hail::perpendicular(arm) * T{pi * 10 / 2048});
  }
  static constexpr auto with_hailshot = [](auto w) {
    hail::orbit(w, w.phase, angle{10 << 20}, {200, 120}, w.travelled);
  };
};

/// The peer bakes the route into points an equal distance apart, and interpolates.
template <class T>
struct following {
  static constexpr auto route =
      hail::path<T>::spline({{0, 0}, {300, -40}, {380, 200}, {90, 310}, {150, 90}, {0, 0}}).looped();
  static constexpr T per_unit = T{1024} / route.length();
  static inline const auto baked = [] {
    std::array<vec2<T>, 1026> points;
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = route.at(static_cast<T>(i) / per_unit);
    return points;
  }();

  static void by_hand(auto& w) {
    w.travelled += 3;
    if (w.travelled >= route.length()) w.travelled -= route.length();
    const T place = w.travelled * per_unit;
    const auto i = static_cast<std::uint32_t>(static_cast<int>(place));
    const vec2<T> leg = baked[i + 1] - baked[i];
    hail::set_position(w, baked[i] + leg * (place - static_cast<T>(static_cast<int>(i))));
    hail::set_velocity(w, leg * (per_unit * 3));
  }
  static constexpr auto with_hailshot = [](auto w) { hail::follow(w, route, w.travelled, 3); };
};

template <class T>
struct mixing {
  static void by_hand(auto& w) {
    switch (w.kind) {
      case 0: return accelerating<T>::by_hand(w);
      case 1: return turning<T>::by_hand(w);
      case 2: return weaving<T>::by_hand(w);
      default: return orbiting<T>::by_hand(w);
    }
  }
  static constexpr auto with_hailshot =
      hail::by_kind(accelerating<T>::with_hailshot, turning<T>::with_hailshot, weaving<T>::with_hailshot,
                    orbiting<T>::with_hailshot);
};

template <class T>
void add_movers() {
  const auto counts = {std::size_t{50}, std::size_t{5000}, capacity};
  add_job<stepping<accelerating<T>>, T>("accelerate", 4, counts);
  add_job<stepping<turning<T>>, T, spread::every_pool>("turn", 4, counts);
  add_job<stepping<weaving<T>>, T>("weave", 4, counts);
  add_job<stepping<orbiting<T>>, T>("orbit", 4, counts);
  add_job<stepping<following<T>>, T>("follow", 2, counts);
  add_job<stepping<mixing<T>>, T>("mixed kinds", 2, counts);
}

}  // namespace

void add_survey_contests() {
  add_movers<float>();
  add_movers<fixed>();
}

}  // namespace bench
