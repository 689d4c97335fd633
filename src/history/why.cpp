#include "irlog/why.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "history/visits.h"
#include "history/why_by_name.h"

namespace irlog {
namespace {

class Explainer {
 public:
  Explainer(const Function& function, const Question& question)
      : function_(function),
        question_(question),
        matcher_(function),
        watched_(std::ranges::count(function.info().unit->watched, question.rule) > 0) {
    for (const Attempt& attempt : function.attachments().attempts) {
      if (attempt.rule == question.rule) attempts_[attempt.value].push_back(&attempt);
    }
  }

  Answers run() {
    Answers answers;
    for (const auto& [value, visits] : find_visits(function_, question_)) {
      Answer answer{.value = value, .evidence = watched_ ? Evidence::recorded : Evidence::inferred};
      if (const auto recorded = attempts_.find(value); recorded != attempts_.end())
        answer.attempts = std::move(recorded->second);
      if (explain(visits, answer)) {
        answers.values.push_back(std::move(answer));
      } else {
        answers.undetermined.push_back(value);
      }
    }
    std::ranges::stable_sort(answers.values, nearer);
    return answers;
  }

 private:
  bool explain(const Visits& visits, Answer& answer) {
    if (visits.fired != no_commit) {
      answer.verdict = Verdict::fired;
      answer.evidence = function_.history().commits[visits.fired].evidence;
      answer.commit = visits.fired - 1;
      answer.by = visits.fired;
      answer.pass = function_.pass(visits.fired);
      answer.shape_matched = true;
      return true;
    }
    if (!answer.attempts.empty()) {
      from_attempts(answer);
    } else if (!watched_ && visits.tried_at != no_commit) {
      from_history(visits, answer);
      // Two types can print alike, so a rule with nothing else to check can still have failed.
      if (answer.verdict == Verdict::failed && answer.check.empty()) return false;
    } else {
      untried(visits, answer);
      return watched_ || !visits.perhaps_tried;
    }
    for (const RulePattern& pattern : question_.patterns) {
      answer.likeness =
          std::max(answer.likeness, matcher_.likeness(pattern.root, answer.value, answer.commit));
    }
    if (!answer.shape_matched)
      answer.by = matcher_.pre_emption(question_.patterns, answer.value, answer.commit);
    if (answer.by != no_commit) answer.verdict = Verdict::pre_empted;
    if (question_.rule != RuleId::none && visits.taken_by == answer.commit + 1 &&
        function_.rule(visits.taken_by) != RuleId::none &&
        subject_of(function_.history(), visits.taken_by) == answer.value) {
      answer.then_by = visits.taken_by;
    }
    // A try that may have been made could have given the other verdict.
    return watched_ || question_.rule == RuleId::none ||
           std::ranges::all_of(visits.doubtful, [&](CommitIndex commit) {
             return (matcher_.pre_emption(question_.patterns, answer.value, commit) == no_commit) ==
                    (answer.by == no_commit);
           });
  }

  void from_attempts(Answer& answer) {
    // The nearest, and of those the first in the latest visit.
    const Attempt* best = answer.attempts.front();
    for (const Attempt* attempt : answer.attempts) {
      if (std::pair(attempt->passed, attempt->commit) > std::pair(best->passed, best->commit)) best = attempt;
    }
    const Attachments& attachments = function_.attachments();
    answer.verdict = Verdict::failed;
    answer.commit = best->commit;
    answer.pass = attachments.text(attachments.passes.at(best->pass).name);
    answer.check = attachments.text(best->check);
    answer.saw = attachments.text(best->saw);
    answer.passed = best->passed;
    const Match match = matcher_.match(question_.patterns, answer.value, best->commit);
    answer.shape_matched = match.matches();
    // The compiler reports only the op that it saw, where the history has the whole node.
    if (match.miss == Match::Miss::op && matcher_.check(match) == answer.check)
      answer.saw = matcher_.saw(match);
  }

  void from_history(const Visits& visits, Answer& answer) {
    answer.shape_matched = visits.nearest.matches();
    const bool unwritten = question_.rule == RuleId::none;
    answer.verdict = unwritten && answer.shape_matched ? Verdict::never_tried : Verdict::failed;
    answer.commit = visits.tried_at;
    answer.pass = visits.tried_in;
    answer.check = matcher_.check(visits.nearest);
    answer.saw = matcher_.saw(visits.nearest);
    answer.passed = visits.nearest.passed;
  }

  void untried(const Visits& visits, Answer& answer) const {
    answer.verdict = Verdict::never_tried;
    answer.by = visits.taken_by;
    answer.commit = visits.taken_by == no_commit ? visits.last_seen : visits.taken_by - 1;
    answer.pass = function_.pass(visits.taken_by == no_commit ? visits.last_seen : visits.taken_by);
    if (visits.taken_by == no_commit) answer.saw = "no pass tried these rules on it while it had this op";
  }

  const Function& function_;
  const Question& question_;
  Matcher matcher_;
  bool watched_;
  std::map<ValueId, std::vector<const Attempt*>> attempts_;
};

}  // namespace

std::string_view to_string(Verdict verdict) {
  static constexpr std::array names{"fired", "pre-empted", "failed", "never-tried"};
  return names.at(number(verdict));
}

Question Question::about_rule(RuleId rule, const Rulebook& rulebook, const Dialect& dialect) {
  if (!rulebook[rule].label.empty()) return {rule};
  return {rule, dialect.patterns(rulebook[rule].identity, rulebook)};
}

Question Question::about_pattern(std::string_view text, const Rulebook& rulebook, const Dialect& dialect) {
  return {RuleId::none, dialect.patterns(text, rulebook)};
}

Answers why(const Function& function, const Question& question) {
  if (question.patterns.empty() && question.rule != RuleId::none) return why_by_name(function, question.rule);
  return Explainer(function, question).run();
}

bool nearer(const Answer& a, const Answer& b) {
  const auto rank = [](const Answer& answer) {
    return std::tuple(answer.verdict == Verdict::fired, answer.shape_matched,
                      answer.verdict == Verdict::pre_empted, answer.verdict == Verdict::failed,
                      answer.likeness, answer.passed);
  };
  return rank(a) > rank(b);
}

std::vector<std::pair<ValueId, std::string>> matched_values(const Function& function, CommitIndex commit,
                                                            const Question& question) {
  const ValueId subject = subject_of(function.history(), commit);
  if (commit == 0 || subject == ValueId::none || function.rule(commit) != question.rule) return {};
  std::vector<std::pair<ValueId, std::string>> values;
  for (const Match::Binding& binding :
       Matcher(function).match(question.patterns, subject, commit - 1).bindings) {
    if (binding.field == nullptr) values.emplace_back(binding.value, binding.part->variable);
  }
  return values;
}

}  // namespace irlog
