#include "storm.h"

#include "console.h"
#include "rules.h"

enum { AIMED_PERIOD = 64 };

static const hail_look pink_ball = HAIL_SPRITE_LOOK(BULLET_SIZE, BULLET_SIZE, BULLET_MARGIN, 0, 30, 0);
static const hail_look teal_square = HAIL_FILL_LOOK(BULLET_SIZE, BULLET_SIZE, BULLET_MARGIN, 0xDD);
static const hail_look turret_look = HAIL_SPRITE_LOOK(ACTOR_SIZE, ACTOR_SIZE, 0, 0, 24, 0);

/* An index is one byte, so 400 bullets take two pools. */
HAIL_BULLET_POOL(extern, pink, BULLETS_PER_POOL, HAIL_PLAIN, pink_ball);
HAIL_BULLET_POOL(extern, teal, BULLETS_PER_POOL, HAIL_PLAIN, teal_square);
struct pink_pool pink;
struct teal_pool teal;

typedef struct {
  hail_volley ring;
  hail_byte period, spin, wait;
} turret;

hail_byte turret_count;
static turret turrets[2];
static hail_volley aimed = {0, 0, 3, 12, 0, 10};
static hail_byte until_aimed;

void storm_reset(void) {
  pink_clear();
  teal_clear();
  turret_count = 0;
  until_aimed = 2 * AIMED_PERIOD;
}

void storm_add_turret(const hail_entity* entity) {
  register turret* t = turrets;
  if (turret_count == 2) return;
  if (turret_count) ++t;
  t->ring.x = entity->turret.x;
  t->ring.y = entity->turret.y;
  t->ring.count = entity->turret.count;
  t->ring.speed = entity->turret.speed;
  t->ring.angle = console_ticks; /* so the pattern depends on when the player got here */
  t->period = entity->turret.period;
  t->spin = entity->turret.spin;
  t->wait = turret_count ? 1 + t->period / 2 : 1; /* taking turns spreads the work */
  ++turret_count;
}

static hail_byte run_turret(register turret* t, const hail_bullets* bullets) {
  if (--t->wait) return 0;
  t->wait = t->period;
  t->ring.angle += t->spin;
  hail_fire_ring(bullets, &t->ring);
  return 1;
}

void storm_fire(void) {
  hail_byte fired = run_turret(turrets, pink_bullets);
  if (turret_count == 2) fired |= run_turret(turrets + 1, teal_bullets);
  if (fired || --until_aimed) return;
  until_aimed = AIMED_PERIOD;
  aimed.x = turrets[0].ring.x;
  aimed.y = turrets[0].ring.y;
  hail_fire_aimed(pink_bullets, &aimed);
}

static void draw_turret(const hail_volley* ring) {
  hail_paint(&turret_look, ring->x - ACTOR_SIZE / 2, ring->y - ACTOR_SIZE / 2);
}

hail_byte storm_frame(void) {
  hail_byte hit = hail_bullets_frame(teal_bullets);
  hit |= hail_bullets_frame(pink_bullets);
  draw_turret(&turrets[0].ring);
  if (turret_count == 2) draw_turret(&turrets[1].ring);
  return hit != 0;
}
