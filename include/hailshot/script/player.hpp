// Plays bullet scripts on a game's own pools.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "hailshot/math/random.hpp"
#include "hailshot/script/detail/glides.hpp"
#include "hailshot/script/detail/scheduler.hpp"
#include "hailshot/script/input.hpp"
#include "hailshot/script/program.hpp"
#include "hailshot/storage/table.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// The sizes of a `script_player`.
struct script_limits {
  std::size_t bullets = 1024;  ///< Bullets that are running a script. Other bullets take no room.
  std::size_t emitters = 64;   ///< Threads on emitters: one for each top action that is playing.
  std::size_t registers = 12;  ///< At least every script's `registers`. Each takes 8 bytes a thread.
};

/// Runs scripts on the entities of an `Emitters` pool, and on the bullets that they fire into a `Bullets`
/// pool. It is plain state. It names a script by its place in a list, so give every call the same list.
template <class Emitters, class Bullets, script_limits Limits = script_limits{}>
struct script_player {
  static_assert(
      requires { Emitters::capacity() + Bullets::capacity(); },
      "hailshot: script_player takes the types of two pools, as in decltype(bullets)");
  static_assert(std::is_same_v<detail::coordinate<typename Emitters::value_type>,
                               detail::coordinate<typename Bullets::value_type>>,
                HAILSHOT_SAME_NUMBERS);
  static_assert(Limits.registers >= detail::vm::first_free_register,
                "hailshot: a script needs two registers or more");
  using number_type = detail::coordinate<typename Bullets::value_type>;
  using emitter_handle = typename Emitters::handle_type;
  using bullet_handle = typename Bullets::handle_type;
  using script_list = std::span<const script_view>;

  /// The source of `$rand` and `script_rand`.
  hail::random random{};
  /// How many times a thread has run out of instructions for a tick, and had to go on in the next.
  std::uint32_t stalls = 0;

  /// Starts `scripts[which]` on an emitter, beside any that it is playing. It first acts in the next `tick`.
  /// False, with nothing changed, if there is no room.
  bool start(script_list scripts, std::size_t which, emitter_handle emitter) {
    if (!detail::vm::can_play(scripts, which, Limits.registers)) return false;
    const auto threads = static_cast<std::size_t>(scripts[which].threads);
    if (threads > Limits.emitters - emitters_.size()) return false;
    // An emitter's threads stand together, so that they can share its course.
    std::size_t last = emitters_.size();
    while (last > 0 && emitters_[last - 1].owner != emitter) --last;
    const std::size_t place = last > 0 ? last : emitters_.size();
    for (std::size_t i = 0; i < threads; ++i) {
      emitters_.insert(place + i, {});
      detail::vm::begin_task(emitters_[place + i], emitter, which, i, now_);
    }
    if (last > 0) detail::vm::share_course(emitters_, last - 1);
    return true;
  }

  /// Starts a script of one thread on a bullet that the game fired itself. False if there is no room.
  bool attach(script_list scripts, std::size_t which, bullet_handle bullet) {
    const bool fits = detail::vm::can_play(scripts, which, Limits.registers) &&
                      HAILSHOT_CHECK(scripts[which].threads == 1,
                                     "a bullet cannot play a script with several top actions") &&
                      bullets_.admits(1);
    if (fits) detail::vm::spawn_task(bullets_, bullet, which, 0, now_);
    return fits;
  }

  /// Ends an emitter's scripts. The bullets that it has fired go on.
  void stop(emitter_handle emitter) {
    for (std::size_t i = emitters_.size(); i-- > 0;) {
      if (emitters_[i].owner == emitter) emitters_.erase(i);
    }
  }

  /// Ends every script.
  void clear() {
    emitters_.clear();
    bullets_.clear();
    glides_.rows.clear();
  }

  [[nodiscard]] bool playing(emitter_handle emitter) const {
    for (const auto task : emitters_) {
      if (task.owner == emitter) return true;
    }
    return false;
  }

  /// The `script_limits::bullets` that would have sufficed so far, and the shots lost for want of it.
  [[nodiscard]] std::size_t peak() const { return bullets_.peak(); }
  [[nodiscard]] std::uint64_t dropped() const { return bullets_.dropped(); }

  /// Plays one tick. It sets velocities, fires and kills, and then the game must move the bodies.
  /// `finish(bullet, shot)` may change each new bullet before it is spawned, and must not use the player.
  template <class Finish>
  void tick(script_list scripts, Emitters& emitters, Bullets& bullets, const script_input<number_type>& input,
            Finish finish) {
    static_assert(detail::vm::changes_in_place<Finish, typename Bullets::value_type>,
                  "hailshot: finish must take (auto& bullet, hail::script_shot shot), to change the bullet");
    glides_.tick(bullets);
    detail::vm::scheduler<script_player, Limits.registers, Bullets, Finish> scheduler{*this, scripts, bullets,
                                                                                      input, finish};
    scheduler.run_bullets();
    scheduler.run_emitters(emitters);
    ++now_;
  }

  void tick(script_list scripts, Emitters& emitters, Bullets& bullets,
            const script_input<number_type>& input) {
    tick(scripts, emitters, bullets, input, [](const auto& /*bullet*/, script_shot /*shot*/) {});
  }

  // The rest is internal. Its data is public so that hashes and saves can see into it.

  template <class Handle>
  using task_for = detail::vm::task_for<Handle, number_type, Limits.registers>;

  std::uint32_t now_ = 0;
  table<task_for<emitter_handle>::template task, Limits.emitters> emitters_{};
  pool<task_for<bullet_handle>::template task, Limits.bullets> bullets_{};
  detail::vm::glides<bullet_handle, number_type, Limits.bullets> glides_{};
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
