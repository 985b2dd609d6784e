// Keeps a horde from piling up.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/math/points.hpp"
#include "hailshot/motion/detail/separation.hpp"
#include "hailshot/pool/pool.hpp"
#include "hailshot/simd/detail/reduce.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// Scratch room to separate a pool of capacity up to N. It keeps nothing between calls, so hashes and
/// snapshots pass over it.
template <std::size_t N>
class crowd {
 public:
  constexpr crowd() {}

  /// Moves both of each overlapping pair of circles (`x`, `y`, `radius`) apart by `strength` times half
  /// their overlap, all at once. None moves more than its radius along either axis.
  /// One with no positive radius, or at a wild position, is left out.
  template <class Pool, class T = detail::coordinate<typename Pool::value_type>>
  void separate(Pool& pool, std::type_identity_t<T> strength = T{1} / 2) {
    static_assert(Pool::capacity() <= N, "hailshot: a crowd needs at least the capacity of the pool");
    const auto loop = pool.loop();
    const std::size_t count = loop.extent();
    if (count < 2) return;
    each_vector(pool, count, [this](auto body, std::size_t i) HAILSHOT_WIDE_LAMBDA { this->read(body, i); });
    const std::int32_t giant_from = find_giant_size(loop);
    if (giant_from == 0) return;
    detail::separation<T> solver{x_.items,     y_.items,     radius_.items, entries_.items,
                                 discs_.items, boxes_.items, count};
    const float scale = detail::dispatch(
        [&](auto isa) HAILSHOT_WIDE_LAMBDA { return this->scale_to_cells(isa, solver, giant_from); });
    solver.solve();
    // An impulse is twice the overlap, and each of a pair moves by half.
    const float factor =
        static_cast<float>(strength) / scale * (std::is_same_v<T, fixed> ? fixed::one_raw / 4.0F : 0.25F);
    each_vector(pool, count,
                [this, factor, counted = static_cast<int>(solver.counted())](auto body, std::size_t i)
                    HAILSHOT_WIDE_LAMBDA { this->apply(body, i, factor, counted); });
  }

  void assign(const crowd& /*other*/) {}
  friend constexpr void hail_fields(std::type_identity<crowd> /*scratch*/, auto /*field*/) {}

 private:
  /// Calls `f(row, position)` for wide rows, and then for the last few as plain ones. It includes dead rows.
  template <class Pool, class F>
  static void each_vector(Pool& pool, std::size_t count, F f) {
    const auto kernel = [count, f]<class Isa>(Isa /*isa*/, auto* core, std::size_t i) HAILSHOT_WIDE_LAMBDA {
      const auto visit = [&i, f](auto body) HAILSHOT_WIDE_LAMBDA { f(body, i); };
      for (const std::size_t end = count; i + Isa::lanes <= end; i += Isa::lanes)
        core->template update_wide<Isa>(i, visit);
      return i;
    };
    auto* const core = &detail::pool_access::core(pool);
    std::size_t done = 0;
    // Fields of other names and types may have no wide form.
    constexpr bool is_usual = requires(typename Pool::value_type v) { &v.x == &v.radius; };
    if constexpr (is_usual && Pool::capacity() >= detail::max_lanes)
      done = detail::dispatch(kernel, core, done);
    kernel(detail::scalar{}, core, done);
  }

  /// Copies the bits of a position, and of the radius as a float, which sort as the radii do.
  template <class Body, class X = detail::coordinate<Body>>
  HAILSHOT_WIDE_INLINE void read(const Body& body, std::size_t i) {
    const auto bits = [](const X& number) HAILSHOT_WIDE_LAMBDA {
      if constexpr (detail::form_of<X, fixed>)
        return number.raw;
      else
        return detail::bit_cast<std::int32_t>(number);
    };
    detail::store(x_.items + i, bits(hail::position_of(body).x));
    detail::store(y_.items + i, bits(hail::position_of(body).y));
    // Between these, no scale overflows.
    const detail::form_for<float, X> size = hail::convert<float>(body.radius);  // It may be a static member.
    const auto radius = detail::bit_cast<std::int32_t>(size);
    const auto counts =
        radius > std::bit_cast<std::int32_t>(1e-15F) && radius < std::bit_cast<std::int32_t>(1e15F);
    detail::store(radius_.items + i, hail::select(counts, radius, 0));
  }

  /// Leaves out the dead, and pads the columns to whole vectors. Gives the bits of the radius above which a
  /// circle is a giant, or 0 if all are left out.
  template <class Loop>
  std::int32_t find_giant_size(const Loop& loop) {
    const std::size_t count = loop.extent();
    for (std::size_t i = 0; loop.has_gaps() && i < count; ++i) radius_.items[i] *= loop.alive(i);
    for (std::size_t i = count; i < detail::round_up_to_lanes(count); ++i) {
      x_.items[i] = x_.items[0];
      y_.items[i] = y_.items[0];
      radius_.items[i] = 0;
    }
    std::uint64_t sum = 0;
    std::uint32_t counted = 0;
    HAILSHOT_UNROLL_8
    for (std::size_t i = 0; i < count; ++i) {
      sum += static_cast<std::uint32_t>(radius_.items[i]);
      counted += radius_.items[i] != 0;
    }
    // The mean of the bits is close to the geometric mean, which a few giants hardly move. Adding one and a
    // half to the exponent about triples it.
    return counted == 0 ? 0 : static_cast<std::int32_t>(sum / counted) + (3 << 22);
  }

