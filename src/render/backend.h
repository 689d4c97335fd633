#pragma once

#include <cstddef>
#include <optional>

#include "render/output.h"
#include "reports/regalloc.h"

namespace irlog {

void print_counters(Output& out, const Size& counters);

/// The members of the JSON object, which has every row.
void write_regalloc(JsonWriter& json, const RegallocReport& report);

/// With a limit, the text has that many rows of each list, and histograms whose bins double in width.
void print_regalloc(Output& out, const RegallocReport& report, std::optional<std::size_t> limit);

/// Prints the conflict graphs of any number of functions as one Graphviz graph.
class DotPrinter {
 public:
  /// With `several`, each function is a cluster.
  DotPrinter(Output& out, bool several);

  void add(const Function& function, const ConflictGraph& graph);
  void finish();

 private:
  Output& out_;
  bool several_;
  std::size_t clusters_ = 0;
  std::map<std::string, std::size_t> colours_;
};

}  // namespace irlog
