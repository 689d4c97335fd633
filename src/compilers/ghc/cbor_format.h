#pragma once

#include "ingest/format.h"

namespace irlog::ghc {

/// The files that ghc-dump's plugin writes, one for each module and pass.
[[nodiscard]] Format cbor_format();

}  // namespace irlog::ghc
