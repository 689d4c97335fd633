#pragma once

#include "ingest/format.h"

namespace irlog::ghc {

/// What GHC prints under its `-ddump` flags, saved in a file.
[[nodiscard]] Format log_format();

}  // namespace irlog::ghc
