// The work behind `crowd`: sort discs into a spatial hash, list the pairs whose boxes meet, and add up the
// separation impulses. It is done on integer coordinates, so its sums do not depend on their order.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hailshot/collision/detail/spatial_hash.hpp"
#include "hailshot/math/vec2.hpp"
#include "hailshot/simd/detail/bits.hpp"
#include "hailshot/simd/detail/dispatch.hpp"
#include "hailshot/simd/detail/interleave.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Coordinates wrap, and only their differences matter. `radius` has the bits of a float, which is negated
/// for a giant so that the pass over neighbours finds no overlap with it.
struct sorted_disc {
  std::uint32_t x, y, radius, bucket;
};

/// The order of the sort decides how stacked discs part, so it is part of a game's hash and must not change.
template <class T>
struct separation {
  using word = std::uint32_t;
  static constexpr int cell_bits = 13;
  /// Discs up to this radius reach only into neighbouring cells. Larger ones are giants.
  static constexpr float ordinary_radius = 1 << (cell_bits - 1);

  // By entity, and padded to whole vectors. `solve` replaces each bucket in `entries` with an entry, and
  // then reuses `x` and `y` for twice the sum of each entry's overlaps.
  std::int32_t *x, *y, *radius, *entries;
  // By entry, and with room for one more vector.
  sorted_disc* discs;
  word* boxes;
  std::size_t count;
  spatial_hash hash{};
  bool has_giants = false;

  /// Entities that are left out get the entries from this on.
  [[nodiscard]] HAILSHOT_WIDE_INLINE word counted() const { return hash.starts()[hash.buckets()]; }

  void solve() const {
    hash.sort(entries, count);
    for (std::size_t i = count; i < detail::round_up_to_lanes(count); ++i) entries[i] = static_cast<int>(i);
    const auto kernel = []<class Isa>(Isa /*isa*/, const separation* self) HAILSHOT_WIDE_LAMBDA {
      separation(*self).template place_discs<Isa>();  // The stores cannot alias a copy.
      self->template push_neighbours<Isa>();
    };
    detail::dispatch(kernel, this);
    if (has_giants) push_giants();
  }

 private:
  template <class Isa>
  HAILSHOT_WIDE_INLINE void place_discs() const {
    for (std::size_t i = 0; i < count; i += Isa::lanes) {
      const auto across = detail::load<Isa>(x + i), down = detail::load<Isa>(y + i);
      const auto size = detail::load<Isa>(radius + i), entry = detail::load<Isa>(entries + i);
      // A box has seven bits for each edge, in sixteenths of a cell. The far edges are inverted.
      const auto edges = [&size](const wide_of<word, Isa>& at) HAILSHOT_WIDE_LAMBDA {
        const auto reach = hail::convert<word>(size);
        return ((at - reach) >> (cell_bits - 4) & 0x7FU) | (~(at + reach) >> (cell_bits - 4) & 0x7FU) << 16;
      };
      word box[Isa::lanes], parts[4][Isa::lanes];
      detail::store(box, edges(hail::convert<word>(across)) | edges(hail::convert<word>(down)) << 8);
      // The lowest three bits of a disc's place come from its entry, so that stacked discs have a direction
      // to part in. Radii give up as much, so that discs which only touch stay put.
      const auto length = hail::convert<float>(size);
      const auto put = [&](int part, const auto& value) HAILSHOT_WIDE_LAMBDA {
        detail::store(parts[part], detail::bit_cast<word>(value));
      };
      put(0, (across & ~7) | (entry & 7));
      put(1, (down & ~7) | ((entry + entry + entry + (entry >> 3)) & 7));
      put(2, hail::select(length > ordinary_radius, -length, length - 6.0F));
      put(3, hash.bucket_of(across >> cell_bits, down >> cell_bits));
      void* places[Isa::lanes];
      HAILSHOT_UNROLL_8
      for (std::size_t lane = 0; lane < Isa::lanes; ++lane) {
        places[lane] = discs + entries[i + lane];
        boxes[entries[i + lane]] = box[lane];
      }
      detail::store_interleaved<Isa>(places, {parts[0], parts[1], parts[2], parts[3]});
    }
    std::memset(boxes + count, 0, max_lanes * sizeof *boxes);
    std::memset(x, 0, count * sizeof *x);
    std::memset(y, 0, count * sizeof *y);
  }

