// The SSE2 back end, which every x86-64 processor has. Its comments are the contract of all back ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/simd/detail/x86.hpp"

#include "hailshot/detail/macros.hpp"

#if HAILSHOT_X86_LANES
namespace hail::detail {

// clang-format off
struct sse2 {
  static constexpr std::size_t lanes = 4;
  struct floats { __m128 v; };
  struct ints { __m128i v; };
  struct mask { __m128i v; };
  using F = const floats&;
  using I = const ints&;
  using M = const mask&;

  // Memory needs no alignment. Narrow loads extend with zeros, and narrow stores keep the low bits.
  static ints load32(const void* p) { return {_mm_loadu_si128(static_cast<const __m128i*>(p))}; }
  static ints load16(const void* p) { return {_mm_unpacklo_epi16(_mm_loadl_epi64(static_cast<const __m128i*>(p)), _mm_setzero_si128())}; }
  static ints load8(const void* p) {
    int bytes;
    std::memcpy(&bytes, p, sizeof bytes);
    return {_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(bytes), _mm_setzero_si128()), _mm_setzero_si128())};
  }
  static void store32(void* p, I a) { _mm_storeu_si128(static_cast<__m128i*>(p), a.v); }
  static void store16(void* p, I a) {
    const __m128i low = _mm_srai_epi32(_mm_slli_epi32(a.v, 16), 16);
    _mm_storel_epi64(static_cast<__m128i*>(p), _mm_packs_epi32(low, low));
  }
  static void store8(void* p, I a) {
    const __m128i low = _mm_and_si128(a.v, _mm_set1_epi32(0xFF)), halves = _mm_packs_epi32(low, low);
    const int bytes = _mm_cvtsi128_si32(_mm_packus_epi16(halves, halves));
    std::memcpy(p, &bytes, sizeof bytes);
  }
  /// Like `load32`, for values that the compiler holds one by one.
  static ints from_lanes(const std::int32_t* v) { return {_mm_setr_epi32(v[0], v[1], v[2], v[3])}; }
  static ints splat(std::int32_t a) { return {_mm_set1_epi32(a)}; }
  static floats splat(float a) { return {_mm_set1_ps(a)}; }

  // The first two keep the bits, and the others the value. `truncate` gives anything for what does not fit.
  static floats as_floats(I a) { return {_mm_castsi128_ps(a.v)}; }
  static ints as_ints(F a) { return {_mm_castps_si128(a.v)}; }
  static floats to_floats(I a) { return {_mm_cvtepi32_ps(a.v)}; }
  static ints truncate(F a) { return {_mm_cvttps_epi32(a.v)}; }

  static floats add(F a, F b) { return {_mm_add_ps(a.v, b.v)}; }
  static floats subtract(F a, F b) { return {_mm_sub_ps(a.v, b.v)}; }
  static floats multiply(F a, F b) { return {_mm_mul_ps(a.v, b.v)}; }
  static floats divide(F a, F b) { return {_mm_div_ps(a.v, b.v)}; }
  static floats sqrt(F a) { return {_mm_sqrt_ps(a.v)}; }
  /// Exactly `b < a ? b : a` and `a < b ? b : a`, NaN and signed zeros included.
  static floats lesser(F a, F b) { return {_mm_min_ps(b.v, a.v)}; }
  static floats greater(F a, F b) { return {_mm_max_ps(b.v, a.v)}; }
  static mask equal(F a, F b) { return {_mm_castps_si128(_mm_cmpeq_ps(a.v, b.v))}; }
  static mask less(F a, F b) { return {_mm_castps_si128(_mm_cmplt_ps(a.v, b.v))}; }
  static mask less_equal(F a, F b) { return {_mm_castps_si128(_mm_cmple_ps(a.v, b.v))}; }

  // Integers wrap, and compare as signed.
  static ints add(I a, I b) { return {_mm_add_epi32(a.v, b.v)}; }
  static ints subtract(I a, I b) { return {_mm_sub_epi32(a.v, b.v)}; }
  static ints multiply(I a, I b) { return half_of_products<0>(a, b); }
  /// The upper halves of the 64-bit products.
  static ints multiply_high_unsigned(I a, I b) { return half_of_products<1>(a, b); }
  static ints multiply_high(I a, I b) {
    const ints excess = add(bit_and(shift_right_signed(a, 31), b), bit_and(shift_right_signed(b, 31), a));
    return subtract(multiply_high_unsigned(a, b), excess);
  }
  /// `a * b >> 16`, for lanes that are under 2^16.
  static ints multiply_high_16(I a, I b) { return {_mm_mulhi_epu16(a.v, b.v)}; }
  /// `a * scale / b` in doubles, truncated.
  static ints divide(I a, I b, double scale) {
    const __m128d s = _mm_set1_pd(scale);
    const __m128d low = _mm_div_pd(_mm_mul_pd(_mm_cvtepi32_pd(a.v), s), _mm_cvtepi32_pd(b.v));
    const __m128d high = _mm_div_pd(_mm_mul_pd(_mm_cvtepi32_pd(_mm_srli_si128(a.v, 8)), s), _mm_cvtepi32_pd(_mm_srli_si128(b.v, 8)));
    return {_mm_unpacklo_epi64(_mm_cvttpd_epi32(low), _mm_cvttpd_epi32(high))};
  }
  static ints lesser(I a, I b) { return select(less(b, a), b, a); }
  static ints greater(I a, I b) { return select(less(a, b), b, a); }
  static ints bit_and(I a, I b) { return {_mm_and_si128(a.v, b.v)}; }
  static ints bit_or(I a, I b) { return {_mm_or_si128(a.v, b.v)}; }
  static ints bit_xor(I a, I b) { return {_mm_xor_si128(a.v, b.v)}; }
  /// A back end may also offer these three with a count for each lane.
  static ints shift_left(I a, int n) { return {_mm_slli_epi32(a.v, n)}; }
  static ints shift_right(I a, int n) { return {_mm_srli_epi32(a.v, n)}; }
  static ints shift_right_signed(I a, int n) { return {_mm_srai_epi32(a.v, n)}; }
  static mask equal(I a, I b) { return {_mm_cmpeq_epi32(a.v, b.v)}; }
  static mask less(I a, I b) { return {_mm_cmplt_epi32(a.v, b.v)}; }

  static mask bit_and(M a, M b) { return {_mm_and_si128(a.v, b.v)}; }
  static mask bit_or(M a, M b) { return {_mm_or_si128(a.v, b.v)}; }
  static mask bit_xor(M a, M b) { return {_mm_xor_si128(a.v, b.v)}; }
  static mask invert(M a) { return {_mm_xor_si128(a.v, _mm_set1_epi32(-1))}; }
  static ints select(M m, I yes, I no) { return {_mm_or_si128(_mm_and_si128(m.v, yes.v), _mm_andnot_si128(m.v, no.v))}; }
  static floats select(M m, F yes, F no) { return as_floats(select(m, as_ints(yes), as_ints(no))); }
  /// Bit i is lane i.
  static std::uint32_t bits(M m) { return static_cast<std::uint32_t>(_mm_movemask_ps(_mm_castsi128_ps(m.v))); }
  /// Bit i is byte i of sixteen bytes, each 0 or 0xFF. Only a `baseline` needs it.
  static std::uint64_t byte_bits(const void* p) { return static_cast<std::uint32_t>(_mm_movemask_epi8(load32(p).v)); }

  /// The first or second half of a0 b0 a1 b1 ..., and the even or odd lanes of a0 a1 ... b0 b1 ...
  static ints zip_low(I a, I b) { return {_mm_unpacklo_epi32(a.v, b.v)}; }
  static ints zip_high(I a, I b) { return {_mm_unpackhi_epi32(a.v, b.v)}; }
  static ints evens(I a, I b) { return as_ints({_mm_shuffle_ps(as_floats(a).v, as_floats(b).v, 0x88)}); }
  static ints odds(I a, I b) { return as_ints({_mm_shuffle_ps(as_floats(a).v, as_floats(b).v, 0xDD)}); }

  // A back end with more than four lanes also has `load_first`, `permute` and `compress`: see avx2.hpp.

 private:
  template <int Half>
  static ints half_of_products(I a, I b) {
    const ints even{_mm_mul_epu32(a.v, b.v)}, odd{_mm_mul_epu32(_mm_srli_epi64(a.v, 32), _mm_srli_epi64(b.v, 32))};
    return {_mm_shuffle_epi32((Half == 0 ? evens(even, odd) : odds(even, odd)).v, 0xD8)};
  }
};
// clang-format on

}  // namespace hail::detail
#endif
