// Searches outward from a point through the grid's index.
#pragma once

#include <bit>
#include <cstdint>

#include "hailshot/collision/may_hit.hpp"
#include "hailshot/collision/ranking.hpp"
#include "hailshot/collision/window.hpp"

namespace hail::detail {

HAILSHOT_ABSORBED float squared_gap(vec2<float> a, vec2<float> b) { return length_squared(a - b); }
HAILSHOT_ABSORBED float squared_gap(vec2<fixed> a, vec2<fixed> b) {
  // The sum is in integers, so no compiler flag can change it.
  const auto quarter_square = [](std::uint32_t steps) {
    return static_cast<std::int64_t>(std::uint64_t{steps} * steps / 4);
  };
  return static_cast<float>(quarter_square(steps_between(a.x, b.x)) +
                            quarter_square(steps_between(a.y, b.y))) *
         0x1p-30F;
}

/// The squared gap that a target must be under to be within `range`.
template <class T>
HAILSHOT_ABSORBED float gap_limit(T range) {
  return range == unlimited<T> ? unlimited<float> : squared_gap(vec2<T>{}, vec2<T>{size_of(range), 0});
}

template <class T>
HAILSHOT_ABSORBED std::uint32_t gap_bits(const bucket_table& table, std::size_t listing, vec2<T> from) {
  return std::bit_cast<std::uint32_t>(
      squared_gap(from, vec2<T>{std::bit_cast<T>(table.xs[listing]), std::bit_cast<T>(table.ys[listing])}));
}

/// `squared_gap` in floats, but for a little rounding. In fixed point, gaps beyond its range come out
/// shorter.
template <class T>
HAILSHOT_ABSORBED float rough_gap(const bucket_table& table, std::size_t listing, vec2<T> from) {
  const auto difference = [](word a, T b) HAILSHOT_ABSORBED_LAMBDA {
    if constexpr (std::is_same_v<T, float>) {
      return std::bit_cast<float>(a) - b;
    } else {
      return static_cast<float>(static_cast<std::int32_t>(static_cast<std::uint32_t>(a) -
                                                          static_cast<std::uint32_t>(b.raw))) *
             0x1p-16F;
    }
  };
  return length_squared(vec2{difference(table.xs[listing], from.x), difference(table.ys[listing], from.y)});
}

/// Starts a window around a point on the nearest target in it, for `next_nearest`'s usual case in a third of
/// the instructions. Gives a squared distance within which it holds every target, or 0 if it cannot open.
template <bool Widest, class T>
HAILSHOT_ABSORBED float open_around(window& seen, const bucket_table& table, vec2<T> from) {
  const cell_plan& plan = table.plan;
  float sure = table.glance.sure_gap;
  if (plan.bucket_mask == 0) {
    seen.open_on_all(table);
  } else {
    const vec2<float> at = in_floats(from.x, from.y) * plan.steps_per_unit;
    if (!(abs(at.x) + abs(at.y) < precise_steps)) [[unlikely]]
      return 0;
    const auto column = static_cast<std::int32_t>(at.x), row = static_cast<std::int32_t>(at.y);
    const std::int32_t left = (column - table.glance.steps) >> plan.column_shift,
                       top = (row >> cell_shift) - 1;
    if (!seen.open_on(table, left, top, table.glance.columns)) [[unlikely]]
      return 0;
    if constexpr (Widest) {
      // The window's nearest edge is mostly farther off than it must be.
      const std::int32_t in_x = column - (left << plan.column_shift), in_y = row - top * cell_steps;
      const auto width = static_cast<std::int32_t>(table.glance.columns << plan.column_shift);
      sure = plan.sure_gap(lesser(lesser(in_x, width - in_x), lesser(in_y, 3 * cell_steps - in_y)));
    }
  }
  seen.start(table, [&](std::size_t i) HAILSHOT_ABSORBED_LAMBDA {
    return rough_gap<T>(table, i, from) + (std::is_same_v<T, float> ? window::least_measure : 0x1p-12F);
  });
  return sure;
}

/// The position of the nearest target, if the window shows at once that its squared distance is under
/// `limit`.
struct plainly_nearest {
  static constexpr std::uint32_t unsure = UINT32_MAX, beyond_limit = UINT32_MAX - 1;

