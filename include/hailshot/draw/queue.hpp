// The first stage of drawing: gather looks as columns, and keep those that may be on the screen.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/config.hpp"
#include "hailshot/draw/camera.hpp"
#include "hailshot/draw/look.hpp"
#include "hailshot/draw/sprites.hpp"
#include "hailshot/pool/dispatch.hpp"
#include "hailshot/pool/marks.hpp"
#include "hailshot/storage/word.hpp"

namespace hail::detail {

/// Looks are worked on this many at a time, with one bit for each in a word.
inline constexpr std::size_t look_block = 64;

HAILSHOT_ABSORBED constexpr std::size_t padded_looks(std::size_t count) {
  return (count + squeeze_group - 1) / squeeze_group * squeeze_group;
}

HAILSHOT_ABSORBED constexpr std::uint64_t first_bits(std::size_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

HAILSHOT_ABSORBED constexpr float real_of(word w) { return std::bit_cast<float>(w); }
HAILSHOT_ABSORBED constexpr std::uint32_t whole_of(word w) { return static_cast<std::uint32_t>(w); }

template <cpu_path Path>
HAILSHOT_ABSORBED std::size_t count_looks(std::uint64_t bits) {
  if constexpr (Path != cpu_path::portable) return static_cast<std::size_t>(std::popcount(bits));
  return count_bits(static_cast<std::uint32_t>(bits)) + count_bits(static_cast<std::uint32_t>(bits >> 32));
}

/// One bit for each of the first `count` flags, which are 0 or -1. Whole groups of 16 are read.
template <cpu_path Path>
HAILSHOT_ABSORBED std::uint64_t bits_of(const std::int32_t* flags, std::size_t count) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < count; i += squeeze_group)
    bits |= std::uint64_t{signs_of_16<Path>(flags + i)} << i;
  return bits & first_bits(count);
}

/// Hands the looks of every source to a consumer, a few blocks at a time.
class look_queue {
 public:
  static constexpr std::size_t helping = 2 * look_block;
  using column = word[2 * helping + squeeze_group];

  look_queue(sprite_view table, const camera& eye) : sprites(table), view(eye) {}

  sprite_view sprites;
  camera view;
  std::uint32_t first_group = 0, groups = 0;  // Sprites of other groups wait for another pass.
  void (*consume)(void* consumer, look_queue& queue) = nullptr;
  void* consumer = nullptr;
  bool overflowed = false;  // Some looks have been consumed, so it does not hold them all.

  /// What the consumer reads. The last look is repeated, to fill a vector with values that are safe to
  /// convert.
  std::size_t count = 0;
  std::uint32_t highest_kind = 0;
  alignas(64) column x, y, facing_x, facing_y, scale_x, scale_y, tint, age, kind;

  /// To add looks: `put` up to `helping` of them from `count` on, and then say how many.
  HAILSHOT_ABSORBED void added(std::size_t size) {
    count += size;
    if (count >= helping) take_in();
  }

  /// Culls the last looks, and leaves them for the caller to consume.
  void finish() {
    if (count > culled_) take_in();
  }

  void clear() {
    count = culled_ = 0;
    highest_kind = 0;
  }

  /// Sorts the `wanted` looks of the block at `first` by group, with `many(group, bits)` or `one(group, i)`.
  /// A vector picks a whole group out, which pays if there are few, and once for a block that is all of one.
  template <cpu_path Path, class Many, class One>
  HAILSHOT_ABSORBED void each_group(std::size_t first, std::uint64_t wanted, const Many& many,
                                    const One& one) const {
    if (groups == 1) return many(first_group, wanted);
    std::uint8_t group_of[look_block], same[look_block];
    find_groups<Path>(first, group_of);
    do {
      const std::uint8_t group = group_of[std::countr_zero(wanted)];
      for (std::size_t i = 0; i < look_block; ++i) same[i] = group_of[i] == group ? 0xFF : 0;
      const std::uint64_t bits = wanted & top_bits<look_block, Path>(same);
      many(group, bits);
      wanted ^= bits;
    } while (wanted != 0 && groups <= 4);
    for (; wanted != 0; wanted &= wanted - 1)
      one(group_of[std::countr_zero(wanted)], std::countr_zero(wanted));
  }

  HAILSHOT_ABSORBED void put(std::size_t i, const look& seen) {
    each_column([i](word* words, word its) HAILSHOT_ABSORBED_LAMBDA { words[i] = its; }, seen);
  }

  /// For a loop that stays scalar, where each store counts: `fill` with one look, and then `amend` each
  /// place. What the compiler can see that they share is not stored again.
  HAILSHOT_ABSORBED void fill(std::size_t first, std::size_t size, const look& usual) {
    HAILSHOT_SHORT_VECTOR_LOOP
    for (std::size_t i = 0; i < padded_looks(size); ++i) put(first + i, usual);
  }
  HAILSHOT_ABSORBED void amend(std::size_t i, const look& seen, const look& usual) {
    const auto store = [i](word* words, word its, word filled) HAILSHOT_ABSORBED_LAMBDA {
      const bool same = its == filled;
      if (!HAILSHOT_IS_CONSTANT(same) || !same) words[i] = its;
    };
    each_column(store, seen, usual);
  }

