#pragma once

#include <string>

#include "irlog/dialect.h"

namespace irlog::llvm {

/// A module with one function, and the types, globals and declarations that it needs. See
/// `AssemblyDialect::standalone`.
[[nodiscard]] std::string standalone_module(const Tree& function, const History* globals, CommitIndex commit);

}  // namespace irlog::llvm
