// Routes that are followed at an even speed.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <type_traits>

#include "hailshot/math/body.hpp"
#include "hailshot/motion/detail/wrap.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// A key that sorts as `value` does from +0 up. Negative numbers, -0 and NaN come above all of those, so one
/// comparison tests a range, and fast-math cannot let a wild value through.
template <number T>
HAILSHOT_INLINE constexpr std::uint32_t range_key(T value) {
  return std::bit_cast<std::uint32_t>(value);
}

}  // namespace detail

/// A route of up to `Legs` straight legs, which can be built at compile time. Before its start and past its
/// end it carries straight on, unless it is `looped`.
template <number T = float, std::size_t Legs = 128>
class path {
  static_assert(Legs >= 2 && Legs <= 0x10000, "hailshot: a path has room for 2 to 65,536 legs");
  using points = std::span<const vec2<T>>;
  using listed_points = std::initializer_list<vec2<T>>;

 public:
  /// Straight from each point to the next.
  [[nodiscard]] static constexpr path polyline(points through) {
    path made;
    if (made.start_at(through)) {
      for (const vec2<T> point : through) made.extend(point);
    }
    return made.indexed();
  }
  [[nodiscard]] static constexpr path polyline(listed_points through) {
    return polyline(points{through.begin(), through.size()});
  }

  /// A smooth curve through every point, cut into as many legs as fit. If the last point is the first, the
  /// join is smooth too.
  [[nodiscard]] static constexpr path spline(points through) {
    path made;
    if (!made.start_at(through)) return made;
    const std::size_t last = through.size() - 1;
    const bool closed = last > 1 && through[0] == through[last];
    const auto tangent = [&](std::size_t i) {
      if (closed && i % last == 0) return unit(through[1] - through[last - 1]);
      return unit(through[lesser(i + 1, last)] - through[greater(i, 1) - 1]);
    };
    for (std::size_t i = 0; i < last; ++i) {
      // Handles in proportion to the span keep unevenly spaced points from making loops.
      const T reach = distance(through[i], through[i + 1]) / 3;
      made.extend_curve(through[i] + tangent(i) * reach, through[i + 1] - tangent(i + 1) * reach,
                        through[i + 1], static_cast<int>(lesser(Legs / last, 1024)));
    }
    return made.indexed();
  }
  [[nodiscard]] static constexpr path spline(listed_points through) {
    return spline(points{through.begin(), through.size()});
  }

  /// A copy that goes back to its first point and round for ever.
  [[nodiscard]] constexpr path looped() const {
    path copy = *this;
    copy.extend(legs_[0].from);
    copy.loops_ = copy.count_ != 0;
    return copy.indexed();
  }

  /// A copy reflected in the vertical line at `x`, or in the horizontal line at `y`.
  [[nodiscard]] constexpr path mirrored(T x) const { return reflected(&vec2<T>::x, x); }
  [[nodiscard]] constexpr path flipped(T y) const { return reflected(&vec2<T>::y, y); }

  [[nodiscard]] constexpr T length() const { return length_; }
  [[nodiscard]] constexpr bool loops() const { return loops_; }

  /// The point that lies `travelled` along the path.
  [[nodiscard]] constexpr vec2<T> at(T travelled) const {
    travelled = on_first_lap(travelled);
    return leg_at(travelled).at(travelled);
  }

  /// The unit vector that the path runs along there.
  [[nodiscard]] constexpr vec2<T> direction_at(T travelled) const {
    return leg_at(on_first_lap(travelled)).along;
  }

  /// A straight stretch, which begins `start` along the path and runs along the unit vector `along`.
  struct leg {
    vec2<T> from{}, along{};
    T start{};
    T end{};

    [[nodiscard]] constexpr vec2<T> at(T travelled) const { return from + along * (travelled - start); }
  };

  /// The leg that holds `travelled`, which it does not wrap.
  [[nodiscard]] constexpr const leg& leg_at(T travelled) const {
    std::uint32_t key = detail::range_key(travelled);
    if (key >= detail::range_key(length_)) [[unlikely]]
      key = key > INT32_MAX ? 0 : detail::range_key(length_);
    const leg* on = legs_ + first_leg_[bucket_of(std::bit_cast<T>(key))];
    // Few buckets hold two corners, so one step with no branch leaves a loop that predicts well.
    on += key > detail::range_key(on->end);
    while (key > detail::range_key(on->end)) ++on;
    return *on;
  }

 private:
  /// The length is cut into equal buckets, and `first_leg_` has the leg on which each begins.
  static constexpr std::int32_t buckets = 2 * Legs;
  static constexpr T longest = static_cast<T>(1e18F);  // A `fixed` saturates.

  constexpr T on_first_lap(T travelled) const {
    return loops_ ? detail::wrapped_sum(travelled, T{}, 0, length_) : travelled;
  }

