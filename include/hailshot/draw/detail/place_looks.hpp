// The second stage of drawing: a SIMD kernel that joins looks with their sprites, places them and culls them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "hailshot/draw/detail/sprite_block.hpp"
#include "hailshot/math/roots.hpp"
#include "hailshot/math/trig.hpp"
#include "hailshot/simd/detail/interleave.hpp"
#include "hailshot/storage/detail/uninitialised_array.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// `along` at length 1, to five digits, or `otherwise` if it is zero or not finite.
template <class F>
HAILSHOT_WIDE_INLINE vec2<F> unit_or(const vec2<F>& along, const vec2<F>& otherwise) {
  constexpr std::int32_t exponent = 0x7F800000, twice_bias = 0x7F000000, least_normal = 0x00800000;
  const auto size = detail::maximum(detail::bit_cast<std::int32_t>(along.x) & INT32_MAX,
                                    detail::bit_cast<std::int32_t>(along.y) & INT32_MAX);
  // An exact power of two first brings the length to where its square neither overflows nor vanishes.
  const vec2<F> scaled =
      along * detail::bit_cast<float>(detail::maximum(twice_bias - (size & exponent), least_normal));
  return hail::select(size != 0 && size < exponent,
                      scaled * detail::inverse_root(scaled.x * scaled.x + scaled.y * scaled.y), otherwise);
}

/// Each step is a short loop over the block, as a processor overlaps the turns of one long loop poorly.
template <bool Quads, std::size_t RecordBytes, class Isa>
class look_placer {
  using floats = wide_of<float, Isa>;
  using words = wide_of<std::uint32_t, Isa>;
  using vector = vec2<floats>;

 public:
  HAILSHOT_WIDE_INLINE look_placer(const draw_pass& pass, sprite_block& block, std::size_t count)
      : pass_(pass), block_(block), count_(count), ahead_(block.ahead) {}

  HAILSHOT_WIDE_INLINE void run() {
    // The loops read whole vectors, so the lanes after the last look must hold values too.
    for (std::size_t column = 0; count_ % Isa::lanes != 0 && column <= col::kind; ++column)
      block_.store(column, count_, words(0U));
    // The rough cull pays only where much is off the screen, and the last block shows whether that is so.
    const bool culls_roughly = pass_.only_counts || block_.shown_count <= sprites_per_block / 2;
    block_.show(known_kinds() & ~(culls_roughly ? far_from_screen() : 0));
    block_.one_group = true;
    if (pass_.sprites.group_count > 1) find_groups();
    if (pass_.only_counts || block_.shown == 0) return;
    // Moving a look costs about as much as the later steps would spend on it.
    if (block_.shown_count <= count_ / 2) move_shown_to_front();
    find_directions();
    apply_textures();
    block_.show(block_.shown & place_corners());
  }

 private:
  HAILSHOT_WIDE_INLINE words word(std::size_t from, std::size_t i) const {
    return block_.load<std::uint32_t, Isa>(from, i);
  }
  HAILSHOT_WIDE_INLINE vector pair(std::size_t first, std::size_t i) const {
    return block_.load_pair<Isa>(first, i);
  }

  /// Asks for the memory of a quarter of a vector's records. The four calls are spread over the steps, so
  /// that the wait for a cold buffer overlaps their arithmetic.
  HAILSHOT_WIDE_INLINE void prefetch() {
    constexpr std::size_t bytes = Isa::lanes / 4 * RecordBytes;
    HAILSHOT_UNROLL_8
    for (std::size_t offset = 0; offset < bytes; offset += cache_line)
      HAILSHOT_PREFETCH(reinterpret_cast<const void*>(ahead_ + offset));  // NOLINT(performance-no-int-to-ptr)
    ahead_ += bytes;
  }

  /// The looks whose value in a column is not among the `size` from `first` on.
  HAILSHOT_WIDE_INLINE std::uint64_t outside(std::size_t from, std::uint32_t first,
                                             std::uint32_t size) const {
    return detail::collect_bits<Isa>(
        count_, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA { return word(from, i) - first >= size; });
  }

  /// Each kind beyond the table becomes 0, which is safe to look up.
  HAILSHOT_WIDE_INLINE std::uint64_t known_kinds() {
    const std::uint64_t unknown = outside(col::kind, 0, pass_.sprites.kinds);
    if (!HAILSHOT_CHECK(unknown == 0, "a look's kind is beyond the sprite table"))
      detail::for_each_bit(unknown,
                           [&](std::size_t i) HAILSHOT_WIDE_LAMBDA { block_.store(col::kind, i, 0); });
    return detail::low_mask(count_) ^ unknown;
  }

  /// Four consecutive members of each look's sprite.
  template <class T>
  HAILSHOT_WIDE_INLINE four<wide_of<T, Isa>> look_up(T sprite_row::* first, std::size_t i) const {
    return detail::load_four<Isa>(pass_.sprites.rows, first, block_.column(col::kind) + i);
  }

