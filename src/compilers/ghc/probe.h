#pragma once

#include <optional>

#include "compilers/ghc/command_line.h"
#include "compilers/session.h"

namespace irlog::ghc {

/// The program that stands in for this GHC, built into the cache if need be. If it does not build,
/// the user is told so, once in a session.
[[nodiscard]] std::optional<fs::path> obtain_probe(const Session& session, const fs::path& ghc,
                                                   const CommandLine& command);

}  // namespace irlog::ghc
