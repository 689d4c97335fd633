#pragma once

#include <string>
#include <vector>

#include "irlog/dialect.h"

namespace irlog::ghc {

/// A binding as indented Core.
///
/// Between two snapshots a tree need not be whole. An operand that is not alive is given by its
/// name, and what the binding does not reach follows it.
[[nodiscard]] std::vector<PrintedLine> print_core(const Tree& tree);

}  // namespace irlog::ghc
