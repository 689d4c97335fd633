#pragma once

#include <string>
#include <vector>

#include "compilers/product.h"

namespace irlog::rust {

/// Runs one command of rustc, records its crate if that is wanted, and returns its exit status.
int run_rustc(const Session& session, const std::vector<std::string>& words);

/// What the recording of a crate is kept under.
[[nodiscard]] Product product_of(const std::string& crate, const fs::path& output, const fs::path& source);

/// Whether `--module` or `--all` asks for a crate that is only a dependency.
[[nodiscard]] bool is_asked_for(const Selection& selection, const std::string& crate);

}  // namespace irlog::rust
