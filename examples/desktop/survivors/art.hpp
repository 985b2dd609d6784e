// The pictures of survivors.
#pragma once

#include "games/survivors/rules.hpp"
#include "shell/atlas.hpp"

namespace survivors {

/// The first five are the breeds.
enum class picture {
  mite,
  bat,
  beetle,
  wisp,
  titan,
  hero,
  bolt,
  lance,
  blade,
  halo,
  spit,
  gem,
  puff,
  glow,
  wall,
  moss,
  boot,
  magnet,
  heart
};

inline constexpr std::uint32_t breed_colors[]{hail::rgba(225, 70, 105), hail::rgba(160, 105, 255),
                                              hail::rgba(255, 165, 60), hail::rgba(150, 255, 110),
                                              hail::rgba(255, 80, 60)};

desktop::atlas paint_art();

}  // namespace survivors
