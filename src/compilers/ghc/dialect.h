#pragma once

#include "irlog/dialect.h"

namespace irlog::ghc {

/// That of Core, whose nodes core_nodes.h describes.
[[nodiscard]] const Dialect& dialect();

}  // namespace irlog::ghc
