// Shows the model's picture in a window or a PNG file.
#pragma once

#include <string>

#include "model/console.hpp"

namespace dodge {

void save_png(const model::picture& picture, const std::string& path);

/// Runs the console at its own speed, with the keyboard as its pad, until the window is closed.
void play_in_window(model::console& console);

}  // namespace dodge
