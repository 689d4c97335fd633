#pragma once

#include "compilers/ghc/core.h"
#include "irlog/snapshot.h"

namespace irlog::ghc {

/// Fills in what a firing `takes` and `makes`, and its `redex`. A free variable's text is its head.
///
/// `before` is the call. `after` is the unfolding, or the rule's right-hand side, which GHC gives as
/// a lambda applied to what the rule's variables matched. Either may be `none`.
void describe(Firing& firing, const Core& core, ExprId before, ExprId after, Symbols& symbols);

}  // namespace irlog::ghc
