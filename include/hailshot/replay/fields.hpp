// Visits the fields of a row, a value or a state, with their names.
#pragma once

#include <type_traits>

#include "hailshot/replay/detail/names.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// A row, an entity's value, a plain struct, or a class with `hail_fields`.
template <class T>
concept has_fields = detail::meta::form_of<std::remove_cvref_t<T>> == detail::meta::form::record;

/// Calls `f(name, field)` for each field, in order. `name` is a `const char*` that stays valid, and `field`
/// is a reference, through which `f` may write unless `thing` is const. A field whose name the compiler
/// cannot give is named by its position, as in "#2".
template <class T, class F>
constexpr void each_field(T&& thing, F&& f) {
  static_assert(
      has_fields<T>,
      "hailshot: each_field takes a row or a plain struct; for a class, list its members in hail_fields");
  if constexpr (has_fields<T>)
    detail::meta::each_named([&f](const char* name, auto& field) { f(name, field); }, thing);
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
