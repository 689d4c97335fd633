#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace irlog::ghc {

/// `go_s1Ab`, from the name and the two parts of GHC's unique.
[[nodiscard]] std::string hint_for(std::string_view name, char letter, std::uint64_t number);

/// `foldr` for `GHC.Base.foldr`, and `.` for `GHC.Base..`.
[[nodiscard]] std::string_view unqualified(std::string_view name);

/// `go` for `go_s1Ab`. A name that does not end in what could be a unique is left as it is.
[[nodiscard]] std::string_view without_unique(std::string_view name);

/// Whether GHC gives this name, which has no module or unique, to all sorts of things: `lvl`, `$dNum`.
[[nodiscard]] bool is_made_up(std::string_view name);

}  // namespace irlog::ghc
