// The tutorial's game in an SDL2 window. Arrows move, Z fires and R starts again.
#include <cstdio>
#include <string>

#include "game.hpp"
#include "sdl_backend.hpp"

namespace {

tutorial::game game;

void draw(sdl_backend& backend) {
  static constexpr hail::sprite_table<1> sprites{{.width = 2, .height = 2}};
  SDL_Texture* const textures[]{nullptr};  // With no texture, SDL draws plain squares.
  const auto tinted = [](std::uint32_t tint) {
    return [tint](auto b) { return hail::look{.at = {b.x, b.y}, .scale = b.radius, .tint = tint}; };
  };
  backend.draw(textures, sprites, hail::camera(480, 640),
               hail::drawn(game.shots, tinted(hail::rgba(90, 255, 170))),
               hail::drawn(game.enemies, tinted(hail::rgba(255, 170, 50))),
               hail::drawn(game.bullets, tinted(hail::rgba(255, 80, 160))),
               hail::look{.at = {game.ship.x, game.ship.y}, .facing = hail::degrees(45), .scale = 6});
}

void play(SDL_Window* window, SDL_Renderer* renderer) {
  sdl_backend backend(renderer);
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  const auto axis = [&](int back, int forward) { return static_cast<float>(keys[forward] - keys[back]); };
  hail::tick_clock clock(60);
  for (Uint64 last = SDL_GetTicks64(); !SDL_QuitRequested(); SDL_Delay(1)) {
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    if (keys[SDL_SCANCODE_R] != 0) hail::reset(game);
    const hail::vec2 stick{axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT),
                           axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)};

    const Uint64 now = SDL_GetTicks64();
    const int ticks = clock.advance_seconds(static_cast<float>(now - last) / 1000);
    last = now;
    for (int i = 0; i < ticks; ++i) tutorial::tick(game, stick, keys[SDL_SCANCODE_Z] != 0);

    const std::string title = std::to_string(game.score) + (game.over ? " - game over, press R" : "");
    SDL_SetWindowTitle(window, title.c_str());
    SDL_RenderClear(renderer);
    draw(backend);
    SDL_RenderPresent(renderer);
  }
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_CreateWindowAndRenderer(480, 640, 0, &window, &renderer) != 0) {
    std::fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
    return 1;
  }
  play(window, renderer);
  SDL_Quit();
  std::printf("score %d\n", game.score);
}
