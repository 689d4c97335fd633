#pragma once

#include <unordered_map>
#include <vector>

#include "irlog/id.h"
#include "irlog/tree.h"

namespace irlog {

/// Notices when rules keep bringing a function back to one state.
///
/// Rules make fresh values, so states are compared by shape: the nodes that the function can reach,
/// with values numbered in the order in which a walk meets them.
class CycleFinder {
 public:
  /// Call after each round. Returns the rule commits of one turn of the cycle, or none.
  [[nodiscard]] std::vector<CommitIndex> observe(const Tree& tree);

 private:
  struct Visits {
    CommitIndex commits = 0;  // how many the history had at the latest
    int count = 0;
  };

  int rounds_ = 0;
  std::unordered_map<Id, Visits, Id::Hash> visits_;
};

}  // namespace irlog
