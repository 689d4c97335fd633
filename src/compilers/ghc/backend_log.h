#pragma once

#include <memory>

#include "compilers/ghc/log_splitter.h"
#include "compilers/ghc/stg_places.h"
#include "ingest/format.h"

namespace irlog::ghc {

/// Reads the sections `Final STG` and `Build/spill stages`, into a unit of `ghc-stg` and one of
/// `ghc-asm` for each module. `places`, if given, must outlive the reader.
[[nodiscard]] std::unique_ptr<LogReader> backend_log_reader(Imported& result,
                                                            const BindingPlaces* places = nullptr);

}  // namespace irlog::ghc
