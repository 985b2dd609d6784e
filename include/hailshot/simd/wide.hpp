// Wide values: several rows' copies of one field in a SIMD register, with the operators of the plain type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hailshot/simd/detail/backends.hpp"
#include "hailshot/simd/detail/convert.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// `Isa::lanes` values of `float`, `bool`, an enum or an integer of up to 32 bits. Each takes a 32-bit lane.
/// Other headers specialise it for `fixed`, `angle` and handles.
template <class T, class Isa>
struct wide {
  using register_type = detail::register_for<T, Isa>;

  register_type lanes;
  // The compiler works the next two out while it inlines, so they cost nothing.
  /// A bit for each lane that `count` and `any` must pass over, because `by_kind` has masked it off.
  std::uint32_t idle = 0;
  /// Tells a wide loop which fields it has to store.
  bool assigned = false;

  HAILSHOT_WIDE_INLINE wide() : wide(T{}) {}
  HAILSHOT_WIDE_INLINE wide(const register_type& from, std::uint32_t idle_lanes)
      : lanes(from), idle(idle_lanes) {}
  HAILSHOT_WIDE_INLINE wide(const wide& other) : lanes(other.lanes), idle(other.idle) {}

  /// Converts as the plain types would. A plain value goes to every lane.
  template <detail::operand From>
    requires std::is_convertible_v<detail::element<From>, T>
  HAILSHOT_WIDE_INLINE wide(const From& from)
      : lanes(detail::register_of<T, Isa>(from)), idle(detail::idle_of(from)) {}

  HAILSHOT_WIDE_INLINE wide& operator=(const wide& other) {
    lanes = other.lanes;
    idle |= other.idle;
    assigned = true;
    return *this;
  }

  /// Exists only to name the mistake.
  operator T() const {
    static_assert(!std::is_same_v<T, bool>,
                  "hailshot: a wide condition holds several rows' answers, so it cannot steer an if or a ?:. "
                  "Write hail::select(condition, a, b), hail::where(condition, field) = value or "
                  "total += hail::count(condition), or use each_if for plain code");
    static_assert(
        std::is_same_v<T, bool>,
        "hailshot: a wide value holds several rows' numbers, so it cannot become a plain one. "
        "Declare variables auto, and write hail::convert for a cast, hail::gather for table[i], "
        "hail::sqrt for std::sqrt and hail::select for an if. For plain code such as spawn, use each_if");
    return {};
  }
};

