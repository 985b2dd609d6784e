// Convex polygons.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <type_traits>

#include "hailshot/math/trig.hpp"
#include "hailshot/math/vec2.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// False for NaN and infinity.
template <number T>
constexpr bool is_finite(vec2<T> point) {
  return std::is_same_v<T, fixed> ||
         hail::abs(static_cast<float>(point.x)) / 2 + hail::abs(static_cast<float>(point.y)) / 2 <= 0x1p127F;
}

}  // namespace detail

/// Everything within `radius` of a convex polygon of three to eight corners. Make it once around the origin,
/// and place copies of it with `at`. A polygon without corners hits nothing.
template <number T>
class polygon {
 public:
  using number_type = T;
  static constexpr std::size_t most_corners = 8;

  constexpr polygon() = default;

  /// The corners go round the outline in either direction. Any other list is misuse, which a `constexpr`
  /// polygon reports as a compile error. Misuse, or a corner that is not finite, gives no corners.
  constexpr explicit polygon(std::span<const vec2<T>> outline, std::type_identity_t<T> radius = {})
      : radius_(radius) {
    if (!HAILSHOT_CHECK(outline.size() >= 3 && outline.size() <= most_corners,
                        "a polygon needs three to eight corners"))
      return;
    for (const vec2<T> corner : outline) {
      if (!detail::is_finite(corner)) return;
    }
    const int turn = winding_of(outline);
    if (!HAILSHOT_CHECK(turn != 0,
                        "a polygon must be convex, with an area and each corner once in order; split a "
                        "concave one into parts"))
      return;
    set_corners(outline.size(),
                [&](std::size_t i) { return outline[turn > 0 ? i : outline.size() - 1 - i]; });
  }
  constexpr polygon(std::initializer_list<vec2<T>> outline, std::type_identity_t<T> radius = {})
      : polygon(std::span<const vec2<T>>(outline.begin(), outline.size()), radius) {}

  /// They go round from +x toward +y, which is clockwise on a screen whose y points down.
  [[nodiscard]] constexpr std::span<const vec2<T>> corners() const {
    return {corners_, lesser(std::size_t{count_}, most_corners)};
  }
  [[nodiscard]] constexpr T radius() const { return radius_; }

  /// The least and the greatest x and y of the corners.
  [[nodiscard]] constexpr vec2<T> low() const { return low_; }
  [[nodiscard]] constexpr vec2<T> high() const { return high_; }

  /// A copy that is turned about the origin by `heading`, and then moved by (x, y).
  [[nodiscard]] constexpr polygon at(T x, T y, angle heading = {}) const {
    polygon placed = *this;  // g++ copies one in half the time that it takes to clear one.
    if (count_ == 0 || !detail::is_finite(vec2<T>{x, y})) return placed = {};
    const vec2<T> ahead = hail::direction<T>(heading);
    placed.set_corners(corners().size(), [&](std::size_t i) {
      const T along = corners_[i].x, across = corners_[i].y;
      return vec2<T>{x + (ahead.x * along - ahead.y * across), y + (ahead.y * along + ahead.x * across)};
    });
    return placed;
  }

  /// Lets hashes and saves see inside.
  friend constexpr void hail_fields(std::type_identity<polygon> /*type*/, auto field) {
    field("corners", &polygon::corners_);
    field("count", &polygon::count_);
    field("low", &polygon::low_);
    field("high", &polygon::high_);
    field("radius", &polygon::radius_);
  }

 private:
  constexpr void set_corners(std::size_t count, const auto& corner_at) {
    vec2<T> least = corner_at(0), most = least;
    for (std::size_t i = 0; i < count; ++i) {
      const vec2<T> corner = corner_at(i);
      corners_[i] = {corner.x, corner.y};
      least = {lesser(least.x, corner.x), lesser(least.y, corner.y)};
      most = {greater(most.x, corner.x), greater(most.y, corner.y)};
    }
    count_ = static_cast<std::uint32_t>(count);
    low_ = least;
    high_ = most;
  }

  /// 1 if every corner lies to the `perpendicular` side of every edge, -1 for the other side, and otherwise
  /// 0.
  static constexpr int winding_of(std::span<const vec2<T>> outline) {
    const auto corner = [outline](std::size_t i) {
      const vec2<T> point = outline[i % outline.size()];
      return vec2<float>{static_cast<float>(point.x), static_cast<float>(point.y)};
    };
    const auto size = [](vec2<float> v) { return hail::abs(v.x) + hail::abs(v.y); };
    // A corner that rounding has moved off a straight edge still counts as on it.
    float rounding = std::is_same_v<T, fixed> ? 0x1p-16F : 0;
    for (std::size_t i = 0; i < outline.size(); ++i) rounding = greater(rounding, size(corner(i)) * 0x1p-23F);

    bool positive = false, negative = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const vec2<float> edge = corner(i + 1) - corner(i);
      for (std::size_t j = 0; j < outline.size(); ++j) {
        if (j != i && outline[j] == outline[i]) return 0;
        const vec2<float> to = corner(j) - corner(i);
        const float tolerance = rounding * (size(edge) + size(to));
        positive = positive || cross(edge, to) > tolerance;
        negative = negative || cross(edge, to) < -tolerance;
      }
    }
    return int{positive} - int{negative};
  }

  vec2<T> corners_[most_corners]{};
  std::uint32_t count_ = 0;
  vec2<T> low_{}, high_{};
  T radius_{};
};

polygon(std::initializer_list<vec2<float>>, float = 0) -> polygon<float>;

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
