/* Pools for C89, with one array for each field and no heap. See docs/c.md.
 *
 *   #define SPARK_FIELDS(op, p) HAIL_FIELD(op, p, hail_byte, x) HAIL_FIELD(op, p, hail_byte, age)
 *   HAIL_POOL(static, sparks, 100, SPARK);
 *
 * declares `sparks`, a `struct sparks_pool` with the arrays sparks.x and sparks.age, and:
 *
 *   sparks_spawn()     a new row with zeroed fields; a full pool gives 0 and adds 1 to sparks.dropped
 *   sparks_kill(row)   1 if the row was alive; its fields stay readable until the next sweep
 *   sparks_alive(row)  1 or 0, for any number
 *   sparks_size()      how many are alive
 *   sparks_sweep()     frees the room of killed rows; call it once a frame, outside the pool's loops
 *   sparks_clear()     empties the pool at once
 *
 * Rows count from 1. Row 0 is a spare that no loop visits, so writing to a refused spawn harms nothing.
 * The field list is named by its prefix because cc65 2.19 cannot pass a macro to a macro. */
#ifndef HAIL_POOL_H
#define HAIL_POOL_H

#include "base.h"

/* One entry of a field list. `type` is a number or a pointer. */
#define HAIL_FIELD(op, p, type, name) op##_FIELD_(p, type, name)

/* A pool whose sweep fills each gap with the last row. `linkage` is static, or extern in a header. */
#define HAIL_POOL(linkage, pool, capacity, KIND)                                \
  struct pool##_pool {                                                          \
    HAIL_COUNTS_(capacity)                                                      \
    KIND##_FIELDS(HAIL_DECLARE, (capacity) + 1) hail_index active_[1], clears_; \
  };                                                                            \
  linkage struct pool##_pool pool;                                              \
  HAIL_SWAP_FUNCTIONS_(pool, capacity, KIND##_FIELDS(HAIL_ZERO, pool), KIND##_FIELDS(HAIL_MOVE, pool))

/* A pool whose rows never move, looped over in spawn order. active_ lists the rows in use up to `rows`,
 * and is the free list from there up to used_. */
#define HAIL_SLOT_POOL(linkage, pool, capacity, KIND)                                               \
  struct pool##_pool {                                                                              \
    HAIL_COUNTS_(capacity)                                                                          \
    KIND##_FIELDS(HAIL_DECLARE, (capacity) + 1) hail_index active_[(capacity) + 1], used_, clears_; \
  };                                                                                                \
  linkage struct pool##_pool pool;                                                                  \
  HAIL_FUNCTION_(hail_index pool##_spawn(void)) {                                                   \
    HAIL_LOCAL_ hail_index to_;                                                                     \
    HAIL_TAKE_ROOM_(pool, capacity)                                                                 \
    if (to_ > pool.used_) pool.active_[to_] = pool.used_ = to_;                                     \
    to_ = pool.active_[to_];                                                                        \
    pool.dead_[to_] = 0;                                                                            \
    KIND##_FIELDS(HAIL_ZERO, pool) return to_;                                                      \
  }                                                                                                 \
  HAIL_FUNCTION_(void pool##_sweep(void)) {                                                         \
    HAIL_LOCAL_ hail_index at_, kept_, row_, freed_;                                                \
    if (!pool.killed_) return;                                                                      \
    for (at_ = kept_ = 0; at_ != pool.rows;) {                                                      \
      ++at_;                                                                                        \
      row_ = pool.active_[at_];                                                                     \
      if (pool.dead_[row_]) continue;                                                               \
      ++kept_;                                                                                      \
      freed_ = pool.active_[kept_];                                                                 \
      pool.active_[at_] = freed_;                                                                   \
      pool.active_[kept_] = row_;                                                                   \
    }                                                                                               \
    pool.rows = kept_;                                                                              \
    pool.killed_ = 0;                                                                               \
  }                                                                                                 \
  HAIL_COMMON_FUNCTIONS_(pool, capacity, used_)

/* The cursor of a loop. */
typedef struct {
  hail_index row, at_, end_, clears_;
} hail_loop;

/* Runs the next statement with `loop.row` set to each entity that was alive at the start and still is.
 * The statement may spawn, kill any row, clear the pool, start another loop, break or return. */
