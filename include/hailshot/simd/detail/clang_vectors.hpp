// Clang's spelling of the AVX back ends' lane-by-lane primitives.
//
// A game's helper function is not compiled for AVX, so clang cannot inline an AVX intrinsic into it. It then
// finds the helper too big to inline into the kernel, and every operation stays a call, which is twenty times
// slower. Vector operators need no instruction set, and become the same instructions once they are in the
// kernel.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hailshot/simd/detail/x86.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

#if HAILSHOT_GNU && defined(__clang__) && HAILSHOT_X86_LANES == 16
// clang-format off
#define HAILSHOT_OP HAILSHOT_WIDE_INLINE static
template <class Base>
struct inlinable : Base {
  using typename Base::floats, typename Base::ints, typename Base::F, typename Base::I, Base::divide;
  struct mask : ints {};
  using M = const mask&;

  HAILSHOT_OP ints splat(std::int32_t a) { return {raw(signed_lanes{} + a)}; }
  HAILSHOT_OP floats splat(float a) { return as_floats(splat(__builtin_bit_cast(std::int32_t, a))); }
  HAILSHOT_OP floats as_floats(I a) { return {float_lanes(a.v)}; }
  HAILSHOT_OP ints as_ints(F a) { return {raw(a.v)}; }
  HAILSHOT_OP floats to_floats(I a) { return {__builtin_convertvector(signed_lanes(a.v), float_lanes)}; }

  HAILSHOT_OP floats add(F a, F b) { return {a.v + b.v}; }
  HAILSHOT_OP floats subtract(F a, F b) { return {a.v - b.v}; }
  HAILSHOT_OP floats multiply(F a, F b) { return {a.v * b.v}; }
  HAILSHOT_OP floats divide(F a, F b) { return {a.v / b.v}; }
  HAILSHOT_OP floats lesser(F a, F b) { return {b.v < a.v ? b.v : a.v}; }
  HAILSHOT_OP floats greater(F a, F b) { return {a.v < b.v ? b.v : a.v}; }
  HAILSHOT_OP mask equal(F a, F b) { return {{raw(a.v == b.v)}}; }
  HAILSHOT_OP mask less(F a, F b) { return {{raw(a.v < b.v)}}; }
  HAILSHOT_OP mask less_equal(F a, F b) { return {{raw(a.v <= b.v)}}; }

  HAILSHOT_OP ints add(I a, I b) { return {raw(unsigned_lanes(a.v) + unsigned_lanes(b.v))}; }
  HAILSHOT_OP ints subtract(I a, I b) { return {raw(unsigned_lanes(a.v) - unsigned_lanes(b.v))}; }
  HAILSHOT_OP ints multiply(I a, I b) { return {raw(unsigned_lanes(a.v) * unsigned_lanes(b.v))}; }
  HAILSHOT_OP ints multiply_high_16(I a, I b) { return shift_right(multiply(a, b), 16); }
  HAILSHOT_OP ints lesser(I a, I b) { return select(less(b, a), b, a); }
  HAILSHOT_OP ints greater(I a, I b) { return select(less(a, b), b, a); }
  HAILSHOT_OP ints bit_and(I a, I b) { return {a.v & b.v}; }
  HAILSHOT_OP ints bit_or(I a, I b) { return {a.v | b.v}; }
  HAILSHOT_OP ints bit_xor(I a, I b) { return {a.v ^ b.v}; }
  using Base::shift_left, Base::shift_right, Base::shift_right_signed;
  HAILSHOT_OP ints shift_left(I a, int n) { return {raw(unsigned_lanes(a.v) << (n & 31))}; }
  HAILSHOT_OP ints shift_right(I a, int n) { return {raw(unsigned_lanes(a.v) >> (n & 31))}; }
  HAILSHOT_OP ints shift_right_signed(I a, int n) { return {raw(signed_lanes(a.v) >> (n & 31))}; }
  HAILSHOT_OP mask equal(I a, I b) { return {{raw(signed_lanes(a.v) == signed_lanes(b.v))}}; }
  HAILSHOT_OP mask less(I a, I b) { return {{raw(signed_lanes(a.v) < signed_lanes(b.v))}}; }

  HAILSHOT_OP mask bit_and(M a, M b) { return {{raw(signed_lanes(a.v) & signed_lanes(b.v))}}; }
  HAILSHOT_OP mask bit_or(M a, M b) { return {{raw(signed_lanes(a.v) | signed_lanes(b.v))}}; }
  HAILSHOT_OP mask bit_xor(M a, M b) { return {{raw(signed_lanes(a.v) ^ signed_lanes(b.v))}}; }
  HAILSHOT_OP mask invert(M a) { return {{raw(~signed_lanes(a.v))}}; }
  HAILSHOT_OP floats select(M m, F yes, F no) { return {signed_lanes(m.v) < 0 ? yes.v : no.v}; }
  HAILSHOT_OP ints select(M m, I yes, I no) { return {raw(signed_lanes(m.v) < 0 ? signed_lanes(yes.v) : signed_lanes(no.v))}; }
  HAILSHOT_OP std::uint32_t bits(M m) { return Base::bits(Base::less(m, splat(0))); }

 private:
  using raw = decltype(ints::v);
  using float_lanes = decltype(floats::v);
  using signed_lanes [[gnu::vector_size(4 * Base::lanes)]] = std::int32_t;
  using unsigned_lanes [[gnu::vector_size(4 * Base::lanes)]] = std::uint32_t;
};
#undef HAILSHOT_OP
// clang-format on
#else
template <class Base>
using inlinable = Base;
#endif

}  // namespace hail::detail
