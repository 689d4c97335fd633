#pragma once

#include <string_view>
#include <vector>

#include "compilers/ghc/log_splitter.h"
#include "irlog/rules.h"

namespace irlog::ghc {

/// The RULES that a dump of Core lists beside its binders and after them, each with its label, and with the
/// functions on its left-hand side as its `set`.
[[nodiscard]] std::vector<Rule> rules_listed_in(const LogEntry& dump);

/// GHC does not keep a rule's place, so this looks for its label in the source's pragmas.
void place_rule(Rule& rule, std::string_view file, std::string_view source);

}  // namespace irlog::ghc
