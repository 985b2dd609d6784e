/* Operations on the shim's pools, built by the host's C compiler and by cc65. twin.hpp does the same in C++.
 */
#ifndef SCRIPT_H
#define SCRIPT_H

enum { SCRIPT_SPAWN, SCRIPT_KILL, SCRIPT_LOOP, SCRIPT_CLEAR, SCRIPT_FIRE, SCRIPT_MOVE };
enum { SCRIPT_SWAP_POOL, SCRIPT_SLOT_POOL, SCRIPT_BULLETS };
enum {
  SCRIPT_CAPACITY = 40,
  SCRIPT_BULLET_CAPACITY = 150,
  SCRIPT_BULLET_WIDTH = 5,
  SCRIPT_BULLET_HEIGHT = 3
};

#ifdef __cplusplus
extern "C" {
#endif

/* The low byte is the operation, and the high byte its argument. */
void script_run(unsigned command);

/* Writes to script_out how many spawns a pool has dropped, then three numbers for each entity, and gives how
 * many entities there are. */
unsigned script_dump(unsigned pool);
extern unsigned short script_out[1 + 3 * SCRIPT_BULLET_CAPACITY];

#ifdef __cplusplus
}
#endif

#endif
