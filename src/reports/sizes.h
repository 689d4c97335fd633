#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/function.h"

namespace irlog {

/// Some or all of a module's functions after one pass.
struct SizeRow {
  std::string module;
  std::string pass;
  std::string revision;
  Size size;
};

/// For each module, a row for each pass. Where functions go through different passes, each counts with
/// its size after the latest of its own.
[[nodiscard]] std::vector<SizeRow> sizes_by_pass(const Run& run,
                                                 std::span<const FunctionInfo* const> functions,
                                                 DialectOf dialect_of);

/// Keeps the functions that are alive and have a count of this name, and puts the largest first. Ties are
/// in the compiler's order, where that is known. Throws if none has such a count.
void sort_by_size(std::vector<const FunctionInfo*>& functions, std::string_view count);

}  // namespace irlog
