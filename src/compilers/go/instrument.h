#pragma once

#include <map>
#include <string>

#include "irlog/rules.h"
#include "system/files.h"

namespace irlog::go {

/// What turns a toolchain's `cmd/compile` into the probe.
struct Instrumented {
  std::map<std::string, std::string> files;  ///< by path below `cmd/compile/internal`
  Rulebook rulebook;
};

/// Reads the sources in `internal`, which is `cmd/compile/internal`, and changes none.
///
/// The result compiles for `goarch` only: without the other targets' rules it builds in about half
/// the time. Throws, saying what did not match, if the sources are not as irlog knows them.
[[nodiscard]] Instrumented instrument(const fs::path& internal, const std::string& goarch,
                                      bool report_failures);

}  // namespace irlog::go
