#include "render/bisect.h"

#include <algorithm>

#include "history/inputs.h"
#include "irlog/blame.h"
#include "model/text.h"
#include "render/log.h"
#include "render/parts.h"

namespace irlog {
namespace {

/// A cure in the run that was recorded last.
struct Shown {
  const FoundCure& cure;
  const Function* function = nullptr;
  AuthorInfo author = {};
  Position position = {};
};

Shown find(QueryScope& scope, const Run& run, const FoundCure& cure) {
  Shown shown{cure, nullptr, {cure.kind, cure.author}};
  if (cure.kind == AuthorKind::rule) {
    const Rulebook& rulebook = run.rulebook(*run.units().front());
    if (const RuleId rule = rulebook.named(cure.author); rule != RuleId::none)
      shown.author = author_of(rulebook[rule]);
  }
  if (cure.commit == no_commit) return shown;
  const FunctionInfo* info = run.select(cure.function).front();
  if (cure.commit >= info->commits) return shown;
  shown.function = &scope.load(run, *info);
  const auto edits = shown.function->history().edits(cure.commit);
  // The edits of a whole pass have no one place.
  if (!edits.empty() && shown.function->author(cure.commit).kind != AuthorKind::pass)
    shown.position = shown.function->position(edits.front().value, cure.commit - 1);
  return shown;
}

void write_cure(JsonWriter& json, const Shown& shown, const BisectResult& result) {
  write_author(json.key("author"), shown.author);
  json.optional("func", shown.cure.function);
  json.field("builds", result.builds).field("run", result.run).optional("scope", shown.cure.scope);
  if (shown.function == nullptr) {
    json.field("pos", nullptr);
    return;
  }
  write_position(json, *shown.function, shown.position);
  json.field("commit", shown.function->id(shown.cure.commit).hex())
      .field("pass", shown.function->pass(shown.cure.commit));
}

void print_inputs(Output& out, const Function& function, CommitIndex firing) {
  const std::vector<ValueId> inputs = inputs_of(function, firing);
  out.gap();
  out.line({"Its inputs, and who made them", Style::heading});
  Columns rows("", 2);
  for (const Blame& line : blame(function, firing - 1)) {
    if (std::ranges::count(inputs, line.value) > 0)
      rows.row({styled_id(function, line.commit), styled_author(function, line.commit),
                function.text(line.value, line.node)});
  }
  rows.print(out);
}

void print_cure(Output& out, const Shown& shown, bool first) {
  const FoundCure& cure = shown.cure;
  out.gap();
  Styled title("Without ", Style::heading);
  title.add(cure.scope.empty() ? "this firing of " : "", Style::heading).add(cure.author, Style::author);
  title.add(cure.scope.empty() ? "" : ' ' + cure.scope, Style::heading);
  out.line(title.add(first ? ", the test passes" : ", it passes too", Style::heading));
  if (!cure.function.empty()) {
    Styled place = Styled("  ").add(cure.function);
    if (!shown.position.file.empty())
      place.add("  ")
          .append(styled_place(*shown.function, shown.position))
          .add("  | ", Style::faint)
          .add(shown.function->source_line(shown.position));
    out.line(place);
  }
  if (shown.function == nullptr) return;
  const bool in_full = first && cure.kind == AuthorKind::rule;
  if (in_full) out.gap();
  const History& history = shown.function->history();
  const std::vector<PassMark>& passes = shown.function->attachments().passes;
  // A pass may have several commits, of which the first few are shown.
  constexpr CommitIndex most = 10;
  const CommitIndex pass_end = std::ranges::upper_bound(passes, cure.commit, {}, &PassMark::end)->end;
  std::vector<LogItem> commits;
  for (CommitIndex commit = cure.commit;
       commit < std::min(pass_end, cure.commit + (cure.kind == AuthorKind::rule ? 1 : most)); ++commit)
    commits.emplace_back(entry_of(history, commit));
  print_log(out, *shown.function, commits, {.oneline = !in_full, .patch = in_full, .reverse = true});
  if (in_full) print_inputs(out, *shown.function, cure.commit);
}

}  // namespace

void print_cures(Output& out, QueryScope& scope, const BisectResult& result) {
  for (const FoundCure& cure : result.cures) {
    const Shown shown = find(scope, scope.run(result.run), cure);
    if (out.json()) {
      write_cure(out.begin_record(), shown, result);
      out.end_record();
    } else {
      print_cure(out, shown, &cure == result.cures.data());
    }
  }
  if (out.json()) return;
  out.gap();
  out.line({"That took " + counted(result.builds, "build") + ", and the commits are in " + result.run +
                ". A cure is not guilt: a step may only give another its input.",
            Style::faint});
}

}  // namespace irlog
