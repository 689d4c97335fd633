#include "compilers/ocaml/unit.h"

#include "compilers/ocaml/carry.h"
#include "compilers/ocaml/costs.h"
#include "compilers/ocaml/dialect.h"

namespace irlog::ocaml {
namespace {

/// Of all that a function's nodes are made from. Most passes leave most functions alone.
Id text_id(const Context& context, const Definition& definition) {
  const Terms& terms = context.dump.terms;
  std::string text(1, static_cast<char>(context.dump.stage));
  const bool whole = definition.term != 0 || context.dump.stage != Stage::cmm;
  for (std::uint32_t term = definition.term + 1; term < terms[definition.term].end; ++term) {
    const auto nested =
        whole && terms[term].is_list() ? context.functions.find(term) : context.functions.end();
    if (nested != context.functions.end()) {
      text += std::to_string(nested->second);
      term = terms[term].end - 1;
    } else if (terms[term].is_list()) {
      text += '(' + std::to_string(terms[term].end - term);
    } else if (!terms[term].atom.starts_with("id=")) {
      text += terms[term].atom;
    }
    text += ' ';
  }
  return Id::of(text);
}

}  // namespace

UnitRecorder::UnitRecorder(std::string module, Reports reports)
    : module_(std::move(module)),
      reports_(std::move(reports)),
      names_(written_name(module_)),
      locations_(*symbols_),
      matcher_(written_name(module_), symbols_, dialect()) {
  for (const auto& [round, report] : reports_) {
    for (const ReportEntry& entry : report) {
      if (entry.outcome == Outcome::inlined)
        locations_.name_callee(entry.stack, without_source(entry.stem()));
    }
  }
}

void UnitRecorder::add(const Dump& dump) {
  flambda_ = flambda_ || dump.stage == Stage::flambda;
  ends_in_cmm_ = dump.stage == Stage::cmm;
  const std::vector<Definition> definitions = find_definitions(dump, module_);
  const std::uint32_t known = names_.count();
  const std::vector<std::uint32_t> numbers = names_.identify(dump, definitions);
  Context context{dump, *symbols_, locations_, names_};
  for (std::size_t i = 1; i < definitions.size(); ++i) context.functions[definitions[i].term] = numbers[i];

  ModuleSnapshot snapshot{.pass = symbols_->intern(latest_.empty() ? "start" : dump.pass)};
  std::vector<Latest> now(names_.count());
  latest_.resize(now.size());
  std::vector<Round::Result> changed;
  for (std::size_t i = 0; i < definitions.size(); ++i) {
    Latest& was = latest_[numbers[i]];
    Latest& is = now[numbers[i]];
    is.text = text_id(context, definitions[i]);
    if (is.text == was.text) {
      is.code = std::move(was.code);
      continue;
    }
    is.code = make_nodes(context, definitions[i]);
    if (flambda_ && !was.code.stacks.empty()) carry_hints(was.code, is.code, *symbols_);
    changed.push_back({numbers[i], i == 0 ? 0 : numbers[definitions[i].parent], definitions[i].name,
                       numbers[i] >= known, definitions[i].marked("stub"), &is.code});
  }

  const auto report = reports_.extract(dump.round.value_or(0));
  std::optional<Round> round;
  if (report) {
    round.emplace(report.key(), report.mapped(), names_, true);
    if (!round->fits()) misfits_.push_back(report.key());
    if (round->fits()) snapshot.firings = round->firings(changed, names_, *symbols_);
  }
  for (const std::uint32_t number : numbers) {
    const bool same = now[number].text == latest_[number].text;
    FunctionSnapshot& function =
        snapshot.functions.emplace_back(same ? FunctionSnapshot() : now[number].code.snapshot);
    function.name = names_.qualified(number);
    function.hint = symbols_->intern(function.name);
    function.unchanged = same;
  }
  latest_ = std::move(now);
  matcher_.add(std::move(snapshot));
  if (round) report_round(*round);
}

void UnitRecorder::report_round(const Round& round) {
  has_decisions_ = true;
  round.attach([this](std::uint32_t function) -> Recorder& { return recorder_of(function); },
               matcher_.firings(), locations_, *symbols_);
}

Recorder& UnitRecorder::recorder_of(std::uint32_t function) {
  const std::string name = names_.qualified(function);
  if (Recorder* recorder = matcher_.function(symbols_->intern(name)).recorder) return *recorder;
  const auto [entry, is_new] =
      codeless_.try_emplace(function, FunctionKey{written_name(module_), name}, symbols_);
  if (is_new) entry->second.commit({{AuthorKind::pass, symbols_->intern("start")}});
  return entry->second;
}

void UnitRecorder::write(const Output& output) && {
  for (const auto& [number, report] : reports_) report_round(Round(number, report, names_, flambda_));
  const Rulebook no_rules;
  UnitWriter writer(output.file.parent_path(), written_name(module_), output.toolchain, no_rules, dialect());
  for (const std::string& file : locations_.files()) writer.add_source(file, output.source(file));
  if (!output.caveat.empty()) writer.add_fact({"inlining", output.caveat});
  if (ends_in_cmm_) writer.add_fact({std::string(cmm_fact), "yes"});
  if (has_decisions_) writer.add_fact({std::string(decisions_fact), "yes"});
  writer.set_sizes(matcher_.sizes());
  const auto take = [&](const Recording& recording) {
    if (output.wanted(recording.history.key.name)) writer.add(recording, output.finished);
  };
  std::move(matcher_).finish(take);
  for (auto& [function, recorder] : codeless_) take(std::move(recorder).finish());
  writer.finish(output.file);
}

}  // namespace irlog::ocaml
