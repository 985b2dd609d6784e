/* The bullet-hell part of a level: two turrets, each with a pool of bullets. */
#ifndef STORM_H
#define STORM_H

#include <hailshot/c/gametank.h>

extern hail_byte turret_count;

void storm_reset(void);
void storm_add_turret(const hail_entity* entity);

/* Draws nothing, so it can run while the screen clears. */
void storm_fire(void);

/* Moves and draws the bullets. Returns 1 if the player is hit. */
hail_byte storm_frame(void);

#endif
