#pragma once

#include "compilers/ghc/core.h"
#include "compilers/ghc/core_unit.h"
#include "compilers/ghc/log_splitter.h"
#include "irlog/snapshot.h"

namespace irlog::ghc {

/// Fills in what a firing `takes` and `makes`, and its `redex`. A free variable's text is its head.
///
/// `before` is the call. `after` is the unfolding, or the rule's right-hand side, which GHC gives as
/// a lambda applied to what the rule's variables matched. Either may be `none`.
void describe(Firing& firing, const Core& core, ExprId before, ExprId after, Symbols& symbols);

/// Tells the unit of a `rule` or `inlining` entry, made in the function with this hint. Where GHC's
/// Core cannot be read, the firing still has its note.
void report_firing(CoreUnit& unit, const LogEntry& entry, Symbol function, Symbols& symbols,
                   const Decision& decision = {});

}  // namespace irlog::ghc
