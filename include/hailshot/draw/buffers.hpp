// Where a draw writes: the game's own arrays of vertices or instance records, in its own format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "hailshot/draw/detail/sprite_row.hpp"
#include "hailshot/draw/look.hpp"
#include "hailshot/math/rect.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
/// One sprite on the screen. Its point (s, t), both from 0 to 1, lies at `origin + across * s + down * t` and
/// shows the texture at `(area.x + area.width * s, area.y + area.height * t)`.
struct instance {
  vec2<float> origin, across, down;
  rect area;
  std::uint32_t tint = white;
  std::uint32_t kind = 0;
};

/// One corner of a quad, for the caller to turn into a vertex.
struct corner {
  float x, y, u, v;
  std::uint32_t tint;
  std::uint32_t kind;

  /// The parts of a tint that `rgba` made, from 0 to 1.
  [[nodiscard]] constexpr float red() const { return detail::part_of_tint(tint, 0); }
  [[nodiscard]] constexpr float green() const { return detail::part_of_tint(tint, 1); }
  [[nodiscard]] constexpr float blue() const { return detail::part_of_tint(tint, 2); }
  [[nodiscard]] constexpr float alpha() const { return detail::part_of_tint(tint, 3); }
};

/// One draw call. A quad's vertices are its sprite's top left, top right, bottom right and bottom left.
template <class Vertex, class Index>
struct quad_batch {
  std::uint32_t texture;
  int layer;
  std::span<const Vertex> vertices;
  std::span<const Index> indices;  // Two triangles for each quad, counted from this batch's first vertex.
};

template <class Record>
struct instance_batch {
  std::uint32_t texture;
  int layer;
  std::span<const Record> instances;
};

namespace detail {

template <class Buffer, class Submit>
class batcher;

template <class Range>
using element_of = typename decltype(std::span(std::declval<Range&>()))::element_type;

struct same_instance {
  constexpr instance operator()(const instance& one) const { return one; }
};

}  // namespace detail

/// The caller's vertices and indices, and a function from a `corner` to a vertex.
/// Making one writes the indices, which never change, so keep it from frame to frame.
template <class Vertex, class Index, class ToVertex>
class quad_buffer {
  static_assert(std::is_integral_v<Index>, "hailshot: indices must be integers");
  static_assert(std::is_invocable_r_v<Vertex, const ToVertex&, corner>,
                "hailshot: the vertex function must take a hail::corner and return the buffer's vertex type");

 public:
  quad_buffer(std::span<Vertex> vertices, std::span<Index> indices, ToVertex to_vertex)
      : elements_(vertices), indices_(indices.data()), convert_(to_vertex) {
    constexpr std::size_t addressable = std::size_t{1}
                                        << lesser(8 * sizeof(Index) - std::is_signed_v<Index> - 2, 29);
    indexed_ = lesser(indices.size() / 6, addressable);
    Index* next = indices.data();
    for (std::size_t quad = 0; quad < indexed_; ++quad) {
      for (const std::size_t vertex : {0U, 1U, 2U, 2U, 3U, 0U})
        *next++ = static_cast<Index>(4 * quad + vertex);
    }
  }

  /// The most quads in one batch: what the vertices and indices hold, and the index type can reach.
  [[nodiscard]] std::size_t capacity() const { return lesser(elements_.size() / 4, indexed_); }

  /// Moves on to other vertices, such as a newly mapped GPU buffer. `submit` may call it too.
  void set_vertices(std::span<Vertex> vertices) { elements_ = vertices; }

 private:
  template <class, class>
  friend class detail::batcher;
  static constexpr bool makes_quads = true;

  [[nodiscard]] quad_batch<Vertex, Index> batch(detail::sprite_group group,
                                                std::span<const Vertex> vertices) const {
    return {group.texture, group.layer, vertices, {indices_, vertices.size() / 4 * 6}};
  }

  std::span<Vertex> elements_;
  const Index* indices_;
  std::size_t indexed_;
  ToVertex convert_;
};

template <class Vertices, class Indices, class ToVertex>
quad_buffer(Vertices&&, Indices&&, ToVertex)
    -> quad_buffer<detail::element_of<Vertices>, detail::element_of<Indices>, ToVertex>;

/// The caller's records, and a function from an `instance` to a record. With none, the records are instances.
template <class Record, class ToRecord = detail::same_instance>
class instance_buffer {
  static_assert(
      std::is_invocable_r_v<Record, const ToRecord&, instance>,
      "hailshot: the record function must take a hail::instance and return the buffer's record type");

 public:
  explicit instance_buffer(std::span<Record> records, ToRecord to_record = {})
      : elements_(records), convert_(to_record) {}

  [[nodiscard]] std::size_t capacity() const { return elements_.size(); }

 private:
  template <class, class>
  friend class detail::batcher;
  static constexpr bool makes_quads = false;

  static instance_batch<Record> batch(detail::sprite_group group, std::span<const Record> records) {
    return {group.texture, group.layer, records};
  }

  std::span<Record> elements_;
  ToRecord convert_;
};

template <class Records, class... ToRecord>
instance_buffer(Records&&, ToRecord...) -> instance_buffer<detail::element_of<Records>, ToRecord...>;

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
