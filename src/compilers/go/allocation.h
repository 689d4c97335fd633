#pragma once

#include "reports/regalloc.h"

namespace irlog::go {

/// Spills, reloads and moves are the `StoreReg`, `LoadReg` and `Copy` values that `regalloc` added.
/// Lifetimes and conflicts are worked out from the scheduled code before that pass.
///
/// Go's allocator moves values between registers, so a node has a colour only if its value stayed in one.
[[nodiscard]] Allocation read_allocation(const Function& function, Graphs graphs);

}  // namespace irlog::go
