// Compiles a checked BulletML document. Every reference is inlined, so the player needs no call stack.
// BulletML has no conditions, and a repeat runs at least once, so an action that reaches itself never
// returns. Such a reference becomes a jump.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hailshot/script/detail/bulletml_document.hpp"
#include "hailshot/script/program.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail::vm {

class bulletml_compiler {
 public:
  static constexpr int most_registers = 64, most_tops = 64;
  static constexpr int deepest = 250;
  /// Constants fold to no code, so the limit on instructions alone would not bound the time to compile.
  static constexpr std::size_t most_expanded_text = 1 << 22;

  growing_assembler out;

  explicit bulletml_compiler(bulletml_document& document) : document_(document) {
    const auto& tops = document.tops;
    if (tops.size() > most_tops)
      document.report(*tops[most_tops], "there are more than " + std::to_string(most_tops) + " top actions");
    if (tops.size() > 1) out.code.resize(tops.size(), {opcode::jump});
    // A top action ends by a jump past all the code, so that a builder can add steps there.
    std::vector<std::int32_t> exits;
    for (std::size_t i = 0; i < tops.size() && !document.failed(); ++i) {
      if (tops.size() > 1) out.land(static_cast<std::int32_t>(i), out.here());
      whole_action(*tops[i], 0);
      exits.push_back(out.jump_ahead());
    }
    for (std::size_t i = 0; i < shots_.size() && !document.failed(); ++i) bullet_script(shots_[i]);
    for (const std::int32_t exit : exits) out.land(exit, out.here());
    if (!tops.empty()) expand(*tops[0]);
  }

 private:
  using element = bulletml_element;
  using parameters = std::vector<operand>;

  /// An instruction that must be pointed at a bullet's script.
  struct shot {
    std::int32_t place;
    const element* bullet;
    std::size_t parameter_count;
  };

  /// An `actionRef` that is being inlined.
  struct call {
    const element* reference;
    std::int32_t start;
  };

  /// Counts one more use of an element, and gives false once any limit has been passed.
  bool expand(const element& e) {
    constexpr std::size_t shortest_tag = 6;
    expanded_text_ += e.label.size() + e.text.size() + shortest_tag * (e.children.size() + 1);
    const auto over = [&](const char* what, std::size_t limit) {
      document_.report(
          e, "with its references expanded, the script needs more than " + std::to_string(limit) + what);
    };
    if (out.code.size() >= most_instructions) over(" instructions", most_instructions - 1);
    if (out.registers > most_registers) over(" registers for its parameters and loops", most_registers);
    if (depth_ > deepest) over(" levels of nesting", deepest);
    if (expanded_text_ > most_expanded_text) over(" characters", most_expanded_text);
    return !document_.failed();
  }

  operand evaluate(const element& holder, const parameters& in_scope) {
    return expand(holder) ? document_.evaluate(out, holder, in_scope) : operand{};
  }

  [[nodiscard]] bool is_horizontal() const { return document_.root.type == "horizontal"; }

  static basis basis_of(const element& holder) {
    if (holder.type == "relative") return basis::relative;
    if (holder.type == "sequence") return basis::sequence;
    return holder.type != "absolute" && holder.name == "direction" ? basis::aim : basis::absolute;
  }

  /// A bullet's script is compiled once for each number of parameters that it is given.
  void bullet_script(shot wanted) {
    const auto [entry, is_new] = entries_.try_emplace({wanted.bullet, wanted.parameter_count}, out.here());
    out.land(wanted.place, entry->second);
    if (!is_new) return;
    // libbulletml plays a bullet's own actions first, and then its references.
    bool first = true;
    for (const std::string_view kind : {"action", "actionRef"}) {
      for (const element& child : wanted.bullet->children) {
        if (child.name != kind) continue;
        if (!std::exchange(first, false)) out.emit(opcode::next_action);
        whole_action(child, wanted.parameter_count);
      }
    }
    out.emit(opcode::stop);
  }

  /// One action of a thread, whose parameters are in the first registers.
  void whole_action(const element& action, std::size_t parameter_count) {
    out.next_free = first_free_register;
    parameters in_scope;
    for (std::size_t i = 0; i < parameter_count; ++i) in_scope.push_back({out.take_register()});
    reachable_ = true;
    command(action, in_scope);
    if (!early_ends_.empty() && early_ends_.back() == out.here() - 1) {
      early_ends_.pop_back();
      out.code.pop_back();
    }
    for (const std::int32_t end : std::exchange(early_ends_, {})) out.land(end, out.here());
  }

  void command(const element& e, const parameters& in_scope) {
    if (!reachable_ || !expand(e)) return;
    ++depth_;
    const int mark = out.next_free;
    if (e.name == "action") action(e, in_scope);
    if (e.name == "actionRef") action_reference(e, in_scope);
    if (e.name == "fire") fire(e, in_scope);
    if (e.name == "fireRef") fire(*document_.resolve(e), arguments(e, in_scope));
    if (e.name == "repeat") repeat(e, in_scope);
    if (e.name == "wait") out.emit(opcode::wait, 0, evaluate(e, in_scope));
    if (e.name == "vanish") out.emit(opcode::vanish);
    if (e.name == "accel") accel(e, in_scope);
    if (e.name == "changeDirection") change(e, "direction", opcode::change_direction, in_scope);
    if (e.name == "changeSpeed") change(e, "speed", opcode::change_speed, in_scope);
    out.next_free = mark;
    --depth_;
  }

