// How one entity appears in one frame.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/draw/detail/look_members.hpp"

namespace hail {

/// Packs parts from 0 to 255 so that the bytes lie in memory as red, green, blue, alpha.
[[nodiscard]] constexpr std::uint32_t rgba(int red, int green, int blue, int alpha = 255) {
  const auto byte = [](int part) { return static_cast<std::uint32_t>(hail::clamp(part, 0, 255)); };
  return byte(red) | byte(green) << 8 | byte(blue) << 16 | byte(alpha) << 24;
}

inline constexpr std::uint32_t white = rgba(255, 255, 255);

/// A place in a sprite table, from any integer or enum.
struct sprite_kind {
  template <class T>
    requires(std::is_integral_v<T> || std::is_enum_v<T>)
  constexpr sprite_kind(T kind)
      : value(sizeof(T) > 4 && static_cast<std::uint64_t>(kind) > UINT32_MAX
                  ? UINT32_MAX
                  : static_cast<std::uint32_t>(kind)) {}
  std::uint32_t value;
};

struct look {
  detail::look_point<> at{0, 0};          // {x, y} or any point, in the world.
  sprite_kind kind = 0;                   // Its sprite.
  detail::look_facing<> facing{angle{}};  // An angle, or a direction of any length, such as {vx, vy}.
  detail::look_scale<> scale = 1;         // One factor, or {along, across}. A negative one mirrors.
  std::uint32_t tint = white;             // Reaches the vertices unchanged.
  detail::look_age<> age = 0;             // In ticks. It picks the frame.
};

/// A `look` whose members may be wide values. A look function that returns one is compiled as a `step_wide`
/// callback is, and runs on several of a pool's rows at once.
struct wide_look {
  detail::look_point<true> at{0, 0};
  detail::any_wide<std::uint32_t> kind = 0;
  detail::look_facing<true> facing{angle{}};
  detail::look_scale<true> scale = 1;
  detail::any_wide<std::uint32_t> tint = white;
  detail::look_age<true> age = 0;

  /// For one that was made from a plain row.
  operator look() const {
    const auto plain = [](const auto& number) { return number.template get<detail::scalar>(); };
    look result{{plain(at.x), plain(at.y)},       plain(kind), angle{},
                {plain(scale.x), plain(scale.y)}, plain(tint), plain(age.ticks)};
    result.facing.x = plain(facing.x);
    result.facing.y = plain(facing.y);
    return result;
  }
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
