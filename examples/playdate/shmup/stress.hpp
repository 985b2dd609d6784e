// Raises the bullet count until 50 frames a second is lost, and shows where the time goes.
#pragma once

#include "../sdk.hpp"
#include "display.hpp"

namespace stress {

void start(PlaydateAPI* playdate);
/// A starts again. B changes between packed and float bullets.
void update(display& out, PDButtons pushed);

}  // namespace stress
