// The frame in a debug build: this file alone is compiled at -O0.
#include <string>

#include "pool/contestants.hpp"

namespace bench {
namespace {

template <std::size_t N>
void add_frame() {
  contest("frame at -O0", std::to_string(N), N)
      .peer("structs, swap-remove", play<structs_with_swap>(N))
      .entry("pool", 0.5, play<swapping<N>>(N));
  contest("frame in spawn order at -O0", std::to_string(N), N)
      .peer("free and active lists", play<free_and_active_lists>(N))
      .entry("ordered_pool", 0.5, play<ordered<N>>(N))
      .entry("slot_pool", 0.5, play<slotted<N>>(N));
}

}  // namespace

void add_contests() {
  add_frame<500>();
  add_frame<10'000>();
}

}  // namespace bench