 private:
  /// Calls `visit(column, word...)` for each column, with that word of each of the looks.
  template <class Visit, class... Looks>
  HAILSHOT_ABSORBED void each_column(const Visit& visit, const Looks&... seen) {
    visit(x, to_word(seen.at.x)...), visit(y, to_word(seen.at.y)...);
    visit(facing_x, word{seen.facing.x}...), visit(facing_y, word{seen.facing.y}...);
    visit(scale_x, to_word(seen.scale.x)...), visit(scale_y, to_word(seen.scale.y)...);
    visit(tint, word{seen.tint}...), visit(age, word{seen.age.ticks}...),
        visit(kind, word{seen.kind.value}...);
  }

  template <cpu_path Path>
  HAILSHOT_ABSORBED void find_groups(std::size_t first, std::uint8_t* group_of) const {
    const std::size_t size = padded_looks(lesser(count - first, look_block));
    std::uint32_t found[look_block]{};
    std::size_t done = 0;
#if HAILSHOT_X86_PATHS
    if constexpr (Path == cpu_path::avx512) {
      for (; highest_kind < quick_kinds && done < size; done += 16)
        look_up_avx512(found + done, sprites.quick_groups, kind + first + done);
    }
#endif
    for (; done < size; ++done) found[done] = sprites.rows[whole_of(kind[first + done])].group;
    for (std::size_t i = 0; i < look_block; ++i) group_of[i] = static_cast<std::uint8_t>(found[i]);
  }

  HAILSHOT_NOINLINE void take_in() {
    run_wide([](auto path, look_queue* self) HAILSHOT_ABSORBED_LAMBDA { self->cull<path()>(); }, this);
    if (count < helping) return;
    consume(consumer, *this);
    overflowed = true;
    clear();
  }

  template <cpu_path Path>
  HAILSHOT_ABSORBED void cull() {
    pad();
    std::size_t end = culled_;
    for (std::size_t first = end, total = count; first < total; first += look_block) {
      const std::size_t size = lesser(total - first, look_block);
      end = keep<Path>(may_show<Path>(first, size), first, size, end);
    }
    const bool shrank = end != count;
    count = culled_ = end;
    if (shrank && end != 0) pad();
  }

  HAILSHOT_ABSORBED void pad() {
    if ((count | culled_) % squeeze_group == 0) return;
    each_column([end = count](word* words) HAILSHOT_ABSORBED_LAMBDA {
      const word last = words[end - 1];
      for (std::size_t i = 0; i < squeeze_group; ++i) words[end + i] = last;
    });
  }

  /// Leaves out what would be off the screen even with the table's largest sprite, and NaN and absurd sizes.
  template <cpu_path Path>
  HAILSHOT_ABSORBED std::uint64_t may_show(std::size_t first, std::size_t size) {
    const camera eye = view;
    const vec2 middle{eye.width / 2, eye.height / 2};
    const float reach = sprites.reach * abs(eye.zoom);
    std::int32_t flags[look_block];
    std::uint32_t highest = highest_kind;
    HAILSHOT_SHORT_VECTOR_LOOP
    for (std::size_t i = 0; i < padded_looks(size); ++i) {
      const vec2 off = eye.to_screen({real_of(x[first + i]), real_of(y[first + i])}) - middle;
      const float radius = (abs(real_of(scale_x[first + i])) + abs(real_of(scale_y[first + i]))) * reach;
      flags[i] = -(int{abs(off.x) < middle.x + radius} & int{abs(off.y) < middle.y + radius} &
                   int{radius < 0x1p28F});
      highest = greater(highest, whole_of(kind[first + i]));
    }
    std::uint64_t kept = bits_of<Path>(flags, size);
    const bool all_known =
        HAILSHOT_CHECK(highest < sprites.kinds, "a look's kind is beyond the sprite table");
    highest_kind = all_known ? highest : sprites.kinds - 1;
    if (all_known && groups == sprites.group_count) return kept;

    std::uint64_t wanted = 0;
    for (; kept != 0; kept &= kept - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(kept));
      const std::uint32_t its_kind = whole_of(kind[first + i]);
      wanted |= std::uint64_t{its_kind < sprites.kinds && sprites.rows[its_kind].group - first_group < groups}
                << i;
    }
    return wanted;
  }

  /// Moves the kept looks of a block down to `end`, and gives the new end.
  template <cpu_path Path>
  HAILSHOT_ABSORBED std::size_t keep(std::uint64_t kept, std::size_t first, std::size_t size,
                                     std::size_t end) {
    if (kept == first_bits(size) && first == end) return end + size;
    for (std::size_t from = first; kept != 0; from += squeeze_group, kept >>= squeeze_group) {
      const auto group = static_cast<std::uint16_t>(kept);
      if constexpr (compresses<Path, word>) {
        each_column([=](word* words)
                        HAILSHOT_ABSORBED_LAMBDA { squeeze_lane<Path>(words + end, words + from, group); });
        end += count_bits(group);
      } else if (group == 0xFFFF) {
        each_column([=](word* words)
                        HAILSHOT_ABSORBED_LAMBDA { shift_lane<Path>(words + end, words + from); });
        end += squeeze_group;
      } else {
        for (std::uint32_t left = group; left != 0; left &= left - 1, ++end) {
          const std::size_t at = from + static_cast<std::size_t>(std::countr_zero(left));
          each_column([=](word* words) HAILSHOT_ABSORBED_LAMBDA { words[end] = words[at]; });
        }
      }
    }
    return end;
  }

  std::size_t culled_ = 0;  // The looks before this have passed.
};

}  // namespace hail::detail
