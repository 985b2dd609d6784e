// One tick of a player: it wakes the threads that are due, and does to the game's pools what they ask.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "hailshot/pool/detail/filter.hpp"
#include "hailshot/script/detail/bodies.hpp"
#include "hailshot/script/detail/interpreter.hpp"
#include "hailshot/script/input.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail::vm {

/// A thread on a body. Its alarm has a column of its own, so a sleeping thread costs part of one comparison.
template <class Handle, number T, std::size_t Registers>
struct task_for {
  template <template <class> class F>
  struct task {
    F<std::uint32_t> alarm{};  // The next tick on which it needs attention.
    F<Handle> owner{};
    F<course_mark<T>> mark{};
    F<script_thread<Registers>> thread{};
  };
};

void begin_task(const auto& task, auto owner, std::size_t script, std::size_t entry, std::uint32_t tick) {
  task.owner = owner;
  task.alarm = task.thread.due = tick;
  task.thread.program = static_cast<std::uint16_t>(script);
  task.thread.next = static_cast<std::uint16_t>(entry);
}

/// There must be room. A task is large, so it is filled in where it lies.
template <class Tasks>
auto spawn_task(Tasks& tasks, auto owner, std::size_t script, std::size_t entry, std::uint32_t tick) {
  static constexpr typename Tasks::value_type blank{};
  const auto task = *tasks.get(tasks.spawn(blank));
  vm::begin_task(task, owner, script, entry, tick);
  return task;
}

/// A thread looks this often at whether its body is alive, which costs far less than looking on each tick.
inline constexpr std::int32_t longest_sleep = 32;

/// A thread may run so many instructions in a tick, and beyond that all threads share a reserve. A script
/// that never waits then takes a few milliseconds a tick, and cannot starve the others.
inline constexpr std::int32_t own_allowance = 256, shared_allowance = 1 << 20;

inline bool can_play(std::span<const script_view> scripts, std::size_t which, std::size_t registers) {
  return HAILSHOT_CHECK(which < scripts.size() && which <= UINT16_MAX, "that script is not in the list") &&
         HAILSHOT_CHECK(static_cast<std::size_t>(scripts[which].registers) <= registers,
                        "the script needs more registers; raise script_limits::registers");
}

template <class Bullet>
struct uncopyable : Bullet {
  uncopyable(const uncopyable&) = delete;
};

/// An `auto` parameter would compile, but unlike a row it would change only a copy.
template <class Finish, class Bullet>
concept changes_in_place = std::is_invocable_v<Finish&, Bullet&, script_shot> &&
                           (!std::is_invocable_v<Finish&, Bullet, script_shot> ||
                            std::is_invocable_v<Finish&, uncopyable<Bullet>&, script_shot>);

/// Copies the course of one of an emitter's tasks to its others, which stand beside it.
void share_course(auto& tasks, std::size_t from) {
  const auto all = tasks.columns();
  for (const std::size_t step : {std::size_t{1}, ~std::size_t{0}}) {
    for (std::size_t i = from + step; i < tasks.size() && all.owner[i] == all.owner[from]; i += step) {
      all.thread[i].course = all.thread[from].course;
      all.mark[i] = all.mark[from];
    }
  }
}

template <class Player, std::size_t Registers, class Bullets, class Finish>
struct scheduler {
  using T = typename Player::number_type;
  using thread_type = script_thread<Registers>;

  Player& player;
  std::span<const script_view> scripts;
  Bullets& bullets;
  const script_input<T>& input;
  Finish& finish;
  std::uint32_t now = player.now_;
  std::int32_t reserve = shared_allowance;
  // These are of the thread that is awake.
  vec2<T> position{};
  precise aimed = -1;  // Worked out when it is first needed.
  bool vanishes = false;

  void run_bullets() {
    if (player.bullets_.empty()) return;
    const auto is_due = [tick = now](auto task) HAILSHOT_WIDE_LAMBDA { return task.alarm == tick; };
    detail::filter_rows(player.bullets_, is_due, [&](const auto& task) {
      const outcome result = wake(task, bullets);
      if (result == outcome::vanished) bullets.kill(task.owner);
      if (result != outcome::sleeping) {
        player.bullets_.kill(task);
      } else if (task.thread.changing != 0 && task.alarm != now + 1) {
        player.glides_.start(task.owner, task.thread, now, vm::ticks_until(task.alarm, now) - 1);
      }
    });
  }

