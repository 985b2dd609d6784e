// X1: plays the scene for 600 ticks on each vector path, prints its hashes, and fails unless they are the
// ones below. A change that alters them breaks users' replays.
#include <cstdint>
#include <cstdio>

namespace {
int path_limit = 0;
}
#define HAILSHOT_PATH_LIMIT static_cast<::hail::cpu_path>(path_limit)

#include "scene.hpp"

namespace {

[[maybe_unused]] constexpr std::uint64_t float_hash = 0xDB6142B45FE3F49B;
constexpr std::uint64_t fixed_hash = 0x6D6BD2512C7BF309;

/// Frames come at 45 a second, and now and then three ticks are rolled back and played again.
template <class T>
std::uint64_t play() {
  using scene = determinism::scene<T>;
  static scene game, start;
  static typename scene::scratch tools;
  static hail::snapshots<scene, 4> history;
  hail::copy_state(game, start);
  game.random = hail::random{2024};
  hail::tick_clock clock;
  hail::hasher all;
  for (std::uint32_t tick = 0, reached = 0; reached < 600;) {
    reached += static_cast<std::uint32_t>(clock.advance_nanoseconds(22'222'223));
    for (; tick < reached; ++tick) {
      history.save(tick, game);
      game.tick(tools);
    }
    all.add(game.checksum());
    if (tick % 50 == 0 && history.restore(tick - 3, game)) tick -= 3;
  }
  return all.value();
}

bool agrees(const char* numbers, std::uint64_t found, std::uint64_t expected) {
  const char* const paths[] = {"portable", "avx2", "avx512"};
  // Small C libraries cannot print 64 bits at once.
  std::printf("%s %-8s 0x%08lX%08lX %s\n", numbers, paths[path_limit],
              static_cast<unsigned long>(found >> 32), static_cast<unsigned long>(found & 0xFFFFFFFF),
              found == expected ? "ok" : "DIFFERS");
  return found == expected;
}

}  // namespace

int main() {
  bool all_agree = true;
  for (path_limit = 0; path_limit <= 2; ++path_limit) {
    if (static_cast<int>(hail::active_path()) != path_limit) continue;
    all_agree &= agrees("fixed", play<hail::fixed>(), fixed_hash);
#ifndef __FAST_MATH__
    all_agree &= agrees("float", play<float>(), float_hash);
#endif
  }
  return all_agree ? 0 : 1;
}
