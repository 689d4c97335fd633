#pragma once

#include "compilers/session.h"
#include "system/process.h"

namespace irlog::rust {

/// Runs one command of cargo, reports on the crates that it found up to date, and returns its exit status.
int run_cargo(const Session& session, const Invocation& cargo);

}  // namespace irlog::rust
