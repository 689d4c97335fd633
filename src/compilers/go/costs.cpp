#include "compilers/go/costs.h"

#include <algorithm>

#include "compilers/go/escapes.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog::go {
namespace {

/// The function that a node calls by name, or nothing. Its attributes are `{AuxCall{NAME}} [8]`.
std::string_view callee_of(const History& history, NodeIndex node) {
  constexpr std::string_view start = "{AuxCall{";
  const std::string_view text = history.text(history.nodes[node].attributes);
  return text.starts_with(start) ? text.substr(start.size(), text.rfind("}}") - start.size()) : "";
}

std::string_view runtime_callee(const History& history, NodeIndex node) {
  constexpr std::string_view package = "runtime.";
  const std::string_view callee = callee_of(history, node);
  return callee.starts_with(package) ? callee.substr(package.size()) : "";
}

std::optional<CostKind> kind_of_op(std::string_view op) {
  if (op == "StoreReg") return CostKind::spill;
  if (op == "LoadReg") return CostKind::reload;
  if (op.starts_with("Lowered")) op.remove_prefix(std::string_view("Lowered").size());
  // The comparison is folded into a branch, but the way to the panic stays one value from first to last.
  if (op.starts_with("PanicBounds") || op.starts_with("PanicExtend")) return CostKind::bounds_check;
  if (op == "NilCheck") return CostKind::nil_check;
  if (op == "WB") return CostKind::write_barrier;
  return std::nullopt;
}

/// Remembers each op's kind, since a history has few ops and many nodes.
class Classifier {
 public:
  explicit Classifier(const History& history) : history_(history) {}

  std::optional<CostKind> operator()(NodeIndex node) {
    const Symbol op = history_.nodes[node].op;
    if (number(op) >= ops_.size()) ops_.resize(number(op) + 1);
    Op& known = ops_[op];
    if (!known.seen) known = {true, is_call(history_.text(op)), kind_of_op(history_.text(op))};
    if (!known.call) return known.kind;
    const std::string_view callee = runtime_callee(history_, node);
    if (callee == "wbMove" || callee == "wbZero" || callee == "typedmemmove" || callee == "typedmemclr")
      return CostKind::write_barrier;
    // On wasm a failed check is a plain call.
    if (callee.starts_with("goPanicIndex") || callee.starts_with("goPanicSlice"))
      return CostKind::bounds_check;
    return allocates(callee) ? CostKind::allocation : CostKind::not_inlined;
  }

 private:
  struct Op {
    bool seen = false;
    bool call = false;
    std::optional<CostKind> kind;
  };

  static bool is_call(std::string_view op) {
    return op.starts_with("CALL") || op.ends_with("Call") || op.ends_with("CallStatic");
  }

  const History& history_;
  Table<Symbol, Op> ops_;
};

/// For each block of a tree, how many loops it is in. A block that only panics counts as in those of its
/// check.
class Depths {
 public:
  explicit Depths(const Tree& tree) : tree_(tree), places_(tree.history().values.size(), 0) {
    const History& history = tree.history();
    std::vector<ValueId> blocks;
    // The entry is born first.
    for (const ValueId block : history.values.keys()) {
      if (history.values[block].role != Role::block || !tree.alive(block)) continue;
      places_[block] = blocks.size();
      blocks.push_back(block);
    }
    successors_.resize(blocks.size());
    before_.resize(blocks.size());
    for (const ValueId block : blocks) {
      for (const ValueId next : history.operands(tree.node(block))) {
        if (history.values[next].role != Role::block || !tree.alive(next)) continue;
        successors_[places_[block]].push_back(places_[next]);
        before_[places_[next]] = places_[block];
      }
    }
    depths_ = loop_depths(successors_);
  }

  [[nodiscard]] std::optional<std::uint32_t> of(const Cost& cost) const {
    if (depths_.empty() || cost.value == ValueId::none || !tree_.alive(tree_.block(cost.value)))
      return std::nullopt;
    std::uint32_t place = places_[tree_.block(cost.value)];
    for (std::size_t steps = 0; cost.kind == CostKind::bounds_check && successors_[place].size() < 2 &&
                                place != 0 && steps < depths_.size();
         ++steps)
      place = before_[place];
    return depths_[place];
  }

