// How the rows of a pool become shapes and masks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/parts.hpp"
#include "hailshot/math/body.hpp"
#include "hailshot/math/shapes.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// A type for the field `hit_mask` that hits everything until it is set.
struct mask {
  std::uint32_t bits = ~std::uint32_t{0};

  constexpr mask() = default;
  template <class Bits>
    requires(std::is_integral_v<Bits> || std::is_enum_v<Bits>)
  constexpr mask(Bits set) : bits(static_cast<std::uint32_t>(set)) {}
  friend constexpr bool operator==(mask, mask) = default;
};

/// A hit callback may return this. `stop` ends a query, or the hits of the current shot.
enum class search : std::uint8_t { go_on, stop };

namespace detail {

/// Integers that fixed point can hold are read as `fixed`.
template <class Field>
concept small_integer =
    std::is_integral_v<Field> && (sizeof(Field) == 1 || (sizeof(Field) == 2 && std::is_signed_v<Field>));

template <class Body>
concept has_radius_field = requires(const Body& body) { body.radius; };
template <class Body>
concept has_half_sizes = requires(const Body& body) { body.half_width, body.half_height; };

/// A point's position in the number type `T`.
template <number T, class Point>
HAILSHOT_INLINE constexpr vec2<T> position_in(const Point& at) {
  if constexpr (!point<Point>) {
    return at;
  } else if constexpr (std::is_same_v<coordinate<Point>, T>) {
    return hail::position_of(at);
  } else {
    return {T(detail::position_fields(at).x), T(detail::position_fields(at).y)};
  }
}

/// A body's velocity in the number type `T`, whatever the types of its fields.
template <number T, class Body>
HAILSHOT_INLINE constexpr vec2<T> velocity_in(const Body& body) {
  if constexpr (cartesian<Body>) {
    const auto& fields = detail::velocity_fields(body);
    return {T(fields.x), T(fields.y)};
  } else {
    return hail::polar(detail::heading_field(body), T(detail::speed_field(body)));
  }
}

/// The default projection. Shapes, and several of them, stand for themselves.
struct shape_from_fields {
  template <class Body>
  HAILSHOT_INLINE constexpr auto operator()(const Body& body) const {
    if constexpr (geometry<Body>) {
      return body;
    } else {
      static_assert(
          point<Body> && (has_radius_field<Body> || has_half_sizes<Body>),
          "hailshot: collision needs fields x, y and radius, or x, y, half_width and half_height; "
          "for other names declare hail_position in the entity or pass hail::shaped(pool, projection), "
          "and for a beam pass its shape()");
      static_assert(number<coordinate<Body>> || small_integer<coordinate<Body>>,
                    "hailshot: x and y must be float, hail::fixed or std::int16_t; convert others in "
                    "hail::shaped(pool, projection)");
      using T = std::conditional_t<std::is_same_v<coordinate<Body>, float>, float, fixed>;
      const vec2<T> centre = detail::position_in<T>(body);
      if constexpr (has_radius_field<Body>) {
        return circle<T>{centre.x, centre.y, T(body.radius)};
      } else {
        return hail::box_around<T>(centre.x, centre.y, T(body.half_width), T(body.half_height));
      }
    }
  }
};

/// The default mask: the field `hit_mask`, or every bit.
struct mask_from_field {
  template <class Body>
  HAILSHOT_INLINE constexpr auto operator()(const Body& body) const {
    if constexpr (requires { body.hit_mask; }) {
      return body.hit_mask;
    } else {
      return ~std::uint64_t{0};
    }
  }
};

template <class Mask>
HAILSHOT_INLINE constexpr std::uint64_t mask_bits(Mask given) {
  if constexpr (std::is_same_v<Mask, mask>) {
    return given.bits;
  } else {
    return static_cast<std::uint64_t>(given);
  }
}

template <class G, class Body>
concept takes_velocity_from = !moves<G> && !geometry<Body> && self_moving<Body>;

/// Sets a projection's shapes moving by the body's velocity, if it has one and they have none of their own.
template <class ShapeOf>
struct with_velocity {
  HAILSHOT_EMPTY_OK ShapeOf shape_of;

