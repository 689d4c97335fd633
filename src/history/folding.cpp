#include "history/folding.h"

#include <map>

namespace irlog {

std::vector<LogItem> folded_log(const Function& function, std::vector<LogEntry> shown,
                                const CommitFilter& filter, CommitIndex first, CommitIndex last) {
  std::multimap<CommitIndex, MissedRule> misses;
  for (const RuleId rule : filter.named_rules()) {
    for (Answer& answer :
         why(function, Question::about_rule(rule, function.rulebook(), function.dialect())).values) {
      if (answer.verdict == Verdict::fired || !filter.in_pass(answer.pass)) continue;
      const CommitIndex after = answer.commit;
      misses.emplace(after, MissedRule{&function.rulebook()[rule], std::move(answer)});
    }
  }
  std::vector<LogItem> items;
  const auto add_misses = [&](CommitIndex after) {
    for (auto [miss, end] = misses.equal_range(after); miss != end; ++miss)
      items.emplace_back(std::move(miss->second));
  };
  if (first > 0 && first <= last) add_misses(first - 1);
  auto next = shown.begin();
  for (CommitIndex commit = first; commit <= last; ++commit) {
    auto* open = items.empty() ? nullptr : std::get_if<FoldedCommits>(&items.back());
    if (next != shown.end() && next->commit == commit) {
      items.emplace_back(std::move(*next++));
    } else if (filter.in_pass(function.pass(commit)) && open != nullptr && open->last + 1 == commit) {
      open->last = commit;
    } else if (filter.in_pass(function.pass(commit))) {
      items.emplace_back(FoldedCommits{commit, commit});
    }
    add_misses(commit);
  }
  return items;
}

}  // namespace irlog
