// The three ways in which `fire` turns shots into bullets. All give the same bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/motion/patterns.hpp"
#include "hailshot/pool/pool.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// The `finish` that changes nothing.
struct no_finish {
  void operator()(auto& /*bullet*/, int /*index*/) const {}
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

/// Spawns each shot as soon as it is made.
template <class Pool, class Pattern, class T, class Finish>
HAILSHOT_FLATTEN std::size_t fire_singly(Pool& pool, const Pattern& shots, const shot<T>& from,
                                         const typename Pool::value_type& bullet, Finish& finish) {
  std::size_t spawned = 0;
  int index = -1;
  shots.each(from, [&](const shot<T>& s) {
    ++index;
    if (!std::is_same_v<Finish, no_finish> && !pool.admits(1)) return;
    auto made = bullet;
    detail::place_bullet(made, s, hail::velocity_of(s));
    finish(made, index);
    spawned += static_cast<bool>(pool.spawn(made));
  });
  return spawned;
}

/// It is the same on every processor, as a pattern and a `finish` that share a generator take turns by batch.
inline constexpr std::size_t spawn_batch = 64;

struct velocity_kernel {
  template <class Isa, class T>
  HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, shot<T>* shots, std::size_t count,
                                       vec2<T>* velocities) const {
    for (std::size_t i = 0; i < Isa::lanes; ++i) shots[count + i] = {};  // Pads the last vector.
    for (std::size_t i = 0; i < count; i += Isa::lanes) {
      if constexpr (Isa::lanes == 1) {
        velocities[i] = hail::velocity_of(shots[i]);
      } else {
        detail::store(velocities + i, hail::polar(detail::load_member<Isa>(shots + i, shots[i].heading),
                                                  detail::load_member<Isa>(shots + i, shots[i].speed)));
      }
    }
  }
};

/// Lists a batch of shots, finds their velocities in vectors, and spawns them one by one.
template <class Pool, class Pattern, class T, class Finish>
std::size_t fire_in_batches(Pool& pool, const Pattern& shots, const shot<T>& from,
                            const typename Pool::value_type& bullet, Finish& finish) {
  scratch_array<shot<T>, spawn_batch + max_lanes> listed;
  scratch_array<vec2<T>, spawn_batch> velocities;
  std::size_t count = 0, done = 0, spawned = 0;
  const auto flush = [&] {
    detail::dispatch(velocity_kernel{}, &listed.items[0], count, &velocities.items[0]);
    spawned += pool.spawn_many(count, [&](std::size_t i) {
      auto made = bullet;
      detail::place_bullet(made, listed.items[i], velocities.items[i]);
      finish(made, static_cast<int>(done + i));
      return made;
    });
    done += count;
    count = 0;
  };
  shots.each(from, [&](const shot<T>& s) {
    listed.items[count] = s;
    if (++count == spawn_batch) flush();
  });
  if (count != 0) flush();
  return spawned;
}

template <class Pool>
inline constexpr bool takes_wide_rows =
    has_simd && HAILSHOT_WIDE_CALLBACKS && Pool::is_columnar && Pool::capacity() >= max_lanes &&
    has_only_wide_fields<typename Pool::value_type>;

struct volley_kernel {
  /// It fills whole vectors, and so writes to the free rows after the last bullet.
  template <class Isa, class Core, class Pattern, class T, HAILSHOT_ENTITY Entity>
  HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, Core* core, std::size_t first, int count,
                                       const Pattern* shared_shots, const shot<T>* from,
                                       const value<Entity>* bullet) const {
    struct wide_shot {
      wide_of<T, Isa> x, y;
      wide_of<angle, Isa> heading;
      wide_of<T, Isa> speed;
    };
    Pattern shots = *shared_shots;  // A local copy stays in registers.
    const wide_shot start{from->x, from->y, from->heading, from->speed};
    auto bullets = members<field_count<Entity>>::apply(
        *bullet, []<class... Field>(const Field&... field) HAILSHOT_WIDE_LAMBDA {
          return wide_value<Entity, Isa>{detail::widen<Field, Isa>(field)...};
        });
    for (int done = 0; done < count; done += int{Isa::lanes}) {
      wide_shot s = start;
      shots.change(s, detail::lane_indices<Isa>() + done);
      detail::place_bullet(bullets, s, hail::polar(s.heading, s.speed));
      core->rows.template store_wide<Isa, false>(first + static_cast<std::size_t>(done), consecutive{},
                                                 bullets);
    }
  }
};

/// Works out a vector of a pure pattern's shots from their numbers, straight into the pool's columns. Gives
/// false, and does nothing, if the vectors do not fit.
template <class Pool, class Pattern, class T>
bool fire_wide(Pool& pool, const Pattern& shots, const shot<T>& from,
               const typename Pool::value_type& bullet) {
  auto& core = pool_access::core(pool);
  const std::size_t first = core.extent, count = static_cast<std::size_t>(shots.size());
  if (count > hail::lesser(pool.room(), longest_wide_volley) ||
      first + detail::round_up_to_lanes(count) > Pool::capacity())
    return false;
  core.claim(static_cast<std::uint32_t>(count));
  detail::dispatch(volley_kernel{}, &core, first, static_cast<int>(count), &shots, &from, &bullet);
  return true;
}

}  // namespace hail::detail
