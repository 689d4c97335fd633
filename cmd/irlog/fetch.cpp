#include "query.h"
#include "system/companion.h"

namespace irlog {
namespace {

struct Options {
  std::string remote;
  std::vector<std::string> runs;
  std::string prefix;
  std::string store;
};

int run(const Options& options) {
  if (options.remote.empty())
    throw UsageError("fetch needs a remote",
                     "give a path, a URL, or the name of a remote of this repository");
  const fs::path store =
      options.store.empty() ? Store::discover().value_or(".irlog") : fs::path(options.store);
  Invocation fetch{{companion("irlog-git"), "fetch", store.string(), options.remote, options.prefix}};
  fetch.words.insert(fetch.words.end(), options.runs.begin(), options.runs.end());
  become(fetch);
}

}  // namespace

void define_fetch(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command = program.subcommand("fetch", "Add the runs of a git remote to the store");
  command.option("REMOTE", "", options->remote, "A path, a URL, or a remote of the enclosing repository");
  command.option("RUN", "", options->runs, "Only the runs of these names there (default: all)");
  command.option("--name", "PREFIX", options->prefix,
                 "Name the runs PREFIX/NAME (default: after the remote)");
  add_store_option(command, options->store);
  command.examples("  irlog fetch origin\n  irlog fetch https://example.com/team/histories.git --name farm");
  command.action([options] { return run(*options); });
}

}  // namespace irlog
