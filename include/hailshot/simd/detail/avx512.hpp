// The AVX-512 back end. sse2.hpp and avx2.hpp document the primitives.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hailshot/simd/detail/clang_vectors.hpp"
#include "hailshot/simd/detail/x86.hpp"

#include "hailshot/detail/macros.hpp"

#if HAILSHOT_X86_LANES >= 16
// g++ 12 warns about the undefined operands in its own intrinsics.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#endif

namespace hail::detail {

// clang-format off
#define HAILSHOT_OP HAILSHOT_FOR_AVX512 static
struct avx512_intrinsics {
  static constexpr std::size_t lanes = 16;
  struct alignas(64) floats { __m512 v; HAILSHOT_PASSED_IN_MEMORY };
  struct alignas(64) ints { __m512i v; HAILSHOT_PASSED_IN_MEMORY };
  struct mask { __mmask16 v; };
  using F = const floats&;
  using I = const ints&;
  using M = const mask&;

  HAILSHOT_OP ints load32(const void* p) { return {_mm512_loadu_si512(p)}; }
  HAILSHOT_OP ints load16(const void* p) { return {_mm512_cvtepu16_epi32(_mm256_loadu_si256(static_cast<const __m256i*>(p)))}; }
  HAILSHOT_OP ints load8(const void* p) { return {_mm512_cvtepu8_epi32(_mm_loadu_si128(static_cast<const __m128i*>(p)))}; }
  HAILSHOT_OP void store32(void* p, I a) { _mm512_storeu_si512(p, a.v); }
  HAILSHOT_OP void store16(void* p, I a) { _mm256_storeu_si256(static_cast<__m256i*>(p), _mm512_cvtepi32_epi16(a.v)); }
  HAILSHOT_OP void store8(void* p, I a) { _mm_storeu_si128(static_cast<__m128i*>(p), _mm512_cvtepi32_epi8(a.v)); }
  HAILSHOT_OP ints from_lanes(const std::int32_t* v) {
    return {_mm512_setr_epi32(v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9], v[10], v[11], v[12], v[13], v[14], v[15])};
  }
  HAILSHOT_OP ints splat(std::int32_t a) { return {_mm512_set1_epi32(a)}; }
  HAILSHOT_OP floats splat(float a) { return {_mm512_set1_ps(a)}; }

  HAILSHOT_OP floats as_floats(I a) { return {_mm512_castsi512_ps(a.v)}; }
  HAILSHOT_OP ints as_ints(F a) { return {_mm512_castps_si512(a.v)}; }
  HAILSHOT_OP floats to_floats(I a) { return {_mm512_cvtepi32_ps(a.v)}; }
  HAILSHOT_OP ints truncate(F a) { return {_mm512_cvttps_epi32(a.v)}; }

  HAILSHOT_OP floats add(F a, F b) { return {_mm512_add_ps(a.v, b.v)}; }
  HAILSHOT_OP floats subtract(F a, F b) { return {_mm512_sub_ps(a.v, b.v)}; }
  HAILSHOT_OP floats multiply(F a, F b) { return {_mm512_mul_ps(a.v, b.v)}; }
  HAILSHOT_OP floats divide(F a, F b) { return {_mm512_div_ps(a.v, b.v)}; }
  HAILSHOT_OP floats sqrt(F a) { return {_mm512_sqrt_ps(a.v)}; }
  HAILSHOT_OP floats lesser(F a, F b) { return {_mm512_min_ps(b.v, a.v)}; }
  HAILSHOT_OP floats greater(F a, F b) { return {_mm512_max_ps(b.v, a.v)}; }
  HAILSHOT_OP mask equal(F a, F b) { return {_mm512_cmp_ps_mask(a.v, b.v, _CMP_EQ_OQ)}; }
  HAILSHOT_OP mask less(F a, F b) { return {_mm512_cmp_ps_mask(a.v, b.v, _CMP_LT_OQ)}; }
  HAILSHOT_OP mask less_equal(F a, F b) { return {_mm512_cmp_ps_mask(a.v, b.v, _CMP_LE_OQ)}; }

