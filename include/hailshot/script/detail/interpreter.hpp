// Runs one thread of a script until it sleeps. It knows nothing of pools or of the game's number type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "hailshot/script/detail/thread.hpp"

namespace hail::detail::vm {

/// `Body` stands for the world: it has `aim()`, `random()`, `vanish()` and `fire(thread, instruction,
/// direction, speed)`.
template <class Thread, class Body>
struct interpreter {
  Thread& thread;
  Body& body;
  std::uint32_t now;
  bool steered = false;  // An instruction has changed the course at once.

  /// Runs up to `allowance` instructions, and gives how many of them were not needed, or -1 for too few.
  constexpr std::int32_t run(std::span<const instruction> code, std::int32_t allowance) {
    auto& r = thread.registers;
    std::size_t next = thread.next;
    bool acted = false, awake = true;
    while (awake && next < code.size() && --allowance >= 0) {
      const instruction& in = code[next];
      const std::size_t target = next++ + static_cast<std::size_t>(in.whole);
      r[constant_register] = in.constant;
      const double a = r[in.a];
      switch (in.op) {
        case opcode::add: r[in.to] = vm::calculate(opcode::add, a, r[in.b]); break;
        case opcode::subtract: r[in.to] = vm::calculate(opcode::subtract, a, r[in.b]); break;
        case opcode::multiply: r[in.to] = vm::calculate(opcode::multiply, a, r[in.b]); break;
        case opcode::divide: r[in.to] = vm::calculate(opcode::divide, a, r[in.b]); break;
        case opcode::modulo: r[in.to] = vm::calculate(opcode::modulo, a, r[in.b]); break;
        case opcode::copy: r[in.to] = a; break;
        case opcode::random: r[in.to] = body.random(); break;
        case opcode::jump: next = target; continue;
        case opcode::loop:
          if (--r[in.to] >= 1) next = target;
          continue;
        case opcode::stop: next = most_instructions; break;
        case opcode::wait:
          thread.due += static_cast<std::uint32_t>(hail::greater(vm::to_whole(a), 0));
          awake = vm::ticks_until(thread.due, now) <= 0;
          break;
        case opcode::next_action: awake = !acted; break;
        case opcode::vanish: body.vanish(); break;
        case opcode::gun_direction: set_gun_direction(basis{in.to}, vm::to_precise(a)); break;
        case opcode::gun_speed: set_gun_speed(basis{in.to}, vm::to_precise(a)); break;
        case opcode::bullet:
          thread.label = bullet_label{static_cast<std::uint32_t>(in.constant)};
          thread.bullet_script = static_cast<std::uint16_t>(in.whole == 0 ? 0 : target);
          break;
        case opcode::fire:
          body.fire(thread, in, gun_direction(), thread.gun_speed + vm::to_precise(in.constant));
          break;
        case opcode::change_direction:
        case opcode::change_speed:
        case opcode::change_drift_x:
        case opcode::change_drift_y:
          change(vm::channel_of(in.op), basis{in.to}, vm::to_precise(a),
                 in.b == constant_register ? in.whole : vm::to_whole(r[in.b]));
          break;
        case opcode::settle:
          if (a >= 1) break;
          thread.settle(in.to);
          steered = true;
          break;
      }
      acted = true;
    }
    thread.next = static_cast<std::uint16_t>(hail::lesser(next, most_instructions));
    return allowance;
  }

 private:
  [[nodiscard]] constexpr precise own(std::size_t channel) const { return thread.course.value[channel]; }
  [[nodiscard]] constexpr precise gun_direction() const {
    return thread.has_gun_direction ? thread.gun_direction : own(script_course::direction);
  }
  static constexpr precise bounded(precise value) {
    return hail::clamp(value, -largest_amount * precise_one, largest_amount * precise_one);
  }

  // As in libbulletml, a sequence with nothing before it aims, and has a speed of 1, whatever its amount.

  constexpr void set_gun_direction(basis from, precise amount) {
    switch (from) {
      case basis::absolute: break;
      case basis::relative: amount += own(script_course::direction); break;
      case basis::aim: amount += body.aim(); break;
      case basis::sequence:
        amount = thread.has_gun_direction ? amount + thread.gun_direction : body.aim();
        break;
      case basis::gun: amount += gun_direction(); break;
    }
    thread.gun_direction = vm::wrapped_direction(amount);
    thread.has_gun_direction = true;
  }

  constexpr void set_gun_speed(basis from, precise amount) {
    if (from == basis::relative) amount += own(script_course::speed);
    if (from == basis::sequence) amount = thread.has_gun_speed ? amount + thread.gun_speed : precise_one;
    thread.gun_speed = bounded(amount);
    thread.has_gun_speed = true;
  }

  constexpr void change(std::size_t channel, basis from, precise amount, std::int32_t term) {
    // The longest change times the greatest rate is `largest_amount`.
    constexpr std::int32_t longest = 1 << 18;
    constexpr precise greatest_rate = 1024 * precise_one;
    const std::int32_t ticks = hail::clamp(term, -longest, longest);
    const bool turns = channel == script_course::direction;
    const precise start = own(channel);
    precise by = amount;
    if (from == basis::sequence) {
      by = hail::clamp(amount, -greatest_rate, greatest_rate) * ticks;
    } else if (from == basis::gun) {
      // This is libbulletml's rule: a body that has spun round more than once unwinds.
      by = turns ? vm::shorter_turn(gun_direction() - start) : thread.gun_speed - start;
    } else if (from != basis::relative) {
      by = amount - start + (from == basis::aim ? body.aim() : 0);
      if (turns) by = vm::shorter_turn(by % full_circle);
    }
    thread.changes.to[channel] = turns ? (start + by) % (longest * full_circle) : bounded(start + by);
    thread.changes.rate[channel] = ticks > 1 ? by / ticks : 0;
    thread.changes.end[channel] = thread.due + static_cast<std::uint32_t>(ticks);
    thread.changing |= static_cast<std::uint16_t>(1U << channel);
  }
};

}  // namespace hail::detail::vm
