// Building quads, against the loops that games write by hand.
#include <benchmark/benchmark.h>

#include <array>
#include <bit>
#include <cmath>

#include "scene.hpp"
#include "support/contest.hpp"

namespace bench {
namespace {

struct vertex {
  float x, y;
  std::uint32_t tint;
  float u, v;
};

/// As SDL2 and raylib have it.
struct byte_vertex {
  hail::vec2<float> at;
  struct color {
    std::uint8_t r, g, b, a;
  } tint;
  hail::vec2<float> uv;
};

enum class turn { by_angle, by_velocity, none };

/// What both sides do with a batch: read enough of it to show that they agree.
template <class Vertex>
std::uint64_t checksum(std::uint64_t sum, const Vertex* vertices, std::size_t count) {
  benchmark::DoNotOptimize(vertices);
  const auto rough = [](float n) { return static_cast<std::uint64_t>(std::lround(n)); };
  const auto middle = std::bit_cast<vertex>(vertices[count / 2]),
             last = std::bit_cast<vertex>(vertices[count - 1]);
  return sum * 31 + count + middle.tint + rough(middle.x) + rough(last.y) + rough(last.u * 64);
}

template <turn Turn, bool Animated = false>
class by_hand {
 public:
  explicit by_hand(scene s)
      : bullets_(s), lists_(s.texture_each ? kinds : 1, std::vector<vertex>(4 * s.count)) {
    for (std::uint32_t kind = 0; kind < kinds; ++kind) sprites_[kind] = s.sprite(kind);
    culls_ = s.spread > 1;
  }

  std::uint64_t operator()() {
    vertex* ends[kinds]{};
    for (std::size_t i = 0; i < lists_.size(); ++i) ends[i] = lists_[i].data();
    if (lists_.size() > 1) {
      for (const bullet& b : bullets_.next()) add(b, ends[b.kind]);
    } else {
      vertex* end = ends[0];
      for (const bullet& b : bullets_.next()) add(b, end);
      ends[0] = end;
    }
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < lists_.size(); ++i) {
      sum = checksum(sum, lists_[i].data(), static_cast<std::size_t>(ends[i] - lists_[i].data()));
    }
    return sum;
  }

 private:
  [[gnu::always_inline]] void add(const bullet b, vertex*& end) const {
    if (culls_ && (b.x > width + 24 || b.y > height + 24)) return;
    const hail::sprite& s = sprites_[b.kind];
    const float w = s.width * b.radius * 0.5F, h = s.height * b.radius * 0.5F;
    float ax = w, ay = 0, bx = 0, by = h;
    if constexpr (Turn != turn::none) {
      const float inverse = Turn == turn::by_angle ? 0 : 1 / std::sqrt(b.vx * b.vx + b.vy * b.vy);
      const float cos = Turn == turn::by_angle ? std::cos(b.angle) : b.vx * inverse;
      const float sin = Turn == turn::by_angle ? std::sin(b.angle) : b.vy * inverse;
      ax = cos * w, ay = sin * w, bx = -sin * h, by = cos * h;
    }
    if (culls_ && (b.x - std::abs(ax) - std::abs(bx) >= width || b.y - std::abs(ay) - std::abs(by) >= height))
      return;
    float u0 = s.area.x;
    if constexpr (Animated) u0 += static_cast<float>(b.age / s.ticks_per_frame % s.frames) * s.area.width;
    const float v0 = s.area.y, u1 = u0 + s.area.width, v1 = v0 + s.area.height;
    end[0] = {b.x - ax - bx, b.y - ay - by, b.tint, u0, v0};
    end[1] = {b.x + ax - bx, b.y + ay - by, b.tint, u1, v0};
    end[2] = {b.x + ax + bx, b.y + ay + by, b.tint, u1, v1};
    end[3] = {b.x - ax + bx, b.y - ay + by, b.tint, u0, v1};
    end += 4;
  }

  versions_of<std::vector<bullet>> bullets_;
  std::vector<std::vector<vertex>> lists_;
  std::array<hail::sprite, kinds> sprites_{};
  bool culls_;
};

struct to_vertex {
  vertex operator()(hail::corner c) const { return {c.x, c.y, c.tint, c.u, c.v}; }
};

struct to_byte_vertex {
  byte_vertex operator()(hail::corner c) const {
    return {{c.x, c.y}, std::bit_cast<byte_vertex::color>(c.tint), {c.u, c.v}};
  }
};

template <turn Turn, class Pool, class ToVertex = to_vertex>
class batched {
  using vertex_type = decltype(ToVertex{}({}));

 public:
  explicit batched(scene s)
      : pools_(s),
        vertices_(4 * s.count),
        indices_(6 * s.count),
        buffer_(vertices_, indices_, {}),
        sprites_(s.table()) {}

  std::uint64_t operator()() {
    std::uint64_t sum = 0;
    const auto submit = [&](auto batch) {
      sum = checksum(sum, batch.vertices.data(), batch.vertices.size());
    };
    const auto look = [](auto b) {
      hail::look result{.at = {b.x, b.y}, .kind = b.kind, .scale = b.radius, .tint = b.tint, .age = b.age};
      if constexpr (Turn == turn::by_angle) result.facing = hail::radians(b.angle);
      if constexpr (Turn == turn::by_velocity) result.facing = {b.vx, b.vy};
      return result;
    };
    hail::draw(buffer_, sprites_, {width, height}, submit, hail::drawn(pools_.next(), look));
    return sum;
  }

 private:
  versions_of<Pool> pools_;
  std::vector<vertex_type> vertices_;
  std::vector<std::uint32_t> indices_;
  hail::quad_buffer<vertex_type, std::uint32_t, ToVertex> buffer_;
  hail::sprite_table<kinds> sprites_;
};

constexpr std::size_t most = 100'000;
using soa_pool = hail::ordered_pool<Bullet, most>;

template <turn Turn, bool Animated = false>
contest add(const std::string& job, scene s, double target) {
  return contest(job, std::to_string(s.count), s.count)
      .peer("hand-written loop over structs", with<by_hand<Turn, Animated>>(s))
      .entry("hail::draw", target, with<batched<Turn, soa_pool>>(s));
}

}  // namespace

void add_contests() {
  for (const std::size_t count : {std::size_t{1000}, most}) {
    const scene plain{count};
    add<turn::by_angle>("quads", plain, 3)
        .entry("hail::draw, colour as bytes", 3,
               with<batched<turn::by_angle, soa_pool, to_byte_vertex>>(plain))
        .entry("hail::draw, aos", 1,
               with<batched<turn::by_angle, hail::pool<Bullet, most, hail::aos>>>(plain))
        .entry("hail::draw, slot_pool", 1,
               with<batched<turn::by_angle, hail::slot_pool<Bullet, most>>>(plain));
    add<turn::by_angle, true>("quads, animated", {.count = count, .animated = true}, 3);
    add<turn::by_angle>("quads, 8 textures", {.count = count, .texture_each = true}, 2);
    add<turn::by_angle>("quads, 8 in 9 culled", {.count = count, .spread = 3}, 2);
    add<turn::by_velocity>("quads, along the velocity", plain, 2);
    add<turn::none>("quads, unturned", plain, 0);
  }
  add<turn::by_angle>("quads", {50}, 2);
  add_instance_contests();
  add_sdl_contests();
  add_survey_contests();
  add_blit_contests();
}

}  // namespace bench
