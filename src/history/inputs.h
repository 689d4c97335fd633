#pragma once

#include <vector>

#include "irlog/function.h"

namespace irlog {

/// The value that a rule's firing began at, then its operands and theirs, as they were just before.
[[nodiscard]] std::vector<ValueId> inputs_of(const Function& function, CommitIndex firing);

}  // namespace irlog
