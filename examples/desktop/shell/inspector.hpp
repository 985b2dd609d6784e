// Click an entity, and see its fields for as long as it lives.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hailshot/replay/fields.hpp>
#include <hailshot/replay/text.hpp>

#include "shell/screen.hpp"

namespace desktop {

class inspector {
 public:
  /// Chooses the entity nearest to a pixel in the next frame, or none if nothing is near.
  void click(hail::vec2<float> pixel) {
    *this = {};
    click_ = pixel;
  }

  /// A demo calls this as it draws, for each pool whose entities may be chosen.
  template <class Pool>
  void offer(const std::string& pool_name, const Pool& pool, const hail::camera& camera) {
    if (click_)
      pool.each(
          [&](auto row) { consider(pool_name, pool.handle_of(row), camera.to_screen({row.x, row.y})); });
    if (pool_name != pool_name_) return;
    if (const auto row = pool.get({slot_, generation_})) {
      pixel_ = camera.to_screen({row->x, row->y});
      lines_ = {pool_name + ", slot " + std::to_string(slot_)};
      hail::each_field(*row, [&](const char* name, const auto& value) {
        lines_.push_back(std::string(name) + " = " + hail::text_of(value).c_str());
      });
    }
  }

  /// Ends the frame. Gives the lines that it drew.
  std::vector<std::string> draw(screen& out);

 private:
  void consider(const std::string& pool_name, auto handle, hail::vec2<float> pixel) {
    if (const float distance = hail::length(pixel - *click_); distance < distance_) {
      distance_ = distance;
      pool_name_ = pool_name;
      slot_ = handle.slot;
      generation_ = handle.generation;
    }
  }

  std::optional<hail::vec2<float>> click_;
  float distance_ = 40;  // In pixels: of the nearest entity so far, or the furthest that counts.
  std::string pool_name_;
  std::uint32_t slot_ = 0, generation_ = 0;
  hail::vec2<float> pixel_{};
  std::vector<std::string> lines_;
};

}  // namespace desktop
