#pragma once

// `bisect` for LLVM, through its -opt-bisect-limit: an optional pass run can be skipped, with all after it.

#include "compilers/llvm/command_line.h"
#include "compilers/search.h"

namespace irlog::llvm {

/// Finds the first pass run, and its function, without which and all later ones the test passes.
[[nodiscard]] std::vector<Cure> bisect(const Experiment& experiment);

/// Runs a compile of a trial that has switches.
int compile_limited(const Trial& trial, const CommandLine& command);

}  // namespace irlog::llvm
