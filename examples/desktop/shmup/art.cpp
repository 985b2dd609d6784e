#include "art.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

namespace shmup {
namespace {

using desktop::paint;

// Bullets go over everything, so that nothing can hide one.
enum layer { sky, lights, foes, friends, flames, dangers, hitbox };

constexpr paint white{1, 1, 1, 1}, night{0.05F, 0.03F, 0.14F, 1};
constexpr paint cyan{0.2F, 0.8F, 1, 1}, pink{1, 0.25F, 0.6F, 1}, amber{1, 0.65F, 0.1F, 1};
constexpr paint mint{0.3F, 1, 0.6F, 1}, violet{0.65F, 0.4F, 1, 1}, steel{0.6F, 0.7F, 0.9F, 1};
constexpr paint red{1, 0.3F, 0.25F, 1};

paint mixed(paint base, paint other, float share) { return over({other.r, other.g, other.b, share}, base); }
paint dark(paint color) { return mixed(color, night, 0.65F); }
paint dim(paint color) { return mixed(color, night, 0.3F); }
paint pale(paint color) { return mixed(color, white, 0.6F); }

/// The top half of a picture, in `d`ark, `m`iddle, `l`ight, `w`hite and `a`ccent. The bottom mirrors it.
void add_drawing(desktop::atlas& art, sprite kind, layer depth, paint body, paint accent,
                 const std::vector<std::string_view>& rows) {
  const auto columns = static_cast<float>(rows[0].size());
  const auto lines = static_cast<float>(2 * rows.size() - rows[0].size() % 2);
  art.add(kind, {.width = columns, .height = lines, .layer = depth}, [&](float x, float y, int /*frame*/) {
    const auto row = static_cast<std::size_t>((1 - std::abs(y)) / 2 * lines);
    switch (rows.at(row).at(static_cast<std::size_t>((x + 1) / 2 * columns))) {
      case 'd': return dark(body);
      case 'm': return dim(body);
      case 'l': return body;
      case 'w': return white;
      case 'a': return accent;
      default: return paint{};
    }
  });
}

void add_drawings(desktop::atlas& art) {
  // clang-format off
  add_drawing(art, sprite::ship, friends, pale(steel), mint, {
      "..mmm...............",
      "...mllm.............",
      "....mlllm...........",
      "..ddmmllllm.........",
      ".adllwwwllllmm......",
      "aadmllllwdddwllmm...",
      "wadmmllldaaaadwwllmm"});
  add_drawing(art, sprite::shot, lights, dim(mint), mint, {
      "...ddmmllll.",
      "ddmmllaaaaaa"});
  add_drawing(art, sprite::dart, foes, red, amber, {
      "dmm.............",
      ".dmlm...........",
      "..dmllmm........",
      "...dmllllmm.....",
      "..addmlldwllmm..",
      ".aaddmmlaawwllmm"});
  add_drawing(art, sprite::wasp, foes, amber, red, {
      "....ww..........",
      "...wllw.........",
      "...wlmlw....mm..",
      "....wlmw...m....",
      ".....wlw..m.....",
      "..mdmdmmmmlm....",
      ".mldldlmlllaam..",
      "wlldldlmllwaawm."});
  add_drawing(art, sprite::carrier, foes, steel, mint, {
      "....ddddddddddd.........",
      "..aadmmllllllmmdd.......",
      "..aadmmmmmmmmmmmmd......",
      "....ddddmmdddddd........",
      ".....ddmllmmmmmmddd.....",
      "...ddmmlllllllllmmmdd...",
      "..dmmlldddddddlllllmmd..",
      ".admllldaaaaadllwwwllmd.",
      "aadmllldawwwadlwwwwwlmmd"});
  add_drawing(art, sprite::gem, friends, dim(mint), mint, {"..l..", ".lal.", "lawal"});
  add_drawing(art, sprite::power, friends, mint, dark(mint), {
      ".lllllllll.", "llaaaaaaall", "lawwaawaaal", "laawwaawaal", "laaawwaawal", "laaaawwaawl"});
  add_drawing(art, sprite::bomb, friends, amber, dark(amber), {
      ".lllllllll.", "llaaaaaaall", "laawwwwaaal", "laawaaawaal", "laawaaawaal", "laawwwwaaal"});
  add_drawing(art, sprite::life, friends, red, dark(red), {
      ".lllllllll.", "llaaaaaaall", "laaawwwaaal", "laaawwwaaal", "lawwwwwwwal", "lawwwwwwwal"});
  add_drawing(art, sprite::needle, dangers, pink, pale(pink), {".ddmmld", "dmlawwl"});
  // clang-format on
}

/// A crystal of six arms, each with barbs, round an eye.
paint crystal(float x, float y, paint body, paint eye) {
  constexpr float sixth = 1.0471976F;
  const float radius = std::hypot(x, y), off_arm = std::abs(std::remainder(std::atan2(y, x), sixth));
  const float along = radius * std::cos(off_arm), across = radius * std::sin(off_arm);
  if (along < 0.09F) return white;
  if (along < 0.2F) return along < 0.15F ? pale(eye) : eye;
  if (along < 0.27F) return night;
  if (along < 0.4F) return along < 0.31F ? pale(body) : across < 0.07F ? body : dim(body);
  const float spine = (1 - along) * 0.22F;
  if (across < spine) return across < spine / 3 ? white : body;
  const float barb = std::fmod(along - across * 0.8F, 0.22F);
  if (barb < 0.09F && across < (1 - along) * 0.75F) return barb < 0.04F ? dim(body) : pale(body);
  return along < 0.56F ? dark(body) : paint{};
}

void add_round(desktop::atlas& art, hail::sprite_kind kind, float size, layer depth, const auto& color_at) {
  art.add(kind, {.width = size, .height = size, .layer = depth},
          [&](float x, float y, int /*frame*/) -> paint { return color_at(x, y); });
}

/// A dark rim keeps a bullet clear against any light.
auto ball(paint color) {
  return [color](float x, float y) {
    const float radius = std::hypot(x, y);
    return radius < 0.33F   ? white
           : radius < 0.45F ? pale(color)
           : radius < 0.75F ? color
           : radius < 1     ? dark(color)
                            : paint{};
  };
}

paint blast(float x, float y, int frame) {
  const float time = static_cast<float>(frame + 1) / 8;
  const float radius = std::hypot(x, y) * (1.1F + 0.1F * std::sin(7 * std::atan2(y, x) + 9 * time));
  const float outer = std::sqrt(time), hole = 1.5F * time - 0.55F, heat = 1 - time + (outer - radius) - 0.2F;
  if (radius > outer || radius < hole) return {};
  return heat > 0.8F ? white : heat > 0.5F ? pale(amber) : heat > 0.2F ? amber : dim(red);
}

paint moon(float x, float y) {
  const bool sea = std::sin(5 * x + 1) * std::sin(6 * y + 3 * x) > 0.55F;
  const bool lit = std::hypot(x - 0.45F, y + 0.2F) > 0.95F;
  return std::hypot(x, y) > 1 ? paint{} : mixed(steel, night, (lit ? 0.45F : 0.86F) + (sea ? 0.06F : 0));
}

}  // namespace

desktop::atlas paint_art() {
  desktop::atlas art(true);
  add_drawings(art);
  add_round(art, sprite::mine, 16, foes,
            [](float x, float y) { return crystal(x / 1.3F, y / 1.3F, cyan, red); });
  add_round(art, sprite::spinner, 28, foes, [](float x, float y) { return crystal(x, y, violet, amber); });
  add_round(art, sprite::boss, 76, foes, [](float x, float y) { return crystal(x, y, steel, pink); });
  add_round(art, sprite::hail, 7, dangers, ball(cyan));
  add_round(art, sprite::sleet, 7, dangers, ball(pink));
  add_round(art, sprite::ember, 7, dangers, ball(amber));
  add_round(art, sprite::orb, 13, dangers, ball(violet));
  add_round(art, sprite::spark, 2, flames, [](float /*x*/, float /*y*/) { return pale(amber); });
  add_round(art, decor::core, 5, hitbox, ball(red));
  add_round(art, decor::moon, 40, sky, moon);
  art.add(sprite::blast,
          {.width = 32,
           .height = 32,
           .layer = flames,
           .frames = 8,
           .ticks_per_frame = effect_ticks / 8,
           .loops = false},
          blast);
  art.add(decor::glow, {.width = 40, .height = 40, .texture = art.glowing, .layer = sky},
          [](float x, float y, int /*frame*/) {
            return paint{1, 1, 1, std::pow(std::max(1 - std::hypot(x, y), 0.0F), 2.0F)};
          });
  art.add(decor::beam,
          {.width = 1, .height = 12, .texture = art.glowing, .layer = lights, .pivot = {0, 0.5F}},
          [](float /*x*/, float y, int /*frame*/) { return paint{1, 1, 1, 1.3F * (1 - std::abs(y))}; });
  return art;
}

}  // namespace shmup
