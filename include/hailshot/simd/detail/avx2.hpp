// The AVX2 back end. sse2.hpp documents the primitives.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/simd/detail/clang_vectors.hpp"
#include "hailshot/simd/detail/x86.hpp"

#include "hailshot/detail/macros.hpp"

#if HAILSHOT_X86_LANES >= 8
namespace hail::detail {

/// For each choice among eight lanes, the chosen lanes' indices, four bits each.
struct lane_choices {
  std::uint32_t indices[256]{};
  constexpr lane_choices() {
    for (std::uint32_t bits = 1; bits < 256; ++bits)
      indices[bits] = indices[bits & (bits - 1)] << 4 | static_cast<std::uint32_t>(std::countr_zero(bits));
  }
};

// clang-format off
#define HAILSHOT_OP HAILSHOT_FOR_AVX2 static
struct avx2_intrinsics {
  static constexpr std::size_t lanes = 8;
  struct alignas(32) floats { __m256 v; HAILSHOT_PASSED_IN_MEMORY };
  struct alignas(32) ints { __m256i v; HAILSHOT_PASSED_IN_MEMORY };
  struct alignas(32) mask { __m256i v; HAILSHOT_PASSED_IN_MEMORY };
  using F = const floats&;
  using I = const ints&;
  using M = const mask&;

