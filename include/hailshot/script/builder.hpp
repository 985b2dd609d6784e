// Writes a bullet script in C++, at compile time or at run time.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "hailshot/motion/patterns.hpp"
#include "hailshot/script/detail/formula.hpp"
#include "hailshot/script/program.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

template <class Script>
concept viewable_script = std::convertible_to<const Script&, script_view>;

}  // namespace detail

/// The game's difficulty, and a new number from 0 to 1 at each use. They combine with numbers and angles by
/// `+ - * /`, into amounts that are worked out as the script plays.
inline constexpr detail::vm::rank_formula script_rank{};
inline constexpr detail::vm::rand_formula script_rand{};

/// A script of up to `Capacity` instructions. Each call adds a step to its end. An amount is a number, an
/// angle or a formula. Times are in ticks. A gradual change goes on while later steps run, and one over 0
/// ticks is made at once.
template <std::size_t Capacity = 128>
class bullet_script {
  static_assert(Capacity > 0 && Capacity < detail::vm::most_instructions,
                "hailshot: a script holds from 1 to 65,534 instructions");
  using opcode = detail::vm::opcode;
  using basis = detail::vm::basis;
  using operand = detail::vm::operand;
  static constexpr int first_free_register = detail::vm::first_free_register;

 public:
  constexpr operator script_view() const& { return {{out_.code.items.data(), size()}, 1, out_.registers}; }
  /// Exists only to name the mistake.
  operator script_view() const&& {
    static_assert(Capacity == 0,
                  "hailshot: a view of a temporary script would dangle; name the script first");
    return {};
  }
  [[nodiscard]] constexpr std::size_t size() const { return out_.code.size(); }
  [[nodiscard]] static constexpr std::size_t capacity() { return Capacity; }

  constexpr bullet_script&& wait(auto ticks) {
    out_.emit(opcode::wait, 0, evaluate(ticks));
    return done();
  }

  /// Kills the body, and ends the script.
  constexpr bullet_script&& vanish() {
    out_.emit(opcode::vanish);
    out_.emit(opcode::stop);
    return done();
  }

  // ---- Steering the body ----

  /// `by` may be several whole turns.
  template <class Ticks = int>
  constexpr bullet_script&& turn(auto by, Ticks ticks = 0) {
    return change(opcode::change_direction, basis::relative, by, ticks);
  }

  /// Turns the shorter way to a heading.
  template <class Ticks = int>
  constexpr bullet_script&& turn_to(auto heading, Ticks ticks = 0) {
    return change(opcode::change_direction, basis::absolute, from_up(heading), ticks);
  }

  /// Turns the shorter way to where the target is now.
  template <class Ticks = int>
  constexpr bullet_script&& aim(Ticks ticks = 0) {
    return change(opcode::change_direction, basis::aim, 0, ticks);
  }

  /// Brings the speed to `speed`, which may be zero or negative.
  template <class Ticks = int>
  constexpr bullet_script&& accelerate(auto speed, Ticks ticks = 0) {
    return change(opcode::change_speed, basis::absolute, speed, ticks);
  }

  /// Brings the drift to (x, y). It is a velocity added to that of heading and speed, as from wind.
  template <class Ticks = int>
  constexpr bullet_script&& drift(auto x, auto y, Ticks ticks = 0) {
    const operand across = evaluate(x), down = evaluate(y), term = evaluate(ticks);
    start_change(opcode::change_drift_x, basis::absolute, across, term);
    start_change(opcode::change_drift_y, basis::absolute, down, term);
    return done();
  }

  // ---- Firing. The gun points along the body's heading until one of the next three sets it. ----

  template <class Offset = int>
  constexpr bullet_script&& aim_gun(Offset offset = 0) {
    return set_gun(basis::aim, offset);
  }
  constexpr bullet_script&& point_gun(auto heading) { return set_gun(basis::absolute, from_up(heading)); }
  constexpr bullet_script&& turn_gun(auto by) { return set_gun(basis::gun, by); }

  /// The same as the next, with no label.
  template <class Pattern, class Speed, detail::viewable_script Script>
  constexpr bullet_script&& fire(const Pattern& shots, Speed speed, const Script& script) {
    return fire(shots, speed, {}, script);
  }

