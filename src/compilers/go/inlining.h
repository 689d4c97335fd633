#pragma once

#include <cstdint>
#include <string>

#include "irlog/attachments.h"

namespace irlog::go {

/// Puts the calls of probe/inline_calls.go into the compiler's inline/inl.go. What one version of it does
/// not have is left out, and so are the decisions or figures that come from there.
void instrument_inliner(std::string& text);

/// From what the probe reports of one call. `cost` is one more than the callee's, or 0 if it was not weighed.
[[nodiscard]] Decision decision_of(Outcome outcome, Symbol callee, Symbol reason, std::uint32_t cost,
                                   std::uint32_t budget, Symbols& symbols);

/// Puts the decisions in source order, each below the call whose inlined body it is in.
void nest_decisions(Attachments& attachments);

}  // namespace irlog::go
