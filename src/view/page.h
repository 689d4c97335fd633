#pragma once

#include <span>
#include <string>
#include <string_view>

#include "history/scope.h"

namespace irlog::view {

/// `viewer.js` or `viewer.css`.
[[nodiscard]] std::string_view viewer_file(std::string_view name);

/// The page that loads those two, and its parts, from a server.
[[nodiscard]] std::string served_page();

/// The page with all that it needs for `targets` inside it: one run's functions, or two runs' to compare. It
/// answers `why` for the rules named, and for those that a run watched. Throws with the nearest rules if a
/// name is no rule's.
[[nodiscard]] std::string standalone_page(std::span<const Target> targets, std::span<const std::string> rules,
                                          DialectOf dialect_of);

}  // namespace irlog::view
