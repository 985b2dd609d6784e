// The instruction counter and the stack gauge, against code whose cost is known.
#include "board.hpp"

#include <cstdio>

int main() {
  const auto spin = [](unsigned turns) {
    return board::measure([turns]() mutable {
      asm volatile("1: nop\n nop\n subs %0, #1\n bne 1b" : "+r"(turns) : : "cc");
    });
  };
  const unsigned instructions = spin(101'000).instructions - spin(1'000).instructions;

  const std::size_t stack = board::measure([] {
                              char buffer[3000] = {};
                              asm volatile("" : : "r"(buffer) : "memory");
                            }).stack_bytes;

  std::printf("%u instructions, %u bytes of stack\n", instructions, static_cast<unsigned>(stack));
  return instructions == 400'000 && stack >= 3000 && stack <= 3032 ? 0 : 1;
}
