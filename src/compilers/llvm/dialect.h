#pragma once

#include <string_view>

#include "irlog/dialect.h"

namespace irlog::llvm {

/// The `Toolchain::compiler` of every unit of LLVM IR or machine IR, whichever front end made it.
inline constexpr std::string_view dialect_name = "llvm";

/// For histories whose nodes are as `nodes.h` says.
[[nodiscard]] const Dialect& dialect();

}  // namespace irlog::llvm
