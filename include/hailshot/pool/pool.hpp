// The three pools and their shared interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "hailshot/fwd.hpp"
#include "hailshot/pool/detail/core.hpp"
#include "hailshot/pool/detail/each.hpp"
#include "hailshot/pool/detail/each_if.hpp"
#include "hailshot/pool/detail/loop.hpp"
#include "hailshot/pool/detail/parallel.hpp"
#include "hailshot/pool/detail/sort.hpp"
#include "hailshot/pool/detail/step.hpp"
#include "hailshot/pool/detail/step_wide.hpp"
#include "hailshot/pool/detail/views.hpp"
#include "hailshot/pool/detail/wide_handle.hpp"
#include "hailshot/pool/options.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

inline constexpr std::size_t most_entities = std::size_t{1} << 28;

template <removal Removal, HAILSHOT_ENTITY Entity, std::size_t N, class Options>
class basic_pool {
  static_assert(N > 0 && N <= most_entities, "hailshot: the capacity must be from 1 to 268,435,456");
  static_assert(sizeof(typename Options::handle_half) == 4 || N <= 0x10000,
                "hailshot: short_handles allows a capacity of at most 65,536");
  using core = pool_core<Removal, Entity, N, Options>;

 public:
  using value_type = value<Entity>;
  using row_type = row<Entity>;
  using const_row_type = const_row<Entity>;
  using handle_type = typename core::handle_type;
  using layout_type = typename Options::layout_type;
  using iterator = pool_iterator<core>;
  using const_iterator = pool_iterator<const core>;

  /// Loops run in spawn order, until a sort sets another.
  static constexpr bool keeps_order = core::keeps_order;
  /// Neighbouring positions are neighbours in each column, so a loop over them can vectorise.
  static constexpr bool is_columnar = core::is_columnar;