 private:
  const Tree& tree_;
  Table<ValueId, std::uint32_t> places_;
  std::vector<std::vector<std::uint32_t>> successors_;
  std::vector<std::uint32_t> before_;
  std::vector<std::uint32_t> depths_;
};

void add_facts(const Attachments& attachments, std::vector<Cost>& costs) {
  for (const Reason& reason : attachments.reasons) {
    if (attachments.text(reason.topic) != prove) continue;
    const auto cost = std::ranges::lower_bound(costs, reason.value, {}, &Cost::value);
    if (cost != costs.end() && cost->value == reason.value) cost->reason = attachments.text(reason.text);
  }
}

/// A direct call on which the inliner said nothing, as under `-l`, has no reason. The runtime's are the
/// compiler's own.
void add_calls(const Function& function, const Tree& head, std::vector<Cost> calls,
               std::vector<Cost>& costs) {
  const History& history = function.history();
  std::vector<ValueId> values;
  std::ranges::transform(calls, std::back_inserter(values), &Cost::value);
  std::vector<Cost> decided = inlining_costs(function, Fate::remaining);
  const auto fits = [&](const Cost& cost, ValueId call) {
    const std::string_view callee = callee_of(history, head.node(call));
    return callee.empty() || callee == cost.what || name_stem(callee) == name_stem(cost.what);
  };
  tie_to_values(function, CostKind::not_inlined, values, fits, decided);
  std::ranges::sort(decided, {}, &Cost::value);
  for (Cost& call : calls) {
    const auto found = std::ranges::lower_bound(decided, call.value, {}, &Cost::value);
    call.what = callee_of(history, head.node(call.value));
    if (found != decided.end() && found->value == call.value) {
      costs.push_back(*found);
    } else if (!call.what.empty() && !call.what.starts_with("runtime.")) {
      costs.push_back(std::move(call));
    }
  }
}

std::vector<Cost> remaining(const Function& function) {
  const History& history = function.history();
  const Tree head(history, history.head());
  std::vector<Cost> costs = remaining_values(function, head, Classifier(history));
  std::vector<Cost> calls;
  std::erase_if(costs, [&](const Cost& cost) {
    if (cost.kind == CostKind::not_inlined) calls.push_back(cost);
    return cost.kind == CostKind::not_inlined;
  });
  for (Cost& cost : costs) {
    // A spill is known by its stack slot, which is named after its variable.
    const auto operands = history.operands(head.node(cost.value));
    const ValueId slot = cost.kind == CostKind::spill                         ? cost.value
                         : cost.kind == CostKind::reload && !operands.empty() ? operands.front()
                                                                              : ValueId::none;
    cost.what = head.alive(slot) ? history.text(history.nodes[head.node(slot)].annotation)
                                 : runtime_callee(history, head.node(cost.value));
  }
  add_facts(function.attachments(), costs);
  explain_allocations(function.attachments(), costs);
  add_calls(function, head, std::move(calls), costs);
  if (costs.empty()) return costs;
  const Depths depths(head);
  for (Cost& cost : costs) cost.loop_depth = depths.of(cost);
  return costs;
}

std::vector<Cost> removed(const Function& function) {
  const History& history = function.history();
  std::vector<Cost> costs = removed_values(function, Classifier(history));
  std::erase_if(costs, [](const Cost& cost) { return cost.kind == CostKind::not_inlined; });
  if (!costs.empty()) {
    const Tree start(history, 0);
    const Depths depths(start);
    for (Cost& cost : costs) {
      cost.loop_depth = depths.of(cost);
      cost.what = runtime_callee(history, function.changes(cost.value).front().edit->after);
    }
  }
  add_stack_allocations(function.attachments(), costs);
  std::ranges::move(inlining_costs(function, Fate::removed), std::back_inserter(costs));
  return costs;
}

class GoCosts final : public CostModel {
 public:
  [[nodiscard]] bool shows(const Unit& /*unit*/, CostKind kind) const override {
    return kind != CostKind::dictionary && kind != CostKind::not_vectorised;
  }

  [[nodiscard]] std::string advice(const Unit& unit, CostKind kind) const override {
    return kind == CostKind::bounds_check && unit.fact(prove).empty()
               ? "'irlog record --why prove' adds the fact that each check lacks"
               : "";
  }

  [[nodiscard]] std::vector<Cost> find(const Function& function, Fate fate) const override {
    return fate == Fate::remaining ? remaining(function) : removed(function);
  }
};

}  // namespace

const CostModel& cost_model() {
  static const GoCosts instance;
  return instance;
}

}  // namespace irlog::go
