#pragma once

#include <memory>

#include "compilers/ghc/asm_registers.h"
#include "irlog/recorder.h"

namespace irlog::ghc {

/// The history of a procedure, with a pass for each of the allocator's stages. Its key has no module.
///
/// An instruction keeps its virtual registers to the end, and what it became is its annotation. So a
/// spill is blamed on the round that made it, and not on the colouring that every instruction meets.
/// `stages` must have the first graph. `earlier` is as for `VirtualRegisters::start`.
[[nodiscard]] Recording record_stages(const Stages& stages, const std::shared_ptr<Symbols>& symbols,
                                      RegisterCounts& earlier);

}  // namespace irlog::ghc
