// Copies values between a state and a save, which holds each member of an array or a pool as a column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hailshot/math/fixed.hpp"
#include "hailshot/pool/detail/pool_image.hpp"
#include "hailshot/simd/detail/interleave.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail::meta {

/// Where the values of one node lie in the state. Row r is at `first + r * stride`. The `count` rows are
/// those from `start` on, or with a list of `rows`, those that it has from `start` on.
struct values {
  std::byte* first = nullptr;
  std::size_t stride = 0, count = 1, start = 0;
  const std::byte* rows = nullptr;
  bool rows_rise = false;  // The list is in rising order.

  [[nodiscard]] std::size_t row(std::size_t i) const {
    return rows != nullptr ? number_list<const std::byte>{rows}[start + i] : start + i;
  }
  std::byte* operator[](std::size_t i) const { return first + row(i) * stride; }

  /// The same part of each value. A field of a pool or table brings its own stride.
  [[nodiscard]] values part(std::byte* address, std::size_t field_stride = 0) const {
    return {address, field_stride != 0 ? field_stride : stride, count, start, rows, rows_rise};
  }
  [[nodiscard]] values slice(std::size_t from, std::size_t most) const {
    return {first, stride, hail::lesser(count - from, most), start + from, rows, rows_rise};
  }
};

/// Copies columns into a save, or out of one if `Byte` is const. It holds back up to four neighbouring
/// members of one size, so that one pass over the rows serves them all.
template <class Byte>
class column_copier {
 public:
  void copy(const values& state, std::size_t size, Byte* column) {
    if (state.count == 0) return;
    const bool in_order = state.stride == size && (state.rows == nullptr || state.rows_rise);
    if (state.count == 1 || (in_order && state.row(state.count - 1) - state.row(0) == state.count - 1))
      return move(state[0], column, state.count * size);
    if (const std::size_t half = state.count / 2; in_order && half >= shortest_run) {  // One may have no gap.
      copy(state.slice(0, half), size, column);
      return copy(state.slice(half, state.count), size, column + half * size);
    }
    if (size != size_ || state.first != first_.first + size * held_ || state.count != first_.count) flush();
    if (held_ == 0) first_ = state, size_ = size;
    columns_[held_++] = column;
    if (held_ == 4) flush();
  }

  /// Finishes the copies. Call it before a list of rows goes out of scope.
  HAILSHOT_NOINLINE HAILSHOT_FLATTEN void flush() {
    switch (size_) {  // A `memcpy` of a constant size is one instruction.
      case 1: copy_held(1); break;
      case 2: copy_held(2); break;
      case 4: copy_held(4); break;
      case 8: copy_held(8); break;
      default: copy_held(size_);
    }
    held_ = 0;
  }

 private:
  static constexpr std::size_t shortest_run = 32;  // Any shorter is not worth a call of `memcpy`.
  static constexpr bool loads = std::is_const_v<Byte>;

  HAILSHOT_INLINE static void move(std::byte* value, Byte* saved, std::size_t size) {
    if constexpr (loads) {
      std::memcpy(value, saved, size);
    } else {
      std::memcpy(saved, value, size);
    }
  }

  HAILSHOT_INLINE void copy_held(std::size_t size) const {
    // No store of bytes can change these copies, so they stay in registers.
    const values state = first_;
    Byte *const a = columns_[0], *const b = columns_[1], *const c = columns_[2], *const d = columns_[3];
    const std::size_t in_fours = held_ == 4 ? state.count : 0;
    std::size_t i = 0;
    if constexpr (has_simd) {
      for (; size == 4 && i + 4 <= in_fours; i += 4)
        transpose<baseline>({state[i], state[i + 1], state[i + 2], state[i + 3]},
                            {a + 4 * i, b + 4 * i, c + 4 * i, d + 4 * i});
    }
    for (; i < in_fours; ++i) {
      std::byte* const row = state[i];
      move(row, a + i * size, size), move(row + size, b + i * size, size);
      move(row + 2 * size, c + i * size, size), move(row + 3 * size, d + i * size, size);
    }
    for (std::size_t k = 0; held_ < 4 && k < held_; ++k)
      copy_one(state.part(state.first + k * size), size, columns_[k]);
  }

  HAILSHOT_INLINE static void copy_one(const values state, std::size_t size, Byte* column) {
    if (state.rows == nullptr) {
      HAILSHOT_UNROLL_8
      for (std::size_t i = 0; i < state.count; ++i)
        move(state.first + (state.start + i) * state.stride, column + i * size, size);
    } else {
      HAILSHOT_UNROLL_8
      for (std::size_t i = 0; i < state.count; ++i) move(state[i], column + i * size, size);
    }
  }

  /// Moves four words of each of four rows.
  template <class Isa>
  HAILSHOT_INLINE static void transpose(four<std::byte*> rows, four<Byte*> saved) {
    const auto move_square = [](const auto& to, const auto& from) {
      const auto words = detail::transpose_words<Isa>(Isa::load32(from.first), Isa::load32(from.second),
                                                      Isa::load32(from.third), Isa::load32(from.fourth));
      Isa::store32(to.first, words.first), Isa::store32(to.second, words.second);
      Isa::store32(to.third, words.third), Isa::store32(to.fourth, words.fourth);
    };
    if constexpr (loads) {
      move_square(rows, saved);
    } else {
      move_square(saved, rows);
    }
  }

  values first_;
  Byte* columns_[4]{};
  std::size_t size_ = 0, held_ = 0;
};

}  // namespace hail::detail::meta
