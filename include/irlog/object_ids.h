#pragma once

#include <vector>

#include "irlog/history.h"
#include "irlog/id.h"
#include "irlog/tree.h"

namespace irlog {

struct CommitIds {
  Id commit;
  Id tree;
};

/// The ids of every commit and of its tree, by replay. They depend on content alone.
[[nodiscard]] std::vector<CommitIds> commit_ids(const History& history);
/// The same, replaying on a tree that must be empty and ends as the head's.
[[nodiscard]] std::vector<CommitIds> commit_ids(Tree& replayed);

[[nodiscard]] Id node_id(const History& history, NodeIndex node);

}  // namespace irlog
