// One SDL call for each bullet, against batches, on whatever renderer SDL gives here.
#include <stdexcept>

#include "scene.hpp"
#include "sdl_backend.hpp"
#include "support/contest.hpp"

namespace bench {
namespace {

constexpr int texture_side = 128;

/// With `fills` false, all but one pixel is clipped away, which leaves the cost of the calls and of the
/// triangles.
class target {
 public:
  explicit target(bool fills) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen,dummy");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    window_ =
        SDL_CreateWindow("", 0, 0, static_cast<int>(width), static_cast<int>(height), SDL_WINDOW_HIDDEN);
    renderer = SDL_CreateRenderer(window_, -1, 0);
    texture[0] = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, texture_side,
                                   texture_side);
    if (texture[0] == nullptr) throw std::runtime_error(SDL_GetError());
    const std::vector<std::uint32_t> texels(std::size_t{texture_side} * texture_side, hail::white);
    SDL_UpdateTexture(texture[0], nullptr, texels.data(), texture_side * 4);
    SDL_SetTextureBlendMode(texture[0], SDL_BLENDMODE_BLEND);
    if (!fills) SDL_RenderSetClipRect(renderer, &one_pixel);
  }
  target(const target&) = delete;
  target& operator=(const target&) = delete;
  ~target() {
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window_);
  }

  /// Reading a pixel waits for the drawing to end.
  void finish() const {
    std::uint32_t pixel = 0;
    SDL_RenderReadPixels(renderer, &one_pixel, SDL_PIXELFORMAT_RGBA32, &pixel, 4);
  }

  SDL_Renderer* renderer;
  SDL_Texture* texture[1];

 private:
  static constexpr SDL_Rect one_pixel{0, 0, 1, 1};
  SDL_Window* window_;
};

struct call_each {
  call_each(scene s, bool fills) : out(fills), bullets(s.bullets(0)) {
    for (std::uint32_t kind = 0; kind < kinds; ++kind) sprites[kind] = s.sprite(kind);
  }

  std::uint64_t operator()() const {
    std::uint64_t drawn = 0;
    for (const bullet& b : bullets) {
      const hail::sprite& s = sprites[b.kind];
      const auto texels = [](float part) { return static_cast<int>(part * texture_side); };
      const SDL_Rect from{texels(s.area.x), texels(s.area.y), texels(s.area.width), texels(s.area.height)};
      const float w = s.width * b.radius, h = s.height * b.radius;
      const SDL_FRect to{b.x - w / 2, b.y - h / 2, w, h};
      const auto tint = std::bit_cast<SDL_Color>(b.tint);
      SDL_SetTextureColorMod(out.texture[0], tint.r, tint.g, tint.b);
      SDL_SetTextureAlphaMod(out.texture[0], tint.a);
      drawn += SDL_RenderCopyExF(out.renderer, out.texture[0], &from, &to,
                                 static_cast<double>(b.angle * 57.29578F), nullptr, SDL_FLIP_NONE) == 0;
    }
    out.finish();
    return drawn;
  }

  target out;
  std::vector<bullet> bullets;
  hail::sprite sprites[kinds];
};

struct call_once {
  call_once(scene s, bool fills) : out(fills), backend(out.renderer), sprites(s.table()) {
    bullets.spawn_many(s.bullets(0));
  }

  std::uint64_t operator()() {
    const bool drawn = backend.draw(out.texture, sprites, {width, height}, hail::drawn(bullets, turned_look));
    out.finish();
    return drawn ? bullets.size() : 0;
  }

  target out;
  sdl_backend backend;
  hail::ordered_pool<Bullet, 10'000> bullets;
  hail::sprite_table<kinds> sprites;
};

}  // namespace

void add_sdl_contests() {
  const scene s{10'000};
  for (const bool fills : {false, true}) {
    contest(fills ? "through SDL" : "through SDL, clipped away", "10000", s.count)
        .peer("SDL_RenderCopyExF for each bullet", with<call_each>(s, fills))
        .entry("one SDL_RenderGeometry", 0, with<call_once>(s, fills));
  }
}

}  // namespace bench
