// Turns boxes into whole numbers: the cells that they cover, and one word that stands for all four edges.
#pragma once

#include <cstdint>

#include "hailshot/collision/detail/bounds.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A box in steps, of which a cell has 32 each way. Its edges are plain or wide integers.
template <class Integer>
struct quantised_box {
  static constexpr int cell_shift = 5;
  Integer left, top, right, bottom;

  [[nodiscard]] HAILSHOT_WIDE_INLINE Integer size() const {
    return detail::maximum(right - left, bottom - top);
  }
  [[nodiscard]] HAILSHOT_WIDE_INLINE quantised_box cells() const {
    return {left >> cell_shift, top >> cell_shift, right >> cell_shift, bottom >> cell_shift};
  }

  // These pack the edges into a byte each. In the sum of a target's word and a shot's, each byte is the
  // overlap at one edge, so one addition and one test of the sign bits compare two boxes. Bytes wrap round,
  // which can let a miss through. No hit is lost if the two sizes add up to at most `INT8_MAX`.
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto target_word() const { return pack(-left, right, -top, bottom); }
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto shot_word() const { return pack(right, -left, bottom, -top); }

 private:
  HAILSHOT_WIDE_INLINE static auto pack(const Integer& a, const Integer& b, const Integer& c,
                                        const Integer& d) {
    return as_unsigned(a) + (as_unsigned(b) << 8) + (as_unsigned(c) << 16) + (as_unsigned(d) << 24);
  }
};

template <class Word>
HAILSHOT_WIDE_INLINE auto words_may_meet(const Word& target, std::uint32_t shot) {
  return ((target + shot) & 0x80808080) == 0U;
}

/// Counts steps from the corner of the targets' extent. It keeps coordinates in order, so boxes that meet
/// still do.
class quantiser {
 public:
  quantiser() = default;
  quantiser(const box<float>& extent, float cell) : scale_((1 << quantised_box<int>::cell_shift) / cell) {
    // Within 2^29 steps, no difference overflows.
    const auto steps = [this](float at, float least) { return hail::clamp(at * scale_, least, 0x1p29F); };
    low_ = {steps(extent.left, -0x1p29F), steps(extent.top, -0x1p29F)};
    high_ = {steps(extent.right, low_.x), steps(extent.bottom, low_.y)};
  }

  /// Whatever lies beyond the extent is clamped to it. An edge that is NaN goes outward.
  template <class V>
  HAILSHOT_WIDE_INLINE quantised_box<form_for<std::int32_t, V>> operator()(const box<V>& b) const {
    const auto first = [this](const V& at, float low, float high) HAILSHOT_WIDE_LAMBDA {
      const V inside = detail::minimum(detail::maximum(V(low), at * scale_), high);
      return hail::convert<std::int32_t>(inside) - static_cast<std::int32_t>(low);
    };
    const auto last = [this](const V& at, float low, float high) HAILSHOT_WIDE_LAMBDA {
      const V inside = detail::maximum(detail::minimum(V(high), at * scale_), low);
      return hail::convert<std::int32_t>(inside) - static_cast<std::int32_t>(low);
    };
    return {first(b.left, low_.x, high_.x), first(b.top, low_.y, high_.y), last(b.right, low_.x, high_.x),
            last(b.bottom, low_.y, high_.y)};
  }

  template <class V>
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto cell_at(const vec2<V>& at) const {
    return (*this)(box<V>{at.x, at.y, at.x, at.y}).cells();
  }

 private:
  float scale_ = 0;
  vec2<float> low_{}, high_{};  // In steps.
};

}  // namespace hail::detail
