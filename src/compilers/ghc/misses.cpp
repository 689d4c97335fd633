#include "compilers/ghc/misses.h"

#include "compilers/ghc/core_names.h"
#include "model/text.h"

namespace irlog::ghc {

std::vector<ValueId> calls_of(const Matched& function, std::string_view callee) {
  const History& history = function.recorder->history();
  std::vector<ValueId> calls;
  for (const ValueId value : function.values) {
    const std::string_view op =
        unqualified(history.text(history.nodes[function.recorder->tree().node(value)].op));
    // Bindings of one name are told apart as `go_2`.
    if (op == callee ||
        (op.starts_with(callee) && op[callee.size()] == '_' && parse_count(op.substr(callee.size() + 1))))
      calls.push_back(value);
  }
  return calls;
}

void Misses::add(Symbol function, std::string_view callee, RuleId rule, std::optional<FailedCheck> failed) {
  checks_[{function, std::string(callee), rule}].push_back(std::move(failed));
}

void Misses::record(const SnapshotMatcher& matcher, Symbols& symbols) {
  for (const auto& [key, checks] : std::exchange(checks_, {})) {
    const auto& [hint, callee, rule] = key;
    const Matched function = matcher.function(hint);
    if (function.recorder == nullptr || function.values.empty()) continue;
    std::vector<ValueId> calls = calls_of(function, callee);
    if (calls.size() != checks.size()) calls.assign(checks.size(), function.values.front());
    for (std::size_t i = 0; i < checks.size(); ++i) {
      const std::optional<FailedCheck>& failed = checks[i];
      if (!failed) continue;
      function.recorder->attempt({.value = calls[i],
                                  .rule = rule,
                                  .passed = failed->passed,
                                  .check = symbols.intern(failed->check),
                                  .saw = symbols.intern(failed->saw),
                                  .bindings = Symbol::empty,
                                  .order = Symbol::empty});
    }
  }
}

}  // namespace irlog::ghc
