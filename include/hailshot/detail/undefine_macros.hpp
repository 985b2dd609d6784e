// Keeps the macros and pragmas of macros.hpp out of a game's code.
#if defined(HAILSHOT_INLINE) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

#undef HAILSHOT_CHECK
#undef HAILSHOT_CONSTEVAL
#undef HAILSHOT_EMPTY_OK
#undef HAILSHOT_FLATTEN
#undef HAILSHOT_FLOAT_ABS
#undef HAILSHOT_FOR_AVX2
#undef HAILSHOT_FOR_AVX512
#undef HAILSHOT_INLINE
#undef HAILSHOT_NOINLINE
#undef HAILSHOT_PASSED_IN_MEMORY
#undef HAILSHOT_PREFETCH
#undef HAILSHOT_SAME_NUMBERS
#undef HAILSHOT_SIGNATURE
#undef HAILSHOT_UNROLL_2
#undef HAILSHOT_UNROLL_8
#undef HAILSHOT_WIDE_FLATTEN
#undef HAILSHOT_WIDE_INLINE
#undef HAILSHOT_WIDE_LAMBDA
#undef HAILSHOT_X86_LANES
