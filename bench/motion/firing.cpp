// Volleys, fuses and paths.
#include "motion/common.hpp"

namespace bench {
namespace {

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, vx{}, vy{}, radius = 2, travelled{};
  F<std::uint32_t> tint{};
  F<std::uint16_t> kind{}, fuse{};
};

using plain_bullet = hail::value<Bullet>;
constexpr std::size_t most = 10'000;
using bullet_pool = hail::pool<Bullet, most>;

void add_volley(int arms) {
  constexpr int volleys = 16;
  const auto count = static_cast<std::size_t>(arms) * 3;
  contest("Fire a ring of fans", std::to_string(count), count * volleys)
      .peer(
          "Structs and <cmath>",
          [=]() -> round {
            return [=, bullets = std::vector<plain_bullet>(most)]() mutable {
              std::size_t size = 0;
              for (int volley = 0; volley < volleys; ++volley) {
                const float step = 2 * pi / static_cast<float>(arms);
                for (int arm = 0; arm < arms; ++arm) {
                  for (int blade = -1; blade <= 1 && size < most; ++blade) {
                    const float heading = static_cast<float>(volley * 7 + blade * 10) * (pi / 180) +
                                          static_cast<float>(arm) * step;
                    bullets[size++] = {
                        .x = 5, .y = 9, .vx = 3 * std::cos(heading), .vy = 3 * std::sin(heading), .kind = 1};
                  }
                }
              }
              return size + coarse(100 * bullets[size - 1].vx);
            };
          })
      .entry("hailshot", 2, [=]() -> round {
        return [=, bullets = std::make_shared<bullet_pool>()] {
          bullets->clear();
          for (int volley = 0; volley < volleys; ++volley) {
            hail::fire(*bullets, hail::ring(arms) | hail::fan(3, 20_deg), {5, 9, 7_deg * volley, 3},
                       {.kind = 1});
          }
          return bullets->size() + coarse(100 * bullets->columns().vx.back());
        };
      });
}

std::vector<plain_bullet> scattered() {
  hail::random random{1};
  std::vector<plain_bullet> bullets(most);
  for (plain_bullet& b : bullets)
    b = {.travelled = random.between(0, 2000.0F), .fuse = random.below<std::uint16_t>(200)};
  return bullets;
}

std::shared_ptr<bullet_pool> scattered_pool() {
  auto bullets = std::make_shared<bullet_pool>();
  bullets->spawn_many(scattered());
  return bullets;
}

void add_fuses() {
  sized("Burn fuses", most)
      .peer("Loop over structs",
            []() -> round {
              return [bullets = scattered(), random = hail::random{}]() mutable {
                for (plain_bullet& b : bullets) {
                  if (b.fuse != 0 && --b.fuse == 0)
                    b.fuse = static_cast<std::uint16_t>(random.between(1, 200));
                }
                return random.state;
              };
            })
      .entry("hailshot", 2, []() -> round {
        return [bullets = scattered_pool(), random = hail::random{}]() mutable {
          hail::burn_fuses(*bullets,
                           [&](auto b) { b.fuse = static_cast<std::uint16_t>(random.between(1, 200)); });
          return random.state;
        };
      });
}

/// The peer bakes the spline into points an equal distance apart, and interpolates.
void add_path() {
  static constexpr auto route =
      hail::path<>::spline({{0, 0}, {600, 100}, {700, 500}, {300, 300}, {100, 700}, {0, 0}}).looped();
  constexpr int samples = 512;
  sized("Follow a spline", most)
      .peer("Structs and a baked table",
            []() -> round {
              std::vector<vec2<float>> baked;
              for (int i = 0; i <= samples + 1; ++i)
                baked.push_back(route.at(route.length() * static_cast<float>(i) / samples));
              return [baked, bullets = scattered()]() mutable {
                constexpr float per_unit = samples / route.length();
                for (plain_bullet& b : bullets) {
                  b.travelled += 2;
                  if (b.travelled >= route.length()) b.travelled -= route.length();
                  const float place = b.travelled * per_unit;
                  const int i = static_cast<int>(place);
                  const vec2<float> from = baked[static_cast<std::size_t>(i)];
                  const vec2<float> leg = baked[static_cast<std::size_t>(i) + 1] - from;
                  hail::set_position(b, from + leg * (place - static_cast<float>(i)));
                  hail::set_velocity(b, leg * (2 * per_unit));
                }
                return coarse(bullets[0].x);
              };
            })
      .entry("hailshot", 2, []() -> round {
        return [bullets = scattered_pool()] {
          bullets->step([](auto b) { return hail::follow(b, route, b.travelled, 2); });
          return coarse(bullets->columns().x[0]);
        };
      });
}

}  // namespace

void add_firing_contests() {
  add_volley(4);
  add_volley(64);
  add_fuses();
  add_path();
}

}  // namespace bench
