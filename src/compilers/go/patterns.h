#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/history.h"
#include "irlog/pattern.h"
#include "irlog/rules.h"

namespace irlog::go {

/// See `Dialect::patterns`. The fields are `Type`, `AuxInt` and `Aux`, in the order of rulegen's checks.
[[nodiscard]] std::vector<RulePattern> parse_patterns(std::string_view text, const Rulebook& rulebook);

/// See `Dialect::field`.
[[nodiscard]] std::optional<std::string> read_field(const History& history, NodeIndex node,
                                                    std::string_view field);

}  // namespace irlog::go
