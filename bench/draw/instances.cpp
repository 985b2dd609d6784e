// Building per-instance records, against the loop that games write by hand.
#include <benchmark/benchmark.h>

#include <cmath>

#include "scene.hpp"
#include "support/contest.hpp"

namespace bench {
namespace {

/// The shader looks the texture coordinates up by kind.
struct record {
  hail::vec2<float> origin, across, down;
  std::uint32_t tint, kind;
};

std::uint64_t checksum(std::span<const record> records) {
  benchmark::DoNotOptimize(records.data());
  return records.size() + records.back().tint +
         static_cast<std::uint64_t>(std::lround(records.back().origin.x));
}

struct by_hand {
  explicit by_hand(scene s) : bullets(s), records(s.count) {
    for (std::uint32_t kind = 0; kind < kinds; ++kind)
      sizes[kind] = {s.sprite(kind).width, s.sprite(kind).height};
  }

  std::uint64_t operator()() {
    record* next = records.data();
    for (const bullet b : bullets.next()) {
      const hail::vec2 facing{std::cos(b.angle) * b.radius, std::sin(b.angle) * b.radius};
      const hail::vec2 across = facing * sizes[b.kind].x,
                       down = hail::perpendicular(facing) * sizes[b.kind].y;
      *next++ = {hail::vec2{b.x, b.y} - (across + down) * 0.5F, across, down, b.tint, b.kind};
    }
    return checksum(records);
  }

  versions_of<std::vector<bullet>> bullets;
  std::vector<record> records;
  hail::vec2<float> sizes[kinds];
};

struct batched {
  explicit batched(scene s) : pools(s), records(s.count), sprites(s.table()) {}

  std::uint64_t operator()() {
    std::uint64_t sum = 0;
    const auto to_record = [](const hail::instance& i) {
      return record{i.origin, i.across, i.down, i.tint, i.kind};
    };
    const auto submit = [&](auto batch) { sum += checksum(batch.instances); };
    hail::draw(hail::instance_buffer(records, to_record), sprites, {width, height}, submit,
               hail::drawn(pools.next(), turned_look));
    return sum;
  }

  versions_of<hail::ordered_pool<Bullet, 100'000>> pools;
  std::vector<record> records;
  hail::sprite_table<kinds> sprites;
};

}  // namespace

void add_instance_contests() {
  for (const scene s : {scene{1000}, scene{100'000}}) {
    contest("instances", std::to_string(s.count), s.count)
        .peer("hand-written loop over structs", with<by_hand>(s))
        .entry("hail::draw", 3, with<batched>(s));
  }
}

}  // namespace bench
