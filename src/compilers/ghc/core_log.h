#pragma once

#include <functional>
#include <memory>
#include <string>

#include "compilers/ghc/core_unit.h"
#include "compilers/ghc/log_splitter.h"

namespace irlog::ghc {

/// What a log said of one module.
struct LoggedModule {
  std::string name;
  std::string version;  ///< GHC's, or nothing
  CoreUnit unit;        ///< never empty
  bool finished;        ///< false if a part could not be read
};

/// Reads the Core, rule firings and inlinings of logs, and hands over each module when it ends.
[[nodiscard]] std::unique_ptr<LogReader> core_log_reader(std::function<void(LoggedModule)> take);

}  // namespace irlog::ghc
