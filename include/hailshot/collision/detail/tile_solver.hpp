// Moves a vector of float circles or boxes among tiles, with the steps and the bits of wall_solver.hpp. It is
// for a horde that presses against walls, and leaves the rare cases to that solver.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hailshot/collision/detail/tile_queries.hpp"
#include "hailshot/collision/detail/wall_sweep.hpp"
#include "hailshot/simd/detail/dispatch.hpp"
#include "hailshot/storage/detail/uninitialised_array.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

template <class Map>
class tile_solver {
 public:
  struct entry {
    std::size_t position;
    skinned_body<float> body;
    float skin;
    /// Solving replaces the step with the offset, and updates the velocity.
    vec2<float> step, velocity;
  };

  tile_solver(const Map& map, bool stops, float restitution)
      : map_(map), stops_(stops), restitution_(restitution) {}

  /// Queues a body, and gives whether the queue is full.
  template <class Shape>
  bool add(std::size_t position, const Shape& shape, vec2<float> step, vec2<float> velocity) {
    const float skin = detail::skin_for(hail::bounds_of(shape));
    queue_.items[size_] = {position, detail::less_skin(shape, skin), skin, step, velocity};
    return ++size_ == max_lanes;
  }

  /// Empties the queue. Calls `solved(entry)` or `unsolved(position)` for each body.
  template <class Solved, class Unsolved>
  void flush(const Solved& solved, const Unsolved& unsolved) {
    const std::uint64_t done = size_ >= fewest && tile_space<Map>::suits(map_) ? solve_all() : 0;
    detail::for_each_bit(done, [&](std::uint32_t i) { solved(queue_.items[i]); });
    detail::for_each_bit(~done & detail::low_mask(size_),
                         [&](std::uint32_t i) { unsolved(queue_.items[i].position); });
    size_ = 0;
  }

 private:
  /// A vector takes about as long as this many bodies do one by one.
  static constexpr std::size_t fewest = 3;
  /// Enough to leave one wall and meet two. More would keep a whole vector waiting for one body.
  static constexpr int most_turns = 4;

  /// Gives a bit for each body that it solves.
  std::uint64_t solve_all() {
    for (std::size_t i = size_; i < max_lanes; ++i) queue_.items[i] = queue_.items[0];
    const auto kernel = []<class Isa>(Isa /*isa*/, tile_solver* self) HAILSHOT_WIDE_LAMBDA {
      return detail::collect_bits<Isa>(self->size_, [self](std::size_t i) HAILSHOT_WIDE_LAMBDA {
        return self->solve<Isa>(self->queue_.items + i);
      });
    };
    return detail::dispatch(kernel, this);
  }

  template <class Isa, class V = wide_of<float, Isa>>
  HAILSHOT_WIDE_INLINE truth_for<V> solve(entry* bodies) const {
    const auto read = [bodies](const auto& member)
                          HAILSHOT_WIDE_LAMBDA { return detail::load_member<Isa>(bodies, member); };
    skinned_body<V> body{read(bodies->body.low), read(bodies->body.high), read(bodies->body.inset),
                         read(bodies->body.radius)};
    const V skin = read(bodies->skin);
    wall_path<V> path{read(bodies->step), read(bodies->velocity)};
    const tile_space<Map> space(map_);
    // Wild velocities, and boxes that are inside out, have rules of their own.
    auto solved = absolute(path.velocity.x) + absolute(path.velocity.y) + absolute(path.step.x) +
                          absolute(path.step.y) <
                      0x1p100F &&
                  body.low.x <= body.high.x && body.low.y <= body.high.y;
    for (int turn = 0; turn < most_turns; ++turn) {
      wall_probe<V> probe(path.motion, skin);
      vec2<V> low = body.low + path.offset, high = body.high + path.offset;
      auto tiles = space.reached_by(vec2<V>{low.x - body.radius, low.y - body.radius},
                                    vec2<V>{high.x + body.radius, high.y + body.radius}, path.motion);
      solved = solved && tiles.fit_in(tiles.most_across);
      tiles.each_solid(map_, solved,
                       [&](const auto& column, const auto& row, const auto& exists) HAILSHOT_WIDE_LAMBDA {
                         const auto corner = [&](int further) HAILSHOT_WIDE_LAMBDA {
                           return vec2<V>{detail::tile_edge(map_.origin.x, map_.tile_size, column + further),
                                          detail::tile_edge(map_.origin.y, map_.tile_size, row + further)};
                         };
                         probe.test(body.blocked_by(corner(0), corner(1), path.offset), exists);
                       });
      const auto inside = probe.deepest.depth > 0;
      if (turn == 0 && !stops_ && hail::any(inside)) {
        path.offset += stretched(probe.deepest.normal, probe.deepest.depth + skin);
        continue;
      }
      solved = solved && !inside;
      path.advance(probe.first, skin, stops_, restitution_);
      if (!hail::any(solved && path.motion != vec2<V>{})) break;
    }
    detail::store_member<Isa, false>(bodies, bodies->step, path.offset);
    detail::store_member<Isa, false>(bodies, bodies->velocity, path.velocity);
    return solved && path.motion == vec2<V>{};
  }

  const Map& map_;
  bool stops_;
  float restitution_;
  std::size_t size_ = 0;
  uninitialised_array<entry, max_lanes> queue_;
};

}  // namespace hail::detail
