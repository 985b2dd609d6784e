// The forms that an entity's declaration takes, and the rules that its fields must meet.
#pragma once

#include <cstddef>
#include <type_traits>

#include "hailshot/storage/detail/members.hpp"

#include "hailshot/detail/macros.hpp"

/// The kind of template that declares an entity: `template <template <class> class F> struct Bullet`.
#define HAILSHOT_ENTITY             \
  template <template <class> class> \
  class

namespace hail {
namespace detail {

template <class T>
using plain = T;
template <class T>
using reference = T&;
template <class T>
using const_reference = const T&;

/// Adds to an entity of const references the conversion from a row, which a game's own struct cannot have.
template <class Base>
struct read_only;

}  // namespace detail

/// An entity as a plain struct.
template <HAILSHOT_ENTITY Entity>
using value = Entity<detail::plain>;

/// A view of a stored entity: each field is a reference, so a copy of a row still writes to the container.
template <HAILSHOT_ENTITY Entity>
using row = Entity<detail::reference>;

/// A row that only reads. A `row` converts to it.
template <HAILSHOT_ENTITY Entity>
using const_row = detail::read_only<Entity<detail::const_reference>>;

namespace detail {

template <class>
struct one_byte {
  char byte;
};
template <class>
struct two_bytes {
  char bytes[2];
};

template <HAILSHOT_ENTITY Entity>
inline constexpr std::size_t field_count = sizeof(Entity<one_byte>);

/// The number of fields of a row type, and 0 for any other type.
template <class T>
inline constexpr std::size_t row_field_count = 0;
template <HAILSHOT_ENTITY Entity>
inline constexpr std::size_t row_field_count<Entity<reference>> = field_count<Entity>;
template <HAILSHOT_ENTITY Entity>
inline constexpr std::size_t row_field_count<const_row<Entity>> = field_count<Entity>;

template <class... T>
struct type_list {};

struct list_types {
  template <class... T>
  type_list<T...> operator()(T&...) const {
    return {};
  }
};

/// Stands in for a faulty entity, so that the first error is the one that names the cause.
template <class T>
using or_placeholder =
    std::conditional_t<std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T>, T, char>;

template <class... T>
constexpr auto checked(type_list<T...> /*fields*/) {
  static_assert((std::is_trivially_copyable_v<T> && ...),
                "hailshot: every field must be trivially copyable, as pools copy entities as bytes");
  static_assert(!(std::is_array_v<T> || ...), "hailshot: use std::array for a field that is an array");
  static_assert(!(std::is_const_v<T> || ...), "hailshot: a field cannot be const, as its room is reused");
  return type_list<or_placeholder<T>...>{};
}

template <HAILSHOT_ENTITY Entity>
constexpr auto list_fields() {
  constexpr std::size_t count = field_count<Entity>;
  constexpr bool wrapped = sizeof(Entity<two_bytes>) == 2 * count;
  constexpr bool aggregate = std::is_aggregate_v<value<Entity>>;
  static_assert(wrapped, "hailshot: declare every field as F<type>, with no alignas, and have at least one");
  static_assert(aggregate,
                "hailshot: an entity must have public fields and no constructors or virtual functions");
  static_assert(!wrapped || count <= most_members,
                "hailshot: an entity has at most 64 fields; group some in a struct");
  if constexpr (wrapped && aggregate && count <= most_members) {
    using types = decltype(members<count>::apply(*static_cast<value<Entity>*>(nullptr), list_types{}));
    using viewed = decltype(members<count>::apply(*static_cast<row<Entity>*>(nullptr), list_types{}));
    static_assert(std::is_same_v<types, viewed>,
                  "hailshot: declare a field's enum or struct outside the entity, as each form of the entity "
                  "would have a different one");
    return checked(types{});
  } else {
    return type_list<char>{};
  }
}

template <HAILSHOT_ENTITY Entity>
using field_types = decltype(list_fields<Entity>());

/// Makes one form of an entity from the fields of another.
template <class To>
struct assemble {
  template <class... T>
  HAILSHOT_INLINE constexpr To operator()(T&... fields) const {
    return To{fields...};
  }
};

struct first_address {
  template <class First, class... Rest>
  HAILSHOT_INLINE constexpr const void* operator()(const First& first, const Rest&... /*rest*/) const {
    return &first;
  }
};

}  // namespace detail

template <HAILSHOT_ENTITY Entity>
struct detail::read_only<Entity<detail::const_reference>> : Entity<detail::const_reference> {
  template <class... T>
    requires(sizeof...(T) == detail::field_count<Entity> && (detail::row_field_count<T> + ...) == 0)
  HAILSHOT_INLINE constexpr read_only(const T&... fields) : Entity<detail::const_reference>{fields...} {}
  HAILSHOT_INLINE constexpr read_only(const hail::row<Entity>& viewed)
      : read_only(
            detail::members<detail::field_count<Entity>>::apply(viewed, detail::assemble<read_only>{})) {}
};

/// A copy of the entity that a row views.
template <HAILSHOT_ENTITY Entity, template <class> class F>
[[nodiscard]] HAILSHOT_INLINE constexpr value<Entity> value_of(const Entity<F>& row) {
  return detail::members<detail::field_count<Entity>>::apply(row, detail::assemble<value<Entity>>{});
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
