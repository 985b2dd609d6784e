// The screen, the sprites and the text that the game and the stress screen share.
#pragma once

#include <cstdint>

#include <hailshot/draw/blit.hpp>

#include "games/shmup.hpp"

/// Kinds after the game's own. A hit enemy is drawn as `flashing` plus its kind.
enum extra_kind : int {
  flashing = shmup::sprite_count,
  glyph = 2 * shmup::sprite_count,
  star,
  dot,
  ray,
  beam,
  core,
  ball,
  panel,
  kind_count
};

struct display {
  static constexpr int glyph_width = 8, line_height = 13;

  hail::playdate_screen screen;
  hail::mono_table<kind_count, std::size_t{448} * 1024> sprites;
  // A table of one layer is drawn in one pass, so the most numerous things have their own.
  hail::mono_table<shmup::sprite_count, std::size_t{32} * 1024> bullet_sprites;
  std::uint8_t sky[hail::playdate_screen::row_bytes * hail::playdate_screen::height]{};

  /// Makes the sprites and the sky.
  void paint();

  void stamp(hail::sprite_kind kind, int x, int y, int age = 0);

  /// Capitals, digits and a little punctuation, from the top left. Both give the x after the text.
  int write(int x, int y, const char* text);
  int write(int x, int y, std::uint32_t number, int least_digits = 1);
  void write_centred(int y, const char* text);

 private:
  void paint_font();
};

void draw_game(display& out, const shmup::game& game);
