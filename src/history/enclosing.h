#pragma once

#include <optional>
#include <string>

#include "irlog/revision.h"

namespace irlog {

/// Where a unit knows only the line on which each function begins, as its `positions` fact says, widens
/// `range` to the beginning of the function around it. Returns what the user should be told of that.
[[nodiscard]] std::optional<std::string> widen_to_function(const Run& run, SourceRange& range);

}  // namespace irlog
