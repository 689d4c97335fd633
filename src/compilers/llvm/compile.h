#pragma once

#include "compilers/llvm/command_line.h"
#include "compilers/session.h"

namespace irlog::llvm {

/// Runs one clang or opt, reports its units, and returns its exit status. Modules and source files
/// are named from `root`.
int record_compile(const Session& session, const CommandLine& command, const fs::path& root);

}  // namespace irlog::llvm
