// The checks of programs that run on the board, which doctest is too large for.
#pragma once

#include <cstdio>
#include <cstdlib>

inline void expect(bool holds, const char* claim) {
  if (holds) return;
  std::printf("FAILED: %s\n", claim);
  std::exit(EXIT_FAILURE);
}
