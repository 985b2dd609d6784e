// Numbers, vectors, angles and random numbers that give the same bits on every machine.
#pragma once

#include "hailshot/math/angle.hpp"
#include "hailshot/math/body.hpp"
#include "hailshot/math/fixed.hpp"
#include "hailshot/math/own_vectors.hpp"
#include "hailshot/math/packed.hpp"
#include "hailshot/math/points.hpp"
#include "hailshot/math/random.hpp"
#include "hailshot/math/rect.hpp"
#include "hailshot/math/roots.hpp"
#include "hailshot/math/shapes.hpp"
#include "hailshot/math/trig.hpp"
#include "hailshot/math/vec2.hpp"
#include "hailshot/simd/select.hpp"
