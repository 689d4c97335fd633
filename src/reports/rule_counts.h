#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "irlog/function.h"

namespace irlog {

struct RuleCount {
  const Rule* rule = nullptr;
  std::uint64_t fired = 0;
};

/// Every rule that the compiler had, fired or not, the most fired first.
[[nodiscard]] std::vector<RuleCount> count_firings(const Run& run);
/// Likewise in some functions only, which means reading their histories.
[[nodiscard]] std::vector<RuleCount> count_firings(const Run& run,
                                                   std::span<const FunctionInfo* const> functions,
                                                   DialectOf dialect_of);

struct PreEmptionCount {
  const Rule* rule = nullptr;
  AuthorInfo by;
  std::uint64_t values = 0;
  const FunctionInfo* example = nullptr;
};

/// The pairs in which one rule's shape would have matched had the other not rewritten a part of it
/// first, the most frequent first. It counts the values that still had the op when their sweep
/// ended. It is inferred, and the first rule's condition might have failed anyway.
/// For a rule that has a name and no pattern, it counts the calls that `why` gives as pre-empted.
[[nodiscard]] std::vector<PreEmptionCount> count_pre_emptions(const Run& run,
                                                              std::span<const FunctionInfo* const> functions,
                                                              DialectOf dialect_of);

}  // namespace irlog
