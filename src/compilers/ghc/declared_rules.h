#pragma once

#include <string_view>
#include <vector>

#include "irlog/rules.h"

namespace irlog::ghc {

/// The RULES that a dump of Core lists beside its binders and after them, each with only its label.
[[nodiscard]] std::vector<Rule> rules_listed_in(std::string_view dump);

/// GHC does not keep a rule's place, so this looks for its label in the source's pragmas.
void place_rule(Rule& rule, std::string_view file, std::string_view source);

}  // namespace irlog::ghc
