// One shape against a whole pool, with no grid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hailshot/collision/detail/hits.hpp"
#include "hailshot/collision/detail/probe.hpp"
#include "hailshot/collision/detail/shape_reader.hpp"
#include "hailshot/pool/detail/filter.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// Rows are tested this many at a time, before any of them is visited.
inline constexpr std::uint32_t scan_batch = 1024;

/// Calls `visit(position)` in order, until it gives false, for the rows that `shapes` may hit.
template <class G, class Bodies, class Visit>
HAILSHOT_INLINE void scan_rows(const G& shapes, const Bodies& many, const Visit& visit) {
  // In plain code, the exact test of a circle or a box costs no more than a probe. Vectors must then pass the
  // same rows, or a callback that moves one could tell the processors apart.
  constexpr bool is_exact = (is_circle<G> || is_box<G>) && !moves<typename Bodies::shape_type>;
  constexpr bool is_round = is_circle<typename Bodies::shape_type>;
  const auto test = [&, asked = detail::probe_for(shapes)]<class Isa>(Isa /*isa*/,
                                                                      std::size_t at) HAILSHOT_WIDE_LAMBDA {
    if constexpr (Isa::lanes > 1) {
      auto passed = asked.may_hit(detail::box_of(many.template wide_shapes<Isa>(at)).circle(is_round));
      if constexpr (is_exact) {
        if (std::uint32_t bits = detail::bits_of(passed); bits != 0) [[unlikely]] {
          detail::for_each_bit(bits, [&](std::uint32_t lane) HAILSHOT_WIDE_LAMBDA {
            bits ^= std::uint32_t{!detail::any_overlap(shapes, many.shape(at + lane))} << lane;
          });
          passed = detail::mask_of<Isa>(bits);
        }
      }
      return passed;
    } else if constexpr (is_exact) {
      return detail::any_overlap(shapes, many.shape(at));
    } else {
      return asked.may_hit(detail::box_of(many.shape(at)).circle(is_round));
    }
  };
  detail::filter_positions<scan_batch, Bodies::is_wide>(many.count(), test, [&visit](std::size_t position) {
    return visit(static_cast<std::uint32_t>(position));
  });
}

/// The number type of a pool's shapes.
template <class Source>
using number_for = typename bodies<decltype(detail::as_shaped(std::declval<Source&>()))>::T;

}  // namespace detail

/// Calls `f(row)`, in loop order, for each entity of `many` that `one` overlaps. `one` is a shape or several,
/// or a row or struct with the fields of one.
template <class One, class Many, class F>
void collide(const One& one, Many&& many, F&& f) {
  static_assert(!requires { one.loop(); }, "hailshot: for a pool against a pool, use a hail::grid's collide");
  // Opening the loop may move rows, and `one` may be one of them.
  const auto shape = detail::still_argument<detail::number_for<Many>>(one);
  const std::uint64_t own_mask = detail::mask_of_argument(one);
  const detail::bodies others(detail::still(many));
  // The last test comes at an entity's turn, in case a callback has moved it away.
  detail::scan_rows(shape, others, [&](std::uint32_t position) {
    return !others.takes(position, own_mask) || !detail::any_overlap(shape, others.shape(position)) ||
           detail::report(f, others.loop[position]);
  });
}

/// Calls `f(row, contact)`, earliest first, for each entity of `many` that `one` meets during this tick.
/// It stays out of line, so that its queue is on the stack only while it runs.
template <class One, class Many, class F>
HAILSHOT_NOINLINE void sweep(const One& one, Many&& many, F&& f) {
  using T = detail::number_for<Many>;
  const auto path = detail::moving_argument<T>(one);
  const std::uint64_t own_mask = detail::mask_of_argument(one);
  const detail::bodies others(hail::swept(many));
  using others_type = decltype(others);
  static_assert(
      detail::moves<std::remove_const_t<decltype(path)>> || detail::moves<typename others_type::shape_type>,
      "hailshot: a sweep needs fields vx and vy, a heading and a speed, or a hail::moving shape");

  const auto contact_with = [&](std::uint32_t position) {
    return detail::earliest_contact<true>(path, others.shape(position));
  };
  detail::contact_queue<T> hits;
  const auto fill = [&] {
    detail::scan_rows(path, others, [&](std::uint32_t position) {
      hits.consider(position, [&] { return contact_with(position); });
      return true;
    });
  };
  bool may_have_moved = false;
  const auto deliver = [&](std::uint32_t position, contact<T> at) {
    if (!others.takes(position, own_mask)) return true;
    if (std::exchange(may_have_moved, true)) at = contact_with(position);
    return !at || detail::report(f, others.loop[position], at);
  };
  fill();
  hits.report(others, fill, deliver);
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
