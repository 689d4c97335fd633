#include "query.h"
#include "system/companion.h"

namespace irlog {
namespace {

struct Options {
  std::string run;
  std::string function;
  std::optional<std::uint32_t> port;
};

int run(QueryScope& scope, const Options& options) {
  if (options.port > UINT16_MAX) throw UsageError("--port takes a number up to 65535");
  scope.set_function(options.function);
  const Target target = scope.target(options.run);
  become({{companion("irlog-view"), scope.store().folder().string(), target.run->info().name,
           options.function, std::to_string(options.port.value_or(0))}});
}

}  // namespace

void define_view(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command = program.subcommand("view", "Serve the viewer to a browser on this machine");
  command.option("--port", "N", options->port, "The port on 127.0.0.1 (default: any that is free)");
  command.option("-f,--func", "FUNC", options->function, "Serve only these functions");
  command.option("-r,--run", "RUN", options->run, "The run to open first (default: the latest)");
  command.examples("  irlog view\n  irlog view -r before --port 8080");
  define_query(
      command, Takes::store, [options](Query& query) { return run(query.scope, *options); }, Prints::nothing);
}

}  // namespace irlog