  template <class Body>
  HAILSHOT_INLINE constexpr auto operator()(const Body& body) const {
    using T = number_in<decltype(shape_of(body))>;
    if constexpr (takes_velocity_from<decltype(shape_of(body)), Body>) {
      return detail::set_moving(shape_of(body), detail::velocity_in<T>(body));
    } else {
      return shape_of(body);
    }
  }
};

template <class ShapeOf>
struct without_velocity {
  HAILSHOT_EMPTY_OK ShapeOf shape_of;

  template <class Body>
  HAILSHOT_INLINE constexpr auto operator()(const Body& body) const {
    return detail::at_start(shape_of(body));
  }
};

template <class Pool, class ShapeOf, class MaskOf>
struct shaped_pool {
  Pool& pool;
  HAILSHOT_EMPTY_OK ShapeOf shape_of;
  HAILSHOT_EMPTY_OK MaskOf mask_of;
};

template <class Pool>
concept is_pool = requires(Pool& pool) { pool.loop(); };

}  // namespace detail

/// Stands in for `pool` in any collision call, with `shape_of(row)` as each entity's shape, or shapes, and
/// `mask_of(row)` as its mask. They should only read: they may be called several times, and for a row killed
/// earlier in an open loop.
template <detail::is_pool Pool, class ShapeOf = detail::shape_from_fields,
          class MaskOf = detail::mask_from_field>
[[nodiscard]] constexpr auto shaped(Pool& pool, ShapeOf shape_of = {}, MaskOf mask_of = {}) {
  return detail::shaped_pool<Pool, ShapeOf, MaskOf>{pool, shape_of, mask_of};
}

namespace detail {

template <class Source>
HAILSHOT_INLINE constexpr auto as_shaped(Source& source) {
  if constexpr (is_pool<Source>) {
    return hail::shaped(source);
  } else {
    static_assert(
        requires { source.shape_of; }, "hailshot: expected a pool, or hail::shaped(pool, projection)");
    return source;
  }
}

template <template <class> class Change, class Source>
HAILSHOT_INLINE constexpr auto reshaped(Source& source) {
  const auto from = detail::as_shaped(source);
  return hail::shaped(from.pool, Change<decltype(from.shape_of)>{from.shape_of}, from.mask_of);
}

template <class Source>
HAILSHOT_INLINE constexpr auto still(Source& source) {
  return detail::reshaped<without_velocity>(source);
}

}  // namespace detail

/// The circle or box of a row, or of any struct with the same fields.
template <class Body>
[[nodiscard]] HAILSHOT_INLINE constexpr auto shape_of(const Body& body) {
  return detail::at_start(detail::shape_from_fields{}(body));
}

/// Stands in for a pool, with each shape `moving` by its entity's velocity. Sweeps do this themselves;
/// passing it to `grid.build` lets one build serve several of them.
template <class Source>
[[nodiscard]] constexpr auto swept(Source&& source) {
  return detail::reshaped<detail::with_velocity>(source);
}

/// Stands in for a pool in a sweep that lasts `dt` ticks. `dt` is a number, or a function that gives one for
/// a row. A contact's time is then a fraction of that.
template <class Ticks, class Source>
[[nodiscard]] constexpr auto during(Ticks dt, Source&& source) {
  const auto paths = hail::swept(source);
  const auto shortened = [dt, path_of = paths.shape_of](const auto& row) {
    using T = detail::number_in<decltype(path_of(row))>;
    if constexpr (std::is_invocable_v<const Ticks&, decltype(row)>) {
      return detail::scale_motion(path_of(row), T(dt(row)));
    } else {
      return detail::scale_motion(path_of(row), T(dt));
    }
  };
  return hail::shaped(paths.pool, shortened, paths.mask_of);
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
