// The forms that an entity takes in a wide loop.
#pragma once

#include "hailshot/simd/detail/traits.hpp"
#include "hailshot/storage/fields.hpp"

namespace hail::detail {

template <class Isa>
struct wide_fields {
  template <class T>
  using value = wide_of<T, Isa>;
  template <class T>
  using reference = wide_of<T, Isa>&;
  template <class T>
  using const_reference = const wide_of<T, Isa>&;
};

/// Copies of `Isa::lanes` entities, with a wide value for each field. The compiler drops the loads of the
/// fields that nothing uses.
template <HAILSHOT_ENTITY Entity, class Isa>
using wide_value = Entity<wide_fields<Isa>::template value>;

/// What a wide callback gets: references to a `wide_value`'s fields, so that it may take the row by value.
template <HAILSHOT_ENTITY Entity, class Isa>
using wide_row = Entity<wide_fields<Isa>::template reference>;
template <HAILSHOT_ENTITY Entity, class Isa>
using const_wide_row = Entity<wide_fields<Isa>::template const_reference>;

template <class Row>
inline constexpr bool is_wide_row = false;
template <HAILSHOT_ENTITY Entity, template <class> class F>
inline constexpr bool is_wide_row<Entity<F>> = is_wide<std::remove_cvref_t<F<float>>>;

template <class... Field>
std::bool_constant<((lane_type<Field> || has_wide_struct<Field>) && ...)> all_have_wide_forms(
    type_list<Field...>);
/// Whether each field of an entity has a wide form that holds all of its bytes.
template <class Value>
inline constexpr bool has_only_wide_fields = false;
template <HAILSHOT_ENTITY Entity>
inline constexpr bool has_only_wide_fields<value<Entity>> =
    decltype(detail::all_have_wide_forms(field_types<Entity>{}))::value;

}  // namespace hail::detail