  /// Turns the circles into integers, at the scale that makes the largest ordinary one just fill a cell, and
  /// finds their buckets. Gives that scale.
  template <class T, class Isa>
  HAILSHOT_WIDE_INLINE float scale_to_cells(Isa /*isa*/, detail::separation<T>& solver,
                                            std::int32_t giant_from) {
    constexpr int cell_bits = detail::separation<T>::cell_bits;
    using ints = detail::wide_of<std::int32_t, Isa>;
    const std::size_t count = solver.count;
    ints largest = 0, ordinary = 0;
    for (std::size_t i = 0; i < count; i += Isa::lanes) {
      const ints radius = detail::load<Isa>(radius_.items + i);
      largest = detail::maximum(largest, radius);
      ordinary = detail::maximum(ordinary, hail::select(radius > giant_from, 0, radius));
    }
    const float scale = hail::lesser(
        detail::separation<T>::ordinary_radius / std::bit_cast<float>(detail::greatest_lane(ordinary)),
        std::is_same_v<T, fixed> ? 0x1p18F : 0x1p60F);
    // Scales one axis, and gives the number of cells that it spans.
    const auto scale_axis = [&](std::int32_t* column) HAILSHOT_WIDE_LAMBDA {
      ints low = INT32_MAX, high = INT32_MIN;
      for (std::size_t i = 0; i < count; i += Isa::lanes) {
        ints at = detail::load<Isa>(column + i);
        if constexpr (std::is_same_v<T, fixed>) {
          // Bits 28 to 59 of the product with a scale that has 12 bits of fraction.
          const ints factor = static_cast<std::int32_t>(scale * 0x1p12F);
          const auto bottom = hail::convert<std::uint32_t>(at) * hail::convert<std::uint32_t>(factor);
          at = detail::multiply_high(at, factor) << 4 | hail::convert<std::int32_t>(bottom >> 28);
        } else {
          const auto scaled = detail::bit_cast<float>(at) * scale;
          const auto fits =
              (detail::bit_cast<std::int32_t>(scaled) & INT32_MAX) < std::bit_cast<std::int32_t>(0x1p31F);
          at = hail::convert<std::int32_t>(hail::select(fits, scaled, 0.0F));
          detail::store(radius_.items + i, hail::select(fits, detail::load<Isa>(radius_.items + i), 0));
        }
        detail::store(column + i, at);
        low = detail::minimum(low, at);
        high = detail::maximum(high, at);
      }
      return (detail::greatest_lane(high) >> cell_bits) - (detail::least_lane(low) >> cell_bits) + 1;
    };
    const detail::spatial_hash hash(starts_.items, scale_axis(x_.items), scale_axis(y_.items),
                                    buckets_for(count));
    for (std::size_t i = 0; i < count; i += Isa::lanes) {
      const auto scaled = detail::bit_cast<float>(detail::load<Isa>(radius_.items + i)) * scale;
      const ints radius = hail::convert<std::int32_t>(detail::minimum(scaled, 0x1p27F));
      const ints bucket = hash.bucket_of(detail::load<Isa>(x_.items + i) >> cell_bits,
                                         detail::load<Isa>(y_.items + i) >> cell_bits);
      detail::store(radius_.items + i, radius);
      detail::store(entries_.items + i, hail::select(radius != 0, bucket, static_cast<int>(hash.buckets())));
    }
    solver.hash = hash;
    solver.has_giants = detail::greatest_lane(largest) > giant_from;
    return scale;
  }

  template <class Body, class X = detail::coordinate<Body>>
  HAILSHOT_WIDE_INLINE void apply(Body& body, std::size_t i, float factor, std::int32_t counted) const {
    const auto entry = detail::load<detail::isa_of<X>>(entries_.items + i);
    const X radius = body.radius;
    const auto step = [&](const std::int32_t* impulses) HAILSHOT_WIDE_LAMBDA {
      const auto length = hail::convert<float>(detail::load_indexed(impulses, entry)) * factor;
      if constexpr (detail::form_of<X, fixed>) {
        return hail::clamp(
            fixed::from_raw(hail::convert<std::int32_t>(hail::clamp(length, -0x1p31F, 0x1.FFFFFEp30F))),
            -radius, radius);
      } else {
        return hail::clamp(length, -radius, radius);
      }
    };
    vec2<X> from = hail::position_of(body);
    hail::set_position(body,
                       hail::select(entry < counted, from + vec2<X>{step(x_.items), step(y_.items)}, from));
  }

  static constexpr std::uint32_t buckets_for(std::size_t count) {
    return std::bit_ceil(
        hail::greater(static_cast<std::uint32_t>(count), detail::spatial_hash::least_buckets));
  }

  template <class T>
  using array = detail::uninitialised_array<T, N + detail::max_lanes>;

  array<std::int32_t> x_, y_, radius_, entries_;
  array<detail::sorted_disc> discs_;
  array<std::uint32_t> boxes_;
  detail::uninitialised_array<std::uint32_t, detail::spatial_hash::starts_for(buckets_for(N))> starts_;
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
