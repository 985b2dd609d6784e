// Takes structs apart into the numbers that registers hold.
#pragma once

#include "hailshot/simd/wide.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Calls `f(number...)` for each number in a T, at any depth, with that number from each of `values`. They
/// may be plain or wide forms of T. It does nothing for a type with no wide form.
template <class T, class F, class First, class... Rest>
HAILSHOT_WIDE_INLINE constexpr void zip_numbers(F&& f, First& first, Rest&... rest) {
  if constexpr (lane_type<T>) {
    f(first, rest...);
  } else if constexpr (has_wide_struct<T>) {
    wide_struct<T>::zip(
        [&f](auto& member, auto&... others) HAILSHOT_WIDE_LAMBDA {
          detail::zip_numbers<element<std::remove_cvref_t<decltype(member)>>>(f, member, others...);
        },
        first, rest...);
  }
}

/// `x` as a T in the form that `Isa` works on. A plain `x` goes to every lane.
template <class T, class Isa, class X>
HAILSHOT_WIDE_INLINE constexpr wide_of<T, Isa> widen(const X& x) {
  if constexpr (Isa::lanes == 1) {
    return static_cast<T>(x);
  } else if constexpr (lane_type<T>) {
    return {detail::register_of<T, Isa>(x), detail::idle_of(x)};
  } else if constexpr (is_wide<X>) {
    return wide_of<T, Isa>(x);
  } else {
    const auto plain = static_cast<T>(x);
    wide_of<T, Isa> result;
    detail::zip_numbers<T>([](auto& to, const auto& from) HAILSHOT_WIDE_LAMBDA { to = from; }, result, plain);
    return result;
  }
}

}  // namespace hail::detail
