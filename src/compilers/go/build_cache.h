#pragma once

#include <optional>
#include <string>
#include <vector>

#include "system/files.h"

namespace irlog::go {

/// The compiling of one package, from the file that `go build -debug-actiongraph` writes.
struct Action {
  std::string package;
  std::string id;     ///< as `-buildid` has it; empty if a dependency failed
  bool done = false;  ///< it compiled, or Go found it compiled
};

/// Nothing if `go` stopped before it planned the build.
[[nodiscard]] std::optional<std::vector<Action>> read_actions(const fs::path& graph);

/// The files that the build leaves behind, from the same graph.
[[nodiscard]] std::vector<fs::path> read_outputs(const fs::path& graph);

/// A `GOCACHE` folder. Its layout is that of cmd/go/internal/cache, the same from Go 1.10 to 1.26.
class BuildCache {
 public:
  explicit BuildCache(fs::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] const fs::path& folder() const { return folder_; }

  /// Makes Go compile the action again.
  void forget(const Action& action) const;
  /// Takes over what `other` has of the action, without changing `other`.
  void adopt(const Action& action, const BuildCache& other) const;

 private:
  [[nodiscard]] fs::path path_of(const std::string& digits, const char* suffix) const;
  /// The action's whole id in hexadecimal, if the cache has it.
  [[nodiscard]] std::optional<std::string> find(const Action& action) const;
  void adopt_entry(const std::string& digits, const BuildCache& other) const;

  fs::path folder_;
};

}  // namespace irlog::go
