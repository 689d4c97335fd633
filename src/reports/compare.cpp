#include "reports/compare.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "reports/rule_counts.h"

namespace irlog {
namespace {

using Status = Divergence::Status;

std::int64_t size_of(const FunctionInfo& function) {
  const auto instructions = std::ranges::find(function.size, "instructions", &Size::value_type::first);
  if (function.size.empty()) return 0;
  return static_cast<std::int64_t>(
      (instructions == function.size.end() ? function.size.front() : *instructions).second);
}

/// Only of the kinds that both recordings show.
Totals totals_of(const Function& function, const Function& other) {
  Totals totals{size_of(function.info())};
  const CostModel* model = function.dialect().costs();
  const auto shown = [&](CostKind kind) {
    return model->shows(*function.info().unit, kind) && model->shows(*other.info().unit, kind);
  };
  if (model == nullptr || shown(CostKind::not_inlined)) {
    totals.inlined = std::ranges::count_if(function.attachments().decisions, [](const Decision& call) {
      return call.outcome == Outcome::inlined && !call.abandoned;
    });
  }
  for (const Cost& cost : model == nullptr ? std::vector<Cost>() : model->find(function, Fate::remaining))
    totals.costs.at(number(cost.kind)) += shown(cost.kind) ? 1 : 0;
  return totals;
}

/// A rule that the other compiler lacks is the likelier cause.
std::size_t cause_of(const Both<const Function*>& functions, const Parting& parting) {
  const auto weight = [&](std::size_t side) {
    if (!parting.decisive.at(side)) return 0;
    const Rule* rule = functions.at(side)->author(parting.commits.at(side)).rule;
    return rule == nullptr                                                           ? 1
           : functions.at(1 - side)->rulebook().find(rule->identity) == RuleId::none ? 3
                                                                                     : 2;
  };
  return weight(1) > weight(0) ? 1 : 0;
}

/// Leaves the impact at 0 if the final code is the same.
void examine(const Function& a, const Function& b, const Describe& describe, Divergence& result) {
  const auto difference =
      code_difference(Tree(a.history(), a.history().head()), Tree(b.history(), b.history().head()));
  if (!difference) return;
  const Both<const Function*> functions{&a, &b};
  result.parting = find_parting(a, b, *difference);
  result.cause = cause_of(functions, result.parting);
  for (const std::size_t side : {0, 1}) {
    const Function& function = *functions.at(side);
    result.change.add(totals_of(function, *functions.at(1 - side)), side == 0 ? -1 : 1);
    const CommitIndex commit = result.parting.commits.at(side);
    if (commit == no_commit) continue;
    result.authors.at(side) = function.author(commit).name;
    result.passes.at(side) = function.pass(commit);
    if (describe) result.details.at(side) = describe(function, commit);
  }
  result.impact = difference->lines + std::abs(result.change.size);
  for (const std::int64_t change : result.change.costs) result.impact += std::abs(change);
}

/// Those that only one side has go to `lone`.
std::vector<Divergence> pair_up(const Both<Target>& targets, Comparison& comparison,
                                std::vector<Divergence>& lone) {
  using Key = std::tuple<std::string_view, std::string_view, std::uint32_t, std::string_view>;
  std::map<Key, Both<const FunctionInfo*>> by_key;
  for (const std::size_t side : {0, 1}) {
    for (const FunctionInfo* info : targets.at(side).functions) {
      // A build can compile one module twice, and then the names tell the two apart.
      Key key{info->key.module, info->key.name, info->key.ordinal, info->unit->toolchain.compiler};
      if (by_key[key].at(side) != nullptr) std::get<1>(key) = info->name;
      by_key[key].at(side) = info;
    }
  }
  std::vector<Divergence> pairs;
  for (const auto& [key, functions] : by_key) {
    const auto& [a, b] = functions;
    if (a != nullptr && b != nullptr && a->head == b->head) {
      ++comparison.equal;
    } else if (std::ranges::any_of(std::array{0, 1}, [&, &functions = functions](std::size_t side) {
                 return functions.at(side) == nullptr ? !targets.at(side).run->info().complete()
                                                      : !functions.at(side)->finished;
               })) {
      ++comparison.unseen;
    } else if (a != nullptr && b != nullptr) {
      pairs.push_back({Status::changed, functions});
    } else {
      const std::int64_t size = size_of(a == nullptr ? *b : *a);
      lone.push_back({.status = a == nullptr ? Status::added : Status::removed,
                      .functions = functions,
                      .change = {a == nullptr ? size : -size},
                      .impact = static_cast<std::uint64_t>(size)});
    }
  }
  // In the order of the store, so that each frame is read once.
  std::ranges::stable_sort(pairs, {}, [](const Divergence& pair) {
    return std::pair(std::string_view(pair.functions[0]->key.module), pair.functions[0]);
  });
  return pairs;
}

std::vector<DivergenceGroup> grouped(std::vector<Divergence> functions) {
  std::ranges::stable_sort(functions, std::greater{}, &Divergence::impact);
  std::map<std::pair<Status, std::string>, DivergenceGroup> by_author;
  for (Divergence& function : functions) {
    DivergenceGroup& group = by_author[{function.status, function.authors.at(function.cause)}];
    group.impact += function.impact;
    group.change.add(function.change);
    group.functions.push_back(std::move(function));
  }
  std::vector<DivergenceGroup> groups;
  groups.reserve(by_author.size());
  for (auto& entry : by_author) groups.push_back(std::move(entry.second));
  std::ranges::stable_sort(groups, std::greater{}, [](const DivergenceGroup& group) {
    return std::pair(group.functions.front().status == Status::changed, group.impact);
  });
  return groups;
}

std::vector<RuleChange> rule_changes(const Both<Target>& targets, bool whole_runs) {
  std::map<std::string_view, RuleChange> by_text;
  for (const std::size_t side : {0, 1}) {
    const auto& [run, functions] = targets.at(side);
    for (const auto& [rule, fired] :
         whole_runs ? count_firings(*run) : count_firings(*run, functions, dialect_of)) {
      if (fired == 0) continue;
      by_text[rule->identity].rule = rule;
      by_text[rule->identity].fired.at(side) += fired;
    }
  }
  std::vector<RuleChange> changes;
  for (const auto& entry : by_text) {
    if (entry.second.fired[0] != entry.second.fired[1]) changes.push_back(entry.second);
  }
  std::ranges::stable_sort(changes, std::greater{}, [](const RuleChange& change) {
    return std::ranges::max(change.fired) - std::ranges::min(change.fired);
  });
  return changes;
}

}  // namespace

void Totals::add(const Totals& more, std::int64_t times) {
  size += times * more.size;
  inlined += times * more.inlined;
  for (std::size_t kind = 0; kind < costs.size(); ++kind) costs.at(kind) += times * more.costs.at(kind);
}

Comparison compare(Readers& readers, const Both<Target>& targets, bool whole_runs, const Describe& describe) {
  Comparison comparison;
  std::vector<Divergence> different;
  std::vector<Divergence> pairs = pair_up(targets, comparison, different);
  Both<Target> read{Target{targets[0].run}, Target{targets[1].run}};
  for (const Divergence& pair : pairs) {
    for (const std::size_t side : {0, 1}) read.at(side).functions.push_back(pair.functions.at(side));
  }
  readers.each_pair(read[0], read[1], [&](const Function& a, const Function& b, std::size_t place) {
    examine(a, b, describe, pairs[place]);
  });
  comparison.equal += std::erase_if(pairs, [](const Divergence& pair) { return pair.impact == 0; });
  std::ranges::move(pairs, std::back_inserter(different));
  comparison.groups = grouped(std::move(different));
  for (const DivergenceGroup& group : comparison.groups) comparison.change.add(group.change);
  if (!comparison.groups.empty()) comparison.rules = rule_changes(targets, whole_runs);
  return comparison;
}

}  // namespace irlog
