/* Reads the levels that hailshot-level makes from Tiled maps. See docs/gametank-levels.md. */
#ifndef HAIL_LEVEL_H
#define HAIL_LEVEL_H

#include <stddef.h>

#include "formation.h"

/* Where things are in a level's bytes. The entities follow the border's boxes, of four bytes each. */
enum {
  HAIL_LEVEL_TILES = 0, /* 16 x 16 colours; 0 is a wall */
  HAIL_LEVEL_BACKGROUND = 256,
  HAIL_LEVEL_BORDER_COLOUR,
  HAIL_LEVEL_BORDER_COUNT,
  HAIL_LEVEL_BORDER
};

/* The most formations in a level, and in the list that the 65C02 kernel runs. */
#define HAIL_MAX_FORMATIONS 24

/* One entity of a level. Every member starts with kind, x and y. */
typedef union {
  struct {
    hail_byte kind, x, y;
  } any;
  hail_formation formation;
  struct {
    hail_byte kind, x, y, count, period, speed, spin;
  } turret;
  struct {
    hail_byte kind, x, y, tag, value;
  } marker;
} hail_entity;

/* The tile under a pixel; a wall off the screen. */
HAIL_FUNCTION_(hail_byte hail_level_tile(const hail_byte* level, hail_byte x, hail_byte y)) {
  if ((x | y) & 128) return 0;
  return level[(hail_byte)((y & 120) << 1 | x >> 3)];
}

/* The start of a level's entity stream. */
HAIL_FUNCTION_(const hail_byte* hail_level_entities(const hail_byte* level)) {
  return level + (HAIL_LEVEL_BORDER + 4 * level[HAIL_LEVEL_BORDER_COUNT]);
}

/* Reads one entity and returns the rest of the stream. At the end, or at a byte that is no kind, it leaves
 * `entity` alone and returns a null pointer. */
HAIL_FUNCTION_(const hail_byte* hail_level_read(const hail_byte* stream, hail_entity* entity)) {
  static const hail_byte sizes[HAIL_MARKER + 1] = {0, 3, 8, 5, 7, 3, 7, 5};
  hail_byte i, size;
  if (*stream == HAIL_END || *stream > HAIL_MARKER) return NULL; /* NOLINT(modernize-use-nullptr) */
  size = sizes[*stream];
  for (i = 0; i != sizeof *entity; ++i) ((hail_byte*)entity)[i] = i < size ? stream[i] : 0;
  return stream + size;
}

#endif
