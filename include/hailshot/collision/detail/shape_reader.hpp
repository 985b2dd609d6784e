// Reads a pool's entities as shapes and masks, by their positions in a loop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hailshot/collision/bodies.hpp"
#include "hailshot/storage/detail/wide_row.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

template <class ShapeOf>
inline constexpr bool reads_fields = std::is_same_v<ShapeOf, shape_from_fields>;
template <class ShapeOf>
inline constexpr bool reads_fields<with_velocity<ShapeOf>> = reads_fields<ShapeOf>;
template <class ShapeOf>
inline constexpr bool reads_fields<without_velocity<ShapeOf>> = reads_fields<ShapeOf>;

template <class Field, class T>
concept field_of_type = std::is_same_v<std::remove_cvref_t<Field>, T>;

// Whether an entity's circle or box, and its velocity, can be read a vector at a time in the number type `T`.
// A hook such as `hail_position` may look into any field, so it counts only if it is sure to compile for a
// wide row.
template <class Value, class T>
concept has_wide_position =
    field_of_type<coordinate<Value>, T> &&
    (!declares_position<Value> || has_only_wide_fields<Value> ||
     has_wide_struct<std::remove_cvref_t<decltype(detail::position_fields(std::declval<Value&>()))>>);
template <class Value, class T>
concept has_wide_size = field_of_type<decltype(Value::radius), T> ||
                        (!has_radius_field<Value> && field_of_type<decltype(Value::half_width), T> &&
                         field_of_type<decltype(Value::half_height), T>);
template <class Value, class T>
concept has_wide_velocity =
    (!requires(Value& e) { e.hail_velocity(e); } || has_only_wide_fields<Value> ||
     has_wide_struct<std::remove_cvref_t<decltype(detail::velocity_fields(std::declval<Value&>()))>>) &&
    (field_of_type<decltype(detail::velocity_fields(std::declval<Value&>()).x), T> ||
     (!cartesian<Value> && field_of_type<decltype(detail::speed_field(std::declval<Value&>())), T>));

/// An open loop over a shaped pool. Positions in it name entities until it ends.
template <class Shaped>
struct bodies {
  using pool_type = std::remove_reference_t<decltype(Shaped::pool)>;
  using loop_type = decltype(std::declval<pool_type&>().loop());
  using row_type = decltype(std::declval<const loop_type&>()[0]);
  using shape_type = decltype(std::declval<const Shaped&>().shape_of(std::declval<const row_type&>()));
  static_assert(geometry<shape_type>,
                "hailshot: a projection must return a shape such as a hail::circle, a hail::moving one, or "
                "several in an array or in hail::parts");
  using T = number_in<shape_type>;

  /// Whether the shapes can be read a vector at a time. A game's own projection is plain code.
  static constexpr bool is_wide =
      has_simd && pool_type::capacity() >= max_lanes && reads_fields<decltype(Shaped::shape_of)> &&
      has_wide_position<typename pool_type::value_type, T> &&
      has_wide_size<typename pool_type::value_type, T> &&
      (!moves<shape_type> || has_wide_velocity<typename pool_type::value_type, T>);

  Shaped source;
  loop_type loop;

  HAILSHOT_INLINE explicit bodies(const Shaped& opened) : source(opened), loop(opened.pool.loop()) {}

  [[nodiscard]] HAILSHOT_INLINE std::uint32_t count() const {
    return static_cast<std::uint32_t>(loop.extent());
  }
  [[nodiscard]] HAILSHOT_INLINE shape_type shape(std::size_t position) const {
    const row_type viewed = loop[position];
    return source.shape_of(viewed);
  }
  [[nodiscard]] HAILSHOT_INLINE std::uint64_t mask(std::size_t position) const {
    const row_type viewed = loop[position];
    return detail::mask_bits(source.mask_of(viewed));
  }
  [[nodiscard]] HAILSHOT_INLINE bool alive(std::size_t position) const {
    return loop.rows_stayed() && loop.alive(position);
  }
  /// Whether the entity is alive and shares a bit with `other_mask`.
  [[nodiscard]] HAILSHOT_INLINE bool takes(std::size_t position, std::uint64_t other_mask) const {
    return alive(position) && (mask(position) & other_mask) != 0;
  }

  /// The shapes of a vector of rows, if it `is_wide`.
  template <class Isa>
  [[nodiscard]] HAILSHOT_WIDE_INLINE auto wide_shapes(std::size_t first) const {
    using V = wide_of<T, Isa>;
    const auto rows = loop.template load_wide<Isa>(first);
    const vec2<V> at = hail::position_of(rows);
    // A size that is a static member is not wide yet.
    const auto size = [](const auto& field) HAILSHOT_WIDE_LAMBDA { return detail::widen<T, Isa>(field); };
    const auto start = [&]() HAILSHOT_WIDE_LAMBDA {
      if constexpr (has_radius_field<row_type>) {
        return circle<V>{at.x, at.y, size(rows.radius)};
      } else {
        return hail::box_around<V>(at.x, at.y, size(rows.half_width), size(rows.half_height));
      }
    };
    if constexpr (moves<shape_type>) {
      const vec2<V> velocity = hail::velocity_of(rows);
      return moving<decltype(start())>{start(), velocity.x, velocity.y};
    } else {
      return start();
    }
  }
};

}  // namespace hail::detail
