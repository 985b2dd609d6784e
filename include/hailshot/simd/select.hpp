// What a wide callback writes in place of `if`, `?:` and casts. Each function also takes plain values.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "hailshot/simd/detail/bits.hpp"
#include "hailshot/simd/detail/members.hpp"
#include "hailshot/simd/wide.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// The plain type of `condition ? a : b`, except that a double beside a float counts as a float.
template <class A, class B>
auto selected() {
  using X = element<A>;
  using Y = element<B>;
  if constexpr (std::is_floating_point_v<X> && std::is_floating_point_v<Y> && sizeof(X) != sizeof(Y)) {
    return std::type_identity<std::conditional_t<(sizeof(X) < sizeof(Y)), X, Y>>{};
  } else {
    return std::common_type<X, Y>{};
  }
}

template <class T, class Isa>
HAILSHOT_WIDE_INLINE wide<T, Isa> blend(const wide<bool, Isa>& m, const wide<T, Isa>& yes,
                                        const wide<T, Isa>& no) {
  const std::uint32_t idle = m.idle | yes.idle | no.idle;
  if constexpr (std::is_same_v<T, bool>) {
    return {Isa::bit_xor(no.lanes, Isa::bit_and(m.lanes, Isa::bit_xor(yes.lanes, no.lanes))), idle};
  } else {
    return {Isa::select(m.lanes, yes.lanes, no.lanes), idle};
  }
}

/// A plain choice is made on the bits, as g++ would turn `?:` into a branch around float arithmetic.
template <class T>
HAILSHOT_WIDE_INLINE constexpr T blend(bool condition, const T& yes, const T& no) {
  if constexpr (sizeof(T) == 4 && has_simd) {
    const std::uint32_t mask = 0U - std::uint32_t{condition};
    return std::bit_cast<T>((std::bit_cast<std::uint32_t>(yes) & mask) |
                            (std::bit_cast<std::uint32_t>(no) & ~mask));
  } else {
    return condition ? yes : no;
  }
}

}  // namespace detail

/// `condition ? yes : no` for each row. Both sides are always evaluated.
template <class Yes, class No = Yes, class Condition>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto select(const Condition& condition, const Yes& yes,
                                                         const No& no) {
  using Isa = detail::isa_of<Condition, Yes, No>;
  using T = typename decltype(detail::selected<Yes, No>())::type;
  if constexpr (detail::has_wide_struct<T>) {
    auto chosen = detail::widen<T, Isa>(yes);
    auto result = detail::widen<T, Isa>(no);
    detail::zip_numbers<T>([&](auto& to, const auto& from)
                               HAILSHOT_WIDE_LAMBDA { to = hail::select(condition, from, to); },
                           result, chosen);
    return result;
  } else if constexpr (Isa::lanes == 1) {
    return detail::blend<T>(static_cast<bool>(condition), static_cast<T>(yes), static_cast<T>(no));
  } else {
    using Lane = detail::checked_lane<T>;
    return detail::blend(detail::truth<Isa>(condition), detail::widen<Lane, Isa>(yes),
                         detail::widen<Lane, Isa>(no));
  }
}

/// `static_cast<To>(x)` for each row.
template <class To, class X>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto convert(const X& x) {
  if constexpr (!detail::is_wide<X>) {
    return static_cast<To>(x);
  } else if constexpr (std::is_same_v<To, bool>) {
    return detail::truth<detail::isa_of<X>>(x);
  } else if constexpr (detail::wide_number<X> && detail::operand<To>) {
    return detail::widen<detail::checked_lane<To>, detail::isa_of<X>>(x);
  } else {
    return static_cast<detail::wide_of<To, detail::isa_of<X>>>(x);
  }
}

/// For how many rows `condition` is true. It must come from the row: a plain `true` counts as one.
template <class Condition, class Isa = detail::isa_of<Condition>>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr int count(const Condition& condition) {
  return static_cast<int>(detail::count_bits<Isa>(detail::bits_of(hail::convert<bool>(condition))));
}
[[nodiscard]] HAILSHOT_INLINE constexpr int count(bool condition) {
  return condition;
}  // For a debug build's speed.

/// Whether `condition` is true for any of the rows, for skipping work that would change none of them.
template <class Condition>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr bool any(const Condition& condition) {
  return detail::bits_of(hail::convert<bool>(condition)) != 0;
}

namespace detail {

template <class Condition, class Target>
class masked_target {
 public:
  HAILSHOT_WIDE_INLINE constexpr masked_target(const Condition& condition, Target& target)
      : condition_(condition), target_(target) {
    static_assert(
        detail::is_wide<Target> || !detail::is_wide<Condition>,
        "hailshot: where needs a field or another wide value to assign to; to add up rows, use hail::count");
  }

  // clang-format off
  HAILSHOT_WIDE_INLINE constexpr void operator=(const Target& x) && { assign(x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator=(const X& x) && { assign(x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator+=(const X& x) && { assign(target_ + x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator-=(const X& x) && { assign(target_ - x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator*=(const X& x) && { assign(target_ * x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator/=(const X& x) && { assign(target_ / x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator%=(const X& x) && { assign(target_ % x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator<<=(const X& x) && { assign(target_ << x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator>>=(const X& x) && { assign(target_ >> x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator&=(const X& x) && { assign(target_ & x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator|=(const X& x) && { assign(target_ | x); }
  template <class X> HAILSHOT_WIDE_INLINE constexpr void operator^=(const X& x) && { assign(target_ ^ x); }
  // clang-format on

 private:
  template <class X>
  HAILSHOT_WIDE_INLINE constexpr void assign(const X& x) {
    target_ =
        hail::select(condition_, detail::widen<detail::element<Target>, detail::isa_of<Target>>(x), target_);
  }

  const Condition& condition_;
  Target& target_;
};

}  // namespace detail

/// An assignment under a mask: `where(b.x < 0, b.vx) = -b.vx` changes only the rows for which the condition
/// holds.
template <class Condition, class Target>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto where(const Condition& condition, Target& target) {
  return detail::masked_target<Condition, Target>(condition, target);
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
