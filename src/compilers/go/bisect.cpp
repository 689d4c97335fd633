#include "compilers/go/bisect.h"

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>
#include <set>

#include "compilers/go/dialect.h"
#include "compilers/go/switches.h"
#include "history/inputs.h"
#include "model/text.h"

namespace irlog::go {
namespace {

/// Earlier rules are tried only until this many builds.
constexpr std::size_t most_builds = 37;

/// A rule or a pass that changed something.
struct Suspect {
  RuleId rule = RuleId::none;
  AuthorInfo author = {};
  std::vector<const FunctionInfo*> functions = {};
  std::pair<std::size_t, double> latest = {};  ///< the pass, and how far through its function's history

  [[nodiscard]] std::string spelling(std::string_view function = {}) const {
    return rule == RuleId::none ? pass_switch(author.name, function) : rule_switch(rule, function);
  }
};

/// Whether a rule looks like the only way to lower or split an op. Most such rules are mandatory, and each
/// takes several compiles to find out, so they are tried last.
bool seems_mandatory(const Rule& rule, const Function& function) {
  if (rule.set.starts_with("dec")) return contains(rule.identity, "Make");
  const std::vector<RulePattern> patterns = dialect().patterns(rule.identity, function.rulebook());
  const Pattern& root = patterns.front().root;
  const bool plain =
      std::ranges::all_of(root.operands, [](const Pattern& operand) { return operand.op.empty(); });
  // Generic ops are spelled `Add64`, and a target's `ADDQ` or `MOVQload`.
  return plain && rule.set != "generic" && root.op.size() > 1 &&
         std::islower(static_cast<unsigned char>(root.op[1])) != 0;
}

class Search {
 public:
  explicit Search(const Experiment& experiment) : experiment_(experiment) {
    for (const FunctionInfo* info : experiment.run.functions())
      gather(Function(experiment.run, *info, dialect()));
  }

  std::vector<Cure> run() {
    for (const Group group : {Group::optional, Group::passes, Group::doubtful}) {
      std::vector<Suspect> suspects;
      for (const auto& [key, suspect] : groups_[group]) suspects.push_back(suspect);
      std::ranges::stable_sort(suspects, std::greater{}, &Suspect::latest);
      std::vector<Candidate> candidates;
      candidates.reserve(suspects.size());
      for (const Suspect& suspect : suspects) candidates.push_back({suspect.spelling(), candidates.size()});
      const auto found =
          least_cure(experiment_.attempt, candidates, group == Group::passes ? "optional step" : "rule", 8);
      if (found.size() == 1) return narrow(suspects[found.front().index]);
      if (!found.empty()) return together(suspects, found);
    }
    return {};
  }

 private:
  enum class Group : std::uint8_t { optional, passes, doubtful, fixed };

  void gather(const Function& function) {
    const std::vector<PassMark>& passes = function.attachments().passes;
    std::size_t pass = 0;
    for (CommitIndex commit = 1; commit <= function.history().head(); ++commit) {
      while (passes[pass].end <= commit) ++pass;
      const RuleId rule = function.rule(commit);
      Suspect& suspect = rule == RuleId::none
                             ? groups_[Group::passes][std::string(function.pass(commit))]
                             : groups_[group_of(rule, function)][std::to_string(number(rule))];
      if (suspect.functions.empty())
        suspect = {rule, rule == RuleId::none
                             ? AuthorInfo{AuthorKind::pass, std::string(function.pass(commit))}
                             : function.author(commit)};
      if (suspect.functions.empty() || suspect.functions.back() != &function.info())
        suspect.functions.push_back(&function.info());
      suspect.latest = std::max(suspect.latest, {pass, 1.0 * commit / passes[pass].end});
    }
  }

  Group group_of(RuleId id, const Function& function) {
    if (!kinds_.contains(id)) {
      const Rule& rule = function.rulebook()[id];
      kinds_[id] = contains(rule.identity, "...)")   ? Group::fixed
                   : seems_mandatory(rule, function) ? Group::doubtful
                                                     : Group::optional;
    }
    return kinds_[id];
  }

  static std::vector<Cure> together(const std::vector<Suspect>& suspects,
                                    const std::vector<Candidate>& found) {
    Switches all;
    std::ranges::transform(found, std::back_inserter(all), &Candidate::spelling);
    std::vector<Cure> cures;
    for (const Candidate& each : std::views::reverse(found))
      cures.push_back({.author = suspects[each.index].author,
                       .scope = "in every function, and only together with the others here",
                       .switches = all});
    return cures;
  }

