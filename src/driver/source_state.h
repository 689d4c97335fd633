#pragma once

#include <string>

namespace irlog {

struct SourceState {
  std::string commit;  ///< empty outside a repository, and before its first commit
  bool dirty = false;  ///< whether a tracked file differs from that commit
};

/// That of the git repository around the working directory. A build is worth recording without it,
/// so a repository that cannot be read counts as none.
[[nodiscard]] SourceState source_state();

}  // namespace irlog
