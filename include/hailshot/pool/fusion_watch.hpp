// Keeps a program off the AVX-512 path if g++ has fused float arithmetic there against its orders.
//
// No flag stops it, and C++ cannot tell whether it happened, but the assembler sees each instruction. It is
// told to define a weak symbol at the first fused one, which it then assembles as usual.
#pragma once

#include "hailshot/config.hpp"

#if HAILSHOT_FUSES_UNASKED && HAILSHOT_AVX512_IS_EXACT

extern "C" [[gnu::weak]] const char hailshot_fusion_seen;

#define HAILSHOT_FUSION_SEEN() (&hailshot_fusion_seen != nullptr)

/// Comes first in each function that may use AVX-512 on floats. It emits no code.
#define HAILSHOT_WATCH_FOR_FUSION()                           \
  __asm__ volatile(                                           \
      ".ifndef .Lhailshot_watching\n"                         \
      ".set .Lhailshot_watching, 1\n"                         \
      ".irp stem, vfmaddsub, vfmsubadd\n"                     \
      ".irp form, 132ps, 213ps, 231ps, 132pd, 213pd, 231pd\n" \
      ".macro \\stem\\form operands:vararg\n"                 \
      ".purgem \\stem\\form\n"                                \
      "\\stem\\form \\operands\n"                             \
      ".ifndef hailshot_fusion_seen\n"                        \
      ".pushsection .rodata\n"                                \
      ".weak hailshot_fusion_seen\n"                          \
      "hailshot_fusion_seen: .byte 0\n"                       \
      ".popsection\n"                                         \
      ".endif\n"                                              \
      ".endm\n"                                               \
      ".endr\n"                                               \
      ".endr\n"                                               \
      ".endif")

#else

#define HAILSHOT_FUSION_SEEN() false
#define HAILSHOT_WATCH_FOR_FUSION() static_cast<void>(0)

#endif
