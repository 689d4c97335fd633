#pragma once

#include <vector>

#include "compilers/finding.h"

namespace irlog::ghc {

/// See `Compiler`.
[[nodiscard]] std::vector<Finding> examine();

}  // namespace irlog::ghc
