#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compilers/session.h"
#include "ingest/format.h"

namespace irlog {

/// What one compile leaves on disk. Its recording is kept in the cache under the contents of these
/// files, for the builds that find them up to date.
struct Product {
  std::string module;
  /// Absolute paths: the object, the source, then any other that tells one compile from another.
  std::vector<fs::path> files;

  /// Whether a recording of the files as they are now is kept, by this irlog and with this selection.
  [[nodiscard]] bool is_kept(const Session& session) const;
  /// Reports that recording as `reused`, or else the module as `unseen`.
  void reuse(const Session& session) const;
  /// Keeps a whole recording, once the compiler has written the files.
  void keep(const Session& session, const std::vector<fs::path>& units) const;
  /// Says that the build made this. Where a tool such as make may not run the compiler next time,
  /// later runs of the same command then reuse it, or know that they did not see it.
  void expect_again(const Session& session) const;
};

/// An empty result whose `next_unit` names new files in the cache.
[[nodiscard]] Imported new_units();
/// Reports the units that were written as `recorded`, the faults as gaps, and the warnings as messages.
void report_units(const Session& session, const Imported& result);

/// Runs a hook's work so that `record` waits for it, and knows if it is cut off. An `Error` becomes a
/// refusal, and the status 1.
int work_on(const Session& session, const std::string& name, const std::function<int()>& work);

/// For `record`, after the build: reports on what `expect_again` said in earlier runs but not in this.
[[nodiscard]] std::vector<Report> recall_products(const Session& session,
                                                  const std::vector<std::string>& command);

}  // namespace irlog
