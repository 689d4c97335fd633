#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "system/process.h"

namespace irlog::ocaml {

/// The arguments with which dune lists the rules behind those of a command that builds. Else nothing.
[[nodiscard]] std::optional<std::vector<std::string>> rules_query(const std::vector<std::string>& arguments);

/// The `ocamlopt` commands in what `dune rules` printed, each with its folder.
[[nodiscard]] std::vector<Invocation> compiles_in(const Captured& rules);

}  // namespace irlog::ocaml
