#include "render/bisect.h"

#include "query.h"
#include "system/process.h"

namespace irlog {
namespace {

struct Options {
  BisectOptions bisect;
  std::string store;
  bool all = false;
  OutputOptions output;
};

int run(Options& options) {
  RecordOptions& build = options.bisect.build;
  if (build.command.empty() || options.bisect.test.empty())
    throw UsageError("bisect needs --test CMD, and a build command after --",
                     "for instance: irlog bisect --test ./program -- go build -o program");
  if (options.all) build.selection.modules.emplace_back("*");
  build.store = options.store.empty() ? Store::discover().value_or(".irlog") : fs::path(options.store);
  Output out = options.output.open();
  try {
    const BisectResult result = bisect(options.bisect, [](const std::string& text) { tell("", text); });
    QueryScope scope(Store::open(build.store), result.run, "", dialect_of);
    print_cures(out, scope, result);
  } catch (const Error& error) {
    if (caught_signal() == 0) throw;
    tell("error", error.what());
    return 128 + caught_signal();
  }
  out.flush();
  return 0;
}

}  // namespace

void define_bisect(Command program, std::vector<std::string> build) {
  const auto options = std::make_shared<Options>();
  RecordOptions& record = options->bisect.build;
  record.command = std::move(build);
  const Command command =
      program.subcommand("bisect", "Find the step of a build, given after --, without which a test passes");
  command.option("--test", "CMD", options->bisect.test,
                 "A shell command: 0 is good, 125 cannot tell, all else bad");
  command.option("--name", "RUN", record.name, "The name of the run that it leaves (default: run-1, ...)");
  command.option("--module", "GLOB", record.selection.modules, "Also search the dependencies that match");
  command.flag("--all", options->all, "Also search every dependency");
  add_store_option(command, options->store);
  options->output.add_to(command);
  command.examples(
      "  irlog bisect --test ./program -- go build -o program\n  irlog bisect --test ./big.test -- go test "
      "-c math/big");
  command.action([options] { return run(*options); });
}

}  // namespace irlog
