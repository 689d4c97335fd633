#pragma once

#include "driver/source_state.h"

namespace irlog::git {

/// That of the repository around the working directory, which it only reads.
[[nodiscard]] SourceState read_source_state();

}  // namespace irlog::git
