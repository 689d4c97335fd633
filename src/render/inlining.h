#pragma once

#include <span>

#include "render/output.h"
#include "reports/inlining.h"

namespace irlog {

/// One function's tree. With `detailed`, the text has all that the compiler said of each call.
void print_inlining(Output& out, const Function& function, std::span<const InliningEntry> tree,
                    bool detailed);

}  // namespace irlog
