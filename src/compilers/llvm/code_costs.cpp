#include "compilers/llvm/code_costs.h"

#include <algorithm>
#include <map>

#include "compilers/llvm/block_depths.h"
#include "compilers/llvm/demangle.h"
#include "compilers/llvm/nodes.h"
#include "compilers/llvm/tokens.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

constexpr std::string_view slot_stem = "%stack.";

/// The function of Rust's library that a node calls for an index out of bounds, or nothing.
std::string bounds_panic(const History& history, NodeIndex node) {
  const Fields& fields = history.nodes[node];
  const std::string_view op = history.text(fields.op);
  const std::string_view callee =
      op == "call" || op == "invoke" ? first_global(history.text(fields.attributes)) : "";
  if (!contains(callee, "panic_bounds_check") && !contains(callee, "_fail")) return {};
  const std::string name = demangled(unquoted(callee));
  const bool is_check =
      name == "core::panicking::panic_bounds_check" || name.starts_with("core::slice::index::");
  return is_check ? name_stem(name) : "";
}

/// The last commit at which the function is IR, and whether it lives on as that or as machine code.
std::pair<CommitIndex, bool> end_of_ir(const History& history) {
  for (CommitIndex commit = 1; commit <= history.head(); ++commit) {
    for (const Edit& edit : history.edits(commit)) {
      if (edit.before == NodeIndex::none || history.text(history.nodes[edit.before].op) != header_op)
        continue;
      if (edit.after == NodeIndex::none) return {commit - 1, false};
      if (history.text(history.nodes[edit.after].type) == machine_type) return {commit - 1, true};
    }
  }
  return {history.head(), true};
}

/// A block that only panics is in no loop, so it counts as in those of the checks that lead to it.
void add_depths(const Tree& tree, std::vector<Cost>& checks) {
  const BlockDepths depths(tree);
  std::map<ValueId, std::uint32_t> deepest;
  for (const Listed& listed : listing(tree)) {
    if (listed.depth == 0 || tree.next(listed.value) != ValueId::none) continue;
    for (const ValueId target : tree.history().operands(tree.node(listed.value)))
      deepest[target] = std::max(deepest[target], depths.of(listed.value).value_or(0));
  }
  for (Cost& check : checks) {
    if (tree.alive(check.value)) check.loop_depth = deepest[tree.block(check.value)];
  }
}

/// They are read from the last IR, since in machine code the call need not name its callee.
std::vector<Cost> bounds_checks(const Function& function, Fate fate) {
  const History& history = function.history();
  const auto [last, lives_on] = end_of_ir(history);
  const Classify classify = [&](NodeIndex node) {
    return bounds_panic(history, node).empty() ? std::nullopt : std::optional(CostKind::bounds_check);
  };
  const Tree final_ir(history, last);
  std::vector<Cost> checks;
  if (fate == Fate::removed) {
    checks = removed_values(function, classify);
    std::erase_if(checks, [&](const Cost& check) { return final_ir.alive(check.value); });
  } else if (lives_on) {
    checks = remaining_values(function, final_ir, classify);
  }
  if (!checks.empty()) add_depths(fate == Fate::removed ? Tree(history, 0) : final_ir, checks);
  for (Cost& check : checks)
    check.what = bounds_panic(history, function.changes(check.value).front().edit->after);
  return checks;
}

/// The slot in `(store (s64) into %stack.3)`, given `into `.
std::string_view slot_after(std::string_view text, std::string_view word) {
  const std::size_t at = text.find(std::string(word).append(slot_stem));
  return at == npos ? "" : name_at(text, at + word.size());
}

/// For each stack slot, whether the allocator made it. The others hold variables.
std::map<std::string_view, bool> slots_of(const Function& function) {
  const History& history = function.history();
  std::map<std::string_view, bool> slots;
  for (CommitIndex commit = 0; commit <= history.head(); ++commit) {
    for (const Edit& edit : history.edits(commit)) {
      if (edit.after == NodeIndex::none) continue;
      for_each_name(history.text(history.nodes[edit.after].attributes), "%",
                    [&](auto /*at*/, std::string_view name) {
                      if (name.starts_with(slot_stem))
                        slots.emplace(name, allocates_registers(function.pass(commit)));
                    });
    }
  }
  return slots;
}

/// LLVM gives a spill or a reload no position. It is at that of the nearest instruction that made the
/// register's value, or that uses it.
SiteId site_of_neighbour(const Function& function, const Tree& tree, const Cost& cost) {
  const History& history = function.history();
  const auto text = [&](ValueId value) { return history.text(history.nodes[tree.node(value)].attributes); };
  const bool is_spill = cost.kind == CostKind::spill;
  std::string_view wanted;
  for_each_name(text(cost.value), "$", [&](auto /*at*/, std::string_view name) {
    if (is_spill || wanted.empty()) wanted = name;
  });
  if (wanted == "$noreg") return SiteId::none;
  for (ValueId value = cost.value;;) {
    value = is_spill ? tree.previous(value) : tree.next(value);
    if (value == ValueId::none || value == ValueId::front) return SiteId::none;
    const std::string_view line = text(value);
    bool mentioned = false;
    for_each_name(line, "$",
                  [&](auto /*at*/, std::string_view name) { mentioned = mentioned || name == wanted; });
    if (mentioned) return function.attachments().site(value, history.head());
  }
}

std::vector<Cost> spills_and_reloads(const Function& function, Fate fate) {
  const History& history = function.history();
  std::map<std::string_view, bool> slots = slots_of(function);
  const auto slot = [&](NodeIndex node, std::string_view word) {
    const std::string_view name = slot_after(history.text(history.nodes[node].attributes), word);
    return slots[name] ? name : "";
  };
  const Classify classify = [&](NodeIndex node) -> std::optional<CostKind> {
    if (!slot(node, "into ").empty()) return CostKind::spill;
    return slot(node, "from ").empty() ? std::nullopt : std::optional(CostKind::reload);
  };
  if (fate == Fate::removed) return removed_values(function, classify);
  const Tree head(history, history.head());
  std::vector<Cost> costs = remaining_values(function, head, classify);
  for (Cost& cost : costs) {
    cost.what = slot(head.node(cost.value), cost.kind == CostKind::spill ? "into " : "from ");
    if (cost.site == SiteId::none) cost.site = site_of_neighbour(function, head, cost);
  }
  return costs;
}

}  // namespace

bool allocates_registers(std::string_view pass) { return pass.ends_with("Register Allocator"); }

bool code_shows(const Unit& unit, CostKind kind) {
  if (kind == CostKind::bounds_check) return unit.toolchain.version.starts_with("rustc");
  return (kind == CostKind::spill || kind == CostKind::reload) && !unit.fact(allocation_topic).empty();
}

std::string code_advice(const Unit& unit, CostKind kind) {
  return (kind == CostKind::spill || kind == CostKind::reload) && !code_shows(unit, kind)
             ? "spills and reloads are in machine IR: import the -print-after-all dump of a compile to an "
               "object"
             : "";
}

std::vector<Cost> code_costs(const Function& function, Fate fate) {
  const Unit& unit = *function.info().unit;
  std::vector<Cost> costs;
  if (code_shows(unit, CostKind::bounds_check)) costs = bounds_checks(function, fate);
  if (code_shows(unit, CostKind::spill))
    std::ranges::move(spills_and_reloads(function, fate), std::back_inserter(costs));
  return costs;
}

}  // namespace irlog::llvm