  template <class Path, class Shape, class T>
  HAILSHOT_ABSORBED std::uint32_t operator()(Path /*path*/, const indexed_shapes<Shape>* targets, T x, T y,
                                             float limit) const {
    window seen;
    const float sure = open_around<false>(seen, targets->table, vec2<T>{x, y});
    if (sure == 0) [[unlikely]]
      return unsure;
    if (!(seen.ceiling() < lesser(limit, sure)))
      return limit <= sure && limit * 1.001F + 0x1p-11F < seen.floor() ? beyond_limit : unsure;
    if constexpr (std::is_same_v<T, fixed>) {
      if (!(squared_gap(vec2<T>{x, y}, middle_of(targets->shapes[seen.position()])) <= seen.ceiling()))
        return unsure;
    }
    if (!seen.is_clear<Path::value>()) [[unlikely]]
      return unsure;
    return seen.position();
  }
};

/// Writes the ranks of up to `wanted` nearest targets to `out`, and gives how many it could be sure of.
struct nearest_in_window {
  template <class Path, class Shape, class T>
  HAILSHOT_ABSORBED std::size_t operator()(Path /*path*/, const indexed_shapes<Shape>* targets, T x, T y,
                                           rank_key* out, std::size_t wanted) const {
    window seen;
    const float sure = open_around<true>(seen, targets->table, vec2<T>{x, y});
    if (sure == 0) [[unlikely]]
      return 0;
    for (std::size_t found = 0;; seen.advance()) {
      const float gap = squared_gap(vec2<T>{x, y}, middle_of(targets->shapes[seen.position()]));
      if (!(gap <= seen.ceiling() && gap < sure && seen.is_clear<Path::value>())) [[unlikely]]
        return found;
      out[found] = rank_of(gap, seen.position());
      if (++found == wanted) return found;
    }
  }
};

/// Finds the nearest listing whose rank is above `after`, by reading ever larger squares of cells. It reads
/// whole vectors of listings, as any others that it comes across do no harm. With none within `limit`, it
/// gives a rank beyond that.
template <class T>
class next_nearest {
 public:
  template <class Path>
  HAILSHOT_ABSORBED rank_key operator()(Path /*path*/, const bucket_table* table, T x, T y, float limit,
                                        rank_key after) const {
    const cell_plan plan = table->plan;
    const std::uint32_t* const starts = table->starts;
    const std::uint32_t buckets = plan.bucket_mask + 1;
    const std::int32_t across = plan.steps(x);
    const std::int32_t down = plan.steps(y);
    const bool is_precise = greater(absolute(across), absolute(down)) < precise_steps;
    const search seek{table, {x, y}, after};
    rank_key best = none;
    for (std::int32_t half = cell_steps; is_precise;) {
      const std::int32_t left = (across - half) >> plan.column_shift;
      const cell_range cells{left, (down - half) >> cell_shift, (across + half) >> plan.column_shift,
                             (down + half) >> cell_shift};
      if (cells.count() > buckets / 4 || starts[buckets] <= 9 * lanes) break;
      for (std::int32_t row = cells.top; row <= cells.bottom; row += 3) {
        const std::uint32_t a = plan.bucket_of(left, row), b = plan.bucket_of(left, row + 1),
                            c = plan.bucket_of(left, row + 2);
        const std::uint32_t columns = cells.columns();
        const auto run_from = [&](std::uint32_t from) HAILSHOT_ABSORBED_LAMBDA {
          return tags::run{starts[from], starts[lesser(from + columns, buckets)]};
        };
        best = lesser(best, seek.in(run_from(a), run_from(b), run_from(c)));
        if (const std::uint32_t end = greater(greater(a, b), c) + columns; end > buckets) [[unlikely]]
          best = lesser(best, seek.in_first(starts[end - buckets]));
      }
      if (lesser(limit, measure_in<float>(best)) < plan.sure_gap(half)) [[likely]]
        return best + 1;
      half = half * 2 + cell_steps / 2;
    }
    return seek.in_first(starts[buckets]) + 1;
  }

 private:
  static constexpr std::uint32_t lanes = HAILSHOT_HAS_VECTORS ? 16 : 1;
  static constexpr std::int32_t too_far = std::bit_cast<std::int32_t>(unlimited<float>);
  static constexpr rank_key none = rank_key{too_far} << 32;

  struct listing {
    std::int32_t gap, position;

    [[nodiscard]] HAILSHOT_ABSORBED bool before(listing other) const {
      return gap < other.gap + int{position < other.position};
    }
  };

  struct search {
    const bucket_table* table;
    vec2<T> from;
    rank_key after;

    [[nodiscard]] HAILSHOT_ABSORBED listing at(std::size_t i) const {
      const listing found{static_cast<std::int32_t>(lesser(gap_bits(*table, i, from), too_far)),
                          static_cast<std::int32_t>(table->positions[i])};
      const listing reached{static_cast<std::int32_t>(after >> 32),
                            static_cast<std::int32_t>(position_in(after))};
      return {select(reached.before(found), found.gap, too_far), found.position};
    }

    [[nodiscard]] HAILSHOT_ABSORBED rank_key in(tags::run a, tags::run b, tags::run c) const {
      const auto nearer = [](listing p, listing q) HAILSHOT_ABSORBED_LAMBDA {
        return listing{lesser(p.gap, q.gap), p.before(q) ? p.position : q.position};
      };
      const std::uint32_t longest = greater(greater(a.size(), b.size()), c.size());
      rank_key best = none;
      for (std::uint32_t done = 0; done < longest; done += lanes) {
        const std::size_t in_a = lesser(a.at + done, a.end), in_b = lesser(b.at + done, b.end),
                          in_c = lesser(c.at + done, c.end);
        for (std::size_t i = 0; i < lanes; ++i) {
          const listing found = nearer(nearer(at(in_a + i), at(in_b + i)), at(in_c + i));
          best = lesser(best, rank_key{static_cast<std::uint32_t>(found.gap)} << 32 |
                                  static_cast<std::uint32_t>(found.position));
        }
      }
      return best;
    }

