#pragma once

#include <string>

#include "compilers/llvm/report_tables.h"

namespace irlog::llvm {

/// `, which keeps ...`, given the firings of a pass that was seen to spin.
[[nodiscard]] std::string describe_spin(const std::vector<const Folds*>& firings, const Symbols& symbols);

/// `, whose time goes to ...`, or nothing unless the pass ran for long in folds that have names.
[[nodiscard]] std::string describe_samples(const probe::Samples& samples, std::string_view program,
                                           ReportTables& tables, const Symbols& symbols);

}  // namespace irlog::llvm
