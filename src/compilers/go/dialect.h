#pragma once

#include "irlog/dialect.h"

namespace irlog::go {

/// Go's SSA, spelled as `GOSSAFUNC` spells it, without the names of variables.
[[nodiscard]] const Dialect& dialect();

}  // namespace irlog::go
