#include "driver/import.h"

#include "query.h"
#include "render/lists.h"

namespace irlog {
namespace {

struct Options {
  ImportOptions import;
  std::string store;
};

int run(Options& options) {
  if (options.import.files.empty())
    throw UsageError("import needs a file, a folder, or - for standard input");
  options.import.store =
      options.store.empty() ? Store::discover().value_or(".irlog") : fs::path(options.store);
  const ImportResult result = import_files(options.import);
  for (const std::string& warning : result.warnings) tell("warning", warning);
  for (const std::string& fault : result.faults) tell("error", fault);
  if (!result.run) {
    tell("error", "nothing was imported, so nothing was stored");
    return 1;
  }
  tell("", describe_recording("Imported", *result.run, result.bytes));
  if (!result.faults.empty()) tell("warning", result.run->name + " is incomplete: it has what could be read");
  return result.faults.empty() ? 0 : 1;
}

}  // namespace

void define_import(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command = program.subcommand("import", "Make a run of a compiler's dumps, or of a trace");
  command.option("FILE", "", options->import.files, "A file, a folder, or - for standard input");
  command.option("--name", "RUN", options->import.name, "The run's name (default: run-1, run-2, ...)");
  add_store_option(command, options->store);
  command.examples("  irlog import Main.pass-*.cbor\n  irlog import --name before build.log");
  command.action([options] { return run(*options); });
}

}  // namespace irlog
