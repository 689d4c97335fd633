#include "history/remarks.h"

#include <algorithm>

namespace irlog {
namespace {

/// `loop-vectorize` is `LoopVectorizePass`.
bool same_pass(std::string_view typed, std::string_view pass) {
  std::string joined(typed);
  std::erase(joined, '-');
  return same_name(typed, pass) || same_name(joined, pass) || same_name(joined + "pass", pass);
}

}  // namespace

bool asks_for_remarks(const Run& run, std::string_view name) {
  bool any = false;
  for (const Unit* unit : run.units()) {
    const Rulebook& rulebook = run.rulebook(*unit);
    const auto is_pass = [&](RuleId rule) { return rulebook[rule].set == remarks_set; };
    if (const RuleId rule = rulebook.named(name); rule != RuleId::none && !is_pass(rule)) return false;
    any = any || std::ranges::any_of(unit->watched, is_pass);
  }
  return any;
}

bool has_remarks_of(const Run& run, const Unit& unit, std::string_view pass) {
  return std::ranges::any_of(unit.watched, [&](RuleId rule) {
    const std::string& watched = run.rulebook(unit)[rule].label;
    return same_pass(pass, watched) || same_pass(watched, pass);
  });
}

std::vector<MadeRemark> remarks_of(const Function& function, std::string_view pass) {
  const Attachments& attachments = function.attachments();
  std::vector<MadeRemark> found;
  for (const Attempt& attempt : attachments.attempts) {
    const Rule& rule = function.rulebook().rules().at(number(attempt.rule));
    const std::string_view during = attachments.text(attachments.passes.at(attempt.pass).name);
    if (rule.set == remarks_set && (same_pass(pass, rule.label) || same_pass(pass, during)))
      found.push_back({remark_in(attempt, attachments), attempt.commit, attempt.pass, during});
  }
  return found;
}

}  // namespace irlog
