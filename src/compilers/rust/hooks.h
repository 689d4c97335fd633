#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compilers/session.h"
#include "system/process.h"

/// rustc loads no plugin, so its histories are read from LLVM's dumps. See `Compiler` for these two.
namespace irlog::rust {

void intercept(const Session& session, Invocation& build);

std::optional<int> serve(const Session& session, const std::string& hook, std::vector<std::string> arguments);

}  // namespace irlog::rust
