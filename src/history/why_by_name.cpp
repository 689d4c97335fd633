#include "history/why_by_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "history/call_arguments.h"
#include "history/visits.h"
#include "model/text.h"

namespace irlog {
namespace {

/// The `passed` of an attempt that failed only because the rule was not active.
constexpr std::uint32_t matched_but_inactive = 5;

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

  [[nodiscard]] bool is_call_of_head(NodeIndex node) const { return calls(history_, node, names_.front()); }

  /// About the value that a commit took. If its edits could not be placed, about the whole function.
  [[nodiscard]] Answer about(CommitIndex commit) const {
    Answer answer{.value = subject_of(history_, commit),
                  .commit = commit - 1,
                  .pass = function_.pass(commit),
                  .by = commit};
    if (answer.value == ValueId::none && !history_.values.empty())
      answer.value = *history_.values.keys().begin();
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
    if (answer.value == ValueId::none) return;
    if (const ValueId outer =
            is_inner(decision) ? call_with_argument(answer.value, decision.commit) : ValueId::none;
        outer != ValueId::none) {
      const ArgumentSearch arguments = search_arguments(function_, outer, names_);
      if (arguments.lacking.empty()) {
        answer.value = outer;
        answer.commit = decision.commit - 1;
        return add_pre_emption(std::move(answer), decision, arguments);
      }
    }
    if (!spells(attachments_.text(decision.callee), names_.front())) return;
    const ArgumentSearch arguments = search_arguments(function_, answer.value, names_);
    const auto tried = misses_.find(answer.value);
    const bool failed = tried != misses_.end() && tried->second.verdict == Verdict::failed;
    const std::uint32_t passed = failed ? tried->second.passed : 0;
    // A call on which the rule had its turn is only pre-empted if the rest of the pattern turned up.
    const auto is_rest = [&](const Decision* other) { return other != &decision && is_inner(*other); };
    const bool hopeless = !arguments.lacking.empty() || (passed > 0 && std::ranges::none_of(all, is_rest));
    if (!hopeless || passed == matched_but_inactive)
      return add_pre_emption(std::move(answer), decision, arguments);
    if (failed) {
      tried->second.then_by = decision.commit;
    } else if (!parts_.contains(answer.value)) {
      answer.verdict = Verdict::failed;
      answer.evidence = Evidence::inferred;
      answer.check = "arguments_match";
      answer.saw = fmt::format("no {} where the rule has one", arguments.lacking);
      answer.then_by = std::exchange(answer.by, no_commit);
      misses_.try_emplace(answer.value, std::move(answer));
    }
  }

  void add_pre_emption(Answer answer, const Decision& decision, const ArgumentSearch& arguments) {
    parts_.insert(arguments.parts.begin(), arguments.parts.end());
    Answer& known = misses_[answer.value];
    if (known.verdict == Verdict::pre_empted) return;
    const bool matched = known.passed == matched_but_inactive;
    answer.verdict = Verdict::pre_empted;
    answer.check = fmt::format("still_called({})", attachments_.text(decision.callee));
    answer.saw = "it inlined";
    if (decision.reason != Symbol::empty)
      answer.saw += fmt::format(" ({})", attachments_.text(decision.reason));
    if (!matched) {
      answer.saw += arguments.seen
                        ? "; its arguments call the right functions, which is all that was compared"
                        : "; whether its arguments would have matched is not known";
    }
    answer.likeness = matched ? 2 : arguments.seen ? 1 : 0;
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
  std::set<ValueId> parts_;  // arguments of pre-empted calls
  Answers answers_;
};

}  // namespace

Answers why_by_name(const Function& function, RuleId rule) { return Explainer(function, rule).run(); }

}  // namespace irlog
