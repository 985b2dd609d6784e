// The instruction set of bullet scripts: a register machine with three-address arithmetic.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/math/fixed.hpp"

namespace hail::detail::vm {

/// Generated headers hold instructions as numbers, and check this. Raise it when their meaning changes.
inline constexpr int script_format = 1;

/// A thread's place in its code takes 16 bits, and the highest value means that it has stopped.
inline constexpr std::size_t most_instructions = 0xFFFF;

/// Two registers are set by the player, so that every operand is read in the same way.
inline constexpr std::uint8_t constant_register = 0;  // The current instruction's `constant`.
inline constexpr std::uint8_t rank_register = 1;
inline constexpr std::uint8_t first_free_register = 2;

/// `to`, `a` and `b` below are the registers that an instruction names. Jumps are relative, so code can be
/// copied into other code. The gun is the direction and speed that a thread's next shot will have.
enum class opcode : std::uint8_t {
  add,  // to = a + b, and so on.
  subtract,
  multiply,
  divide,
  modulo,
  copy,           // to = a.
  random,         // to = a number from 0 to 1.
  jump,           // Go `whole` instructions on.
  loop,           // Take 1 from `to`, and jump if it is still 1 or more.
  stop,           // End the thread. Running off the end of the code does the same.
  wait,           // Sleep for a ticks.
  next_action,    // Sleep until the next tick, unless the thread has only just woken.
  vanish,         // Kill the body, after the rest of this tick's instructions.
  gun_direction,  // Set the gun from a, in the `basis` that `to` holds.
  gun_speed,
  bullet,  // Later shots have the label `constant`, and the script `whole` instructions on, or none for 0.
  // Fire the gun, turned by `whole` steps of an angle and faster by `constant`. The bullet's script gets `b`
  // parameters, from a on. Unless `to` is 0, it and the next register hold the muzzle's offset.
  fire,
  // Change one channel of the course to a, in the `basis` that `to` holds. It takes b ticks, or `whole` if
  // b is the constant register.
  change_direction,
  change_speed,
  change_drift_x,
  change_drift_y,
  settle  // Finish the change of channel `to` at once, if a is less than 1.
};

/// The channel that a change works on.
constexpr std::uint8_t channel_of(opcode change) {
  return static_cast<std::uint8_t>(static_cast<int>(change) - static_cast<int>(opcode::change_direction));
}

/// What a direction or speed is measured from.
enum class basis : std::uint8_t {
  absolute,
  relative,  // The body's own.
  aim,       // The direction of the target.
  sequence,  // For the gun, its last setting. For a change, the amount is a rate for each tick.
  gun        // The gun's, or the body's own until the gun has been set.
};

struct instruction {
  opcode op{};
  std::uint8_t to = 0, a = 0, b = 0;
  std::int32_t whole = 0;
  double constant = 0;
};

/// Directions, speeds and drifts are 32.32 fixed point while a script works on them. Sums of them are then
/// exact, and the same under any compiler flags.
using precise = std::int64_t;
inline constexpr precise precise_one = precise{1} << 32;
/// Numbers are cut to this size when they are used, so that a sum of a few cannot overflow.
inline constexpr std::int32_t largest_amount = 1 << 28;

/// It rounds toward zero. It works on the bits, as the Playdate has no hardware for doubles.
constexpr precise to_precise(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  // With its leading one in bit 63, the mantissa is 2^31 in 32.32.
  const int shift = 1023 + 31 - static_cast<int>(bits >> 52 & 0x7FF);
  if (shift > 63) return 0;
  const precise size = shift <= 3 ? largest_amount * precise_one
                                  : static_cast<precise>((bits << 11 | std::uint64_t{1} << 63) >> shift);
  return bits >> 63 != 0 ? -size : size;
}

constexpr std::int32_t to_whole(double value) {
  return static_cast<std::int32_t>(vm::to_precise(value) / precise_one);
}

/// Expressions are worked out in double, as libbulletml does, because a count such as `$rank * 30` is cut to
/// a whole number and must fall on the same side. Every result is finite: dividing by zero gives zero.
constexpr double calculate(opcode op, double a, double b) {
  constexpr double largest = 1e18;
  switch (op) {
    case opcode::add: return hail::clamp(a + b, -largest, largest);
    case opcode::subtract: return hail::clamp(a - b, -largest, largest);
    case opcode::multiply: return hail::clamp(a * b, -largest, largest);
    case opcode::divide: return b == 0 ? 0 : hail::clamp(a / b, -largest, largest);
    default:
      const precise divisor = vm::to_precise(b);
      return divisor == 0 ? 0 : static_cast<double>(vm::to_precise(a) % divisor) * 0x1p-32;
  }
}

}  // namespace hail::detail::vm
