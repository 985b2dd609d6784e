// The second stage of drawing for a ribbon: a SIMD kernel that turns its points into segments and culls them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hailshot/draw/detail/sprite_block.hpp"
#include "hailshot/draw/ribbon.hpp"
#include "hailshot/math/roots.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Segment n joins points n and n + 1, so a block's 64 points make this many.
inline constexpr std::size_t segments_per_block = sprites_per_block - 1;

/// Fills a block with the segments from `first` on. The ribbon crosses each point at right angles to the line
/// through that point's neighbours. The two segments that meet there share that edge, so no gap opens.
template <bool Quads>
struct place_ribbon {
  template <class Isa>
  HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, const draw_pass* pass, const ribbon* seen,
                                       std::size_t first, sprite_block* out) const {
    using floats = wide_of<float, Isa>;
    using words = wide_of<std::uint32_t, Isa>;
    using vector = vec2<floats>;
    const std::size_t segments = seen->points.size() - 1,
                      count = hail::lesser(segments - first, segments_per_block);

    // The points lie between their two neighbours, and each end of the ribbon stands in for its missing one.
    alignas(64) float x[sprites_per_block + 2 * Isa::lanes], y[sprites_per_block + 2 * Isa::lanes];
    detail::store(x + count + 2, floats(0.0F));  // The unused lanes must hold numbers.
    detail::store(y + count + 2, floats(0.0F));
    const std::size_t before = first > 0 ? 1 : 0, after = first + count < segments ? 1 : 0;
    seen->points.copy(first - before, before + count + 1 + after, x + 1 - before, y + 1 - before);
    x[0] = x[1 - before], x[count + 2] = x[count + 1 + after];
    y[0] = y[1 - before], y[count + 2] = y[count + 1 + after];
    const auto point = [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
      return vector{detail::load<Isa>(x + i), detail::load<Isa>(y + i)};
    };

    const camera view = pass->view;
    const sprite_row row = pass->sprites.rows[seen->kind.value];
    const float u = row.more_frames == 0
                        ? row.u
                        : detail::frame_start(row.u, row.frame_at(seen->age.ticks), row.u_step, row.last_u);
    const float scale = seen->scale.y * view.zoom, per_segment = 1 / static_cast<float>(segments);
    const floats top = row.top * scale, bottom = (row.top + row.height) * scale;

    // The edge at point n is the right side of segment n.
    floats to_tail = static_cast<float>(segments - first) - detail::lane_indices<Isa, float>();
    for (std::size_t i = 0; i <= count; i += Isa::lanes, to_tail -= float{Isa::lanes}) {
      // Next to a wild point, or among equal ones, the ribbon has no direction and so no width.
      const vector ahead = point(i) - point(i + 2);
      const floats square = ahead.x * ahead.x + ahead.y * ahead.y;
      const auto is_finite = detail::bit_cast<std::uint32_t>(square) < 0x7F800000U;
      const vector side =
          hail::select(is_finite, hail::perpendicular(ahead) * detail::inverse_root(square), vector{});
      const vector at = detail::on_screen(view, point(i + 1)), high = at + side * top,
                   low = at + side * bottom;
      out->store(col::x1, i, high.x, high.y, low.x, low.y);
      out->store(col::u_right, i, u + row.u_size * detail::minimum(to_tail * per_segment, 1.0F));
    }

    const words tint = seen->tint, kind = seen->kind.value, group = row.group;
    out->one_group = true;
    out->show(detail::collect_bits<Isa>(count, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
      const vector top_right = out->load_pair<Isa>(col::x1, i),
                   top_left = out->load_pair<Isa>(col::x1, i + 1);
      const vector low_right = out->load_pair<Isa>(col::x2, i),
                   low_left = out->load_pair<Isa>(col::x2, i + 1);
      const floats u_left = out->load<float, Isa>(col::u_right, i + 1);
      const vector left_sum = top_left + low_left, across = (top_right + low_right - left_sum) * floats(0.5F);
      if constexpr (Quads) {
        out->store(col::x0, i, top_left.x, top_left.y);
        out->store(col::x3, i, low_left.x, low_left.y, u_left);
        out->store(col::v_top, i, floats(row.v), floats(row.v + row.v_size));
      } else {
        // An instance is a parallelogram, so it takes the mean of the two edges.
        const vector down = (low_left - top_left + (low_right - top_right)) * floats(0.5F);
        const vector origin = (left_sum - down) * floats(0.5F);
        out->store(col::origin, i, origin.x, origin.y, across.x, across.y, down.x, down.y, u_left,
                   floats(row.v), out->load<float, Isa>(col::u_right, i) - u_left, floats(row.v_size));
      }
      out->store(col::tint, i, tint, kind, group);
      return detail::meets_screen(view, left_sum + across, across, {bottom - top, bottom - top});
    }));
  }
};

}  // namespace hail::detail
