#include "irlog/revision.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "history/pass_name.h"
#include "irlog/error.h"
#include "model/text.h"

namespace irlog {
namespace {

constexpr std::size_t npos = std::string_view::npos;

char folded(char c) {
  return c == ' ' || c == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
}

std::optional<CommitIndex> find_pass(const Attachments& attachments, std::string_view base) {
  std::uint32_t occurrence = 1;
  const std::size_t mark = base.rfind('#');
  if (const auto given = mark == npos ? std::nullopt : parse_count(base.substr(mark + 1))) {
    occurrence = *given;
    base = base.substr(0, mark);
  }
  const bool in_full = std::ranges::any_of(
      attachments.passes, [&](const PassMark& pass) { return same_name(base, attachments.text(pass.name)); });
  const auto fits = in_full ? same_name : names_pass;
  for (const PassMark& pass : attachments.passes) {
    if (fits(base, attachments.text(pass.name)) && --occurrence == 0) return pass.end - 1;
  }
  return std::nullopt;
}

std::optional<CommitIndex> find_id(const Function& function, std::string_view base) {
  if (!IdPrefix::spelled_by(base)) return std::nullopt;
  const IdPrefix prefix = IdPrefix::parse(base);
  for (CommitIndex commit = 0; commit <= function.history().head(); ++commit) {
    if (prefix.matches(function.id(commit))) return commit;
  }
  return std::nullopt;
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, folded, folded);
}

Revision Revision::parse(std::string_view text) {
  Revision revision;
  const std::string typed(text);
  if (const std::size_t colon = text.find(':'); colon != npos) {
    revision.run = text.substr(0, colon);
    text.remove_prefix(colon + 1);
  }
  const std::size_t end = std::min(text.find_first_of("^~"), text.size());
  if (end > 0) revision.base = text.substr(0, end);
  for (text.remove_prefix(end); !text.empty();) {
    const std::string_view digits = text.substr(1, text.find_first_of("^~", 1) - 1);
    const auto count = digits.empty() ? 1 : parse_count(digits);
    if (!count || (text.front() == '^' && *count > 1) || *count > UINT32_MAX - revision.back) {
      throw Error("'" + typed + "' is not a revision", "^ goes back one commit, and ~N goes back N");
    }
    revision.back += *count;
    text.remove_prefix(1 + digits.size());
  }
  return revision;
}

std::string Revision::text() const { return back == 0 ? base : base + '~' + std::to_string(back); }

std::optional<CommitIndex> Revision::find(const Function& function) const {
  std::optional<CommitIndex> commit =
      same_name(base, "HEAD") ? function.history().head() : find_pass(function.attachments(), base);
  if (!commit) commit = find_id(function, base);
  if (!commit || back > *commit) return std::nullopt;
  return *commit - back;
}

std::vector<PassInfo> passes(const Attachments& attachments) {
  std::vector<PassInfo> result;
  std::map<std::string, int> occurrences;
  CommitIndex begin = 0;
  for (const PassMark& pass : attachments.passes) {
    const std::string_view name = attachments.text(pass.name);
    std::string revision(name);
    std::ranges::replace(revision, ' ', '-');
    std::string key = revision;
    std::ranges::transform(key, key.begin(), folded);
    if (const int occurrence = ++occurrences[key]; occurrence > 1)
      revision += '#' + std::to_string(occurrence);
    result.push_back({name, revision, pass.end - 1, pass.end - begin});
    begin = pass.end;
  }
  return result;
}

ValueName ValueName::parse(std::string_view text) {
  ValueName value;
  if (const std::size_t colon = text.find(':'); colon != npos) {
    value.function = text.substr(colon + 1);
    text = text.substr(0, colon);
  }
  const std::size_t at = text.find('@', 1);
  value.name = text.substr(0, at);
  if (at != npos) value.revision = Revision::parse(text.substr(at + 1));
  return value;
}

std::vector<ValueId> values_named(const Function& function, std::string_view name) {
  const History& history = function.history();
  std::vector<ValueId> found;
  for (const ValueId value : history.values.keys()) {
    const Value& named = history.values[value];
    const std::string_view stem = history.text(named.stem);
    if (name.starts_with(stem) &&
        parse_count(name.substr(stem.size())).value_or(Value::no_suffix) == named.suffix &&
        history.name(value) == name && !function.changes(value).empty()) {
      found.push_back(value);
    }
  }
  return found;
}

std::optional<SourceRange> SourceRange::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == npos || colon == 0) return std::nullopt;
  const std::string_view file = text.substr(0, colon);
  const std::vector<std::string_view> lines = split(text.substr(colon + 1), ',');
  const auto first = parse_count(lines.front());
  const auto last = parse_count(lines.back());
  if (!first || !last || lines.size() > 2) return std::nullopt;
  const std::size_t earlier = file.rfind(':');
  if (const auto line =
          earlier == npos || lines.size() > 1 ? std::nullopt : parse_count(file.substr(earlier + 1))) {
    return SourceRange{std::string(file.substr(0, earlier)), *line, *line, *first};
  }
  return SourceRange{std::string(file), std::min(*first, *last), std::max(*first, *last)};
}

std::vector<ValueId> values_at(const Function& function, const SourceRange& range) {
  const Attachments& attachments = function.attachments();
  Table<SiteId, bool> inside;
  for (const Site& site : attachments.sites) {
    const bool here = range.first_line <= site.line && site.line <= range.last_line &&
                      (range.column == 0 || range.column == site.column) &&
                      attachments.text(attachments.scopes[site.scope].file) == range.file;
    inside.push_back(here || (site.caller != SiteId::none && inside[site.caller]));
  }
  std::vector<ValueId> found;
  for (const ValueId value : attachments.birthplaces.keys()) {
    const SiteId site = attachments.birthplaces[value];
    if (site != SiteId::none && inside[site]) found.push_back(value);
  }
  for (const Relocation& moved : attachments.relocations) {
    if (moved.site != SiteId::none && inside[moved.site]) found.push_back(moved.value);
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace irlog
