#pragma once

#include <string>

#include "git/pack_file.h"
#include "irlog/function.h"

namespace irlog::git {

/// Writes a function's history as commits of the file `NAME.ir`, and adds to `refs` the branch
/// `NAME` and a tag `NAME/PASS` for each pass that made a commit. `name` is from `ref_names`.
void write_branch(const Function& function, const std::string& name, PackFile& pack, Refs& refs);

}  // namespace irlog::git
