// Checks BulletML against the format's grammar, and gives it as a tree of elements.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <pugixml.hpp>

#include "hailshot/script/detail/expression.hpp"

namespace hail::detail::vm {

/// Its views point into pugixml's document.
struct bulletml_element {
  std::ptrdiff_t offset = 0;
  std::string_view name{}, label{}, type{};
  std::string text{};
  std::vector<bulletml_element> children{};

  [[nodiscard]] std::string tag() const { return "<" + std::string(name) + ">"; }
  [[nodiscard]] bool is_top() const { return name == "action" && label.starts_with("top"); }

  /// The first child of that name, or null.
  [[nodiscard]] const bulletml_element* child(std::string_view wanted) const {
    const auto found =
        std::find_if(children.begin(), children.end(), [&](auto& e) { return e.name == wanted; });
    return found == children.end() ? nullptr : &*found;
  }
};

/// `children` lists the kinds of child, in any order. Alternatives are joined by |, and a kind ends in ?
/// (at most one), * (any number), + (at least one) or ! (exactly one). With none, the element holds an
/// expression.
struct bulletml_rule {
  std::string_view name, children[3]{}, types{};
  bool takes_label = false;
};

inline constexpr std::string_view speed_types = "absolute|relative|sequence";
inline constexpr bulletml_rule bulletml_grammar[]{
    {"bulletml", {"bullet|action|fire*"}, "none|vertical|horizontal"},
    {"bullet", {"direction?", "speed?", "action|actionRef*"}, "", true},
    {"action",
     {"repeat|fire|fireRef|changeSpeed|changeDirection|accel|wait|vanish|action|actionRef*"},
     "",
     true},
    {"fire", {"direction?", "speed?", "bullet|bulletRef!"}, "", true},
    {"changeDirection", {"direction!", "term!"}},
    {"changeSpeed", {"speed!", "term!"}},
    {"accel", {"horizontal?", "vertical?", "term!"}},
    {"repeat", {"times!", "action|actionRef+"}},
    {"bulletRef", {"param*"}, "", true},
    {"actionRef", {"param*"}, "", true},
    {"fireRef", {"param*"}, "", true},
    {"direction", {}, "aim|absolute|relative|sequence"},
    {"speed", {}, speed_types},
    {"horizontal", {}, speed_types},
    {"vertical", {}, speed_types},
    {"vanish"},
    {"wait"},
    {"term"},
    {"times"},
    {"param"}};

class bulletml_document {
  using element = bulletml_element;

 public:
  static constexpr int deepest = 100;
  static constexpr std::size_t longest_expression = 1000;

  explicit bulletml_document(pugi::xml_node xml) : root(start_of(xml)) {
    if (root.name != "bulletml") report(root, "the root element is " + root.tag() + ", not <bulletml>");
    read(root, xml, 0);
    for (const element* reference : references_) {
      if (resolve(*reference) == nullptr)
        report(*reference, "unknown label \"" + std::string(reference->label) + "\" in " + reference->tag());
    }
    if (tops.empty()) report(root, "no <action> has a label that starts with \"top\"");
  }

  /// The element that a `bulletRef`, `actionRef` or `fireRef` names, or null.
  [[nodiscard]] const element* resolve(const element& reference) const {
    const auto found = labels_.find({reference.label, reference.name.substr(0, reference.name.size() - 3)});
    return found == labels_.end() ? nullptr : found->second;
  }

  /// Compiles the expression that `holder` holds.
  operand evaluate(growing_assembler& out, const element& holder, std::span<const operand> parameters) {
    if (holder.text.size() > longest_expression) {
      report(holder, "the expression in " + holder.tag() + " is over " + std::to_string(longest_expression) +
                         " characters long");
    }
    if (failed()) return {};
    expression_compiler compiler(out, holder.text, parameters);
    const operand result = compiler.compile();
    if (!compiler.error.empty())
      report(holder, "bad expression \"" + holder.text + "\" in " + holder.tag() + ": " + compiler.error);
    return result;
  }

  /// Keeps the first fault. The reader stops at it without throwing.
  void report(const element& where, std::string cause) {
    if (failed()) return;
    fault = std::move(cause);
    fault_offset = where.offset;
  }
  [[nodiscard]] bool failed() const { return !fault.empty(); }

