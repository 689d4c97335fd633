#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "compilers/ghc/core_names.h"
#include "compilers/ghc/core_nodes.h"
#include "compilers/ghc/core_scanner.h"
#include "compilers/ghc/costs.h"
#include "model/name_regex.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

/// `$fOrdInt`, `$dOrd` and `$p1Ord` are. `$dmmax` is a default method, and `$fOrdT_$cmax` and `$fOrdT1` are
/// parts of an instance.
bool names_dictionary(std::string_view word) {
  const std::string_view name = unqualified(without_package(word));
  if (name.size() < 3 || is_operator(name)) return false;
  if (name.starts_with("$d")) return !name.starts_with("$dm");
  if (name.starts_with("$p")) return true;
  if (!original_name(name).starts_with("$f") || contains(name, "_")) return false;
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  constexpr std::array<std::string_view, 4> widths{"8", "16", "32", "64"};
  return stem.size() == name.size() || ((stem.ends_with("Int") || stem.ends_with("Word")) &&
                                        std::ranges::count(widths, name.substr(stem.size())) > 0);
}

/// Finds the calls that are passed a dictionary.
class Dictionaries {
 public:
  explicit Dictionaries(const History& history) : history_(history), names_(history.values.size()) {
    std::set<Symbol> types;
    for (const Node& node : history.nodes) {
      if (types.insert(node.type).second) add_classes(history.text(node.type));
    }
    for (const Edit& edit : history.edit_pool) {
      if (edit.after != NodeIndex::none) names_[edit.value] = name_of(edit.value, history.nodes[edit.after]);
    }
  }

  /// The first that a node passes, or nothing.
  [[nodiscard]] std::string_view passed_by(NodeIndex index) const {
    const Node& node = history_.nodes[index];
    const std::string_view op = history_.text(node.op);
    // One that only makes another is a part of the call that takes that one.
    if (construct_of(op) != Construct::application || unqualified(op).starts_with("C:") ||
        names_dictionary(op))
      return {};
    for (const std::string_view word : words_in(history_.text(node.attributes))) {
      if (names_dictionary(word)) return unqualified(without_package(word));
    }
    for (const ValueId operand : history_.operands(index).subspan(std::ranges::count(op, operand_hole))) {
      if (!names_[operand].empty()) return names_[operand];
    }
    return {};
  }

 private:
  /// Types do not say what is a class, but what stands before `=>` is one.
  void add_classes(std::string_view type) {
    for (std::size_t end = type.find(" =>"); end != std::string_view::npos; end = type.find(" =>")) {
      std::string_view context = type.substr(0, end);
      type.remove_prefix(end + 3);
      for (const std::string_view before : {". ", "-> "}) {
        if (const std::size_t at = context.rfind(before); at != std::string_view::npos)
          context.remove_prefix(at + before.size());
      }
      for (std::string_view constraint : split(context, ',')) {
        constraint.remove_prefix(std::min(constraint.find_first_not_of(" ("), constraint.size()));
        if (contains(constraint, " ") && constraint.front() != operand_hole)
          classes_.insert(constraint.substr(0, constraint.find(' ')));
      }
    }
  }

  [[nodiscard]] std::string_view name_of(ValueId value, const Node& node) const {
    const std::string_view op = history_.text(node.op);
    const std::string_view label = history_.text(history_.values[value].stem);
    const std::string_view type = history_.text(node.type);
    if (names_dictionary(op)) return unqualified(without_package(op));
    if (contains(type, "->") || contains(type, "=>")) return {};
    return label.starts_with("$d") || classes_.contains(type.substr(0, type.find(' '))) ? label : "";
  }

  const History& history_;
  std::set<std::string_view> classes_;
  Table<ValueId, std::string_view> names_;  // of the values that are dictionaries
};

std::string callee_of(const History& history, NodeIndex node) {
  return std::string(without_package(Filler(history, node).fill(history.nodes[node].op)));
}

