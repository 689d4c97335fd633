#pragma once

#include <string>
#include <vector>

#include "system/files.h"

namespace irlog::llvm {

/// The LLVM that one clang or opt is of.
struct Installation {
  /// Runs the program to learn its version.
  explicit Installation(const fs::path& program);

  /// What to install, if there are no `headers`.
  [[nodiscard]] std::string advice() const;

  fs::path program;               ///< the real file
  std::string version;            ///< `19.1.7`; empty if the program is not LLVM's
  std::vector<fs::path> headers;  ///< the folders to include; a build tree has two
  fs::path libraries;             ///< the folder of the static ones
};

}  // namespace irlog::llvm