  [[nodiscard]] static constexpr std::size_t capacity() { return N; }
  [[nodiscard]] std::size_t size() const { return core_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  /// The pool is full at this many entities. It starts as the capacity.
  [[nodiscard]] std::size_t limit() const { return core_.limit(); }
  /// Entities beyond a lowered limit live on. A limit above the capacity gives false, and sets the capacity.
  bool set_limit(std::size_t most) {
    core_.withheld = static_cast<std::uint32_t>(most < N ? N - most : 0);
    return most <= N;
  }
  /// How many more fit now. Room freed inside a loop returns when the outermost one ends.
  [[nodiscard]] std::size_t room() const { return core_.room(); }
  /// Whether one of the pool's loops is running.
  [[nodiscard]] bool in_loop() const { return core_.in_loop(); }
  /// The most room ever in use at once: the capacity that would have sufficed.
  [[nodiscard]] std::size_t peak() const { return core_.slots.touched(); }
  /// How many spawns have been refused.
  [[nodiscard]] std::uint64_t dropped() const { return core_.dropped; }

  /// A full pool changes nothing, counts a drop and gives the null handle.
  handle_type spawn(const value_type& entity) { return core_.spawn(entity); }
  /// Spawns a copy of the entity that a row views, which may be in this pool.
  template <class Row>
    requires(std::is_same_v<Row, row_type> || std::is_same_v<Row, const_row_type>)
  handle_type spawn(const Row& viewed) {
    return core_.spawn(hail::value_of(viewed));
  }

  /// Spawns `make(0)`, `make(1)` and so on, as many of `count` as fit. Gives that number and counts the rest
  /// as drops.
  template <class Make>
  std::size_t spawn_many(std::size_t count, Make&& make) {
    const std::size_t fitting = can_evict() || count < room() ? count : room();
    core_.dropped += count - fitting;
    std::size_t spawned = 0;
    for (std::size_t i = 0; i < fitting; ++i) spawned += static_cast<bool>(core_.spawn(make(i)));
    return spawned;
  }
  std::size_t spawn_many(std::span<const value_type> entities) {
    return spawn_block(entities.size(),
                       [first = entities.data()](std::size_t i) -> const value_type& { return first[i]; });
  }

  /// A quicker `spawn_many`, for a `make` that does not use the pool or throw. To fill whole vectors
  /// it may call `make` up to the next multiple of `Group`, and discard the extra entities.
  template <std::size_t Group = 1, class Make>
  std::size_t spawn_block(std::size_t count, Make make) {
    core_.settle();
    const std::size_t first = core_.extent;
    constexpr bool in_vectors = may_vectorise && is_columnar && N >= Group;
    constexpr std::size_t extra = in_vectors ? Group - 1 : 0;
    if (first + extra > N || count > N - (first + extra) || first + count > limit())
      return spawn_many(count, make);
    core_.claim(static_cast<std::uint32_t>(count));
    if constexpr (in_vectors) {
      detail::run_vectorised(fill_vectors<Group>{}, &core_, make, first, (count + extra) / Group);
    } else if constexpr (std::is_reference_v<decltype(make(count))>) {
      for (std::size_t i = 0; i < count; ++i) core_.rows.copy_in(core_.row_at(first + i), make(i));
    } else {
      for (std::size_t i = 0; i < count; ++i) core_.rows.store(core_.row_at(first + i), make(i));
    }
    return count;
  }

  /// Whether `count` more would fit. If not, they are all counted as drops.
  bool admits(std::size_t count) {
    if (count <= (can_evict() ? limit() : room())) return true;
    core_.dropped += count;
    return false;
  }

  /// Like `spawn_many`, but spawns none, and counts them all as drops, unless all fit.
  template <class Make>
  bool spawn_all(std::size_t count, Make&& make) {
    return admits(count) && spawn_many(count, make) == count;
  }
  bool spawn_all(std::span<const value_type> entities) {
    return admits(entities.size()) && spawn_many(entities) == entities.size();
  }

  /// False if the entity was dead already.
  bool kill(handle_type h) { return core_.holds(h) && core_.kill(core_.position_of(h.slot)); }
  HAILSHOT_INLINE bool kill(const const_row_type& viewed) {
    const std::uint32_t position = core_.find(viewed);
    return position != core::nowhere && core_.kill(position);
  }
  template <template <class> class F>
    requires(is_wide_row<Entity<F>>)
  bool kill(const Entity<F>& /*viewed*/) {
    static_assert(sizeof(Entity<F>) == 0,
                  "hailshot: kill takes one entity, and a wide row is several; return false from step_wide, "
                  "or use each_if");
    return false;
  }
  /// Kills every entity. Their handles stay dead, and `dropped` and `peak` keep their values.
  void clear() { core_.clear(); }

  [[nodiscard]] HAILSHOT_INLINE bool alive(handle_type h) const { return core_.alive(h); }
  /// Tests false once the entity is dead; otherwise `*` and `->` give its row.
  [[nodiscard]] HAILSHOT_INLINE optional_row<core> get(handle_type h) { return {core_, h}; }
  [[nodiscard]] HAILSHOT_INLINE optional_row<const core> get(handle_type h) const { return {core_, h}; }

  [[nodiscard]] HAILSHOT_INLINE handle_type handle_of(const const_row_type& viewed) const {
    const std::uint32_t position = core_.find(viewed);
    return position == core::nowhere ? handle_type{} : core_.handle_for(core_.slot_at.items[position]);
  }
  [[nodiscard]] HAILSHOT_INLINE static value_type value_of(const const_row_type& viewed) {
    return hail::value_of(viewed);
  }

  /// Calls `f(row)` once for each entity that is alive now and still is at its turn. `f` may do anything to
  /// the pool but sort it or assign to it.
  template <class F>
  void each(F&& f) {
    detail::visit_rows(core_, f);
  }
  template <class F>
  void each(F&& f) const {
    detail::visit_rows(settled(), f);
  }

  /// Like `each`, but a `false` from `f` kills the entity. `f` may also return nothing.
  template <class F>
  void step(F&& f) {
    const open_loop<core> open(core_);
    detail::step_rows(core_, static_cast<F&&>(f), open.extent(), open.is_outermost());
  }

  template <class F>
  void step(F&& /*f*/) const {
    static_assert(sizeof(F*) == 0, "hailshot: step can kill, so it needs a pool that is not const; use each");
  }

  /// `step` on the caller's job system, with the same result. `parallel_for(count, job)` must call `job(i)`
  /// once for each i below `count`, on any threads, and return when all are done. `f` may change only its own
  /// row.
  template <class ParallelFor, class F>
  void step(ParallelFor&& parallel_for, const F& f) {
    detail::step_in_jobs(core_, parallel_for, f);
  }

  /// `step` on several entities at once, each of whose fields is a `hail::wide` value. It leaves the pool as
  /// `step(f)` would. `f` may change only its own rows and add `hail::count`s to integers, and must not use
  /// the pool.
  template <class F>
  void step_wide(F&& f) {
    if constexpr (has_simd) {
      detail::step_wide_rows(core_, static_cast<F&&>(f));
    } else {
      step(static_cast<F&&>(f));
    }
  }

  template <class F>
  void step_wide(F&& /*f*/) const {
    static_assert(sizeof(F*) == 0,
                  "hailshot: step_wide can kill, so it needs a pool that is not const; use each_if");
  }

  /// `step_wide` on the caller's job system. `f` runs on several threads, so it cannot add to a plain
  /// integer.
  template <class ParallelFor, class F>
  void step_wide(ParallelFor&& parallel_for, const F& f) {
    if constexpr (has_simd) {
      detail::step_wide_in_jobs(core_, parallel_for, f);
    } else {
      step(parallel_for, f);
    }
  }

  /// `each` for the entities that pass a wide test: `each([&](auto b) { if (test(b)) action(b); })`. `test`
  /// only reads, and may be called more than once for an entity. `action` is a plain callback, and may do
  /// anything.
  template <class Test, class Action>
  void each_if(const Test& test, Action&& action) {
    detail::visit_matches(core_, test, action);
  }
  template <class Test, class Action>
  void each_if(const Test& test, Action&& action) const {
    detail::visit_matches(settled(), test, action);
  }

  /// An open loop by position, for writing new kinds of loop.
  [[nodiscard]] HAILSHOT_INLINE open_loop<core> loop() { return open_loop<core>(core_); }
  [[nodiscard]] HAILSHOT_INLINE open_loop<const core> loop() const {
    return open_loop<const core>(settled());
  }

  /// For range-for and algorithms, during which a game may change fields but not kill.
  [[nodiscard]] iterator begin() {
    core_.settle();
    if (!core_.loop) core_.close_gaps();
    return {core_, 0};
  }
  [[nodiscard]] iterator end() { return {core_, core_.extent}; }
  [[nodiscard]] const_iterator begin() const { return {settled(), 0}; }
  [[nodiscard]] const_iterator end() const { return {settled(), settled().extent}; }

  /// A stable sort by `key(row)`, smallest first, in linear time. Handles stay valid.
  /// `key` is called several times for each row, and must not use the pool.
  template <class Key>
  void sort_by(Key&& key) {
    core_.settle();
    if (!HAILSHOT_CHECK(!core_.loop, "a pool cannot be sorted inside one of its loops")) return;
    core_.close_gaps();
    detail::sort_rows(core_, key);
  }

  /// The entity with each field as a `std::span` (`soa`) or a `hail::strided` (other layouts), valid until
  /// the next spawn or kill. It is not const, as it closes gaps. A `slot_pool`'s are by slot, dead ones too:
  /// see `slots()`.
  [[nodiscard]] auto columns() {
    const std::size_t count = dense_extent();
    return core_.rows.columns(core::rows_move ? count : peak());
  }

  /// The slot of each live entity, in loop order, valid until the next spawn or kill.
  [[nodiscard]] std::span<const typename core::index> slots() {
    return {core_.slot_at.items, dense_extent()};
  }

  /// Like assignment, but its cost follows `other.peak()` and not the capacity.
  void assign(const basic_pool& other) {
    if (this != &other &&
        HAILSHOT_CHECK(!core_.in_loop(), "a pool cannot be assigned to inside one of its loops"))
      core_.assign(other.core_);
  }

 private:
  friend struct pool_access;
  friend struct pool_image;

  HAILSHOT_INLINE const core& settled() const {
    core_.settle();
    return core_;
  }

  bool can_evict() const { return Options::evicts && !core_.in_loop(); }

  std::size_t dense_extent() {
    core_.settle();
    if (!HAILSHOT_CHECK(!core_.loop, "a pool's columns cannot be taken inside one of its loops")) return 0;
    core_.close_gaps();
    return core_.extent;
  }

  mutable core core_;  // A const pool changes only in `settled`, and only if it was copied inside a loop.
};

/// Lets the library's other modules reach a pool's core.
struct pool_access {
  template <class Pool>
  HAILSHOT_INLINE static auto& core(Pool& pool) {
    if constexpr (std::is_const_v<Pool>) {
      return pool.settled();
    } else {
      pool.core_.settle();
      return pool.core_;
    }
  }

