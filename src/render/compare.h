#pragma once

#include "render/output.h"
#include "reports/compare.h"

namespace irlog {

/// The `Describe` for JSON: a commit as `log` has it.
[[nodiscard]] std::string commit_as_json(const Function& function, CommitIndex commit);

/// Without `all`, the text has only the first few of each list.
void print_comparison(Output& out, QueryScope& scope, const Both<Target>& targets,
                      const Comparison& comparison, bool all);

}  // namespace irlog
