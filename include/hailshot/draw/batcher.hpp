// Decides where in the caller's buffer each sprite goes, and when a batch is submitted.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "hailshot/draw/sources.hpp"

namespace hail::detail {

/// An address that may lie past the end of the buffer, as pointer arithmetic may not give.
HAILSHOT_INLINE unsigned char* beyond(unsigned char* start, std::size_t bytes) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<unsigned char*>(reinterpret_cast<std::uintptr_t>(start) + bytes);
}

/// With several groups it is a counting sort. One pass over the sources counts each group. Each later pass
/// fills as many groups as the buffer holds together, or streams one group that overflows it.
class batcher {
 public:
  using submit_function = void (*)(const void* target, sprite_group group, std::size_t first,
                                   std::size_t count);

  batcher(void* buffer, std::size_t capacity, submit_function submit, const void* target)
      : buffer_(static_cast<unsigned char*>(buffer)), capacity_(capacity), submit_(submit), target_(target) {}

  /// Gives the number of sprites submitted. `write` turns a queue's looks into records, by calling `place`.
  std::size_t run(look_queue& queue, std::span<const drawable> sources, void (*write)(void*, look_queue&),
                  void* writer) {
    sprites_ = queue.sprites;
    const std::uint32_t groups = sprites_.group_count;
    const auto read_sources = [&](void (*consume)(void*, look_queue&), void* consumer) {
      queue.clear();
      queue.consume = consume;
      queue.consumer = consumer;
      queue.first_group = first_group_;
      queue.groups = last_group_ - first_group_;
      for (const drawable& source : sources) source.add_to(queue);
      queue.finish();
    };
    last_group_ = groups;
    for (std::uint32_t group = 0; group < groups; ++group) ends_[group] = groups == 1 ? capacity_ : 0;
    if (groups > 1) {
      read_sources(count, this);
      count(this, queue);
    }

    for (; first_group_ < groups; first_group_ = last_group_) {
      std::size_t used = 0;
      for (last_group_ = first_group_; last_group_ < groups; ++last_group_) {
        const std::size_t size = ends_[last_group_];
        if (last_group_ > first_group_ && used + size > capacity_) break;
        starts_[last_group_] = next_[last_group_] = used;
        used += size;
        ends_[last_group_] = lesser(used, capacity_);
      }
      if (used != 0) {
        // A small scene is still in the queue from being counted.
        const bool queued = groups > 1 && !queue.overflowed && last_group_ - first_group_ == groups;
        if (!queued) read_sources(write, writer);
        write(writer, queue);
      }
      submit_all();
    }
    return submitted_;
  }

  /// Where the sprites of a block go.
  struct placing {
    unsigned char* together;              // Not null if they all go side by side from here.
    unsigned char* each[look_block + 1];  // Otherwise the place of each, and a spare.
  };

  /// Gives a place to the `wanted` looks of the block at `first`, in order, until the buffer is full, and
  /// gives the rest. Those without one go `nowhere`.
  template <cpu_path Path, std::size_t RecordBytes>
  HAILSHOT_ABSORBED std::uint64_t place(const look_queue& looks, std::size_t first, std::uint64_t wanted,
                                        placing& to, unsigned char* nowhere) {
    unsigned char* const buffer = buffer_;
    const std::size_t size = lesser(looks.count - first, look_block);
    std::uint64_t unplaced = 0;
    to.together = nullptr;
    for (std::size_t i = 0; i < look_block; ++i) to.each[i] = nowhere;
    const auto many = [&](std::uint32_t group, std::uint64_t bits) HAILSHOT_ABSORBED_LAMBDA {
      const std::size_t start = next_[group], room = ends_[group] - start;
      std::size_t count = count_looks<Path>(bits);
      for (; count > room; --count, bits &= ~unplaced) unplaced |= std::bit_floor(bits);
      next_[group] = start + count;
      if (count == size && size >= squeeze_group) {
        to.together = buffer + RecordBytes * start;
        return;
      }
      // In eights, as the end is hard to predict. The extra turns write the spare.
      for (std::size_t at = start; bits != 0;) {
        HAILSHOT_UNROLL_8
        for (int i = 0; i < 8; ++i, ++at, bits &= bits - 1)
          to.each[std::countr_zero(bits)] = beyond(buffer, RecordBytes * at);
      }
    };
    const auto one = [&](std::uint32_t group, int i) HAILSHOT_ABSORBED_LAMBDA {
      if (next_[group] == ends_[group]) [[unlikely]] {
        unplaced |= std::uint64_t{1} << i;
      } else {
        to.each[i] = buffer + RecordBytes * next_[group]++;
      }
    };
    looks.each_group<Path>(first, wanted, many, one);
    // Only a group that has a pass to itself may outgrow the buffer.
    return HAILSHOT_CHECK(unplaced == 0 || looks.groups == 1, "a look or its pool changed during a draw")
               ? unplaced
               : 0;
  }

  HAILSHOT_NOINLINE void submit_all() {
    for (std::uint32_t group = first_group_; group < last_group_; ++group) {
      const std::size_t size = next_[group] - starts_[group];
      if (size != 0) submit_(target_, sprites_.groups[group], starts_[group], size);
      submitted_ += size;
      next_[group] = starts_[group];
    }
  }

 private:
  static void count(void* self, look_queue& queue) {
    const auto kernel = [](auto path, std::size_t* sizes, const look_queue* looks) HAILSHOT_ABSORBED_LAMBDA {
      for (std::size_t first = 0; first < looks->count; first += look_block) {
        looks->each_group<path()>(
            first, first_bits(looks->count - first),
            [sizes](std::uint32_t group, std::uint64_t bits)
                HAILSHOT_ABSORBED_LAMBDA { sizes[group] += count_looks<decltype(path)::value>(bits); },
            [sizes](std::uint32_t group, int /*i*/) HAILSHOT_ABSORBED_LAMBDA { ++sizes[group]; });
      }
    };
    run_wide(kernel, &static_cast<batcher*>(self)->ends_[0], &queue);
  }

  unsigned char* buffer_;
  std::size_t capacity_;
  submit_function submit_;
  const void* target_;
  sprite_view sprites_{};
  std::uint32_t first_group_ = 0, last_group_ = 0;
  std::size_t submitted_ = 0;
  // Each group's part of the buffer. Until a group's pass, `ends_` holds its size.
  std::size_t starts_[most_sprite_groups], next_[most_sprite_groups], ends_[most_sprite_groups];
};

}  // namespace hail::detail
