#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compilers/session.h"
#include "system/process.h"

/// How `record` gets into clang and opt. See `Compiler`.
namespace irlog::llvm {

void intercept(const Session& session, Invocation& build);

std::optional<int> serve(const Session& session, const std::string& hook, std::vector<std::string> arguments);

}  // namespace irlog::llvm
