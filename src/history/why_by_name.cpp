#include "history/why_by_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "history/visits.h"
#include "model/text.h"

namespace irlog {
namespace {

/// The `passed` of an attempt that failed only because the rule was not active.
constexpr std::uint32_t matched_but_inactive = 5;

/// Whether `name` is `spelled`, with or without its module.
bool spells(std::string_view spelled, std::string_view name) {
  return !name.empty() && spelled.ends_with(name) &&
         (spelled.size() == name.size() || spelled[spelled.size() - name.size() - 1] == '.');
}

class Explainer {
 public:
  Explainer(const Function& function, RuleId rule)
      : function_(function),
        history_(function.history()),
        attachments_(function.attachments()),
        rule_(rule),
        names_(split(function.rulebook()[rule].set, ' ')),
        evidence_(std::ranges::count(function.info().unit->watched, rule) > 0 ? Evidence::recorded
                                                                              : Evidence::inferred) {}

  Answers run() && {
    for (const Attempt& attempt : attachments_.attempts) {
      if (attempt.rule == rule_) add_failure(attempt);
    }
    for (CommitIndex commit = 1; commit <= history_.head(); ++commit) {
      if (function_.rule(commit) == rule_) add_firing(commit);
    }
    std::vector<const Decision*> inlinings;
    for (const Decision& decision : attachments_.decisions) {
      if (decision.outcome != Outcome::inlined || decision.commit == no_commit) continue;
      const std::string_view callee = attachments_.text(decision.callee);
      if (names_.front().empty() && spells(callee, function_.rulebook()[rule_].label))
        add_firing(decision.commit);
      if (spells(callee, names_.front()) || is_inner(decision)) inlinings.push_back(&decision);
    }
    for (const Decision* decision : inlinings) add_inlining(*decision, inlinings);
    if (evidence_ == Evidence::inferred) add_calls_left();
    for (auto& [value, answer] : misses_) answers_.values.push_back(std::move(answer));
    std::ranges::stable_sort(answers_.values, nearer);
    return std::move(answers_);
  }

 private:
  [[nodiscard]] bool is_inner(const Decision& decision) const {
    return std::any_of(names_.begin() + 1, names_.end(), [&](std::string_view name) {
      return spells(attachments_.text(decision.callee), name);
    });
  }

  [[nodiscard]] bool is_call_of_head(NodeIndex node) const {
    return node != NodeIndex::none && spells(history_.text(history_.nodes[node].op), names_.front());
  }

  /// About the value that a commit took. If its edits could not be placed, about the whole function.
  [[nodiscard]] Answer about(CommitIndex commit) const {
    Answer answer{.value = subject_of(history_, commit),
                  .commit = commit - 1,
                  .pass = function_.pass(commit),
                  .by = commit};
    if (answer.value == ValueId::none && !history_.values.empty()) answer.value = ValueId{};
    if (answer.value != ValueId::none && function_.node(answer.value, answer.commit) == NodeIndex::none)
      answer.commit = commit;
    answer.evidence = evidence_;
    return answer;
  }

  void add_failure(const Attempt& attempt) {
    Answer& answer = misses_[attempt.value];
    answer.attempts.push_back(&attempt);
    if (attempt.passed < answer.passed) return;
    answer.value = attempt.value;
    answer.verdict = Verdict::failed;
    answer.evidence = Evidence::recorded;
    answer.commit = attempt.commit;
    answer.pass = attachments_.text(attachments_.passes.at(attempt.pass).name);
    answer.check = attachments_.text(attempt.check);
    answer.saw = attachments_.text(attempt.saw);
    answer.passed = attempt.passed;
  }

  void add_firing(CommitIndex commit) {
    Answer answer = about(commit);
    if (answer.value == ValueId::none) return answers_.undetermined.push_back(answer.value);
    answer.verdict = Verdict::fired;
    answer.evidence = Evidence::recorded;
    misses_.erase(answer.value);
    for (const Edit& edit : history_.edits(commit)) {
      if (edit.after == NodeIndex::none) misses_.erase(edit.value);
    }
    answers_.values.push_back(std::move(answer));
  }

  /// Inlining the head takes the call away, and inlining an argument spoils it.
  void add_inlining(const Decision& decision, const std::vector<const Decision*>& all) {
    Answer answer = about(decision.commit);
    const std::string_view callee = attachments_.text(decision.callee);
    if (answer.value == ValueId::none) return;
    if (!spells(callee, names_.front())) {
      answer.value = call_with_argument(answer.value, decision.commit);
      answer.commit = decision.commit - 1;
      if (answer.value == ValueId::none) return;
    } else if (const auto tried = misses_.find(answer.value); tried != misses_.end()) {
      // A call on which the rule had its turn is only pre-empted if the rest of the pattern turned up.
      const auto is_rest = [&](const Decision* other) { return other != &decision && is_inner(*other); };
      if (tried->second.verdict == Verdict::failed && tried->second.passed > 0 &&
          tried->second.passed < matched_but_inactive && std::ranges::none_of(all, is_rest)) {
        tried->second.then_by = decision.commit;
        return;
      }
    }
    Answer& known = misses_[answer.value];
    if (known.verdict == Verdict::pre_empted) return;
    answer.verdict = Verdict::pre_empted;
    answer.check = fmt::format("still_called({})", callee);
    answer.saw = "it inlined";
    if (decision.reason != Symbol::empty)
      answer.saw += fmt::format(" ({})", attachments_.text(decision.reason));
    answer.likeness = static_cast<std::uint32_t>(all.size());
    answer.attempts = std::move(known.attempts);
    known = std::move(answer);
  }

  void add_calls_left() {
    const CommitIndex head = history_.head();
    for (const ValueId value : history_.values.keys()) {
      if (!is_call_of_head(function_.node(value, head))) continue;
      misses_.try_emplace(value, Answer{.value = value,
                                        .verdict = Verdict::failed,
                                        .commit = head,
                                        .pass = function_.pass(head),
                                        .check = "rule_applies",
                                        .saw = "the call in the final code; 'record --why' finds the check"});
    }
  }

  [[nodiscard]] ValueId call_with_argument(ValueId argument, CommitIndex commit) const {
    for (const ValueId value : history_.values.keys()) {
      const NodeIndex node = function_.node(value, commit - 1);
      if (is_call_of_head(node) && std::ranges::count(history_.operands(node), argument) > 0) return value;
    }
    return ValueId::none;
  }

  const Function& function_;
  const History& history_;
  const Attachments& attachments_;
  RuleId rule_;
  std::vector<std::string_view> names_;
  Evidence evidence_;
  std::map<ValueId, Answer> misses_;
  Answers answers_;
};

}  // namespace

Answers why_by_name(const Function& function, RuleId rule) { return Explainer(function, rule).run(); }

}  // namespace irlog
