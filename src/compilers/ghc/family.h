#pragma once

#include <span>
#include <vector>

#include "irlog/store.h"

namespace irlog::ghc {

/// All that GHC made of some bindings of Core: each one's workers and specialisations, what was floated
/// out of these, and the STG and the procedures of them all. Other functions are passed over.
[[nodiscard]] std::vector<const FunctionInfo*> families_of(const Run& run,
                                                           std::span<const FunctionInfo* const> functions);

}  // namespace irlog::ghc
