#include "render/why.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/text.h"
#include "render/parts.h"

namespace irlog {
namespace {

/// Only a bare pattern can match and yet not be tried.
bool would_match(const Answer& answer) {
  return answer.verdict == Verdict::never_tried && answer.shape_matched;
}

std::string_view verdict_word(const Answer& answer) {
  return would_match(answer) ? "matches" : to_string(answer.verdict);
}

Style verdict_style(const Answer& answer) {
  if (answer.verdict == Verdict::fired || would_match(answer)) return Style::added;
  return answer.verdict == Verdict::pre_empted ? Style::warning
         : answer.verdict == Verdict::failed   ? Style::removed
                                               : Style::faint;
}

Styled by_whom(const Function& function, CommitIndex commit) {
  return styled_author(function, commit).add(" in ").append(styled_id(function, commit));
}

Styled styled_match(const Answer& answer) {
  Styled reason;
  if (!answer.check.empty())
    reason.add("if ").add(answer.check, Style::heading).add(answer.saw.empty() ? "" : "; ");
  return reason.add(answer.saw.empty() ? "" : "with " + answer.saw);
}

Styled styled_untried(const Function& function, const Answer& answer) {
  if (answer.by == no_commit) return answer.saw;
  const bool removed = function.node(answer.value, answer.by) == NodeIndex::none;
  return Styled(removed ? "removed first by " : "taken first by ").append(by_whom(function, answer.by));
}

Styled styled_miss(const Function& function, const Answer& answer) {
  Styled reason;
  if (answer.verdict == Verdict::pre_empted) reason.add("by ").append(by_whom(function, answer.by)).add(": ");
  const bool guessed = answer.shape_matched && answer.evidence == Evidence::inferred;
  reason.add(guessed ? "the shape matched, so " : "")
      .add(answer.check, Style::heading)
      .add(guessed ? " must be false" : " is false");
  if (!answer.saw.empty()) reason.add("; saw ").add(answer.saw);
  if (answer.then_by != no_commit) reason.add("; then taken by ").append(by_whom(function, answer.then_by));
  return reason;
}

Styled styled_attempt(const Attachments& attachments, const Attempt& attempt) {
  Styled line("    ");
  line.add(attachments.text(attachments.passes[attempt.pass].name), Style::pass).add(", ");
  line.add(attempt.order == Symbol::empty
               ? "operands as they stand"
               : fmt::format("operands of {} swapped", attachments.text(attempt.order)));
  line.add(": ").add(attachments.text(attempt.check), Style::heading).add(" is false");
  if (attempt.saw != Symbol::empty) line.add("; saw ").add(attachments.text(attempt.saw));
  if (attempt.bindings != Symbol::empty)
    line.add(fmt::format("  [{}]", attachments.text(attempt.bindings)), Style::faint);
  return line;
}

/// Each round tries the rule again, mostly to the same end.
std::vector<const Attempt*> distinct(const std::vector<const Attempt*>& attempts) {
  std::vector<const Attempt*> result;
  for (const Attempt* attempt : attempts) {
    const auto same = [&](const Attempt* other) {
      Attempt earlier = *other;
      earlier.commit = attempt->commit;
      return earlier == *attempt;
    };
    if (std::ranges::none_of(result, same)) result.push_back(attempt);
  }
  return result;
}

}  // namespace

void write_answer(JsonWriter& json, const Function& function, const Answer& answer) {
  json.field("func", function.info().name).field("value", function.history().name(answer.value));
  json.field("verdict", to_string(answer.verdict))
      .optional("check", answer.check)
      .optional("saw", answer.saw)
      .key("by");
  if (answer.by == no_commit) {
    json.value(nullptr);
  } else {
    write_author(json, function.author(answer.by));
    json.field("commit", function.id(answer.by).hex());
  }
  if (answer.then_by != no_commit) write_author(json.key("then_by"), function.author(answer.then_by));
  json.field("evidence", to_string(answer.evidence));
  if (answer.verdict == Verdict::pre_empted) json.field("by_evidence", to_string(Evidence::inferred));
  json.field("pass", answer.pass)
      .field("at", function.id(answer.commit).hex())
      .field("shape_matched", answer.shape_matched);
  json.field("text", function.text(answer.value, function.node(answer.value, answer.commit)));
  write_position(json, function, function.position(answer.value, answer.commit));
  if (answer.attempts.empty()) return;
  const Attachments& attachments = function.attachments();
  json.key("attempts").begin_array();
  for (const Attempt* attempt : distinct(answer.attempts)) {
    json.begin_object().field("pass", attachments.text(attachments.passes[attempt->pass].name));
    json.optional("swapped", attachments.text(attempt->order))
        .field("check", attachments.text(attempt->check));
    json.optional("saw", attachments.text(attempt->saw))
        .optional("bindings", attachments.text(attempt->bindings))
        .end_object();
  }
  json.end_array();
}

Styled styled_reason(const Function& function, const Answer& answer, bool label) {
  if (answer.verdict == Verdict::fired) return Styled("in ").append(styled_id(function, answer.by));
  Styled reason = would_match(answer)                      ? styled_match(answer)
                  : answer.verdict == Verdict::never_tried ? styled_untried(function, answer)
                                                           : styled_miss(function, answer);
  if (answer.evidence == Evidence::inferred) return reason.add(label ? " (inferred)" : "", Style::warning);
  return reason.add(answer.verdict == Verdict::pre_empted ? " (pre-emption inferred)" : "", Style::warning);
}

std::string watch_command(const RunInfo& run, const Rule& rule) {
  return "irlog record --why " + shell_word(rule.name()) + " -- " + shell_command(run.command);
}

void WhyReport::add(const Function& function, const Answers& answers) {
  undetermined_ += answers.undetermined.size();
  for (const Answer& answer : answers.values) {
    Row& row = rows_.emplace_back();
    row.answer = {.verdict = answer.verdict,
                  .evidence = answer.evidence,
                  .passed = answer.passed,
                  .likeness = answer.likeness,
                  .shape_matched = answer.shape_matched};
    if (out_.json()) {
      JsonWriter json;
      write_answer(json.begin_object(), function, answer);
      row.json = json.end_object().text();
      continue;
    }
    const Position position = function.position(answer.value, answer.commit);
    row.cells = {{verdict_word(answer), verdict_style(answer)},
                 function.info().name,
                 styled_place(function, position),
                 function.text(answer.value, function.node(answer.value, answer.commit)),
                 styled_reason(function, answer, false),
                 SourceMargin(function).next(position)};
    if (!attempts_) continue;
    for (const Attempt* attempt : distinct(answer.attempts))
      row.details.push_back(styled_attempt(function.attachments(), *attempt));
  }
}

void WhyReport::print(const RunInfo& run, const Rule* rule, const std::string& pattern,
                      const std::string& absent, std::optional<std::uint32_t> limit) {
  std::ranges::stable_sort(rows_, [](const Row& a, const Row& b) { return nearer(a.answer, b.answer); });
  const std::size_t count = std::min<std::size_t>(rows_.size(), limit.value_or(UINT32_MAX));
  if (out_.json()) {
    for (std::size_t i = 0; i < count; ++i) out_.record(rows_[i].json);
    if (!empty()) return;
    JsonWriter& json = out_.begin_record();
    json.field("func", nullptr)
        .field("value", nullptr)
        .field("verdict", to_string(Verdict::never_tried))
        .field("check", nullptr);
    json.field("saw", absent).field("by", nullptr).field("evidence", to_string(Evidence::inferred));
    return out_.end_record();
  }
  if (rule != nullptr) {
    out_.line({rule->name(), Style::author});
    print_rule(out_, *rule);
  } else {
    out_.line({pattern, Style::author});
  }
  out_.gap();
  if (empty())
    return out_.line(Styled("never-tried  ", Style::faint).add(absent).add(" (inferred)", Style::warning));
  print_text(run, rule, count);
}

void WhyReport::print_text(const RunInfo& run, const Rule* rule, std::size_t count) {
  Columns table;
  std::map<std::string_view, std::uint64_t> verdicts;
  bool inferred = false;
  bool stops_at_condition = false;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const Answer& answer = rows_[i].answer;
    ++verdicts[verdict_word(answer)];
    inferred = inferred || answer.evidence == Evidence::inferred;
    stops_at_condition =
        stops_at_condition || (answer.evidence == Evidence::inferred && answer.shape_matched);
    if (i >= count) continue;
    table.row(rows_[i].cells);
    for (const Styled& detail : rows_[i].details) table.aside(detail);
  }
  table.print(out_);
  out_.gap();
  std::vector<std::string> counts;
  for (const std::string_view word : {"fired", "matches", "pre-empted", "failed", "never-tried"}) {
    if (verdicts.contains(word)) counts.push_back(fmt::format("{} {}", with_commas(verdicts[word]), word));
  }
  if (undetermined_ > 0)
    counts.push_back(with_commas(undetermined_) + " that had the op too briefly to tell");
  out_.line(
      Styled(fmt::format("{}: {}. ", counted(rows_.size() + undetermined_, "value"), fmt::join(counts, ", ")))
          .add(inferred ? "All but firings are inferred from the history." : "Recorded by the compiler.",
               inferred ? Style::warning : Style::plain));
  if (rule != nullptr && (stops_at_condition || undetermined_ > 0)) {
    out_.line("For the compiler's own account: " + watch_command(run, *rule));
  }
}

}  // namespace irlog
