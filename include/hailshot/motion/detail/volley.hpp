// How `fire` turns shots into bullets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/motion/patterns.hpp"
#include "hailshot/pool/pool.hpp"
#include "hailshot/simd/detail/dispatch.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// The `finish` that changes nothing.
struct no_finish {
  template <class Value>
  void operator()(Value& /*bullet*/, int /*index*/) const {}
};

/// Puts a plain or wide bullet in the place and on the course of the shot `s`, whose velocity is given too.
template <class Bullet, class Shot, class T>
HAILSHOT_WIDE_INLINE void place_bullet(Bullet& bullet, const Shot& s, const vec2<T>& velocity) {
  hail::set_position(bullet, vec2<T>{s.x, s.y});
  if constexpr (headed<Bullet>) detail::heading_field(bullet) = s.heading;
  // A laser points but does not move.
  if constexpr (!headed<Bullet> || self_moving<Bullet>) {
    if constexpr (detail::is_cartesian<Bullet>()) {
      detail::store_velocity(bullet, velocity);
    } else {
      detail::speed_field(bullet) = s.speed;
    }
  }
}

template <class Pool, class Pattern, class T>
HAILSHOT_INLINE std::size_t fire_singly(Pool& pool, const Pattern& shots, const shot<T>& from,
                                        typename Pool::value_type bullet) {
  std::size_t spawned = 0;
  shots.each(from, [&](const shot<T>& s) {
    detail::place_bullet(bullet, s, hail::velocity_of(s));
    spawned += static_cast<bool>(pool.spawn(bullet));
  });
  return spawned;
}

// ---- Any pattern: list a batch of shots, find their velocities in vectors, and spawn them one by one. ----

/// It is the same on every processor, as a pattern and a `finish` that share a generator take turns by batch.
inline constexpr std::size_t spawn_batch = 64;

struct velocity_kernel {
  template <class Isa, class T>
  HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, const std::uint32_t* headings, const T* speeds,
                                       vec2<T>* velocities, std::size_t count) const {
    for (std::size_t i = 0; i < count; i += Isa::lanes) {
      detail::store(velocities + i, hail::polar(detail::angle_from(detail::load<Isa>(headings + i)),
                                                detail::load<Isa>(speeds + i)));
    }
  }
};

template <class Pool, class Pattern, class T, class Finish>
std::size_t fire_in_batches(Pool& pool, const Pattern& shots, const shot<T>& from,
                            const typename Pool::value_type& bullet, Finish& finish) {
  vec2<T> places[spawn_batch], velocities[spawn_batch];
  std::uint32_t headings[spawn_batch]{};
  T speeds[spawn_batch]{};
  std::size_t count = 0, done = 0, spawned = 0;
  const auto flush = [&] {
    detail::dispatch(velocity_kernel{}, &headings[0], &speeds[0], &velocities[0], count);
    spawned += pool.spawn_many(count, [&](std::size_t i) {
      auto made = bullet;
      detail::place_bullet(made, shot<T>{places[i].x, places[i].y, {headings[i]}, speeds[i]}, velocities[i]);
      finish(made, static_cast<int>(done + i));
      return made;
    });
    done += count;
    count = 0;
  };
  shots.each(from, [&](const shot<T>& s) {
    places[count] = {s.x, s.y};
    headings[count] = s.heading.raw;
    speeds[count] = s.speed;
    if (++count == spawn_batch) flush();
  });
  if (count != 0) flush();
  return spawned;
}

// ---- A pure pattern: work out a vector of shots from their numbers, and store it in the pool. ----

template <class T>
inline constexpr bool is_pure = false;
template <class Change>
inline constexpr bool is_pure<pattern<pure<Change>>> = true;
template <class Outer, class Inner>
inline constexpr bool is_pure<nested<Outer, Inner>> = is_pure<Outer>&& is_pure<Inner>;

/// Below this, a float divides a shot's number exactly, even by way of a reciprocal.
inline constexpr std::size_t longest_wide_volley = 1 << 20;

