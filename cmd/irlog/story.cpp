#include "story.h"

#include <algorithm>

#include "render/costs.h"

namespace irlog {
namespace {

void add_rules(const Function& function, const SourceRange& lines, Story& story) {
  std::set<CommitIndex> commits;
  for (const ValueId value : values_at(function, lines)) {
    for (const Change& change : function.changes(value)) {
      if (change.edit->substantial() &&
          function.history().commits[change.commit].author.kind == AuthorKind::rule)
        commits.insert(change.commit);
    }
  }
  for (const CommitIndex commit : commits) {
    std::pair rule(function.author(commit), std::string(function.pass(commit)));
    if (std::ranges::count(story.rules, rule) > 0) continue;
    const auto same_pass = std::find_if(story.rules.rbegin(), story.rules.rend(),
                                        [&](const auto& other) { return other.second == rule.second; });
    story.rules.insert(same_pass == story.rules.rend() ? story.rules.end() : same_pass.base(),
                       std::move(rule));
  }
}

}  // namespace

int tell_story(Query& query, SourceRange lines, const std::string& typed) {
  const Target target = query.scope.target(lines);
  Story story{typed};
  bool has_code = false;
  query.scope.for_each(target, {}, [&](const Function& function, auto) {
    has_code = has_code || !values_at(function, lines).empty();
    add_rules(function, lines, story);
    std::ranges::move(costs_of(function, {.fate = Fate::removed, .lines = lines}),
                      std::back_inserter(story.removed));
    std::ranges::move(costs_of(function, {.lines = lines}), std::back_inserter(story.remaining));
  });
  if (!has_code && story.removed.empty() && story.remaining.empty())
    throw query.scope.no_code_at(lines, *target.run, typed);
  std::ranges::stable_sort(story.remaining, std::greater{}, &Cost::loop_depth);
  const auto& source = target.run->source(*target.functions.front()->unit, lines.file);
  for (std::size_t line = std::max(1U, lines.first_line);
       line <= std::min<std::size_t>(lines.last_line, source.size()); ++line)
    story.source.push_back(source[line - 1]);
  print_story(query.out, story);
  query.out.flush();
  const bool knows_costs =
      std::ranges::any_of(coverage(target, dialect_of), [](const Coverage& kind) { return kind.shown > 0; });
  if (story.remaining.empty())
    tell("note", knows_costs ? "no cost that this recording can show remains there"
                             : "this recording cannot show costs");
  return 0;
}

}  // namespace irlog
