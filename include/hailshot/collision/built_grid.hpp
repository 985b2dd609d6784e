// A grid with a pool's entities in it, and everything that can be asked of one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "hailshot/collision/indexing.hpp"
#include "hailshot/collision/nearest.hpp"
#include "hailshot/collision/target_finder.hpp"

namespace hail {
namespace detail {

/// A grid's memory, whatever its capacity.
struct grid_space {
  tally* builds;
  word* words;
  std::uint32_t* starts;
  std::uint64_t* tags;
};

struct anything {
  template <class Row>
  constexpr bool operator()(const Row& /*row*/) const {
    return true;
  }
};

template <class Bodies>
float usual_size_of(const Bodies& shots) {
  return sample(shots.count(), [&](std::uint32_t i) { return shots.shape(i); }).usual_size();
}

}  // namespace detail

/// What `grid.build(targets)` gives. It sees the targets' shapes as they were then, and never reports one
/// that has died since. It counts as an open loop over their pool, so keep it in a block that ends when its
/// queries do.
template <class Shaped>
class built_grid {
  using bodies = detail::bodies<Shaped>;
  using shape_type = detail::shape_in<bodies>;
  using T = detail::number_of<shape_type>;

 public:
  using handle_type = decltype(std::declval<bodies&>().loop.handle_at(0));

  built_grid(detail::grid_space lent_space, const Shaped& shaped_targets,
             float shot_size = detail::indexer<shape_type>::unknown)
      : space_(lent_space), targets_(shaped_targets), shot_size_(shot_size) {
    index_anew();
  }

  /// Calls `f(shot, target)` for each overlapping pair, in the order of two nested loops with the shots
  /// outside.
  template <class Shots, class F>
  void collide(Shots&& shots, F&& f) const {
    const detail::bodies firing(detail::reshaped<detail::without_velocity>(shots));
    using shot_type = detail::shape_in<decltype(firing)>;
    detail::word block[detail::block_shapes * detail::words_in<shot_type>];
    for (std::uint32_t first = 0; first < firing.count() && targets_.count() != 0;
         first += detail::block_shapes) {
      const std::uint32_t count = lesser(firing.count() - first, detail::block_shapes);
      detail::copy_shapes(block, firing, first, count);
      detail::pair_finder<shot_type, shape_type> finder(index(), block, count);
      deliver(finder, firing, first, f);
    }
  }

  /// Calls `f(a, b)` once for each overlapping pair of targets, `a` being the earlier in loop order.
  template <class F>
  void pairs(F&& f) const {
    using shot_type = decltype(detail::at_start(shape_type{}));
    detail::word block[detail::block_shapes * detail::words_in<shot_type>];
    for (std::uint32_t first = 0; first < targets_.count(); first += detail::block_shapes) {
      std::memcpy(block, index().shapes.block(first), sizeof block);
      detail::pair_finder<shot_type, shape_type, true> finder(
          index_, block, lesser(targets_.count() - first, detail::block_shapes), first);
      deliver(finder, targets_, first, f);
    }
  }

  /// Calls `f(shot, target, contact)` for each pair that meets during this tick: shot by shot, earliest
  /// first.
  template <class Shots, class F>
  void sweep(Shots&& shots, F&& f) const {
    if constexpr (!std::is_same_v<shape_type,
                                  detail::shape_in<detail::bodies<decltype(swept(targets_.source))>>>) {
      // This index does not cover the targets' paths.
      built_grid<decltype(swept(targets_.source))>(space_, swept(targets_.source)).sweep(shots, f);
    } else {
      const detail::bodies firing(swept(shots));
      using shot_type = detail::shape_in<decltype(firing)>;
      static_assert(detail::is_moving<shot_type>,
                    "hailshot: a sweep needs shots with fields vx and vy, or a hail::moving shape");
      detail::word block[detail::block_shapes * detail::words_in<shot_type>];
      for (std::uint32_t first = 0; first < firing.count() && targets_.count() != 0;
           first += detail::block_shapes) {
        const std::uint32_t count = lesser(firing.count() - first, detail::block_shapes);
        detail::copy_shapes(block, firing, first, count);
        sweep_block(detail::shape_columns<shot_type>{block, count}, firing, first, f);
      }
    }
  }

