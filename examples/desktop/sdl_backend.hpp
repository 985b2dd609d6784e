// Draws hailshot's batches with SDL_RenderGeometry. Copy this file into your game.
// It is for SDL 2.0.18 or later; include <SDL3/SDL.h> before it to use SDL3.
#pragma once

#ifndef SDL_MAJOR_VERSION
#include <SDL.h>
#endif

#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include <hailshot/draw.hpp>

class sdl_backend {
 public:
  /// A batch of more than `quads` sprites takes several calls.
  explicit sdl_backend(SDL_Renderer* renderer, std::size_t quads = 16384)
      : renderer_(renderer), vertices_(quads * 4), indices_(quads * 6), buffer_(vertices_, indices_, {}) {}
  sdl_backend(const sdl_backend&) = delete;
  sdl_backend& operator=(const sdl_backend&) = delete;

  /// A sprite's `texture` is its place in `textures`. After a false result, SDL_GetError gives the cause.
  template <class... Sources>
  bool draw(std::span<SDL_Texture* const> textures, hail::sprite_view sprites, const hail::camera& camera,
            const Sources&... sources) {
    bool all_drawn = true;
    const auto submit = [&](const hail::quad_batch<SDL_Vertex, int>& batch) {
      if (batch.texture >= textures.size()) {
        SDL_SetError("a sprite uses texture %u, which was not given", batch.texture);
        all_drawn = false;
      } else if (SDL_RenderGeometry(renderer_, textures[batch.texture], batch.vertices.data(),
                                    static_cast<int>(batch.vertices.size()), batch.indices.data(),
                                    static_cast<int>(batch.indices.size())) != success) {
        all_drawn = false;
      }
    };
    hail::draw(buffer_, sprites, camera, submit, sources...);
    return all_drawn;
  }

 private:
#if SDL_MAJOR_VERSION >= 3
  static constexpr bool success = true;
  static SDL_FColor color_of(hail::corner c) { return {c.red(), c.green(), c.blue(), c.alpha()}; }
#else
  static constexpr int success = 0;
  static SDL_Color color_of(hail::corner c) { return std::bit_cast<SDL_Color>(c.tint); }
#endif

  struct to_vertex {
    SDL_Vertex operator()(hail::corner c) const { return {{c.x, c.y}, color_of(c), {c.u, c.v}}; }
  };

  SDL_Renderer* renderer_;
  std::vector<SDL_Vertex> vertices_;
  std::vector<int> indices_;
  hail::quad_buffer<SDL_Vertex, int, to_vertex> buffer_;
};
