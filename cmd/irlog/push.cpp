#include "query.h"
#include "system/companion.h"

namespace irlog {
namespace {

struct Options {
  std::string remote;
  std::vector<std::string> runs;
  std::string run;
  bool all = false;
};

int run(const Store& store, Options& options) {
  if (options.remote.empty())
    throw UsageError("push needs a remote", "give a path, a URL, or the name of a remote of this repository");
  if (!options.run.empty()) options.runs.push_back(options.run);
  if (options.all && !options.runs.empty()) throw UsageError("give either runs or --all");
  if (options.all) options.runs = store.run_names();
  if (options.runs.empty()) options.runs.push_back(store.run().info().name);
  Invocation push{{companion("irlog-git"), "push", store.folder().string(), options.remote}};
  push.words.insert(push.words.end(), options.runs.begin(), options.runs.end());
  become(push);
}

}  // namespace

void define_push(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command = program.subcommand("push", "Send a run, with its source text, to a git remote");
  command.option("REMOTE", "", options->remote, "A path, a URL, or a remote of the enclosing repository");
  command.option("RUN", "", options->runs, "The runs (default: the latest)");
  command.option("-r,--run", "RUN", options->run, "The same as RUN");
  command.flag("--all", options->all, "Every run of the store");
  command.examples("  irlog push origin\n  irlog push git@example.com:team/histories.git before after");
  define_query(
      command, Takes::store, [options](Query& query) { return run(query.scope.store(), *options); },
      Prints::nothing);
}

}  // namespace irlog
