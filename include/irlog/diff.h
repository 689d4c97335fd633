#pragma once

#include <string>
#include <vector>

#include "irlog/function.h"

namespace irlog {

/// A function at one revision.
struct Snapshot {
  const Function* function = nullptr;
  CommitIndex commit = 0;
};

struct Difference {
  EditKind kind = EditKind::rewrite;
  std::string value;
  std::string before;      ///< empty if the value is new
  std::string after;       ///< empty if it is gone
  std::string block;       ///< where it is, or was last
  std::string moved_from;  ///< its earlier block, if that is another
  Position position;
  Evidence evidence = Evidence::recorded;  ///< the weakest of the authors'
  std::vector<AuthorInfo> authors;         ///< each once, oldest first
};

/// How `b` differs from `a`, block by block. Either may be the earlier.
///
/// Within one history values are matched by identity, and the authors are those of the commits in
/// between. Across two, values are matched by shape, and the author is the one that `blame` names.
[[nodiscard]] std::vector<Difference> diff(const Snapshot& a, const Snapshot& b);

}  // namespace irlog
