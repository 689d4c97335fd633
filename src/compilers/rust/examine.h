#pragma once

#include <vector>

#include "compilers/finding.h"

namespace irlog::rust {

[[nodiscard]] std::vector<Finding> examine();

}  // namespace irlog::rust
