// How the steering terms read a pool: a batch at a time, as columns, to pick out the few entities that
// matter.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/math/body.hpp"
#include "hailshot/pool/marks.hpp"
#include "hailshot/storage/fields.hpp"
#include "hailshot/storage/word.hpp"

namespace hail::detail {

/// What a term needs of each entity. Each includes those before it.
enum class sight : std::uint8_t { position, radius, velocity };

/// What an entity lacks, or a term does not need, is zero.
template <number T>
struct sighting {
  vec2<T> position{};
  T radius{};
  vec2<T> velocity{};
};

template <sight Sight, class Row>
HAILSHOT_ABSORBED constexpr sighting<coordinate<Row>> sighting_of(const Row& b) {
  sighting<coordinate<Row>> seen{position_of(b)};
  if constexpr (Sight >= sight::radius && requires { b.radius; }) seen.radius = read(b.radius);
  if constexpr (Sight >= sight::velocity && self_moving<Row>) seen.velocity = velocity_of(b);
  return seen;
}

inline constexpr bool sees_in_vectors = HAILSHOT_WIDE_CALLBACKS && HAILSHOT_HAS_VECTORS;
inline constexpr std::size_t sighting_batch = 256;

/// Room for N sightings, left unwritten.
template <number T, sight Sight, std::size_t N>
class alignas(4 * lane_group) sighting_columns {
 public:
  HAILSHOT_ABSORBED void put(std::size_t i, sighting<T> seen) {
    position_[i] = {to_word(seen.position.x), to_word(seen.position.y)};
    if constexpr (Sight >= sight::radius) radius_[i] = to_word(seen.radius);
    if constexpr (Sight >= sight::velocity)
      velocity_[i] = {to_word(seen.velocity.x), to_word(seen.velocity.y)};
  }
  HAILSHOT_ABSORBED sighting<T> operator[](std::size_t i) const {
    sighting<T> seen{{from_word<T>(position_[i].x), from_word<T>(position_[i].y)}};
    if constexpr (Sight >= sight::radius) seen.radius = from_word<T>(radius_[i]);
    if constexpr (Sight >= sight::velocity)
      seen.velocity = {from_word<T>(velocity_[i].x), from_word<T>(velocity_[i].y)};
    return seen;
  }

 private:
  /// Where the two are neighbours in a record, one move copies both.
  struct pair {
    word x, y;
  };

  pair position_[N], velocity_[Sight >= sight::velocity ? N : 1];
  word radius_[Sight >= sight::radius ? N : 1];
};

/// Whether every field that `Sight` reads is a column of the pool.
template <sight Sight, class Pool, HAILSHOT_ENTITY Entity>
constexpr bool reads_columns(const value<Entity>* /*entity*/) {
  using places = Entity<one_byte>;  // Each field's offset is its number.
  std::size_t last = 0;
  // A static member or a function of the same name has no `byte`, and needs no column.
  if constexpr (requires(places p) { p.x.byte; }) last = offsetof(places, x);
  if constexpr (requires(places p) { p.y.byte; }) last = greater(last, offsetof(places, y));
  if constexpr (Sight >= sight::radius && requires(places p) { p.radius.byte; })
    last = greater(last, offsetof(places, radius));
  if constexpr (Sight >= sight::velocity && requires(places p) { p.vx.byte; })
    last = greater(last, offsetof(places, vx));
  if constexpr (Sight >= sight::velocity && requires(places p) { p.vy.byte; })
    last = greater(last, offsetof(places, vy));
  return Pool::is_columnar && last < Pool::layout_type::column_count;
}

/// It stands apart so that it stays a scalar loop, which is quicker than what compilers make of it in
/// vectors.
template <sight Sight, class Pool, class Columns>
HAILSHOT_NOINLINE void gather_sightings(const Pool& pool, std::size_t first, std::size_t count, Columns& to) {
  const auto loop = pool.loop();
  HAILSHOT_UNROLL_8
  for (std::size_t i = 0; i < count; ++i) to.put(i, sighting_of<Sight>(loop[first + i]));
}

/// Some neighbouring positions of a loop. Dead ones can be read too.
template <cpu_path Path, bool InGroups, class Loop, class Read>
struct sighted_batch {
  const Loop& loop;
  std::size_t first, count;
  Read at;

