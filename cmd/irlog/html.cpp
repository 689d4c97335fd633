#include <fmt/format.h>

#include "compilers/compiler.h"
#include "model/text.h"
#include "query.h"
#include "system/files.h"
#include "view/page.h"

namespace irlog {
namespace {

struct Options {
  std::string file;
  std::string versus;
  std::vector<std::string> rules;
};

int run(QueryScope& scope, const Options& options) {
  if (options.file.empty()) throw UsageError("html needs a file to write", "name one with -o FILE");
  std::vector<Target> targets{scope.target()};
  if (!options.versus.empty()) {
    targets.push_back(scope.target(options.versus));
    const std::string& name = targets.front().run->info().name;
    if (targets.back().run->info().name == name)
      throw UsageError("--versus names " + name + ", which is the first run too",
                       "name the first with -r RUN");
  }
  const std::string page = view::standalone_page(targets, options.rules, dialect_of);
  write_file(options.file, page);
  tell("note",
       fmt::format("wrote {}: {}, {} KB", options.file, counted(targets.front().functions.size(), "function"),
                   with_commas(page.size() / 1000)));
  return 0;
}

}  // namespace

void define_html(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command = program.subcommand("html", "Write the viewer as one file that works offline");
  command.option("-o,--output", "FILE", options->file, "The file to write");
  command.option("--why", "RULE", options->rules, "Include why this rule did or did not apply (repeatable)");
  command.option("--versus", "RUN", options->versus, "Include this run too, to show the two side by side");
  command.examples(
      "  irlog html -o weeks.html -f weeks\n  irlog html -o bug.html --why AMD64.rules:2088\n"
      "  irlog html -o both.html -f weeks -r old --versus new");
  define_query(
      command, Takes::functions, [options](Query& query) { return run(query.scope, *options); },
      Prints::nothing);
}

}  // namespace irlog
