// Turns pools into batches of quads or instances.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include "hailshot/draw/buffers.hpp"
#include "hailshot/draw/camera.hpp"
#include "hailshot/draw/detail/batcher.hpp"
#include "hailshot/draw/drawn.hpp"
#include "hailshot/draw/look.hpp"
#include "hailshot/draw/ribbon.hpp"
#include "hailshot/draw/sprites.hpp"

namespace hail {

/// A reference to a `look`, a `ribbon` or a result of `drawn`, for lists that are made at run time.
class drawable {
 public:
  drawable(const look& one) : source_(&one), add_(add<look>) {}
  drawable(const ribbon& one) : source_(&one), add_(add<ribbon>) {}
  template <class Things, class LookOf>
  drawable(const detail::drawn_things<Things, LookOf>& many)
      : source_(&many), add_(add<detail::drawn_things<Things, LookOf>>) {}

  void add_to(detail::look_queue& queue) const { add_(source_, queue); }

 private:
  template <class Source>
  static void add(const void* source, detail::look_queue& queue) {
    queue.add(*static_cast<const Source*>(source));
  }

  const void* source_;
  void (*add_)(const void* source, detail::look_queue& queue);
};

/// Fills `buffer` and calls `submit(batch)` for each draw call, then gives the number of sprites drawn.
/// The order is by layer, then by texture, then by source, then by each source's own order. A batch is never
/// empty. `submit` must be done with a batch when it returns, and must leave the sources as they are.
template <class Buffer, class Submit>
std::size_t draw(const Buffer& buffer, sprite_view sprites, const camera& view, Submit&& submit,
                 std::span<const drawable> sources) {
  detail::batcher<Buffer, std::remove_reference_t<Submit>> batches(buffer, sprites, view, submit);
  return batches.run([sources](detail::look_queue& queue) {
    for (const drawable& source : sources) source.add_to(queue);
  });
}

/// Each source is a `drawn(pool, look_of)` or a single `look` or `ribbon`.
template <class Buffer, class Submit, class... Sources>
  requires(sizeof...(Sources) > 0 &&
           !(std::is_convertible_v<const Sources&, std::span<const drawable>> || ...))
std::size_t draw(const Buffer& buffer, sprite_view sprites, const camera& view, Submit&& submit,
                 const Sources&... sources) {
  static_assert((std::is_convertible_v<const Sources&, drawable> && ...),
                "hailshot: draw a pool as hail::drawn(pool, look_of)");
  const drawable list[]{sources...};
  return hail::draw(buffer, sprites, view, submit, std::span<const drawable>(list));
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
