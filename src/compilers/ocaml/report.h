#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/input.h"
#include "irlog/attachments.h"

namespace irlog::ocaml {

/// A definition or an application in flambda's `.inlining.org`.
struct ReportEntry {
  Outcome outcome = Outcome::definition;
  std::string name;   ///< with its stamp
  std::string stack;  ///< without its braces
  std::uint32_t depth = 0;
  bool abandoned = false;  ///< it is below an attempt that was rejected
  std::string reason;
  std::string benefit;
  std::string threshold;
  std::string detail;

  [[nodiscard]] std::string_view stem() const { return std::string_view(name).substr(0, name.rfind('/')); }
  [[nodiscard]] bool carried_out() const {
    return !abandoned && (outcome == Outcome::inlined || outcome == Outcome::specialised);
  }
};

/// One round's entries. Each is followed by those below it.
using RoundReport = std::vector<ReportEntry>;

[[nodiscard]] bool is_report(std::string_view name, std::string_view start);

/// Throws where the file is cut off or damaged. `report` then has the entries before that.
void read_report(Input& input, RoundReport& report);

}  // namespace irlog::ocaml
