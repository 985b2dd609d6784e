// The loop for jobs that concern few rows: test a batch in vectors, and then run plain code on those that
// passed. Each row is tested exactly once, so a test may change its row. `each_if` cannot work so, as it must
// see what each of its actions has changed.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/pool/pool.hpp"
#include "hailshot/simd/detail/arithmetic.hpp"
#include "hailshot/simd/detail/bits.hpp"
#include "hailshot/simd/detail/dispatch.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Sets a bit of `passed` for each of `count` positions from `first` on that passes the test.
struct filter_kernel {
  template <class Isa, class Test>
  HAILSHOT_WIDE_INLINE void operator()(Isa isa, const Test* shared_test, std::size_t first, std::size_t count,
                                       std::uint64_t* passed) const {
    const Test test = *shared_test;  // A local copy keeps the captures in registers.
    const std::size_t in_vectors = count - count % Isa::lanes;
    for (std::size_t i = 0; i < in_vectors; i += 64) {
      passed[i / 64] = detail::collect_bits<Isa>(
          detail::minimum(in_vectors - i, 64),
          [&](std::size_t j) HAILSHOT_WIDE_LAMBDA { return test(isa, first + i + j); });
    }
    for (std::size_t i = in_vectors; i < count; ++i)
      passed[i / 64] |= std::uint64_t{test(scalar{}, first + i)} << i % 64;
  }
};

/// Calls `visit(position)` in order, until it gives false, for the positions below `end` that pass.
/// `test(isa, position)` gives the mask of the vector that starts there, and without `InVectors` it only sees
/// `scalar`. `Batch` must be the same on every processor, as it decides which rows have been tested when a
/// visit changes them.
template <std::size_t Batch, bool InVectors, class Test, class Visit>
HAILSHOT_INLINE void filter_positions(std::size_t end, const Test& test, const Visit& visit) {
  for (std::size_t first = 0; first < end; first += Batch) {
    const std::size_t count = detail::minimum(end - first, Batch);
    std::uint64_t passed[Batch / 64]{};
    if constexpr (InVectors) {
      detail::dispatch(filter_kernel{}, &test, first, count, &passed[0]);
    } else {
      filter_kernel{}(scalar{}, &test, first, count, &passed[0]);
    }
    for (std::size_t i = 0; i < count; i += 64) {
      for (std::uint64_t left = passed[i / 64]; left != 0; left &= left - 1) {
        if (!visit(first + i + static_cast<std::size_t>(std::countr_zero(left)))) return;
      }
    }
  }
}

/// Calls `action(row)`, in loop order, for each live entity that passes the wide `test(row)`. The test also
/// sees dead rows, and is copied.
template <bool InVectors = true, class Pool, class Test, class Action>
void filter_rows(Pool& pool, const Test& test, Action&& action) {
  constexpr std::size_t batch = 512;
  const auto loop = pool.loop();
  detail::filter_positions<batch, InVectors && Pool::capacity() >= max_lanes>(
      loop.extent(),
      [core = &pool_access::core(pool), test]<class Isa>(Isa /*isa*/, std::size_t at) HAILSHOT_WIDE_LAMBDA {
        if constexpr (std::is_const_v<Pool>) {
          return core->template test_wide<Isa>(at, test);
        } else {
          return core->template update_wide<Isa>(at, test);
        }
      },
      [&](std::size_t position) {
        auto b = loop[position];
        if (loop.alive(position)) action(b);
        return true;
      });
}

}  // namespace hail::detail
