// Which SIMD instructions the processor has.
#pragma once

#include <cstdint>

#include "hailshot/simd/detail/backends.hpp"

#include "hailshot/detail/macros.hpp"

#if HAILSHOT_X86_LANES && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace hail {

/// `portable` is what the build targets: SSE2 on x86-64, NEON on AArch64, WebAssembly SIMD, or no SIMD.
enum class cpu_path : std::uint8_t { portable, avx2, avx512 };

namespace detail {

// AVX-512 brings fused multiply-adds, which round differently. Clang and g++ before 12 cannot rule them out
// for one function, so they take that path only if the build rules them out, or has them everywhere.
#if HAILSHOT_X86_LANES <= 4
inline constexpr cpu_path widest_path = cpu_path::portable;
#elif HAILSHOT_X86_LANES == 8 || (HAILSHOT_GNU && (defined(__clang__) || __GNUC__ < 12) && \
                                  !defined(HAILSHOT_FP_CONTRACT_OFF) && !defined(__FMA__))
inline constexpr cpu_path widest_path = cpu_path::avx2;
#else
inline constexpr cpu_path widest_path = cpu_path::avx512;
#endif

// Asking for VBMI2 leaves out the first AVX-512 processors, which slow their clocks for it.
#if HAILSHOT_X86_LANES && defined(_MSC_VER)
#if defined(__clang__)
[[gnu::target("xsave")]]
#endif
inline cpu_path ask_processor() {
  const auto has = [](auto word, std::uint32_t bits) {
    return (static_cast<std::uint32_t>(word) & bits) == bits;
  };
  constexpr std::uint32_t osxsave = 1U << 27, avx2_bmi2 = 1U << 5 | 1U << 8, vbmi2 = 1U << 6;
  constexpr std::uint32_t avx512_f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
  constexpr std::uint32_t ymm_state = 0x06, zmm_state = 0xE6;  // The system must save these registers.
  int highest[4], basic[4], extended[4];
  __cpuidex(highest, 0, 0);
  __cpuidex(basic, 1, 0);
  __cpuidex(extended, 7, 0);
  if (highest[0] < 7 || !has(basic[2], osxsave)) return cpu_path::portable;
  const auto saved = _xgetbv(0);
  if (!has(saved, ymm_state) || !has(extended[1], avx2_bmi2)) return cpu_path::portable;
  const bool wider = has(saved, zmm_state) && has(extended[1], avx512_f_dq_bw_vl) && has(extended[2], vbmi2);
  return wider ? cpu_path::avx512 : cpu_path::avx2;
}
inline cpu_path processor_path() {
  static const cpu_path path = ask_processor();  // CPUID takes microseconds in a virtual machine.
  return path;
}
#elif HAILSHOT_X86_LANES
inline cpu_path processor_path() {
  if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    return cpu_path::avx512;
  }
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? cpu_path::avx2
                                                                          : cpu_path::portable;
}
#else
inline cpu_path processor_path() { return cpu_path::portable; }
#endif

}  // namespace detail

/// The path that the wide loops and the library's kernels take on this processor.
[[nodiscard]] inline cpu_path active_path() {
  const cpu_path limit = HAILSHOT_PATH_LIMIT, found = detail::processor_path();
  const cpu_path allowed = limit < detail::widest_path ? limit : detail::widest_path;
  return found < allowed ? found : allowed;
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
