#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "irlog/function.h"

/// What a compiler's own text calls functions and values, where that is not what irlog calls them.
namespace irlog {

/// As `Run::select`, but `typed` may also be a function's symbol.
[[nodiscard]] std::vector<const FunctionInfo*> select_functions(const Run& run, const std::string& typed,
                                                                DialectOf dialect_of);

/// The value that the compiler printed under this name after `commit`, or `none`. With `no_commit`,
/// after the last pass that left one.
[[nodiscard]] ValueId printed_value(const Function& function, std::string_view name, CommitIndex commit);

/// The function after `commit`, with all that the compiler needs to read it. Throws if it cannot be had.
[[nodiscard]] std::string standalone_text(const Function& function, CommitIndex commit);

/// Whether the history is that of its module's globals.
[[nodiscard]] bool holds_globals(const Function& function);

}  // namespace irlog
