// The NEON back end, for AArch64. sse2.hpp documents the primitives.
#pragma once

#if defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace hail::detail {

// clang-format off
struct neon {
  static constexpr std::size_t lanes = 4;
  struct floats { float32x4_t v; };
  struct ints { int32x4_t v; };
  struct mask { uint32x4_t v; };
  using F = const floats&;
  using I = const ints&;
  using M = const mask&;

  static ints load32(const void* p) { return {vreinterpretq_s32_u8(vld1q_u8(static_cast<const std::uint8_t*>(p)))}; }
  static ints load16(const void* p) { return from_unsigned(vmovl_u16(vreinterpret_u16_u8(vld1_u8(static_cast<const std::uint8_t*>(p))))); }
  static ints load8(const void* p) {
    std::uint32_t bytes;
    std::memcpy(&bytes, p, sizeof bytes);
    return from_unsigned(vmovl_u16(vget_low_u16(vmovl_u8(vreinterpret_u8_u32(vdup_n_u32(bytes))))));
  }
  static void store32(void* p, I a) { vst1q_u8(static_cast<std::uint8_t*>(p), vreinterpretq_u8_s32(a.v)); }
  static void store16(void* p, I a) { vst1_u8(static_cast<std::uint8_t*>(p), vreinterpret_u8_s16(vmovn_s32(a.v))); }
  static void store8(void* p, I a) {
    const int8x8_t halves = vreinterpret_s8_s16(vmovn_s32(a.v));
    const std::uint32_t bytes = vget_lane_u32(vreinterpret_u32_s8(vuzp1_s8(halves, halves)), 0);
    std::memcpy(p, &bytes, sizeof bytes);
  }
  static ints from_lanes(const std::int32_t* v) { return {vsetq_lane_s32(v[3], vsetq_lane_s32(v[2], vsetq_lane_s32(v[1], vdupq_n_s32(v[0]), 1), 2), 3)}; }
  static ints splat(std::int32_t a) { return {vdupq_n_s32(a)}; }
  static floats splat(float a) { return {vdupq_n_f32(a)}; }

  static floats as_floats(I a) { return {vreinterpretq_f32_s32(a.v)}; }
  static ints as_ints(F a) { return {vreinterpretq_s32_f32(a.v)}; }
  static floats to_floats(I a) { return {vcvtq_f32_s32(a.v)}; }
  static ints truncate(F a) { return {vcvtq_s32_f32(a.v)}; }

  static floats add(F a, F b) { return {vaddq_f32(a.v, b.v)}; }
  static floats subtract(F a, F b) { return {vsubq_f32(a.v, b.v)}; }
  static floats multiply(F a, F b) { return {vmulq_f32(a.v, b.v)}; }
  static floats divide(F a, F b) { return {vdivq_f32(a.v, b.v)}; }
  static floats sqrt(F a) { return {vsqrtq_f32(a.v)}; }
  static floats lesser(F a, F b) { return select(less(b, a), b, a); }
  static floats greater(F a, F b) { return select(less(a, b), b, a); }
  static mask equal(F a, F b) { return {vceqq_f32(a.v, b.v)}; }
  static mask less(F a, F b) { return {vcltq_f32(a.v, b.v)}; }
  static mask less_equal(F a, F b) { return {vcleq_f32(a.v, b.v)}; }