  /// Calls `act(sighting)`, in order, for each live entity that passes `test(sighting)`.
  template <class Test, class Act>
  HAILSHOT_ABSORBED void each_that(Test test, const Act& act) const {
    if (!InGroups || count < lane_group) {
      for (std::size_t i = 0; i < count; ++i) {
        if (test(at(i)) && loop.alive(first + i)) act(at(i));
      }
      return;
    }
    for (std::size_t block = 0; block < count; block += 64) {
      std::uint64_t passed = 0;
      for (std::size_t group = block; group < lesser(count, block + 64); group += 16) {
        const std::size_t start = lesser(group, count - 16);  // The last group overlaps the one before.
        std::int32_t flags[16];
        for (std::size_t i = 0; i < 16; ++i) flags[i] = -int{test(at(start + i))};
        passed |= std::uint64_t{signs_of_16<Path>(flags) >> (group - start)} << (group - block);
      }
      for (; passed != 0; passed &= passed - 1) {
        const std::size_t i = block + static_cast<std::size_t>(std::countr_zero(passed));
        if (loop.alive(first + i)) act(at(i));
      }
    }
  }
};

/// Calls `visit(sighted_batch)` for each batch of the pool, inside one vector kernel.
template <sight Sight, class Pool, class Visit>
HAILSHOT_INLINE void each_batch(const Pool& pool, const Visit& visit) {
  using entity = typename Pool::value_type;
  // In a smaller pool, a loop over a whole group would draw a warning although it never runs.
  constexpr bool in_groups = sees_in_vectors && Pool::capacity() >= lane_group;
  const auto kernel = [](auto path, const Pool* of, const Visit* given) HAILSHOT_ABSORBED_LAMBDA {
    const Visit own = *given;
    const auto loop = of->loop();
    for (std::size_t first = 0; first < loop.extent(); first += sighting_batch) {
      const std::size_t count = lesser(loop.extent() - first, sighting_batch);
      const auto visit_with = [&](auto at) HAILSHOT_ABSORBED_LAMBDA {
        own(sighted_batch<path(), in_groups, decltype(loop), decltype(at)>{loop, first, count, at});
      };
      if constexpr (!in_groups || reads_columns<Sight, Pool>(static_cast<const entity*>(nullptr))) {
        visit_with([&loop, first](std::size_t i)
                       HAILSHOT_ABSORBED_LAMBDA { return sighting_of<Sight>(loop[first + i]); });
      } else {
        sighting_columns<coordinate<entity>, Sight, sighting_batch> gathered;
        gather_sightings<Sight>(*of, first, count, gathered);
        visit_with([&gathered](std::size_t i) HAILSHOT_ABSORBED_LAMBDA { return gathered[i]; });
      }
    }
  };
  if constexpr (sees_in_vectors) {
    run_wide(kernel, &pool, &visit);
  } else {
    kernel(path_constant<cpu_path::portable>{}, &pool, &visit);
  }
}

/// Sightings that passed a test. The rest of the columns hold harmless values.
template <number T, sight Sight>
struct shortlist {
  sighting_columns<T, Sight, lane_group> seen{};
  std::size_t count = 0;
};

/// Calls `take(shortlist)` until it has had each live entity that passes `test(sighting)`, in loop order.
template <sight Sight, class Pool, class Test, class Take>
HAILSHOT_INLINE void each_shortlist(const Pool& pool, const Test& test, const Take& take) {
  shortlist<coordinate<typename Pool::value_type>, Sight> list;
  each_batch<Sight>(pool, [test, &take, &list](const auto& batch) HAILSHOT_ABSORBED_LAMBDA {
    std::size_t count = list.count;
    batch.each_that(test, [&](auto seen) HAILSHOT_ABSORBED_LAMBDA {
      list.seen.put(count++, seen);
      if (count != lane_group) return;
      list.count = count;
      take(list);
      count = 0;
    });
    list.count = count;
  });
  if (list.count != 0) take(list);
}

}  // namespace hail::detail
