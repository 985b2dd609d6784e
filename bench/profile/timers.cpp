// What timing a section costs beside the clock, against the usual map of samples.
#include <string_view>
#include <unordered_map>
#include <vector>

#include <hailshot/profile.hpp>

#include "support/contest.hpp"

namespace bench {
namespace {

const char* const names[]{"input", "move", "collide", "spawn", "draw", "sound", "present", "frame"};
constexpr std::size_t frames = 100;

struct free_clock {
  std::uint32_t* now;
  std::uint32_t operator()() const { return *now += 1 + (*now * 2654435761U >> 12); }
};

struct by_hand {
  std::uint64_t operator()() {
    const free_clock clock{&now};
    for (auto& section : samples) section.second.clear();
    for (std::size_t frame = 0; frame < frames; ++frame) {
      for (const char* name : names) {
        const std::uint32_t start = clock();
        samples[name].push_back(clock() - start);
      }
    }
    return now;
  }
  std::uint32_t now = 0;
  std::unordered_map<std::string_view, std::vector<std::uint32_t>> samples;
};

struct with_timers {
  std::uint64_t operator()() {
    for (std::size_t frame = 0; frame < frames; ++frame) {
      for (const char* name : names) auto section = timers.time(name);
    }
    return now;
  }
  std::uint32_t now = 0;
  hail::timers<free_clock> timers{{&now}, 1'000'000};
};

}  // namespace

void add_contests() {
  contest("section timers", "8", frames * std::size(names))
      .peer("hash map of vectors", with<by_hand>())
      .entry("hail::timers", 1, with<with_timers>());
}

}  // namespace bench
