#pragma once

#include "compilers/finding.h"

namespace irlog::go {

[[nodiscard]] std::vector<Finding> examine();

}  // namespace irlog::go