  constexpr path reflected(T vec2<T>::* axis, T middle) const {
    path copy = *this;
    for (std::size_t i = 0; i <= count_; ++i) {
      copy.legs_[i].from.*axis = middle + (middle - legs_[i].from.*axis);
      copy.legs_[i].along.*axis = -(legs_[i].along.*axis);
    }
    return copy;
  }

  constexpr bool start_at(points through) {
    if (!HAILSHOT_CHECK(!through.empty(), "a path needs at least one point") ||
        !has_room(through.size() - 1)) {
      return false;
    }
    legs_[0].from = through[0];
    return true;
  }

  constexpr bool has_room(std::size_t more) const {
    return HAILSHOT_CHECK(count_ + more <= Legs,
                          "a path has too many points; raise Legs in hail::path<T, Legs>");
  }

  /// The entry after the last leg holds the end.
  constexpr void extend(vec2<T> to) {
    leg& last = legs_[count_];
    const T size = distance(last.from, to);
    if (size == T{} || !has_room(1)) return;
    if (!HAILSHOT_CHECK(detail::range_key(size) < detail::range_key(longest - last.start),
                        "a path's length must be finite, and under 32,767 in fixed point")) {
      return;
    }
    last.along = (to - last.from) / size;
    last.end = length_ += size;
    legs_[++count_].from = to;
    legs_[count_].start = length_;
  }

  /// A cubic Bezier curve. It leaves a leg spare, if it can, for `looped`.
  constexpr void extend_curve(vec2<T> b, vec2<T> c, vec2<T> d, int pieces) {
    const vec2<T> a = legs_[count_].from;
    pieces = greater(pieces - 1, 1);
    for (int i = 1; i < pieces; ++i) {
      const T t = static_cast<T>(i) / static_cast<T>(pieces);
      const vec2<T> middle = lerp(b, c, t);
      extend(lerp(lerp(lerp(a, b, t), middle, t), lerp(middle, lerp(c, d, t), t), t));
    }
    extend(d);
  }

  /// For up to the whole length. It never falls as `travelled` grows. Rounding only moves where the search
  /// starts.
  constexpr std::size_t bucket_of(T travelled) const {
    if constexpr (std::is_same_v<T, fixed>) {
      return static_cast<std::size_t>(detail::range_key(travelled) * bucket_scale_ >> 32);
    } else {
      return static_cast<std::uint32_t>(static_cast<std::int32_t>(travelled * bucket_scale_));
    }
  }

  constexpr path indexed() {
    if constexpr (std::is_same_v<T, fixed>) {
      bucket_scale_ = (std::uint64_t{buckets - 1} << 32) / greater(detail::range_key(length_), 1U);
    } else {
      bucket_scale_ = float{buckets - 1} / greater(length_, 1e-30F);  // The scale must stay finite.
    }
    std::size_t on = 0;
    for (std::size_t bucket = 0; bucket < std::size_t{buckets}; ++bucket) {
      while (on + 1 < count_ && bucket_of(legs_[on + 1].start) < bucket) ++on;
      first_leg_[bucket] = static_cast<std::uint16_t>(on);
    }
    return *this;
  }

  leg legs_[Legs + 1]{};
  std::uint16_t first_leg_[2 * Legs]{};
  std::conditional_t<std::is_same_v<T, fixed>, std::uint64_t, float> bucket_scale_ = 0;
  std::uint32_t count_ = 0;
  T length_{};
  bool loops_ = false;
};

/// Adds `speed * dt` to `travelled` and puts the body that far along `route`, shifted by `origin`, in place
/// of `move`. Gives false once it has gone off the end that it is heading for. The default origin is -0,
/// which unlike +0 a compiler need not add.
template <class Body, class T, std::size_t Legs, class Point = vec2<T>>
HAILSHOT_INLINE constexpr bool follow(Body&& b, const path<T, Legs>& route, T& travelled,
                                      std::type_identity_t<T> speed, const Point& origin = -vec2<T>{},
                                      std::type_identity_t<T> dt = 1) {
  const T step = speed * dt;
  T now = travelled + step;
  bool on_route = true;
  if (detail::range_key(now) >= detail::range_key(route.length())) [[unlikely]] {
    if (route.loops()) {
      now = detail::wrapped_sum(travelled, step, 1, route.length());
    } else {
      on_route = speed < T{} ? now >= T{} : now <= route.length();
    }
  }
  const auto& on = route.leg_at(now);
  const vec2<T> velocity = on.along * speed;
  hail::set_position(b, detail::as_vec2<T>(origin) + on.at(now));
  if constexpr (detail::self_moving<Body>) hail::set_velocity(b, velocity);
  travelled = now;
  return on_route;
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
