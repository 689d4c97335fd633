#pragma once

#include <vector>

#include "irlog/function.h"

namespace irlog {

struct Blame {
  ValueId value = ValueId::none;
  NodeIndex node = NodeIndex::none;
  std::uint32_t depth = 0;  ///< as in `Listed`
  CommitIndex commit = no_commit;
  CommitIndex born = no_commit;
  CommitIndex swept = no_commit;  ///< for a removed value, the commit that took it out of the tree
};

/// Whether blame stops at an edit: it made the node what it is. Giving a value's uses to another
/// does not, unless that changed the node too.
[[nodiscard]] bool blamable(const History& history, const Edit& edit);

/// For each node at `revision`, in reading order: the last commit with a `blamable` edit to
/// it. With `all_edits`, the last that touched it at all.
[[nodiscard]] std::vector<Blame> blame(const Function& function, CommitIndex revision,
                                       bool all_edits = false);

/// For each value removed by `revision`, in the order of removal: the commit that decided that it
/// should go, and its node at that time.
///
/// That is the commit that replaced it, or took away its last use, or made its block unreachable,
/// whichever came first. A use that went only because the user did counts as the user's decider's.
[[nodiscard]] std::vector<Blame> blame_removed(const Function& function, CommitIndex revision);

}  // namespace irlog
