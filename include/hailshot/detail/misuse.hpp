#pragma once

#include "hailshot/config.hpp"

namespace hail::detail {

#if HAILSHOT_GNU
[[gnu::cold, gnu::noinline]]
#endif
inline void misuse([[maybe_unused]] const char* message) {
  HAILSHOT_ON_MISUSE(message);
}

}  // namespace hail::detail
