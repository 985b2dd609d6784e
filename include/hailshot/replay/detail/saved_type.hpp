// Describes each of a state's types as constant data, so that the code that writes and reads saves is
// compiled once, whatever the state holds.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/math/fixed.hpp"
#include "hailshot/pool/detail/pool_image.hpp"
#include "hailshot/replay/detail/names.hpp"
#include "hailshot/replay/detail/save_format.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail::meta {

/// `Archive` is the writer or the reader.
template <class Archive>
struct saved_type {
  struct member {
    const char* name = nullptr;  // Null past the last one.
    const saved_type* type = nullptr;
    std::byte* address = nullptr;
    std::size_t stride = 0;  // From row to row, for a field of a pool or table.
  };

  node kind{};
  std::size_t size = 0;
  std::uint32_t length = 0;             // An array's.
  const saved_type* element = nullptr;  // What an array or an optional holds, or the rows of a pool or table.
  bool lists_fields = false;            // A record that may have members besides those that are saved.
  /// A record's member. It only takes addresses, so the record need not have been constructed.
  member (*member_at)(const std::byte* record, std::size_t index) = nullptr;
  /// Has the archive write or read one optional, table or pool.
  void (*transfer)(Archive& archive, const saved_type& type, std::byte* container) = nullptr;
};

template <class T>
std::byte* bytes_of(const T& object) {
  return const_cast<std::byte*>(&reinterpret_cast<const std::byte&>(object));
}

template <class Archive, class T>
constexpr saved_type<Archive> describe();

template <class Archive, class T>
inline constexpr saved_type<Archive> type_of = meta::describe<Archive, std::remove_cv_t<T>>();

/// A member of `record`. Its stride is the distance to the same member of `next`.
template <class Archive, class Record>
HAILSHOT_FLATTEN auto find_member(const Record& record, const Record& next, std::size_t index) {
  typename saved_type<Archive>::member found;
  const auto visit = [&]<class Name, class Member>(Name name, const Member& member, const Member& in_next) {
    static_assert(!std::is_same_v<Name, position>,
                  "hailshot: a save needs names, which no compiler gives for a bit-field or beside a base "
                  "class; use plain members, or list them in hail_fields");
    const auto stride = static_cast<std::size_t>(meta::bytes_of(in_next) - meta::bytes_of(member));
    if (index-- == 0) found = {name, &type_of<Archive, Member>, meta::bytes_of(member), stride};
  };
  meta::each_named(visit, record, next);
  return found;
}

/// The rows of a pool or table, as records. They are found from the container's address.
template <class Archive, class Container>
inline constexpr saved_type<Archive> rows_of{
    .kind = node::record, .member_at = [](const std::byte* at, std::size_t index) {
      const auto& rows = pool_image::rows(*reinterpret_cast<const Container*>(at));
      return meta::find_member<Archive>(rows[0], rows[Container::capacity() > 1], index);
    }};

template <class T>
constexpr node number_kind() {
  if constexpr (std::is_enum_v<T>) {
    return meta::number_kind<std::underlying_type_t<T>>();
  } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, fixed>) {
    return std::is_same_v<T, bool> ? node::boolean : node::fixed;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? node::f32 : node::f64;
  } else {
    static_assert(sizeof(T) <= 8, "hailshot: an integer in a state has at most 64 bits");
    constexpr node narrowest = std::is_signed_v<T> && !std::is_same_v<T, char> ? node::i8 : node::u8;
    return static_cast<node>(static_cast<int>(narrowest) + std::countr_zero(sizeof(T)));
  }
}

template <class Archive, class T>
constexpr saved_type<Archive> describe() {
  static_assert(form_of<T> != form::pointer,
                "hailshot: a pointer cannot be saved; store a handle or an index instead");
  static_assert(form_of<T> != form::opaque || !standard_type<T>,
                "hailshot: this standard type cannot be saved; use a tag and members for a variant, an index "
                "for a pointer or function, and hail::random for a generator");
  static_assert(
      form_of<T> != form::opaque || standard_type<T>,
      "hailshot: cannot see all of this type; list its members in hail_fields, with no pointer among them");
  static_assert(
      form_of<T> != form::container || requires { typename T::const_row_type; },
      "hailshot: a container that points to its elements cannot be saved; use an array or a hail::table");
  saved_type<Archive> type{node::bytes, sizeof(T)};
  if constexpr (form_of<T> == form::number || std::is_same_v<T, fixed>) {
    type.kind = meta::number_kind<T>();
  } else if constexpr (form_of<T> == form::record) {
    type.kind = node::record;
    type.lists_fields = lists_fields<T>;
    type.member_at = [](const std::byte* at, std::size_t index) {
      return meta::find_member<Archive>(*reinterpret_cast<const T*>(at), *reinterpret_cast<const T*>(at),
                                        index);
    };
  } else if constexpr (form_of<T> == form::array) {
    using element = std::remove_reference_t<decltype(std::declval<T&>()[0])>;
    type.kind = node::array;
    type.length = sizeof(T) / sizeof(element);
    type.element = &type_of<Archive, element>;
  } else if constexpr (form_of<T> == form::optional) {
    type.kind = node::optional;
    type.element = &type_of<Archive, typename T::value_type>;
  } else if constexpr (form_of<T> == form::container) {
    type.kind = has_handles<T> ? node::pool : node::table;
    type.element = &rows_of<Archive, T>;
  }
  if constexpr (form_of<T> == form::optional || form_of<T> == form::container) {
    type.transfer = [](Archive& archive, const saved_type<Archive>& own, std::byte* at) {
      archive.transfer(own, *reinterpret_cast<T*>(at));
    };
  }
  return type;
}

}  // namespace hail::detail::meta
