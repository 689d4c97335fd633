#pragma once

#include "compilers/search.h"

namespace irlog::go {

/// Finds a rule or else an optional pass without which the test passes, then the function and the firing,
/// then the earlier rules that made its inputs and cure it too. The last to fire comes first. Empty if
/// nothing cures it.
[[nodiscard]] std::vector<Cure> bisect(const Experiment& experiment);

}  // namespace irlog::go
