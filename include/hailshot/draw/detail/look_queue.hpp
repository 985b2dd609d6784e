// The first stage of drawing: calls the game's look functions, and gathers their results into a block.
#pragma once

#include <cstddef>
#include <type_traits>

#include "hailshot/draw/detail/sprite_block.hpp"
#include "hailshot/draw/drawn.hpp"
#include "hailshot/draw/look.hpp"
#include "hailshot/draw/ribbon.hpp"
#include "hailshot/simd/detail/dispatch.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Takes looks and ribbons from sources of any type, and hands them in order to the class that derives from
/// it. The calls are virtual so that a source is compiled once, whatever buffers it is drawn to.
class look_queue {
 public:
  HAILSHOT_INLINE void add(const look& seen) {
    set(block_, size_, seen);
    if (++size_ == sprites_per_block) flush();
  }

  void add(const ribbon& seen) {
    flush();
    draw_ribbon(seen);
  }

  /// A flush may run the game's `submit`, so the source is checked afresh at each turn.
  template <class Things, class LookOf>
  HAILSHOT_FLATTEN void add(const drawn_things<Things, LookOf>& source) {
    const auto loop = detail::loop_over(source.things);
    const adder add_one{*this};
    for (std::size_t i = 0, end = loop.extent(); i < end && loop.rows_stayed();
         end = hail::lesser(end, loop.extent())) {
      if constexpr (!takes_adder<LookOf, decltype(loop[0]), adder>) {
        const std::size_t count = hail::lesser(end - i, sprites_per_block - size_);
        if (count >= max_lanes && !loop.has_gaps()) {
          i += add_run(source, loop, i, count);
          continue;
        }
      }
      if (loop.alive(i)) detail::each_look(source.look_of, loop[i], add_one);
      ++i;
    }
  }

  HAILSHOT_NOINLINE void flush() {
    if (size_ != 0) draw_looks(size_);
    size_ = 0;
  }

 protected:
  ~look_queue() = default;

  sprite_block block_;

 private:
  virtual void draw_looks(std::size_t count) = 0;
  virtual void draw_ribbon(const ribbon& seen) = 0;

  /// What a look function's second parameter is.
  struct adder {
    look_queue& queue;
    HAILSHOT_INLINE void operator()(const look& seen) const { queue.add(seen); }
    void operator()(const ribbon& seen) const { queue.add(seen); }
  };

  HAILSHOT_WIDE_INLINE static void set(sprite_block& block, std::size_t i, const look& seen) {
    block.store(col::x, i, seen.at.x, seen.at.y, seen.scale.x, seen.scale.y, seen.facing.x, seen.facing.y,
                seen.age.ticks, seen.tint, seen.kind.value);
  }

  /// Takes at least a vector of live elements that fit in the block, and gives the number that it added.
  template <class Things, class LookOf, class Loop>
  std::size_t add_run(const drawn_things<Things, LookOf>& source, const Loop& loop, std::size_t first,
                      std::size_t count) {
    using result = std::invoke_result_t<const LookOf&, decltype(loop[0])&>;
    static_assert(!std::is_same_v<result, ribbon>,
                  "hailshot: a ribbon refers to its points, so it cannot be returned; take a second "
                  "parameter, add, and call add(hail::ribbon{...})");
    if constexpr (std::is_same_v<result, wide_look> && has_loop<Things>) {
      detail::dispatch(fill_wide{}, &block_, size_, &loop, first, count, &source.look_of);
    } else {
      count -= count % max_lanes;
      fill(block_, size_, source.things, first, count / max_lanes, source.look_of);
    }
    if ((size_ += count) == sprites_per_block) flush();
    return count;
  }

  /// Nothing aliases here and the loop covers whole vectors, so a compiler is free to vectorise it.
  template <class Things, class LookOf>
  HAILSHOT_NOINLINE HAILSHOT_FLATTEN static void fill(sprite_block& __restrict block, std::size_t at,
                                                      const Things& __restrict things, std::size_t first,
                                                      std::size_t vectors, LookOf look_of) {
    const auto loop = detail::loop_over(things);
    for (std::size_t i = 0; i < vectors * max_lanes; ++i) {
      auto&& thing = loop[first + i];
      set(block, at + i, look_of(thing));
    }
  }

  /// The last vector overlaps the one before.
  struct fill_wide {
    template <class Isa, class Loop, class LookOf>
    HAILSHOT_WIDE_FLATTEN void operator()(Isa /*isa*/, sprite_block* block, std::size_t at, const Loop* loop,
                                          std::size_t first, std::size_t count, const LookOf* look_of) const {
      for (std::size_t next = 0; next < count; next += Isa::lanes) {
        const std::size_t i = hail::lesser(next, count - Isa::lanes);
        const auto rows = loop->template load_wide<Isa>(first + i);
        const wide_look seen = (*look_of)(rows);
        block->store(col::x, at + i, seen.at.x.get<Isa>(), seen.at.y.get<Isa>(), seen.scale.x.get<Isa>(),
                     seen.scale.y.get<Isa>(), seen.facing.x.get<Isa>(), seen.facing.y.get<Isa>(),
                     seen.age.ticks.get<Isa>(), seen.tint.get<Isa>(), seen.kind.get<Isa>());
      }
    }
  };

  std::size_t size_ = 0;
};

}  // namespace hail::detail
