#pragma once

// What dialects offer to the reports on a compiler's last stages, and which functions those are about.

#include <string>
#include <string_view>
#include <vector>

#include "reports/regalloc.h"

namespace irlog {

/// Null for a dialect whose histories have no allocation.
[[nodiscard]] const Allocator* allocator_of(std::string_view dialect);

/// The compiler's own counters, in its order, added up over those functions whose dialect has any.
[[nodiscard]] Size add_counters(std::span<const FunctionInfo* const> functions);

enum class BackendReport : std::uint8_t { counters, regalloc };

struct BackendTarget : Target {
  std::vector<std::string> notes;  ///< what the reader of the report should know
};

/// The functions that a report can be about. `function` may be spelled as in the source, and `module`
/// is a pattern; either may be empty. If there are none, throws with how to record some.
[[nodiscard]] BackendTarget backend_target(const Run& run, BackendReport report, const std::string& function,
                                           const std::string& module);

}  // namespace irlog
