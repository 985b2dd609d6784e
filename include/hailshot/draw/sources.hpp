// The first stage of drawing: run the user's look over a pool, and keep what may be on the screen.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hailshot/config.hpp"
#include "hailshot/draw/camera.hpp"
#include "hailshot/draw/look.hpp"
#include "hailshot/draw/sprites.hpp"
#include "hailshot/pool/dispatch.hpp"
#include "hailshot/pool/marks.hpp"

namespace hail {
namespace detail {

/// Looks are worked on this many at a time, with one bit for each in a word.
inline constexpr std::size_t look_block = 64;

HAILSHOT_INLINE constexpr std::uint64_t first_bits(std::size_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

HAILSHOT_INLINE constexpr float magnitude(float x) {
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(x) & 0x7FFFFFFFU);
}

/// One bit for each of a block's flags, which are 0 or 1.
template <cpu_path Path>
HAILSHOT_INLINE std::uint64_t bits_of(const std::int32_t (&flags)[look_block]) {
  std::uint8_t bytes[look_block];
  for (std::size_t i = 0; i < look_block; ++i) bytes[i] = static_cast<std::uint8_t>(-flags[i]);
  return top_bits<look_block, Path>(bytes);
}

/// Looks on the screen, as columns of 32-bit words. (ax, ay) and (bx, by) are the sprite's turned and scaled
/// axes.
template <std::size_t Count>
struct look_columns {
  enum column : std::size_t { x, y, ax, ay, bx, by, tint, age, kind, columns };
  alignas(64) std::uint32_t words[columns][Count];

  HAILSHOT_INLINE float real(column which, std::size_t i) const {
    return std::bit_cast<float>(words[which][i]);
  }
  HAILSHOT_INLINE void set(column which, std::size_t i, float value) {
    words[which][i] = std::bit_cast<std::uint32_t>(value);
  }
};

/// Gathers the looks of every source, and hands them to the second stage a few blocks at a time.
struct look_queue : look_columns<4 * look_block + squeeze_group> {
  look_queue(sprite_view table, const camera& eye) : sprites(table), view(eye) {}

  sprite_view sprites;
  camera view;
  std::size_t count = 0;
  std::uint32_t first_group = 0, groups = 0;  // Sprites of other groups wait for another pass.
  void (*consume)(void* consumer, look_queue& queue) = nullptr;
  void* consumer = nullptr;

  void flush() {
    if (count != 0) consume(consumer, *this);
    count = 0;
  }

  /// Adds `look_at(i)` for each `i` below `total`.
  template <cpu_path Path, class LookAt>
  HAILSHOT_INLINE void add(std::size_t total, LookAt look_at) {
    for (std::size_t first = 0; first < total; first += look_block) {
      const std::size_t size = lesser(total - first, look_block);
      look_columns<look_block> fresh;  // A local aliases nothing, so the loop needs no overlap tests.
      std::int32_t shows[look_block]{};
      std::uint32_t highest_kind = 0;
      const camera eye = view;
      const float reach = sprites.reach;
      for (std::size_t i = 0; i < size; ++i) {
        const look seen = look_at(first + i);
        shows[i] = put(fresh, i, seen, eye, reach);
        highest_kind = greater(highest_kind, seen.kind.value);
      }
      std::uint64_t kept = bits_of<Path>(shows);
      if (!HAILSHOT_CHECK(highest_kind < sprites.kinds, "a look's kind is beyond the sprite table") ||
          groups < sprites.group_count) {
        kept = only_this_pass(kept, fresh.words[kind]);
      }
      append<Path>(fresh, kept, size);
      if (count > 3 * look_block) flush();
    }
  }

 private:
  /// False if even the table's largest sprite would be off the screen, and for NaN and absurd sizes.
  HAILSHOT_INLINE static std::int32_t put(look_columns<look_block>& to, std::size_t i, const look& seen,
                                          const camera& eye, float reach) {
    using to_column = look_columns<look_block>;
    const vec2 at = eye.to_screen({seen.at.x, seen.at.y}), facing{seen.facing.x, seen.facing.y};
    const vec2 a = facing * (seen.scale.x * eye.zoom), b = perpendicular(facing) * (seen.scale.y * eye.zoom);
    to.set(to_column::x, i, at.x);
    to.set(to_column::y, i, at.y);
    to.set(to_column::ax, i, a.x);
    to.set(to_column::ay, i, a.y);
    to.set(to_column::bx, i, b.x);
    to.set(to_column::by, i, b.y);
    to.words[tint][i] = seen.tint;
    to.words[age][i] = seen.age.ticks;
    to.words[kind][i] = seen.kind.value;
    const float reach_x = (magnitude(a.x) + magnitude(b.x)) * reach,
                reach_y = (magnitude(a.y) + magnitude(b.y)) * reach;
    return int{magnitude(at.x - eye.width / 2) < eye.width / 2 + reach_x} &
           int{magnitude(at.y - eye.height / 2) < eye.height / 2 + reach_y} &
           int{reach_x + reach_y < 0x1p28F};
  }

