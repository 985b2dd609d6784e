// Changes a velocity's length or direction with one inverse root, and no division or arc tangent.
// Both number types do it in float.
#pragma once

#include <cstdint>

#include "hailshot/math/roots.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A square under this belongs to a zero vector, as `rescale` lifts any other above it.
inline constexpr float negligible_square = 0x1p-120F;

/// A float that stands in for the plain or wide number `T`. For fixed point, each operator clears the last
/// bit of its result. A compiler can neither fuse nor reorder arithmetic across that, so no flag changes it.
template <numeric T>
struct fenced {
  static constexpr bool is_fixed = form_of<T, fixed>;
  using form = form_for<float, T>;
  form raw;

  HAILSHOT_WIDE_INLINE static constexpr fenced result(const form& v) {
    return {is_fixed ? detail::bit_cast<float>(detail::bit_cast<std::int32_t>(v) & ~1) : v};
  }
  // clang-format off
  HAILSHOT_WIDE_INLINE constexpr fenced operator+(const fenced& other) const { return result(raw + other.raw); }
  HAILSHOT_WIDE_INLINE constexpr fenced operator-(const fenced& other) const { return result(raw - other.raw); }
  HAILSHOT_WIDE_INLINE constexpr fenced operator*(const fenced& other) const { return result(raw * other.raw); }
  // clang-format on

  template <class X>
  HAILSHOT_WIDE_INLINE static constexpr vec2<fenced> from(const vec2<X>& v) {
    return {{hail::convert<float>(v.x)}, {hail::convert<float>(v.y)}};
  }

  /// The nearest `T`. The value must be in its range.
  HAILSHOT_WIDE_INLINE constexpr T number() const {
    if constexpr (is_fixed) {
      const form signed_half =
          detail::bit_cast<float>((detail::bit_cast<std::int32_t>(raw) & INT32_MIN) | 0x3F000000);
      return fixed::from_raw(detail::as_signed(raw * 65536 + signed_half));
    } else {
      return raw;
    }
  }

  /// 1 / sqrt(raw) within about a part in a million: two Newton steps from a guess, tuned together, with
  /// their constant factors gathered at the end.
  HAILSHOT_WIDE_INLINE constexpr fenced inverse_root() const {
    fenced root{detail::bit_cast<float>(0x5F200000U - (detail::bit_cast<std::uint32_t>(raw) >> 1))};
    root = root * (fenced{2.38924513F} - *this * root * root);
    return root * (fenced{6.05389955F} - *this * root * root) * fenced{0.174421175F};
  }

  /// Brings a huge or tiny `v` near length 1, and gives what it was divided by. Fixed point's range is too
  /// narrow to need it.
  HAILSHOT_WIDE_INLINE static constexpr form rescale(vec2<fenced>& v) {
    if (is_fixed) return 1.0F;
    auto scale = binary_scale<form>::of(v.x.raw, v.y.raw);
    v *= fenced{scale.inverse};
    return scale.size;
  }
};

/// A velocity and the inverse of its length.
template <numeric T>
class measured_velocity {
  using real = fenced<T>;

 public:
  /// The unit vector `at_rest` stands in for a zero `velocity`.
  HAILSHOT_WIDE_INLINE constexpr measured_velocity(const vec2<T>& velocity, const vec2<T>& at_rest)
      : along_(real::from(velocity)),
        size_{real::rescale(along_)},
        inverse_(hail::length_squared(along_).inverse_root()) {
    const auto still = hail::length_squared(along_).raw < negligible_square;
    if (hail::any(still)) [[unlikely]] {
      along_.x.raw = hail::select(still, hail::convert<float>(at_rest.x), along_.x.raw);
      along_.y.raw = hail::select(still, hail::convert<float>(at_rest.y), along_.y.raw);
      inverse_.raw = hail::select(still, 1.0F, inverse_.raw);
      size_.raw = hail::select(still, 0.0F, size_.raw);
    }
  }

  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<T> unit() const { return scaled(inverse_); }

  /// With `gain` added to the speed, which is kept from `least` to `most`, and from going below zero.
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<T> faster(const T& gain, const T& least,
                                                              const T& most) const {
    real wanted = size_ + real{hail::convert<float>(gain)} * inverse_;
    return scaled({hail::clamp(wanted.raw, factor_for(least), factor_for(most))});
  }

  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr vec2<T> limited(const T& most) const {
    return scaled({hail::lesser(size_.raw, factor_for(most))});
  }

 private:
  /// In fixed point a speed stops at 32,767, so that rounding cannot take it out of range.
  HAILSHOT_WIDE_INLINE constexpr auto factor_for(const T& speed) const {
    const T forward = hail::greater(speed, 0);
    return (real{hail::convert<float>(real::is_fixed ? hail::lesser(forward, 32'767) : forward)} * inverse_)
        .raw;
  }

  HAILSHOT_WIDE_INLINE constexpr vec2<T> scaled(const real& factor) const {
    return {(along_.x * factor).number(), (along_.y * factor).number()};
  }

  vec2<real> along_;  // The velocity is this times `size_`.
  real size_, inverse_;
};

/// `velocity` turned toward `to`, as seen from `from`, by no more than the angle of the unit vector `most`.
template <numeric T, class Limit>
HAILSHOT_WIDE_INLINE constexpr vec2<T> bent_toward(const vec2<T>& velocity, const vec2<T>& from,
                                                   const vec2<T>& to, const vec2<Limit>& most) {
  using real = fenced<T>;
  vec2<real> v = real::from(velocity), course = v, way = real::from(to) - real::from(from),
             limit = real::from(most);
  real::rescale(course);
  real::rescale(way);

  // The cosine and sine of the whole turn that is wanted, both times `1 / inverse`.
  real ahead = hail::dot(course, way), aside = hail::cross(course, way);
  real square = ahead * ahead + aside * aside, inverse = square.inverse_root();

  const auto reaches = (ahead * limit.y).raw > (real{hail::abs(aside.raw)} * limit.x).raw;
  // These are named, so that a plain `&&` takes no branch.
  const auto no_way = !(square.raw >= negligible_square), in_line = aside.raw == 0, in_front = ahead.raw > 0;
  const auto on_course = in_line && in_front, holds = no_way || on_course;
  const auto limit_sine = hail::select(aside.raw > 0, limit.y.raw, -limit.y.raw);
  real cosine{hail::select(holds, 1.0F, hail::select(reaches, (ahead * inverse).raw, limit.x.raw))};
  real sine{hail::select(holds, 0.0F, hail::select(reaches, (aside * inverse).raw, limit_sine))};

  const auto in_range = [](const real& part) HAILSHOT_WIDE_LAMBDA {
    return real{real::is_fixed ? hail::clamp(part.raw, -32'767.0F, 32'767.0F) : part.raw}.number();
  };
  return {in_range(v.x * cosine - v.y * sine), in_range(v.x * sine + v.y * cosine)};
}

}  // namespace hail::detail
