#include "compilers/go/dialect.h"

#include <algorithm>
#include <utility>

#include "compilers/go/costs.h"
#include "compilers/go/patterns.h"
#include "model/text.h"

namespace irlog::go {
namespace {

/// A block's annotation is `(likely) <- b1 b2`, of which either half may be missing.
std::pair<std::string_view, std::string_view> block_facts(const History& history, NodeIndex node) {
  const std::string_view facts = history.text(history.nodes[node].annotation);
  const std::size_t arrow = std::min(facts.find("<-"), facts.size());
  return {trimmed(facts.substr(0, arrow)), facts.substr(arrow)};
}

void append_word(std::string& line, std::string_view word) {
  if (!word.empty()) line.append(" ").append(word);
}

std::string block_exit(const History& history, NodeIndex node) {
  std::string line(history.text(history.nodes[node].op));
  append_word(line, history.text(history.nodes[node].attributes));
  bool jumps = false;
  for (const ValueId operand : history.operands(node)) {
    if (history.values[operand].role == Role::block && !std::exchange(jumps, true)) line += " ->";
    append_word(line, history.name(operand));
  }
  append_word(line, block_facts(history, node).first);
  return line;
}

class GoDialect final : public Dialect {
 public:
  [[nodiscard]] std::string text(const History& history, ValueId value, NodeIndex node) const override {
    if (history.values[value].role == Role::block) {
      std::string line = history.name(value) + ": " + block_exit(history, node);
      append_word(line, block_facts(history, node).second);
      return line;
    }
    std::string line = Dialect::text(history, value, node);
    // A scratch register stands on its own where the value has no location.
    const std::string_view annotation = history.text(history.nodes[node].annotation);
    if (annotation.starts_with("tmp=")) line.erase(line.size() - annotation.size() - 2, 2);
    return line;
  }

  [[nodiscard]] std::pair<std::string, std::string> block_lines(const History& history, ValueId block,
                                                                NodeIndex node) const override {
    std::string header = history.name(block) + ':';
    append_word(header, block_facts(history, node).second);
    return {header, block_exit(history, node)};
  }

  [[nodiscard]] Size size(const Tree& tree) const override {
    Size size = Dialect::size(tree);
    size.insert(size.end(), {{"values", tree.count(Role::value)},
                             {"blocks", tree.count(Role::block)},
                             {"instructions", tree.count(Role::instruction)}});
    return size;
  }

  [[nodiscard]] std::span<const ValueId> uses(const History& history, NodeIndex node) const override {
    const auto operands = history.operands(node);
    // A `First` block always takes the first of its two successors.
    const bool decided = operands.size() == 2 && history.text(history.nodes[node].op) == "First";
    return decided ? operands.first(1) : operands;
  }

  [[nodiscard]] Purpose purpose(const History& history, NodeIndex node) const override {
    const std::string_view op = history.text(history.nodes[node].op);
    if (op.ends_with("NilCheck")) return Purpose::effect;
    return op == "OpInvalid" || op == "BlockInvalid" || op == "Unknown" ? Purpose::none : Purpose::result;
  }

  [[nodiscard]] bool sweeps_up(std::string_view author) const override {
    return contains(author, "deadcode") || contains(author, "copyelim") || contains(author, "phielim") ||
           author == "dead-value removal" || author == "copy elimination";
  }

  [[nodiscard]] std::vector<RulePattern> patterns(std::string_view text,
                                                  const Rulebook& rulebook) const override {
    return parse_patterns(text, rulebook);
  }

  [[nodiscard]] std::optional<std::string> field(const History& history, NodeIndex node,
                                                 std::string_view field) const override {
    return read_field(history, node, field);
  }

  [[nodiscard]] const CostModel* costs() const override { return &cost_model(); }
};

}  // namespace

const Dialect& dialect() {
  static const GoDialect instance;
  return instance;
}

}  // namespace irlog::go
