#include <algorithm>

#include "compilers/backends.h"
#include "model/text.h"
#include "render/why.h"
#include "view/part.h"
#include "view/parts.h"

namespace irlog::view {

std::vector<const Rulebook*> rulebooks_of(const Target& target) {
  std::vector<const Rulebook*> rulebooks;
  for (const FunctionInfo* info : target.functions) {
    const Rulebook* rulebook = &target.run->rulebook(*info->unit);
    if (std::ranges::count(rulebooks, rulebook) == 0) rulebooks.push_back(rulebook);
  }
  return rulebooks;
}

std::string index_part(const Target& target, const SourceFiles& files, std::span<const std::string> runs) {
  const RunInfo& run = target.run->info();
  const std::vector<const Rulebook*> rulebooks = rulebooks_of(target);
  Part part;
  JsonWriter& json = part.json();
  json.field("run", run.name).field("toolchain", run.toolchain.version + ' ' + run.toolchain.target);
  json.field("command", shell_command(run.command)).optional("gap", run.complete() ? "" : run.gaps.front());
  write_counts(json.key("counters"), add_counters(target.functions));
  json.key("runs").begin_array();
  for (const std::string& name : runs) json.value(name);
  json.end_array().key("files").begin_array();
  for (const std::string_view name : files.names()) json.value(name);
  json.end_array().key("functions").begin_array();
  for (const FunctionInfo* info : target.functions) {
    const auto rulebook = std::ranges::find(rulebooks, &target.run->rulebook(*info->unit));
    json.begin_object().field("name", info->name).field("commits", info->commits);
    const std::string_view file = own_file(*info);
    json.field("file",
               file.empty() ? -1 : std::ranges::lower_bound(files.names(), file) - files.names().begin());
    json.field("finished", info->finished).field("rulebook", rulebook - rulebooks.begin()).end_object();
  }
  json.end_array();
  return part.finish();
}

std::string rules_part(const Rulebook& rulebook) {
  Part part;
  JsonWriter& json = part.json().key("rules").begin_array();
  for (const Rule& rule : rulebook.rules()) {
    json.begin_object().field("name", rule.name()).field("file", rule.file).field("first", rule.first_line);
    json.field("last", rule.last_line).field("text", rule.text).end_object();
  }
  json.end_array();
  return part.finish();
}

std::string why_part(const Function& function, const Question& question) {
  const Answers answers = why(function, question);
  Part part;
  JsonWriter& json = part.json();
  json.field("watch", watch_command(function.run().info(), function.rulebook()[question.rule]));
  json.field("undetermined", answers.undetermined.size()).key("answers").begin_array();
  for (const Answer& answer : answers.values) {
    write_answer(json.begin_object(), function, answer);
    json.field("subject", number(answer.value)).field("after", answer.commit);
    json.field("cause", static_cast<std::int32_t>(answer.by)).end_object();
  }
  json.end_array();
  return part.finish();
}

}  // namespace irlog::view
