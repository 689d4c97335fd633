#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "irlog/store.h"
#include "system/files.h"

namespace irlog {

struct ImportOptions {
  fs::path store;
  std::string name;                ///< empty for the next free one
  std::vector<std::string> files;  ///< or folders; `-` is standard input
};

struct ImportResult {
  std::optional<RunInfo> run;  ///< nothing if no file gave a unit
  std::uint64_t bytes = 0;
  std::vector<std::string> faults;
  std::vector<std::string> warnings;
};

/// Makes one run of dumps and traces. What precedes a fault is kept, in a run that is incomplete.
[[nodiscard]] ImportResult import_files(const ImportOptions& options);

}  // namespace irlog
