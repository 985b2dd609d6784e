// Measurements for programs that run on QEMU's Cortex-M7 board.
#pragma once

#include <cstddef>
#include <cstdint>

namespace board {

/// The board's timer, which gains one every 40 ns and wraps.
inline std::uint32_t ticks() {
  asm volatile("" ::: "memory");
  const std::uint32_t left = *reinterpret_cast<volatile std::uint32_t*>(0x40000004);
  asm volatile("" ::: "memory");
  return ~left;
}

/// Instructions run since `ticks()` gave `start`, up to 671 million. They are not device time: caches, dual
/// issue and branches count for nothing.
inline std::uint32_t instructions_since(std::uint32_t start) {
  return static_cast<std::uint32_t>((std::uint64_t{ticks() - start} * 40 + 128) / 256);
}

struct cost {
  std::uint32_t instructions;  ///< includes the few of the call itself
  std::size_t stack_bytes;     ///< saturates at 16 KB
};

cost measure(void (*action)(void*), void* context);

/// Runs `action` once.
template <class Action>
cost measure(Action action) {
  return measure([](void* context) { (*static_cast<Action*>(context))(); }, &action);
}

}  // namespace board
