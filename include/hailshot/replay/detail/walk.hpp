// The one walk over a state, behind hashes, copies, saves and differences. `form_of` says what a type is, and
// `each_member` opens a struct. A type counts as a container only if it is known to hold nothing else.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hailshot/replay/detail/aggregate.hpp"
#include "hailshot/replay/detail/derived.hpp"
#include "hailshot/storage/fields.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail::meta {

enum class form : std::uint8_t {
  number,     // Also a bool or an enum.
  pointer,    // Also a pointer to a member.
  array,      // A C array or a std::array.
  container,  // A pool, a table or a standard container.
  optional,
  record,  // Something that `each_member` opens.
  bytes,   // A class whose members are hidden, but which has no padding, float or pointer.
  opaque
};

// ---- Kinds of type ----

struct ignore_field {
  template <class Part>
  constexpr void operator()(const char* /*name*/, Part /*part*/) const {}
};

/// The hook takes `std::type_identity<T>`, so a derived class does not inherit it.
template <class T>
concept lists_fields = requires { hail_fields(std::type_identity<T>{}, ignore_field{}); };

/// The number of fields of an entity's value or row, and 0 for any other type.
template <class T>
inline constexpr std::size_t entity_field_count = row_field_count<T>;
template <HAILSHOT_ENTITY Entity>
inline constexpr std::size_t entity_field_count<value<Entity>> = field_count<Entity>;

template <class T>
concept range = requires(const T& thing) { thing.begin() != thing.end(); };

template <class T>
concept standard_tuple = requires { std::tuple_size<T>::value; } && standard_type<T>;

template <class Result, class Owner>
Owner owner_of(Result (Owner::*)() const);

/// A pool, table or column, or a class that only adds functions to one.
template <class T>
concept library_container =
    range<T> &&
    (requires { typename T::const_row_type; } || requires { &T::stride; }) && library_type<decltype(meta::owner_of(&T::size))> && same_data<T, decltype(meta::owner_of(&T::size))>;

template <class T>
concept plain_struct = std::is_class_v<T> && std::is_aggregate_v<T>;

/// How many names a structured binding of T takes, or 0 if it cannot have one.
template <class T>
constexpr std::size_t count_bindings() {
  if constexpr (entity_field_count<T> != 0) {
    return entity_field_count<T>;
  } else if constexpr (standard_tuple<T>) {
    return std::tuple_size<T>::value;
    // NOLINTNEXTLINE(bugprone-branch-clone): the order of the cases matters.
  } else if constexpr (!plain_struct<T> || std::is_empty_v<T>) {
    return 0;
  } else if constexpr (!has_base<T>) {
    return meta::count_members<T>();
  } else if constexpr (layout_of<T>::base_count != 0 && layout_of<T>::bases_are_empty) {
    return meta::count_members<T>() == 0 ? 0 : meta::count_members<T>() - layout_of<T>::base_count;
  } else {
    return 0;
  }
}

template <class T>
concept derived_struct = plain_struct<T> && has_base<T> && layout_of<T>::is_known();

template <std::size_t Size>
struct byte_array {
  unsigned char each[Size];
};

/// A `bit_cast` to a type that holds a pointer is not a constant expression.
template <class T>
concept holds_no_pointer = alignof(T) < alignof(void*) || requires {
  typename std::bool_constant<(static_cast<void>(std::bit_cast<T>(byte_array<sizeof(T)>{})), true)>;
};

template <class T>
constexpr form classify() {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    return std::is_same_v<T, long double> ? form::opaque : form::number;  // Its format differs by processor.
  } else if constexpr (std::is_pointer_v<T> || std::is_member_pointer_v<T>) {
    return form::pointer;
  } else if constexpr (std::is_array_v<T>) {
    return form::array;
    // NOLINTNEXTLINE(bugprone-branch-clone): the order of the cases matters.
  } else if constexpr (lists_fields<T> || entity_field_count<T> != 0) {
    return form::record;
  } else if constexpr (requires(const T& thing) {
                         thing.has_value(), *thing;
                         requires standard_type<T>;
                       }) {
    return form::optional;
  } else if constexpr (requires { requires range<T> && standard_type<T>; }) {
    return std::is_aggregate_v<T> ? form::array : form::container;
  } else if constexpr (library_container<T>) {
    return form::container;
  } else if constexpr (std::is_empty_v<T> || meta::count_bindings<T>() != 0) {
    return form::record;
  } else if constexpr (derived_struct<T>) {  // NOLINT(bugprone-branch-clone): `||` would instantiate it
                                             // always.
    return form::record;
  } else if constexpr (range<T> || !std::has_unique_object_representations_v<T>) {
    return form::opaque;  // The bytes of a game's own container would include its unused room.
  } else {
    return holds_no_pointer<T> ? form::bytes : form::opaque;
  }
}

