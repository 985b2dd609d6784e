// Compiles a BulletML expression, such as `20 - $rank * (10 + $1)`, by recursive descent.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hailshot/script/detail/assembler.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail::vm {

using growing_assembler = assembler<std::vector<instruction>>;

class expression_compiler {
 public:
  /// Each level of brackets takes two stack frames, and up to two registers.
  static constexpr int deepest = 32;

  expression_compiler(growing_assembler& out, std::string_view text, std::span<const operand> parameters)
      : out_(out), rest_(text), parameters_(parameters) {}

  /// The result means nothing unless `error` is empty afterwards.
  operand compile() {
    const operand result = chain(false, 0);
    if (peek() != '\0' || !rest_.empty()) unexpected("an operator");
    return result;
  }

  std::string error;

 private:
  /// A sum of products, or a product of factors. Both group from the left.
  operand chain(bool product, int depth) {
    const int mark = out_.next_free;
    const std::string_view signs = product ? "*/%" : "+-";
    const auto part = [&] { return product ? factor(depth) : chain(true, depth); };
    operand left = part();
    for (std::size_t which = 0; (which = signs.find(peek())) != signs.npos;) {
      rest_.remove_prefix(1);
      const auto op = static_cast<std::size_t>(product ? opcode::multiply : opcode::add) + which;
      left = out_.combine(static_cast<opcode>(op), left, part(), mark);
    }
    return left;
  }

  operand factor(int depth) {
    const int mark = out_.next_free;
    bool negative = false;
    for (; peek() == '-' || peek() == '+'; rest_.remove_prefix(1)) negative ^= rest_[0] == '-';
    const operand value = primary(depth);
    return negative ? out_.combine(opcode::subtract, operand::of(0), value, mark) : value;
  }

  operand primary(int depth) {
    if (take("(")) {
      if (depth == deepest)
        return fail("its brackets are nested more than " + std::to_string(deepest) + " deep");
      const operand inside = chain(false, depth + 1);
      return take(")") ? inside : unexpected("')'");
    }
    if (take("$rank")) return {rank_register};
    if (take("$rand")) return out_.random();
    if (take("$")) return parameter();
    return number();
  }

  operand parameter() {
    const std::string_view digits = take_digits();
    if (digits.empty()) return fail("the variables are $rank, $rand, $1, $2 and so on");
    std::size_t index = 0;
    for (const char digit : digits)
      index = hail::lesser(index * 10 + static_cast<std::size_t>(digit - '0'), parameters_.size() + 1);
    if (index == 0 || index > parameters_.size())
      return fail("the parameter $" + std::string(digits) + " is missing");
    return parameters_[index - 1];
  }

  /// Up to 15 digits, one division of exact numbers rounds correctly. Unlike strtod, it ignores the locale.
  operand number() {
    const std::string_view whole = take_digits();
    const bool has_point = rest_.starts_with('.');
    if (has_point) rest_.remove_prefix(1);
    const std::string_view fraction = take_digits().substr(0, 18);
    if (whole.empty() && fraction.empty())
      return has_point ? fail("a point has no digits") : unexpected("a number");
    if (whole.size() > 18) return fail("a number is too large");
    double digits = 0, scale = 1;
    for (const char digit : whole) digits = digits * 10 + (digit - '0');
    for (const char digit : fraction) {
      digits = digits * 10 + (digit - '0');
      scale *= 10;
    }
    return operand::of(digits / scale);
  }

  /// Skips spaces, and gives the next character or 0.
  char peek() {
    rest_.remove_prefix(hail::lesser(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.empty() ? '\0' : rest_[0];
  }

  bool take(std::string_view word) {
    if (peek() != word[0] || !rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  std::string_view take_digits() {
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    rest_.remove_prefix(digits.size());
    return digits;
  }

  operand unexpected(const std::string& wanted) {
    return fail("expected " + wanted + (rest_.empty() ? " at its end" : " at \"" + std::string(rest_) + '"'));
  }

  /// Keeps the first error, and drops the rest of the text so that every loop ends.
  operand fail(const std::string& cause) {
    if (error.empty()) error = cause;
    rest_ = {};
    return {};
  }

  growing_assembler& out_;
  std::string_view rest_;
  std::span<const operand> parameters_;
};

}  // namespace hail::detail::vm
