#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace irlog::ghc {

/// `go_s1Ab`, from the name and the two parts of GHC's unique.
[[nodiscard]] std::string hint_for(std::string_view name, char letter, std::uint64_t number);

/// `foldr` for `GHC.Base.foldr`, and `.` for `GHC.Base..`.
[[nodiscard]] std::string_view unqualified(std::string_view name);

/// `GHC.Base` for `GHC.Base.foldr`, and nothing for `foldr`.
[[nodiscard]] std::string_view qualifier(std::string_view name);

/// `go` for `go_s1Ab`, where the name is known to be printed with its unique, as a local one is.
[[nodiscard]] std::string_view without_unique(std::string_view name);
/// Whether the end of a name is a unique beyond reasonable doubt: `lvl_rab`, but not `get_row`.
[[nodiscard]] bool has_unique(std::string_view name);

/// `total` for `$w$stotal`: the function that a worker or a specialisation was made from.
[[nodiscard]] std::string_view original_name(std::string_view name);

/// Whether a name without its module is made of symbols.
[[nodiscard]] bool is_operator(std::string_view name);

/// Whether GHC gives this name, which has no module or unique, to all sorts of things: `lvl`, `$dNum`.
[[nodiscard]] bool is_made_up(std::string_view name);

}  // namespace irlog::ghc