  // The signed intrinsics are plain signed arithmetic in g++, where overflow is undefined.
  static ints add(I a, I b) { return from_unsigned(vaddq_u32(to_unsigned(a), to_unsigned(b))); }
  static ints subtract(I a, I b) { return from_unsigned(vsubq_u32(to_unsigned(a), to_unsigned(b))); }
  static ints multiply(I a, I b) { return from_unsigned(vmulq_u32(to_unsigned(a), to_unsigned(b))); }
  static ints multiply_high_16(I a, I b) { return shift_right(multiply(a, b), 16); }
  static ints multiply_high_unsigned(I a, I b) {
    const uint32x4_t x = to_unsigned(a), y = to_unsigned(b);
    return odds({vreinterpretq_s32_u64(vmull_u32(vget_low_u32(x), vget_low_u32(y)))}, {vreinterpretq_s32_u64(vmull_high_u32(x, y))});
  }
  static ints multiply_high(I a, I b) {
    return odds({vreinterpretq_s32_s64(vmull_s32(vget_low_s32(a.v), vget_low_s32(b.v)))}, {vreinterpretq_s32_s64(vmull_high_s32(a.v, b.v))});
  }
  static ints divide(I a, I b, double scale) {
    const auto half = [scale](int32x2_t x, int32x2_t y) {
      return vmovn_s64(vcvtq_s64_f64(vdivq_f64(vmulq_n_f64(vcvtq_f64_s64(vmovl_s32(x)), scale), vcvtq_f64_s64(vmovl_s32(y)))));
    };
    return {vcombine_s32(half(vget_low_s32(a.v), vget_low_s32(b.v)), half(vget_high_s32(a.v), vget_high_s32(b.v)))};
  }
  static ints lesser(I a, I b) { return {vminq_s32(a.v, b.v)}; }
  static ints greater(I a, I b) { return {vmaxq_s32(a.v, b.v)}; }
  static ints bit_and(I a, I b) { return {vandq_s32(a.v, b.v)}; }
  static ints bit_or(I a, I b) { return {vorrq_s32(a.v, b.v)}; }
  static ints bit_xor(I a, I b) { return {veorq_s32(a.v, b.v)}; }
  static ints shift_left(I a, int n) { return shift_left(a, splat(n)); }
  static ints shift_right(I a, int n) { return shift_right(a, splat(n)); }
  static ints shift_right_signed(I a, int n) { return shift_right_signed(a, splat(n)); }
  static ints shift_left(I a, I n) { return from_unsigned(vshlq_u32(to_unsigned(a), n.v)); }
  static ints shift_right(I a, I n) { return from_unsigned(vshlq_u32(to_unsigned(a), vnegq_s32(n.v))); }
  static ints shift_right_signed(I a, I n) { return {vshlq_s32(a.v, vnegq_s32(n.v))}; }
  static mask equal(I a, I b) { return {vceqq_s32(a.v, b.v)}; }
  static mask less(I a, I b) { return {vcltq_s32(a.v, b.v)}; }

  static mask bit_and(M a, M b) { return {vandq_u32(a.v, b.v)}; }
  static mask bit_or(M a, M b) { return {vorrq_u32(a.v, b.v)}; }
  static mask bit_xor(M a, M b) { return {veorq_u32(a.v, b.v)}; }
  static mask invert(M a) { return {vmvnq_u32(a.v)}; }
  static floats select(M m, F yes, F no) { return {vbslq_f32(m.v, yes.v, no.v)}; }
  static ints select(M m, I yes, I no) { return {vbslq_s32(m.v, yes.v, no.v)}; }
  static std::uint32_t bits(M m) {
    static constexpr std::uint32_t weights[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(m.v, vld1q_u32(weights)));
  }
  static std::uint64_t byte_bits(const void* p) {
    const uint8x16_t weighted = vandq_u8(vld1q_u8(static_cast<const std::uint8_t*>(p)), vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(weighted, vextq_u8(weighted, weighted, 8))));
  }

  static ints zip_low(I a, I b) { return {vzip1q_s32(a.v, b.v)}; }
  static ints zip_high(I a, I b) { return {vzip2q_s32(a.v, b.v)}; }
  static ints evens(I a, I b) { return {vuzp1q_s32(a.v, b.v)}; }
  static ints odds(I a, I b) { return {vuzp2q_s32(a.v, b.v)}; }

 private:
  static uint32x4_t to_unsigned(I a) { return vreinterpretq_u32_s32(a.v); }
  static ints from_unsigned(uint32x4_t a) { return {vreinterpretq_s32_u32(a)}; }
};
// clang-format on

}  // namespace hail::detail
#endif
