#pragma once

// The little that irlog needs to know of Go expressions and of rulegen's language.

#include <string>
#include <string_view>
#include <vector>

namespace irlog::go {

[[nodiscard]] bool is_identifier(std::string_view text);

/// Where `token` first stands outside all brackets and quotes, from `from` on.
[[nodiscard]] std::size_t find_outermost(std::string_view text, std::string_view token, std::size_t from = 0);
/// The trimmed pieces between such places.
[[nodiscard]] std::vector<std::string_view> split_outermost(std::string_view text, std::string_view token);

/// The parts of `a && b && c`. A condition with an outermost `||` is one part.
[[nodiscard]] std::vector<std::string_view> conjuncts(std::string_view condition);

/// `MATCH && CONDITION => RESULT`. The last two may be empty.
struct RuleParts {
  std::string_view match;
  std::string_view condition;
  std::string_view result;
};
[[nodiscard]] RuleParts parts_of(std::string_view rule);

/// The rules that one with `(A|B)` in it stands for. Throws if its choices differ in number.
[[nodiscard]] std::vector<std::string> alternatives(std::string_view rule);

}  // namespace irlog::go
