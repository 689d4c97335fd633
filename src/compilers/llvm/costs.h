#pragma once

#include "irlog/dialect.h"

namespace irlog::llvm {

[[nodiscard]] const CostModel& cost_model();

}  // namespace irlog::llvm
