#pragma once

#include <string_view>

#include "irlog/dialect.h"

namespace irlog::ocaml {

inline constexpr std::string_view dialect_name = "ocaml";

/// Of Lambda, flambda, Clambda and Cmm alike. nodes.h says how they are nodes.
[[nodiscard]] const Dialect& dialect();

}  // namespace irlog::ocaml
