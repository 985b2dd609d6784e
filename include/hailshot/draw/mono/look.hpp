// How entities appear on a 1-bit screen.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/draw/drawn.hpp"
#include "hailshot/draw/look.hpp"
#include "hailshot/math/packed.hpp"
#include "hailshot/math/trig.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// The pixel that a point lies in. No value is undefined, and wild ones land far off the screen.
struct mono_point {
  template <class X, class Y>
  HAILSHOT_INLINE constexpr mono_point(X any_x, Y any_y) : x(pixel(any_x)), y(pixel(any_y)) {}
  template <class T>
  HAILSHOT_INLINE constexpr mono_point(vec2<T> point) : mono_point(point.x, point.y) {}
  HAILSHOT_INLINE constexpr mono_point(packed_vec2 point)
      : mono_point(halves::low(point.raw) >> packed_vec2::fraction_bits,
                   halves::high(point.raw) >> packed_vec2::fraction_bits) {}

  std::uint32_t x, y;

 private:
  // Not a template, which clang 13 would instantiate too late for the default position.
  HAILSHOT_INLINE static constexpr std::uint32_t pixel(int value) {
    return static_cast<std::uint32_t>(value);
  }
  template <class T>
  HAILSHOT_INLINE static constexpr std::uint32_t pixel(T value) {
    if constexpr (std::is_integral_v<T> && sizeof(T) > 4) {
      return static_cast<std::uint32_t>(clamp<T>(value, std::is_signed_v<T> ? INT32_MIN : 0, INT32_MAX));
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<std::uint32_t>(value);
    } else if constexpr (std::is_same_v<T, fixed>) {
      return static_cast<std::uint32_t>(floor_to_int(value));
    } else {
      // The sum's low bits count 256ths of a pixel, up to 16,384 pixels either way.
      constexpr float shift = 0x1.8p15F;
      return (std::bit_cast<std::uint32_t>(static_cast<float>(value) + shift) >> 8) -
             (std::bit_cast<std::uint32_t>(shift) >> 8);
    }
  }
};

struct mono_facing : look_facing<> {
  using look_facing::look_facing;
  constexpr mono_facing(look_facing<> given) : look_facing(given) {}
  constexpr mono_facing(packed_vec2 along) : look_facing(halves::low(along.raw), halves::high(along.raw)) {}

  [[nodiscard]] HAILSHOT_INLINE constexpr angle heading() const {
    return y == facing_is_angle ? angle{x} : atan2(std::bit_cast<float>(y), std::bit_cast<float>(x));
  }
};

}  // namespace detail

struct mono_look {
  detail::mono_point at{0, 0};          // {x, y}, a vec2 or a packed_vec2, in pixels.
  sprite_kind kind = 0;                 // Its sprite.
  detail::mono_facing facing{angle{}};  // An angle, or a direction of any length. It picks the turn.
  detail::look_age<> age = 0;           // In ticks. It picks the frame.
};

namespace detail {

HAILSHOT_INLINE constexpr mono_look as_mono_look(const mono_look& seen) { return seen; }
HAILSHOT_INLINE constexpr mono_look as_mono_look(mono_point at) { return {.at = at}; }
HAILSHOT_INLINE constexpr mono_look as_mono_look(const look& seen) {
  return {{seen.at.x, seen.at.y}, seen.kind, seen.facing, seen.age.ticks};
}

/// Visits a run of a pool's live rows. It works on copies of its callbacks, which stay in registers although
/// a store to the frame may alias anything. They are not const, because g++ would then keep them in memory.
template <class Pool, class LookOf, class Visit>
HAILSHOT_NOINLINE HAILSHOT_FLATTEN void visit_run(const Pool& pool, std::size_t first, std::size_t end,
                                                  const LookOf& look_of, const Visit& visit) {
  LookOf own_look_of = look_of;
  Visit own_visit = visit;
  auto loop = pool.loop();
  // The bound never applies, but it shows that no address wraps, which lets g++ step a pointer along.
  end = hail::lesser(end, SIZE_MAX / 2 / sizeof(typename Pool::value_type));
  for (std::size_t i = first; i < end; ++i) {
    auto row = loop[i];
    detail::each_look(own_look_of, row, own_visit);
  }
}

/// Calls `visit(mono_look)` for each look of a `drawn` source in order, or for a single look.
template <class Source, class Visit>
HAILSHOT_INLINE void each_mono_look(const Source& source, Visit visit) {
  const auto add = [visit](const auto& seen) { visit(detail::as_mono_look(seen)); };
  if constexpr (!requires { source.look_of; }) {
    add(source);
  } else if constexpr (requires { source.things.loop(); }) {
    const auto loop = source.things.loop();
    const std::size_t extent = loop.extent();
    for (std::size_t first = 0, gap = 0; first < extent; first = gap + 1) {
      for (gap = loop.has_gaps() ? first : extent; gap < extent && loop.alive(gap);) ++gap;
      if (first != gap) detail::visit_run(source.things, first, gap, source.look_of, add);
    }
  } else {
    for (const auto& thing : source.things) detail::each_look(source.look_of, thing, add);
  }
}

}  // namespace detail
}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
