#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "compilers/ghc/checks.h"
#include "irlog/snapshot.h"

namespace irlog::ghc {

/// The values that apply a function of this name, in reading order.
[[nodiscard]] std::vector<ValueId> calls_of(const Matched& function, std::string_view callee);

/// Gathers the checks that were made at calls, and ties each to its call in the latest program.
class Misses {
 public:
  /// Give those of one function, callee and rule in reading order, with nothing for a check that passed.
  void add(Symbol function, std::string_view callee, RuleId rule, std::optional<FailedCheck> failed);
  /// Where the checks and the calls differ in number, a check goes to the binding as a whole.
  void record(const SnapshotMatcher& matcher, Symbols& symbols);

 private:
  std::map<std::tuple<Symbol, std::string, RuleId>, std::vector<std::optional<FailedCheck>>> checks_;
};

}  // namespace irlog::ghc
