// When was a rule tried on a value? The history has no record of tries that failed, but they follow
// from how a sweep works: each round comes to each value once, and tries the rules for its op in
// order until one fires. So the rule was tried
//   - just before a later rule of its set fired on the value, and
//   - in every round through which the value kept the op and had a use.
// It was not tried if an earlier rule took the value, or the value was swept up, at the first visit.
// Anything else may have been a try, and no claim is made of it.

#include "history/visits.h"

#include <algorithm>
#include <unordered_map>

namespace irlog {
namespace {

class VisitFinder {
 public:
  VisitFinder(const Function& function, const Question& question)
      : function_(function),
        history_(function.history()),
        question_(question),
        matcher_(function),
        uses_(history_.values.size()),
        rooted_(history_.symbols->size(), unknown) {}

  std::map<ValueId, Visits> run() {
    if (std::ranges::none_of(history_.nodes, [&](const Node& node) { return may_be_root(node.op); }))
      return {};
    const Attachments& attachments = function_.attachments();
    for (const Sweep& sweep : attachments.sweeps) {
      if (question_.rule == RuleId::none ||
          attachments.text(sweep.rule_set) == function_.rulebook()[question_.rule].set) {
        replay(sweep);
      }
    }
    advance(history_.head() + 1);
    for (const auto& [value, episode] : holding_) visits_[value].last_seen = history_.head();
    return std::move(visits_);
  }

 private:
  static constexpr char unknown = 2;

  /// A stretch in which a value has the op and no rule fires on it.
  struct Episode {
    /// The first round that can have come to it. Rounds count from 1.
    std::uint32_t first_round = 0;
    bool opened = false;  // it was there, and would be tried, when this round began
    Match opening;
  };

  bool may_be_root(Symbol op) {
    if (rooted_[op] == unknown) {
      rooted_[op] = static_cast<char>(std::ranges::any_of(
          question_.patterns, [&](const RulePattern& p) { return p.root.op == history_.text(op); }));
    }
    return rooted_[op] != 0;
  }

  bool has_op(ValueId value, NodeIndex node) {
    return node != NodeIndex::none && may_be_root(history_.nodes[node].op) &&
           std::ranges::any_of(question_.patterns,
                               [&](const RulePattern& p) { return matcher_.has_root(p, value, node); });
  }

  static std::pair<bool, std::uint32_t> rank(const Match& match) { return {match.matches(), match.passed}; }

  static bool as_near(const Match& match, const Visits& visits) {
    return visits.tried_at == no_commit || rank(match) >= rank(visits.nearest);
  }

  void note_doubt(ValueId value, const Match& match, CommitIndex commit) {
    Visits& visits = visits_[value];
    visits.perhaps_tried = true;
    if (as_near(match, visits)) visits.doubtful.push_back(commit);
  }

  void note_try(ValueId value, Match match, CommitIndex commit, std::string_view pass) {
    Visits& visits = visits_[value];
    if (!as_near(match, visits)) return;
    if (rank(match) > rank(visits.nearest)) visits.doubtful.clear();
    visits.nearest = std::move(match);
    visits.tried_at = commit;
    visits.tried_in = pass;
  }

  void end_episode(const Edit& edit, CommitIndex commit, bool at_own_visit) {
    Visits& visits = visits_[edit.value];
    const Episode episode = std::move(holding_.extract(edit.value).mapped());
    visits.last_seen = commit - 1;
    const RuleId rule = at_own_visit ? function_.rule(commit) : RuleId::none;
    if (rule != RuleId::none && rule == question_.rule) visits.fired = commit;
    if (sweep_ == nullptr) return;
    visits.taken_by = commit;
    if (rule != RuleId::none && (rule > question_.rule || question_.rule == RuleId::none)) {
      note_try(edit.value, matcher_.match(question_.patterns, edit.value, commit - 1), commit - 1,
               function_.pass(commit));
    }
    // What another value's rule removes in this round may or may not have had its turn.
    if (sweep_->reach == Reach::some || episode.first_round + (at_own_visit ? 1 : 0) > round_) return;
    visits.perhaps_tried = true;
    if (!at_own_visit)
      note_doubt(edit.value, matcher_.match(question_.patterns, edit.value, commit - 1), commit - 1);
  }

