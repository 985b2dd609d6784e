// Copies values between a state and a save, which holds each member of an array or a pool as a column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hailshot/pool/detail/pool_image.hpp"
#include "hailshot/simd/detail/interleave.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail::meta {

/// Where the values of one node lie in the state. Row r is at `first + r * stride`, and the `count` rows are
/// those in `rows`, or else those from `start` on.
struct values {
  std::byte* first = nullptr;
  std::size_t stride = 0;
  std::uint32_t count = 1, start = 0;
  number_list<const std::byte> rows{};

  [[nodiscard]] std::size_t row(std::size_t i) const { return rows.bytes != nullptr ? rows[i] : start + i; }
  std::byte* operator[](std::size_t i) const { return first + row(i) * stride; }

  /// The same part of each value. A field of a pool or table brings its own stride.
  [[nodiscard]] values part(std::byte* address, std::size_t field_stride = 0) const {
    return {address, field_stride != 0 ? field_stride : stride, count, start, rows};
  }
};

/// Copies columns into a save, or out of one if `Byte` is const. It holds back neighbouring 32-bit members of
/// one struct, because a 4 x 4 transposition moves four of them in about the time of one.
template <class Byte>
class column_copier {
 public:
  void copy(const values& state, std::size_t size, Byte* column) {
    if (state.count == 0) return;
    if (state.count == 1 || (state.stride == size && state.rows.bytes == nullptr))
      return move(state[0], column, state.count * size);
    if (held_ != 0 && (state.first != first_.first + 4 * held_ || state.count != first_.count)) flush();
    switch (size) {
      case 1: return copy_strided(state, std::integral_constant<std::size_t, 1>{}, column);
      case 2: return copy_strided(state, std::integral_constant<std::size_t, 2>{}, column);
      case 4: break;
      case 8: return copy_strided(state, std::integral_constant<std::size_t, 8>{}, column);
      default: return copy_strided(state, size, column);
    }
    if (held_ == 0) first_ = state;
    columns_[held_++] = column;
    if (held_ == 4) flush();
  }

  /// Finishes the copies. Call it before a list of rows goes out of scope.
  void flush() {
    std::size_t done = 0;
    if constexpr (has_simd) done = held_ == 4 ? transpose<baseline>() : 0;
    for (std::size_t i = 0; i < held_; ++i)
      copy_strided(first_.part(first_.first + 4 * i), std::integral_constant<std::size_t, 4>{}, columns_[i],
                   done);
    held_ = 0;
  }

 private:
  HAILSHOT_INLINE static void move(std::byte* value, Byte* saved, std::size_t size) {
    if constexpr (std::is_const_v<Byte>) {
      std::memcpy(value, saved, size);
    } else {
      std::memcpy(saved, value, size);
    }
  }

  /// `state` is a copy, which no store of bytes can change, so it stays in registers.
  template <class Size>
  static void copy_strided(const values state, Size size, Byte* column, std::size_t from = 0) {
    if (state.rows.bytes == nullptr) {
      HAILSHOT_UNROLL_8
      for (std::size_t i = from; i < state.count; ++i) move(state[i], column + i * size, size);
    } else {
      for (std::size_t i = from; i < state.count; ++i) move(state[i], column + i * size, size);
    }
  }

  /// Copies the four held members of all but the last few rows, and gives the number of rows done.
  template <class Isa>
  [[nodiscard]] std::size_t transpose() const {
    const values state = first_;
    const four<Byte*> columns{columns_[0], columns_[1], columns_[2], columns_[3]};
    const auto move_square = [](const auto& to, const auto& from) {
      const auto words = detail::transpose_words<Isa>(Isa::load32(from.first), Isa::load32(from.second),
                                                      Isa::load32(from.third), Isa::load32(from.fourth));
      Isa::store32(to.first, words.first);
      Isa::store32(to.second, words.second);
      Isa::store32(to.third, words.third);
      Isa::store32(to.fourth, words.fourth);
    };
    std::size_t i = 0;
    for (; i + 4 <= state.count; i += 4) {
      const four<std::byte*> rows{state[i], state[i + 1], state[i + 2], state[i + 3]};
      const four<Byte*> saved{columns.first + 4 * i, columns.second + 4 * i, columns.third + 4 * i,
                              columns.fourth + 4 * i};
      if constexpr (std::is_const_v<Byte>) {
        move_square(rows, saved);
      } else {
        move_square(saved, rows);
      }
    }
    return i;
  }

  values first_;
  Byte* columns_[4]{};
  std::size_t held_ = 0;
};

}  // namespace hail::detail::meta
