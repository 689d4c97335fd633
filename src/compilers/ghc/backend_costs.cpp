#include <algorithm>

#include "compilers/ghc/asm_dialect.h"
#include "compilers/ghc/core_names.h"
#include "compilers/ghc/costs.h"
#include "compilers/ghc/stg_dialect.h"
#include "compilers/ghc/stg_syntax.h"

namespace irlog::ghc {
namespace {

/// What a value of STG puts on the heap, or nothing.
std::string allocated(const Tree& tree, ValueId value) {
  const History& history = tree.history();
  const ValueId holder = tree.block(value);
  // What is at the top level is static, and a join point is only a label.
  if (!tree.alive(holder) || form_of(history, tree.node(holder)) == StgForm::let_no_escape) return {};
  const StgForm form = form_of(history, tree.node(value));
  if (is_closure(form)) return form == StgForm::function ? "function closure" : "thunk";
  if (form != StgForm::constructor && form != StgForm::constructor_application) return {};
  const std::string_view text = history.text(history.nodes[tree.node(value)].attributes);
  std::string_view name = unqualified(text.substr(0, text.find(' ')));
  if (form == StgForm::constructor) name.remove_suffix(1);
  const bool unboxed = name.starts_with("(#") || name == "Solo#" || name == "Unit#";
  return unboxed || text.substr(text.find(' ') + 1) == "[]" ? "" : "constructor " + std::string(name);
}

class StgCosts final : public GhcCosts {
 public:
  [[nodiscard]] bool shows(const Unit& /*unit*/, CostKind kind) const override {
    return kind == CostKind::allocation;
  }

  [[nodiscard]] std::string why_not_removed(CostKind kind) const override {
    return kind == CostKind::allocation ? "only the final STG says what GHC allocates" : "";
  }

  [[nodiscard]] std::vector<Cost> find(const Function& function, Fate fate) const override {
    if (fate == Fate::removed) return {};
    const History& history = function.history();
    const Tree tree(history, history.head());
    const std::string_view name =
        std::string_view(history.key.name).substr(0, history.key.name.size() - stg_suffix.size());
    const Table<ValueId, std::uint32_t> depths = recursion_depths(
        tree,
        [&](NodeIndex node) {
          const std::string_view text = history.text(history.nodes[node].attributes);
          const std::string_view callee = text.substr(0, text.find(' '));
          return form_of(history, node) == StgForm::application &&
                 (callee == name || callee == unqualified(name));
        },
        [&](ValueId value) { return form_of(history, tree.node(value)) == StgForm::function; });
    std::vector<Cost> costs;
    for (const Listed& listed : listing(tree)) {
      std::string what = allocated(tree, listed.value);
      if (what.empty()) continue;
      costs.push_back({CostKind::allocation, listed.value, function.attachments().site(listed.value, 0),
                       depths[listed.value], 0, std::move(what)});
    }
    return costs;
  }
};

/// Of each block. The entry is listed first.
Table<ValueId, std::uint32_t> block_depths(const Tree& tree) {
  const History& history = tree.history();
  Table<ValueId, std::uint32_t> places(history.values.size(), 0);
  std::vector<ValueId> blocks;
  for (ValueId value = tree.first(ValueId::none); value != ValueId::none; value = tree.next(value)) {
    places[value] = blocks.size();
    blocks.push_back(value);
  }
  std::vector<std::vector<std::uint32_t>> successors(blocks.size());
  for (const ValueId block : blocks) {
    for (const ValueId next : history.operands(tree.node(block)))
      successors[places[block]].push_back(places[next]);
  }
  const std::vector<std::uint32_t> depths = loop_depths(successors);
  for (const ValueId block : blocks) places[block] = depths[places[block]];
  return places;
}

class AsmCosts final : public GhcCosts {
 public:
  [[nodiscard]] bool shows(const Unit& unit, CostKind kind) const override {
    return (kind == CostKind::spill || kind == CostKind::reload) && !unit.functions.empty();
  }

  [[nodiscard]] std::vector<Cost> find(const Function& function, Fate fate) const override {
    const History& history = function.history();
    const auto classify = [&](NodeIndex node) -> std::optional<CostKind> {
      const std::string_view op = history.text(history.nodes[node].op);
      if (op == asm_op::spill) return CostKind::spill;
      return op == asm_op::reload ? std::optional(CostKind::reload) : std::nullopt;
    };
    const Tree head(history, history.head());
    std::vector<Cost> costs = fate == Fate::remaining ? remaining_values(function, head, classify)
                                                      : removed_values(function, classify);
    if (costs.empty()) return costs;
    const Table<ValueId, std::uint32_t> depths = block_depths(head);
    for (Cost& cost : costs) {
      const Edit& birth = *function.changes(cost.value).front().edit;
      cost.loop_depth = depths[birth.block];
      // After its own register comes the one that was spilled.
      const auto operands = history.operands(birth.after);
      if (operands.size() > 1) cost.what = history.name(operands.back());
    }
    return costs;
  }
};

}  // namespace

const CostModel& stg_costs() {
  static const StgCosts instance;
  return instance;
}

const CostModel& asm_costs() {
  static const AsmCosts instance;
  return instance;
}

}  // namespace irlog::ghc
