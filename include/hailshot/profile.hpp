// Section timers and their CSV form.
#pragma once

#include "hailshot/profile/csv.hpp"
#include "hailshot/profile/timers.hpp"
