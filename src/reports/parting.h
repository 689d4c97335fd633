#pragma once

#include "reports/final_code.h"

namespace irlog {

/// Where two histories of one function part and stay apart. It is inferred.
struct Parting {
  /// Each side's first commit that leads to a difference in the final code, or `no_commit`.
  Both<CommitIndex> commits{no_commit, no_commit};
  /// Whether that commit is in the pass in which they part. Otherwise that side did nothing there.
  Both<bool> decisive{false, false};
};

/// Follows what differs at the end back through both histories, for as long as it differs.
[[nodiscard]] Parting find_parting(const Function& a, const Function& b, const CodeDifference& difference);

}  // namespace irlog
