#include "compilers/go/patterns.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "compilers/go/syntax.h"
#include "irlog/error.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog::go {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr int deepest = 100;

/// An integer literal in decimal, as the compiler prints it.
std::optional<std::string> decimal(std::string_view text) {
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  const bool hexadecimal = text.starts_with("0x");
  text.remove_prefix(hexadecimal ? 2 : 0);
  std::uint64_t magnitude = 0;
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), magnitude, hexadecimal ? 16 : 10);
  const bool octal = !hexadecimal && text.size() > 1 && text.front() == '0';
  if (error != std::errc{} || end != text.data() + text.size() || octal) return std::nullopt;
  return (negative && magnitude != 0 ? "-" : "") + std::to_string(magnitude);
}

/// Whether the op's AuxInt prints as a plain integer.
bool has_integer(const OpInfo& op) {
  return std::ranges::any_of(
      std::array{"auxInt", "auxUInt8", "auxSymOff", "auxCallOff", "auxTypSize", "auxNameOffset"},
      [&](const char* kind) { return contains(op.traits, kind); });
}

std::optional<std::uint32_t> arity_of(const OpInfo& op) {
  const std::size_t at = op.traits.find("args=");
  return at == npos ? std::nullopt
                    : parse_count(split(std::string_view(op.traits).substr(at + 5), ',').front());
}

FieldPattern field_pattern(std::string field, std::string_view text, const OpInfo& op) {
  using Kind = FieldPattern::Kind;
  if (field == "AuxInt" && has_integer(op)) {
    if (const auto number = decimal(text)) return {field, Kind::literal, *number};
  }
  const bool constant = text == "true" || text == "false" || text == "nil" || text == "\"\"";
  if (constant) return {field, Kind::literal, std::string(text)};
  // Go 1.19 prints a condition code where an Aux would be, so its text cannot be compared.
  const bool comparable = is_identifier(text) && !contains(op.traits, "auxCCop");
  return {std::move(field), comparable ? Kind::variable : Kind::expression, std::string(text)};
}

/// Rules call these in their conditions for their effects alone.
bool always_true(std::string_view conjunct) {
  const std::string_view callee = conjunct.substr(0, conjunct.find('('));
  return find_outermost(conjunct, " ") == npos &&
         (callee == "clobber" || callee == "clobberIfDead" || callee == "setPos" || callee == "logLargeCopy");
}

class Parser {
 public:
  Parser(std::string_view rule, const Rulebook& rulebook) : rule_(rule), rulebook_(rulebook) {}

  RulePattern run() {
    const RuleParts parts = parts_of(rule_);
    rest_ = parts.match.empty() ? rule_.substr(0, 0) : parts.match;
    if (!rest_.starts_with('(')) fail("a pattern begins with '('");
    RulePattern result;
    result.root = node(0);
    if (!rest_.empty()) fail("the pattern has ended, so '&&' or '=>' must come next");
    result.for_block = contains(rulebook_.op(result.root.op)->traits, "block");
    for (const std::string_view conjunct : conjuncts(parts.condition)) {
      if (!always_true(conjunct)) result.conditions.emplace_back(conjunct);
    }
    count_uses(result.root);
    drop_idle_swaps(result.root, parts.condition);
    return result;
  }

 private:
  [[noreturn]] void fail(const std::string& cause, const std::string& hint = {}) const {
    const auto column = static_cast<std::size_t>(rest_.data() - rule_.data());
    throw Error(cause + ":\n  " + std::string(rule_) + "\n  " + std::string(column, ' ') + '^', hint);
  }

  void advance(std::size_t count) {
    rest_.remove_prefix(count);
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
  }

  [[nodiscard]] std::string_view word() const { return rest_.substr(0, rest_.find_first_of(" ()[]{}<>:")); }

  const OpInfo& op() {
    const OpInfo* info = rulebook_.op(word());
    if (info == nullptr) {
      if (word().empty()) fail("an op must come here");
      std::vector<std::string> names;
      for (const OpInfo& known : rulebook_.ops()) names.push_back(known.name);
      fail("this compiler has no op '" + std::string(word()) + "' for this target",
           did_you_mean(word(), names));
    }
    advance(word().size());
    return *info;
  }

