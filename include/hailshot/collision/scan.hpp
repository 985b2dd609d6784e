// One shape against a whole pool, with no grid.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hailshot/collision/bodies.hpp"
#include "hailshot/collision/columns.hpp"
#include "hailshot/collision/may_hit.hpp"
#include "hailshot/collision/ranking.hpp"
#include "hailshot/storage/cells.hpp"

namespace hail {
namespace detail {

/// Lists the rows that a shape may hit, a few blocks at a time.
class row_scan {
 public:
  /// False once there are none left.
  template <class Shape, class Bodies>
  bool find(const Shape& shape, const Bodies& many) {
    const auto kernel = [this, &shape, &many](auto path) { this->template fill<path()>(shape, many); };
    if (next_ >= many.count()) return false;
    if constexpr (vectorises<Bodies>) {
      run_wide(kernel);
    } else {
      kernel(path_constant<cpu_path::portable>{});
    }
    return true;
  }

  /// Gives false as soon as `visit(position)` does.
  template <class Visit>
  HAILSHOT_ABSORBED bool each(Visit&& visit) const {
    for (std::uint32_t i = 0; i < found_; ++i) {
      for (std::uint64_t bits = bits_[i]; bits != 0; bits &= bits - 1) {
        if (!visit(firsts_[i] + static_cast<std::uint32_t>(std::countr_zero(bits)))) return false;
      }
    }
    return true;
  }

 private:
  template <class Bodies>
  static constexpr bool vectorises =
      HAILSHOT_HAS_VECTORS&& HAILSHOT_WIDE_CALLBACKS&& Bodies::pool_type::capacity() >= lane_group;

  template <cpu_path Path, class Shape, class Bodies>
  HAILSHOT_ABSORBED void fill(const Shape shape, const Bodies& many) {
    const std::uint32_t count = many.count();
    std::uint32_t first = next_;
    std::uint32_t found = 0;
    for (; found < room && first < count; first += block_shapes) {
      firsts_[found] = first;
      bits_[found] = test_rows<Path>(shape, many, first, lesser(count - first, block_shapes));
      found += bits_[found] != 0;
    }
    next_ = first;
    found_ = found;
  }

  template <cpu_path Path, class Shape, class Bodies>
  HAILSHOT_ABSORBED static std::uint64_t test_rows(const Shape& shape, const Bodies& many, std::size_t first,
                                                   std::uint32_t rows) {
    using pool_type = typename Bodies::pool_type;
    const auto test = [&](const shape_in<Bodies>& other)
                          HAILSHOT_ABSORBED_LAMBDA { return may_hit(shape, other); };
    const auto test_at = [&](std::size_t position)
                             HAILSHOT_ABSORBED_LAMBDA { return test(many.shape(position)); };
    if constexpr (!vectorises<Bodies>) {
      return test_singly(test_at, first, rows);
    } else {
      if constexpr (in_columns<pool_type>) {
        if (pool_type::capacity() >= block_shapes && rows == block_shapes)
          return test_groups<Path>(test_at, first, block_shapes);
        if (rows >= lane_group) {
          // The last group overlaps the one before, as a projection must see no row beyond the end.
          const std::size_t last = rows - lane_group;
          return test_groups<Path>(test_at, first, padded(rows) - lane_group) |
                 test_groups<Path>(test_at, first + last, lane_group) << last;
        }
      }
      // A field outside the columns would make the whole test scalar, but only makes a copy so.
      word block[block_shapes * words_in<shape_in<Bodies>>];
      copy_block(block, many, first, rows);
      return test_columns<Path>(shape_columns<shape_in<Bodies>>{block, rows}, 0, test);
    }
  }

  static constexpr std::uint32_t room = 16;
  std::uint32_t next_ = 0;
  std::uint32_t found_ = 0;
  std::uint32_t firsts_[room];
  std::uint64_t bits_[room];
};

template <class Shape, class Bodies, class Visit>
HAILSHOT_ABSORBED void scan_rows(const Shape& shape, const Bodies& many, Visit&& visit) {
  row_scan scan;
  while (scan.find(shape, many) && scan.each(visit)) {
  }
}

}  // namespace detail

/// Calls `f(row)`, in loop order, for each entity of `many` that `one` overlaps. `one` is a shape, or a row
/// or struct with the fields of one.
template <class One, class Many, class F>
void collide(const One& one, Many&& many, F&& f) {
  static_assert(
      !requires { one.loop(); }, "hailshot: for a pool against a pool, use a hail::grid's collide");
  const detail::bodies others(detail::reshaped<detail::without_velocity>(many));
  const auto shape = shape_of(one);
  const std::uint64_t own_mask = detail::mask_of(one);
  detail::scan_rows(shape, others, [&](std::uint32_t position) {
    return !others.takes(position, own_mask) || !overlaps(shape, others.shape(position)) ||
           detail::report(f, others.loop[position]);
  });
}

/// Calls `f(row, contact)`, earliest first, for each entity of `many` that `one` meets during this tick.
template <class One, class Many, class F>
void sweep(const One& one, Many&& many, F&& f) {
  const detail::bodies others(swept(many));
  const auto shape = detail::swept_shape_of(one);
  static_assert(detail::is_moving<std::remove_const_t<decltype(shape)>> ||
                    detail::is_moving<detail::shape_in<decltype(others)>>,
                "hailshot: a sweep needs fields vx and vy, or a hail::moving shape");
  const std::uint64_t own_mask = detail::mask_of(one);
  // A contact is worked out again only if a callback has changed its shape, or another has taken its place.
  struct known {
    detail::shape_in<decltype(others)> other;
    contact<detail::number_of<decltype(shape)>> found;
  };
  constexpr std::uint32_t remembered = HAILSHOT_HAS_VECTORS ? 64 : 1;
  detail::cells<known, remembered> recent;
  for (detail::rank_key after = 0;;) {
    detail::ranking<64> earliest(after);
    detail::scan_rows(shape, others, [&](std::uint32_t position) {
      const auto other = others.shape(position);
      const auto found = sweep(shape, other);
      recent.items[position % remembered] = {other, found};
      if (found) earliest.offer(detail::rank_of(found.time, position));
      return true;
    });
    for (const detail::rank_key ranked : earliest) {
      const std::uint32_t position = detail::position_in(ranked);
      const auto other = others.shape(position);
      const known& last = recent.items[position % remembered];
      // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that must be the same.
      const bool is_known = std::memcmp(&last.other, &other, sizeof other) == 0;
      const auto found = is_known ? last.found : sweep(shape, other);
      if (found && others.takes(position, own_mask) && !detail::report(f, others.loop[position], found))
        return;
    }
    if (!earliest.full()) return;
    after = earliest.last();
  }
}

}  // namespace hail
