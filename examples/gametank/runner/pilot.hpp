// Plays the ROM through the pad. It reads the game's memory to see what is coming, and changes none of it.
#pragma once

#include <random>

#include "model/console.hpp"

namespace dodge {

inline constexpr int storm_stage = 3, won_stage = 4;

model::cartridge load_rom();
int live_bullets(model::console& console);
int fail_count(model::console& console);

/// Powers on, waits for `idle_frames`, and presses Start until the game is at `stage`, counting from 0.
void go_to_stage(model::console& console, int stage, int idle_frames = 0);

class pilot {
 public:
  /// The seed chooses the order of the coins, and where the pilot roams in the storm.
  explicit pilot(unsigned seed) : random_(seed), favourite_(random_()) {}

  /// Chooses the buttons and runs a frame.
  void play_frame(model::console& console);

 private:
  std::mt19937 random_;
  std::size_t favourite_;
  int frames_ = 0, roam_x_ = 0, roam_y_ = 0;
};

}  // namespace dodge