  std::string_view bracketed() {
    const char close = rest_.front() == '<' ? '>' : rest_.front() == '[' ? ']' : '}';
    const std::size_t end = find_outermost(rest_, std::string(1, close));
    if (end == npos || trimmed(rest_.substr(1, end - 1)).empty()) {
      fail(end == npos ? std::string("this has no closing '") + close + '\'' : "these brackets are empty");
    }
    const std::string_view inside = trimmed(rest_.substr(1, end - 1));
    advance(end + 1);
    return inside;
  }

  Pattern operand(int depth) {
    if (rest_.starts_with('(')) return node(depth + 1);
    const std::string name(word());
    if (!is_identifier(name)) fail("a variable or '(' must come here");
    advance(name.size());
    if (!rest_.starts_with(':')) return {.variable = name == "_" ? "" : name};
    advance(1);
    if (!rest_.starts_with('(')) fail("'(' must follow the name");
    Pattern named = node(depth + 1);
    named.variable = name;
    return named;
  }

  Pattern node(int depth) {
    if (depth > deepest) fail("the pattern nests more than 100 deep");
    advance(1);
    const OpInfo& info = op();
    Pattern pattern{.op = info.name};
    pattern.commutative = contains(info.traits, "commutative");
    // Only where their number can vary does a rule check it.
    pattern.more_operands = !contains(info.traits, "variadic");
    std::map<int, FieldPattern> fields;
    bool open_ended = false;
    while (!rest_.starts_with(')')) {
      if (rest_.empty()) fail("')' is missing");
      if (const std::size_t kind = std::string_view("<[{").find(rest_.front()); kind != npos) {
        fields[static_cast<int>(kind)] =
            field_pattern(std::array{"Type", "AuxInt", "Aux"}.at(kind), bracketed(), info);
      } else if (word() == "..." || word() == "___") {
        pattern.more_operands = true;
        open_ended = true;
        advance(3);
      } else {
        pattern.operands.push_back(operand(depth));
      }
    }
    if (const auto arity = arity_of(info); arity && !open_ended && *arity != pattern.operands.size()) {
      fail(info.name + " has " + counted(*arity, "operand"), "_ stands for any one, and ___ for the rest");
    }
    advance(1);
    for (auto& [kind, field] : fields) {
      if (field.text != "_") pattern.fields.push_back(std::move(field));
    }
    return pattern;
  }

  void count_uses(const Pattern& pattern) {
    ++uses_[pattern.variable];
    for (const Pattern& part : pattern.operands) count_uses(part);
  }

  /// As rulegen does: the other order cannot matter for two variables that nothing else looks at.
  void drop_idle_swaps(Pattern& pattern, std::string_view condition) {
    const auto idle = [&](const Pattern& part) {
      return part.op.empty() &&
             (part.variable.empty() || (uses_[part.variable] == 1 && !mentions(condition, part.variable)));
    };
    const std::vector<Pattern>& parts = pattern.operands;
    if (parts.size() < 2 || (idle(parts[0]) && idle(parts[1])) ||
        (parts[0].op.empty() && parts[1].op.empty() && parts[0].variable == parts[1].variable)) {
      pattern.commutative = false;
    }
    for (Pattern& part : pattern.operands) drop_idle_swaps(part, condition);
  }

  std::string_view rule_;
  const Rulebook& rulebook_;
  std::string_view rest_;
  std::map<std::string, int> uses_;
};

}  // namespace

std::vector<RulePattern> parse_patterns(std::string_view text, const Rulebook& rulebook) {
  std::vector<RulePattern> patterns;
  for (const std::string& rule : alternatives(squeezed(text)))
    patterns.push_back(Parser(rule, rulebook).run());
  return patterns;
}

std::optional<std::string> read_field(const History& history, NodeIndex node, std::string_view field) {
  if (field == "Type") return std::string(history.text(history.nodes[node].type));
  // `{AUX} [AUXINT]`, in which a nil Aux and often an AuxInt of 0 are left out.
  const std::string_view text = history.text(history.nodes[node].attributes);
  const std::size_t aux_end = text.starts_with('{') ? text.rfind('}') + 1 : 0;
  if (field == "Aux") return aux_end == 0 ? "nil" : std::string(text.substr(1, aux_end - 2));
  const std::string_view rest = trimmed(text.substr(aux_end));
  return rest.empty() ? "0" : std::string(rest.substr(1, rest.size() - 2));
}

}  // namespace irlog::go