Table<ValueId, std::uint32_t> depths_in(const Tree& tree) {
  const History& history = tree.history();
  return recursion_depths(
      tree, [&](NodeIndex node) { return history.text(history.nodes[node].op) == short_name(history.key); },
      [&](ValueId value) { return is_let(construct_of(history.text(history.nodes[tree.node(value)].op))); });
}

/// GHC gives no place for a call, so a refusal is about each call of that name.
void add_calls(const Function& function, const Tree& head, std::vector<Cost>& costs) {
  const History& history = function.history();
  std::map<std::string, Cost, std::less<>> refusals;
  for (const Cost& refusal : inlining_costs(function, Fate::remaining))
    refusals[std::string(unqualified(without_package(refusal.what)))] = refusal;
  const auto refusal_of = [&](NodeIndex node) {
    const Node& fields = history.nodes[node];
    if (refusals.empty() || construct_of(history.text(fields.op)) != Construct::application ||
        fields.attributes == Symbol::empty)
      return refusals.end();
    const std::string callee = callee_of(history, node);
    const std::string_view name = unqualified(callee);
    const auto found = refusals.find(name);
    // Bindings of one name are told apart as `go_2`.
    const std::size_t mark = name.rfind('_');
    return found != refusals.end() || !parse_count(name.substr(mark + 1))
               ? found
               : refusals.find(name.substr(0, mark));
  };
  const auto classify = [&](NodeIndex node) {
    return refusal_of(node) == refusals.end() ? std::nullopt : std::optional(CostKind::not_inlined);
  };
  for (Cost& cost : remaining_values(function, head, classify)) {
    const Cost& refusal = refusal_of(head.node(cost.value))->second;
    cost.what = refusal.what;
    cost.reason = refusal.reason;
    costs.push_back(std::move(cost));
  }
}

class CoreCosts final : public GhcCosts {
 public:
  [[nodiscard]] bool shows(const Unit& unit, CostKind kind) const override {
    return kind == CostKind::dictionary ||
           (kind == CostKind::not_inlined && !unit.fact(refusals_fact).empty());
  }

  [[nodiscard]] std::vector<Cost> find(const Function& function, Fate fate) const override {
    const History& history = function.history();
    const Dictionaries dictionaries(history);
    const auto classify = [&](NodeIndex node) {
      return dictionaries.passed_by(node).empty() ? std::nullopt : std::optional(CostKind::dictionary);
    };
    const auto describe = [&](NodeIndex node) {
      return std::string(dictionaries.passed_by(node)) + " to " + callee_of(history, node);
    };
    const Tree head(history, history.head());
    if (fate == Fate::removed) {
      std::vector<Cost> costs = removed_values(function, classify);
      for (Cost& cost : costs) {
        for (const Change& change : function.changes(cost.value)) {
          const NodeIndex node = change.edit->after;
          if (node != NodeIndex::none && classify(node)) cost.what = describe(node);
        }
      }
      // A call that moved to a worker or to the top level lives on there.
      std::erase_if(costs, [&](const Cost& cost) {
        const std::string_view pass = function.pass(cost.commit);
        return !pass.starts_with("Simplifier") && !pass.starts_with("Specialise");
      });
      std::ranges::move(inlining_costs(function, fate), std::back_inserter(costs));
      return costs;
    }
    std::vector<Cost> costs = remaining_values(function, head, classify);
    for (Cost& cost : costs) {
      cost.what = describe(head.node(cost.value));
      const std::string callee = callee_of(history, head.node(cost.value));
      const Unit& unit = *function.info().unit;
      cost.reason = unit.fact(unspecialised_fact(callee));
      // A warning that the user asked for spells a name as their source does.
      if (cost.reason.empty() && !qualifier(callee).empty())
        cost.reason = unit.fact(unspecialised_fact(unqualified(callee)));
    }
    add_calls(function, head, costs);
    const Table<ValueId, std::uint32_t> depths = depths_in(head);
    for (Cost& cost : costs) cost.loop_depth = depths[cost.value];
    return costs;
  }
};

}  // namespace

const CostModel& core_costs() {
  static const CoreCosts instance;
  return instance;
}

}  // namespace irlog::ghc
