#include "compilers/llvm/remark_costs.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "compilers/llvm/block_depths.h"
#include "compilers/llvm/demangle.h"
#include "compilers/llvm/remarks.h"
#include "compilers/llvm/tokens.h"
#include "history/remarks.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

std::string_view pass_behind(CostKind kind) {
  return kind == CostKind::not_inlined      ? inliner_class
         : kind == CostKind::not_vectorised ? vectoriser_class
                                            : "";
}

/// A remark has no inline stack, but the loop's code on its line has.
SiteId site_of(const Function& function, const Tree& tree, const MadeRemark& remark) {
  const SourceRange place = remark.place();
  const auto is_there = [&](SiteId site) {
    const Position position = function.position(site);
    return site != SiteId::none && position.file == place.file && position.line == place.first_line;
  };
  const ValueId block = tree.block(remark.value) == ValueId::none ? remark.value : tree.block(remark.value);
  for (ValueId value = tree.first(block); value != ValueId::none; value = tree.next(value)) {
    if (const SiteId site = function.attachments().site(value, remark.commit); is_there(site)) return site;
  }
  for (const SiteId site : function.attachments().sites.keys()) {
    if (is_there(site) && function.position(site).caller == SiteId::none) return site;
  }
  return SiteId::none;
}

void add_reason(std::string& reasons, std::string_view message) {
  constexpr std::string_view verdict = "loop not vectorized";
  if (message.starts_with(verdict)) message.remove_prefix(std::min(verdict.size() + 1, message.size()));
  if (!message.empty()) reasons.append(reasons.empty() ? "" : "; ").append(squeezed(message));
}

/// The pass's last commit, which is sure to have all that it did.
CommitIndex end_of_pass(const Function& function, const MadeRemark& remark) {
  return function.attachments().passes.at(remark.occurrence).end - 1;
}

/// The vectoriser gives its reasons for a loop first, and then one or two verdicts.
void add_loops(const Function& function, Fate fate, std::vector<Cost>& costs) {
  Tree tree(function.history());
  std::optional<BlockDepths> depths;
  CommitIndex shown = no_commit;
  std::string reasons;
  ValueId latest = ValueId::none;
  for (const MadeRemark& remark : remarks_of(function, vectoriser)) {
    if (remark.kind != "passed") add_reason(reasons, remark.message);
    // The pass leaves such a loop without a verdict.
    if (remark.name == "AllDisabled") reasons.clear();
    if (remark.kind == "analysis") continue;
    const std::string reason = std::exchange(reasons, {});
    if ((remark.name == "Vectorized") != (fate == Fate::removed)) continue;
    if (std::exchange(latest, remark.value) == remark.value && remark.name.starts_with("Interleav")) continue;
    // Within the pass, a tree can have only some of its changes.
    const CommitIndex before = function.attachments().passes.at(remark.occurrence - 1).end - 1;
    if (std::exchange(shown, before) != before) {
      tree.advance(before);
      depths.emplace(tree);
    }
    const auto changes = function.changes(remark.value);
    costs.push_back({.kind = CostKind::not_vectorised,
                     .value = remark.value,
                     .site = site_of(function, tree, remark),
                     .loop_depth = depths->of(remark.value),
                     .commit = fate == Fate::removed ? end_of_pass(function, remark) : changes.front().commit,
                     .what = "loop",
                     .reason = fate == Fate::removed ? std::string(remark.message) : reason});
  }
}

/// A remark names a call by its callee and its position, and copies of it share those.
void add_calls(const Function& function, const Tree& head, std::vector<Cost>& costs) {
  const History& history = function.history();
  const Attachments& texts = function.attachments();
  const auto key = [&](std::string callee, SiteId site) {
    const Position position = function.position(site);
    return std::tuple(std::move(callee), position.file, position.line, position.column);
  };
  std::map<decltype(key({}, SiteId::none)), const Decision*> refusals;
  for (const Decision& decision : texts.decisions) {
    if (decision.outcome == Outcome::prevented)
      refusals[key(std::string(texts.text(decision.callee)), decision.site)] = &decision;
  }
  if (refusals.empty()) return;
  const BlockDepths depths(head);
  const auto is_call = [&](NodeIndex node) -> std::optional<CostKind> {
    const std::string_view op = history.text(history.nodes[node].op);
    return op == "call" || op == "invoke" ? std::optional(CostKind::not_inlined) : std::nullopt;
  };
  for (Cost& cost : remaining_values(function, head, is_call)) {
    const std::string_view callee =
        first_global(history.text(history.nodes[head.node(cost.value)].attributes));
    if (callee.empty()) continue;
    cost.what = demangled(unquoted(callee));
    const auto refusal = refusals.find(key(cost.what, cost.site));
    if (refusal == refusals.end()) continue;
    const Decision& decision = *refusal->second;
    cost.reason = texts.text(decision.reason);
    if (decision.benefit != Symbol::empty)
      cost.reason.append(": ")
          .append(texts.text(decision.benefit))
          .append(" against ")
          .append(texts.text(decision.threshold));
    cost.loop_depth = depths.of(cost.value);
    costs.push_back(std::move(cost));
  }
}

}  // namespace

bool remarks_show(const Unit& unit, CostKind kind) {
  return !pass_behind(kind).empty() && !unit.fact(pass_behind(kind)).empty();
}

std::string remark_advice(const Unit& unit, CostKind kind) {
  if (pass_behind(kind).empty() || remarks_show(unit, kind)) return {};
  return "it needs 'irlog record' of clang or opt at -O2, with LLVM's headers installed";
}

std::vector<Cost> remark_costs(const Function& function, Fate fate) {
  const Tree head(function.history(), function.history().head());
  std::vector<Cost> costs;
  if (head.count(Role::block) == 0) return costs;
  if (fate == Fate::removed) costs = inlining_costs(function, fate);
  if (fate == Fate::remaining) add_calls(function, head, costs);
  add_loops(function, fate, costs);
  return costs;
}

}  // namespace irlog::llvm
