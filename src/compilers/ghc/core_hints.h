#pragma once

#include <string>

#include "compilers/ghc/core.h"
#include "irlog/symbols.h"

namespace irlog::ghc {

/// Numbers the hints of top-level bindings that repeat, as they do under `-dsuppress-uniques`.
inline void distinguish_hints(Core& program, Symbols& symbols) {
  Table<Symbol, std::uint32_t> counts(symbols.size());
  for (const Binding& binding : program.bindings) {
    Symbol& hint = program.exprs[binding.binder].hint;
    if (const std::uint32_t count = ++counts[hint]; count > 1)
      hint = symbols.intern(std::string(symbols.text(hint)) + ' ' + std::to_string(count));
  }
}

}  // namespace irlog::ghc