  HAILSHOT_OP ints add(I a, I b) { return {_mm512_add_epi32(a.v, b.v)}; }
  HAILSHOT_OP ints subtract(I a, I b) { return {_mm512_sub_epi32(a.v, b.v)}; }
  HAILSHOT_OP ints multiply(I a, I b) { return {_mm512_mullo_epi32(a.v, b.v)}; }
  HAILSHOT_OP ints multiply_high_unsigned(I a, I b) {
    const __m512i odd = _mm512_mul_epu32(_mm512_srli_epi64(a.v, 32), _mm512_srli_epi64(b.v, 32));
    return {_mm512_mask_shuffle_epi32(odd, 0x5555, _mm512_mul_epu32(a.v, b.v), _MM_PERM_DDBB)};
  }
  HAILSHOT_OP ints multiply_high(I a, I b) {
    const __m512i odd = _mm512_mul_epi32(_mm512_srli_epi64(a.v, 32), _mm512_srli_epi64(b.v, 32));
    return {_mm512_mask_shuffle_epi32(odd, 0x5555, _mm512_mul_epi32(a.v, b.v), _MM_PERM_DDBB)};
  }
  HAILSHOT_OP ints multiply_high_16(I a, I b) { return {_mm512_mulhi_epu16(a.v, b.v)}; }
  HAILSHOT_OP ints divide(I a, I b, double scale) {
    const __m512d s = _mm512_set1_pd(scale);
    const __m512d low = _mm512_div_pd(_mm512_mul_pd(_mm512_cvtepi32_pd(_mm512_castsi512_si256(a.v)), s), _mm512_cvtepi32_pd(_mm512_castsi512_si256(b.v)));
    const __m512d high = _mm512_div_pd(_mm512_mul_pd(_mm512_cvtepi32_pd(_mm512_extracti64x4_epi64(a.v, 1)), s), _mm512_cvtepi32_pd(_mm512_extracti64x4_epi64(b.v, 1)));
    return {_mm512_inserti64x4(_mm512_castsi256_si512(_mm512_cvttpd_epi32(low)), _mm512_cvttpd_epi32(high), 1)};
  }
  HAILSHOT_OP ints lesser(I a, I b) { return {_mm512_min_epi32(a.v, b.v)}; }
  HAILSHOT_OP ints greater(I a, I b) { return {_mm512_max_epi32(a.v, b.v)}; }
  HAILSHOT_OP ints bit_and(I a, I b) { return {_mm512_and_si512(a.v, b.v)}; }
  HAILSHOT_OP ints bit_or(I a, I b) { return {_mm512_or_si512(a.v, b.v)}; }
  HAILSHOT_OP ints bit_xor(I a, I b) { return {_mm512_xor_si512(a.v, b.v)}; }
  HAILSHOT_OP ints shift_left(I a, int n) { return {_mm512_slli_epi32(a.v, static_cast<std::uint8_t>(n))}; }
  HAILSHOT_OP ints shift_right(I a, int n) { return {_mm512_srli_epi32(a.v, static_cast<std::uint8_t>(n))}; }
  HAILSHOT_OP ints shift_right_signed(I a, int n) { return {_mm512_srai_epi32(a.v, static_cast<std::uint8_t>(n))}; }
  HAILSHOT_OP ints shift_left(I a, I n) { return {_mm512_sllv_epi32(a.v, n.v)}; }
  HAILSHOT_OP ints shift_right(I a, I n) { return {_mm512_srlv_epi32(a.v, n.v)}; }
  HAILSHOT_OP ints shift_right_signed(I a, I n) { return {_mm512_srav_epi32(a.v, n.v)}; }
  HAILSHOT_OP mask equal(I a, I b) { return {_mm512_cmpeq_epi32_mask(a.v, b.v)}; }
  HAILSHOT_OP mask less(I a, I b) { return {_mm512_cmplt_epi32_mask(a.v, b.v)}; }

