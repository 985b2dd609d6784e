// The shapes that collide, and the boxes that bound them. A kernel may fill a shape with wide numbers.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "hailshot/math/polygon.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

template <detail::numeric T>
struct circle {
  using number_type = T;
  T x{}, y{}, radius{};
};

/// Axis-aligned. It is empty, and hits nothing, if `right < left` or `bottom < top`.
template <detail::numeric T>
struct box {
  using number_type = T;
  T left{}, top{}, right{}, bottom{};
};

/// Everything within `radius` of the line from (x0, y0) to (x1, y1): a laser.
template <detail::numeric T>
struct capsule {
  using number_type = T;
  T x0{}, y0{}, x1{}, y1{}, radius{};
};

/// A box that is turned about its centre, so that its width lies along `heading`.
template <detail::numeric T>
struct oriented_box {
  using number_type = T;
  T x{}, y{}, half_width{}, half_height{};
  detail::form_for<angle, T> heading{};
};

/// A shape that travels from where it is by (vx, vy) during this tick.
template <class Shape>
struct moving {
  using number_type = typename Shape::number_type;
  Shape shape{};
  number_type vx{}, vy{};
};

namespace detail {
/// Fixed point if any of them is, and otherwise float.
template <class... Given>
using number_among = std::conditional_t<(std::is_same_v<Given, fixed> || ...), fixed, float>;
}  // namespace detail

template <class X, class Y, class R>
circle(X, Y, R) -> circle<detail::number_among<X, Y, R>>;
template <class L, class T, class R, class B>
box(L, T, R, B) -> box<detail::number_among<L, T, R, B>>;
template <class X0, class Y0, class X1, class Y1, class R>
capsule(X0, Y0, X1, Y1, R) -> capsule<detail::number_among<X0, Y0, X1, Y1, R>>;
template <class X, class Y, class Width, class Height, class... Heading>
oriented_box(X, Y, Width, Height, Heading...) -> oriented_box<detail::number_among<X, Y, Width, Height>>;
template <class Shape>
moving(Shape, auto, auto) -> moving<Shape>;

namespace detail {

template <class Shape>
using number_of = typename Shape::number_type;

template <class Shape>
concept is_circle = std::is_same_v<Shape, circle<number_of<Shape>>>;
template <class Shape>
concept is_box = std::is_same_v<Shape, box<number_of<Shape>>>;
template <class Shape>
concept is_capsule = std::is_same_v<Shape, capsule<number_of<Shape>>>;
template <class Shape>
concept is_oriented_box = std::is_same_v<Shape, oriented_box<number_of<Shape>>>;
template <class Shape>
concept is_polygon = std::is_same_v<Shape, polygon<number_of<Shape>>>;
template <class Shape>
concept is_still =
    is_circle<Shape> || is_box<Shape> || is_capsule<Shape> || is_oriented_box<Shape> || is_polygon<Shape>;
template <class Shape>
concept is_moving = std::is_same_v<Shape, moving<decltype(Shape::shape)>>;
template <class Shape>
concept is_shape = is_still<Shape> || is_moving<Shape>;

/// `&&` and `||` that never branch, for conditions that a processor could not predict.
template <class... Conditions>
HAILSHOT_WIDE_INLINE constexpr form_for<bool, Conditions...> all(const Conditions&... conditions) {
  if constexpr ((is_wide<Conditions> || ...)) {
    return (conditions && ...);
  } else {
    return (conditions & ...);
  }
}
HAILSHOT_WIDE_INLINE constexpr auto any(const auto&... conditions) { return !detail::all(!conditions...); }

/// A negative size counts as zero. NaN stays NaN.
template <class T>
HAILSHOT_WIDE_INLINE constexpr T size_of(const T& size) {
  return hail::greater(size, T{});
}

/// The same for a sign that cannot be predicted. g++ would make a branch of a float's `greater`.
template <class T>
HAILSHOT_WIDE_INLINE constexpr T positive_part(const T& value) {
  if constexpr (std::is_same_v<T, float>) return hail::select(value < 0, 0.0F, value);
  return detail::size_of(value);
}

template <class T>
HAILSHOT_WIDE_INLINE constexpr box<T> widened(const box<T>& b, const T& by_x, const T& by_y) {
  return {b.left - by_x, b.top - by_y, b.right + by_x, b.bottom + by_y};
}

/// False for an empty box, or one with a NaN.
template <class T>
HAILSHOT_WIDE_INLINE constexpr auto exists(const box<T>& b) {
  return all(b.left <= b.right, b.top <= b.bottom);
}

/// Whether two boxes exist and overlap or touch.
template <class T>
HAILSHOT_WIDE_INLINE constexpr auto meet(const box<T>& a, const box<T>& b) {
  return all(exists(a), exists(b), a.left <= b.right, b.left <= a.right, a.top <= b.bottom,
             b.top <= a.bottom);
}

constexpr auto at_start(const auto& still) { return still; }
template <class Shape>
constexpr Shape at_start(const moving<Shape>& mover) {
  return mover.shape;
}

constexpr auto as_moving(const is_still auto& still) { return moving{still, 0, 0}; }
constexpr auto as_moving(const is_moving auto& mover) { return mover; }

/// Replaces an infinite velocity with one of about 2^100, which reaches everything and keeps contacts in
/// order. One near a float's limit counts as infinite, as its times would underflow. A NaN beside it, as
/// `vec2{1, 0} * INFINITY` has, counts as zero. The tests are on bits, since -ffast-math assumes finite
/// numbers.
template <class Shape>
constexpr moving<Shape> with_finite_motion(moving<Shape> body) {
  if constexpr (std::is_same_v<number_of<Shape>, float>) {
    constexpr std::uint32_t infinity = 0x7F800000, endless = 0x7B800000;  // The second is 2^120.
    const auto size = [](float speed) { return std::bit_cast<std::uint32_t>(speed) & 0x7FFFFFFF; };
    if (size(body.vx) - endless > infinity - endless && size(body.vy) - endless > infinity - endless)
      return body;
    const auto shortened = [size](float speed) {
      if (size(speed) == infinity) return std::bit_cast<std::int32_t>(speed) < 0 ? -0x1p100F : 0x1p100F;
      return size(speed) > infinity ? 0.0F : speed * 0x1p-27F;
    };
    body.vx = shortened(body.vx);
    body.vy = shortened(body.vy);
  }
  return body;
}

}  // namespace detail

