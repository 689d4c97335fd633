#pragma once

#include "reports/cost_model.h"

namespace irlog::go {

/// What `record --why` takes for the facts of the pass of this name, and the topic of the unit's fact then.
inline constexpr std::string_view prove = "prove";

[[nodiscard]] const CostModel& cost_model();

}  // namespace irlog::go
