#pragma once

#include <map>

#include "history/matcher.h"
#include "irlog/why.h"

namespace irlog {

/// What a history shows of the times that the compiler came to one value while it had a rule's op.
struct Visits {
  CommitIndex fired = no_commit;
  /// The nearest that the rule came when it was certainly tried, in the tree after `tried_at`.
  Match nearest;
  CommitIndex tried_at = no_commit;
  std::string_view tried_in;
  /// Whether it may have been tried at other times.
  bool perhaps_tried = false;
  /// The commits after which it may have been tried, and would have come at least as near as before.
  std::vector<CommitIndex> doubtful;
  /// The last commit after which the value had the op, and the one that took the op away in a sweep.
  CommitIndex last_seen = 0;
  CommitIndex taken_by = no_commit;
};

/// For each value that had the op. A bare pattern counts as tried wherever any rule is.
[[nodiscard]] std::map<ValueId, Visits> find_visits(const Function& function, const Question& question);

/// The value or block that a rule's commit fired on, or `none` if the commit changed nothing.
[[nodiscard]] ValueId subject_of(const History& history, CommitIndex commit);

}  // namespace irlog