  HAILSHOT_OP mask bit_and(M a, M b) { return {static_cast<__mmask16>(a.v & b.v)}; }
  HAILSHOT_OP mask bit_or(M a, M b) { return {_mm512_kor(a.v, b.v)}; }
  HAILSHOT_OP mask bit_xor(M a, M b) { return {_mm512_kxor(a.v, b.v)}; }
  HAILSHOT_OP mask invert(M a) { return {_mm512_knot(a.v)}; }
  HAILSHOT_OP floats select(M m, F yes, F no) { return {_mm512_mask_blend_ps(m.v, no.v, yes.v)}; }
  HAILSHOT_OP ints select(M m, I yes, I no) { return {_mm512_mask_blend_epi32(m.v, no.v, yes.v)}; }
  HAILSHOT_OP std::uint32_t bits(M m) { return m.v; }

  HAILSHOT_OP ints zip_low(I a, I b) { return {_mm512_permutex2var_epi32(a.v, _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23), b.v)}; }
  HAILSHOT_OP ints zip_high(I a, I b) { return {_mm512_permutex2var_epi32(a.v, _mm512_setr_epi32(8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31), b.v)}; }
  HAILSHOT_OP ints evens(I a, I b) { return {_mm512_permutex2var_epi32(a.v, _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30), b.v)}; }
  HAILSHOT_OP ints odds(I a, I b) { return {_mm512_permutex2var_epi32(a.v, _mm512_setr_epi32(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31), b.v)}; }

  HAILSHOT_OP ints load_first(const void* p, int n) { return {_mm512_maskz_loadu_epi32(static_cast<__mmask16>((1U << n) - 1), p)}; }
  HAILSHOT_OP ints permute(I a, I from) { return {_mm512_permutexvar_epi32(from.v, a.v)}; }
  HAILSHOT_OP ints compress(I a, std::uint32_t chosen) { return {_mm512_mask_compress_epi32(a.v, static_cast<__mmask16>(chosen), a.v)}; }

  HAILSHOT_OP ints evens_in_quartets(I a, I b) { return as_ints({_mm512_shuffle_ps(as_floats(a).v, as_floats(b).v, 0x88)}); }
  HAILSHOT_OP ints odds_in_quartets(I a, I b) { return as_ints({_mm512_shuffle_ps(as_floats(a).v, as_floats(b).v, 0xDD)}); }
  HAILSHOT_OP ints even_quartets(I a, I b) { return {_mm512_shuffle_i32x4(a.v, b.v, 0x88)}; }
  HAILSHOT_OP ints odd_quartets(I a, I b) { return {_mm512_shuffle_i32x4(a.v, b.v, 0xDD)}; }
  HAILSHOT_OP ints load_quartets(const void* p, const void* q, const void* r, const void* s) {
    __m512i all = _mm512_castsi128_si512(_mm_loadu_si128(static_cast<const __m128i*>(p)));
    all = _mm512_inserti32x4(all, _mm_loadu_si128(static_cast<const __m128i*>(q)), 1);
    all = _mm512_inserti32x4(all, _mm_loadu_si128(static_cast<const __m128i*>(r)), 2);
    return {_mm512_inserti32x4(all, _mm_loadu_si128(static_cast<const __m128i*>(s)), 3)};
  }
  HAILSHOT_OP void store_quartets(I a, void* p, void* q, void* r, void* s) {
    _mm_storeu_si128(static_cast<__m128i*>(p), _mm512_castsi512_si128(a.v));
    _mm_storeu_si128(static_cast<__m128i*>(q), _mm512_extracti32x4_epi32(a.v, 1));
    _mm_storeu_si128(static_cast<__m128i*>(r), _mm512_extracti32x4_epi32(a.v, 2));
    _mm_storeu_si128(static_cast<__m128i*>(s), _mm512_extracti32x4_epi32(a.v, 3));
  }
};
#undef HAILSHOT_OP
// clang-format on

struct avx512 : inlinable<avx512_intrinsics> {};

}  // namespace hail::detail

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif
#endif