namespace detail {

/// At least one side is a wide number, and the other is one too or is a plain number.
template <class A, class B>
concept wide_operands = (wide_number<A> || wide_number<B>) && operand<A> && operand<B>;

template <class A, class B>
using arithmetic_type = decltype(element<A>{} + element<B>{});

/// Scoped enums have no arithmetic, and compare as their underlying type.
template <class A, class B>
using comparison_type = decltype(underlying<element<A>>{} + underlying<element<B>>{});

/// Makes `a / b` in doubles safe to truncate even if a compiler divides by way of a reciprocal. It lifts a
/// whole quotient clear of rounding errors, and is too small to carry any other up to a whole number.
inline constexpr double quotient_bias = 1 + 0x1p-50;

template <class T, class Isa, class R = register_for<T, Isa>>
HAILSHOT_WIDE_INLINE R quotient(const R& a, const R& b) {
  if constexpr (std::is_same_v<T, float>) {
    return Isa::divide(a, b);
  } else if constexpr (std::is_signed_v<T>) {
    return Isa::divide(a, b, quotient_bias);
  } else {
    // Only signed lanes convert to doubles, so halve the dividend and correct the last bit afterwards.
    const wide<T, Isa> x{a, 0}, y{b, 0}, half{Isa::divide(Isa::shift_right(a, 1), b, quotient_bias), 0};
    const wide<T, Isa> even{Isa::select(Isa::less(b, Isa::splat(0)), Isa::splat(0), (half + half).lanes), 0};
    return (even + (x - even * y >= y)).lanes;
  }
}

template <class T, class Isa, class R = register_for<T, Isa>>
HAILSHOT_WIDE_INLINE typename Isa::mask less(const R& a, const R& b) {
  if constexpr (std::is_unsigned_v<T>) {
    return Isa::less(Isa::bit_xor(a, Isa::splat(INT32_MIN)), Isa::bit_xor(b, Isa::splat(INT32_MIN)));
  } else {
    return Isa::less(a, b);
  }
}

template <class T, class Isa, class R = register_for<T, Isa>>
HAILSHOT_WIDE_INLINE typename Isa::mask less_equal(const R& a, const R& b) {
  if constexpr (std::is_same_v<T, float>) {
    return Isa::less_equal(a, b);
  } else {
    return Isa::invert(detail::less<T, Isa>(b, a));
  }
}

/// `N` is an `int`, or a register with a count for each lane.
template <bool Left, class T, class Isa, class N>
HAILSHOT_WIDE_INLINE typename Isa::ints shifted(const typename Isa::ints& a, const N& n) {
  if constexpr (!requires { Isa::shift_left(a, n); }) {
    // A barrel shifter, for back ends whose lanes must all shift alike.
    auto result = a;
    for (int step = 1; step < 32; step *= 2) {
      const auto skip = Isa::equal(Isa::bit_and(n, Isa::splat(step)), Isa::splat(0));
      result = Isa::select(skip, result, detail::shifted<Left, T, Isa>(result, step));
    }
    return result;
  } else if constexpr (Left) {
    return Isa::shift_left(a, n);
  } else if constexpr (std::is_signed_v<T>) {
    return Isa::shift_right_signed(a, n);
  } else {
    return Isa::shift_right(a, n);
  }
}

template <bool Left, class A, class B, class T = decltype(+element<A>{}), class Isa = isa_of<A, B>>
HAILSHOT_WIDE_INLINE wide<T, Isa> shift(const A& a, const B& n) {
  const auto x = detail::register_of<T, Isa>(a);
  if constexpr (wide_number<B>) {
    return {detail::shifted<Left, T, Isa>(x, detail::register_of<int, Isa>(n)), detail::idle_of(a) | n.idle};
  } else {
    return {detail::shifted<Left, T, Isa>(x, static_cast<int>(n)), a.idle};
  }
}

/// What `if (x)` would test, as a mask.
template <class Isa, class X>
HAILSHOT_WIDE_INLINE std::conditional_t<std::is_same_v<X, wide<bool, Isa>>, const X&, wide<bool, Isa>> truth(
    const X& x) {
  if constexpr (std::is_same_v<X, wide<bool, Isa>>) {
    return x;
  } else if constexpr (wide_number<X>) {
    return {detail::register_of<bool, Isa>(x), x.idle};
  } else if constexpr (is_wide<X>) {
    return !!x;
  } else {
    return static_cast<bool>(x);
  }
}

}  // namespace detail

// Each operator converts both sides to the type T that C++ would, and then works on their registers x and y.
// An integer division by zero or an overflow, which C++ leaves undefined, gives some value and does not trap.
// clang-format off
#define HAILSHOT_OPERATOR(op, operand_type, result_type, ...)                                         \
  template <class A, class B>                                                                         \
  requires detail::wide_operands<A, B> &&                                                             \
    requires { std::declval<detail::element<A>>() op std::declval<detail::element<B>>(); }            \
  HAILSHOT_WIDE_INLINE auto operator op(const A& a, const B& b) {                                     \
    using Isa = detail::isa_of<A, B>;                                                                 \
    using T = detail::checked_lane<detail::operand_type<A, B>>;                                       \
    const auto &x = detail::register_of<T, Isa>(a), &y = detail::register_of<T, Isa>(b);                \
    return wide<result_type, Isa>{__VA_ARGS__, detail::idle_of(a) | detail::idle_of(b)};              \
  }
HAILSHOT_OPERATOR(+, arithmetic_type, T, Isa::add(x, y))
HAILSHOT_OPERATOR(-, arithmetic_type, T, Isa::subtract(x, y))
HAILSHOT_OPERATOR(*, arithmetic_type, T, Isa::multiply(x, y))
HAILSHOT_OPERATOR(/, arithmetic_type, T, detail::quotient<T, Isa>(x, y))
HAILSHOT_OPERATOR(%, arithmetic_type, T, Isa::subtract(x, Isa::multiply(detail::quotient<T, Isa>(x, y), y)))
HAILSHOT_OPERATOR(&, arithmetic_type, T, Isa::bit_and(x, y))
HAILSHOT_OPERATOR(|, arithmetic_type, T, Isa::bit_or(x, y))
HAILSHOT_OPERATOR(^, arithmetic_type, T, Isa::bit_xor(x, y))
HAILSHOT_OPERATOR(==, comparison_type, bool, Isa::equal(x, y))
HAILSHOT_OPERATOR(!=, comparison_type, bool, Isa::invert(Isa::equal(x, y)))
HAILSHOT_OPERATOR(<, comparison_type, bool, detail::less<T, Isa>(x, y))
HAILSHOT_OPERATOR(>, comparison_type, bool, detail::less<T, Isa>(y, x))
HAILSHOT_OPERATOR(<=, comparison_type, bool, detail::less_equal<T, Isa>(x, y))
HAILSHOT_OPERATOR(>=, comparison_type, bool, detail::less_equal<T, Isa>(y, x))
#undef HAILSHOT_OPERATOR

