#pragma once

#include "irlog/function.h"

namespace irlog {

/// For each value that is gone at the head, the commit that decided so; `no_commit` for the others.
/// See `blame_removed`.
[[nodiscard]] Table<ValueId, CommitIndex> deciders(const Function& function);

}  // namespace irlog