    [[nodiscard]] HAILSHOT_ABSORBED rank_key in_first(std::uint32_t count) const {
      return in({0, count / 3}, {count / 3, count / 3 * 2}, {count / 3 * 2, count});
    }
  };
};

/// Offers `nearest` the targets within `range` that `accept(position)`, until no other could enter it.
/// `expected` is about how many it takes.
template <cpu_path Path, class Shape, class T, class Ranking, class Accept>
HAILSHOT_ABSORBED void search_outward(const indexed_shapes<Shape>& targets, vec2<T> from, T range,
                                      std::uint32_t expected, Ranking& nearest, const Accept& accept) {
  const shape_columns<Shape> shapes = targets.shapes;
  const cell_plan plan = targets.table.plan;
  const float limit = gap_limit(range);
  const auto gap_to = [from](const Shape& shape)
                          HAILSHOT_ABSORBED_LAMBDA { return squared_gap(from, middle_of(shape)); };
  const auto consider = [&](std::uint32_t position, float under) HAILSHOT_ABSORBED_LAMBDA {
    const float gap = gap_to(shapes[position]);
    if (gap < under && nearest.wants(rank_of(gap, position)) && accept(position))
      nearest.offer(rank_of(gap, position));
  };

  constexpr std::uint32_t room = HAILSHOT_HAS_VECTORS ? 512 : 48;
  float radius = cell_steps / plan.steps_per_unit * (0.4F * plain_root(static_cast<float>(expected)) + 0.4F);
  for (; radius < (std::is_same_v<T, float> ? 0x1p60F : 0x1p14F); radius *= 1.6F) {
    const T reach = lesser(T{radius}, range);
    std::uint32_t candidates[room + tags::sift_slack];
    const std::uint32_t found =
        run_apart<Path>(gather{plan.patch_of(bounds_of(circle<T>{from.x, from.y, reach})), 0, 0},
                        &targets.table, candidate_list{candidates, 0, room});
    if (found > room) break;
    const float sure = reach == range ? limit : gap_limit(reach) * 0.99F;
    for (std::uint32_t i = 0; i < found; ++i) consider(candidates[i], sure);
    if (nearest.full() || reach == range) return;
  }

  for (std::uint32_t first = 0; first < shapes.count; first += block_shapes) {
    const float farthest = nearest.full() ? measure_in<float>(nearest.last()) : limit;
    const auto test = [&](const Shape& shape) HAILSHOT_ABSORBED_LAMBDA {
      return all(gap_to(shape) <= farthest, exists(bounds_of(shape)));
    };
    for (auto bits = test_columns<Path>(shapes, first, test); bits != 0; bits &= bits - 1) {
      consider(first + static_cast<std::uint32_t>(std::countr_zero(bits)), limit);
    }
  }
}

/// Calls `take(position)`, nearest first, for up to `wanted` targets within `range` that `accept(position)`.
/// `after` is 0, or the rank of the nearest target if that has been refused.
template <class Shape, class T, class Accept, class Take>
HAILSHOT_INLINE void each_nearest(const indexed_shapes<Shape>& targets, rank_key after, std::size_t wanted,
                                  vec2<T> from, T range, const Accept& accept, const Take& take) {
  if (!targets.table.has_centres) return;
  // For a few, finding one after another is quickest.
  constexpr std::size_t most_tries = 8;
  const float limit = gap_limit(range);
  rank_key glanced[most_tries];
  std::size_t tries = after == 0 ? 0 : 1, sure = 0;
  if (HAILSHOT_HAS_VECTORS && tries + wanted > 1)
    sure =
        run_wide(nearest_in_window{}, &targets, from.x, from.y, +glanced, lesser(tries + wanted, most_tries));
  for (; wanted != 0 && (tries < sure || tries + wanted <= most_tries); ++tries) {
    after = tries < sure ? glanced[tries]
                         : run_wide(next_nearest<T>{}, &targets.table, from.x, from.y, limit, after);
    if (!(measure_in<float>(after) < limit)) return;
    if (!accept(position_in(after))) continue;
    take(position_in(after));
    --wanted;
  }

  using batch = ranking<HAILSHOT_HAS_VECTORS ? 64 : 16>;
  while (wanted != 0) {
    const auto expected = static_cast<std::uint32_t>(lesser(wanted, batch::capacity)) + (after == 0 ? 0 : 16);
    batch found(after, wanted);
    run_wide([&](auto path) { search_outward<path()>(targets, from, range, expected, found, accept); });
    for (const rank_key ranked : found) {
      take(position_in(ranked));
      --wanted;
    }
    if (!found.full()) return;
    after = found.last();
  }
}

}  // namespace hail::detail
