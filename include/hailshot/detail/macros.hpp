// The library's private macros and pragmas. A header that needs them includes this file last, and a public
// header ends with undefine_macros.hpp, so this file may be included many times.
#include "hailshot/config.hpp"
#include "hailshot/detail/misuse.hpp"

#ifndef HAILSHOT_INLINE

// g++ takes a template's local variable to shadow a game's global of that name, though it is declared later.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif

// HAILSHOT_INLINE forces inlining, even in a debug build. HAILSHOT_FLATTEN inlines all that a function calls.
#if defined(__GNUC__) || defined(__clang__)
#define HAILSHOT_INLINE [[gnu::always_inline]] inline
#define HAILSHOT_NOINLINE [[gnu::noinline]]
#define HAILSHOT_FLATTEN [[gnu::flatten]]
#elif defined(_MSC_VER)
#define HAILSHOT_INLINE __forceinline
#define HAILSHOT_NOINLINE __declspec(noinline)
#define HAILSHOT_FLATTEN [[msvc::flatten]]
#else
#define HAILSHOT_INLINE inline
#define HAILSHOT_NOINLINE
#define HAILSHOT_FLATTEN
#endif

// For every function and lambda that takes wide values, as it must end up inside its kernel. Clang flattens
// only one level of calls, so it needs them forced. g++ flattens a kernel whole, but passes over a function
// that it has cloned, and forcing would hide a function's calls from it.
#if defined(__OPTIMIZE__) && defined(__clang__)
#define HAILSHOT_WIDE_INLINE [[gnu::always_inline]] inline
#define HAILSHOT_WIDE_LAMBDA __attribute__((always_inline))
#elif defined(__OPTIMIZE__) && defined(__GNUC__)
#define HAILSHOT_WIDE_INLINE [[gnu::noclone]] inline
#define HAILSHOT_WIDE_LAMBDA __attribute__((noclone))
#elif defined(_MSC_VER) && !defined(__clang__)
#define HAILSHOT_WIDE_INLINE __forceinline
#define HAILSHOT_WIDE_LAMBDA
#else
#define HAILSHOT_WIDE_INLINE inline
#define HAILSHOT_WIDE_LAMBDA
#endif

// For a function that passes wide values to a game's callback.
#if defined(__clang__)
#define HAILSHOT_WIDE_FLATTEN HAILSHOT_FLATTEN HAILSHOT_WIDE_INLINE
#else
#define HAILSHOT_WIDE_FLATTEN HAILSHOT_WIDE_INLINE
#endif

#if HAILSHOT_GNU
#define HAILSHOT_PREFETCH(address) __builtin_prefetch(address)
#else
#define HAILSHOT_PREFETCH(address) static_cast<void>(address)
#endif

// Microsoft's ABI ignores the standard attribute.
#if HAILSHOT_GNU && !defined(_MSC_VER)
#define HAILSHOT_EMPTY_OK [[no_unique_address]]
#else
#define HAILSHOT_EMPTY_OK
#endif

#if HAILSHOT_GNU
#define HAILSHOT_UNROLL_2 _Pragma("GCC unroll 2")
#define HAILSHOT_UNROLL_8 _Pragma("GCC unroll 8")
#define HAILSHOT_FLOAT_ABS(value) __builtin_fabsf(value)
#else
#define HAILSHOT_UNROLL_2
#define HAILSHOT_UNROLL_8
#define HAILSHOT_FLOAT_ABS(value) ((value) <= 0 ? 0 - (value) : (value))
#endif

// Clang 14 leaves a consteval literal in a template as a call to a function that does not exist.
#if defined(__clang__) && __clang_major__ < 17
#define HAILSHOT_CONSTEVAL constexpr
#else
#define HAILSHOT_CONSTEVAL consteval
#endif

// HAILSHOT_X86_LANES is the width of the widest x86-64 back end that this compiler can build, or 0 elsewhere.
// MSVC allows any intrinsic anywhere, while g++ and clang need each function to name its instructions.
// MinGW's g++ does not align the stack for AVX registers, so it stays with SSE2.
#if !(defined(__x86_64__) || defined(_M_X64)) || defined(_M_ARM64EC)
#define HAILSHOT_X86_LANES 0
#elif HAILSHOT_GNU && (defined(__clang__) || !defined(_WIN32))
#define HAILSHOT_X86_LANES 16
#define HAILSHOT_FOR_AVX2 [[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")]]
#define HAILSHOT_FOR_AVX512 \
  [[gnu::target("avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,bmi,bmi2,lzcnt,popcnt")]]
#else
#if defined(_MSC_VER) && !defined(__clang__)
#define HAILSHOT_X86_LANES 16
#elif defined(__AVX2__) && !defined(_WIN32)
#define HAILSHOT_X86_LANES 8
#else
#define HAILSHOT_X86_LANES 4
#endif
#define HAILSHOT_FOR_AVX2 HAILSHOT_WIDE_INLINE
#define HAILSHOT_FOR_AVX512 HAILSHOT_WIDE_INLINE
#endif

// A member for the AVX back ends' registers: see `passed_in_memory`. MSVC needs none.
#if HAILSHOT_GNU
#define HAILSHOT_PASSED_IN_MEMORY HAILSHOT_EMPTY_OK passed_in_memory abi{};
#else
#define HAILSHOT_PASSED_IN_MEMORY
#endif

// Gives `condition`, after calling the misuse hook if it is false.
#define HAILSHOT_CHECK(condition, message) \
  (static_cast<bool>(condition) || (::hail::detail::misuse(message), false))

#define HAILSHOT_SAME_NUMBERS "hailshot: both sides must use the same number type, float or hail::fixed"

#if defined(_MSC_VER) && !defined(__clang__)
#define HAILSHOT_SIGNATURE __FUNCSIG__
#else
#define HAILSHOT_SIGNATURE __PRETTY_FUNCTION__
#endif

#endif