  HAILSHOT_OP ints load32(const void* p) { return {_mm256_loadu_si256(static_cast<const __m256i*>(p))}; }
  HAILSHOT_OP ints load16(const void* p) { return {_mm256_cvtepu16_epi32(_mm_loadu_si128(static_cast<const __m128i*>(p)))}; }
  HAILSHOT_OP ints load8(const void* p) { return {_mm256_cvtepu8_epi32(_mm_loadl_epi64(static_cast<const __m128i*>(p)))}; }
  HAILSHOT_OP void store32(void* p, I a) { _mm256_storeu_si256(static_cast<__m256i*>(p), a.v); }
  HAILSHOT_OP void store16(void* p, I a) {
    const __m256i low = _mm256_shuffle_epi8(a.v, _mm256_set1_epi64x(0x0D0C090805040100));
    _mm_storeu_si128(static_cast<__m128i*>(p), _mm256_castsi256_si128(_mm256_permute4x64_epi64(low, 0x08)));
  }
  HAILSHOT_OP void store8(void* p, I a) {
    const __m256i low = _mm256_shuffle_epi8(a.v, _mm256_set1_epi32(0x0C080400));
    _mm_storel_epi64(static_cast<__m128i*>(p), _mm_unpacklo_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1)));
  }
  HAILSHOT_OP ints from_lanes(const std::int32_t* v) { return {_mm256_setr_epi32(v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7])}; }
  HAILSHOT_OP ints splat(std::int32_t a) { return {_mm256_set1_epi32(a)}; }
  HAILSHOT_OP floats splat(float a) { return {_mm256_set1_ps(a)}; }

  HAILSHOT_OP floats as_floats(I a) { return {_mm256_castsi256_ps(a.v)}; }
  HAILSHOT_OP ints as_ints(F a) { return {_mm256_castps_si256(a.v)}; }
  HAILSHOT_OP floats to_floats(I a) { return {_mm256_cvtepi32_ps(a.v)}; }
  HAILSHOT_OP ints truncate(F a) { return {_mm256_cvttps_epi32(a.v)}; }

  HAILSHOT_OP floats add(F a, F b) { return {_mm256_add_ps(a.v, b.v)}; }
  HAILSHOT_OP floats subtract(F a, F b) { return {_mm256_sub_ps(a.v, b.v)}; }
  HAILSHOT_OP floats multiply(F a, F b) { return {_mm256_mul_ps(a.v, b.v)}; }
  HAILSHOT_OP floats divide(F a, F b) { return {_mm256_div_ps(a.v, b.v)}; }
  HAILSHOT_OP floats sqrt(F a) { return {_mm256_sqrt_ps(a.v)}; }
  HAILSHOT_OP floats lesser(F a, F b) { return {_mm256_min_ps(b.v, a.v)}; }
  HAILSHOT_OP floats greater(F a, F b) { return {_mm256_max_ps(b.v, a.v)}; }
  HAILSHOT_OP mask equal(F a, F b) { return {_mm256_castps_si256(_mm256_cmp_ps(a.v, b.v, _CMP_EQ_OQ))}; }
  HAILSHOT_OP mask less(F a, F b) { return {_mm256_castps_si256(_mm256_cmp_ps(a.v, b.v, _CMP_LT_OQ))}; }
  HAILSHOT_OP mask less_equal(F a, F b) { return {_mm256_castps_si256(_mm256_cmp_ps(a.v, b.v, _CMP_LE_OQ))}; }

  HAILSHOT_OP ints add(I a, I b) { return {_mm256_add_epi32(a.v, b.v)}; }
  HAILSHOT_OP ints subtract(I a, I b) { return {_mm256_sub_epi32(a.v, b.v)}; }
  HAILSHOT_OP ints multiply(I a, I b) { return {_mm256_mullo_epi32(a.v, b.v)}; }
  HAILSHOT_OP ints multiply_high_unsigned(I a, I b) {
    const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(a.v, 32), _mm256_srli_epi64(b.v, 32));
    return {_mm256_blend_epi32(_mm256_srli_epi64(_mm256_mul_epu32(a.v, b.v), 32), odd, 0xAA)};
  }
  HAILSHOT_OP ints multiply_high(I a, I b) {
    const __m256i odd = _mm256_mul_epi32(_mm256_srli_epi64(a.v, 32), _mm256_srli_epi64(b.v, 32));
    return {_mm256_blend_epi32(_mm256_srli_epi64(_mm256_mul_epi32(a.v, b.v), 32), odd, 0xAA)};
  }
  HAILSHOT_OP ints multiply_high_16(I a, I b) { return {_mm256_mulhi_epu16(a.v, b.v)}; }
  HAILSHOT_OP ints divide(I a, I b, double scale) {
    const __m256d s = _mm256_set1_pd(scale);
    const __m256d low = _mm256_div_pd(_mm256_mul_pd(_mm256_cvtepi32_pd(_mm256_castsi256_si128(a.v)), s), _mm256_cvtepi32_pd(_mm256_castsi256_si128(b.v)));
    const __m256d high = _mm256_div_pd(_mm256_mul_pd(_mm256_cvtepi32_pd(_mm256_extracti128_si256(a.v, 1)), s), _mm256_cvtepi32_pd(_mm256_extracti128_si256(b.v, 1)));
    return {_mm256_set_m128i(_mm256_cvttpd_epi32(high), _mm256_cvttpd_epi32(low))};
  }
  HAILSHOT_OP ints lesser(I a, I b) { return {_mm256_min_epi32(a.v, b.v)}; }
  HAILSHOT_OP ints greater(I a, I b) { return {_mm256_max_epi32(a.v, b.v)}; }
  HAILSHOT_OP ints bit_and(I a, I b) { return {_mm256_and_si256(a.v, b.v)}; }
  HAILSHOT_OP ints bit_or(I a, I b) { return {_mm256_or_si256(a.v, b.v)}; }
  HAILSHOT_OP ints bit_xor(I a, I b) { return {_mm256_xor_si256(a.v, b.v)}; }
  HAILSHOT_OP ints shift_left(I a, int n) { return {_mm256_slli_epi32(a.v, n)}; }
  HAILSHOT_OP ints shift_right(I a, int n) { return {_mm256_srli_epi32(a.v, n)}; }
  HAILSHOT_OP ints shift_right_signed(I a, int n) { return {_mm256_srai_epi32(a.v, n)}; }
  HAILSHOT_OP ints shift_left(I a, I n) { return {_mm256_sllv_epi32(a.v, n.v)}; }
  HAILSHOT_OP ints shift_right(I a, I n) { return {_mm256_srlv_epi32(a.v, n.v)}; }
  HAILSHOT_OP ints shift_right_signed(I a, I n) { return {_mm256_srav_epi32(a.v, n.v)}; }
  HAILSHOT_OP mask equal(I a, I b) { return {_mm256_cmpeq_epi32(a.v, b.v)}; }
  HAILSHOT_OP mask less(I a, I b) { return {_mm256_cmpgt_epi32(b.v, a.v)}; }

  HAILSHOT_OP mask bit_and(M a, M b) { return {_mm256_and_si256(a.v, b.v)}; }
  HAILSHOT_OP mask bit_or(M a, M b) { return {_mm256_or_si256(a.v, b.v)}; }
  HAILSHOT_OP mask bit_xor(M a, M b) { return {_mm256_xor_si256(a.v, b.v)}; }
  HAILSHOT_OP mask invert(M a) { return {_mm256_xor_si256(a.v, _mm256_set1_epi32(-1))}; }
  HAILSHOT_OP floats select(M m, F yes, F no) { return {_mm256_blendv_ps(no.v, yes.v, _mm256_castsi256_ps(m.v))}; }
  HAILSHOT_OP ints select(M m, I yes, I no) { return as_ints(select(m, as_floats(yes), as_floats(no))); }
  HAILSHOT_OP std::uint32_t bits(M m) { return static_cast<std::uint32_t>(_mm256_movemask_ps(_mm256_castsi256_ps(m.v))); }

  HAILSHOT_OP ints zip_low(I a, I b) { return {_mm256_permute2x128_si256(_mm256_unpacklo_epi32(a.v, b.v), _mm256_unpackhi_epi32(a.v, b.v), 0x20)}; }
  HAILSHOT_OP ints zip_high(I a, I b) { return {_mm256_permute2x128_si256(_mm256_unpacklo_epi32(a.v, b.v), _mm256_unpackhi_epi32(a.v, b.v), 0x31)}; }
  HAILSHOT_OP ints evens(I a, I b) { return {_mm256_permute4x64_epi64(as_ints({_mm256_shuffle_ps(as_floats(a).v, as_floats(b).v, 0x88)}).v, 0xD8)}; }
  HAILSHOT_OP ints odds(I a, I b) { return {_mm256_permute4x64_epi64(as_ints({_mm256_shuffle_ps(as_floats(a).v, as_floats(b).v, 0xDD)}).v, 0xD8)}; }

  /// Loads the first `n` lanes, and touches no memory beyond them.
  HAILSHOT_OP ints load_first(const void* p, int n) {
    return {_mm256_maskload_epi32(static_cast<const int*>(p), _mm256_cmpgt_epi32(_mm256_set1_epi32(n), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)))};
  }
  /// Lane i of the result is lane `from[i]` of `a`.
  HAILSHOT_OP ints permute(I a, I from) { return {_mm256_permutevar8x32_epi32(a.v, from.v)}; }
  /// Moves the lanes whose bits are set to the front. The others hold anything.
  HAILSHOT_OP ints compress(I a, std::uint32_t chosen) {
    static constexpr lane_choices choices;
    return permute(a, shift_right(splat(static_cast<std::int32_t>(choices.indices[chosen])), ints{_mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28)}));
  }

  /// A quartet is four lanes. These are `evens` and `odds` within each quartet, and then of whole quartets.
  HAILSHOT_OP ints evens_in_quartets(I a, I b) { return as_ints({_mm256_shuffle_ps(as_floats(a).v, as_floats(b).v, 0x88)}); }
  HAILSHOT_OP ints odds_in_quartets(I a, I b) { return as_ints({_mm256_shuffle_ps(as_floats(a).v, as_floats(b).v, 0xDD)}); }
  HAILSHOT_OP ints even_quartets(I a, I b) { return {_mm256_permute2x128_si256(a.v, b.v, 0x20)}; }
  HAILSHOT_OP ints odd_quartets(I a, I b) { return {_mm256_permute2x128_si256(a.v, b.v, 0x31)}; }
  /// These load and store each quartet at an address of its own.
  HAILSHOT_OP ints load_quartets(const void* p, const void* q) {
    return {_mm256_set_m128i(_mm_loadu_si128(static_cast<const __m128i*>(q)), _mm_loadu_si128(static_cast<const __m128i*>(p)))};
  }
  HAILSHOT_OP void store_quartets(I a, void* p, void* q) {
    _mm_storeu_si128(static_cast<__m128i*>(p), _mm256_castsi256_si128(a.v));
    _mm_storeu_si128(static_cast<__m128i*>(q), _mm256_extracti128_si256(a.v, 1));
  }
};
#undef HAILSHOT_OP
// clang-format on

struct avx2 : inlinable<avx2_intrinsics> {};

}  // namespace hail::detail
#endif
