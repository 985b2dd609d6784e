// What lets one template serve plain and wide values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/simd/detail/memory.hpp"
#include "hailshot/simd/select.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// A plain or wide form of `T`.
template <class X, class T>
concept form_of = std::is_same_v<element<X>, T>;

template <class X>
concept integer = std::is_integral_v<element<X>>;
template <class X>
concept floating = std::is_floating_point_v<element<X>>;

/// The form of `T` that is wide if any of `X` is.
template <class T, class... X>
using form_for = wide_of<T, isa_of<X...>>;

HAILSHOT_WIDE_INLINE constexpr auto as_signed(const auto& x) { return hail::convert<std::int32_t>(x); }
HAILSHOT_WIDE_INLINE constexpr auto as_unsigned(const auto& x) { return hail::convert<std::uint32_t>(x); }

/// `a + b` or, if `Sign` is negative, `a - b`.
template <int Sign>
HAILSHOT_WIDE_INLINE constexpr auto plus_or_minus(const auto& a, const auto& b) {
  return Sign < 0 ? a - b : a + b;
}

/// The `wide_struct` of a type whose only member is `raw`.
template <class T>
struct raw_struct {
  template <class Isa>
  using type = wide<T, Isa>;
  HAILSHOT_WIDE_INLINE static constexpr void zip(auto&& f, auto&... v) { f(v.raw...); }
};

/// `select`, for a condition that almost never holds. On plain values it is a branch, which the processor
/// predicts, so the usual answer need not wait for the test.
template <class Condition, class Rare, class Usual>
HAILSHOT_WIDE_INLINE constexpr Usual select_rare(const Condition& condition, const Rare& rare,
                                                 const Usual& usual) {
  if constexpr (is_wide<Usual>) {
    return hail::select(condition, rare, usual);
  } else {
    if (condition) [[unlikely]]
      return rare;
    return usual;
  }
}

/// The lanes of a wide value as an array. A plain value stands for every lane.
template <class X>
struct lane_array {
  element<X> items[isa_of<X>::lanes];

  HAILSHOT_WIDE_INLINE explicit lane_array(const X& x) { detail::store(items, x); }
  HAILSHOT_WIDE_INLINE element<X>& operator[](std::size_t lane) { return items[lane % isa_of<X>::lanes]; }
};

/// Calls `f(lane, value...)` with each lane's plain values.
template <class F, class... X>
HAILSHOT_WIDE_INLINE void each_lane(const F& f, const X&... x) {
  [&f](lane_array<X>... arrays) HAILSHOT_WIDE_LAMBDA {
    for (std::size_t lane = 0; lane < isa_of<X...>::lanes; ++lane) f(lane, arrays[lane]...);
  }(lane_array<X>(x)...);
}

/// Gives `f(x...)` for each lane, for an `f` that has no wide form. It is as slow as a plain loop.
template <class F, class... X, class Isa = isa_of<X...>>
HAILSHOT_WIDE_INLINE constexpr auto lane_by_lane(const F& f, const X&... x) {
  if constexpr (Isa::lanes == 1) {
    return f(x...);
  } else {
    using Result = decltype(f(element<X>{}...));
    Result results[Isa::lanes];
    detail::each_lane([&](std::size_t lane, const auto&... value)
                          HAILSHOT_WIDE_LAMBDA { results[lane] = f(value...); },
                      x...);
    auto result = detail::load<Isa>(results);
    std::uint32_t idle = 0;
    (detail::zip_numbers<element<X>>([&](const auto& n) HAILSHOT_WIDE_LAMBDA { idle |= detail::idle_of(n); },
                                     x),
     ...);
    detail::zip_numbers<Result>([idle](auto& n) HAILSHOT_WIDE_LAMBDA { n.idle = idle; }, result);
    return result;
  }
}

}  // namespace hail::detail
