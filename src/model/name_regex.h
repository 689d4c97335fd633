#pragma once

#include <functional>
#include <string_view>

#include "irlog/history.h"

namespace irlog {

/// Whether what a user typed for a function is `/REGEX/`.
[[nodiscard]] inline bool is_regex(std::string_view typed) {
  return typed.size() > 2 && typed.starts_with('/') && typed.ends_with('/');
}

/// The function's name without its module.
[[nodiscard]] std::string_view short_name(const FunctionKey& key);

/// Looks for `/REGEX/` anywhere in a function's short name, and in that with `_` after it, which is where
/// other tools put a number. Throws if the expression is wrong.
[[nodiscard]] std::function<bool(const FunctionKey&)> name_regex(std::string_view typed);

}  // namespace irlog
