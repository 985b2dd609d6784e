// The last stage of drawing: write instances into the caller's buffer, in the caller's format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "hailshot/draw/batcher.hpp"
#include "hailshot/draw/instances.hpp"
#include "hailshot/draw/transpose.hpp"
#include "hailshot/draw/words.hpp"
#include "hailshot/storage/cells.hpp"

namespace hail::detail {

/// `make(instance, part)` gives each of a record's `Parts` values of type `Part`: four vertices, or one
/// instance. It runs in a vector loop that stores each word of the result in a column of its own.
template <class Part, std::size_t Parts, class Make>
class record_writer {
  static_assert(std::is_trivially_copyable_v<Part>,
                "hailshot: a vertex or instance record must be trivially copyable");
  static constexpr std::size_t bytes = sizeof(Part) * Parts, part_words = sizeof(Part) / 4;
  // Other records are written one by one.
  static constexpr bool as_words = sizeof(Part) % 4 == 0 && bytes >= 16 && bytes <= 256;
  using word_columns = std::uint32_t[as_words ? bytes / 4 : 1][look_block];

 public:
  batcher& places;
  const Make& make;

  static void write(void* self, look_queue& queue) {
    const auto kernel = [](auto path, const record_writer* writer,
                           const look_queue* looks) HAILSHOT_ABSORBED_LAMBDA {
      for (std::size_t first = 0; first < looks->count; first += look_block) {
        writer->write_block<path()>(*looks, first, lesser(looks->count - first, look_block));
      }
    };
    run_wide(kernel, static_cast<const record_writer*>(self), &queue);
  }

 private:
  template <cpu_path Path>
  HAILSHOT_ABSORBED void write_block(const look_queue& looks, std::size_t first, std::size_t size) const {
    const std::size_t lanes = padded_looks(size);
    const instance_block<Path> block(looks, first, lanes);
    alignas(64) word_columns columns;
    std::int32_t shows[look_block];
    HAILSHOT_SHORT_VECTOR_LOOP
    for (std::size_t i = 0; i < lanes; ++i) {
      instance one = block[i];  // g++ would keep a const one in memory.
      shows[i] = block.shows(one, i);
      if constexpr (as_words) split(columns, i, one, std::make_index_sequence<part_words>{});
    }

    const auto write_to = [&](auto together, const auto& place_of) HAILSHOT_ABSORBED_LAMBDA {
      if constexpr (as_words) {
        for (std::size_t i = 0; i < size; i += lanes_on<Path>) {
          // Neighbours end on a vector that overlaps the one before.
          const std::size_t at = together ? lesser(i, size - lanes_on<Path>) : i;
          fetch_ahead<together() ? 1 : lanes_on<Path>, together() ? lanes_on<Path> * bytes : bytes>(at,
                                                                                                    place_of);
          columns_to_records<lanes_on<Path>, together()>(columns, at, place_of);
        }
      } else {
        for (std::size_t i = 0; i < size * Parts; ++i) {
          const Part part = make(block[i / Parts], i % Parts);
          std::memcpy(place_of(i / Parts) + sizeof part * (i % Parts), &part, sizeof part);
        }
      }
    };
    for (std::uint64_t waiting = bits_of<Path>(shows, size); waiting != 0;) {
      unsigned char discarded[bytes];
      batcher::placing to;
      waiting = places.template place<Path, bytes>(looks, first, waiting, to, discarded);
      if (unsigned char* const start = to.together)
        return write_to(std::true_type{}, [start](std::size_t at) { return start + at * bytes; });
      write_to(std::false_type{}, [&to](std::size_t at) { return to.each[at]; });
      if (waiting != 0) places.submit_all();
    }
  }

  /// Stores come in bursts and out of order, which a processor's own prefetcher follows badly.
  template <std::size_t Runs, std::size_t Bytes, class PlaceOf>
  HAILSHOT_INLINE static void fetch_ahead(std::size_t at, const PlaceOf& place_of) {
    HAILSHOT_UNROLL_8
    for (std::size_t run = 0; run < Runs; ++run) {
      HAILSHOT_UNROLL_8
      for (std::size_t i = 0; i < Bytes; i += cache_line)
        HAILSHOT_PREFETCH(beyond(place_of(at + run), look_block * bytes + i));
    }
  }

  template <std::size_t... W>
  HAILSHOT_ABSORBED void split(word_columns& columns, std::size_t i, const instance& one,
                               std::index_sequence<W...> /*words*/) const {
    unrolled<Parts>([&](std::size_t p) HAILSHOT_ABSORBED_LAMBDA {
      Part part = make(one, p);
      ((columns[p * part_words + W][i] = word_from<4 * W>(part)), ...);
    });
  }
};

}  // namespace hail::detail
