#pragma once

#include "irlog/error.h"
#include "system/process.h"

namespace irlog::git {

/// After `outlast_signals`, Ctrl-C ends the work here, and what was half written is tidied away.
inline void stop_if_interrupted() {
  if (caught_signal() != 0) throw Error("interrupted");
}

}  // namespace irlog::git
