#pragma once

#include <string_view>

#include "compilers/finding.h"
#include "render/output.h"

namespace irlog {

void print_finding(Output& out, std::string_view compiler, const Finding& finding);

}  // namespace irlog
