#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/format.h"

namespace irlog::llvm {

struct DumpOptions {
  /// The module's name. By default, the dump's `source_filename`, else the name of the input.
  std::string module;
  /// The version and target that are not given are taken from the dump.
  Toolchain toolchain;
  std::vector<Fact> facts;
  /// Given a demangled name, whether to record that function. By default, all.
  std::function<bool(std::string_view)> wants;
  /// Is given each line that is no part of a dump, such as a warning, without its ending.
  std::function<void(std::string_view)> other_line;
};

/// Reads what `-print-changed`, `-print-after-all` or `-print-before-all` wrote, to its end whatever
/// is wrong with it. Each module becomes a unit of `result`, and each problem a fault.
void read_dump(Input& input, const DumpOptions& options, Imported& result);

[[nodiscard]] Format dump_format();

}  // namespace irlog::llvm
