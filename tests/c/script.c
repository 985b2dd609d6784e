#include "script.h"

#include <hailshot/c/gametank.h>

#define THING_FIELDS(op, p)             \
  HAIL_FIELD(op, p, unsigned short, id) \
  HAIL_FIELD(op, p, hail_byte, age)     \
  HAIL_FIELD(op, p, hail_byte, seen)
#define TAGGED_FIELDS(op, p) HAIL_FIELD(op, p, unsigned short, id)

static const hail_look look = HAIL_FILL_LOOK(SCRIPT_BULLET_WIDTH, SCRIPT_BULLET_HEIGHT, 0, 7);

HAIL_POOL(static, swapped, SCRIPT_CAPACITY, THING);
HAIL_SLOT_POOL(static, slotted, SCRIPT_CAPACITY, THING);
HAIL_BULLET_POOL(static, shots, SCRIPT_BULLET_CAPACITY, TAGGED, look);

unsigned short script_out[1 + 3 * SCRIPT_BULLET_CAPACITY];

/* Spawns go unchecked on purpose. In the loop, even ids act and odd ids are acted on, so that the outcome
 * does not depend on the order. */
#define SCRIPT_FOR(pool)                                                                      \
  static unsigned short pool##_ids;                                                           \
  static void pool##_add(unsigned count) {                                                    \
    for (; count; --count) {                                                                  \
      hail_index row = pool##_spawn();                                                        \
      pool.id[row] = ++pool##_ids;                                                            \
    }                                                                                         \
  }                                                                                           \
  static void pool##_act(hail_index row, unsigned argument) {                                 \
    hail_loop other;                                                                          \
    unsigned roll = (pool.id[row] + ++pool.age[row] + argument) % 7;                          \
    if (roll == 0 && pool##_kill(row)) pool##_add(2);                                         \
    HAIL_EACH(pool, other) {                                                                  \
      if (pool.id[other.row] != (pool.id[row] ^ 3)) continue;                                 \
      if (roll == 1) pool##_kill(other.row);                                                  \
      if (roll == 2) ++pool.seen[other.row];                                                  \
      return;                                                                                 \
    }                                                                                         \
  }                                                                                           \
  static void pool##_run(unsigned operation, unsigned argument) {                             \
    hail_loop it;                                                                             \
    if (operation == SCRIPT_SPAWN) pool##_add(argument % 16);                                 \
    if (operation == SCRIPT_CLEAR) pool##_clear();                                            \
    HAIL_EACH(pool, it) {                                                                     \
      if (operation == SCRIPT_KILL && pool.id[it.row] % 5 == argument % 5) {                  \
        pool##_kill(it.row);                                                                  \
        pool##_kill(it.row);                                                                  \
      }                                                                                       \
      if (operation == SCRIPT_LOOP && pool.id[it.row] % 2 == 0) pool##_act(it.row, argument); \
    }                                                                                         \
    pool##_sweep();                                                                           \
  }                                                                                           \
  static unsigned pool##_dump(unsigned short* out) {                                          \
    hail_loop it;                                                                             \
    *out = (unsigned short)pool.dropped;                                                      \
    HAIL_EACH(pool, it) {                                                                     \
      *++out = pool.id[it.row];                                                               \
      *++out = pool.age[it.row];                                                              \
      *++out = pool.seen[it.row];                                                             \
    }                                                                                         \
    return pool##_size();                                                                     \
  }

SCRIPT_FOR(swapped)
SCRIPT_FOR(slotted)

static unsigned short shot_ids;

static void fire(unsigned argument) {
  unsigned count;
  for (count = argument % 32; count; --count) {
    hail_index row = shots_spawn();
    unsigned id = ++shot_ids, vx = id * 97U % 1024 - 512, vy = id * 59U % 1024 - 512;
    shots.id[row] = shot_ids;
    shots.x[row] = (hail_byte)(id * 37U % 128);
    shots.y[row] = (hail_byte)(id * 11U % 128);
    shots.vx[row] = (hail_byte)(vx >> 8);
    shots.vx_fraction[row] = (hail_byte)vx;
    shots.vy[row] = (hail_byte)(vy >> 8);
    shots.vy_fraction[row] = (hail_byte)vy;
  }
}

static unsigned joined(hail_byte whole, hail_byte fraction) { return (unsigned)whole << 8 | fraction; }

#ifdef __CC65__
static void move_shots(void) {
  hail_draw_begin(0, 0);
  hail_bullets_frame(shots_bullets);
  hail_draw_end();
}
#else
static void move_shots(void) {
  static const hail_box screen = {0, 0, 128, 128};
  hail_loop it;
  HAIL_EACH(shots, it) {
    const hail_index i = it.row;
    const unsigned x = joined(shots.x[i], shots.x_fraction[i]) + joined(shots.vx[i], shots.vx_fraction[i]);
    const unsigned y = joined(shots.y[i], shots.y_fraction[i]) + joined(shots.vy[i], shots.vy_fraction[i]);
    hail_box box = {0, 0, SCRIPT_BULLET_WIDTH, SCRIPT_BULLET_HEIGHT};
    shots.x[i] = box.x = (hail_byte)(x >> 8);
    shots.y[i] = box.y = (hail_byte)(y >> 8);
    shots.x_fraction[i] = (hail_byte)x;
    shots.y_fraction[i] = (hail_byte)y;
    if (!hail_overlap(&box, &screen)) shots_kill(i);
  }
  shots_sweep();
}
#endif

void script_run(unsigned command) {
  const unsigned operation = command & 255, argument = command >> 8;
  hail_loop it;
  swapped_run(operation, argument);
  slotted_run(operation, argument);
  if (operation == SCRIPT_FIRE) fire(argument);
  if (operation == SCRIPT_MOVE) {
    HAIL_EACH(shots, it) { /* these are left for the kernel to sweep */
      if (shots.id[it.row] % 256 == argument) shots_kill(it.row);
    }
    move_shots();
  }
}

unsigned script_dump(unsigned pool) {
  unsigned short* out = script_out;
  hail_loop it;
  if (pool == SCRIPT_SWAP_POOL) return swapped_dump(out);
  if (pool == SCRIPT_SLOT_POOL) return slotted_dump(out);
  *out = (unsigned short)shots.dropped;
  HAIL_EACH(shots, it) {
    *++out = shots.id[it.row];
    *++out = (unsigned short)joined(shots.x[it.row], shots.x_fraction[it.row]);
    *++out = (unsigned short)joined(shots.y[it.row], shots.y_fraction[it.row]);
  }
  return shots_size();
}
