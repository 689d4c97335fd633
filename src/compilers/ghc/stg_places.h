#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compilers/ghc/stg_syntax.h"

namespace irlog::ghc {

struct SourcePoint {
  std::string file;  ///< empty if that is not known
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// Where each top-level binding is defined, by its name in GHC's dumps.
using BindingPlaces = std::map<std::string, SourcePoint, std::less<>>;

/// Where a node is: at its source note, or else at `otherwise`.
[[nodiscard]] SourcePoint place_of(const StgNode& node, const SourcePoint& otherwise);

/// Where each of the program's top-level bindings is. One that GHC made is where the only binding is
/// that uses it, or that it is named after.
[[nodiscard]] std::vector<SourcePoint> place_bindings(const StgProgram& program, const BindingPlaces& known);

}  // namespace irlog::ghc