template <class T>
inline constexpr form form_of = meta::classify<std::remove_cv_t<T>>();

// ---- Labels: what `each_member` says of a member. Turning one into a name costs compile time: see
// names.hpp. ----

template <class T, std::size_t I>
struct bound_member {};
/// A member of a struct with a base class. No compiler can give its name.
template <std::size_t I>
struct unnamed_member {};
struct base_class {};

// ---- Opening a record ----

template <class Model, class T>
using const_like = std::conditional_t<std::is_const_v<Model>, const T, T>;

template <class T, class Member, class Owner>
constexpr auto& part_of(T& object, Member Owner::* member) {
  return object.*member;
}
template <class T, class Base>
constexpr const_like<T, Base>& part_of(T& object, std::type_identity<Base> /*base*/) {
  return object;
}

template <class Member, class T>
const_like<T, Member>& part_at(T& object, std::size_t offset) {
  return *reinterpret_cast<const_like<T, Member>*>(&reinterpret_cast<const_like<T, char>&>(object) + offset);
}

template <class Layout, class... Bases, class... Members, std::size_t... I, class F, class... Objects>
constexpr void each_derived(type_list<Bases...> /*bases*/, type_list<Members...> /*members*/,
                            std::index_sequence<I...> /*indices*/, F& f, Objects&... objects) {
  const auto base = [&](auto type) { f(base_class{}, meta::part_of(objects, type)...); };
  [[maybe_unused]] const auto member = [&]<class Member, std::size_t At>(std::type_identity<Member>,
                                                                         unnamed_member<At> label) {
    constexpr std::size_t offset = Layout::offset(At);
    f(label, meta::part_at<Member>(objects, offset)...);
  };
  (base(std::type_identity<Bases>{}), ...);
  (member(std::type_identity<Members>{}, unnamed_member<I>{}), ...);
}

// These are forced inline as wide code is, since a hash runs them for every row.
// clang-format off
template <class T, std::size_t... I, class F, class A>
HAILSHOT_WIDE_INLINE constexpr void each_bound(std::index_sequence<I...> /*indices*/, F& f, A& a) {
  members<sizeof...(I)>::apply(a, [&](auto&... in_a) HAILSHOT_WIDE_LAMBDA { (f(bound_member<T, I>{}, in_a), ...); });
}
template <class T, std::size_t... I, class F, class A, class B>
HAILSHOT_WIDE_INLINE constexpr void each_bound(std::index_sequence<I...> /*indices*/, F& f, A& a, B& b) {
  members<sizeof...(I)>::apply(a, [&](auto&... in_a) HAILSHOT_WIDE_LAMBDA {
  members<sizeof...(I)>::apply(b, [&](auto&... in_b) HAILSHOT_WIDE_LAMBDA {
    (f(bound_member<T, I>{}, in_a, in_b), ...); }); });
}
template <class T, std::size_t... I, class F, class A>
HAILSHOT_WIDE_INLINE constexpr void each_bound(std::index_sequence<I...> /*indices*/, F& f, A& a, A& b, A& c, A& d) {
  members<sizeof...(I)>::apply(a, [&](auto&... in_a) HAILSHOT_WIDE_LAMBDA {
  members<sizeof...(I)>::apply(b, [&](auto&... in_b) HAILSHOT_WIDE_LAMBDA {
  members<sizeof...(I)>::apply(c, [&](auto&... in_c) HAILSHOT_WIDE_LAMBDA {
  members<sizeof...(I)>::apply(d, [&](auto&... in_d) HAILSHOT_WIDE_LAMBDA {
    (f(bound_member<T, I>{}, in_a, in_b, in_c, in_d), ...); }); }); }); });
}
// clang-format on

/// Calls `f(label, member)` for each member of a record. Given two or four records of one type, it passes
/// that member of each. The label is one of the three above, or the name that `hail_fields` gave.
template <class F, class Object, class... Other>
HAILSHOT_WIDE_INLINE constexpr void each_member(F&& f, Object& object, Other&... other) {
  using type = std::remove_cv_t<Object>;
  if constexpr (lists_fields<type>) {
    hail_fields(std::type_identity<type>{}, [&](const char* name, auto part) {
      f(name, meta::part_of(object, part), meta::part_of(other, part)...);
    });
  } else if constexpr (constexpr std::size_t count = meta::count_bindings<type>(); count != 0) {
    meta::each_bound<type>(std::make_index_sequence<count>{}, f, object, other...);
  } else if constexpr (!std::is_empty_v<type>) {
    using layout = layout_of<type>;
    meta::each_derived<layout>(typename layout::bases{}, typename layout::own_members{},
                               std::make_index_sequence<layout::member_count>{}, f, object, other...);
  }
}

}  // namespace hail::detail::meta