  void action(const element& e, const parameters& in_scope) {
    const std::int32_t start = out.here();
    for (const element& child : e.children) command(child, in_scope);
    // Even an empty action counts as acting, for `next_action`.
    if (out.here() == start) out.emit(opcode::wait);
    // libbulletml never returns from a top action to the one that referred to it.
    if (e.is_top() && std::exchange(reachable_, false)) early_ends_.push_back(out.jump_ahead());
  }

  void repeat(const element& e, const parameters& in_scope) {
    const int mark = out.next_free;
    const operand counter = out.keep(evaluate(*e.child("times"), in_scope), mark);
    const std::int32_t start = out.here();
    for (const element& child : e.children) command(child, in_scope);
    out.go_back(opcode::loop, start, counter.index);
  }

  /// Works out a reference's parameters. Constants, and parameters that are passed on, take no register.
  parameters arguments(const element& reference, const parameters& in_scope) {
    parameters given;
    for (const element& parameter : reference.children) {
      const int mark = out.next_free;
      const operand value = evaluate(parameter, in_scope);
      given.push_back(value.index == rank_register ? out.keep(value, mark) : value);
    }
    return given;
  }

  /// Copies values into neighbouring registers from `first` on.
  parameters gather(parameters values, int first) {
    out.next_free = first;
    for (std::size_t i = 0; i < values.size() && out.registers <= most_registers; ++i)
      values[i] = out.keep(values[i], out.next_free);
    return values;
  }

  /// When a reference is met inside itself, its parameters move to the first registers, as nothing else is
  /// needed any more. When it is met a third time, they are set again and the code jumps back.
  void action_reference(const element& reference, const parameters& in_scope) {
    parameters given = arguments(reference, in_scope);
    const auto same = [&](const call& outer) { return outer.reference == &reference; };
    const auto times_met = std::count_if(calls_.begin(), calls_.end(), same);
    if (times_met > 0) given = gather(gather(given, out.next_free), first_free_register);
    if (times_met > 1) {
      out.go_back(opcode::jump, std::find_if(calls_.rbegin(), calls_.rend(), same)->start);
      reachable_ = false;
      return;
    }
    calls_.push_back({&reference, out.here()});
    command(*document_.resolve(reference), given);
    calls_.pop_back();
  }

  /// False if there is no such setting.
  bool set_gun(const element* setting, const parameters& in_scope) {
    if (setting == nullptr) return false;
    const int mark = out.next_free;
    const bool is_direction = setting->name == "direction";
    operand value = evaluate(*setting, in_scope);
    if (is_direction && is_horizontal() && basis_of(*setting) == basis::absolute)
      value = out.combine(opcode::subtract, value, operand::of(90), mark);
    out.set_gun(is_direction ? opcode::gun_direction : opcode::gun_speed, basis_of(*setting), value);
    out.next_free = mark;
    return true;
  }

  void fire(const element& e, const parameters& in_scope) {
    bool has_speed = set_gun(e.child("speed"), in_scope),
         has_direction = set_gun(e.child("direction"), in_scope);
    const element* const reference = e.child("bulletRef");
    const element& bullet = reference != nullptr ? *document_.resolve(*reference) : *e.child("bullet");
    expanded_text_ += in_scope.size();
    expand(bullet);
    parameters given = reference != nullptr ? arguments(*reference, in_scope) : in_scope;
    has_speed |= set_gun(bullet.child("speed"), given);
    has_direction |= set_gun(bullet.child("direction"), given);
    if (!has_speed) out.set_gun(opcode::gun_speed, basis::absolute, operand::of(1));
    if (!has_direction) out.set_gun(opcode::gun_direction, basis::aim, {});

    const bool acts = bullet.child("action") != nullptr || bullet.child("actionRef") != nullptr;
    given = acts ? gather(given, out.next_free) : parameters{};
    if (acts) shots_.push_back({out.here(), &bullet, given.size()});
    out.emit(opcode::bullet, 0, operand::of(static_cast<std::uint32_t>(hail::label_of(bullet.label))));
    out.code.push_back({.op = opcode::fire,
                        .a = given.empty() ? constant_register : given[0].index,
                        .b = static_cast<std::uint8_t>(given.size())});
  }

  /// As in libbulletml, a change to a direction or speed also starts the next shot's sequence from there.
  void change(const element& e, std::string_view what, opcode op, const parameters& in_scope) {
    const operand term = evaluate(*e.child("term"), in_scope);
    const element& setting = *e.child(what);
    if (basis_of(setting) == basis::sequence)
      return out.change(op, basis::sequence, evaluate(setting, in_scope), term);
    set_gun(&setting, in_scope);
    out.change(op, basis::gun, {}, term);
  }

  /// A horizontal file's axes are turned a quarter, as its directions are.
  void accel(const element& e, const parameters& in_scope) {
    const operand term = evaluate(*e.child("term"), in_scope);
    const element *x = e.child("horizontal"), *y = e.child("vertical");
    if (is_horizontal()) std::swap(x, y);
    if (x != nullptr) out.change(opcode::change_drift_x, basis_of(*x), evaluate(*x, in_scope), term);
    if (y != nullptr) {
      const int mark = out.next_free;
      operand value = evaluate(*y, in_scope);
      if (is_horizontal()) value = out.combine(opcode::subtract, operand::of(0), value, mark);
      out.change(opcode::change_drift_y, basis_of(*y), value, term);
    }
    if (x == nullptr && y == nullptr) out.emit(opcode::wait);  // It still counts as acting.
  }

  bulletml_document& document_;
  bool reachable_ = true;
  int depth_ = 0;
  std::size_t expanded_text_ = 0;
  std::vector<call> calls_;
  std::vector<std::int32_t> early_ends_;
  std::vector<shot> shots_;
  std::map<std::pair<const element*, std::size_t>, std::int32_t> entries_;
};

}  // namespace hail::detail::vm
