// Moves a body among walls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/bodies.hpp"
#include "hailshot/collision/detail/tile_solver.hpp"
#include "hailshot/collision/detail/wall_solver.hpp"
#include "hailshot/collision/tiles.hpp"
#include "hailshot/pool/pool.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// At a wall the velocity becomes zero, loses the part that points into the wall, or is mirrored.
enum class at_wall : std::uint8_t { stop, slide, bounce };

/// Goes where an `at_wall` goes: a bounce that keeps only a part of the speed into the wall. `restitution` is
/// from 0, which slides, to 1, which is `at_wall::bounce`, and at most 2.
template <number T>
struct rebound {
  T restitution = 1;
};

template <class Part>
rebound(Part) -> rebound<detail::number_among<Part>>;

template <number T>
struct travel {
  /// How far the body got this tick, and its velocity afterwards.
  vec2<T> offset{}, velocity{};
  /// The first wall that it met, if any, and how many it met.
  contact<T> first{};
  int hits = 0;
};

namespace detail {

/// An `at_wall` or a `rebound`.
template <class T>
struct wall_response {
  bool stops = false;
  T restitution{};

  constexpr wall_response(at_wall kind)
      : stops(kind == at_wall::stop), restitution(kind == at_wall::bounce ? 1 : 0) {}
  constexpr wall_response(rebound<T> bounce) : restitution(hail::clamp(bounce.restitution, T{0}, T{2})) {}
};

/// It is out of line so that the loop which calls it, and seldom needs it, stays small.
template <class Shape, class Walls, class T>
HAILSHOT_NOINLINE HAILSHOT_FLATTEN constexpr travel<T> travel_near_walls(const moving<Shape>& step,
                                                                         vec2<T> velocity, const Walls& walls,
                                                                         wall_response<T> response) {
  const moving<Shape> body = with_finite_motion(step);
  if (!exists(hail::bounds_of(body)) || !exists(hail::bounds_of(body.shape)))
    return {{step.vx, step.vy}, velocity};
  const auto speed = with_finite_motion(moving{circle<T>{}, velocity.x, velocity.y});
  const auto moved =
      wall_solver<Shape, Walls>(body.shape, walls)
          .run(motion_of(body), motion_of(speed), response.stops, to_real(response.restitution));
  return {from_real(moved.offset), from_real(moved.velocity), as_contact(moved.first), moved.hits};
}

/// As `set_velocity`, but a body with a negative `speed` keeps flying backwards.
template <class Body, class T>
constexpr void deflect(Body&& body, vec2<T> velocity) {
  if constexpr (!cartesian<Body>) {
    if (hail::speed_of(body) < 0 && velocity != vec2<T>{})
      return hail::launch(body, hail::angle_of(-velocity), -hail::length(velocity));
  }
  hail::set_velocity(body, velocity);
}

struct ignore_hit {
  constexpr void operator()(const auto& /*row*/, const auto& /*contact*/) const {}
};

}  // namespace detail

/// `dt` ticks of a moving shape among `walls`: a `tile_map`, a range of shapes, a built grid, or a type with
/// `each_wall(area, f)`. A body that starts in a wall meets it at time 0, and is pushed out.
template <class Shape, class Walls, class T = detail::number_of<Shape>>
[[nodiscard]] constexpr travel<T> travel_among(const moving<Shape>& body, const Walls& walls,
                                               detail::wall_response<std::type_identity_t<T>> response,
                                               std::type_identity_t<T> dt = 1) {
  const moving<Shape> step{body.shape, body.vx * dt, body.vy * dt};
  if (detail::has_clear_path(step, walls)) return {{step.vx, step.vy}, {body.vx, body.vy}};
  return detail::travel_near_walls(step, vec2{body.vx, body.vy}, walls, response);
}

/// Moves a row, or any struct, by its velocity among walls, and updates its position and course. Gives the
/// first contact.
template <class Body, class Walls, class ShapeOf = detail::shape_from_fields,
          class T = detail::coordinate<Body>>
  requires(!std::is_convertible_v<ShapeOf, T>)
