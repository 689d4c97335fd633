#include "compilers/go/rule_files.h"

#include <algorithm>
#include <utility>

#include "compilers/go/syntax.h"
#include "irlog/error.h"
#include "model/text.h"

namespace irlog::go {
namespace {

std::string_view quoted_part(std::string_view line) {
  const std::size_t open = line.find('"') + 1;
  return line.substr(open, line.find('"', open) - open);
}

}  // namespace

std::vector<Rule> read_rules(std::string_view text, const std::string& file, const std::string& set) {
  std::vector<Rule> rules;
  Rule rule;
  std::uint32_t number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    rule.identity = squeezed(rule.identity + ' ' + std::string(line.substr(0, line.find("//"))));
    if (rule.identity.empty()) continue;
    if (rule.first_line == 0) rule.first_line = number;
    rule.text.append(rule.text.empty() ? "" : "\n").append(line.substr(0, line.find_last_not_of(" \t") + 1));
    if (!contains(rule.identity, "=>") || rule.identity.ends_with("=>") ||
        std::ranges::count(rule.identity, '(') > std::ranges::count(rule.identity, ')')) {
      continue;
    }
    rule.last_line = number;
    rule.file = file;
    rule.set = set;
    rules.push_back(std::exchange(rule, {}));
  }
  if (!rule.identity.empty())
    throw Error(file + ':' + std::to_string(rule.first_line) + ": this rule never ends");
  return rules;
}

std::vector<OpInfo> read_ops(std::string_view text, std::string_view architecture) {
  std::vector<OpInfo> ops;
  std::vector<std::string_view> constants;  // in the order of the table's entries, after OpInvalid
  std::size_t entries = 0;
  bool ours = false;
  for (const std::string_view line : lines_of(text)) {
    const std::string_view content = trimmed(line);
    const std::string_view key = content.substr(0, content.find(':'));
    const std::string_view value = trimmed(content.substr(std::min(key.size() + 1, content.size())));
    const auto is_ours = [&](std::string_view prefix, std::string_view constant) {
      constant.remove_prefix(prefix.size());
      return constant == quoted_part(value) ||
             constant == std::string(architecture).append(quoted_part(value));
    };
    if (line.starts_with("\tOp") && is_identifier(content)) constants.push_back(content);
    if (line.starts_with("\tBlock") && value.starts_with('"') && is_ours("Block", key)) {
      ops.push_back({std::string(quoted_part(value)), "block"});
    }
    if (!line.starts_with("\t\t") || line.starts_with("\t\t\t")) continue;
    if (key == "name") {
      ours = entries < constants.size() && is_ours("Op", constants[entries]);
      ++entries;
      if (ours) ops.push_back({std::string(quoted_part(value)), {}});
    }
    if (!ours) continue;
    if (key == "auxType") ops.back().traits.append(value.substr(0, value.size() - 1)).append(" ");
    if (key == "commutative") ops.back().traits += "commutative ";
    if (key == "argLen")
      ops.back().traits += value.starts_with('-') ? "variadic " : "args=" + std::string(value) + ' ';
  }
  if (entries == 0 || entries != constants.size())
    throw Error("opGen.go: its table of ops does not match its constants");
  return ops;
}

}  // namespace irlog::go
