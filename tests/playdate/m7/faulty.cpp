// Has each fault that check_device.cmake looks for, to show that it finds them.
#include <cstdlib>

int number = std::rand();

int main() {
  asm volatile("movw r0, #:lower16:number" : : : "memory");
  return static_cast<int>(number * 0.1) + (std::malloc(1) == std::getenv("X"));
}