template <detail::numeric T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr box<T> box_around(T x, std::type_identity_t<T> y,
                                                               std::type_identity_t<T> half_width,
                                                               std::type_identity_t<T> half_height) {
  return detail::widened(box<T>{x, y, x, y}, detail::size_of(half_width), detail::size_of(half_height));
}

template <class X, class Y, class Width, class Height>
  requires(std::is_integral_v<X>)
[[nodiscard]] constexpr auto box_around(X x, Y y, Width half_width, Height half_height) {
  using T = detail::number_among<Y, Width, Height>;
  return box_around<T>(T(x), T(y), T(half_width), T(half_height));
}

/// The smallest box that holds a shape, or the whole path of a moving one.
template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr box<T> bounds_of(const circle<T>& c) {
  return box_around(c.x, c.y, c.radius, c.radius);
}
template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr box<T> bounds_of(const box<T>& b) {
  return b;
}
template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr box<T> bounds_of(const capsule<T>& c) {
  // Unlike `lesser` and `greater`, this lets a NaN at either end through.
  const auto leftward = c.x1 < c.x0, upward = c.y1 < c.y0;
  box<T> ends{select(leftward, c.x1, c.x0), select(upward, c.y1, c.y0), select(leftward, c.x0, c.x1),
              select(upward, c.y0, c.y1)};
  return detail::widened(ends, detail::size_of(c.radius), detail::size_of(c.radius));
}
template <class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr box<T> bounds_of(const oriented_box<T>& b) {
  vec2<T> ahead = hail::direction<detail::element<T>>(b.heading);
  const T along = hail::abs(ahead.x), across = hail::abs(ahead.y);
  const T width = detail::size_of(b.half_width), height = detail::size_of(b.half_height);
  return hail::box_around(b.x, b.y, width * along + height * across, width * across + height * along);
}
template <number T>
[[nodiscard]] constexpr box<T> bounds_of(const polygon<T>& p) {
  if (p.corners().empty()) return {1, 1, 0, 0};
  const T radius = detail::size_of(p.radius());
  return detail::widened(box<T>{p.low().x, p.low().y, p.high().x, p.high().y}, radius, radius);
}
template <class Shape>
[[nodiscard]] constexpr auto bounds_of(const moving<Shape>& m) {
  using detail::positive_part;
  const auto start = hail::bounds_of(m.shape);
  return decltype(start){start.left - positive_part(-m.vx), start.top - positive_part(-m.vy),
                         start.right + positive_part(m.vx), start.bottom + positive_part(m.vy)};
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
