#pragma once

#include "compilers/search.h"
#include "driver/record.h"

namespace irlog {

struct BisectOptions {
  RecordOptions build;  ///< its store gets a run of the build as it is, once there is an answer
  std::string test;     ///< for `sh -c`
};

/// A `Cure`, in terms that hold in any recording of the build.
struct FoundCure {
  AuthorKind kind = AuthorKind::pass;
  std::string author;
  std::string scope;
  std::string function;  ///< empty if it is about all. With a commit, as the run spells it
  CommitIndex commit = no_commit;
};

struct BisectResult {
  std::string run;
  std::vector<FoundCure> cures;  ///< never empty
  std::size_t builds = 0;
};

/// Throws if there is nothing to search for, if nothing cures the program, or if the test is flaky. However
/// it ends, the build's outputs are then as they were. Builds and tests write to standard error.
[[nodiscard]] BisectResult bisect(const BisectOptions& options,
                                  const std::function<void(const std::string&)>& say);

}  // namespace irlog
