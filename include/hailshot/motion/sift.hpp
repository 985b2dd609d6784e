// A loop for jobs that concern few of a pool's entities.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/pool/marks.hpp"

namespace hail::detail {

/// Runs `test(row)` over a batch of rows in a vector loop, then `act(row)` on the live ones that passed.
/// `test` also sees dead rows, and may change nothing but its own row.
template <class Pool, class Test, class Act>
void sift(Pool& pool, const Test& test, Act&& act) {
  constexpr std::size_t batch = 512;
  constexpr std::size_t word_bits = 8 * sizeof(std::size_t);
  constexpr bool vectorises =
      HAILSHOT_WIDE_CALLBACKS && HAILSHOT_HAS_VECTORS && std::remove_const_t<Pool>::is_columnar;
  const auto loop = pool.loop();
  std::size_t passed[batch / word_bits];
  [[maybe_unused]] const auto test_batch = [&loop, &passed](auto path, Test own_test, std::size_t first,
                                                            std::size_t count) {
    mark marks[batch];
    for (std::size_t i = 0; i < word_bits; ++i) marks[(count - 1) / word_bits * word_bits + i] = mark::live;
    for (std::size_t i = 0; i < count; ++i) marks[i] = own_test(loop[first + i]) ? mark::dead : mark::live;
    for (std::size_t word = 0; word * word_bits < count; ++word) {
      passed[word] = static_cast<std::size_t>(top_bits<word_bits, path()>(marks + word * word_bits));
    }
  };
  for (std::size_t first = 0; first < loop.extent(); first += batch) {
    const std::size_t count = loop.extent() - first < batch ? loop.extent() - first : batch;
    const bool wide = vectorises && count >= 64;
    if constexpr (vectorises) {
      if (wide) run_wide(test_batch, test, first, count);
    }
    if (!wide) {
      const Test own_test = test;
      for (std::size_t word = 0; word * word_bits < count; ++word) passed[word] = 0;
      for (std::size_t i = 0; i < count; ++i) {
        if (own_test(loop[first + i])) [[unlikely]]
          passed[i / word_bits] |= std::size_t{1} << i % word_bits;
      }
    }
    for (std::size_t word = 0; word * word_bits < count; ++word) {
      for (std::size_t bits = passed[word]; bits != 0; bits &= bits - 1) {
        const std::size_t position =
            first + word * word_bits + static_cast<std::size_t>(std::countr_zero(bits));
        auto passer = loop[position];
        if (loop.alive(position)) act(passer);
      }
    }
  }
}

}  // namespace hail::detail
