// Drives the stages of a draw, decides where in the game's buffer each sprite goes, and submits the batches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hailshot/draw/buffers.hpp"
#include "hailshot/draw/detail/look_queue.hpp"
#include "hailshot/draw/detail/place_looks.hpp"
#include "hailshot/draw/detail/place_ribbon.hpp"
#include "hailshot/draw/detail/records.hpp"
#include "hailshot/simd/detail/dispatch.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// With several groups it is a counting sort. One pass over the sources counts what may show in each group.
/// Each later pass fills as many groups as the buffer holds together, or streams one group that overflows it.
template <class Buffer, class Submit>
class batcher final : look_queue {
  using element = typename decltype(Buffer::elements_)::element_type;  // A vertex, or an instance's record.
  static constexpr bool quads = Buffer::makes_quads;
  static constexpr std::size_t per_sprite = quads ? 4 : 1;
  static_assert(std::is_trivially_copyable_v<element>,
                "hailshot: a vertex or instance record must be trivially copyable");

 public:
  batcher(const Buffer& buffer, sprite_view sprites, const camera& view, Submit& submit)
      : buffer_(buffer),
        submit_(submit),
        pass_{sprites, view, 0, sprites.group_count, sprites.group_count > 1} {}

  /// `add_sources(queue)` adds every source. Gives the number of sprites submitted.
  template <class AddSources>
  std::size_t run(const AddSources& add_sources) {
    const auto read_sources = [&] {
      add_sources(static_cast<look_queue&>(*this));
      flush();
    };
    const std::uint32_t groups = pass_.sprites.group_count;
    for (std::uint32_t group = 0; group < groups; ++group)
      sizes_[group] = pass_.only_counts ? 0 : SIZE_MAX / 2;
    if (pass_.only_counts) read_sources();
    pass_.only_counts = false;
    for (; pass_.first_group < groups && has_room(); pass_.first_group = pass_.end_group) {
      if (plan_pass() == 0) continue;
      read_sources();
      submit_pass();
    }
    return submitted_;
  }

 private:
  /// What is left of one group's part of the buffer. Each part starts at the end of the one before.
  struct range {
    element *next, *end;
  };

  bool has_room() const {
    return HAILSHOT_CHECK(buffer_.capacity() > 0, "the draw buffer has no room for one sprite");
  }

  /// Shares the buffer out among the next groups, and gives their total size. It looks at the buffer afresh,
  /// as `submit` may have moved it to other vertices.
  std::size_t plan_pass() {
    const std::size_t capacity = buffer_.capacity();
    start_ = buffer_.elements_.data();
    std::size_t used = 0;
    std::uint32_t group = pass_.first_group;
    do {
      ranges_[group].next = start_ + per_sprite * used;
      used += sizes_[group];
      ranges_[group].end = start_ + per_sprite * hail::lesser(used, capacity);
    } while (++group < pass_.sprites.group_count && used + sizes_[group] <= capacity);
    pass_.end_group = group;
    return used;
  }

  void submit_pass() {
    const element* start = start_;
    for (std::uint32_t group = pass_.first_group; group < pass_.end_group; start = ranges_[group++].end) {
      const auto size = static_cast<std::size_t>(ranges_[group].next - start);
      if (size != 0) submit_(buffer_.batch(pass_.sprites.groups[group], {start, size}));
      submitted_ += size / per_sprite;
    }
  }

  /// Submits a full buffer and starts it again. Only a group that has a pass to itself may outgrow its range.
  HAILSHOT_NOINLINE bool make_room() {
    if (!HAILSHOT_CHECK(pass_.end_group - pass_.first_group == 1, "a look or its pool changed during a draw"))
      return false;
    submit_pass();
    start_ = buffer_.elements_.data();
    ranges_[pass_.first_group] = {start_, start_ + per_sprite * buffer_.capacity()};
    return has_room();
  }

  void draw_looks(std::size_t count) override {
    detail::dispatch(place_looks<quads, per_sprite * sizeof(element)>{}, &pass_, &block_, count);
    if (!pass_.only_counts) return write_block();
    if (!block_.one_group) {
      detail::for_each_sprite(block_.shown, [&](std::size_t i) { ++sizes_[block_.column(col::group)[i]]; });
    } else if (block_.shown != 0) {
      sizes_[block_.first_group()] += block_.shown_count;
    }
  }

  void draw_ribbon(const ribbon& seen) override {
    if (!HAILSHOT_CHECK(seen.kind.value < pass_.sprites.kinds, "a ribbon's kind is beyond the sprite table"))
      return;
    const sprite_row& row = pass_.sprites.rows[seen.kind.value];
    if (row.width == 0 || row.group < pass_.first_group || row.group >= pass_.end_group) return;
    if (pass_.only_counts) {
      sizes_[row.group] += hail::greater(seen.points.size(), 1) - 1;
      return;
    }
    for (std::size_t first = 0; first + 1 < seen.points.size(); first += segments_per_block) {
      detail::dispatch(place_ribbon<quads>{}, &pass_, &seen, first, &block_);
      write_block();
    }
  }

  void write_block() {
    for (std::uint64_t left = block_.shown; left != 0;) {
      const std::uint64_t placed = find_places(left);
      detail::write_records<quads, element>(block_, placed, buffer_.convert_);
      if ((left ^= placed) != 0 && !make_room()) return;
    }
  }

  /// Gives each wanted sprite the next place in its group's range, and gives the bits of those that fitted.
  std::uint64_t find_places(std::uint64_t wanted) {
    range& first = ranges_[block_.first_group()];
    const std::size_t room = static_cast<std::size_t>(first.end - first.next) / per_sprite;
    if (block_.one_group && room >= block_.shown_count) {
      element* next = first.next;
      detail::for_each_sprite(
          wanted, [&](std::size_t i) { block_.places[i] = std::exchange(next, next + per_sprite); });
      first.next = next;
      block_.ahead = reinterpret_cast<std::uintptr_t>(next);
      return wanted;
    }
    detail::for_each_sprite(wanted, [&](std::size_t i) {
      range& own = ranges_[block_.column(col::group)[i]];
      if (own.next == own.end) [[unlikely]] {
        wanted ^= std::uint64_t{1} << i;
      } else {
        block_.places[i] = std::exchange(own.next, own.next + per_sprite);
      }
    });
    return wanted;
  }

  const Buffer& buffer_;
  Submit& submit_;
  draw_pass pass_;
  element* start_ = nullptr;
  std::size_t submitted_ = 0;
  std::size_t sizes_[most_sprite_groups];  // The most sprites that each group can have.
  range ranges_[most_sprite_groups];
};

}  // namespace hail::detail