  /// Calls `f(target)`, in loop order, for each target that `area` overlaps: a shape, or a row with the
  /// fields of one.
  template <class Area, class F>
  void query(const Area& area, F&& f) const {
    const std::uint64_t area_mask = detail::mask_of(area);
    each_candidate(shape_of(area), [&](std::uint32_t target) {
      return !targets_.takes(target, area_mask) || detail::report(f, targets_.loop[target]);
    });
  }

  /// Calls `f(target, contact)`, nearest first, for each target that `body` would meet on its way. The
  /// targets stand still.
  template <class Body, class F>
  void cast(const Body& body, F&& f) const {
    const auto mover = detail::as_moving(detail::swept_shape_of(body));
    const std::uint64_t body_mask = detail::mask_of(body);
    const auto contact_with = [&](std::uint32_t target) {
      return hail::sweep(mover, detail::at_start(index().shapes[target]));
    };
    detail::walk_path(mover, index().table.plan, targets_.count(),
                      [&](const box<float>& piece, T from, T until) {
                        return detail::visit_ranked(
                            [&](detail::ranking& earliest) {
                              each_candidate(detail::piece_of_path{piece}, [&](std::uint32_t target) {
                                const contact<T> found = contact_with(target);
                                if (found && found.time >= from && found.time < until)
                                  earliest.offer(detail::rank_of(found.time, target));
                                return true;
                              });
                            },
                            [&](std::uint32_t target) {
                              const contact<T> found = contact_with(target);
                              return !found || !targets_.takes(target, body_mask) ||
                                     detail::report(f, targets_.loop[target], found);
                            });
                      });
  }

  /// `cast` for a point that goes from `from` by `by`.
  template <class F>
  void ray(vec2<T> from, vec2<T> by, F&& f) const {
    cast(moving{circle<T>{from.x, from.y, {}}, by.x, by.y}, f);
  }

  /// The live target whose centre is nearest to `from`, of those less than `range` away for which
  /// `filter(target)` holds, or the null handle. The earlier in loop order wins a tie. `filter` must only
  /// read.
  template <class Filter = detail::anything>
  [[nodiscard]] handle_type nearest(vec2<T> from, T range = detail::unlimited<T>,
                                    const Filter& filter = {}) const {
    const detail::lowest_rank found = search(detail::lowest_rank{}, from, range, 1, filter);
    return found.full() ? targets_.loop.handle_at(detail::position_in(found.last())) : handle_type{};
  }

  /// Fills `out` with the nearest such targets, nearest first, and gives how many there were.
  template <class Filter = detail::anything>
  std::size_t nearest(std::span<handle_type> out, vec2<T> from, T range = detail::unlimited<T>,
                      const Filter& filter = {}) const {
    std::size_t count = 0;
    for (detail::rank_key after = 0; count < out.size();) {
      const auto expected = static_cast<std::uint32_t>(lesser(out.size(), count + detail::ranking::capacity));
      const detail::ranking found =
          search(detail::ranking(after, out.size() - count), from, range, expected, filter);
      for (const detail::rank_key ranked : found)
        out[count++] = targets_.loop.handle_at(detail::position_in(ranked));
      if (!found.full()) break;
      after = found.last();
    }
    return count;
  }

  /// Calls `f(shape)` for each live target that `area` overlaps.
  template <class F>
  void each_wall(const box<T>& area, F&& f) const {
    static_assert(detail::is_box<decltype(detail::at_start(shape_type{}))>, "hailshot: walls must be boxes");
    each_candidate(area, [&](std::uint32_t target) {
      if (targets_.alive(target)) f(detail::at_start(index_.shapes[target]));
      return true;
    });
  }

 private:
  HAILSHOT_NOINLINE void index_anew() const {
    build_ = *space_.builds = detail::plus(*space_.builds, 1);
    index_ = {{{}, space_.starts, space_.tags}, {space_.words, targets_.count()}};
    detail::copy_shapes(space_.words, targets_, 0, targets_.count());
    detail::indexer<shape_type>::build(index_.table, index_.shapes, shot_size_);
  }

  /// Takes the grid back if it has been built for something else meanwhile.
  HAILSHOT_INLINE const detail::indexed_shapes<shape_type>& index() const {
    if (*space_.builds != build_) [[unlikely]]
      index_anew();
    return index_;
  }

  /// Whether a callback has built the grid since `seen`, so that a search must restart. The index is then
  /// ready for that.
  HAILSHOT_INLINE bool rebuilt_since(detail::tally& seen) const {
    if (*space_.builds == seen) [[likely]]
      return false;
    index();
    seen = build_;
    return true;
  }