#define HAIL_EACH(pool, loop)                                                                      \
  for ((loop).at_ = 0, (loop).end_ = pool.rows, (loop).clears_ = pool.clears_;                     \
       (loop).at_ != (loop).end_ && (loop).at_ < pool.rows && (loop).clears_ == pool.clears_;)     \
    if (++(loop).at_, (loop).row = HAIL_IS_SLOTTED_(pool) ? pool.active_[(loop).at_] : (loop).at_, \
        pool.dead_[(loop).row]) {                                                                  \
    } else                                                                                         \
      HAIL_NOTHING_()

/* Internals. The 65C02 kernels rely on these counts coming first, in this order. */

#define HAIL_COUNTS_(capacity)                                       \
  hail_index rows; /* in use, counting those killed but not swept */ \
  hail_index killed_;                                                \
  unsigned dropped;                                                  \
  hail_byte dead_[(capacity) + 1];

#define HAIL_NOTHING_() /* keeps cc65 from joining `else` to the next word */
#define HAIL_IS_SLOTTED_(pool) (sizeof pool.active_ - sizeof pool.active_[0])

#define HAIL_DECLARE_FIELD_(length, type, name) type name[length];
#define HAIL_ZERO_FIELD_(pool, type, name) pool.name[to_] = (type)0;
/* Without the copy in between, cc65 goes through a pointer. */
#define HAIL_MOVE_FIELD_(pool, type, name) \
  {                                        \
    HAIL_LOCAL_ type value_;               \
    value_ = pool.name[pool.rows];         \
    pool.name[to_] = value_;               \
  }

#define HAIL_TAKE_ROOM_(pool, capacity) \
  if (pool.rows == (capacity)) {        \
    ++pool.dropped;                     \
    return 0;                           \
  }                                     \
  to_ = ++pool.rows;

/* A row that is not in use is never flagged as dead, so a spawn need not reset its flag. */
#define HAIL_SWAP_FUNCTIONS_(pool, capacity, zero_fields, move_fields) \
  HAIL_FUNCTION_(hail_index pool##_spawn(void)) {                      \
    HAIL_LOCAL_ hail_index to_;                                        \
    HAIL_TAKE_ROOM_(pool, capacity)                                    \
    zero_fields return to_;                                            \
  }                                                                    \
  HAIL_FUNCTION_(void pool##_sweep(void)) {                            \
    HAIL_LOCAL_ hail_index to_;                                        \
    for (to_ = pool.rows; pool.killed_; --to_) {                       \
      if (!pool.dead_[to_]) continue;                                  \
      pool.dead_[to_] = 0;                                             \
      move_fields;                                                     \
      --pool.rows;                                                     \
      --pool.killed_;                                                  \
    }                                                                  \
  }                                                                    \
  HAIL_COMMON_FUNCTIONS_(pool, capacity, rows)

/* `highest` is the member that holds the highest row number given out. */
#define HAIL_COMMON_FUNCTIONS_(pool, capacity, highest)                                           \
  HAIL_FUNCTION_(hail_byte pool##_alive(hail_index row_)) {                                       \
    return row_ && row_ <= pool.highest && !pool.dead_[row_];                                     \
  }                                                                                               \
  HAIL_FUNCTION_(hail_byte pool##_kill(hail_index row_)) {                                        \
    if (!row_ || row_ > pool.highest || pool.dead_[row_]) return 0;                               \
    pool.dead_[row_] = 1;                                                                         \
    ++pool.killed_;                                                                               \
    return 1;                                                                                     \
  }                                                                                               \
  HAIL_FUNCTION_(hail_index pool##_size(void)) { return (hail_index)(pool.rows - pool.killed_); } \
  HAIL_FUNCTION_(void pool##_clear(void)) {                                                       \
    HAIL_LOCAL_ hail_index row_;                                                                  \
    for (row_ = pool.killed_ ? pool.highest : 0; row_; --row_) pool.dead_[row_] = 0;              \
    pool.rows = pool.killed_ = 0;                                                                 \
    ++pool.clears_; /* This ends the loops in progress. */                                        \
    pool.highest = 0;                                                                             \
  }                                                                                               \
  typedef char                                                                                    \
      pool##_capacity_must_be_1_to_HAIL_MAX_CAPACITY[2 * !(((capacity) - 1UL) / HAIL_MAX_CAPACITY) - 1]

#endif
