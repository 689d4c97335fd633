#pragma once

#include <functional>
#include <span>
#include <vector>

#include "irlog/function.h"

namespace irlog {

/// A commit in a log, with the part of it that the log is about.
struct LogEntry {
  CommitIndex commit = no_commit;
  std::vector<const Edit*> edits;
  std::vector<ValueId> merged;  ///< values that the commit replaced with one of ours
  std::vector<ValueId> doomed;  ///< values of ours that were later removed because of this commit

  /// Whether it only forwards, moves and annotates.
  [[nodiscard]] bool minor() const;
};

/// A whole commit.
[[nodiscard]] LogEntry entry_of(const History& history, CommitIndex commit);

/// The commits that made some values what they are, oldest first.
///
/// Follows replacements forward, and backward only where the value was created to replace another:
/// a shared constant absorbs hundreds of values that say nothing about it. Copies that stand in for
/// a value and the instructions emitted for it count as the value. With `deep`, so do the values
/// that rules created on its behalf.
[[nodiscard]] std::vector<LogEntry> lineage(const Function& function, std::span<const ValueId> values,
                                            bool deep = false);

/// Calls `visit` with the lineage of each value in turn. It indexes the history only once.
void each_lineage(const Function& function, const std::function<void(std::span<const LogEntry>)>& visit);

/// Calls `visit` for the lineage in this function, and then in each that one of the values came
/// from, with the evidence for that origin.
void trace(const Function& function, std::span<const ValueId> values, bool deep,
           const std::function<void(const Function&, std::vector<LogEntry>, Evidence)>& visit);

}  // namespace irlog
