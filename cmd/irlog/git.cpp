#include "query.h"
#include "system/companion.h"

namespace irlog {
namespace {

struct Options {
  std::string folder;
  std::string run;
  std::string function;
};

int run(const QueryScope& scope, const Options& options) {
  if (options.folder.empty())
    throw UsageError("git export needs a folder to write", "for instance: irlog git export history.git");
  become({{companion("irlog-git"), "export", scope.store().folder().string(), options.run, options.function,
           options.folder}});
}

}  // namespace

void define_git(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command =
      program.subcommand("git", "Use git's own tools on histories")
          .subcommand("export", "Write a run as a git repository, a branch for each function");
  command.option("DIR", "", options->folder, "A new or empty folder, or an earlier export");
  command.option("-f,--func", "FUNC", options->function, "Only this function: a name, or a pattern with *");
  command.option("-r,--run", "RUN", options->run, "The run (default: the latest)");
  command.examples("  irlog git export history.git\n  irlog git export weeks.git -f weeks -r before");
  define_query(
      command, Takes::store, [options](Query& query) { return run(query.scope, *options); }, Prints::nothing);
}

}  // namespace irlog
