#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/format.h"
#include "system/process.h"

namespace irlog::llvm {

struct DumpOptions {
  /// The module's name. By default, the dump's `source_filename`, else the name of the input.
  std::string module;
  /// The version and target that are not given are taken from the dump.
  Toolchain toolchain;
  std::vector<Fact> facts;
  /// What to tell those who ask for a source line, if the dump has none.
  std::string without_positions = "the dump has no source positions: compile with -g, and dump whole modules";
  /// Whether to store the text of the source files that the dump names.
  bool reads_sources = false;
  /// Given a demangled name, or else a symbol, whether to record that function. By default, all.
  std::function<bool(std::string_view)> wants;
  /// Is given each line that is no part of a dump, such as a warning, without its ending.
  std::function<void(std::string_view)> other_line;
};

/// Reads what `-print-changed`, `-print-after-all` or `-print-before-all` wrote, to its end whatever
/// is wrong with it. Each module becomes a unit of `result`, and each problem with the text a fault.
/// Throws if the input cannot be read or a unit cannot be written.
void read_dump(Input& input, const DumpOptions& options, Imported& result);

/// Runs a compiler that was told to dump, reads its standard error likewise, and returns its exit
/// status. Without an `other_line`, its own messages go on to our standard error.
int read_dump_of(const Invocation& compile, const DumpOptions& options, Imported& result);

[[nodiscard]] Format dump_format();

}  // namespace irlog::llvm
