#pragma once

#include "irlog/why.h"

namespace irlog {

/// `why`, for a compiler whose rules have names and no patterns, and match calls of functions.
///
/// The rule's `set` names the function that it is tried on, then the others on its left-hand side.
/// Without a set, its label may be that of a function, and the question is why that was not inlined.
[[nodiscard]] Answers why_by_name(const Function& function, RuleId rule);

}  // namespace irlog
