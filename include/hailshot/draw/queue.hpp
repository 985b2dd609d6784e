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

namespace hail::detail {

/// Looks are worked on this many at a time, with one bit for each in a word.
inline constexpr std::size_t look_block = 64;

HAILSHOT_ABSORBED constexpr std::uint64_t first_bits(std::size_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// Four bytes of a look. The compiler knows that no field of a game's has this type, so it needs no overlap
/// tests.
enum class look_word : std::uint32_t {};
HAILSHOT_ABSORBED constexpr float real_of(look_word w) { return std::bit_cast<float>(w); }
HAILSHOT_ABSORBED constexpr std::uint32_t whole_of(look_word w) { return static_cast<std::uint32_t>(w); }

HAILSHOT_ABSORBED constexpr float magnitude(float x) {
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(x) & 0x7FFFFFFFU);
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
  using column = look_word[2 * helping + squeeze_group];

  look_queue(sprite_view table, const camera& eye) : sprites(table), view(eye) {}

  sprite_view sprites;
  camera view;
  std::uint32_t first_group = 0, groups = 0;  // Sprites of other groups wait for another pass.
  void (*consume)(void* consumer, look_queue& queue) = nullptr;
  void* consumer = nullptr;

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

  void finish() {
    if (count > culled_) take_in();
    flush();
  }

  HAILSHOT_ABSORBED void put(std::size_t i, const look& seen) {
    x[i] = std::bit_cast<look_word>(seen.at.x);
    y[i] = std::bit_cast<look_word>(seen.at.y);
    facing_x[i] = look_word{seen.facing.x};
    facing_y[i] = look_word{seen.facing.y};
    scale_x[i] = std::bit_cast<look_word>(seen.scale.x);
    scale_y[i] = std::bit_cast<look_word>(seen.scale.y);
    tint[i] = look_word{seen.tint};
    age[i] = look_word{seen.age.ticks};
    kind[i] = look_word{seen.kind.value};
  }

 private:
  template <class Visit>
  HAILSHOT_ABSORBED void each_column(const Visit& visit) {
    visit(x), visit(y), visit(facing_x), visit(facing_y), visit(scale_x), visit(scale_y), visit(tint),
        visit(age), visit(kind);
  }

  HAILSHOT_NOINLINE void take_in() {
    run_wide([](auto path, look_queue* self) HAILSHOT_ABSORBED_LAMBDA { self->cull<path()>(); }, this);
    if (count >= helping) flush();
  }

  void flush() {
    if (count != 0) consume(consumer, *this);
    count = culled_ = 0;
    highest_kind = 0;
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
    each_column([end = count](look_word* words) HAILSHOT_ABSORBED_LAMBDA {
      const look_word last = words[end - 1];
      for (std::size_t i = 0; i < squeeze_group; ++i) words[end + i] = last;
    });
  }

  /// Leaves out what would be off the screen even with the table's largest sprite, and NaN and absurd sizes.
  template <cpu_path Path>
  HAILSHOT_ABSORBED std::uint64_t may_show(std::size_t first, std::size_t size) {
    const camera eye = view;
    const vec2 middle{eye.width / 2, eye.height / 2};
    const float reach = sprites.reach * magnitude(eye.zoom);
    std::int32_t flags[look_block];
    std::uint32_t highest = highest_kind;
    for (std::size_t i = 0, padded = (size + squeeze_group - 1) / squeeze_group * squeeze_group; i < padded;
         ++i) {
      const vec2 off = eye.to_screen({real_of(x[first + i]), real_of(y[first + i])}) - middle;
      const float radius =
          (magnitude(real_of(scale_x[first + i])) + magnitude(real_of(scale_y[first + i]))) * reach;
      flags[i] = -(int{magnitude(off.x) < middle.x + radius} & int{magnitude(off.y) < middle.y + radius} &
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
      if constexpr (Path == cpu_path::avx512) {
        each_column([=](look_word* words)
                        HAILSHOT_ABSORBED_LAMBDA { squeeze_lane<Path>(words + end, words + from, group); });
        end += count_bits(group);
      } else if (group == 0xFFFF) {
        each_column([=](look_word* words)
                        HAILSHOT_ABSORBED_LAMBDA { shift_lane<Path>(words + end, words + from); });
        end += squeeze_group;
      } else {
        for (std::uint32_t left = group; left != 0; left &= left - 1, ++end) {
          const std::size_t at = from + static_cast<std::size_t>(std::countr_zero(left));
          each_column([=](look_word* words) HAILSHOT_ABSORBED_LAMBDA { words[end] = words[at]; });
        }
      }
    }
    return end;
  }

  std::size_t culled_ = 0;  // The looks before this have passed.
};

}  // namespace hail::detail
