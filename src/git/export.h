#pragma once

#include "history/scope.h"
#include "system/files.h"

namespace irlog::git {

/// Makes `folder` a bare repository with a branch for each function, or replaces an earlier export
/// there. Returns the current branch. If it throws, the folder is as it was.
std::string export_repository(const Target& target, const fs::path& folder, DialectOf dialect_of);

}  // namespace irlog::git
