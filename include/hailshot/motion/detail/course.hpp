// Changes a velocity's length or direction with one inverse root, and no division or arc tangent.
// Both number types do it in float.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/math/roots.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Float arithmetic on behalf of the plain number type `T`.
template <number T>
struct float_math {
  static constexpr bool is_fixed = std::is_same_v<T, fixed>;
  /// A square under this belongs to a zero vector, as `scale_of` lifts any other above it.
  static constexpr float negligible = 0x1p-120F;

  /// For fixed point, `v` less its last bit. A compiler can neither fuse nor reorder arithmetic across an
  /// operation on its bits, so with every result fenced, no flag changes the answer.
  template <class F>
  HAILSHOT_WIDE_INLINE static constexpr F fenced(const F& v) {
    return is_fixed ? detail::bit_cast<float>(detail::bit_cast<std::int32_t>(v) & ~1) : v;
  }

  template <class A, class B>
  HAILSHOT_WIDE_INLINE static constexpr auto times(const A& a, const B& b) {
    return fenced(a * b);
  }

  template <class X>
  HAILSHOT_WIDE_INLINE static constexpr vec2<form_for<float, X>> from(const vec2<X>& v) {
    return {hail::convert<float>(v.x), hail::convert<float>(v.y)};
  }

  /// The nearest `T` to a `v` that is in range.
  template <class F>
  HAILSHOT_WIDE_INLINE static constexpr form_for<T, F> back(const F& v) {
    if constexpr (is_fixed) {
      const F signed_half =
          detail::bit_cast<float>((detail::bit_cast<std::int32_t>(v) & INT32_MIN) | 0x3F000000);
      return fixed::from_raw(detail::as_signed(v * 65536 + signed_half));
    } else {
      return v;
    }
  }

  /// What brings a huge or tiny (x, y) near length 1. Fixed point's range is too narrow to need it.
  template <class F>
  HAILSHOT_WIDE_INLINE static constexpr auto scale_of(const F& x, const F& y) {
    if constexpr (is_fixed) {
      return binary_scale<>{1, 1};
    } else {
      return binary_scale<F>::of(x, y);
    }
  }

  template <class F>
  HAILSHOT_WIDE_INLINE static constexpr F square_of(const F& x, const F& y) {
    return fenced(times(x, x) + times(y, y));
  }

  /// 1 / sqrt(square) within about a part in a million: two Newton steps from a guess, tuned together, with
  /// their constant factors gathered at the end.
  template <class F>
  HAILSHOT_WIDE_INLINE static constexpr F inverse_length(const F& square) {
    const auto refined = [&square](const F& root, float constant) HAILSHOT_WIDE_LAMBDA {
      return times(root, fenced(constant - times(times(square, root), root)));
    };
    const F guess = detail::bit_cast<float>(0x5F200000U - (detail::bit_cast<std::uint32_t>(square) >> 1));
    return times(refined(refined(guess, 2.38924513F), 6.05389955F), 0.174421175F);
  }
};

/// A velocity and the inverse of its length. `T` may be wide.
template <numeric T>
class measured_velocity {
  using math = float_math<element<T>>;
  using F = form_for<float, T>;

 public:
  /// The unit vector `at_rest` stands in for a zero `velocity`.
  HAILSHOT_WIDE_INLINE constexpr measured_velocity(const vec2<T>& velocity, const vec2<T>& at_rest)
      : x_(hail::convert<float>(velocity.x)), y_(hail::convert<float>(velocity.y)) {
    auto scale = math::scale_of(x_, y_);
    x_ *= scale.inverse;
    y_ *= scale.inverse;
    size_ = scale.size;
    const F square = math::square_of(x_, y_);
    inverse_ = math::inverse_length(square);
    const auto still = square < math::negligible;
    if (hail::any(still)) [[unlikely]] {
      x_ = hail::select(still, hail::convert<float>(at_rest.x), x_);
      y_ = hail::select(still, hail::convert<float>(at_rest.y), y_);
      inverse_ = hail::select(still, 1.0F, inverse_);
      size_ = hail::select(still, 0.0F, size_);
    }
  }

  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<T> unit() const { return scaled(inverse_); }

  /// With `gain` added to the speed, which is kept from `least` to `most`, and from going below zero.
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<T> faster(const T& gain, const T& least,
                                                              const T& most) const {
    const F wanted = math::fenced(size_ + math::times(hail::convert<float>(gain), inverse_));
    return scaled(hail::clamp(wanted, factor_for(least), factor_for(most)));
  }

  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<T> limited(const T& most) const {
    return scaled(hail::lesser(size_, factor_for(most)));
  }

 private:
  /// In fixed point a speed stops at 32,767, so that rounding cannot take it out of range.
  HAILSHOT_WIDE_INLINE constexpr F factor_for(const T& speed) const {
    const T forward = hail::greater(speed, 0);
    return math::times(hail::convert<float>(math::is_fixed ? hail::lesser(forward, 32'767) : forward),
                       inverse_);
  }

  HAILSHOT_WIDE_INLINE constexpr vec2<T> scaled(const F& factor) const {
    return {math::back(math::times(x_, factor)), math::back(math::times(y_, factor))};
  }

  F x_, y_;  // The velocity is these two times `size_`.
  F size_{}, inverse_{};
};

/// `velocity` turned toward `to`, as seen from `from`, by up to `most`, which is half a turn or less.
template <numeric T, class Angle>
HAILSHOT_WIDE_INLINE constexpr vec2<T> bent_toward(const vec2<T>& velocity, const vec2<T>& from,
                                                   const vec2<T>& to, const Angle& most) {
  using math = float_math<element<T>>;
  using F = form_for<float, T>;
  vec2<F> v = math::from(velocity), gap = math::from(to) - math::from(from);
  vec2<F> course = v * math::scale_of(v.x, v.y).inverse;
  vec2<F> way = vec2<F>{math::fenced(gap.x), math::fenced(gap.y)} * math::scale_of(gap.x, gap.y).inverse;

  // The cosine and sine of the whole turn that is wanted, both times `1 / inverse`.
  const F ahead = math::fenced(math::times(course.x, way.x) + math::times(course.y, way.y));
  const F aside = math::fenced(math::times(course.x, way.y) - math::times(course.y, way.x));
  const F square = math::square_of(ahead, aside), inverse = math::inverse_length(square);

  auto limit = math::from(hail::direction<element<T>>(most));
  const auto reaches = math::times(ahead, limit.y) > math::times(hail::abs(aside), limit.x);
  const auto no_way = !(square >= math::negligible), in_line = aside == 0, in_front = ahead > 0;
  const auto on_course = in_line && in_front, holds = no_way || on_course;
  const F cosine = hail::select(holds, 1.0F, hail::select(reaches, math::times(ahead, inverse), limit.x));
  const F sine = hail::select(
      holds, 0.0F,
      hail::select(reaches, math::times(aside, inverse), hail::select(aside > 0, limit.y, -limit.y)));

  const auto in_range = [](const F& part) HAILSHOT_WIDE_LAMBDA {
    return math::back(math::is_fixed ? hail::clamp(math::fenced(part), -32'767.0F, 32'767.0F) : part);
  };
  return {in_range(math::times(v.x, cosine) - math::times(v.y, sine)),
          in_range(math::times(v.x, sine) + math::times(v.y, cosine))};
}

}  // namespace hail::detail
