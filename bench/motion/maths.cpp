// The maths functions, in a vector loop on a `soa` pool and one at a time on a `slot_pool`.
#include "motion/survey.hpp"

namespace bench {
namespace {

using namespace survey;

template <class T>
struct polar {
  static void by_hand(auto& w) { hail::set_position(w, direction_by_hand<T>(w.phase) * w.travelled); }
  static constexpr auto with_hailshot = [](auto w) {
    hail::set_position(w, hail::polar(w.phase, w.travelled));
  };
};

/// In fixed point the peer folds the vector into one octant, and looks its slope up.
template <class T>
struct angle_of {
  static inline const auto slopes = [] {
    std::array<std::uint32_t, 4097> table;
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = hail::atan2(static_cast<float>(i), 4096.0F).raw;
    return table;
  }();

  static void by_hand(auto& w) {
    if constexpr (std::is_same_v<T, fixed>) {
      const std::int64_t across = std::abs(w.vx.raw), down = std::abs(w.vy.raw);
      const auto slope = (std::min(across, down) << 12) / std::max({across, down, std::int64_t{1}});
      angle a{slopes[static_cast<std::size_t>(slope)]};
      a = hail::select(down > across, 90_deg - a, a);
      a = hail::select(w.vx < 0, 180_deg - a, a);
      w.phase = hail::select(w.vy < 0, -a, a);
    } else {
      w.phase.raw =
          static_cast<std::uint32_t>(static_cast<std::int64_t>(std::atan2(w.vy, w.vx) * (0x1p31F / pi)));
    }
    w.fuse = static_cast<std::uint16_t>(w.phase.raw >> 26);
  }
  static constexpr auto with_hailshot = [](auto w) {
    w.phase.raw = hail::angle_of(hail::velocity_of(w)).raw;
    w.fuse = static_cast<std::uint16_t>(w.phase.raw >> 26);
  };
};

template <class T>
struct root {
  static void by_hand(auto& w) {
    if constexpr (std::is_same_v<T, fixed>) {
      w.x.raw = static_cast<std::int32_t>(std::sqrt(static_cast<double>(w.travelled.raw) * 65536));
    } else {
      w.x = std::sqrt(w.travelled);
    }
  }
  static constexpr auto with_hailshot = [](auto w) { w.x = hail::sqrt(w.travelled); };
};

template <class T>
struct length {
  static void by_hand(auto& w) { w.x = length_by_hand(w.vx, w.vy); }
  static constexpr auto with_hailshot = [](auto w) { w.x = hail::speed_of(w); };
};

template <class T>
struct unit {
  static void by_hand(auto& w) {
    const T size = length_by_hand(w.vx, w.vy);
    hail::set_position(w, size > T{} ? vec2{w.vx / size, w.vy / size} : vec2<T>{});
  }
  static constexpr auto with_hailshot = [](auto w) {
    hail::set_position(w, hail::unit(hail::velocity_of(w)));
  };
};

template <class T>
void add_functions() {
  add_job<stepping<polar<T>>, T, spread::soa_and_slots>("polar", 2, {5000});
  add_job<stepping<angle_of<T>>, T, spread::soa_and_slots>("angle_of", 2, {5000});
  add_job<stepping<root<T>>, T, spread::soa_and_slots>("sqrt", 2, {5000});
  add_job<stepping<length<T>>, T, spread::soa_and_slots>("length", 2, {5000});
  add_job<stepping<unit<T>>, T, spread::soa_and_slots>("unit", 2, {5000});
}

/// The generators differ, so a round gives only whether its mean is where it should be.
template <class Draw>
setup drawing(Draw draw) {
  return [=]() -> round {
    return [own = draw, drawn = std::vector<float>(5000)]() mutable {
      for (float& number : drawn) number = own();
      return coarse(std::accumulate(drawn.begin(), drawn.begin() + 200, 0.0F) / 200);
    };
  };
}

}  // namespace

void add_maths_contests() {
  add_functions<float>();
  add_functions<fixed>();
  sized("Random floats", 5000)
      .peer("<random>", drawing([source = std::mt19937{}]() mutable {
              return std::uniform_real_distribution<float>{2, 4}(source);
            }))
      .peer("xorshift32", drawing([state = 1U]() mutable {
              state ^= state << 13;
              state ^= state >> 17;
              state ^= state << 5;
              return 2 + static_cast<float>(state >> 8) * 0x1p-23F;
            }))
      .entry("hailshot", 1, drawing([source = hail::random{}]() mutable { return source.between(2, 4.0F); }));
}

}  // namespace bench
