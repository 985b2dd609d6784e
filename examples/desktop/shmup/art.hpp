// The shmup's pictures.
#pragma once

#include "games/shmup.hpp"
#include "shell/atlas.hpp"

namespace shmup {

/// Pictures that the game's logic knows nothing of. They follow its own in the atlas.
enum class decor { glow = sprite_count, beam, core, moon };

desktop::atlas paint_art();

}  // namespace shmup