/// Makes `s` into the shot that `each` would give as number `i`. Both may be wide.
template <class Pattern, class Shot, class Index>
HAILSHOT_WIDE_INLINE void make_shot(const Pattern& shots, Shot& s, const Index& i) {
  if constexpr (requires { shots.change; }) {
    shots.change(s, i);
  } else {
    const auto each = static_cast<int>(shots.inner.size());
    Index outer{};
    if constexpr (is_wide<Index>) {
      outer = detail::as_signed((i + 0.5F) * (1 / static_cast<float>(each)));
    } else {
      outer = i / each;
    }
    detail::make_shot(shots.outer, s, outer);
    detail::make_shot(shots.inner, s, i - outer * each);
  }
}

template <class T, class Isa>
struct wide_shot {
  wide_of<T, Isa> x, y;
  wide_of<angle, Isa> heading;
  wide_of<T, Isa> speed;
};

struct volley_kernel {
  /// It fills whole vectors, and so writes to the free rows after the last bullet.
  template <class Isa, class Core, class Pattern, class T, HAILSHOT_ENTITY Entity>
  HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, Core* core, std::size_t first, int count,
                                       const Pattern* shared_shots, const shot<T>* from,
                                       const value<Entity>* bullet) const {
    if constexpr (Isa::lanes > 1) {
      Pattern shots = *shared_shots;  // A local copy stays in registers.
      const wide_shot<T, Isa> start{from->x, from->y, from->heading, from->speed};
      auto bullets = members<field_count<Entity>>::apply(
          *bullet, []<class... Field>(const Field&... field) HAILSHOT_WIDE_LAMBDA {
            return wide_value<Entity, Isa>{detail::widen<Field, Isa>(field)...};
          });
      for (int done = 0; done < count; done += int{Isa::lanes}) {
        wide_shot<T, Isa> s = start;
        detail::make_shot(shots, s, detail::lane_indices<Isa>() + done);
        detail::place_bullet(bullets, s, hail::polar(s.heading, s.speed));
        core->rows.template store_wide<Isa, false>(first + static_cast<std::size_t>(done), consecutive{},
                                                   bullets);
      }
    }
  }
};

/// Whether the wide form of T has all of its bytes, so that storing one copies a T.
template <class T>
inline constexpr bool fits_lanes = lane_type<T> || has_wide_struct<T>;

template <class Pool>
inline constexpr bool fires_wide =
    has_simd&& HAILSHOT_WIDE_CALLBACKS&& Pool::is_columnar&& Pool::capacity() >=
    max_lanes&& decltype(members<row_field_count<typename Pool::row_type>>::apply(
        std::declval<typename Pool::value_type&>(),
        []<class... Field>(Field&...) { return std::bool_constant<(fits_lanes<Field> && ...)>{}; }))::value;

template <class Pool, class Pattern, class T>
std::size_t fire_pure(Pool& pool, const Pattern& shots, const shot<T>& from,
                      const typename Pool::value_type& bullet) {
  const auto count = static_cast<std::size_t>(shots.size());
  if constexpr (fires_wide<Pool>) {
    auto& core = pool_access::core(pool);
    const std::size_t first = core.extent;
    if (count <= hail::lesser(pool.room(), longest_wide_volley) &&
        first + detail::round_up_to_lanes(count) <= Pool::capacity()) {
      core.claim(static_cast<std::uint32_t>(count));
      detail::dispatch(volley_kernel{}, &core, first, static_cast<int>(count), &shots, &from, &bullet);
      return count;
    }
  }
  no_finish unchanged;
  if (count <= Pool::capacity()) return detail::fire_in_batches(pool, shots, from, bullet, unchanged);
  // Only the shots that fit are worked out, so a volley of any size is quick to refuse.
  return pool.spawn_many(count, [&](std::size_t i) {
    auto made = bullet;
    shot<T> s = from;
    detail::make_shot(shots, s, static_cast<int>(i));
    detail::place_bullet(made, s, hail::velocity_of(s));
    return made;
  });
}

}  // namespace hail::detail