  std::vector<Cure> narrow(const Suspect& suspect) {
    std::vector<Candidate> places;
    places.reserve(suspect.functions.size());
    for (const FunctionInfo* info : suspect.functions)
      places.push_back({suspect.spelling(info->key.name), places.size()});
    const auto found = least_cure(experiment_.attempt, places, "function's use", 6, true);
    if (found.empty())
      return {{.author = suspect.author, .scope = "in every function", .switches = {suspect.spelling()}}};
    Switches all;
    std::ranges::transform(found, std::back_inserter(all), &Candidate::spelling);
    std::vector<Cure> cures;
    for (const Candidate& place : found) {
      const Function function(experiment_.run, *suspect.functions[place.index], dialect());
      const std::vector<CommitIndex> commits = commits_of(function, suspect);
      cures.push_back({suspect.author, "in this function", &function.info(), commits.back(), all});
      if (found.size() > 1) {
        cures.back().scope += ", and only together with the others here";
      } else if (suspect.rule != RuleId::none) {
        find_firing(function, commits, cures.back());
        add_earlier(function, cures);
      }
    }
    return cures;
  }

  static std::vector<CommitIndex> commits_of(const Function& function, const Suspect& suspect) {
    std::vector<CommitIndex> commits;
    for (CommitIndex commit = 1; commit <= function.history().head(); ++commit) {
      if (suspect.rule == RuleId::none ? function.pass(commit) == suspect.author.name
                                       : function.rule(commit) == suspect.rule)
        commits.push_back(commit);
    }
    return commits;
  }

  /// All before it goes as it did, so the value still has its number. A rule's first edit is of the value it
  /// fired on.
  static std::string firing_switch(const Function& function, CommitIndex firing) {
    const History& history = function.history();
    std::uint32_t earlier = 0;
    for (CommitIndex commit = 0; commit < firing; ++commit)
      earlier += function.rule(commit) == function.rule(firing) ? 1 : 0;
    const auto edits = history.edits(firing);
    return rule_switch(function.rule(firing), history.key.name, earlier,
                       edits.empty() ? 0 : history.values[edits.front().value].suffix);
  }

  /// Whether the test passes without just this firing, which `cure` then becomes.
  bool try_firing(const Function& function, CommitIndex firing, std::size_t left, Cure& cure) const {
    const Switches off{firing_switch(function, firing)};
    const AuthorInfo author = function.author(firing);
    if (experiment_.attempt(off, "without one firing of " + author.name, left) != TestResult::good)
      return false;
    cure = {author, "", &function.info(), firing, off};
    return true;
  }

  void find_firing(const Function& function, const std::vector<CommitIndex>& firings, Cure& cure) const {
    // The test passes without the firings from `low` on, and fails without those from `high` on.
    std::size_t low = 0;
    for (std::size_t high = firings.size(); high - low > 1;) {
      const std::size_t middle = (low + high) / 2;
      const Switches off{rule_switch(function.rule(firings[0]), function.info().key.name, middle)};
      const TestResult result =
          experiment_.attempt(off, "without the last " + counted(firings.size() - middle, "firing"),
                              4 + std::bit_width(high - low));
      (result == TestResult::good ? low : high) = middle;
    }
    cure.commit = firings[low];
    try_firing(function, firings[low], 4, cure);
  }

  void add_earlier(const Function& function, std::vector<Cure>& cures) const {
    std::set<CommitIndex> pending;
    std::set<RuleId> listed{function.rule(cures.front().commit)};
    const auto add_inputs = [&](CommitIndex firing) {
      for (const ValueId input : inputs_of(function, firing)) {
        for (const Change& change : function.changes(input, firing - 1)) {
          if (change.edit->substantial() && function.rule(change.commit) != RuleId::none)
            pending.insert(change.commit);
        }
      }
    };
    add_inputs(cures.front().commit);
    while (!pending.empty() && experiment_.builds() < most_builds) {
      const CommitIndex firing = pending.extract(std::prev(pending.end())).value();
      const RuleId rule = function.rule(firing);
      Cure cure;
      if (listed.contains(rule) || kinds_.at(rule) == Group::fixed ||
          !try_firing(function, firing, pending.size() + 2, cure))
        continue;
      listed.insert(rule);
      cures.push_back(std::move(cure));
      add_inputs(firing);
    }
  }

  const Experiment& experiment_;
  std::map<Group, std::map<std::string, Suspect>> groups_;
  std::map<RuleId, Group> kinds_;
};

}  // namespace

std::vector<Cure> bisect(const Experiment& experiment) { return Search(experiment).run(); }

}  // namespace irlog::go
