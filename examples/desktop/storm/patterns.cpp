#include "patterns.hpp"

namespace storm {
namespace {

using hail::angle, hail::degrees, hail::circle_over;

constexpr int act_length = 12 * 60;

/// One stretch of the show.
struct act {
  int pattern, symmetry, guns;
  float hue;
  angle start;
};

act act_at(std::uint32_t seed, int tick) {
  const auto number = static_cast<std::uint32_t>(tick / act_length);
  hail::random random(std::uint64_t{seed} << 32 | number);
  const int pattern = static_cast<int>((seed + number) % 3);
  const int symmetry = random.between(5, 8);
  return {pattern, symmetry, pattern == 2 ? random.between(3, 5) : 1, random.fraction(), random.heading()};
}

struct shot {
  angle heading;
  float speed, bend, hue, size;
};

/// Each pattern places a shot by its `arm`, the `strand` of that arm and the time `t` in ticks.
/// A strand is a thread of bullets, so more bullets make the threads smoother, not the picture fuller.
constexpr int strands = 12;

shot galaxy(const act& now, int arm, int strand, float t) {
  const float s = static_cast<float>(strand) / (strands - 1);
  const float sway = hail::sin(degrees(t * 1.7F + s * 110));
  return {circle_over(now.symmetry) * arm + degrees(t * 0.55F + s * 16 + sway * 15), 1.5F + 1.1F * s,
          0.0035F * (0.5F - s), 0.33F * s + t * 0.0006F, strand % 4 == 3 ? 1.5F : 1.0F};
}

shot flower(const act& now, int arm, int strand, float t) {
  const int layer = strand / 2;
  const float s = static_cast<float>(layer) / 5, side = strand % 2 == 0 ? 1.0F : -1.0F;
  const float opening = 34 * hail::sin(degrees(t * 1.2F + s * 55)) + t * 0.2F;
  return {circle_over(now.symmetry) * arm + degrees(side * opening), 1.3F + 1.35F * s,
          side * 0.004F * (1 - s), 0.4F * s + t * 0.0005F, layer % 3 == 2 ? 1.5F : 1.0F};
}

shot pinwheel(const act& now, int arm, int strand, float t) {
  const float s = static_cast<float>(strand % 4) / 3;
  return {circle_over(now.symmetry) * arm - degrees(t * 0.9F + s * 9), 1.5F + 0.45F * s, 0.003F, 0.1F * s,
          strand % 4 == 3 ? 1.4F : 1.0F};
}

emitter gun_of(const act& now, int gun, float t) {
  const hail::vec2 centre{width / 2, height / 2};
  if (now.guns == 1) return {centre, now.hue};
  const auto out = hail::direction(now.start + circle_over(now.guns) * gun + degrees(t * 0.12F));
  return {centre + hail::vec2{out.x * 340, out.y * 190}, now.hue + 0.11F * static_cast<float>(gun)};
}

}  // namespace

std::uint32_t color_of(float hue) {
  const auto part = [hue](float offset) {
    return static_cast<int>(148 + 107 * hail::cos(degrees(360 * (hue - offset))));
  };
  return hail::rgba(part(0), part(1.0F / 3), part(2.0F / 3));
}

std::vector<emitter> emitters(std::uint32_t seed, int tick) {
  const act now = act_at(seed, tick);
  std::vector<emitter> all;
  all.reserve(static_cast<std::size_t>(now.guns));
  for (int gun = 0; gun < now.guns; ++gun)
    all.push_back(gun_of(now, gun, static_cast<float>(tick % act_length)));
  return all;
}

void fire(std::uint32_t seed, int tick, int count, std::vector<bullet>& volley) {
  const act now = act_at(seed, tick);
  const int strands_a_gun = now.guns == 1 ? strands : 4, threads = now.guns * now.symmetry * strands_a_gun;
  // Counted from the start, so that no rounding is lost and the threads take turns evenly.
  const std::int64_t first = std::int64_t{count} * tick / lifetime,
                     last = std::int64_t{count} * (tick + 1) / lifetime;
  const float thinning = hail::clamp(hail::sqrt(hail::sqrt(100'000.0F / static_cast<float>(count))), 0.6F, 3);
  volley.clear();
  for (std::int64_t number = first; number < last; ++number) {
    const auto thread = static_cast<int>(number % threads);
    const int arm = thread % now.symmetry, strand = thread / now.symmetry % strands_a_gun;
    // A bullet that was due earlier in the tick starts further along.
    const float early = static_cast<float>(last - number) / static_cast<float>(last - first);
    const float t = static_cast<float>(tick % act_length) - early;
    const emitter gun = gun_of(now, thread / now.symmetry / strands_a_gun, t);
    const shot s = (now.pattern == 0 ? galaxy : now.pattern == 1 ? flower : pinwheel)(now, arm, strand, t);
    hail::random scatter(static_cast<std::uint64_t>(number));
    const float stray = scatter.between(-1, 1.0F);
    const auto velocity =
        hail::polar(now.start + s.heading, s.speed * (1 + 0.035F * stray * stray * stray * stray * stray));
    const auto at = gun.at + velocity * (early + 6);
    volley.push_back(
        {at.x, at.y, velocity.x, velocity.y, s.bend, lifetime, s.size * thinning, color_of(gun.hue + s.hue)});
  }
}

}  // namespace storm
