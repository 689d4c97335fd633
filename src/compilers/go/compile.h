#pragma once

#include <string>
#include <vector>

#include "compilers/go/plan.h"
#include "compilers/session.h"

namespace irlog::go {

/// Runs one tool for `go -toolexec`: `words` are the tool and its arguments. A compile that the
/// plan wants runs in the probe and leaves a unit file. All else runs as it would without irlog.
[[nodiscard]] int run_tool(const Session& session, const Plan& plan, std::vector<std::string> words);

}  // namespace irlog::go
