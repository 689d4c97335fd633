#pragma once

#include "reports/cost_model.h"

/// The costs that LLVM's remarks tell of: calls that were not inlined, and loops that were not vectorised.
namespace irlog::llvm {

[[nodiscard]] bool remarks_show(const Unit& unit, CostKind kind);
[[nodiscard]] std::string remark_advice(const Unit& unit, CostKind kind);
[[nodiscard]] std::vector<Cost> remark_costs(const Function& function, Fate fate);

}  // namespace irlog::llvm
