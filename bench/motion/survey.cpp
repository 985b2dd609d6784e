// The movers on another entity, on each sort of pool, in float and fixed point, from few entities to many.
#include <array>

#include "motion/common.hpp"

namespace bench {
namespace {

template <class T>
struct wasps {
  template <template <class> class F>
  struct Wasp {
    F<T> x{}, y{}, vx{}, vy{}, travelled{};
    F<angle> curl{};
    F<std::uint8_t> colour{};
    F<std::uint64_t> owner{};
  };
  using value = hail::value<Wasp>;
};

// ---- What the peers compute with: <cmath> in float, and a sine table in fixed point ----

const auto sines = [] {
  std::array<fixed, 4096> table;
  for (std::size_t i = 0; i < table.size(); ++i)
    table[i] = fixed{std::sin(static_cast<float>(i) * pi / 2048)};
  return table;
}();

template <class T>
vec2<T> rotated_by_hand(T x, T y, angle by) {
  T c, s;
  if constexpr (std::is_same_v<T, fixed>) {
    c = sines[(by.raw + 0x40080000) >> 20];
    s = sines[(by.raw + 0x80000) >> 20];
  } else {
    const float radians = static_cast<float>(by.signed_raw()) * (pi * 0x1p-31F);
    c = std::cos(radians);
    s = std::sin(radians);
  }
  return {x * c - y * s, x * s + y * c};
}

float length_by_hand(float x, float y) { return std::sqrt(x * x + y * y); }
fixed length_by_hand(fixed x, fixed y) {
  const std::int64_t square = std::int64_t{x.raw} * x.raw + std::int64_t{y.raw} * y.raw;
  return fixed::from_raw(static_cast<std::int32_t>(std::sqrt(static_cast<double>(square))));
}

// ---- The jobs. Each has `by_hand` for a struct and `with_hailshot` for a row. ----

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
  static void by_hand(auto& w) { hail::set_velocity(w, rotated_by_hand(w.vx, w.vy, w.curl)); }
  static constexpr auto with_hailshot = [](auto w) { hail::turn(w, w.curl); };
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
std::vector<typename wasps<T>::value> swarm(std::size_t count) {
  hail::random random{11};
  std::vector<typename wasps<T>::value> all(count);
  for (auto& w : all) {
    hail::set_velocity(w, random.in_circle(T{4}));
    w.travelled = random.between(0, T{900});
    w.curl = angle{(1 + random.below(40U)) << 20};
  }
  return all;
}

std::uint64_t probe(const auto& w) { return coarse(static_cast<float>(w.x + w.vx * 2 - w.vy * 2)); }

template <class Job, class Pool>
setup pooled(std::size_t count) {
  return [=]() -> round {
    auto all = std::make_shared<Pool>();
    all->spawn_many(swarm<decltype(Pool::value_type::x)>(count));
    return [all] {
      all->step(Job::with_hailshot);
      return probe(all->loop()[7]);
    };
  };
}

template <template <class> class Job, class T>
void add_survey(const std::string& name) {
  constexpr std::size_t most = 500'000;
  for (const std::size_t count : {std::size_t{50}, std::size_t{5000}, most}) {
    sized("Survey: " + name, count)
        .peer("Loop over structs",
              [=]() -> round {
                return [all = swarm<T>(count)]() mutable {
                  for (auto& w : all) Job<T>::by_hand(w);
                  return probe(all[7]);
                };
              })
        .entry("pool, soa", 1, pooled<Job<T>, hail::pool<wasps<T>::template Wasp, most>>(count))
        .entry("pool, aos", 0.8, pooled<Job<T>, hail::pool<wasps<T>::template Wasp, most, hail::aos>>(count))
        .entry("slot_pool", 0.8, pooled<Job<T>, hail::slot_pool<wasps<T>::template Wasp, most>>(count));
  }
}

}  // namespace

void add_survey_contests() {
  add_survey<accelerating, float>("accelerate");
  add_survey<accelerating, fixed>("accelerate, fixed");
  add_survey<turning, float>("turn");
  add_survey<turning, fixed>("turn, fixed");
  add_survey<following, float>("follow");
  add_survey<following, fixed>("follow, fixed");
}

}  // namespace bench
