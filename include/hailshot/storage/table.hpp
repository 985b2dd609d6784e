#pragma once

#include <cstddef>

#include "hailshot/storage/detail/index_iterator.hpp"
#include "hailshot/storage/detail/storage.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {
struct pool_image;
}

/// Up to N entities by index, in the caller's order, with no handles: a fixed-size vector in any layout.
template <HAILSHOT_ENTITY Entity, std::size_t N, class Layout = soa>
class table {
  static_assert(N > 0, "hailshot: the capacity must be at least 1");
  static_assert(detail::layout<Layout>, "hailshot: a layout is hail::soa, hail::aos or hail::hybrid<K>");

  template <class Table>
  struct view {
    Table* of;
    auto operator[](std::size_t index) const { return of->rows_[index]; }
  };

 public:
  using value_type = value<Entity>;
  using row_type = row<Entity>;
  using const_row_type = const_row<Entity>;
  using iterator = detail::index_iterator<view<table>>;
  using const_iterator = detail::index_iterator<view<const table>>;

  [[nodiscard]] static constexpr std::size_t capacity() { return N; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == N; }

  row_type operator[](std::size_t index) { return rows_[holds(index) ? index : 0]; }
  const_row_type operator[](std::size_t index) const { return rows_[holds(index) ? index : 0]; }
  [[nodiscard]] static value_type value_of(const const_row_type& viewed) { return hail::value_of(viewed); }

  /// False, with nothing changed, if the table is full.
  bool push_back(const value_type& entity) {
    if (full()) return false;
    rows_.store(size_++, entity);
    return true;
  }

  /// Shifts the rows from `index` on up by one. False, with nothing changed, if the table is full.
  bool insert(std::size_t index, const value_type& entity) {
    if ((index != size_ && !holds(index)) || full()) return false;
    rows_.copy_rows(index + 1, rows_, index, size_++ - index);
    rows_.store(index, entity);
    return true;
  }

  /// Keeps the order, by shifting every later row down.
  void erase(std::size_t index) {
    if (holds(index)) rows_.copy_rows(index, rows_, index + 1, --size_ - index);
  }

  /// Takes constant time, by moving the last row into the gap.
  void swap_erase(std::size_t index) {
    if (holds(index)) rows_.move_row(index, --size_);
  }

  void pop_back() { swap_erase(size_ - 1); }
  void clear() { size_ = 0; }

  /// The entity with each field as a `std::span` (`soa`) or a `hail::strided` (other layouts) over all rows.
  [[nodiscard]] auto columns() { return rows_.columns(size_); }
  [[nodiscard]] auto columns() const { return rows_.columns(size_); }

  [[nodiscard]] iterator begin() { return {{this}, 0}; }
  [[nodiscard]] iterator end() { return {{this}, size_}; }
  [[nodiscard]] const_iterator begin() const { return {{this}, 0}; }
  [[nodiscard]] const_iterator end() const { return {{this}, size_}; }

 private:
  friend struct detail::pool_image;

  bool holds(std::size_t index) const {
    return HAILSHOT_CHECK(index < size_ && index < N, "the index is past the table's end");
  }

  std::size_t size_ = 0;
  detail::storage<Entity, N, Layout> rows_;
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
