#pragma once

#include <set>
#include <span>
#include <string_view>

#include "irlog/function.h"

namespace irlog {

/// Whether `name` is `spelled`, with or without its module.
[[nodiscard]] bool spells(std::string_view spelled, std::string_view name);

/// Whether a node is a call of the function of this name.
[[nodiscard]] bool calls(const History& history, NodeIndex node, std::string_view name);

/// How the arguments of a call compare with the functions that a rule names in its own.
struct ArgumentSearch {
  std::string_view lacking;  ///< a name that they never had, and so the rule could never match
  bool seen = false;         ///< they had every name. If neither, the history does not show.
  std::set<ValueId> parts;   ///< the values that had the names
};

/// Looks through the whole life of each argument, since it may become the right call too late.
/// `names` has the function that `call` applies, and then each mention of a function in the rule's arguments.
[[nodiscard]] ArgumentSearch search_arguments(const Function& function, ValueId call,
                                              std::span<const std::string_view> names);

}  // namespace irlog
