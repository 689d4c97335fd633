#include "compilers/ghc/asm_dialect.h"

#include <algorithm>
#include <unordered_map>

#include "compilers/ghc/costs.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

std::string_view op_of(const History& history, NodeIndex node) {
  return node == NodeIndex::none ? std::string_view() : history.text(history.nodes[node].op);
}

bool is_instruction(std::string_view op) {
  return op == asm_op::instruction || op == asm_op::move || op == asm_op::spill || op == asm_op::reload;
}

bool has_conflicts(std::string_view op) { return op == asm_op::unallocated || op == asm_op::given; }

std::vector<ValueId> values_with(const Tree& tree, std::string_view op) {
  std::vector<ValueId> values;
  for (const ValueId value : tree.history().values.keys()) {
    if (op_of(tree.history(), tree.node(value)) == op) values.push_back(value);
  }
  return values;
}

class AsmDialect final : public Dialect {
 public:
  [[nodiscard]] std::string text(const History& history, ValueId value, NodeIndex node) const override {
    if (history.values[value].role == Role::block) return history.name(value) + ':';
    const Node& fields = history.nodes[node];
    const std::string_view op = op_of(history, node);
    std::string line = history.name(value) + " = ";
    if (!is_instruction(op)) line.append(op).append(fields.attributes == Symbol::empty ? "" : " ");
    line += Filler(history, node).fill(fields.attributes);
    if (has_conflicts(op)) line += ", " + counted(fields.operand_count, "conflict");
    if (fields.annotation != Symbol::empty)
      line.append(is_instruction(op) ? " : " : ", ").append(history.text(fields.annotation));
    return line;
  }

  [[nodiscard]] const CostModel* costs() const override { return &asm_costs(); }

  [[nodiscard]] Size size(const Tree& tree) const override {
    const std::size_t spills = values_with(tree, asm_op::spill).size();
    const std::size_t reloads = values_with(tree, asm_op::reload).size();
    const std::size_t others =
        values_with(tree, asm_op::instruction).size() + values_with(tree, asm_op::move).size();
    Size size = Dialect::size(tree);
    size.insert(size.end(),
                {{"instructions", spills + reloads + others}, {"spills", spills}, {"reloads", reloads}});
    return size;
  }

  [[nodiscard]] std::span<const ValueId> uses(const History& history, NodeIndex node) const override {
    return has_conflicts(op_of(history, node)) ? std::span<const ValueId>() : history.operands(node);
  }

  [[nodiscard]] Purpose purpose(const History& /*history*/, NodeIndex /*node*/) const override {
    return Purpose::effect;
  }
};

/// Zero if there is none.
std::uint32_t number_after(std::string_view text, std::string_view words) {
  const std::size_t at = text.find(words);
  if (at == std::string_view::npos) return 0;
  text.remove_prefix(at + words.size());
  return parse_count(text.substr(0, text.find_first_of(", "))).value_or(0);
}

ConflictGraph graph_of(const Tree& tree, std::string_view op) {
  const History& history = tree.history();
  ConflictGraph graph;
  std::unordered_map<ValueId, std::uint32_t> places;
  for (const ValueId value : values_with(tree, op)) {
    const std::string_view attributes = history.text(history.nodes[tree.node(value)].attributes);
    for (const ValueId other : history.operands(tree.node(value))) {
      if (places.contains(other)) graph.conflicts.emplace_back(places[other], graph.nodes.size());
    }
    places[value] = graph.nodes.size();
    graph.nodes.push_back({value, std::string(op == asm_op::given ? attributes : "")});
  }
  return graph;
}

/// GHC prints a zero-extension as it does a 32-bit move. Only its own count tells those two apart.
std::uint64_t count_moves(const Function& function, const Tree& head) {
  const History& history = head.history();
  const std::vector<ValueId> moves = values_with(head, asm_op::move);
  const auto ambiguous = [&](ValueId move) {
    return history.text(history.nodes[head.node(move)].attributes).starts_with("movl");
  };
  if (std::ranges::none_of(moves, ambiguous)) return moves.size();
  for (const Note& note : function.attachments().notes) {
    const std::string_view text = function.attachments().text(note.text);
    if (!text.starts_with(moves_note)) continue;
    if (const auto count = parse_count(trimmed(text.substr(moves_note.size())))) return *count;
  }
  return moves.size();
}

}  // namespace

const Dialect& asm_dialect() {
  static const AsmDialect instance;
  return instance;
}

Allocation read_allocation(const Function& function, Graphs graphs) {
  if (!function.info().finished) return {};
  const History& history = function.history();
  const Tree start(history, 0);
  const Tree head(history, history.head());
  Allocation allocation{.before = 0,
                        .after = history.head(),
                        .spills = values_with(head, asm_op::spill),
                        .reloads = values_with(head, asm_op::reload),
                        .moves = count_moves(function, head)};
  for (const ValueId value : values_with(start, asm_op::unallocated)) {
    const Node& node = history.nodes[start.node(value)];
    const std::string_view facts = history.text(node.annotation);
    allocation.registers.push_back({value, number_after(facts, lifetime_prefix), node.operand_count,
                                    op_of(history, head.node(value)) == asm_op::spilled,
                                    number_after(facts, seen_before)});
  }
  if (graphs == Graphs::with) {
    allocation.plain = graph_of(start, asm_op::unallocated);
    allocation.coloured = graph_of(head, asm_op::given);
  }
  return allocation;
}

}  // namespace irlog::ghc
