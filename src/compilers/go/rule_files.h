#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "irlog/rules.h"

namespace irlog::go {

/// The rules in the text of a `.rules` file, divided as rulegen divides them.
[[nodiscard]] std::vector<Rule> read_rules(std::string_view text, const std::string& file,
                                           const std::string& set);

/// The generic ops and kinds of block, and those of one architecture, from the text of `opGen.go`.
/// An op's traits are its `auxType`, `commutative`, and `args=N,` or `variadic`; a kind's are `block`.
[[nodiscard]] std::vector<OpInfo> read_ops(std::string_view text, std::string_view architecture);

}  // namespace irlog::go