  void apply(CommitIndex commit) {
    const AuthorKind author = history_.commits[commit].author.kind;
    const ValueId subject = author == AuthorKind::pass ? ValueId::none : subject_of(history_, commit);
    for (const Edit& edit : history_.edits(commit)) {
      if (edit.before != edit.after) {
        for (const ValueId operand : history_.operands(edit.before)) --uses_[operand];
        for (const ValueId operand : history_.operands(edit.after)) ++uses_[operand];
      }
      const bool had = has_op(edit.value, edit.before);
      const bool has = has_op(edit.value, edit.after);
      const bool fired_on = author == AuthorKind::rule && edit.value == subject;
      if (had && (!has || fired_on)) end_episode(edit, commit, edit.value == subject);
      if (!has || (had && !fired_on)) continue;
      // A round does not come again to the value that it is at, nor to new ones in that block.
      const bool passed =
          fired_on || (author == AuthorKind::rule && edit.block == history_.edits(commit).front().block &&
                       history_.values[subject].role != Role::block);
      holding_[edit.value] = {round_ + (passed ? 1 : 0)};
      Visits& visits = visits_[edit.value];
      if (sweep_ != nullptr && sweep_->reach == Reach::some) visits.perhaps_tried = true;
    }
  }

  void advance(CommitIndex end) {
    for (; next_ < end; ++next_) apply(next_);
  }

  /// Between two rounds. `closes` is false before the first, and after one that was cut short.
  void boundary(bool closes, std::string_view pass) {
    for (auto& [value, episode] : holding_) {
      const bool tried =
          uses_[value] > 0 || history_.values[value].role == Role::block || sweep_->reach == Reach::all;
      Match match = matcher_.match(question_.patterns, value, next_ - 1);
      // If the operands changed during the round, it is not known which of them the rule saw.
      const bool certain = closes && episode.opened && tried && match.same_check(episode.opening);
      if (certain || question_.rule == RuleId::none) note_try(value, match, next_ - 1, pass);
      if (closes && !certain && episode.first_round <= round_) note_doubt(value, match, next_ - 1);
      episode.opened = tried;
      episode.opening = std::move(match);
    }
  }

  [[nodiscard]] std::string_view pass_of(const Sweep& sweep) const {
    const Attachments& attachments = function_.attachments();
    return attachments.text(attachments.passes.at(sweep.pass).name);
  }

  void replay(const Sweep& sweep) {
    advance(sweep.first);
    sweep_ = &sweep;
    round_ = 1;
    for (auto& [value, episode] : holding_) episode = {1};
    if (sweep.reach != Reach::some) boundary(false, pass_of(sweep));
    for (const CommitIndex end : sweep.rounds) {
      advance(end);
      boundary(true, pass_of(sweep));
      ++round_;
    }
    advance(sweep.end);
    if (sweep.settled) boundary(true, pass_of(sweep));
    for (const auto& [value, episode] : holding_) {
      if (!sweep.settled && sweep.reach != Reach::some) visits_[value].perhaps_tried = true;
    }
    sweep_ = nullptr;
  }

  const Function& function_;
  const History& history_;
  const Question& question_;
  Matcher matcher_;
  Table<ValueId, std::uint32_t> uses_;
  Table<Symbol, char> rooted_;
  std::unordered_map<ValueId, Episode> holding_;
  std::map<ValueId, Visits> visits_;
  const Sweep* sweep_ = nullptr;
  std::uint32_t round_ = 0;
  CommitIndex next_ = 0;
};

}  // namespace

ValueId subject_of(const History& history, CommitIndex commit) {
  const auto edits = history.edits(commit);
  return edits.empty() ? ValueId::none : edits.front().value;
}

std::map<ValueId, Visits> find_visits(const Function& function, const Question& question) {
  return VisitFinder(function, question).run();
}

}  // namespace irlog
