#pragma once

#include <string>

#include "irlog/function.h"

namespace irlog {

/// What an edit of `commit` did that its node's text does not show, or nothing: `moved to b3`.
[[nodiscard]] std::string remark(const Function& function, const Edit& edit, CommitIndex commit);

}  // namespace irlog
