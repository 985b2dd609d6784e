// The SDL backend, on SDL's software renderer. It is built once for each version of SDL.
#if TESTED_SDL == 3
#include <SDL3/SDL.h>
#endif
#include <doctest/doctest.h>

#include <string>

#include <hailshot/pool.hpp>

#include "sdl_backend.hpp"

namespace {

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, vx{}, vy{};
  F<std::uint32_t> tint = hail::white;
  F<std::uint16_t> kind{};
};

}  // namespace

TEST_CASE("bullets reach the pixels turned, tinted and in layers") {
  static_assert(SDL_MAJOR_VERSION == TESTED_SDL);
  constexpr std::uint32_t red = hail::rgba(255, 0, 0), green = hail::rgba(0, 255, 0),
                          blue = hail::rgba(0, 0, 255);
  std::uint32_t pixels[64][64]{};
#if TESTED_SDL == 3
  SDL_Surface* surface = SDL_CreateSurfaceFrom(64, 64, SDL_PIXELFORMAT_RGBA32, pixels, 256);
#else
  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(pixels, 64, 64, 32, 256, SDL_PIXELFORMAT_RGBA32);
#endif
  SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(surface);
  REQUIRE(renderer != nullptr);
  const std::uint32_t texels[]{red, red, green, green, hail::white, hail::white, hail::white, hail::white};
  SDL_Texture* const textures[]{
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 8, 1)};
  SDL_UpdateTexture(textures[0], nullptr, texels, sizeof texels);

  hail::ordered_pool<Bullet, 8> bullets;
  bullets.spawn({.x = 16, .y = 16, .vy = 3});
  bullets.spawn({.x = 48, .y = 48, .vx = 1});
  bullets.spawn({.x = 48, .y = 48, .tint = blue, .kind = 1});
  hail::sprite_table<2> sprites{{.width = 16, .height = 4, .area = {0, 0, 0.5F, 1}, .layer = 1},
                                {.width = 20, .height = 20, .area = {0.5F, 0, 0.5F, 1}}};
  const hail::camera camera(64, 64);
  sdl_backend backend(renderer);

  const auto look = [](auto b) {
    return hail::look{.at = {b.x, b.y}, .kind = b.kind, .facing = {b.vx, b.vy}, .tint = b.tint};
  };
  const bool drawn = backend.draw(textures, sprites, camera, hail::drawn(bullets, look));

  SDL_RenderPresent(renderer);
  CHECK(drawn);
  CHECK(pixels[10][16] == red);
  CHECK(pixels[21][16] == green);
  CHECK(pixels[16][10] == 0);
  CHECK(pixels[48][42] == red);
  CHECK(pixels[42][48] == blue);

  sprites.set(1, {.texture = 1});
  CHECK(!backend.draw(textures, sprites, camera, hail::drawn(bullets, look)));
  CHECK(std::string(SDL_GetError()) == "a sprite uses texture 1, which was not given");
  SDL_DestroyRenderer(renderer);
}
