#pragma once

// The `git` on the user's PATH. libgit2 reads neither ~/.ssh/config nor credential helpers, and it
// runs no hook of a repository that it pushes to by path, so it cannot be the transport.

#include <string>

#include "system/process.h"

namespace irlog::git {

/// Runs git with the invocation's words as its arguments. Throws if git is not installed.
[[nodiscard]] Captured run_git(Invocation invocation);

/// With no words yet, and nothing left in its environment of the repository that irlog was run in.
[[nodiscard]] Invocation in_repository(const fs::path& repository);

/// What git said of its failure, without credentials.
[[nodiscard]] std::string complaint(const Captured& answer);

}  // namespace irlog::git
