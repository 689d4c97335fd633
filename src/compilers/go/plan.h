#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compilers/go/probe.h"
#include "irlog/store.h"

namespace irlog::go {

/// What one `go` command's hook works out once, for the hooks that stand in for its tools.
struct Plan {
  Toolchain toolchain;
  Probe probe;
  std::string watched;  ///< rule ids, as the probe reads them
  std::vector<std::string> user_toolexec;

  std::vector<std::string> packages;  ///< patterns for those to record
  fs::path units;                     ///< the folder for this probe and selection

  // For finding source files.
  fs::path goroot;
  fs::path module_cache;
  fs::path overlay;
  std::vector<std::string> modules;  ///< the path of a main module, then its folder, and so on

  void save(const fs::path& file) const;
  [[nodiscard]] static Plan load(const fs::path& file);

  /// A package's tests count as part of it. The generated main package of a test never does.
  [[nodiscard]] bool wants(std::string_view package) const;
  /// Where the recording of a compile that succeeded is kept. An action's id covers all its inputs.
  [[nodiscard]] fs::path unit_file(std::string_view action) const {
    return units / (std::string(action) + ".unit");
  }
  /// Where that of a compile that failed is put, for this session alone.
  [[nodiscard]] fs::path partial_file(std::string_view action, const Session& session) const {
    return unit_file(std::string(action) + '.' + session.folder().filename().string());
  }
};

}  // namespace irlog::go
