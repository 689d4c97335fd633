#include "compilers/llvm/dump_locations.h"

#include "compilers/llvm/demangle.h"
#include "compilers/llvm/tokens.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

/// Only damaged metadata nests scopes or inlined calls deeper, by going round in a circle.
constexpr std::size_t deepest = 1000;

/// What follows `name: ` in a node, to the end of the line.
std::string_view field(std::string_view node, std::string_view name) {
  for (std::size_t at = 1; (at = node.find(name, at)) != npos; ++at) {
    const std::string_view rest = node.substr(at + name.size());
    if ((node[at - 1] == '(' || node[at - 1] == ' ') && rest.starts_with(": ")) return rest.substr(2);
  }
  return {};
}

/// `7` or `!7`, else `nowhere`.
std::uint32_t number_in(std::string_view text) {
  if (text.starts_with('!')) text.remove_prefix(1);
  return parse_count(text.substr(0, digits.skip(text, 0))).value_or(nowhere);
}

std::uint32_t count_in(std::string_view text) { return text.empty() ? 0 : number_in(text); }

std::string string_in(std::string_view text) {
  return text.starts_with('"') ? unquoted('!' + std::string(text.substr(0, string_end(text, 0)))) : "";
}

}  // namespace

bool Locations::any() const { return contains(metadata_, "!DILocation("); }

std::string_view Locations::node(std::uint32_t number) {
  for (const std::string_view line : lines_of(std::exchange(metadata_, {})))
    nodes_.emplace(number_in(line), line);
  const auto found = nodes_.find(number);
  return number == nowhere || found == nodes_.end() ? "" : found->second;
}

Scope Locations::scope(std::uint32_t number, bool inlined) {
  const auto [known, is_new] = scopes_.try_emplace(number);
  Scope& result = known->second;
  if (is_new) {
    std::string_view text = node(number);
    result.file = symbols_.intern(string_in(field(node(number_in(field(text, "file"))), "filename")));
    for (std::size_t depth = 0; depth < deepest && contains(text, "!DILexicalBlock"); ++depth)
      text = node(number_in(field(text, "scope")));
    const std::string symbol = string_in(field(text, "linkageName"));
    result.function = symbols_.intern(symbol.empty() ? string_in(field(text, "name")) : demangled(symbol));
  }
  return {result.file, inlined ? result.function : Symbol::empty};
}

std::uint32_t Locations::site(std::uint32_t location, std::vector<SnapshotSite>& sites) {
  std::vector<std::uint32_t> calls;
  for (; !places_.contains(location) && !node(location).empty() && calls.size() < deepest;
       location = number_in(field(node(location), "inlinedAt"))) {
    calls.push_back(location);
  }
  const auto known = places_.find(location);
  std::uint32_t place = known == places_.end() ? nowhere : known->second;
  for (; !calls.empty(); calls.pop_back()) {
    const std::string_view text = node(calls.back());
    const SnapshotSite site{scope(number_in(field(text, "scope")), !field(text, "inlinedAt").empty()),
                            count_in(field(text, "line")), count_in(field(text, "column")), place};
    // Line 0 is code that several lines share, of which only its caller is known.
    if (site.line != 0 && site.scope.file != Symbol::empty) {
      place = static_cast<std::uint32_t>(sites.size());
      sites.push_back(site);
    }
    places_[calls.back()] = place;
  }
  return place;
}

}  // namespace irlog::llvm