  template <class Finder, class Firing, class F>
  HAILSHOT_INLINE void deliver(Finder& finder, const Firing& firing, std::uint32_t first, F& f) const {
    namespace code = detail::pair_code;
    std::uint32_t stopped = ~std::uint32_t{0};
    for (detail::tally seen = build_; finder.find();) {
      for (const std::uint32_t pair : finder) {
        const std::uint32_t shot = first + code::shot(pair);
        const std::uint32_t target = code::target(pair);
        if (shot == stopped || !firing.alive(shot) || !targets_.takes(target, firing.mask(shot))) continue;
        if (!detail::report(f, firing.loop[shot], targets_.loop[target])) stopped = shot;
        if (rebuilt_since(seen)) {
          finder.restart_at(pair + 1);
          break;
        }
      }
      const std::uint32_t current = first + finder.current_shot();
      if (finder.has_more() && (current == stopped || !firing.alive(current))) finder.skip_shot();
    }
  }

  /// Calls `visit(position)` for what a `pair_finder` lists for one shape, until it gives false.
  template <class Shape, class Visit>
  HAILSHOT_INLINE void each_candidate(const Shape& shape, Visit&& visit) const {
    detail::target_finder<Shape, shape_type> finder(index(), shape);
    for (detail::tally seen = build_; finder.find();) {
      for (const std::uint32_t target : finder) {
        if (!visit(target)) return;
        if (rebuilt_since(seen)) {
          finder.restart_at(target + 1);
          break;
        }
      }
    }
  }

  template <class Shot, class Firing, class F>
  HAILSHOT_INLINE void sweep_block(detail::shape_columns<Shot> shots, const Firing& firing,
                                   std::uint32_t first, F& f) const {
    namespace code = detail::pair_code;
    detail::pair_finder<Shot, shape_type> finder(index(), shots.words, shots.count);
    for (detail::tally seen = build_; finder.find();) {
      for (const std::uint32_t* next = finder.begin(); next != finder.end();) {
        const std::uint32_t* const run = next;
        const std::uint32_t in_block = code::shot(*run);
        while (++next != finder.end() && code::shot(*next) == in_block) {
        }
        bool run_is_whole = in_block != finder.current_shot();
        if (!run_is_whole) finder.skip_shot();
        const Shot mover = shots[in_block];
        const std::uint32_t shot = first + in_block;
        const auto visit = [&](std::uint32_t target) {
          if (!firing.alive(shot)) return false;
          const contact<T> found = hail::sweep(mover, index().shapes[target]);
          return !found || !targets_.takes(target, firing.mask(shot)) ||
                 detail::report(f, firing.loop[shot], targets_.loop[target], found);
        };
        const auto offer_all = [&](detail::ranking& earliest) {
          const auto offer = [&](std::uint32_t target) {
            if (const auto found = hail::sweep(mover, index_.shapes[target]))
              earliest.offer(detail::rank_of(found.time, target));
            return true;
          };
          if (run_is_whole) {
            for (const std::uint32_t* pair = run; pair != next; ++pair) offer(code::target(*pair));
          } else {
            each_candidate(detail::piece_of_path{detail::rough_bounds(mover)}, offer);
          }
          run_is_whole = false;
        };
        if (run_is_whole && next == run + 1) {
          visit(code::target(*run));
        } else if (firing.alive(shot)) {
          detail::visit_ranked(offer_all, visit);
        }
        if (rebuilt_since(seen)) {
          finder.restart_at(code::of(in_block + 1, 0));
          break;
        }
      }
    }
  }

  template <class Ranking, class Filter>
  Ranking search(Ranking found, vec2<T> from, T range, std::uint32_t expected, const Filter& filter) const {
    const auto accept = [this, &filter](std::uint32_t target) {
      const auto viewed = targets_.loop[target];
      return targets_.alive(target) && static_cast<bool>(filter(viewed));
    };
    index();
    return detail::run_wide([&](auto path) {
      Ranking kept = found;
      detail::search_outward<path()>(index_, from, range, expected, kept, accept);
      return kept;
    });
  }

  detail::grid_space space_;
  bodies targets_;
  float shot_size_;
  mutable detail::tally build_{};
  mutable detail::indexed_shapes<shape_type> index_{};
};

}  // namespace hail