HAILSHOT_INLINE constexpr contact<T> move_among(Body&& body, const Walls& walls,
                                                detail::wall_response<std::type_identity_t<T>> response,
                                                ShapeOf shape_of = {}, std::type_identity_t<T> dt = 1) {
  const vec2<T> velocity = hail::velocity_of(body);
  const moving step{shape_of(body), velocity.x * dt, velocity.y * dt};
  if (detail::has_clear_path(step, walls)) [[likely]] {
    hail::set_position(body, hail::position_of(body) + vec2{step.vx, step.vy});
    return {};
  }
  // Handing the solver a copy of a tile map lets a compiler keep the original in registers through a loop.
  using passed =
      std::conditional_t<detail::is_tile_map<Walls, T> && detail::cheap_to_copy<Walls>, Walls, const Walls&>;
  const travel<T> moved =
      detail::travel_near_walls(moving{step.shape, step.vx, step.vy}, velocity, passed(walls), response);
  hail::set_position(body, hail::position_of(body) + moved.offset);
  if (moved.hits != 0 && moved.velocity != velocity) detail::deflect(body, moved.velocity);
  return moved.first;
}

template <class Body, class Walls, class T = detail::coordinate<Body>>
HAILSHOT_INLINE constexpr contact<T> move_among(Body&& body, const Walls& walls,
                                                detail::wall_response<std::type_identity_t<T>> response,
                                                std::type_identity_t<T> dt) {
  return hail::move_among(body, walls, response, detail::shape_from_fields{}, dt);
}

/// `move_among` for every entity of a pool, with `on_hit(row, contact)` for each that meets a wall. Among
/// tiles or a range of shapes it works on a vector of rows at a time. It moves 64 entities before it reports
/// their hits, in loop order.
template <class Bodies, class Walls, class OnHit = detail::ignore_hit,
          class Pool = std::remove_reference_t<decltype(detail::as_shaped(std::declval<Bodies&>()).pool)>,
          class T = detail::coordinate<typename Pool::row_type>>
void move_all_among(Bodies&& bodies, const Walls& walls,
                    detail::wall_response<std::type_identity_t<T>> response, std::type_identity_t<T> dt = 1,
                    OnHit&& on_hit = {}) {
  constexpr bool in_tiles = detail::is_tile_map<Walls, T>;
  constexpr bool has_early_out = in_tiles || detail::shape_list<Walls, T>;
  constexpr bool in_vectors = HAILSHOT_WIDE_CALLBACKS && has_early_out &&
                              detail::is_pool<std::remove_reference_t<Bodies>> &&
                              detail::has_wide_bodies<Pool, T>;
  // With no hits to report in time, bodies near walls can wait until they fill a vector.
  constexpr bool in_batches =
      in_vectors && in_tiles && std::is_same_v<T, float> && std::is_same_v<OnHit, detail::ignore_hit>;

  const auto source = detail::as_shaped(bodies);
  const auto open = source.pool.loop();
  [[maybe_unused]] auto& core = detail::pool_access::core(source.pool);
  const auto move_one = [&](auto body) {
    return hail::move_among(body, walls, response, source.shape_of, dt);
  };
  detail::scratch_array<contact<T>, detail::wall_block> contacts;
  [[maybe_unused]] detail::tile_batch batch;
  [[maybe_unused]] const auto flush = [&](auto& waiting) {
    const std::uint64_t solved = waiting.solve(core, walls, dt, response.stops, response.restitution);
    detail::for_each_bit(solved, [&](std::uint32_t i) {
      const auto body = core.rows[waiting.rows[i]];
      hail::set_position(body, hail::position_of(body) + waiting.offsets[i]);
      if (waiting.velocities[i] != hail::velocity_of(body)) detail::deflect(body, waiting.velocities[i]);
    });
    detail::for_each_bit(~solved & detail::low_mask(waiting.size),
                         [&](std::uint32_t i) { move_one(core.rows[waiting.rows[i]]); });
    waiting.size = 0;
  };

  for (std::size_t first = 0; first < open.extent(); first += detail::wall_block) {
    const std::size_t count = hail::lesser(open.extent() - first, detail::wall_block);
    std::uint64_t near_walls = detail::low_mask(count), hits = 0;
    if constexpr (in_vectors)
      near_walls &= ~detail::dispatch(detail::move_clear_rows{}, &core, &walls, dt, first,
                                      count - count % detail::max_lanes);
    detail::for_each_bit(near_walls, [&](std::uint32_t i) {
      if (!open.alive(first + i)) return;
      if constexpr (in_batches) {
        batch.rows[batch.size++] = static_cast<std::uint32_t>(core.row_at(first + i));
        if (batch.size == detail::max_lanes) flush(batch);
      } else {
        contacts.items[i] = move_one(open[first + i]);
        hits |= std::uint64_t{contacts.items[i].hit} << i;
      }
    });
    detail::for_each_bit(hits, [&](std::uint32_t i) {
      auto viewed = open[first + i];
      if (open.alive(first + i)) on_hit(viewed, contacts.items[i]);
    });
  }
  if constexpr (in_batches) flush(batch);
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
