// How a trail of points appears in one frame.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hailshot/draw/look.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// Refers to points of any type, and copies them out as floats.
class point_list {
 public:
  template <class Points>
    requires(!std::is_same_v<Points, point_list>)
  point_list(const Points& points) : size_(std::size(points)) {
    if constexpr (requires { std::data(points); }) {
      // Referring to the elements lets `points` be a temporary span.
      source_ = std::data(points);
      copy_ = [](const void* source, std::size_t first, std::size_t count, float* x, float* y) {
        copy_from(static_cast<decltype(std::data(points))>(source), first, count, x, y);
      };
    } else {
      source_ = &points;
      copy_ = [](const void* source, std::size_t first, std::size_t count, float* x, float* y) {
        copy_from(*static_cast<const Points*>(source), first, count, x, y);
      };
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  void copy(std::size_t first, std::size_t count, float* x, float* y) const {
    copy_(source_, first, count, x, y);
  }

 private:
  template <class Points>
  static void copy_from(const Points& points, std::size_t first, std::size_t count, float* x, float* y) {
    if constexpr (requires(const float* column) {
                    column = points.xs().data(), column = points.ys().data();
                  }) {
      std::memcpy(x, points.xs().data() + first, count * sizeof(float));
      std::memcpy(y, points.ys().data() + first, count * sizeof(float));
    } else {
      for (std::size_t i = 0; i < count; ++i) {
        const look_point<> at = points[first + i];
        x[i] = at.x;
        y[i] = at.y;
      }
    }
  }

  const void* source_;
  std::size_t size_;
  void (*copy_)(const void* source, std::size_t first, std::size_t count, float* x, float* y);
};

}  // namespace detail

/// One sprite, stretched and bent along a line of points. It refers to the points, and does not own them.
struct ribbon {
  detail::point_list points;       // A trail, or any points with `size()` and `[]`. The head comes first.
  sprite_kind kind = 0;            // Its sprite, whose right edge lies at the head.
  detail::look_scale<> scale = 1;  // The ribbon is as wide as the sprite's height times this.
  std::uint32_t tint = white;      // Reaches the vertices unchanged.
  detail::look_age<> age = 0;      // In ticks. It picks the frame.
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
