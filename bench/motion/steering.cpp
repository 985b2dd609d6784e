// Steering over a pool of bullets, and snapshots of one.
#include "hailshot/replay.hpp"
#include "motion/common.hpp"

namespace bench {
namespace {

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, vx{}, vy{}, radius = 2, spin{};
  F<std::uint32_t> tint{}, kind{};
};

constexpr std::size_t count = 5000;
constexpr std::size_t capacity = 65'536;
using plain_bullet = hail::value<Bullet>;
using bullet_pool = hail::pool<Bullet, capacity>;

vec2<float> anywhere(hail::random& random) {
  return {random.between(0, 1920.0F), random.between(0, 1080.0F)};
}

std::vector<plain_bullet> storm() {
  hail::random random{1};
  std::vector<plain_bullet> bullets(count);
  for (plain_bullet& b : bullets) {
    hail::set_position(b, anywhere(random));
    hail::set_velocity(b, random.in_circle(3.0F));
  }
  return bullets;
}

template <class ByHand, class Term>
void add_term(const std::string& name, ByHand by_hand, Term term) {
  const auto checksum = [](vec2<float> wish) { return coarse(20 * wish.x + 70 * wish.y); };
  sized("Steering: " + name, count)
      .peer("Loop over structs",
            [=]() -> round {
              return [=, bullets = storm(), random = hail::random{7}]() mutable {
                return checksum(by_hand(anywhere(random), bullets));
              };
            })
      .entry("hailshot", 2, [=]() -> round {
        auto bullets = std::make_shared<bullet_pool>();
        bullets->spawn_many(storm());
        return [=, random = hail::random{7}]() mutable { return checksum(term(anywhere(random), *bullets)); };
      });
}

vec2<float> avoid_by_hand(vec2<float> me, const std::vector<plain_bullet>& bullets) {
  vec2<float> sum{};
  for (const plain_bullet& b : bullets) {
    const float dx = me.x - b.x, dy = me.y - b.y, square = dx * dx + dy * dy;
    if (square >= (60 + b.radius) * (60 + b.radius) || square == 0) continue;
    const float gap = std::sqrt(square), closeness = std::min(1.0F, 1 - (gap - b.radius) / 60);
    sum += vec2{dx, dy} * (closeness * closeness / gap);
  }
  return sum;
}

vec2<float> seek_by_hand(vec2<float> me, const std::vector<plain_bullet>& bullets) {
  vec2<float> nearest{};
  float least = 200 * 200;
  for (const plain_bullet& b : bullets) {
    const float dx = b.x - me.x, dy = b.y - me.y;
    if (dx * dx + dy * dy < least) {
      least = dx * dx + dy * dy;
      nearest = {dx, dy};
    }
  }
  return nearest / std::sqrt(least);
}

/// The same 16 moves and the same risks as `hail::lookahead`, for bullets that can come close.
vec2<float> dodge_by_hand(vec2<float> me, const std::vector<plain_bullet>& bullets) {
  static const std::vector<vec2<float>> moves = [] {
    std::vector<vec2<float>> all(1);
    for (int i = 0; i < 8; ++i) all.push_back(hail::direction(45_deg * i));
    all.emplace_back();
    for (int i = 1; i <= 6; ++i) all.push_back(hail::polar(60_deg * i, 0.4F));
    return all;
  }();
  float cost[16];
  for (std::size_t i = 0; i < 16; ++i) cost[i] = hail::length_squared(moves[i]) / 64;
  for (const plain_bullet& b : bullets) {
    const vec2<float> start{b.x - me.x, b.y - me.y}, trip{b.vx * 20, b.vy * 20};
    const float hit = 2 + b.radius, graze = hit + 6;
    if (std::abs(start.x + trip.x / 2) > std::abs(trip.x / 2) + graze + 40) continue;
    if (std::abs(start.y + trip.y / 2) > std::abs(trip.y / 2) + graze + 40) continue;
    for (std::size_t i = 0; i < 16; ++i) {
      const vec2<float> closing = trip - moves[i] * 40;
      const float when =
          std::clamp(-hail::dot(start, closing) / (hail::length_squared(closing) + 1e-9F), 0.05F, 1.0F);
      const float miss = hail::length_squared(start + closing * when);
      if (miss >= graze * graze) continue;
      const float close = 1 - miss / (graze * graze), off_centre = std::min(miss / (hit * hit), 1.0F);
      const float lead = (1 - off_centre * off_centre) *
                         std::min(hit / std::max(std::abs(closing.x), std::abs(closing.y)), 1.0F);
      const float soon = 1 - std::max(when - lead, 0.0F) * 0.875F;
      cost[i] += ((miss < hit * hit ? 1.0F : 0.0F) + close * close / 4) * soon * soon * soon;
    }
  }
  return moves[static_cast<std::size_t>(std::min_element(cost, cost + 16) - cost)];
}

struct game {
  bullet_pool bullets;
  hail::random random;
  hail::emitter gun;
};

/// Saves into a ring of eight and restores the oldest, by assignment or with `snapshots`.
template <bool Assigns>
struct rollback {
  game now;
  std::conditional_t<Assigns, game[8], hail::snapshots<game, 8>> saved;
  std::uint32_t tick = 0;

  rollback() { now.bullets.spawn_many(storm()); }

  std::uint64_t operator()() {
    ++tick;
    if constexpr (Assigns) {
      saved[tick % 8] = now;
      if (tick > 7) now = saved[(tick - 7) % 8];
    } else {
      saved.save(tick, now);
      if (tick > 7 && !saved.restore(tick - 7, now)) return 0;
    }
    return now.bullets.size();
  }
};

}  // namespace

void add_steering_contests() {
  add_term("avoid", avoid_by_hand,
           [](vec2<float> me, const bullet_pool& bullets) { return hail::avoid(me, bullets, 60); });
  add_term("seek", seek_by_hand,
           [](vec2<float> me, const bullet_pool& bullets) { return hail::seek(me, bullets, 200); });
  add_term("look ahead", dodge_by_hand, [](vec2<float> me, const bullet_pool& bullets) {
    return hail::lookahead<>({.position = me}).watch(bullets).dodge();
  });
  contest("Save and restore", "5000 of 65536", count)
      .peer("Assignment", with<rollback<true>>())
      .entry("hailshot", 2, with<rollback<false>>());
}

}  // namespace bench