  /// Fires a pattern along the gun. Each bullet has `label`, and plays `script`.
  template <class Pattern, class Speed, detail::viewable_script Script = script_view>
  constexpr bullet_script&& fire(const Pattern& shots, Speed speed, std::string_view label = {},
                                 const Script& script = {}) {
    static_assert(std::is_class_v<Pattern>, "hailshot: fire takes a pattern, such as ring(8), then a speed");
    using T = std::conditional_t<std::is_same_v<Speed, fixed>, fixed, float>;
    const bool rigid = is_rigid<T>(shots);
    if (!HAILSHOT_CHECK(rigid, "a script cannot store aimed() or spread(); use aim_gun and script_rand"))
      return done();
    std::int32_t entry = 0;
    if (const script_view played = script; !played.code.empty()) {
      const std::int32_t skip = out_.jump_ahead();
      entry = out_.here();
      then(played).out_.emit(opcode::stop);
      out_.land(skip, out_.here());
    }
    out_.emit(opcode::bullet, 0, operand::of(static_cast<std::uint32_t>(hail::label_of(label))),
              entry == 0 ? 0 : entry - out_.here());
    const operand gun_speed = evaluate(speed);
    out_.set_gun(opcode::gun_speed, basis::absolute, gun_speed);

    const shot<T> from{.speed = static_cast<T>(gun_speed.is_constant() ? gun_speed.constant : 1)};
    shots.each(from, [&](const shot<T>& s) {
      std::uint8_t offset = 0;
      if (s.x != T{} || s.y != T{}) {
        offset = out_.keep(evaluate(s.x), first_free_register).index;
        out_.keep(evaluate(s.y), offset + 1);
      }
      out_.emit(opcode::fire, offset, evaluate(s.speed - from.speed), s.heading.signed_raw());
    });
    return done();
  }

  // ---- Combining scripts. Each takes a copy of a script of one thread, which may come from BulletML. ----

  template <detail::viewable_script Script = script_view>
  constexpr bullet_script&& then(const Script& script) {
    const script_view next = script;
    if (!HAILSHOT_CHECK(next.threads == 1, "a script with several top actions cannot be part of another"))
      return done();
    for (const detail::vm::instruction& in : next.code) out_.code.push_back(in);
    out_.registers = hail::greater(out_.registers, next.registers);
    return done();
  }

  template <detail::viewable_script Script = script_view>
  constexpr bullet_script&& repeat(auto times, const Script& script) {
    const script_view body = script;
    if (!HAILSHOT_CHECK(body.registers < UINT8_MAX, "a script's loops are nested too deeply")) return done();
    // The count is tested before the first round, so it starts one higher. Its register is above the body's.
    const operand count = out_.combine(opcode::add, evaluate(times), operand::of(1), first_free_register);
    const std::uint8_t counter = out_.keep(count, body.registers).index;
    const std::int32_t skip = out_.jump_ahead(), start = out_.here();
    then(body).out_.land(skip, out_.here());
    out_.go_back(opcode::loop, start, counter);
    return done();
  }

  template <detail::viewable_script Script = script_view>
  constexpr bullet_script&& forever(const Script& body) {
    const std::int32_t start = out_.here();
    then(body).out_.go_back(opcode::jump, start);
    return done();
  }

 private:
  struct storage {
    std::array<detail::vm::instruction, Capacity> items{};
    std::size_t count = 0;

    [[nodiscard]] constexpr std::size_t size() const { return count; }
    constexpr detail::vm::instruction& operator[](std::size_t index) { return items[index]; }
    constexpr void push_back(const detail::vm::instruction& in) {
      if (HAILSHOT_CHECK(count < Capacity, "the script is full; give bullet_script a larger capacity"))
        items[count++] = in;
    }
  };

  constexpr operand evaluate(const auto& value) { return detail::vm::evaluate(out_, value); }

  /// No register is in use between two steps. A step gives an rvalue, as its chain may start at a temporary.
  constexpr bullet_script&& done() {
    out_.next_free = first_free_register;
    return static_cast<bullet_script&&>(*this);
  }

  /// Instructions measure directions from up, as BulletML does.
  template <class Heading>
  static constexpr auto from_up(Heading heading) {
    return detail::vm::binary_formula<opcode::add, Heading, int>{{}, heading, 90};
  }

  constexpr bullet_script&& set_gun(basis from, const auto& amount) {
    out_.set_gun(opcode::gun_direction, from, evaluate(amount));
    return done();
  }

  constexpr bullet_script&& change(opcode op, basis from, const auto& amount, const auto& ticks) {
    const operand value = evaluate(amount), term = evaluate(ticks);
    start_change(op, from, value, term);
    return done();
  }

  constexpr void start_change(opcode op, basis from, operand value, operand term) {
    out_.change(op, from, value, term);
    if (!term.is_constant() || term.constant < 1) out_.emit(opcode::settle, detail::vm::channel_of(op), term);
  }

  /// Whether a pattern keeps its shape when it is fired a second time, from another place and heading.
  template <number T, class Pattern>
  static constexpr bool is_rigid(const Pattern& shots) {
    const auto checksum = [&](const shot<T>& from) {
      std::uint64_t sum = 0;
      shots.each(from, [&](const shot<T>& s) {
        sum = sum * 31 + (s.heading - from.heading).raw +
              static_cast<std::uint64_t>(detail::vm::to_precise(static_cast<double>(s.speed)));
      });
      return sum;
    };
    return checksum({0, 0, angle{}, 1}) == checksum({13, 7, angle{1U << 29}, 1});
  }

  detail::vm::assembler<storage> out_;
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"