  element root;
  std::vector<const element*> tops;
  std::string fault;
  std::ptrdiff_t fault_offset = 0;

 private:
  /// It drops the name's namespace prefix.
  static element start_of(pugi::xml_node xml) {
    const std::string_view name = xml.name();
    return {xml.offset_debug(), name.substr(name.find(':') + 1)};
  }

  /// Whether `word` is one of the alternatives.
  static bool among(std::string_view word, std::string_view choices) {
    for (std::size_t start = 0, end = 0; start < choices.size(); start = end + 1) {
      end = hail::lesser(choices.find('|', start), choices.size());
      if (choices.substr(start, end - start) == word) return true;
    }
    return false;
  }

  void read(element& e, pugi::xml_node xml, int depth) {
    if (depth > deepest) report(e, "elements are nested more than " + std::to_string(deepest) + " deep");
    if (failed()) return;
    // The parent's rule has vouched for the name.
    const bulletml_rule& rule = *std::find_if(bulletml_grammar, std::end(bulletml_grammar),
                                              [&](const bulletml_rule& r) { return r.name == e.name; });
    const bool holds_text = rule.children[0].empty();
    read_attributes(e, xml, rule);
    for (pugi::xml_node child = xml.first_child(); child; child = child.next_sibling()) {
      if (child.type() == pugi::node_element) {
        e.children.push_back(start_of(child));
      } else if (holds_text) {
        e.text += child.value();  // Comments and CDATA sections cut it into pieces.
      } else {
        report(start_of(child), e.tag() + " cannot hold text");
      }
    }
    check_children(e, rule);
    if (e.name.ends_with("Ref")) {
      references_.push_back(&e);
    } else if (!e.label.empty()) {
      labels_[{e.label, e.name}] = &e;  // As in libbulletml, the last of one name counts.
      if (e.is_top()) tops.push_back(&e);
    }
    if (holds_text && e.name != "vanish") {
      // Which parameters exist depends on the caller, so here any will do.
      static constexpr operand any[UINT8_MAX]{};
      growing_assembler scratch;
      evaluate(scratch, e, any);
    }
    pugi::xml_node child = xml.first_child();
    for (std::size_t i = 0; i < e.children.size(); ++i, child = child.next_sibling())
      read(e.children[i], child, depth + 1);
  }

  void read_attributes(element& e, pugi::xml_node xml, const bulletml_rule& rule) {
    for (pugi::xml_attribute at = xml.first_attribute(); at; at = at.next_attribute()) {
      const std::string_view name = at.name(), value = at.value();
      if (name == "type" && !rule.types.empty()) {
        e.type = value;
        if (!among(value, rule.types))
          report(e, "the type of " + e.tag() + " is \"" + at.value() + "\", not " + std::string(rule.types));
      } else if (name == "label" && rule.takes_label) {
        e.label = value;
      } else if (name != "xmlns" && name.find(':') == name.npos && e.name != "bulletml") {
        report(e, e.tag() + " has no attribute \"" + at.name() + '"');
      }
    }
  }

  void check_children(const element& e, const bulletml_rule& rule) {
    const auto names = [&](int kind) {
      return rule.children[kind].substr(0, rule.children[kind].size() - 1);
    };
    const auto is = [&](int kind, char mark) { return rule.children[kind].ends_with(mark); };
    int counts[3]{};
    for (const element& child : e.children) {
      int kind = 0;
      while (kind < 3 && !among(child.name, names(kind))) ++kind;
      if (kind == 3) return report(child, e.tag() + " cannot hold " + child.tag());
      if (++counts[kind] > 1 && (is(kind, '?') || is(kind, '!')))
        return report(child, e.tag() + " has more than one <" + std::string(names(kind)) + ">");
    }
    for (int kind = 0; kind < 3; ++kind) {
      if (counts[kind] == 0 && (is(kind, '+') || is(kind, '!')))
        report(e, e.tag() + " needs <" + std::string(names(kind)) + ">");
    }
  }

  std::map<std::pair<std::string_view, std::string_view>, const element*> labels_;
  std::vector<const element*> references_;
};

}  // namespace hail::detail::vm