  /// Item i pairs the disc `own[i]` with the disc `first[i] + n` for each bit n of `bits[i]`.
  struct pair_list {
    static constexpr std::size_t room = has_simd ? 512 : 32;
    word radius_mask;  // It takes the sign off for the pairs of giants.
    alignas(4 * max_lanes) word own[room + max_lanes], first[room + max_lanes], bits[room + max_lanes];
  };

  /// An item with no bits is added too, so that no store has to wait for the test before it.
  HAILSHOT_WIDE_INLINE void add(pair_list& pairs, std::size_t& size, word own, word first, word bits) const {
    pairs.own[size] = own;
    pairs.first[size] = first;
    pairs.bits[size] = bits;
    if (++size == pair_list::room) [[unlikely]]
      size = push(pairs, size, pair_list::room / 8);
  }

  /// A disc meets those after it in its own cell, and those in the cell to its right and the three below.
  template <class Isa>
  HAILSHOT_WIDE_INLINE void push_neighbours() const {
    constexpr word window = Isa::lanes == 4 ? 8 : Isa::lanes;  // Few runs are longer than eight.
    const word *const starts = hash.starts(), *const all_boxes = boxes;
    const word columns = hash.columns(), last_bucket = hash.buckets() - 1;
    pair_list pairs;
    pairs.radius_mask = ~0U;
    std::size_t size = 0;
    for (word entry = 0, total = counted(); entry < total; ++entry) {
      // One subtraction compares four pairs of edges. A byte's top bit takes the borrow, and the next is the
      // sign.
      const wide_of<word, Isa> probe = detail::rotate_right(~all_boxes[entry], 16) | 0x80808080U;
      const auto meeting = [&](word first) HAILSHOT_WIDE_LAMBDA {
        word bits = 0;
        HAILSHOT_UNROLL_2
        for (word i = 0; i < window; i += Isa::lanes)
          bits |= detail::bits_of(((probe - detail::load<Isa>(all_boxes + first + i)) & 0x40404040U) == 0U)
                  << i;
        return bits;
      };
      const auto list = [&](word first, word end) HAILSHOT_WIDE_LAMBDA {
        for (; end - first > window; first += window) add(pairs, size, entry, first, meeting(first));
        add(pairs, size, entry, first, meeting(first) & ((1U << (end - first)) - 1));
      };
      const word bucket = discs[entry].bucket, column = bucket & (columns - 1);
      if (column - 1 < columns - 2) [[likely]] {  // Neither run crosses an edge of the table.
        const word* const below = starts + ((bucket + columns) & last_bucket);
        list(entry + 1, starts[bucket + 2]);
        list(below[-1], below[2]);
      } else {
        list(entry + 1, starts[bucket + 1]);
        hash.each_run({column + 1, discs[entry].y >> cell_bits, 1, 1}, list);
        hash.each_run({column - 1, (discs[entry].y >> cell_bits) + 1, 3, 1}, list);
      }
    }
    push(pairs, size, 0);
  }

  /// A pair with a giant in it is listed by the larger of the two.
  void push_giants() const {
    const auto size_of = [this](word entry) { return -std::bit_cast<float>(discs[entry].radius); };
    pair_list pairs;
    pairs.radius_mask = ~0U >> 1;
    std::size_t size = 0;
    for (word giant = 0, total = counted(); giant < total; ++giant) {
      const float own = size_of(giant);
      if (own <= ordinary_radius) continue;
      const word cells = (static_cast<word>(own) >> (cell_bits - 1)) + 1;
      const cell_range around{(discs[giant].x >> cell_bits) - cells, (discs[giant].y >> cell_bits) - cells,
                              2 * cells + 1, 2 * cells + 1};
      hash.each_run(around, [&](word other, word end) {
        for (; other < end; ++other)
          add(pairs, size, giant, other, size_of(other) < own || (size_of(other) == own && other > giant));
      });
    }
    push(pairs, size, 0);
  }

  /// Pushes pairs apart until at most `most` items are left, and gives their number.
  HAILSHOT_NOINLINE std::size_t push(pair_list& pairs, std::size_t size, std::size_t most) const {
    const auto kernel = [&]<class Isa>(Isa /*isa*/, std::size_t left) HAILSHOT_WIDE_LAMBDA {
      while ((left = drop_empty<Isa>(pairs, left)) > most)
        separation(*this).template push_one_each<Isa>(pairs, left);
      return left;
    };
    return detail::dispatch(kernel, size);
  }

