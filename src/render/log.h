#pragma once

#include <vector>

#include "history/folding.h"
#include "render/output.h"

namespace irlog {

struct LogStyle {
  bool oneline = false;
  bool patch = false;
  bool stat = false;
  bool word_diff = false;
  bool fold_minor = false;  ///< runs of commits that only forward, move and annotate
  bool reverse = false;     ///< oldest first
  bool headings = false;    ///< each function's name above its lines
};

/// Prints one function's part of a log. `items` are oldest first. `origin` is the evidence that
/// this function belongs in the log.
void print_log(Output& out, const Function& function, const std::vector<LogItem>& items,
               const LogStyle& style, Evidence origin = Evidence::recorded);

/// The fields of one line of `log --json`.
void write_commit(JsonWriter& json, const Function& function, const LogEntry& entry);

}  // namespace irlog
