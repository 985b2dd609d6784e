// Hitboxes as lines, to see what really collides.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "hailshot/draw/camera.hpp"
#include "hailshot/math/polygon.hpp"
#include "hailshot/math/rect.hpp"
#include "hailshot/math/roots.hpp"
#include "hailshot/math/shapes.hpp"
#include "hailshot/math/trig.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

template <number T>
constexpr vec2<float> pixel_of(const camera& view, T x, T y) {
  return view.to_screen({static_cast<float>(x), static_cast<float>(y)});
}

template <number T>
constexpr float pixels_across(const camera& view, T size) {
  return static_cast<float>(detail::size_of(size)) * hail::abs(view.zoom);
}

/// Whether the box around some pixels, grown by `radius`, is on the screen and under 2^28 pixels from its
/// corner.
constexpr bool worth_outlining(const camera& view, std::span<const vec2<float>> corners, float radius) {
  bool left = false, top = false, right = false, bottom = false;
  for (const vec2<float> at : corners) {
    // By its bits, NaN is too large even under -ffast-math.
    const float size = hail::abs(at.x) + hail::abs(at.y) + radius;
    if (std::bit_cast<std::uint32_t>(size) >= std::bit_cast<std::uint32_t>(0x1p28F)) return false;
    left |= at.x + radius >= 0;
    top |= at.y + radius >= 0;
    right |= at.x - radius <= view.width;
    bottom |= at.y - radius <= view.height;
  }
  return left && top && right && bottom;
}

/// Outlines everything within `radius` of a segment or of a clockwise convex polygon, all in pixels.
template <class Line>
constexpr void outline_convex(const camera& view, std::span<const vec2<float>> corners, float radius,
                              Line& line) {
  if (!detail::worth_outlining(view, corners, radius)) return;
  const std::size_t count = corners.size();
  // The outward normal of the side that arrives at a corner. A segment's two are opposite even if it is a
  // point.
  const auto normal = [&](std::size_t i) -> angle {
    if (count == 2)
      return hail::angle_of(corners[1] - corners[0]) + (i % 2 == 0 ? quarter_turn : -quarter_turn);
    return hail::angle_of(corners[i % count] - corners[(i + count - 1) % count]) - quarter_turn;
  };
  // A chord of a half circle of n sides strays by 1.23 * radius / n^2, so this many keep within half a pixel.
  const angle step = hail::circle_over(2 * (2 + static_cast<int>(1.6F * hail::sqrt(radius))));
  for (std::size_t i = 0; i < count; ++i) {
    const vec2<float> here = corners[i], next = corners[(i + 1) % count];
    const angle from = normal(i), to = normal(i + 1);
    const std::uint32_t arc = (to - from).raw;
    // Rounding can make a straight corner turn back by a hair, which reads as almost a whole turn.
    const bool turns_back = arc > 3 * angle{quarter_turn}.raw;
    vec2<float> last = here + hail::polar(from, radius);
    const auto line_to = [&](vec2<float> end) {
      line(last, end);
      last = end;
    };
    if (radius > 0 || count == 2) {
      for (angle turned = step; turned.raw < arc && !turns_back; turned += step)
        line_to(here + hail::polar(from + turned, radius));
      line_to(here + hail::polar(to, radius));
    }
    if (here != next || count > 2) line_to(next + hail::polar(to, radius));
  }
}

}  // namespace detail

/// Calls `line(from, to)`, in pixels, for each side of a closed outline, or never if the shape is off the
/// screen. Curves stay within half a pixel.
template <number T, class Line>
constexpr void outline(const capsule<T>& shape, const camera& view, Line&& line) {
  const vec2<float> ends[]{detail::pixel_of(view, shape.x0, shape.y0),
                           detail::pixel_of(view, shape.x1, shape.y1)};
  detail::outline_convex(view, ends, detail::pixels_across(view, shape.radius), line);
}

template <number T, class Line>
constexpr void outline(const circle<T>& shape, const camera& view, Line&& line) {
  hail::outline(capsule<T>{shape.x, shape.y, shape.x, shape.y, shape.radius}, view, line);
}

template <number T, class Line>
constexpr void outline(const box<T>& shape, const camera& view, Line&& line) {
  const vec2 first = detail::pixel_of(view, shape.left, shape.top),
             last = detail::pixel_of(view, shape.right, shape.bottom);
  const vec2<float> corners[]{first, {last.x, first.y}, last, {first.x, last.y}};
  if (detail::exists(shape)) detail::outline_convex(view, corners, 0, line);
}

template <class Line>
constexpr void outline(const rect& shape, const camera& view, Line&& line) {
  hail::outline(detail::rect_as_box<float>(shape), view, line);
}

template <number T, class Line>
constexpr void outline(const oriented_box<T>& shape, const camera& view, Line&& line) {
  const vec2 centre = detail::pixel_of(view, shape.x, shape.y), ahead = hail::direction(shape.heading);
  const vec2 along = ahead * detail::pixels_across(view, shape.half_width);
  const vec2 across = hail::perpendicular(ahead) * detail::pixels_across(view, shape.half_height);
  const vec2<float> corners[]{centre - along - across, centre + along - across, centre + along + across,
                              centre - along + across};
  detail::outline_convex(view, corners, 0, line);
}

template <number T, class Line>
constexpr void outline(const polygon<T>& shape, const camera& view, Line&& line) {
  vec2<float> corners[polygon<T>::most_corners];
  std::size_t count = 0;
  for (const vec2<T> at : shape.corners()) corners[count++] = detail::pixel_of(view, at.x, at.y);
  detail::outline_convex(view, {corners, count}, detail::pixels_across(view, shape.radius()), line);
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
