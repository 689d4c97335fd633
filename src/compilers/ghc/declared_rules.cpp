#include "compilers/ghc/declared_rules.h"

#include <algorithm>

#include "compilers/ghc/core_names.h"
#include "compilers/ghc/core_parser.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

/// Passes `forall BINDERS.`, and returns the binders' names.
std::vector<std::string_view> read_binders(CoreScanner& in) {
  std::vector<std::string_view> names;
  for (bool more = in.accept("forall"); more;) {
    std::string_view binder = in.item();
    more = !binder.empty() && !binder.ends_with('.');
    if (binder.ends_with('.')) binder.remove_suffix(1);
    if (binder.starts_with('(')) binder.remove_prefix(1);
    names.push_back(binder.substr(0, binder.find_first_of(" \n)")));
  }
  return names;
}

/// `text` follows a rule's label. Empty if it cannot be read.
std::string functions_matched(const LogEntry& dump, std::string_view text) {
  Symbols symbols;
  Core core;
  std::vector<std::string_view> bound;
  try {
    CoreScanner in(dump, text);
    if (in.next() == '[') in.item();
    bound = read_binders(in);
    CoreScanner left(dump, in.until({"="}));
    CoreParser(core, symbols).expression(left);
  } catch (const Error&) {
    return {};
  }
  std::string names;
  for (const Expr& expr : core.exprs) {
    const std::string_view name = symbols.text(expr.text);
    if (expr.form == Form::binder) bound.push_back(name);
    if (expr.form != Form::variable || expr.kind == BinderKind::type || std::ranges::count(bound, name) > 0)
      continue;
    names.append(names.empty() ? "" : " ")
        .append(unqualified(has_unique(name) ? without_unique(name) : name));
  }
  return names;
}

}  // namespace

std::vector<Rule> rules_listed_in(const LogEntry& dump) {
  constexpr std::string_view heading = "RULES: ";
  std::vector<Rule> rules;
  for (std::string_view line : lines_of(dump.text)) {
    const bool follows_heading = contains(line, heading);
    line = trimmed(follows_heading ? line.substr(line.find(heading) + heading.size()) : line);
    const std::size_t end = line.starts_with('"') ? line.find('"', 1) : std::string_view::npos;
    if (end == std::string_view::npos) continue;
    // A string in a term ends in `#`, and one in a type is followed by more of that.
    const std::string_view rest = line.substr(end + 1);
    if (!rest.empty() && !rest.starts_with(" [") && !rest.starts_with(" forall")) continue;
    const std::string_view after_label =
        std::string_view(dump.text).substr(static_cast<std::size_t>(rest.data() - dump.text.data()));
    rules.push_back(
        {.set = functions_matched(dump, after_label), .label = std::string(line.substr(1, end - 1))});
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
