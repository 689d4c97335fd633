#pragma once

#include <variant>
#include <vector>

#include "history/commit_filter.h"
#include "irlog/lineage.h"
#include "irlog/why.h"

namespace irlog {

/// Commits that are told only by their number.
struct FoldedCommits {
  CommitIndex first = 0;
  CommitIndex last = 0;
};

/// A marked rule that did not apply.
struct MissedRule {
  const Rule* rule = nullptr;
  Answer answer;
};

using LogItem = std::variant<LogEntry, FoldedCommits, MissedRule>;

/// The commits from `first` to `last` in the filter's passes, oldest first. Those in `shown` stay,
/// each rule that the filter names appears wherever it did not apply, and the rest are folded.
[[nodiscard]] std::vector<LogItem> folded_log(const Function& function, std::vector<LogEntry> shown,
                                              const CommitFilter& filter, CommitIndex first,
                                              CommitIndex last);

}  // namespace irlog
