// The second stage of drawing: look each sprite up, and write it in the caller's format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "hailshot/draw/batcher.hpp"
#include "hailshot/draw/sources.hpp"
#include "hailshot/draw/transpose.hpp"

namespace hail {

/// One sprite on the screen. Its point (s, t), both from 0 to 1, lies at `origin + across * s + down * t` and
/// shows the texture at `(area.x + area.width * s, area.y + area.height * t)`.
struct instance {
  vec2<float> origin, across, down;
  rect area;
  std::uint32_t tint = white;
  std::uint32_t kind = 0;
};

namespace detail {

/// `make(instance, part)` gives each of a record's `Parts` values of type `Part`: four vertices, or one
/// instance.
template <class Part, std::size_t Parts, class Make>
class record_writer {
  static_assert(std::is_trivially_copyable_v<Part>,
                "hailshot: a vertex or instance record must be trivially copyable");
  static constexpr std::size_t bytes = sizeof(Part) * Parts;
  // Other records are written one by one.
  static constexpr bool as_words = sizeof(Part) % 4 == 0 && bytes >= 16 && bytes <= 256;
  static constexpr std::size_t part_words = sizeof(Part) / 4, words = bytes / 4;
  using column = look_queue::column;
  using sprite_columns = float[12][look_block];

 public:
  batcher& places;
  const Make& make;

  static void write(void* self, look_queue& queue) {
    // Whole vectors are worked on, so the last one is filled up with a look that is safe to convert.
    for (auto& each : queue.words) {
      const std::uint32_t last = each[queue.count - 1];
      for (std::size_t i = 0; i < squeeze_group; ++i) each[queue.count + i] = last;
    }
    const auto kernel = [](auto path, const record_writer* writer, const look_queue* looks) {
      for (std::size_t first = 0; first < looks->count; first += look_block) {
        writer->write_block<path()>(*looks, first, lesser(looks->count - first, look_block));
      }
    };
    run_wide(kernel, static_cast<const record_writer*>(self), &queue);
  }

 private:
  template <cpu_path Path>
  HAILSHOT_INLINE void write_block(const look_queue& looks, std::size_t first, std::size_t size) const {
    constexpr std::size_t lanes = lanes_on<Path>;
    const std::size_t padded = (size + lanes - 1) / lanes * lanes;
    const std::uint32_t* const kinds = looks.words[column::kind] + first;
    const sprite_row* const rows = looks.sprites.rows;
    alignas(64) sprite_columns sprite;
    for (std::size_t i = 0; i < padded; i += lanes) {
      records_to_columns<lanes>(sprite, i, [&](std::size_t at) { return rows[kinds[at]].box; });
      records_to_columns<lanes>(sprite + 4, i, [&](std::size_t at) { return rows[kinds[at]].area; });
    }
    if (looks.sprites.animated) {
      for (std::size_t i = 0; i < padded; i += lanes) {
        records_to_columns<lanes>(sprite + 8, i, [&](std::size_t at) { return rows[kinds[at]].animation; });
      }
      for (std::size_t i = 0; i < padded; ++i)
        sprite[4][i] += frame_offset(sprite, i, looks.words[column::age][first + i]);
    }

    alignas(64) std::uint32_t columns[as_words ? words : 1][look_block];
    std::int32_t shows[look_block]{};
    const vec2 screen{looks.view.width, looks.view.height};
    for (std::size_t i = 0; i < padded; ++i) {
      const instance one = instance_at(looks, first + i, sprite, i);
      shows[i] = touches(one.origin.x, one.across.x, one.down.x, screen.x) &
                 touches(one.origin.y, one.across.y, one.down.y, screen.y) & int{sprite[2][i] != 0};
      if constexpr (as_words) split(columns, i, one, std::make_index_sequence<Parts>{});
    }

    const auto write_to = [&](const auto& place_of) HAILSHOT_INLINE_LAMBDA {
      if constexpr (as_words) {
        for (std::size_t i = 0; i < padded; i += lanes) {
          // The last quartet overlaps the one before if the words are not a multiple of four.
          for (std::size_t next = 0; next < words; next += 4) {
            const std::size_t word = lesser(next, words - 4);
            columns_to_records<lanes>(columns + word, i,
                                      [&](std::size_t at) { return place_of(at) + 4 * word; });
          }
        }
      } else {
        for (std::size_t i = 0; i < size * Parts; ++i) {
          const Part part = make(instance_at(looks, first + i / Parts, sprite, i / Parts), i % Parts);
          std::memcpy(place_of(i / Parts) + sizeof part * (i % Parts), &part, sizeof part);
        }
      }
    };
    std::uint64_t waiting = bits_of<Path>(shows) & first_bits(size);
    if (unsigned char* const together =
            waiting == first_bits(padded) ? places.place_together(size) : nullptr) {
      write_to([together](std::size_t at) { return together + at * bytes; });
      return;
    }
    while (waiting != 0) {
      unsigned char discarded[bytes];
      unsigned char* place[look_block];
      for (auto& each : place) each = discarded;
      waiting = places.place(waiting, kinds, place);
      write_to([&place](std::size_t at) { return place[at]; });
      if (waiting != 0) places.submit_all();
    }
  }

  HAILSHOT_INLINE static float frame_offset(const sprite_columns& sprite, std::size_t i, std::uint32_t age) {
    const auto whole = [](float x) { return static_cast<float>(static_cast<std::int32_t>(x)); };
    const auto real = [](std::uint32_t n) { return static_cast<float>(static_cast<std::int32_t>(n)); };
    const float frames = greater(sprite[8][i], 1), period = greater(sprite[9][i], 1),
                last_age = sprite[11][i];
    const float ticks = select(real(lesser(age, age_limit)) >= last_age, last_age, real(age % age_limit));
    const float shown = whole(ticks / period);
    return (shown - whole(shown / frames) * frames) * sprite[10][i];
  }

  HAILSHOT_INLINE static instance instance_at(const look_queue& looks, std::size_t at,
                                              const sprite_columns& sprite, std::size_t i) {
    const vec2 a{looks.real(column::ax, at), looks.real(column::ay, at)};
    const vec2 b{looks.real(column::bx, at), looks.real(column::by, at)};
    return {vec2{looks.real(column::x, at), looks.real(column::y, at)} + a * sprite[0][i] + b * sprite[1][i],
            a * sprite[2][i],
            b * sprite[3][i],
            {sprite[4][i], sprite[5][i], sprite[6][i], sprite[7][i]},
            looks.words[column::tint][at],
            looks.words[column::kind][at]};
  }

  /// Whether, along one axis, a sprite overlaps the screen.
  HAILSHOT_INLINE static int touches(float origin, float across, float down, float screen) {
    return magnitude(origin + origin + across + down - screen) < screen + magnitude(across) + magnitude(down);
  }

  template <std::size_t... P>
  HAILSHOT_INLINE void split(std::uint32_t (*columns)[look_block], std::size_t i, const instance& one,
                             std::index_sequence<P...> /*parts*/) const {
    (split_part(columns + P * part_words, i, make(one, P), std::make_index_sequence<part_words>{}), ...);
  }

  template <std::size_t... W>
  HAILSHOT_INLINE static void split_part(std::uint32_t (*columns)[look_block], std::size_t i,
                                         const Part& part, std::index_sequence<W...> /*words*/) {
    (std::memcpy(&columns[W][i], reinterpret_cast<const unsigned char*>(&part) + 4 * W, 4), ...);
  }
};

}  // namespace detail
}  // namespace hail