  HAILSHOT_INLINE std::uint64_t only_this_pass(std::uint64_t kept, const std::uint32_t* kinds) const {
    std::uint64_t wanted = 0;
    for (; kept != 0; kept &= kept - 1) {
      const int i = std::countr_zero(kept);
      wanted |= std::uint64_t{kinds[i] < sprites.kinds && sprites.rows[kinds[i]].group - first_group < groups}
                << i;
    }
    return wanted;
  }

  template <cpu_path Path>
  HAILSHOT_INLINE void append(const look_columns<look_block>& fresh, std::uint64_t kept, std::size_t size) {
    std::size_t end = count;
    if (kept == first_bits(size)) {
      for (std::size_t c = 0; c < columns; ++c) {
        for (std::size_t i = 0; i < size; i += squeeze_group)
          copy_group<Path>(words[c] + end + i, fresh.words[c] + i);
      }
      end += size;
    } else if constexpr (Path == cpu_path::avx512) {
      for (std::size_t i = 0; i < size; i += squeeze_group, kept >>= squeeze_group) {
        const auto group = static_cast<std::uint16_t>(kept);
        for (std::size_t c = 0; c < columns; ++c)
          squeeze_lane<Path>(words[c] + end, fresh.words[c] + i, group);
        end += count_bits(group);
      }
    } else {
      for (; kept != 0; kept &= kept - 1, ++end) {
        for (std::size_t c = 0; c < columns; ++c) words[c][end] = fresh.words[c][std::countr_zero(kept)];
      }
    }
    count = end;
  }

  template <cpu_path Path>
  HAILSHOT_INLINE static void copy_group(std::uint32_t* to, const std::uint32_t* from) {
    std::memcpy(to, from, squeeze_group * sizeof *to);
  }
};

template <class LookAt>
void add_looks(look_queue& queue, std::size_t total, const LookAt& look_at) {
  const auto kernel = [](auto path, look_queue* to, std::size_t count, const LookAt* at) {
    to->add<path()>(count, *at);
  };
  if constexpr (HAILSHOT_WIDE_CALLBACKS) {
    run_wide(kernel, &queue, total, &look_at);
  } else {
    kernel(path_constant<cpu_path::portable>{}, &queue, total, &look_at);
  }
}

inline void add_looks(look_queue& queue, const look* looks, std::size_t count) {
  queue.add<cpu_path::portable>(count, [looks](std::size_t i) { return looks[i]; });
}

template <class Things, class LookOf>
struct drawn_things {
  const Things& things;
  LookOf look_of;

  void add_to(look_queue& queue) const {
    if constexpr (requires { things.loop(); }) {
      add_pool_to(queue);
    } else if constexpr (requires { things.size(); }) {
      add_looks(queue, things.size(), [this](std::size_t i) { return look_of(things[i]); });
    } else {
      add_looks(queue, std::extent_v<Things>, [this](std::size_t i) { return look_of(things[i]); });
    }
  }

  /// A dead row is never looked at. With few gaps, each run between two of them is a vector loop.
  void add_pool_to(look_queue& queue) const {
    const auto loop = things.loop();
    const std::size_t extent = loop.extent();
    const auto looks_from = [&](std::size_t first) {
      return [first, &loop, look_of_row = look_of](std::size_t i) -> look {
        const auto row = loop[first + i];
        return look_of_row(row);
      };
    };
    if ((extent - things.size()) * 16 > extent) {
      queue.add<cpu_path::portable>(extent, [&loop, live = looks_from(0)](std::size_t i) {
        return loop.alive(i) ? live(i) : look{.at = {0x1p100F, 0}};
      });
      return;
    }
    for (std::size_t first = 0, last = 0; first < extent; first = last + 1) {
      for (last = loop.has_gaps() ? first : extent; last < extent && loop.alive(last);) ++last;
      add_looks(queue, last - first, looks_from(first));
    }
  }
};

}  // namespace detail

/// A pool, table, array or anything else with `size()` and `[]`, and a function from its element to a `look`.
/// The function must change nothing: it may run more than once for an element.
template <class Things, class LookOf>
[[nodiscard]] detail::drawn_things<Things, LookOf> drawn(const Things& things, LookOf look_of) {
  return {things, look_of};
}

/// A reference to a `look` or to a result of `drawn`, for lists that are made at run time.
class drawable {
 public:
  drawable(const look& one)
      : source_(&one), add_([](const void* source, detail::look_queue& queue) {
          detail::add_looks(queue, static_cast<const look*>(source), 1);
        }) {}
  template <class Things, class LookOf>
  drawable(const detail::drawn_things<Things, LookOf>& many)
      : source_(&many), add_([](const void* source, detail::look_queue& queue) {
          static_cast<const detail::drawn_things<Things, LookOf>*>(source)->add_to(queue);
        }) {}

  void add_to(detail::look_queue& queue) const { add_(source_, queue); }

 private:
  const void* source_;
  void (*add_)(const void*, detail::look_queue&);
};

}  // namespace hail