  template <class Isa>
  HAILSHOT_WIDE_INLINE static std::size_t drop_empty(pair_list& pairs, std::size_t size) {
    const auto pad = [&](std::size_t end) HAILSHOT_WIDE_LAMBDA {
      for (word* const column : {pairs.own, pairs.first, pairs.bits})
        std::memset(column + end, 0, 4 * Isa::lanes);
    };
    pad(size);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size; i += Isa::lanes) {
      const word keep = detail::bits_of(detail::load<Isa>(pairs.bits + i) != 0U);
      detail::store_compressed(pairs.own + kept, detail::load<Isa>(pairs.own + i), keep);
      detail::store_compressed(pairs.first + kept, detail::load<Isa>(pairs.first + i), keep);
      kept += detail::store_compressed(pairs.bits + kept, detail::load<Isa>(pairs.bits + i), keep);
    }
    pad(kept);
    return kept;
  }

  /// Takes the first pair from each item.
  template <class Isa>
  HAILSHOT_WIDE_INLINE void push_one_each(pair_list& pairs, std::size_t size) const {
    alignas(4 * max_lanes) word other[pair_list::room], across[pair_list::room], down[pair_list::room];
    for (std::size_t i = 0; i < size; i += Isa::lanes) {
      const auto bits = detail::load<Isa>(pairs.bits + i);
      const auto found = detail::load<Isa>(pairs.first + i) + detail::lowest_bit(bits);
      detail::store(other + i, hail::select(bits != 0U, found, 0U));
      detail::store(pairs.bits + i, bits & (bits - 1U));
    }
    for (std::size_t i = 0; i < size; i += Isa::lanes) {
      auto a = detail::load_four<Isa>(discs, &sorted_disc::x, pairs.own + i);
      auto b = detail::load_four<Isa>(discs, &sorted_disc::x, other + i);
      auto impulse = overlap(a.first - b.first, a.second - b.second,
                             detail::bit_cast<float>(a.third & pairs.radius_mask) +
                                 detail::bit_cast<float>(b.third & pairs.radius_mask));
      detail::store(across + i, impulse.x);
      detail::store(down + i, impulse.y);
    }
    word *const sum_x = reinterpret_cast<word*>(x), *const sum_y = reinterpret_cast<word*>(y);
    HAILSHOT_UNROLL_2
    for (std::size_t i = 0; i < size; ++i) {
      const word a = pairs.own[i], b = other[i], by_x = across[i], by_y = down[i];
      sum_x[a] += by_x;
      sum_y[a] += by_y;
      sum_x[b] -= by_x;
      sum_y[b] -= by_y;
    }
  }

  /// Twice how far a disc at `dx`, `dy` from another must go to be `reach` from it. It is zero if they are
  /// that far apart already.
  template <class Word, class Float>
  HAILSHOT_WIDE_INLINE static vec2<Word> overlap(const Word& dx, const Word& dy, const Float& reach) {
    // Fixed point must not depend on flags, and no compiler fuses or reorders arithmetic across a bit
    // operation.
    const auto guard = [](const Float& v) HAILSHOT_WIDE_LAMBDA -> Float {
      return std::is_same_v<T, fixed> ? detail::bit_cast<float>(detail::bit_cast<word>(v) & ~1U) : v;
    };
    const Float across = hail::convert<float>(hail::convert<std::int32_t>(dx));
    const Float down = hail::convert<float>(hail::convert<std::int32_t>(dy));
    const Float square = guard(across * across) + guard(down * down);
    // The fast inverse square root. One Newton step gives twice the inverse distance, never too high and at
    // most 0.2% too low.
    const Float guess = detail::bit_cast<float>(0x5F375A86U - (detail::bit_cast<word>(square) >> 1));
    const Float twice_inverse = guard(guess * guard(3.0F - guard(guard(square * guess) * guess)));
    const Float twice_excess = detail::maximum(guard(twice_inverse * reach) - 2.0F, 0.0F);
    return {hail::convert<word>(hail::convert<std::int32_t>(across * twice_excess)),
            hail::convert<word>(hail::convert<std::int32_t>(down * twice_excess))};
  }
};

}  // namespace hail::detail
