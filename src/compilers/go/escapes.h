#pragma once

// What escape analysis said, as probe/escape_flows.go reports it, beside the calls that allocate.

#include "reports/cost_model.h"

namespace irlog::go {

/// Whether this function of the runtime, named without `runtime.`, allocates for its caller.
[[nodiscard]] bool allocates(std::string_view callee);

/// Gives each allocation, whose `what` is its callee, the flow by which it escapes, where that is sure.
void explain_allocations(const Attachments& attachments, std::vector<Cost>& costs);

/// Adds what escape analysis kept off the heap.
void add_stack_allocations(const Attachments& attachments, std::vector<Cost>& costs);

}  // namespace irlog::go
