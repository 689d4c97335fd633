#include "render/compare.h"

#include "model/text.h"
#include "query.h"

namespace irlog {
namespace {

struct Options {
  Both<std::string> runs;
  std::string function;
  bool all = false;
  bool exit_code = false;
};

/// One of the runs may lack the functions that the user named.
Both<Target> targets_of(QueryScope& scope, const Options& options) {
  Both<Target> targets{Target{&scope.run(options.runs[0])}, Target{&scope.run(options.runs[1])}};
  for (const std::size_t side : {0, 1}) {
    try {
      targets.at(side) = scope.target(options.runs.at(side));
    } catch (const Error&) {
      if (!scope.names_function() || (side == 1 && targets[0].functions.empty())) throw;
    }
  }
  return targets;
}

int run(Query& query, const Options& options) {
  if (options.runs[1].empty()) throw UsageError("compare needs two runs", "'irlog runs' lists them");
  query.scope.set_function(options.function);
  const Both<Target> targets = targets_of(query.scope, options);
  Readers readers(query.scope.store(), dialect_of);
  const Comparison comparison = compare(readers, targets, options.function.empty(),
                                        query.out.json() ? Describe(commit_as_json) : nullptr);
  print_comparison(query.out, query.scope, targets, comparison, options.all);
  query.out.flush();
  if (comparison.unseen > 0)
    tell("note", "not compared, since a run did not see them to their end: " +
                     counted(comparison.unseen, "function"));
  return options.exit_code && !comparison.groups.empty() ? 1 : 0;
}

}  // namespace

void define_compare(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command =
      program.subcommand("compare", "Say where the code of two runs differs, and who parted them");
  command.option("RUN", "", options->runs[0], "The earlier run");
  command.option("OTHER", "", options->runs[1], "The later run");
  command.option("-f,--func", "FUNC", options->function, "Only this function: a name, or a pattern with *");
  command.flag("--all", options->all, "List every author, function and rule");
  command.flag("--exit-code", options->exit_code, "Exit with 1 if any function differs");
  command.examples("  irlog compare before after\n  irlog compare origin/main run-1 --exit-code");
  define_query(command, Takes::store, [options](Query& query) { return run(query, *options); });
}

}  // namespace irlog
