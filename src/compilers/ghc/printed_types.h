#pragma once

#include <string_view>
#include <unordered_map>

#include "compilers/ghc/core.h"
#include "irlog/symbols.h"

namespace irlog::ghc {

/// Adds types and coercions, as GHC prints them, to a tree. A variable's key is its name's `Symbol`.
///
/// Modules are left out, since GHC gives them in some dumps only. The size is that of what is printed,
/// and so no more than GHC's.
class PrintedTypes {
 public:
  PrintedTypes(Core& core, Symbols& symbols) : core_(core), symbols_(symbols) {}

  /// The text must outlive this. It may have brackets around it.
  ExprId add(Form form, std::string_view text);

 private:
  Core& core_;
  Symbols& symbols_;
  std::unordered_map<std::string_view, ExprId> known_;
};

}  // namespace irlog::ghc
