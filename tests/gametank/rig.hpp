// The console running rom/kernels.c, with its variables seen as C++ values.
#pragma once

#include <hailshot/c/gametank.h>

#include <cstring>

#include "model/console.hpp"

namespace rig {

using model::byte;

/// Position and velocity are in 8.8, and wrap.
struct bullet {
  model::word x = 0, y = 0, vx = 0, vy = 0;
  byte tag = 0;

  bool operator==(const bullet&) const = default;
};

struct pool {
  const char *name, *frame_function;
  std::size_t capacity;
  bool has_tag;
  std::size_t shift = 0;  ///< of its columns; see machine::shift_plain
};
inline constexpr pool plain{"plain", "plain_frame", 255, false}, tagged{"tagged", "tagged_frame", 200, true};

class machine : public model::console {
 public:
  explicit machine(const std::string& rom = "kernels")
      : console(model::cartridge::load(GAMETANK_ROMS + rom + ".gtr"), 1) {
    for (int frame = 0; frame < 3; ++frame) run_frame();
  }

  /// For types made of bytes alone, which cc65 lays out as the host does.
  template <class T>
  void set(std::string_view name, const T& value) {
    std::memcpy(memory(name, sizeof value).data(), &value, sizeof value);
  }
  template <class T>
  T get(std::string_view name) {
    T value;
    std::memcpy(&value, memory(name, sizeof value).data(), sizeof value);
    return value;
  }

  void set_bullets(const pool& which, const std::vector<bullet>& bullets) {
    variable(which.name) = static_cast<byte>(bullets.size());
    for (std::size_t i = 0; i < bullets.size(); ++i) {
      const auto& [x, y, vx, vy, tag] = bullets[i];
      std::size_t column = 0;
      for (const model::word number : {x, y, vx, vy}) {
        cell(which, column++, i) = static_cast<byte>(number);
        cell(which, column++, i) = static_cast<byte>(number >> 8);
      }
      if (which.has_tag) cell(which, column, i) = tag;
    }
  }

  std::vector<bullet> bullets(const pool& which) {
    std::vector<bullet> all;
    for (std::size_t i = 0; i < variable(which.name); ++i) {
      const auto number = [&](std::size_t n) {
        return static_cast<model::word>(cell(which, 2 * n, i) | cell(which, 2 * n + 1, i) << 8);
      };
      all.push_back(
          {number(0), number(1), number(2), number(3), which.has_tag ? cell(which, 8, i) : byte{0}});
    }
    return all;
  }

  /// Moves the unused pool `plain` and its code up to 255 bytes on, as another link might place them.
  pool shift_plain(std::size_t shift) {
    const auto pointer = memory("plain_descriptor", 2);
    const auto descriptor = memory(static_cast<model::word>(pointer[0] | pointer[1] << 8), 8);
    const auto point = [&](std::size_t field, std::size_t address) {
      descriptor[field] = static_cast<byte>(address);
      descriptor[field + 1] = static_cast<byte>(address >> 8);
    };
    point(2, descriptor[2] + 256U * descriptor[3] + shift);  // the columns run on into `tagged`
    point(6, address_of("level") + shift);
    pool shifted = plain;
    shifted.shift = shift;
    return shifted;
  }

  /// Calls a function between hail_draw_begin and hail_draw_end.
  model::word draw_with(std::string_view function, model::word argument = 0) {
    call("begin");
    const model::word result = call(function, argument);
    call("hail_draw_end");
    return result;
  }

  /// Sets a level up, and gives its entities.
  std::vector<hail_entity> open_level(const std::vector<byte>& level) {
    std::memcpy(memory("level", level.size()).data(), level.data(), level.size());
    call("hail_tiles_open", address_of("level"));
    std::vector<hail_entity> entities;
    hail_entity entity;
    for (const byte* next = hail_level_entities(level.data());
         (next = hail_level_read(next, &entity)) != nullptr;) {
      entities.push_back(entity);
    }
    return entities;
  }

  void set_formations(std::vector<hail_formation> list) {
    list.push_back({});
    const std::size_t size = list.size() * sizeof list[0];
    std::memcpy(memory("hail_formations", size).data(), list.data(), size);
  }

 private:
  byte& cell(const pool& which, std::size_t column, std::size_t index) {
    const std::size_t first_column = 4 + which.capacity + 1 + which.shift;  // after the counts and marks
    const std::size_t offset = first_column + column * HAIL_STRIDE_(which.capacity) + 1 + index;
    return memory(which.name, offset + 1)[offset];
  }
};

}  // namespace rig
