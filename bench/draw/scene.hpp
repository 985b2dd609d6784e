// The bullets and sprites that every drawing contest shares.
#pragma once

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

#include <hailshot/draw.hpp>
#include <hailshot/math.hpp>
#include <hailshot/pool.hpp>

#include "support/vertex.hpp"

namespace bench {

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, vx{}, vy{}, radius{};
  F<hail::angle> heading{};
  F<std::uint32_t> tint{};
  F<std::uint16_t> kind{}, age{};
};
using bullet = hail::value<Bullet>;

inline constexpr float width = 1920, height = 1080;
inline constexpr std::uint32_t kinds = 8;

struct scene {
  std::size_t count;
  float spread = 1;  // The field is so many screens wide and high.
  bool texture_each = false, animated = false;

  /// Small scenes come in several versions, so that the branch predictor cannot learn them.
  [[nodiscard]] std::size_t versions() const { return count < 10'000 ? 8 : 1; }

  [[nodiscard]] std::vector<bullet> bullets(std::size_t version) const {
    hail::random random(version);
    std::vector<bullet> all(count);
    for (bullet& b : all) {
      b = {random.between(0, width * spread),
           random.between(0, height * spread),
           random.between(-3, 3.0F),
           random.between(-3, 3.0F),
           random.between(0.5F, 1.5F),
           random.heading(),
           random.next(),
           random.below<std::uint16_t>(kinds),
           random.below<std::uint16_t>(600)};
    }
    return all;
  }

  [[nodiscard]] hail::sprite sprite(std::uint32_t kind) const {
    const auto k = static_cast<float>(kind);
    return {.width = 8 + 2 * k,
            .height = 8 + k,
            .area = {0, k / kinds, 0.125F, 1.0F / kinds},
            .texture = texture_each ? kind : 0,
            .frames = animated ? 3 + kind % 4 : 1,
            .ticks_per_frame = 3 + kind % 3};
  }

  [[nodiscard]] hail::sprite_table<kinds> table() const {
    hail::sprite_table<kinds> all;
    for (std::uint32_t kind = 0; kind < kinds; ++kind) all.set(kind, sprite(kind));
    return all;
  }
};

inline constexpr auto turned_look = [](auto b) {
  return hail::wide_look{{b.x, b.y}, b.kind, b.heading, b.radius, b.tint};
};

/// Gives the versions of a scene in turn.
template <class Store>
class versions_of {
 public:
  explicit versions_of(const scene& s) {
    for (std::size_t version = 0; version < s.versions(); ++version) {
      stores_.push_back(std::make_unique<Store>());
      if constexpr (requires { Store::keeps_order; }) {
        stores_.back()->spawn_many(s.bullets(version));
      } else {
        *stores_.back() = s.bullets(version);
      }
    }
  }
  const Store& next() { return *stores_[turn_++ % stores_.size()]; }

 private:
  std::vector<std::unique_ptr<Store>> stores_;
  std::size_t turn_ = 0;
};

/// What both sides do with a batch: read enough of it to show that they agree.
template <class Vertex>
std::uint64_t checksum(std::uint64_t sum, const Vertex* vertices, std::size_t count) {
  benchmark::DoNotOptimize(vertices);
  const auto rough = [](float n) { return static_cast<std::uint64_t>(std::lround(n)); };
  return sum * 31 + count + rough(vertices[count / 2].x) + rough(vertices[count - 1].y) +
         rough(vertices[count - 1].u * 64);
}

void add_upload_contests();

struct add_up {
  std::uint64_t sum = 0;
  void operator()(const auto& batch) { sum = checksum(sum, batch.vertices.data(), batch.vertices.size()); }
};

}  // namespace bench
