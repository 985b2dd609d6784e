// The entities of survivors, and the numbers that balance it. Distances are in pixels and times in ticks.
#pragma once

#include <cstdint>

#include <hailshot/hailshot.hpp>

#include "games/input.hpp"

namespace survivors {

using point = hail::vec2<float>;

inline constexpr int minute = 60 * games::ticks_per_second;
inline constexpr int dawn = 5 * minute;  // Last this long to win.
inline constexpr int full_horde = 20'000;
inline constexpr int most_enemies = full_horde + 64;  // A wisp or titan may join a full horde.
inline constexpr int tiles = 128;
inline constexpr float tile_size = 48, field_size = tiles * tile_size;

enum class breed : std::uint8_t { mite, bat, beetle, wisp, titan };

struct breed_rules {
  float radius, speed, health;  // Health grows through the night.
  int damage, worth;
  float weight;  // Resists being knocked back.
};
inline constexpr breed_rules breeds[]{
    {5, 0.75F, 3, 6, 1, 1}, {4.5F, 1.35F, 2, 5, 1, 1},    {9, 0.65F, 16, 14, 4, 4},
    {8, 0.9F, 12, 8, 8, 2}, {34, 1.05F, 320, 25, 60, 60},
};
constexpr const breed_rules& rules_of(breed kind) { return breeds[static_cast<int>(kind)]; }

enum upgrade : std::uint8_t { bolt, lance, orbit, aura, boots, magnet, heart, upgrades };

struct upgrade_rules {
  const char *name, *effect;
  int top_rank;
};
inline constexpr upgrade_rules upgrade_list[upgrades]{
    {"Bolts", "Seek the nearest foes", 8},   {"Lances", "Pierce the way you go", 8},
    {"Blades", "Circle and throw back", 8},  {"Halo", "Burns all that is close", 8},
    {"Boots", "Run faster, dash sooner", 4}, {"Magnet", "Draws gems from afar", 4},
    {"Heart", "Heals, and adds health", 99},
};

template <template <class> class F>
struct Enemy {
  F<float> x{}, y{}, vx{}, vy{}, radius{}, speed{};
  F<int> health{}, age{}, flinch{};
  F<breed> kind{};
  F<hail::hit_timer> cut{}, burnt{};  // By the blades, and by the halo.
  F<hail::last_position<>> last{};
};

template <template <class> class F>
struct Shot {
  F<float> x{}, y{}, vx{}, vy{}, radius{};
  F<int> damage{};
  F<upgrade> weapon{};
  F<hail::lifetime> life{};
  F<hail::pierce<Enemy, 40>> pierce{};
};

/// What wisps and titans fire.
template <template <class> class F>
struct Spit {
  F<float> x{}, y{}, vx{}, vy{}, radius = 5;
  F<hail::lifetime> life{420};
};

template <template <class> class F>
struct Gem {
  F<float> x{}, y{}, radius = 4, speed{};
  F<int> worth{};
  F<hail::last_position<>> last{};
};

/// Where an enemy died.
template <template <class> class F>
struct Puff {
  F<float> x{}, y{};
  F<int> age{};
  F<breed> kind{};
};

}  // namespace survivors
