#include "display.hpp"

#include <SDL.h>
#include <stb_image_write.h>

#include <chrono>
#include <thread>

#include "model/palette.hpp"

namespace dodge {
namespace {

constexpr int zoom = 4, side = zoom * model::screen_size;

std::vector<model::byte> enlarged_rgb(const model::picture& picture) {
  std::array<std::array<model::byte, 3>, 256> palette{};
  for (std::size_t i = 0; i < palette.size(); ++i) palette[i] = model::rgb_of(static_cast<model::byte>(i));
  std::vector<model::byte> rgb;
  for (std::size_t y = 0; y < side; ++y) {
    for (std::size_t x = 0; x < side; ++x) {
      for (const model::byte level : palette[picture[y / zoom * model::screen_size + x / zoom]])
        rgb.push_back(level);
    }
  }
  return rgb;
}

unsigned held_buttons() {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  unsigned held = 0;
  for (const auto& [key, button] : {std::pair(SDL_SCANCODE_LEFT, model::pad_left),
                                    {SDL_SCANCODE_RIGHT, model::pad_right},
                                    {SDL_SCANCODE_UP, model::pad_up},
                                    {SDL_SCANCODE_DOWN, model::pad_down},
                                    {SDL_SCANCODE_RETURN, model::pad_start}}) {
    if (keys[key]) held |= button;
  }
  return held;
}

bool wants_to_quit() {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
      return true;
  }
  return false;
}

}  // namespace

void save_png(const model::picture& picture, const std::string& path) {
  if (!stbi_write_png(path.c_str(), side, side, 3, enlarged_rgb(picture).data(), 3 * side)) {
    throw std::runtime_error("cannot write " + path);
  }
}

void play_in_window(model::console& console) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_GetCurrentVideoDriver() == std::string_view("offscreen") ||
      SDL_CreateWindowAndRenderer(side, side, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
    throw std::runtime_error("cannot open a window; with --frames N the game plays itself without one");
  }
  SDL_SetWindowTitle(window, "hailshot on a GameTank model: arrows move, Enter skips a level");
  SDL_RenderSetLogicalSize(renderer, side, side);
  SDL_Texture* texture =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB24, SDL_TEXTUREACCESS_STREAMING, side, side);

  using clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds frame_time(16'615);
  for (auto due = clock::now(); !wants_to_quit(); std::this_thread::sleep_until(due)) {
    console.buttons = held_buttons();
    console.run_frame();
    SDL_UpdateTexture(texture, nullptr, enlarged_rgb(console.screen().shown()).data(), 3 * side);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, nullptr, nullptr);
    SDL_RenderPresent(renderer);
    due = std::max(due + frame_time, clock::now());
  }
  SDL_Quit();
}

}  // namespace dodge