  /// Emitters are few, and their threads take turns in order on one body, so they do not glide.
  template <class Emitters>
  void run_emitters(Emitters& emitters) {
    auto& tasks = player.emitters_;
    const auto all = tasks.columns();
    bool any_ended = false;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      if (all.alarm[i] != now) {
        any_ended |= !emitters.alive(all.owner[i]);
        continue;
      }
      const outcome result = wake(tasks[i], emitters);
      vm::share_course(tasks, i);
      if (all.thread[i].changing != 0) all.alarm[i] = now + 1;
      if (result == outcome::sleeping) continue;
      // An alarm in the past records how it ended, as the emitter's other threads still have their turns.
      all.alarm[i] = now - static_cast<std::uint32_t>(result);
      any_ended = true;
    }
    if (!any_ended) return;
    for (const auto task : tasks) {
      if (now - task.alarm == static_cast<std::uint32_t>(outcome::vanished)) emitters.kill(task.owner);
    }
    for (std::size_t i = tasks.size(); i-- > 0;) {
      if (vm::ticks_until(all.alarm[i], now) < 0 || !emitters.alive(all.owner[i])) tasks.erase(i);
    }
  }

  // ---- What the interpreter calls, for the thread that is awake ----

  precise aim() {
    if (aimed < 0) aimed = vm::to_direction(hail::aim(position, input.target));
    return aimed;
  }
  double random() { return input.rand ? *input.rand : player.random.next() * 0x1p-32; }
  void vanish() { vanishes = true; }

  void fire(const thread_type& parent, const instruction& in, precise direction, precise speed) {
    const bool acts = parent.bullet_script != 0;
    if (acts && !player.bullets_.admits(1)) return;

    const angle gun = vm::to_angle(direction);
    vec2<T> muzzle = position;
    if (in.to != 0) {
      const auto amount = [&](std::size_t i) {
        return vm::from_precise<T>(vm::to_precise(parent.registers[i]));
      };
      muzzle += hail::rotated(vec2<T>{amount(in.to), amount(in.to + 1U)}, gun);
    }
    typename Bullets::value_type bullet{};
    hail::set_position(bullet, muzzle);
    hail::launch(bullet, gun + angle{static_cast<std::uint32_t>(in.whole)}, vm::from_precise<T>(speed));
    const auto mark = course_mark<T>::of(bullet);
    finish(bullet, script_shot{parent.label, parent.program, acts});
    // A bullet rests at the muzzle for the tick on which it is fired, so take back the game's coming move.
    hail::set_position(bullet, hail::position_of(bullet) - hail::velocity_of(bullet));
    const auto fired = bullets.spawn(bullet);
    if (!acts || !fired) return;

    const auto child = vm::spawn_task(player.bullets_, fired, parent.program, parent.bullet_script, now + 1);
    child.mark = mark;
    child.thread.course.value = {direction + precise{in.whole} * 360, speed};
    for (std::size_t i = 0; i < in.b; ++i)
      child.thread.registers[first_free_register + i] = parent.registers[in.a + i];
  }

 private:
  enum class outcome : std::uint8_t { sleeping, ended, vanished };

  /// Gives a thread its turn, and sets its alarm.
  template <class Task, class Pool>
  HAILSHOT_INLINE outcome wake(const Task& task, Pool& bodies) {
    thread_type& thread = task.thread;
    const auto body = bodies.get(task.owner);
    if (!body || !vm::can_play(scripts, thread.program, Registers)) return outcome::ended;
    const std::span<const instruction> code = scripts[thread.program].code;

    const auto row = *body;
    bool steered = thread.changing != 0;
    if (steered) {
      thread.advance(now);
    } else if (const auto mark = course_mark<T>::of(row); mark != task.mark) {
      vm::read_course(row, thread.course);
      task.mark = mark;
    }
    if (vm::ticks_until(thread.due, now) <= 0 && thread.next < code.size()) {
      position = hail::position_of(row);
      steered |= run(thread, code);
      if (vanishes) return outcome::vanished;
    }
    // Firing can move or evict the body, so it is found again.
    if (steered && body) {
      const auto found = *body;
      vm::write_course(found, thread.course);
      task.mark = course_mark<T>::of(found);
    }

    const std::int32_t waiting = vm::ticks_until(thread.due, now);
    const bool goes_on = waiting > 0 || thread.next < code.size();
    std::int32_t sleep = goes_on ? hail::lesser(waiting, longest_sleep) : longest_sleep;
    thread.each_change([&](std::size_t channel) {
      sleep = hail::lesser(sleep, vm::ticks_until(thread.changes.end[channel], now));
    });
    task.alarm = now + static_cast<std::uint32_t>(hail::greater(sleep, 1));
    return goes_on || thread.changing != 0 ? outcome::sleeping : outcome::ended;
  }

  /// True if the thread changed its course at once.
  HAILSHOT_NOINLINE HAILSHOT_FLATTEN bool run(thread_type& thread, std::span<const instruction> code) {
    aimed = -1;
    vanishes = false;
    thread.registers[rank_register] = input.rank;
    interpreter<thread_type, scheduler> machine{thread, *this, now};
    const std::int32_t left = machine.run(code, own_allowance + reserve);
    reserve = hail::clamp(left, 0, reserve);
    if (left < 0) {
      ++player.stalls;
      thread.due = now + 1;
    }
    return machine.steered;
  }
};

}  // namespace hail::detail::vm
