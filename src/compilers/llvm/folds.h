#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "irlog/symbols.h"

/// Which function on the compiler's stack is the fold that made a change.
namespace irlog::llvm {

/// `visitMul` for the symbol of `llvm::InstCombinerImpl::visitMul`, or of a lambda in it. Nothing for
/// a function that only carries out a change, or only runs folds.
[[nodiscard]] std::string fold_name(std::string_view symbol);

/// The folds on one stack, innermost first.
using Folds = std::vector<Symbol>;

/// Whether a replacement is the doing of the folds that made the new instruction, and not of those
/// that were running. Most folds have returned before their result is put to use.
[[nodiscard]] bool makers_are_responsible(const Folds& running, const Folds& makers);

/// `called from visitShl`, or nothing if there is only one.
[[nodiscard]] std::string describe_callers(const Folds& folds, const Symbols& symbols);

}  // namespace irlog::llvm
