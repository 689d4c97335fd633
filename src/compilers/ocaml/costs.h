#pragma once

#include <string_view>

#include "reports/cost_model.h"

namespace irlog::ocaml {

/// The topics of a unit's facts that its histories end in Cmm, and that it has flambda's reports.
inline constexpr std::string_view cmm_fact = "cmm";
inline constexpr std::string_view decisions_fact = "decisions";

[[nodiscard]] const CostModel& cost_model();

}  // namespace irlog::ocaml
