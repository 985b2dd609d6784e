/* The examples of docs/c.md. */
#include <hailshot/c/formation.h>
#include <hailshot/c/pool.h>

#define SPARK_FIELDS(op, p)       \
  HAIL_FIELD(op, p, hail_byte, x) \
  HAIL_FIELD(op, p, hail_byte, life)

HAIL_POOL(static, sparks, 100, SPARK);

static void add_spark(hail_byte x, hail_byte life) {
  hail_index row = sparks_spawn(); /* 0 if the pool is full; writing to row 0 is harmless */
  sparks.x[row] = x;
  sparks.life[row] = life;
}

static void update_sparks(void) {
  hail_loop it;
  HAIL_EACH(sparks, it) {
    ++sparks.x[it.row];
    if (--sparks.life[it.row] == 0) sparks_kill(it.row);
  }
  sparks_sweep();
}

static hail_formation pistons = HAIL_MAKE_ROW(24, 46, 4, 16, 64, -256);

static hail_byte update_pistons(const hail_box* player) {
  hail_formation_step(&pistons);
  return hail_formation_hits(&pistons, 6, 6, player);
}

int main(void) {
  static const hail_box player = {40, 40, 4, 4};
  hail_byte life;
  for (life = 1; life <= 110; ++life) add_spark(0, life);
  update_sparks();
  update_sparks();
  if (sparks_size() != 98 || sparks.dropped != 10 || sparks.x[1] != 2) return 1;
  if (update_pistons(&player)) return 2;
  if (update_pistons(&player)) return 3;
  return update_pistons(&player) ? 0 : 4;
}
