// Draws a game of survivors.
#pragma once

#include "games/survivors/game.hpp"
#include "shell/demo.hpp"

namespace survivors {

inline constexpr float width = 1280, height = 720;

void draw_field(desktop::screen& out, const game& g, desktop::demo::frame now);
void draw_panels(desktop::screen& out, const game& g);

}  // namespace survivors
