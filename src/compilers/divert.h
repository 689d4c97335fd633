#pragma once

#include <string>
#include <vector>

#include "compilers/session.h"
#include "system/process.h"

namespace irlog {

/// Makes each process of the build whose program fits `pattern` become the hook, as it starts.
///
/// The pattern, as for a shell, is held against the base name of the program's real file, behind any
/// links and wrapper scripts. So it does not matter how a build tool finds the program, and the tool
/// has no path or flag of irlog's to remember. A program that is linked statically is not diverted.
/// The hook's first argument is the path by which the program was run.
void divert(const Session& session, Invocation& build, const std::string& pattern, const std::string& hook);

/// A command that is not diverted, and neither is anything that it starts. For a compiler.
[[nodiscard]] Invocation undiverted(std::vector<std::string> words);

/// A command that is not diverted to `hook`, though what it starts goes to the others. For a build tool.
[[nodiscard]] Invocation past_hook(const std::string& hook, std::vector<std::string> words);

}  // namespace irlog
