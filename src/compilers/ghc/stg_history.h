#pragma once

#include <functional>
#include <string>

#include "compilers/ghc/stg_places.h"
#include "irlog/recorder.h"

namespace irlog::ghc {

/// Makes a history of one commit for each top-level binding. No unique enters one.
///
/// Where GHC did not list a closure's free variables, they are worked out from its body.
void record_stg(const StgProgram& program, const std::string& module, std::span<const SourcePoint> places,
                const std::function<void(std::size_t binding, const Recording&)>& take);

/// Whether the dump has neither those lists nor uniques, so that variables of one name run together.
[[nodiscard]] bool free_variables_uncertain(const StgProgram& program);

}  // namespace irlog::ghc
