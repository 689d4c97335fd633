#pragma once

#include <span>

#include "history/remarks.h"
#include "render/output.h"

namespace irlog {

void print_remarks(Output& out, const Function& function, std::span<const MadeRemark> remarks);

}  // namespace irlog
