#pragma once

#include <span>
#include <string>

#include "render/output.h"
#include "reports/sizes.h"

namespace irlog {

void print_sizes(Output& out, std::span<const SizeRow> rows);

/// Each function's `head`, `commits`, `size` and `signature` are shown as they are given.
void print_functions(Output& out, std::span<const FunctionInfo* const> functions);

}  // namespace irlog
