// Several shapes that collide as one entity.
#pragma once

#include <cstddef>
#include <type_traits>

#include "hailshot/math/shapes.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// Shapes of different kinds that collide as one, such as a boss's hull and turrets. Shapes of one kind need
/// no wrapper: anything with `size()` and `[]` will do.
template <class First, class... Rest>
struct parts {
  First first;
  parts<Rest...> rest;

  constexpr explicit parts(const First& head, const Rest&... others) : first(head), rest(others...) {}
};
template <class Last>
struct parts<Last> {
  Last first;

  constexpr explicit parts(const Last& only) : first(only) {}
};

namespace detail {

/// Parts that travel together for `ticks`. A part that has a velocity of its own keeps it.
template <class Parts, class T>
struct moving_parts {
  Parts first;
  vec2<T> velocity;
  T ticks;
};

// `number_in` is the number type of a shape or of several, and exists for nothing else. `moves` says whether
// all of them have a velocity.

template <class G>
struct geometry_traits {};
template <class G>
using number_in = typename geometry_traits<G>::number_type;
template <class G>
concept geometry = requires { typename number_in<G>; };
template <class G>
concept moves = geometry_traits<G>::is_in_motion;

template <class Range>
concept shape_range = requires(const Range& range) {
  range.size();
  requires is_shape<std::remove_cvref_t<decltype(range[0])>>;
};

template <is_shape Shape>
struct geometry_traits<Shape> {
  using number_type = number_of<Shape>;
  static constexpr bool is_in_motion = is_moving<Shape>;
};
template <shape_range Range>
struct geometry_traits<Range>
    : geometry_traits<std::remove_cvref_t<decltype(std::declval<const Range&>()[0])>> {};
template <class First, class... Rest>
struct geometry_traits<parts<First, Rest...>> {
  using number_type = number_in<First>;
  static constexpr bool is_in_motion = moves<First> && (moves<Rest> && ...);
};
template <class Parts, class T>
struct geometry_traits<moving_parts<Parts, T>> {
  using number_type = T;
  static constexpr bool is_in_motion = true;
};

template <class G, class T>
HAILSHOT_INLINE constexpr auto set_moving(const G& still, vec2<T> velocity) {
  if constexpr (is_shape<G>) {
    return moving<G>{still, velocity.x, velocity.y};
  } else {
    return moving_parts<G, T>{still, velocity, T{1}};
  }
}

template <class G, class T>
HAILSHOT_INLINE constexpr auto scale_motion(G shapes, T ticks) {
  if constexpr (is_moving<G>) {
    return G{shapes.shape, shapes.vx * ticks, shapes.vy * ticks};
  } else if constexpr (is_shape<G>) {
    return shapes;
  } else {
    return moving_parts<G, T>{shapes, {}, ticks};
  }
}

/// Calls `f(shape)` for each shape until it gives true, and says whether it did.
template <class G, class F>
HAILSHOT_INLINE constexpr bool any_part(const G& shapes, const F& f) {
  if constexpr (is_shape<G>) {
    return f(shapes);
  } else if constexpr (shape_range<G>) {
    for (decltype(shapes.size()) i = 0, count = shapes.size(); i < count; ++i) {
      if (f(shapes[i])) return true;
    }
    return false;
  } else if constexpr (requires { shapes.velocity; }) {
    return detail::any_part(shapes.first, [&]<class Part>(const Part& part) {
      if constexpr (is_moving<Part>) {
        return f(detail::scale_motion(part, shapes.ticks));
      } else {
        return f(detail::scale_motion(detail::set_moving(part, shapes.velocity), shapes.ticks));
      }
    });
  } else if constexpr (requires { shapes.rest; }) {
    return detail::any_part(shapes.first, f) || detail::any_part(shapes.rest, f);
  } else {
    return detail::any_part(shapes.first, f);
  }
}

}  // namespace detail
}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
