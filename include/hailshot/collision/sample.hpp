// Estimates how large and how far apart a scene's shapes are, from a few of them.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/collision/columns.hpp"

namespace hail::detail {

/// The sizes and places of a few shapes, picked evenly but with no period that spawn order could match.
struct sample {
  static constexpr std::uint32_t size = 16;
  float x[size], y[size], extent[size];

  template <class ShapeAt>
  HAILSHOT_ABSORBED sample(std::uint32_t shape_count, const ShapeAt& shape_at,
                           std::uint32_t samples_before = 0) {
    for (std::uint32_t i = 0; i < size; ++i) {
      const std::uint32_t fraction = (samples_before * size + i) * 0x9E3779B9U;
      const box<float> bounds =
          rough_bounds(shape_at(static_cast<std::uint32_t>(std::uint64_t{fraction} * shape_count >> 32)));
      x[i] = bounds.left;
      y[i] = bounds.top;
      extent[i] = greater(bounds.right - bounds.left, bounds.bottom - bounds.top);
    }
  }

  /// The largest value that has at most `below` others under it. NaN counts as 0.
  HAILSHOT_ABSORBED static float quantile(const float (&values)[size], std::int32_t below) {
    std::int32_t bits[size], under[size]{};
    for (std::uint32_t i = 0; i < size; ++i)
      bits[i] = std::bit_cast<std::int32_t>(clamp(values[i], 0.0F, 0x1p100F));
    for (const std::int32_t other : bits) {
      for (std::uint32_t i = 0; i < size; ++i) under[i] += other < bits[i];
    }
    std::int32_t best = 0;
    for (std::uint32_t i = 0; i < size; ++i) best = greater(best, under[i] <= below ? bits[i] : 0);
    return std::bit_cast<float>(best);
  }

  /// A size that few shapes exceed, and that a few giants do not affect.
  [[nodiscard]] float usual_size() const {
    const auto kernel = [](auto /*path*/, const sample* self) {
      const float limit = 1.5F * quantile(self->extent, 12);
      std::int32_t largest = 0;
      for (const float each : self->extent)
        largest = greater(largest, select(each <= limit, std::bit_cast<std::int32_t>(each), 0));
      return std::bit_cast<float>(largest);
    };
    return run_wide(kernel, this);
  }

  /// The side of a square that holds about one of `count` shapes.
  [[nodiscard]] float spacing(std::uint32_t count) const {
    const float gap = run_wide([](auto /*path*/, const sample* self) { return self->usual_gap(); }, this);
    return 7.5F * gap * inverse_root(static_cast<float>(greater(count, size)));
  }

 private:
  [[nodiscard]] HAILSHOT_ABSORBED float usual_gap() const {
    float gaps[size];
    for (float& gap : gaps) gap = 0x1p100F;
    for (std::uint32_t other = 0; other < size; ++other) {
      for (std::uint32_t i = 0; i < size; ++i) {
        const float gap = greater(absolute(x[i] - x[other]), absolute(y[i] - y[other]));
        gaps[i] = lesser(gaps[i], select(gap > 0, gap, 0x1p100F));
      }
    }
    const float median = quantile(gaps, 8);
    // A mean is steadier than the median, once stragglers are cut down.
    float total = 0;
    for (const float gap : gaps) total += lesser(gap, 2 * median);
    return median < 0x1p100F ? total / size : 0;
  }
};

}  // namespace hail::detail
