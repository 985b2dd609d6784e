// Decides where in the caller's buffer each sprite goes, and when a batch is submitted.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "hailshot/draw/sources.hpp"

namespace hail::detail {

/// With several groups it is a counting sort. One pass over the sources counts each group. Each later pass
/// fills as many groups as the buffer holds together, or streams one group that overflows it.
class batcher {
 public:
  using submit_function = void (*)(const void* target, sprite_group group, std::size_t first,
                                   std::size_t count);

  batcher(void* buffer, std::size_t record_bytes, std::size_t capacity, submit_function submit,
          const void* target)
      : buffer_(static_cast<unsigned char*>(buffer)),
        record_bytes_(record_bytes),
        capacity_(capacity),
        submit_(submit),
        target_(target) {}

  /// Gives the number of sprites submitted. `write` turns a queue's looks into records, by calling `place`.
  std::size_t run(look_queue& queue, std::span<const drawable> sources, void (*write)(void*, look_queue&),
                  void* writer) {
    sprites_ = queue.sprites;
    const std::uint32_t groups = sprites_.group_count;
    const auto pass = [&](void (*consume)(void*, look_queue&), void* consumer) {
      queue.consume = consume;
      queue.consumer = consumer;
      queue.first_group = first_group_;
      queue.groups = last_group_ - first_group_;
      for (const drawable& source : sources) source.add_to(queue);
      queue.finish();
    };
    last_group_ = groups;
    for (std::uint32_t group = 0; group < groups; ++group) ends_[group] = groups == 1 ? capacity_ : 0;
    if (groups > 1) pass(count, this);

    for (; first_group_ < groups; first_group_ = last_group_) {
      std::size_t used = 0;
      for (last_group_ = first_group_; last_group_ < groups; ++last_group_) {
        const std::size_t size = ends_[last_group_];
        if (last_group_ > first_group_ && used + size > capacity_) break;
        starts_[last_group_] = next_[last_group_] = used;
        used += size;
        ends_[last_group_] = lesser(used, capacity_);
      }
      if (used != 0) pass(write, writer);
      submit_all();
    }
    return submitted_;
  }

  /// Gives a place to the sprites in `wanted`, in order, until a group's part of the buffer is full. Gives
  /// the rest.
  HAILSHOT_ABSORBED std::uint64_t place(std::uint64_t wanted, const look_word* kinds,
                                        unsigned char* (&places)[look_block], unsigned char* nowhere) {
    for (auto& each : places) each = nowhere;
    unsigned char* const buffer = buffer_;
    const std::size_t record_bytes = record_bytes_;
    if (last_group_ - first_group_ == 1) {
      std::size_t next = next_[first_group_];
      for (const std::size_t end = ends_[first_group_]; wanted != 0 && next != end; wanted &= wanted - 1) {
        places[std::countr_zero(wanted)] = buffer + record_bytes * next++;
      }
      next_[first_group_] = next;
      return wanted;
    }
    for (; wanted != 0; wanted &= wanted - 1) {
      const int i = std::countr_zero(wanted);
      const std::uint32_t group = sprites_.rows[whole_of(kinds[i])].group;
      if (!HAILSHOT_CHECK(next_[group] != ends_[group], "a look or its pool changed during a draw")) break;
      places[i] = buffer + record_bytes * next_[group]++;
    }
    return 0;
  }

  /// Room for `count` sprites side by side, or null if they must be placed one by one.
  HAILSHOT_ABSORBED unsigned char* place_together(std::size_t count) {
    std::size_t& next = next_[first_group_];
    if (last_group_ - first_group_ != 1 || ends_[first_group_] - next < count) return nullptr;
    next += count;
    return buffer_ + record_bytes_ * (next - count);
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
    std::size_t* const sizes = static_cast<batcher*>(self)->ends_;
    const sprite_row* const rows = queue.sprites.rows;
    for (std::size_t i = 0, end = queue.count; i < end; ++i) ++sizes[rows[whole_of(queue.kind[i])].group];
  }

  unsigned char* buffer_;
  std::size_t record_bytes_, capacity_;
  submit_function submit_;
  const void* target_;
  sprite_view sprites_{};
  std::uint32_t first_group_ = 0, last_group_ = 0;
  std::size_t submitted_ = 0;
  // Each group's part of the buffer. Until a group's pass, `ends_` holds its size.
  std::size_t starts_[most_sprite_groups], next_[most_sprite_groups], ends_[most_sprite_groups];
};

}  // namespace hail::detail
