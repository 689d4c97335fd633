#include "irlog/dialect.h"

#include "irlog/error.h"

namespace irlog {

std::string Filler::fill(Symbol field) {
  std::string_view text = history_.text(field);
  std::string filled;
  for (std::size_t at = 0; (at = text.find(operand_hole)) != std::string_view::npos;
       text.remove_prefix(at + 1)) {
    filled.append(text.substr(0, at)).append(rest_.empty() ? "_" : history_.name(rest_.front()));
    if (!rest_.empty()) rest_ = rest_.subspan(1);
  }
  return filled.append(text);
}

std::string Dialect::text(const History& history, ValueId value, NodeIndex node) const {
  const Fields& fields = history.nodes[node];
  std::string line;
  line.reserve(80);
  line.append(history.name(value)).append(" = ");
  Filler filler(history, node);
  const auto append = [&](std::string_view before, Symbol symbol, std::string_view after = {}) {
    if (symbol != Symbol::empty) line.append(before).append(filler.fill(symbol)).append(after);
  };
  append("", fields.op);
  append(" <", fields.type, ">");
  append(" ", fields.attributes);
  for (const ValueId operand : filler.rest()) line.append(" ").append(history.name(operand));
  append(" : ", fields.annotation);
  return line;
}

std::pair<std::string, std::string> Dialect::block_lines(const History& history, ValueId block,
                                                         NodeIndex node) const {
  return {text(history, block, node), {}};
}

std::vector<PrintedLine> Dialect::print(const Tree& /*tree*/) const { return {}; }

std::string Dialect::signature(const Tree& /*tree*/) const { return {}; }

Size Dialect::size(const Tree& tree) const {
  return {{"nodes", tree.count(Role::value) + tree.count(Role::block) + tree.count(Role::instruction)}};
}

std::span<const ValueId> Dialect::uses(const History& history, NodeIndex node) const {
  return history.operands(node);
}

Purpose Dialect::purpose(const History& /*history*/, NodeIndex /*node*/) const { return Purpose::result; }

bool Dialect::sweeps_up(std::string_view /*author*/) const { return false; }

std::vector<RulePattern> Dialect::patterns(std::string_view /*text*/, const Rulebook& /*rulebook*/) const {
  throw Error("irlog cannot read this compiler's rules as patterns");
}

std::optional<std::string> Dialect::field(const History& /*history*/, NodeIndex /*node*/,
                                          std::string_view /*field*/) const {
  return std::nullopt;
}

}  // namespace irlog
