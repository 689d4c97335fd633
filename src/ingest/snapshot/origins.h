#pragma once

#include <span>
#include <vector>

#include "ingest/snapshot/roster.h"

namespace irlog::snapshot {

/// A function that a snapshot changes, before any of that is committed.
struct Changing {
  Followed* function;
  Transition transition;
  std::vector<std::pair<Place, Origin>> origins = {};  ///< of new nodes; each lacks its `value`
};

/// Finds where new code came from: out of another function that lost it (floating, worker/wrapper),
/// or out of one that is now called less often (inlining). What is ambiguous gets no origin.
void find_origins(std::span<Changing> changes, References& references, const Roster& roster);

}  // namespace irlog::snapshot
