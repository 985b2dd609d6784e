// The builder's expressions, such as `20 - 10 * script_rank`, as expression templates.
#pragma once

#include <concepts>
#include <type_traits>

#include "hailshot/math/angle.hpp"
#include "hailshot/script/detail/assembler.hpp"

namespace hail::detail::vm {

struct formula {};
struct rank_formula : formula {};
struct rand_formula : formula {};

template <opcode Op, class A, class B>
struct binary_formula : formula {
  static constexpr opcode op = Op;
  A a;
  B b;
};

/// A number, an angle or a formula.
template <class V>
concept script_amount = std::is_arithmetic_v<V> || std::is_same_v<V, fixed> ||
                        std::is_convertible_v<V, angle> || std::is_base_of_v<formula, V>;

template <class B, class A>
concept joins_formula = script_amount<B> && (std::is_base_of_v<formula, A> || std::is_base_of_v<formula, B>);

/// Emits the code for `value`. An angle counts in degrees.
template <class Code, class V>
constexpr operand evaluate(assembler<Code>& out, const V& value) {
  static_assert(script_amount<V>, "hailshot: a script's amount is a number, an angle, or a formula of those");
  if constexpr (std::is_same_v<V, rank_formula>) {
    return {rank_register};
  } else if constexpr (std::is_same_v<V, rand_formula>) {
    return out.random();
  } else if constexpr (std::is_base_of_v<formula, V>) {
    const int mark = out.next_free;
    const operand a = vm::evaluate(out, value.a);
    return out.combine(V::op, a, vm::evaluate(out, value.b), mark);
  } else if constexpr (std::is_same_v<V, angle>) {
    return operand::of(value.signed_raw() * (360 * 0x1p-32));
  } else if constexpr (amount<V>) {
    return operand::of(static_cast<double>(value.steps()) * (360 * 0x1p-32));
  } else {
    return operand::of(static_cast<double>(value));
  }
}

template <script_amount A, joins_formula<A> B>
constexpr binary_formula<opcode::add, A, B> operator+(A a, B b) {
  return {{}, a, b};
}
template <script_amount A, joins_formula<A> B>
constexpr binary_formula<opcode::subtract, A, B> operator-(A a, B b) {
  return {{}, a, b};
}
template <script_amount A, joins_formula<A> B>
constexpr binary_formula<opcode::multiply, A, B> operator*(A a, B b) {
  return {{}, a, b};
}
template <script_amount A, joins_formula<A> B>
constexpr binary_formula<opcode::divide, A, B> operator/(A a, B b) {
  return {{}, a, b};
}
constexpr auto operator-(std::derived_from<formula> auto a) { return 0 - a; }

}  // namespace hail::detail::vm
