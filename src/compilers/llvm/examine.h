#pragma once

#include "compilers/finding.h"

namespace irlog::llvm {

/// One finding for each version of clang or opt on the PATH.
[[nodiscard]] std::vector<Finding> examine();

}  // namespace irlog::llvm
