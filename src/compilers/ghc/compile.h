#pragma once

#include "compilers/ghc/command_line.h"
#include "compilers/session.h"

namespace irlog::ghc {

/// Does what GHC was asked to, records the modules, and returns GHC's exit status.
[[nodiscard]] int compile_with_probe(const Session& session, const fs::path& probe, const std::string& ghc,
                                     const CommandLine& command);

/// Likewise, from GHC's text dumps. Every module is compiled twice: for the dumps, and then as asked.
[[nodiscard]] int compile_with_dumps(const Session& session, const std::string& ghc,
                                     const CommandLine& command);

}  // namespace irlog::ghc
