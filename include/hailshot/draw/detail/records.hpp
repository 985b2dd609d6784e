// The last stage of drawing: turns a block's columns into records in the game's format.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "hailshot/draw/buffers.hpp"
#include "hailshot/draw/detail/sprite_block.hpp"
#include "hailshot/simd/detail/dispatch.hpp"
#include "hailshot/simd/detail/interleave.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// The words that the usual vertices are made of. The last four are the tint as floats.
enum class vertex_word { x, y, u, v, tint, red, green, blue, alpha };

constexpr std::size_t column_of(vertex_word word, std::size_t vertex) {
  const std::size_t u = vertex == 1 || vertex == 2 ? col::u_right : col::u_left,
                    v = vertex < 2 ? col::v_top : col::v_bottom;
  const std::size_t columns[]{col::x0 + 2 * vertex,
                              col::y0 + 2 * vertex,
                              u,
                              v,
                              col::tint,
                              col::red,
                              col::green,
                              col::blue,
                              col::alpha};
  return columns[static_cast<int>(word)];
}

/// Calls `f` with the four corners of sprite `i`.
template <class F>
HAILSHOT_WIDE_FLATTEN auto with_corners(const sprite_block& block, std::size_t i, const F& f) {
  const auto at = [&](std::size_t from) HAILSHOT_WIDE_LAMBDA { return block.load<float>(from, i); };
  const float left = at(col::u_left), right = at(col::u_right), top = at(col::v_top),
              bottom = at(col::v_bottom);
  const std::uint32_t tint = block.column(col::tint)[i], kind = block.column(col::kind)[i];
  return f(corner{at(col::x0), at(col::y0), left, top, tint, kind},
           corner{at(col::x1), at(col::y1), right, top, tint, kind},
           corner{at(col::x2), at(col::y2), right, bottom, tint, kind},
           corner{at(col::x3), at(col::y3), left, bottom, tint, kind});
}

/// The kernel that transposes those columns into a record for each chosen sprite.
template <std::size_t... Columns>
struct interleave_columns {
  template <class Isa>
  HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, sprite_block* block, std::uint64_t chosen) const {
    std::uint32_t spare[sizeof...(Columns)];  // The records of the other lanes go here.
    const std::size_t count =
        (static_cast<std::size_t>(std::bit_width(chosen)) + Isa::lanes - 1) / Isa::lanes * Isa::lanes;
    detail::for_each_bit(~chosen & detail::low_mask(count),
                         [&](std::size_t i) HAILSHOT_WIDE_LAMBDA { block->places[i] = spare; });
    for (std::size_t i = 0; i < count; i += Isa::lanes) {
      if constexpr (((Columns == col::red) || ...)) {
        const auto part = [tint = block->load<std::uint32_t, Isa>(col::tint, i)](int byte)
                              HAILSHOT_WIDE_LAMBDA { return detail::part_of_tint(tint, byte); };
        block->store(col::red, i, part(0), part(1), part(2), part(3));
      }
      detail::store_interleaved<Isa>(block->places + i, {block->column(Columns) + i...});
    }
  }
};

template <class T>
using words_of = std::array<std::uint32_t, sizeof(T) / 4>;

/// A vertex of that many words with no padding, which a constant expression could not read.
template <class Vertex, std::size_t Words>
concept made_of_words = sizeof(Vertex) == 4 * Words && requires {
  typename std::bool_constant<std::bit_cast<words_of<Vertex>>(Vertex{}) == words_of<Vertex>{}>;
};

/// Writes the chosen quads with SIMD if `to_vertex` gives just those words at all of their corners. If it
/// only copies them, each comparison is of a value with itself, and the compiler drops the loop.
template <class Vertex, vertex_word... Words, class ToVertex>
HAILSHOT_FLATTEN bool try_layout(sprite_block& block, std::uint64_t chosen, const ToVertex& to_vertex) {
  if constexpr (made_of_words<Vertex, sizeof...(Words)>) {
    const auto copies = [&](const corner& c) HAILSHOT_WIDE_LAMBDA {
      const auto made = std::bit_cast<words_of<Vertex>>(static_cast<Vertex>(to_vertex(corner{c})));
      const auto bits = [](float number)
                            HAILSHOT_WIDE_LAMBDA { return std::bit_cast<std::uint32_t>(number); };
      const std::uint32_t given[]{bits(c.x),     bits(c.y),       bits(c.u),      bits(c.v),      c.tint,
                                  bits(c.red()), bits(c.green()), bits(c.blue()), bits(c.alpha())};
      std::size_t next = 0;
      return ((made[next++] == given[static_cast<int>(Words)]) && ...);
    };
    const auto copies_all = [&](const auto&... corners)
                                HAILSHOT_WIDE_LAMBDA { return (copies(corners) && ...); };
    for (std::uint64_t left = chosen; left != 0; left &= left - 1) {
      if (!detail::with_corners(block, static_cast<std::size_t>(std::countr_zero(left)), copies_all))
        return false;
    }
    using kernel = interleave_columns<column_of(Words, 0)..., column_of(Words, 1)..., column_of(Words, 2)...,
                                      column_of(Words, 3)...>;
    detail::dispatch(kernel{}, &block, chosen);
  }
  return made_of_words<Vertex, sizeof...(Words)>;
}

/// Writes the chosen sprites at their places. The game's function is plain code, so it cannot run on wide
/// values. But most only copy a corner into Dear ImGui's, SDL2's or SDL3's layout, or into one with no
/// colour.
template <bool Quads, class Element, class Convert>
HAILSHOT_FLATTEN void write_records(sprite_block& block, std::uint64_t chosen, const Convert& convert) {
  if constexpr (std::is_same_v<Convert, same_instance> && std::is_same_v<Element, instance>) {
    constexpr std::size_t n = col::origin;
    using kernel = interleave_columns<n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9,
                                      col::tint, col::kind>;
    return detail::dispatch(kernel{}, &block, chosen);
  } else if constexpr (Quads && HAILSHOT_WIDE_CALLBACKS && has_simd && std::is_empty_v<Convert>) {
    using w = vertex_word;
    if (detail::try_layout<Element, w::x, w::y, w::u, w::v, w::tint>(block, chosen, convert) ||
        detail::try_layout<Element, w::x, w::y, w::tint, w::u, w::v>(block, chosen, convert) ||
        detail::try_layout<Element, w::x, w::y, w::red, w::green, w::blue, w::alpha, w::u, w::v>(
            block, chosen, convert) ||
        detail::try_layout<Element, w::x, w::y, w::u, w::v>(block, chosen, convert))
      return;
  }
  detail::for_each_bit(chosen, [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
    auto* to = static_cast<Element*>(block.places[i]);
    // All is read before anything is written, so work that the corners share is done once.
    const auto write = [&](auto... given) HAILSHOT_WIDE_LAMBDA {
      (::new (static_cast<void*>(to++)) Element(convert(std::move(given))), ...);
    };
    if constexpr (Quads) {
      detail::with_corners(block, i, write);
    } else {
      const auto at = [&](std::size_t n)
                          HAILSHOT_WIDE_LAMBDA { return block.load<float>(col::origin + n, i); };
      write(instance{{at(0), at(1)},
                     {at(2), at(3)},
                     {at(4), at(5)},
                     {at(6), at(7), at(8), at(9)},
                     block.column(col::tint)[i],
                     block.column(col::kind)[i]});
    }
  });
}

}  // namespace hail::detail
