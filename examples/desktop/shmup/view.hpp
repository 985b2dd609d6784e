// Draws the shmup at three times its size.
#pragma once

#include "games/shmup.hpp"
#include "shell/demo.hpp"

namespace shmup {

inline constexpr int zoom = 3;
inline constexpr const char* controls =
    "Arrows: move   Z: fire   X: bomb   C or Shift: laser, and fly slowly";

void draw(desktop::screen& out, const game& g, desktop::demo::frame now);

}  // namespace shmup
