#pragma once

#include "compilers/ocaml/nodes.h"

namespace irlog::ocaml {

/// Gives a function's nodes the hints that they had before the compiler translated it to another IR, so that
/// values last through the translation, and with them who made them. Only flambda's route needs this.
void carry_hints(const Code& before, Code& after, const Symbols& symbols);

}  // namespace irlog::ocaml
