// Volleys and fuses on each sort of pool, and emitters and timelines.
#include "motion/survey.hpp"

namespace bench {
namespace {

using namespace survey;

/// Empties the container, and fills it again with rings of `Arms` fans of `Blades`.
template <class T, int Arms, int Blades>
struct firing {
  static constexpr angle blade_gap{1 << 27};

  static void by_hand(auto& all, std::size_t count) {
    all.clear();
    for (angle heading; all.size() < count; heading.raw += 7 << 20) {
      for (int arm = 0; arm < Arms; ++arm) {
        for (int blade = -Blades / 2; blade <= Blades / 2; ++blade) {
          const vec2<T> along =
              direction_by_hand<T>(heading + hail::circle_over(Arms) * arm + blade_gap * blade);
          all.spawn({.x = 5, .y = 9, .vx = along.x * 3, .vy = along.y * 3, .kind = 1});
        }
      }
    }
  }
  static void with_hailshot(auto& all, std::size_t count) {
    all.clear();
    for (angle heading; all.size() < count; heading.raw += 7 << 20)
      hail::fire(all, hail::ring(Arms) | hail::fan(Blades, blade_gap * (Blades - 1)), {5, 9, heading, 3},
                 {.kind = 1});
  }
};

/// Each fuse is lit again, for a time that no branch predictor can learn.
struct burning {
  static std::uint16_t relit(angle& seed) {
    seed.raw = seed.raw * 1664525 + 1013904223;
    return static_cast<std::uint16_t>(1 + (seed.raw >> 24));
  }
  static void by_hand(auto& all, std::size_t /*count*/) {
    all.step([](auto& w) {
      if (w.fuse != 0 && --w.fuse == 0) w.fuse = relit(w.phase);
    });
  }
  static void with_hailshot(auto& all, std::size_t /*count*/) {
    hail::burn_fuses(all, [](auto w) { w.fuse = relit(w.phase); });
  }
};

template <class T>
void add_volleys() {
  add_job<firing<T, 1, 1>, T, spread::soa_and_slots>("fire 1", 2, {4992});
  add_job<firing<T, 4, 3>, T>("fire 12", 2, {4992});
  add_job<firing<T, 64, 3>, T>("fire 192", 2, {4992, 499'200});
}

/// Guns that fire bursts of three, each at its own pace.
void add_emitters(std::size_t count) {
  struct gun {
    int period, cooldown, burst, wait, left;
  };
  std::vector<gun> guns;
  std::vector<hail::emitter> emitters;
  hail::random random{4};
  while (guns.size() < count) {
    const gun& made =
        guns.emplace_back(gun{random.between(4, 12), random.between(40, 200), 3, random.below(200), 3});
    emitters.push_back(hail::every(made.period).bursts(made.burst, made.cooldown).after(made.wait));
  }
  sized("Tick emitters", count)
      .peer("Countdowns",
            [=]() -> round {
              return [all = guns]() mutable {
                std::uint64_t fired = 0;
                for (gun& g : all) {
                  if (g.wait-- != 0) continue;
                  fired = fired * 3 + static_cast<std::uint64_t>(g.period);
                  g.wait = (--g.left == 0 ? g.cooldown : g.period) - 1;
                  if (g.left == 0) g.left = g.burst;
                }
                return fired;
              };
            })
      .entry("hailshot", 1, [=]() -> round {
        return [all = emitters]() mutable {
          std::uint64_t fired = 0;
          for (hail::emitter& e : all) {
            if (e.tick()) fired = fired * 3 + static_cast<std::uint64_t>(e.period);
          }
          return fired;
        };
      });
}

/// A stage of 200 waves, in any order, for a tick.
void add_timeline() {
  constexpr int ticks = 20'000;
  std::vector<hail::wave<std::uint64_t>> stage(200);
  hail::random random{5};
  for (auto& w : stage)
    w = {random.below(ticks) - 100, random.between(1, 12), random.between(5, 30), random.next()};
  sized("Play a timeline", stage.size())
      .peer("Loop over waves",
            [=]() -> round {
              return [stage, tick = 0]() mutable {
                std::uint64_t spawned = 0;
                for (const auto& w : stage) {
                  const int since = tick - w.at;
                  if (since >= 0 && since < w.count * w.every && since % w.every == 0) spawned += w.what;
                }
                tick = (tick + 1) % ticks;
                return spawned;
              };
            })
      .entry("hailshot", 1, [=]() -> round {
        return [stage, time = hail::timeline{}]() mutable {
          std::uint64_t spawned = 0;
          if (!time.play(stage, [&](std::uint64_t what, int /*member*/) { spawned += what; })) time = {};
          return spawned;
        };
      });
}

}  // namespace

void add_firing_contests() {
  add_volleys<float>();
  add_volleys<fixed>();
  add_job<burning, float>("fuses", 2, {50, 5000, capacity});
  add_emitters(50);
  add_emitters(5000);
  add_timeline();
}

}  // namespace bench
