#pragma once

#include "ingest/format.h"

namespace irlog::ocaml {

/// Saved dumps of `ocamlopt`, and flambda's inlining reports. Those of one module make one unit.
[[nodiscard]] Format format();

}  // namespace irlog::ocaml