  /// The looks that would be off the screen even with the table's largest sprite. A pixel and a thousandth of
  /// the size keep rounding from hiding one that the exact test shows.
  HAILSHOT_WIDE_INLINE std::uint64_t far_from_screen() const {
    const float reach = pass_.sprites.reach * hail::abs(pass_.view.zoom) * 1.001F;
    const vec2<float> half{pass_.view.width / 2, pass_.view.height / 2};
    return detail::collect_bits<Isa>(count_, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
      const vector pivot = detail::on_screen(pass_.view, pair(col::x, i)), scale = pair(col::scale_x, i);
      const floats gap = detail::maximum(hail::abs(pivot.x - half.x) - (half.x + 1),
                                         hail::abs(pivot.y - half.y) - (half.y + 1));
      return gap > (hail::abs(scale.x) + hail::abs(scale.y)) * reach;
    });
  }

  /// Also hides the looks whose groups wait for another pass.
  HAILSHOT_WIDE_INLINE void find_groups() {
    for (std::size_t i = 0; i < count_; i += Isa::lanes)
      block_.store(col::group, i, look_up(&sprite_row::group, i).first);
    block_.show(block_.shown & ~outside(col::group, pass_.first_group, pass_.end_group - pass_.first_group));
    block_.one_group = (block_.shown & outside(col::group, block_.first_group(), 1)) == 0;
  }

  HAILSHOT_WIDE_INLINE void move_shown_to_front() {
    count_ = 0;
    detail::for_each_bit(block_.shown, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
      [&]<std::size_t... Column>(std::index_sequence<Column...>) HAILSHOT_WIDE_LAMBDA {
        block_.store(0, count_, block_.column(Column)[i]...);
      }(std::make_index_sequence<col::x0>{});
      ++count_;
    });
    block_.shown = detail::low_mask(count_);
  }

  /// Replaces each `look_facing` by a unit vector. Each way of facing costs time only where it is used.
  HAILSHOT_WIDE_INLINE void find_directions() {
    for (std::size_t i = 0; i < count_; i += Isa::lanes) {
      prefetch();
      const auto is_angle = word(col::facing_y, i) == facing_is_angle;
      const words turn = hail::select(is_angle, word(col::facing_x, i), 0U);
      vector facing{1.0F, 0.0F};
      if (hail::any(turn != 0U)) facing = hail::direction(detail::angle_from(turn));
      if (hail::any(!is_angle)) facing = detail::unit_or(pair(col::facing_x, i), facing);
      block_.store(col::facing_x, i, facing.x, facing.y);
    }
  }

  /// Works out each quad or instance, and gives a bit for each that has a sprite and overlaps the screen.
  HAILSHOT_WIDE_INLINE std::uint64_t place_corners() {
    return detail::collect_bits<Isa>(count_, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
      prefetch();
      const auto [left, top, width, height] = look_up(&sprite_row::left, i);
      const vector facing = pair(col::facing_x, i), scale = pair(col::scale_x, i) * floats(pass_.view.zoom);
      const vector x_axis = facing * scale.x, y_axis = hail::perpendicular(facing) * scale.y;
      const vector origin = detail::on_screen(pass_.view, pair(col::x, i)) + x_axis * left + y_axis * top;
      const vector across = x_axis * width, down = y_axis * height;
      const vector right = origin + across, opposite = right + down, low = origin + down;
      prefetch();
      if constexpr (Quads) {
        block_.store(col::x0, i, origin.x, origin.y, right.x, right.y, opposite.x, opposite.y, low.x, low.y);
      } else {
        block_.store(col::origin, i, origin.x, origin.y, across.x, across.y, down.x, down.y);
      }
      return width != 0.0F && detail::meets_screen(pass_.view, origin + opposite, across, down);
    });
  }

  HAILSHOT_WIDE_INLINE void apply_textures() {
    for (std::size_t i = 0; i < count_; i += Isa::lanes) {
      prefetch();
      auto [u, v, u_size, v_size] = look_up(&sprite_row::u, i);
      if (pass_.sprites.animated) {
        const auto [more_frames, more_ticks, u_step, last_u] = look_up(&sprite_row::more_frames, i);
        u = detail::frame_start(u, frame_at(i, more_frames + 1, more_ticks + 1), u_step, last_u);
      }
      if constexpr (Quads) {
        block_.store(col::u_left, i, u, u + u_size, v, v + v_size);
      } else {
        block_.store(col::area, i, u, v, u_size, v_size);
      }
    }
  }

  /// `sprite_row::frame_at` for the looks from `i` on. Below 2^21 ticks, which is nine hours, float divisions
  /// give it exactly.
  HAILSHOT_WIDE_INLINE floats frame_at(std::size_t i, const floats& frames, const floats& ticks) const {
    const words age = word(col::age, i);
    if (hail::any(age >> 21)) {
      float exact[Isa::lanes];
      for (std::size_t lane = 0; lane < Isa::lanes; ++lane)
        exact[lane] = pass_.sprites.rows[block_.column(col::kind)[i + lane]].frame_at(
            block_.column(col::age)[i + lane]);
      return detail::load<Isa>(exact);
    }
    // The half keeps a quotient clear of the whole numbers, in case -ffast-math divides by a reciprocal.
    const auto quotient = [](const floats& a, const floats& b) HAILSHOT_WIDE_LAMBDA {
      return hail::convert<float>(hail::convert<std::int32_t>((a + 0.5F) / b));
    };
    const floats steps = quotient(hail::convert<float>(hail::convert<std::int32_t>(age)), ticks);
    return steps - quotient(steps, frames) * frames;
  }

  const draw_pass pass_;
  sprite_block& block_;
  std::size_t count_;
  std::uintptr_t ahead_;
};

/// A named kernel, so that all of a game's draws share one copy.
template <bool Quads, std::size_t RecordBytes>
struct place_looks {
  template <class Isa>
  HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, const draw_pass* pass, sprite_block* block,
                                       std::size_t count) const {
    look_placer<Quads, RecordBytes, Isa>(*pass, *block, count).run();
  }
};

}  // namespace hail::detail
