// A trail as a shape.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "hailshot/collision/overlap.hpp"
#include "hailshot/simd/detail/dispatch.hpp"
#include "hailshot/simd/detail/reduce.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A line through some points, thickened by a radius, as a list of capsules. One point gives one capsule.
template <number T>
class capsule_chain {
 public:
  constexpr capsule_chain(std::span<const T> xs, std::span<const T> ys, T radius)
      : x_(xs.data()), y_(ys.data()), points_(xs.size()), radius_(radius) {}

  [[nodiscard]] constexpr std::size_t size() const { return points_ > 1 ? points_ - 1 : points_; }

  [[nodiscard]] constexpr capsule<T> operator[](std::size_t i) const {
    const std::size_t next = points_ > 1 ? i + 1 : i;
    return {x_[i], y_[i], x_[next], y_[next], radius_};
  }

  /// It leaves NaN out, and is inside out if there are no points.
  [[nodiscard]] HAILSHOT_FLATTEN box<T> bounds() const {
    return in_vectors(points_, [this]<class Isa>(Isa /*isa*/) HAILSHOT_WIDE_LAMBDA -> box<T> {
      // It is past any game's coordinates, and still leaves a float room for the radius.
      constexpr T far_off = static_cast<T>(1e30F);
      vec2<wide_of<T, Isa>> low{far_off, far_off}, high{-far_off, -far_off};
      for (std::size_t i = 0; i < points_; i += Isa::lanes) {
        const std::size_t first = detail::minimum(i, points_ - Isa::lanes);
        const auto x = detail::load<Isa>(x_ + first), y = detail::load<Isa>(y_ + first);
        low = {hail::lesser(low.x, x), hail::lesser(low.y, y)};
        high = {hail::greater(high.x, x), hail::greater(high.y, y)};
      }
      const auto least = [&](const wide_of<T, Isa>& values) HAILSHOT_WIDE_LAMBDA {
        if constexpr (std::is_same_v<T, fixed>) {
          return fixed::from_raw(detail::least_lane(values.raw));
        } else {
          return hail::greater(detail::least_lane(values), -far_off);
        }
      };
      return {least(low.x) - radius_, least(low.y) - radius_, radius_ - least(-high.x),
              radius_ - least(-high.y)};
    });
  }

  /// Whether any capsule overlaps `shape`. A wide test of their bounds picks those worth an exact test.
  template <class Shape>
  [[nodiscard]] bool overlaps(const Shape& shape) const {
    if (points_ <= 1) return points_ == 1 && hail::overlaps((*this)[0], shape);
    const box<T> area = hail::bounds_of(detail::rect_as_box<T>(shape));
    const box<T> grown{area.left - radius_, area.top - radius_, area.right + radius_, area.bottom + radius_};
    for (std::size_t i = 0; (i = first_to_meet(grown, i)) != size(); ++i) {
      if (hail::overlaps((*this)[i], shape)) return true;
    }
    return false;
  }

 private:
  /// Runs a kernel on a back end that has no more than `count` lanes. Its last vector can then overlap the
  /// one before, and leave nothing over.
  template <class Kernel>
  HAILSHOT_WIDE_INLINE static auto in_vectors(std::size_t count, const Kernel& kernel) {
    if (count >= max_lanes) return detail::dispatch(kernel);
    return count >= baseline::lanes ? kernel(baseline{}) : kernel(scalar{});
  }

  /// The first segment from `first` on whose bounds meet `area`, or `size()`.
  HAILSHOT_FLATTEN std::size_t first_to_meet(const box<T>& area, std::size_t first) const {
    return in_vectors(size() - first, [&]<class Isa>(Isa /*isa*/) HAILSHOT_WIDE_LAMBDA {
      const auto meets = [](const T* ends, T low, T high) HAILSHOT_WIDE_LAMBDA {
        const auto a = detail::load<Isa>(ends), b = detail::load<Isa>(ends + 1);
        return hail::greater(a, b) >= low && hail::lesser(a, b) <= high;
      };
      for (std::size_t next = first; next < points_ - 1; next += Isa::lanes) {
        const std::size_t i = detail::minimum(next, points_ - 1 - Isa::lanes);
        const std::uint32_t close =
            detail::bits_of(meets(x_ + i, area.left, area.right) && meets(y_ + i, area.top, area.bottom));
        if (close != 0) return i + static_cast<std::size_t>(std::countr_zero(close));
      }
      return points_ - 1;
    });
  }

  const T *x_, *y_;
  std::size_t points_;
  T radius_;
};

}  // namespace hail::detail
