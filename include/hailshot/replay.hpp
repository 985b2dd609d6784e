// Rollback and the fixed-tick clock.
#pragma once

#include "hailshot/pool.hpp"
#include "hailshot/replay/clock.hpp"
#include "hailshot/replay/snapshots.hpp"
#include "hailshot/storage/hash.hpp"
