#include "reports/rule_counts.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "history/matcher.h"
#include "irlog/why.h"

namespace irlog {
namespace {

/// Units that were compiled for different targets have different rulebooks, with rules in common.
auto place_of(const Rule* rule) { return std::tie(rule->file, rule->first_line, rule->identity); }

using Firings = std::map<const Rulebook*, Table<RuleId, std::uint64_t>>;

Table<RuleId, std::uint64_t>& counts_for(Firings& firings, const Rulebook& rulebook) {
  return firings.try_emplace(&rulebook, rulebook.rules().size()).first->second;
}

/// `record --why` enters a name in the rulebook before it knows whether a rule has it, or a function.
std::set<const Rule*> mere_names(const Run& run) {
  std::set<const Rule*> names;
  for (const Unit* unit : run.units()) {
    for (const RuleId watched : unit->watched) {
      const Rule& rule = run.rulebook(*unit)[watched];
      if (rule.file.empty() && rule.text.empty() && rule.set.empty()) names.insert(&rule);
    }
  }
  return names;
}

std::vector<RuleCount> ranked(const Run& run, const Firings& firings) {
  const std::set<const Rule*> names = mere_names(run);
  std::vector<RuleCount> all;
  for (const auto& [rulebook, counts] : firings) {
    for (const RuleId rule : counts.keys()) all.push_back({&(*rulebook)[rule], counts[rule]});
  }
  std::erase_if(all, [&](const RuleCount& count) { return count.fired == 0 && names.contains(count.rule); });
  std::ranges::sort(
      all, [](const RuleCount& a, const RuleCount& b) { return place_of(a.rule) < place_of(b.rule); });
  std::vector<RuleCount> merged;
  for (const RuleCount& count : all) {
    if (merged.empty() || place_of(merged.back().rule) != place_of(count.rule))
      merged.push_back({count.rule});
    merged.back().fired += count.fired;
  }
  std::ranges::stable_sort(merged, std::greater{}, &RuleCount::fired);
  return merged;
}

/// The rules that look at an operand's op, by their set and the op at their root.
class NestedRules {
 public:
  NestedRules(const Rulebook& rulebook, const Dialect& dialect) {
    for (const RuleId rule : rulebook.rules().keys()) {
      if (!rulebook[rule].label.empty() && !rulebook[rule].set.empty()) named_.push_back(rule);
      for (RulePattern& pattern : Question::about_rule(rule, rulebook, dialect).patterns) {
        if (std::ranges::all_of(pattern.root.operands, [](const Pattern& part) { return part.op.empty(); }))
          continue;
        std::vector<Question>& rules = by_root_[rulebook[rule].set][pattern.root.op];
        if (rules.empty() || rules.back().rule != rule) rules.push_back({rule});
        rules.back().patterns.push_back(std::move(pattern));
      }
    }
  }

  [[nodiscard]] std::span<const Question> at(std::string_view set, std::string_view op) const {
    const auto ops = by_root_.find(set);
    if (ops == by_root_.end()) return {};
    const auto rules = ops->second.find(op);
    return rules == ops->second.end() ? std::span<const Question>{} : rules->second;
  }

  /// Those that have no pattern, but say which functions they match.
  [[nodiscard]] const std::vector<RuleId>& named() const { return named_; }

 private:
  std::vector<RuleId> named_;
  std::map<std::string, std::map<std::string, std::vector<Question>, std::less<>>, std::less<>> by_root_;
};

/// Each value's lost rules, with the commit that pre-empted each.
std::map<std::pair<ValueId, RuleId>, CommitIndex> pre_emptions_in(const Function& function,
                                                                  const NestedRules& rules) {
  const History& history = function.history();
  std::map<std::pair<ValueId, RuleId>, CommitIndex> found;
  Matcher matcher(function);
  Tree tree(history);
  for (const Sweep& sweep : function.attachments().sweeps) {
    if (!sweep.settled) continue;
    tree.advance(sweep.end - 1);
    for (const ValueId value : history.values.keys()) {
      if (!tree.alive(value)) continue;
      const std::string_view op = history.text(history.nodes[tree.node(value)].op);
      for (const Question& rule : rules.at(function.attachments().text(sweep.rule_set), op)) {
        const CommitIndex by = matcher.pre_emption(rule.patterns, value, sweep.end - 1);
        if (by == no_commit || function.rule(by) == RuleId::none ||
            matcher.match(rule.patterns, value, sweep.end - 1).matches())
          continue;
        found[{value, rule.rule}] = by;
      }
    }
  }
  if (function.attachments().decisions.empty()) return found;
  for (const RuleId rule : rules.named()) {
    for (const Answer& answer : why(function, {rule}).values) {
      if (answer.verdict == Verdict::pre_empted) found[{answer.value, rule}] = answer.by;
    }
  }
  return found;
}

}  // namespace

std::vector<RuleCount> count_firings(const Run& run) {
  Firings firings;
  for (const Unit* unit : run.units()) {
    auto& counts = counts_for(firings, run.rulebook(*unit));
    for (const RuleId rule : unit->firings.keys()) counts.at(number(rule)) += unit->firings[rule];
  }
  return ranked(run, firings);
}

std::vector<RuleCount> count_firings(const Run& run, std::span<const FunctionInfo* const> functions,
                                     DialectOf dialect_of) {
  Firings firings;
  for (const FunctionInfo* info : functions) {
    const Function function(run, *info, dialect_of(info->unit->toolchain.compiler));
    auto& counts = counts_for(firings, function.rulebook());
    for (CommitIndex commit = 0; commit < info->commits; ++commit) {
      if (const RuleId rule = function.rule(commit); rule != RuleId::none) ++counts[rule];
    }
  }
  return ranked(run, firings);
}

std::vector<PreEmptionCount> count_pre_emptions(const Run& run,
                                                std::span<const FunctionInfo* const> functions,
                                                DialectOf dialect_of) {
  std::map<const Rulebook*, NestedRules> nested;
  std::map<std::pair<std::string, std::string>, PreEmptionCount> pairs;
  for (const FunctionInfo* info : functions) {
    const Function function(run, *info, dialect_of(info->unit->toolchain.compiler));
    const Rulebook& rulebook = function.rulebook();
    const NestedRules& rules = nested.try_emplace(&rulebook, rulebook, function.dialect()).first->second;
    for (const auto& [lost, by] : pre_emptions_in(function, rules)) {
      const PreEmptionCount first{&rulebook[lost.second], function.author(by), 0, info};
      ++pairs.try_emplace({first.rule->name(), first.by.name}, first).first->second.values;
    }
  }
  std::vector<PreEmptionCount> result;
  result.reserve(pairs.size());
  for (const auto& [names, count] : pairs) result.push_back(count);
  std::ranges::stable_sort(result, std::greater{}, &PreEmptionCount::values);
  return result;
}

}  // namespace irlog
