// The WebAssembly SIMD back end, for builds with -msimd128. sse2.hpp documents the primitives.
#pragma once

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>

#include <cstddef>
#include <cstdint>

namespace hail::detail {

// clang-format off
struct wasm {
  static constexpr std::size_t lanes = 4;
  struct floats { v128_t v; };
  struct ints { v128_t v; };
  struct mask { v128_t v; };
  using F = const floats&;
  using I = const ints&;
  using M = const mask&;

  static ints load32(const void* p) { return {wasm_v128_load(p)}; }
  static ints load16(const void* p) { return {wasm_u32x4_load16x4(p)}; }
  static ints load8(const void* p) { return {wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(p)))}; }
  static void store32(void* p, I a) { wasm_v128_store(p, a.v); }
  static void store16(void* p, I a) { wasm_v128_store64_lane(p, wasm_i16x8_shuffle(a.v, a.v, 0, 2, 4, 6, 0, 2, 4, 6), 0); }
  static void store8(void* p, I a) { wasm_v128_store32_lane(p, wasm_i8x16_shuffle(a.v, a.v, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12), 0); }
  static ints from_lanes(const std::int32_t* v) { return {wasm_i32x4_make(v[0], v[1], v[2], v[3])}; }
  static ints splat(std::int32_t a) { return {wasm_i32x4_splat(a)}; }
  static floats splat(float a) { return {wasm_f32x4_splat(a)}; }

  static floats as_floats(I a) { return {a.v}; }
  static ints as_ints(F a) { return {a.v}; }
  static floats to_floats(I a) { return {wasm_f32x4_convert_i32x4(a.v)}; }
  static ints truncate(F a) { return {wasm_i32x4_trunc_sat_f32x4(a.v)}; }

  static floats add(F a, F b) { return {wasm_f32x4_add(a.v, b.v)}; }
  static floats subtract(F a, F b) { return {wasm_f32x4_sub(a.v, b.v)}; }
  static floats multiply(F a, F b) { return {wasm_f32x4_mul(a.v, b.v)}; }
  static floats divide(F a, F b) { return {wasm_f32x4_div(a.v, b.v)}; }
  static floats sqrt(F a) { return {wasm_f32x4_sqrt(a.v)}; }
  static floats lesser(F a, F b) { return {wasm_f32x4_pmin(a.v, b.v)}; }
  static floats greater(F a, F b) { return {wasm_f32x4_pmax(a.v, b.v)}; }
  static mask equal(F a, F b) { return {wasm_f32x4_eq(a.v, b.v)}; }
  static mask less(F a, F b) { return {wasm_f32x4_lt(a.v, b.v)}; }
  static mask less_equal(F a, F b) { return {wasm_f32x4_le(a.v, b.v)}; }

  static ints add(I a, I b) { return {wasm_i32x4_add(a.v, b.v)}; }
  static ints subtract(I a, I b) { return {wasm_i32x4_sub(a.v, b.v)}; }
  static ints multiply(I a, I b) { return {wasm_i32x4_mul(a.v, b.v)}; }
  static ints multiply_high_16(I a, I b) { return shift_right(multiply(a, b), 16); }
  static ints multiply_high_unsigned(I a, I b) { return odds({wasm_u64x2_extmul_low_u32x4(a.v, b.v)}, {wasm_u64x2_extmul_high_u32x4(a.v, b.v)}); }
  static ints multiply_high(I a, I b) { return odds({wasm_i64x2_extmul_low_i32x4(a.v, b.v)}, {wasm_i64x2_extmul_high_i32x4(a.v, b.v)}); }
  static ints divide(I a, I b, double scale) {
    const auto half = [scale](v128_t x, v128_t y) {
      return wasm_i32x4_trunc_sat_f64x2_zero(wasm_f64x2_div(wasm_f64x2_mul(wasm_f64x2_convert_low_i32x4(x), wasm_f64x2_splat(scale)), wasm_f64x2_convert_low_i32x4(y)));
    };
    const v128_t low = half(a.v, b.v), high = half(wasm_i64x2_shuffle(a.v, a.v, 1, 1), wasm_i64x2_shuffle(b.v, b.v, 1, 1));
    return {wasm_i64x2_shuffle(low, high, 0, 2)};
  }
  static ints lesser(I a, I b) { return {wasm_i32x4_min(a.v, b.v)}; }
  static ints greater(I a, I b) { return {wasm_i32x4_max(a.v, b.v)}; }
  static ints bit_and(I a, I b) { return {wasm_v128_and(a.v, b.v)}; }
  static ints bit_or(I a, I b) { return {wasm_v128_or(a.v, b.v)}; }
  static ints bit_xor(I a, I b) { return {wasm_v128_xor(a.v, b.v)}; }
  static ints shift_left(I a, int n) { return {wasm_i32x4_shl(a.v, static_cast<std::uint8_t>(n))}; }
  static ints shift_right(I a, int n) { return {wasm_u32x4_shr(a.v, static_cast<std::uint8_t>(n))}; }
  static ints shift_right_signed(I a, int n) { return {wasm_i32x4_shr(a.v, static_cast<std::uint8_t>(n))}; }
  static mask equal(I a, I b) { return {wasm_i32x4_eq(a.v, b.v)}; }
  static mask less(I a, I b) { return {wasm_i32x4_lt(a.v, b.v)}; }

  static mask bit_and(M a, M b) { return {wasm_v128_and(a.v, b.v)}; }
  static mask bit_or(M a, M b) { return {wasm_v128_or(a.v, b.v)}; }
  static mask bit_xor(M a, M b) { return {wasm_v128_xor(a.v, b.v)}; }
  static mask invert(M a) { return {wasm_v128_not(a.v)}; }
  static floats select(M m, F yes, F no) { return {wasm_v128_bitselect(yes.v, no.v, m.v)}; }
  static ints select(M m, I yes, I no) { return {wasm_v128_bitselect(yes.v, no.v, m.v)}; }
  static std::uint32_t bits(M m) { return static_cast<std::uint32_t>(wasm_i32x4_bitmask(m.v)); }
  static std::uint64_t byte_bits(const void* p) { return static_cast<std::uint32_t>(wasm_i8x16_bitmask(wasm_v128_load(p))); }

  static ints zip_low(I a, I b) { return {wasm_i32x4_shuffle(a.v, b.v, 0, 4, 1, 5)}; }
  static ints zip_high(I a, I b) { return {wasm_i32x4_shuffle(a.v, b.v, 2, 6, 3, 7)}; }
  static ints evens(I a, I b) { return {wasm_i32x4_shuffle(a.v, b.v, 0, 2, 4, 6)}; }
  static ints odds(I a, I b) { return {wasm_i32x4_shuffle(a.v, b.v, 1, 3, 5, 7)}; }
};
// clang-format on

}  // namespace hail::detail
#endif
