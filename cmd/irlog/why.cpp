#include "render/why.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "compilers/compiler.h"
#include "history/remarks.h"
#include "query.h"
#include "story.h"
#include "why_pass.h"

namespace irlog {
namespace {

struct Options {
  std::string rule;
  std::string value;
  std::string pattern;
  std::optional<std::uint32_t> limit;
  bool attempts = false;
};

/// The question in each of the rulebooks that has it. A run for two targets has two.
std::map<const Rulebook*, Question> questions_for(const Target& target, const Options& options) {
  std::map<const Rulebook*, const Dialect*> rulebooks;
  for (const FunctionInfo* info : target.functions) {
    rulebooks.try_emplace(&target.run->rulebook(*info->unit), &dialect_of(info->unit->toolchain.compiler));
  }
  std::map<const Rulebook*, Question> questions;
  std::exception_ptr refusal;
  for (const auto& [rulebook, dialect] : rulebooks) {
    try {
      questions[rulebook] = options.pattern.empty()
                                ? Question::about_rule(rulebook->resolve(options.rule), *rulebook, *dialect)
                                : Question::about_pattern(options.pattern, *rulebook, *dialect);
    } catch (const Error&) {
      refusal = std::current_exception();
    }
  }
  if (questions.empty() && refusal) std::rethrow_exception(refusal);
  if (questions.empty()) throw Error("there is no code to ask about in " + target.run->info().name);
  return questions;
}

/// Rules and source lines are both spelled `FILE:LINE`. A slip in either is met by its own kind's hints.
bool means_source(const Run& run, const std::string& typed, const SourceRange& lines) {
  const std::filesystem::path extension = std::filesystem::path(lines.file).extension();
  bool rules_have_it = false;
  bool sources_have_it = false;
  std::set<const Rulebook*> seen;
  for (const Unit* unit : run.units()) {
    for (const SourceFile& file : unit->files)
      sources_have_it = sources_have_it || file.name.ends_with(extension.native());
    if (!seen.insert(&run.rulebook(*unit)).second) continue;
    if (run.rulebook(*unit).named(typed) != RuleId::none) return false;
    for (const Rule& rule : run.rulebook(*unit).rules())
      rules_have_it = rules_have_it || rule.file.ends_with(extension.native());
  }
  return sources_have_it || !rules_have_it;
}

/// What to say if there is no answer.
std::string absence(const Question& question, const Rule* rule, const std::string& value) {
  std::string ops;
  for (const RulePattern& pattern : question.patterns) {
    if (!(ops + ' ').ends_with(' ' + pattern.root.op + ' '))
      ops += (ops.empty() ? " " : " or ") + pattern.root.op;
  }
  const std::string where = value.empty() ? "" : " at " + value;
  if (!ops.empty() || rule == nullptr)
    return (value.empty() ? "no value" : "nothing" + where) + " had the op" + ops;
  if (rule->set.empty())
    return "it did not fire" + where + ", and the run does not show which calls it was tried on";
  return "no call of " + rule->set.substr(0, rule->set.find(' ')) + " was found" + where;
}

int run(Query& query, Options options) {
  if (const auto line = SourceRange::parse(options.rule);
      line && options.pattern.empty() && options.value.empty() &&
      means_source(query.scope.run(), options.rule, *line)) {
    return tell_story(query, *line, options.rule);
  }
  if (!options.pattern.empty() && options.value.empty()) std::swap(options.rule, options.value);
  if (options.pattern.empty() == options.rule.empty())
    throw UsageError("why needs either a rule, as FILE:LINE, or --pattern");
  if (!options.rule.empty() && asks_for_remarks(query.scope.run(), options.rule))
    return why_pass(query, options.rule, options.value, options.limit);
  auto lines = SourceRange::parse(options.value);
  std::optional<ValueFinder> finder;
  if (!lines && !options.value.empty()) finder.emplace(query.value(options.value));
  const Target target = lines ? query.scope.target(*lines) : query.scope.target();
  const auto questions = questions_for(target, options);

  WhyReport report(query.out, options.attempts || !options.value.empty());
  query.scope.for_each(target, {}, [&](const Function& function, auto) {
    const auto question = questions.find(&function.rulebook());
    if (question == questions.end()) return;
    std::vector<ValueId> only;
    if (lines) only = values_at(function, *lines);
    if (finder) only = finder->all_meant(function);
    if (!options.value.empty() && only.empty()) return;
    Answers answers = why(function, question->second);
    const auto elsewhere = [&](ValueId value) {
      return !only.empty() && !std::ranges::binary_search(only, value);
    };
    std::erase_if(answers.values, [&](const Answer& answer) { return elsewhere(answer.value); });
    std::erase_if(answers.undetermined, elsewhere);
    report.add(function, answers);
  });
  if (finder) finder->require_found();

  const auto& [rulebook, question] = *questions.begin();
  const Rule* rule = question.rule == RuleId::none ? nullptr : &(*rulebook)[question.rule];
  report.print(target.run->info(), rule, options.pattern, absence(question, rule, options.value),
               options.limit);
  return 0;
}

}  // namespace

void define_why(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command =
      program.subcommand("why", "Say why a rule did or did not apply, or what became of a source line");
  command.option("RULE", "", options->rule, "FILE:LINE, with any of the rule's lines, or its name");
  command.option("VALUE", "", options->value, "Only this value, or those at FILE:LINE");
  command.option("--pattern", "TEXT", options->pattern,
                 "In place of RULE, a pattern that is in no rules file");
  command.flag("--attempts", options->attempts,
               "Show each attempt that 'record --why' kept (the default with VALUE)");
  command.option("-n,--max-count", "N", options->limit, "Only the N nearest");
  command.examples(
      "  irlog why AMD64.rules:2088 -f blocked\n  irlog why --pattern '(Add64 x (Const64 [c]))'");
  define_query(command, Takes::functions, [options](Query& query) { return run(query, *options); });
}

}  // namespace irlog
