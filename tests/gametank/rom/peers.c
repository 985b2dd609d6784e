/* The benchmark's rivals: hail_bullets_frame for 4 x 4 bullets, in plain C. The benchmark has set the
 * blitter's unchanging registers, so they are not charged for that. */
#include <hailshot/c/gametank.h>

#include "console.h"

#define VX (*(hail_byte*)0x4000)
#define VY (*(hail_byte*)0x4001)
#define START (*(hail_byte*)0x4006)

enum { SIZE = 4, LAST_HIDDEN = 256 - SIZE };

hail_look look;

void begin(void) {
  hail_draw_begin(console_flags, 0);
  hail_paint(&look, 128, 128);
}

/* Only the storage of this pool is used, so that the benchmark can fill it as it fills the kernel's. */
HAIL_BULLET_POOL(extern, plain, 255, HAIL_PLAIN, look);
struct plain_pool plain;

/* Fields are low byte first, which makes `whole` the high byte of `all`. */
typedef union {
  unsigned short all;
  struct {
    hail_byte fraction, whole;
  } part;
} number;

typedef struct {
  number x, y, vx, vy;
} bullet;

bullet structs[255];
hail_byte struct_count;

/* clang-format off */
#pragma bss-name(push, "ZEROPAGE")
hail_byte i, x, y, sum, hit, left, top, span_x, span_y;
number position, velocity;
#pragma bss-name(pop)
/* clang-format on */
#pragma zpsym("i")
#pragma zpsym("x")
#pragma zpsym("y")
#pragma zpsym("sum")
#pragma zpsym("position")
#pragma zpsym("velocity")
#pragma zpsym("hit")
#pragma zpsym("left")
#pragma zpsym("top")
#pragma zpsym("span_x")
#pragma zpsym("span_y")

static void watch_player(void) {
  hit = 0;
  left = hail_player.x - (SIZE - 1);
  top = hail_player.y - (SIZE - 1);
  span_x = hail_player.width + (SIZE - 1);
  span_y = hail_player.height + (SIZE - 1);
}

#define HIDDEN(at) ((at) >= 128 && (at) <= LAST_HIDDEN)

#define DRAW_AND_TEST()      \
  VX = x;                    \
  VY = y;                    \
  START = 1;                 \
  x -= left;                 \
  if (x < span_x) {          \
    y -= top;                \
    if (y < span_y) hit = 1; \
  }

hail_byte indexed_structs(void) {
  watch_player();
  for (i = struct_count; i;) {
    --i;
    structs[i].x.all += structs[i].vx.all;
    structs[i].y.all += structs[i].vy.all;
    x = structs[i].x.part.whole;
    y = structs[i].y.part.whole;
    if (HIDDEN(x) || HIDDEN(y)) {
      structs[i] = structs[--struct_count];
      continue;
    }
    DRAW_AND_TEST()
  }
  return hit;
}

hail_byte pointed_structs(void) {
  register bullet* b = structs + struct_count;
  watch_player();
  for (i = struct_count; i; --i) {
    --b;
    b->x.all = b->x.all + b->vx.all;
    b->y.all = b->y.all + b->vy.all;
    x = b->x.part.whole;
    y = b->y.part.whole;
    if (HIDDEN(x) || HIDDEN(y)) {
      *b = structs[--struct_count];
      continue;
    }
    DRAW_AND_TEST()
  }
  return hit;
}

/* Through variables in the zero page, which keeps cc65 off its stack and away from pointers. */
#define ADVANCE(at, at_fraction, by, by_fraction) \
  position.part.fraction = plain.at_fraction[i];  \
  position.part.whole = plain.at[i];              \
  velocity.part.fraction = plain.by_fraction[i];  \
  velocity.part.whole = plain.by[i];              \
  position.all += velocity.all;                   \
  plain.at_fraction[i] = position.part.fraction;  \
  plain.at[i] = position.part.whole;              \
  at = position.part.whole;

#define MOVE(field)              \
  sum = plain.field[plain.rows]; \
  plain.field[i] = sum;

hail_byte split_arrays(void) {
  watch_player();
  for (i = plain.rows; i; --i) {
    ADVANCE(x, x_fraction, vx, vx_fraction)
    ADVANCE(y, y_fraction, vy, vy_fraction)
    if (HIDDEN(x) || HIDDEN(y)) {
      MOVE(x_fraction) MOVE(x) MOVE(y_fraction) MOVE(y) MOVE(vx_fraction) MOVE(vx) MOVE(vy_fraction) MOVE(vy);
      --plain.rows;
      continue;
    }
    DRAW_AND_TEST()
  }
  return hit;
}