  /// The same, but it moves no rows, even in a copy that was made inside a loop.
  template <class Pool>
  HAILSHOT_INLINE static auto& unsettled_core(Pool& pool) {
    return pool.core_;
  }
};

template <class... Options>
using pool_options = with_options<default_options<soa>, Options...>;

}  // namespace detail

/// The fastest pool. The last entity moves into a dead one's place, so there is no order.
template <HAILSHOT_ENTITY Entity, std::size_t N, class Layout, class... Options>
class pool
    : public detail::basic_pool<detail::removal::swap, Entity, N, detail::pool_options<Layout, Options...>> {
 public:
  constexpr pool() {}
};

/// Keeps spawn order, so overlapping sprites never flicker. Gaps are closed once for each loop.
template <HAILSHOT_ENTITY Entity, std::size_t N, class Layout, class... Options>
class ordered_pool
    : public detail::basic_pool<detail::removal::shift, Entity, N, detail::pool_options<Layout, Options...>> {
 public:
  constexpr ordered_pool() {}
};

/// Keeps spawn order and never moves an entity in memory. Its loops jump about, which is why it defaults to
/// `aos`.
template <HAILSHOT_ENTITY Entity, std::size_t N, class Layout, class... Options>
class slot_pool
    : public detail::basic_pool<detail::removal::unlist, Entity, N,
                                detail::with_options<detail::default_options<aos>, Layout, Options...>> {
 public:
  constexpr slot_pool() {}
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
