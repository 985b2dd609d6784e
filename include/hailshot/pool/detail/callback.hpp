// Calls a user's callback on one plain row or one wide row.
#pragma once

#include <cstddef>
#include <type_traits>

#include "hailshot/simd/select.hpp"
#include "hailshot/storage/detail/wide_row.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

template <class F, class Row>
struct callback_check {
  static_assert(std::is_invocable_v<F&, Row&>,
                "hailshot: the callback must take one row, as in [](auto b) {...}");
  using result = std::remove_cvref_t<std::invoke_result_t<F&, Row&>>;
};

template <class F, class Row>
using callback_result = typename callback_check<F, Row>::result;

template <class F, class Row>
constexpr bool returns_keep_flag() {
  using result = callback_result<F, Row>;
  static_assert(std::is_void_v<result> || std::is_integral_v<element<result>>,
                "hailshot: a step callback returns true to keep the entity, false to kill it, or nothing");
  return !std::is_void_v<result>;
}

/// Whether a loop may work from a local copy of a callback, whose captures then stay in registers.
template <class F>
inline constexpr bool cheap_to_copy =
    std::is_trivially_copy_constructible_v<F> && std::is_trivially_destructible_v<F> &&
    sizeof(std::decay_t<F>) <= 256;  // A plain function has no size.

/// Calls a callback on the row `rows[at]`. One that was left out of line would get a copy of the row, in a
/// way that stalls the processor.
template <class F, class Rows>
HAILSHOT_FLATTEN HAILSHOT_INLINE void visit_row(F& f, Rows& rows, std::size_t at) {
  auto viewed = rows[at];
  f(viewed);
}

/// Calls a `step` callback on the row `rows[at]`, and gives whether to keep it. The row is built in place
/// where it can be, as a debug build pays for each copy; a parameter declared `auto&` needs an lvalue.
template <class F, class Rows>
HAILSHOT_FLATTEN HAILSHOT_INLINE bool update_row(F& f, Rows& rows, std::size_t at) {
  using row_type = decltype(rows[at]);
  if constexpr (!detail::returns_keep_flag<F, row_type>()) {
    detail::visit_row(f, rows, at);
    return true;
  } else if constexpr (std::is_invocable_v<F&, row_type>) {
    return static_cast<bool>(f(rows[at]));
  } else {
    row_type viewed = rows[at];
    return static_cast<bool>(f(viewed));
  }
}

/// Gives `f(viewed)` as a mask. A callback that returns nothing gives all true.
template <class Isa, class F, class Row>
HAILSHOT_WIDE_FLATTEN wide<bool, Isa> call_wide(F& f, Row viewed) {
  if constexpr (detail::returns_keep_flag<F, Row>()) {
    return hail::convert<bool>(f(viewed));
  } else {
    f(viewed);
    return true;
  }
}

}  // namespace hail::detail
