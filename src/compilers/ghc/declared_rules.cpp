#include "compilers/ghc/declared_rules.h"

#include <algorithm>

#include "model/text.h"

namespace irlog::ghc {

std::vector<Rule> rules_listed_in(std::string_view dump) {
  constexpr std::string_view heading = "RULES: ";
  std::vector<Rule> rules;
  for (std::string_view line : lines_of(dump)) {
    const bool follows_heading = contains(line, heading);
    line = trimmed(follows_heading ? line.substr(line.find(heading) + heading.size()) : line);
    const std::size_t end = line.starts_with('"') ? line.find('"', 1) : std::string_view::npos;
    if (end == std::string_view::npos) continue;
    // A string in a term ends in `#`, and one in a type is followed by more of that.
    const std::string_view rest = line.substr(end + 1);
    if (rest.empty() || rest.starts_with(" [") || rest.starts_with(" forall"))
      rules.push_back({.label = std::string(line.substr(1, end - 1))});
  }
  return rules;
}

void place_rule(Rule& rule, std::string_view file, std::string_view source) {
  const std::size_t at = source.find('"' + rule.label + '"', source.find("RULES"));
  if (at == std::string_view::npos) return;
  rule.file = base_name(file);
  rule.first_line = static_cast<std::uint32_t>(std::ranges::count(source.substr(0, at), '\n') + 1);
  rule.last_line = rule.first_line;
  const std::string_view line = source.substr(at, source.find('\n', at) - at);
  if (rule.text.empty()) rule.text = trimmed(line.substr(0, line.find("#-}")));
}

}  // namespace irlog::ghc