template <class A, class B> requires detail::wide_operands<A, B> && std::is_integral_v<detail::arithmetic_type<A, B>>
HAILSHOT_WIDE_INLINE auto operator<<(const A& a, const B& n) { return detail::shift<true>(a, n); }
template <class A, class B> requires detail::wide_operands<A, B> && std::is_integral_v<detail::arithmetic_type<A, B>>
HAILSHOT_WIDE_INLINE auto operator>>(const A& a, const B& n) { return detail::shift<false>(a, n); }

// These serve every wide type. `&&` and `||` always evaluate both sides.
#define HAILSHOT_LOGICAL(op, primitive)                                                    \
  template <class A, class B> requires(detail::is_wide<A> || detail::is_wide<B>)           \
  HAILSHOT_WIDE_INLINE auto operator op(const A& a, const B& b) {                          \
    using Isa = detail::isa_of<A, B>;                                                      \
    const wide<bool, Isa> &x = detail::truth<Isa>(a), &y = detail::truth<Isa>(b);            \
    return wide<bool, Isa>{Isa::primitive(x.lanes, y.lanes), x.idle | y.idle};             \
  }
HAILSHOT_LOGICAL(&&, bit_and)
HAILSHOT_LOGICAL(||, bit_or)
#undef HAILSHOT_LOGICAL

#define HAILSHOT_COMPOUND(op)                                                                         \
  template <class T, class Isa, class B>                                                              \
  HAILSHOT_WIDE_INLINE wide<T, Isa>& operator op##=(wide<T, Isa>& a, const B& b) { return a = static_cast<const wide<T, Isa>&>(a op b); }
HAILSHOT_COMPOUND(+) HAILSHOT_COMPOUND(-) HAILSHOT_COMPOUND(*) HAILSHOT_COMPOUND(/) HAILSHOT_COMPOUND(%)
HAILSHOT_COMPOUND(&) HAILSHOT_COMPOUND(|) HAILSHOT_COMPOUND(^) HAILSHOT_COMPOUND(<<) HAILSHOT_COMPOUND(>>)
#undef HAILSHOT_COMPOUND

template <detail::wide_number A> HAILSHOT_WIDE_INLINE A& operator++(A& a) { return a += 1; }
template <detail::wide_number A> HAILSHOT_WIDE_INLINE A& operator--(A& a) { return a -= 1; }
template <detail::wide_number A> HAILSHOT_WIDE_INLINE A operator++(A& a, int) { const A before = a; ++a; return before; }
template <detail::wide_number A> HAILSHOT_WIDE_INLINE A operator--(A& a, int) { const A before = a; --a; return before; }
// clang-format on

template <detail::wide_number A>
HAILSHOT_WIDE_INLINE auto operator+(const A& a) {
  return wide<decltype(+detail::element<A>{}), detail::isa_of<A>>(a);
}

template <detail::wide_number A>
HAILSHOT_WIDE_INLINE auto operator-(const A& a) {
  using Isa = detail::isa_of<A>;
  if constexpr (std::is_same_v<detail::element<A>, float>) {
    return A{Isa::as_floats(Isa::bit_xor(Isa::as_ints(a.lanes), Isa::splat(INT32_MIN))), a.idle};
  } else {
    return 0 - a;
  }
}

template <detail::wide_number A>
HAILSHOT_WIDE_INLINE auto operator~(const A& a) {
  return a ^ ~decltype(+detail::element<A>{}){};
}

template <detail::wide_number A, class Isa = detail::isa_of<A>>
HAILSHOT_WIDE_INLINE wide<bool, Isa> operator!(const A& a) {
  return {Isa::invert(detail::register_of<bool, Isa>(a)), a.idle};
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
