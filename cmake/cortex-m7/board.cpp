// Start-up for QEMU's mps2-an500 board. Newlib's semihosting library does the rest and calls `main`.
#include "board.hpp"

#include <cstdio>
#include <cstdlib>

namespace {

volatile std::uint32_t& device_register(std::uintptr_t address) {
  return *reinterpret_cast<volatile std::uint32_t*>(address);  // NOLINT(performance-no-int-to-ptr)
}

[[noreturn]] void on_fault() {
  std::fprintf(stderr, "The processor faulted; its fault status register holds 0x%08x.\n",
               static_cast<unsigned>(device_register(0xE000ED28)));
  std::exit(EXIT_FAILURE);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): newlib chose these names
extern "C" {

[[noreturn]] void _start();

/// Newlib asks QEMU where the stack is, then calls this. QEMU's answer lies in the RAM at 0x60000000, which
/// is kept free for programs to load code into.
[[gnu::naked]] void _stack_init() { asm("ldr r0, =board_stack_top\n mov sp, r0\n bx lr\n .ltorg"); }

[[noreturn]] void board_reset() {
  device_register(0xE000ED88) = 0xFU << 20;  // switch the FPU on
  asm volatile("dsb\n isb");
  device_register(0x40000008) = 0xFFFFFFFF;  // the timer's reload value, count and enable bit
  device_register(0x40000004) = 0xFFFFFFFF;
  device_register(0x40000000) = 1;
  _start();
}
}
// NOLINTEND(bugprone-reserved-identifier)

// Reset, NMI and hard fault. Every other fault becomes a hard one.
[[gnu::used, gnu::section(".vectors")]] static void (*const vectors[])() = {board_reset, on_fault, on_fault};

board::cost board::measure(void (*action)(void*), void* context) {
  constexpr std::uint32_t paint = 0x5AFE57AC;
  constexpr std::size_t painted_words = 4096;
  volatile std::uint32_t* top = nullptr;
  asm volatile("mov %0, sp" : "=r"(top));
  volatile std::uint32_t* deepest = top - painted_words;
  for (volatile std::uint32_t* word = deepest; word != top; ++word) *word = paint;

  const std::uint32_t start = ticks();
  action(context);
  const std::uint32_t instructions = instructions_since(start);

  while (deepest != top && *deepest == paint) ++deepest;
  return {instructions, static_cast<std::size_t>(top - deepest) * sizeof paint};
}
