#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reports/cost_model.h"

/// The costs that show in the code itself: Rust's bounds checks, and spills and reloads. See `CostModel`.
namespace irlog::llvm {

/// A unit has a fact on this topic if its histories go through register allocation.
inline constexpr std::string_view allocation_topic = "machine IR";

[[nodiscard]] bool allocates_registers(std::string_view pass);

[[nodiscard]] bool code_shows(const Unit& unit, CostKind kind);
[[nodiscard]] std::string code_advice(const Unit& unit, CostKind kind);
[[nodiscard]] std::vector<Cost> code_costs(const Function& function, Fate fate);

}  // namespace irlog::llvm
