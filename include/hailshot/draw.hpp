// Pools as batches of quads or instances, for any renderer.
#pragma once

#include "hailshot/draw/batch.hpp"
#include "hailshot/draw/between.hpp"
#include "hailshot/draw/blit.hpp"
#include "hailshot/draw/outline.hpp"
#include "hailshot/pool.hpp"
