// One shape against a whole pool, with no grid.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/bodies.hpp"
#include "hailshot/collision/contact.hpp"
#include "hailshot/collision/ranking.hpp"
#include "hailshot/pool/simd.hpp"

namespace hail {
namespace detail {

inline constexpr std::uint32_t block_shapes = 64;

/// Bit i is `test(first + i)`, for `count` of at most 64. With `Vectorise`, it takes 16 at a time while it
/// can.
template <cpu_path Path, bool Vectorise, class Test>
HAILSHOT_ABSORBED std::uint64_t test_block(const Test& test, std::size_t first, std::size_t count) {
  std::uint64_t bits = 0;
  const std::size_t grouped = Vectorise && HAILSHOT_HAS_VECTORS ? count / 16 * 16 : 0;
  for (std::size_t done = 0; done < grouped; done += 16) {
    std::int32_t flags[16];
    for (std::size_t i = 0; i < 16; ++i) flags[i] = test(first + done + i) ? -1 : 0;
    bits |= std::uint64_t{signs_of_16<Path>(flags)} << done;
  }
  for (std::size_t at = first + grouped, end = first + count; at < end; ++at) {
    if (test(at)) [[unlikely]] {
      std::size_t i = at - first;
      HAILSHOT_PIN(i);
      bits |= std::uint64_t{1} << i;
    }
  }
  return bits;
}

/// A test that passes wherever the exact one does. Where there are vectors, it has no branches.
template <class A, class B>
HAILSHOT_ABSORBED bool may_hit(const A& a, const B& b) {
  if constexpr (!HAILSHOT_HAS_VECTORS && std::is_same_v<A, circle<fixed>> && std::is_same_v<A, B>) {
    // One axis rules most out, with no 64-bit products. A difference that wraps only gets shorter.
    const auto bits = [](fixed n) { return static_cast<std::uint32_t>(n.raw); };
    const auto gap = [&](fixed difference) {
      return difference.raw < 0 ? bits(-difference) : bits(difference);
    };
    const std::uint32_t reach = bits(size_of(a.radius)) + bits(size_of(b.radius));
    return gap(a.x - b.x) < reach && gap(a.y - b.y) < reach;
  } else if constexpr (is_still<A> && is_still<B> && overlap_vectorises<A, B>) {
    return overlaps(a, b);
  } else if constexpr (sweep_vectorises<A, B> && HAILSHOT_HAS_VECTORS) {
    return sweep_circles(as_moving(a), as_moving(b)).hit;
  } else {
    return meet(bounds_of(a), bounds_of(b));
  }
}

/// Lists the rows that a shape may hit, a few blocks at a time.
class row_scan {
 public:
  /// False once there are none left.
  template <class Shape, class Bodies>
  bool find(const Shape& shape, const Bodies& many) {
    constexpr bool columnar = Bodies::pool_type::is_columnar && Bodies::pool_type::capacity() >= 16;
    const auto kernel = [this, &shape, &many](auto path) {
      this->template fill<path(), columnar>(shape, many);
    };
    if (next_ >= many.count()) return false;
    if constexpr (columnar && HAILSHOT_WIDE_CALLBACKS) {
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
  template <cpu_path Path, bool Vectorise, class Shape, class Bodies>
  HAILSHOT_ABSORBED void fill(const Shape shape, const Bodies& many) {
    const auto test = [&](std::size_t position)
                          HAILSHOT_ABSORBED_LAMBDA { return may_hit(shape, many.shape(position)); };
    const std::uint32_t count = many.count();
    std::uint32_t first = next_;
    std::uint32_t found = 0;
    for (; found < room && first < count; first += block_shapes) {
      const std::uint32_t rows = lesser(count - first, block_shapes);
      firsts_[found] = first;
      // A constant count unrolls the loop. In a smaller pool it would draw a warning although it never runs.
      const bool whole = Vectorise && Bodies::pool_type::capacity() >= block_shapes && rows == block_shapes;
      bits_[found] = whole ? test_block<Path, Vectorise>(test, first, block_shapes)
                           : test_block<Path, Vectorise>(test, first, rows);
      found += bits_[found] != 0;
    }
    next_ = first;
    found_ = found;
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
  for (detail::rank_key after = 0;;) {
    detail::ranking<64> earliest(after);
    detail::scan_rows(shape, others, [&](std::uint32_t position) {
      if (const auto found = sweep(shape, others.shape(position)))
        earliest.offer(detail::rank_of(found.time, position));
      return true;
    });
    for (const detail::rank_key ranked : earliest) {
      const std::uint32_t position = detail::position_in(ranked);
      const auto found = sweep(shape, others.shape(position));
      if (found && others.takes(position, own_mask) && !detail::report(f, others.loop[position], found))
        return;
    }
    if (!earliest.full()) return;
    after = earliest.last();
  }
}

}  // namespace hail
