#pragma once

#include "driver/bisect.h"
#include "history/scope.h"
#include "render/output.h"

namespace irlog {

void print_cures(Output& out, QueryScope& scope, const BisectResult& result);

}  // namespace irlog
